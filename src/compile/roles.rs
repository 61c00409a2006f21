//! What each line of an example is there for. Authors paste whole transcripts, and most of a
//! transcript is the same whatever went wrong.

use std::cmp::Reverse;

use super::context::Context;
use super::noise::{is_closing, is_scaffolding, is_traceback};
use crate::output::alarm::{self, LabelKind};
use crate::output::prefix;
use crate::output::tokens::ids;
use crate::output::values::HOLE;
use crate::output::vocabulary::is_filler;
use crate::text::regex;

/// A sentence of fewer words may be a program's note of progress.
const PROSE_WORDS: usize = 5;
/// A later line is the error if it has so many more of the title's words.
const TITLE_WORDS: usize = 2;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Role {
    /// It says what went wrong.
    Error,
    /// It adds to that: a cause, a consequence, advice.
    Detail,
    /// A command, a stack frame, a line of source, progress, or a closing line.
    Noise,
}

/// A line, with those that it wraps or leads into.
#[derive(Debug)]
pub struct Statement {
    pub text: String,
    pub role: Role,
}

/// The statements of `text`, in order. Exactly one is the error, unless all are noise.
pub fn statements(
    text: &str,
    context: &Context,
    is_telling: impl Fn(&str) -> bool,
) -> Vec<Statement> {
    let lines: Vec<_> = text.split('\n').collect();
    let mut statements: Vec<Statement> = Vec::new();
    for (at, line) in lines.iter().enumerate() {
        let is_noise = is_scaffolding(&lines, at);
        match statements.last_mut() {
            Some(last) if last.takes(line) && (!is_noise || line.trim().is_empty()) => {
                last.text.push('\n');
                last.text.push_str(line);
            }
            _ => {
                let role = if is_noise { Role::Noise } else { Role::Detail };
                statements.push(Statement { text: (*line).to_owned(), role });
            }
        }
    }
    if let Some(error) = error_among(&statements, is_traceback(text), is_telling) {
        let error = by_title(&statements, error, context);
        let error = lone_status(&statements, error).unwrap_or(error);
        statements[error].role = Role::Error;
        for statement in &mut statements[..error] {
            if statement.is_progress() {
                statement.role = Role::Noise;
            }
        }
    }
    statements
}

/// The position of the statement that says what went wrong.
fn error_among(
    statements: &[Statement],
    is_traceback: bool,
    is_telling: impl Fn(&str) -> bool,
) -> Option<usize> {
    let said: Vec<_> = (0..statements.len())
        .filter(|&at| statements[at].role == Role::Detail && !statements[at].is_aside())
        .collect();
    let first =
        |test: &dyn Fn(&Statement) -> bool| said.iter().copied().find(|&at| test(&statements[at]));
    // A chain of exceptions ends with its root.
    let is_root = |&at: &usize| {
        let text = &statements[at].text;
        text.trim_start().starts_with("Caused by: ") || (is_traceback && is_exception(text))
    };
    let is_announced = |statement: &Statement| {
        is_exception(&statement.text) || statement.label() == Some(LabelKind::Error)
    };
    let tells = |statement: &Statement| {
        is_announced(statement)
            || statement.is_prose()
            || (alarm::tells_of_failure(&statement.text)
                && statement.label().is_none()
                && !statement.is_step())
    };
    // `error: build failed` may come before the error that says why.
    let says_why = |statement: &Statement| is_announced(statement) && is_telling(&statement.text);
    let strongest = |at: usize| {
        // Most messages announce one error, and then its words need not be weighed.
        let has_rival = said.iter().any(|&other| other != at && is_announced(&statements[other]));
        if !has_rival || is_telling(&statements[at].text) {
            at
        } else {
            first(&says_why).unwrap_or(at)
        }
    };
    (said.iter().copied().rfind(is_root))
        .or_else(|| first(&tells).map(strongest))
        .or_else(|| first(&|statement| alarm::is_alarming(&statement.text)))
        .or_else(|| first(&|statement| regex!(r"^[a-z][\w.-]*: ").is_match(&statement.text)))
        .or_else(|| said.first().copied())
}

/// Where no line announces itself as the error, the title may show which one the author means.
fn by_title(statements: &[Statement], guess: usize, context: &Context) -> usize {
    if alarm::is_alarming(&statements[guess].text) {
        return guess;
    }
    let shared = |at: usize| context.shared_words(&statements[at].text);
    let said = (guess + 1..statements.len()).filter(|&at| statements[at].role == Role::Detail);
    let least = shared(guess) + TITLE_WORDS;
    said.filter(|&at| shared(at) >= least).min_by_key(|&at| Reverse(shared(at))).unwrap_or(guess)
}

/// A closing line is the error where the rest is only progress.
fn lone_status(statements: &[Statement], guess: usize) -> Option<usize> {
    let said = &statements[guess];
    if !said.is_progress() || (said.text.contains(": ") && !said.is_step()) {
        return None;
    }
    statements.iter().position(|statement| is_closing(&statement.text))
}

fn is_exception(text: &str) -> bool {
    regex!(r"^\s*(?:[a-z_][\w]*\.)*(?:[A-Z]+[a-z0-9]+){2,}(?:: | \[|$)").is_match(text)
}

impl Statement {
    /// Whether `line` goes on with this statement.
    fn takes(&self, line: &str) -> bool {
        if line.trim().is_empty() {
            return true;
        }
        let so_far = self.text.trim_end();
        if self.role == Role::Noise || so_far.is_empty() {
            return false;
        }
        let indent = |line: &str| line.len() - line.trim_start().len();
        let heads_block = so_far.lines().next().is_some_and(|first| first.ends_with(':'));
        if heads_block && indent(line) > indent(&self.text) {
            return true;
        }
        if opens_statement(line) {
            return false;
        }
        if so_far.ends_with(':') {
            // `The following was reported:` may lead into any error, which then stands alone.
            let is_sentence = line.starts_with(char::is_uppercase) && line.ends_with('.');
            return !is_sentence || alarm::is_alarming(so_far);
        }
        let goes_on = !line.trim_start().starts_with(char::is_uppercase) && so_far.contains(' ');
        let is_unfinished = so_far.ends_with(',')
            || ids(so_far.rsplit(' ').next().unwrap_or_default()).pop().is_some_and(is_filler);
        !so_far.ends_with(['.', '!', '?']) && (goes_on || is_unfinished)
    }

    fn label(&self) -> Option<LabelKind> {
        let first_line = self.text.lines().next()?;
        alarm::label(first_line).map(|label| label.kind)
    }

    /// Whole sentences, which a program wrote for a person.
    fn is_prose(&self) -> bool {
        let has_end = regex!(r"[^.][.!](?:\s|$)").is_match(&self.text);
        has_end && self.text.split_whitespace().count() >= PROSE_WORDS && !self.is_step()
    }

    /// `Solving environment: failed` names a step, and leaves the reason to another line.
    fn is_step(&self) -> bool {
        regex!(r"^\W*[A-Z][a-z]{2,}ing ").is_match(&self.text)
            && !regex!(r"^\W*(?:Missing|Nothing|Something|Warning|String) ").is_match(&self.text)
    }

    /// Output that was asked for with `--verbose`, or a line that only leads into the next.
    fn is_aside(&self) -> bool {
        self.text.trim().is_empty()
            || regex!(r"(?i)^\W*(?:debug|trace|verbose)[0-9]?\b").is_match(&self.text)
            || (self.text.trim_end().ends_with(':') && !alarm::is_alarming(&self.text))
    }

    /// Of a statement that stands before the error.
    fn is_progress(&self) -> bool {
        let leads_in = self.text.trim_end().ends_with(':');
        let is_said = (alarm::is_alarming(&self.text) && !self.is_step()) || self.is_prose();
        !self.text.contains(HOLE) && !leads_in && !is_said
    }
}

/// A line that has its own label, program's name or time is no part of the line before it.
pub fn opens_statement(line: &str) -> bool {
    let has_label = alarm::label(line).is_some_and(|label| {
        label.kind == LabelKind::Exception
            || (label.lead.is_empty() && label.kind == LabelKind::Error && label.rest.contains(':'))
            || label.rest.starts_with([':', ']'])
    });
    has_label
        || prefix::length(line) > 0
        || regex!(r"^(?:[a-z][\w.-]*(?: \(\w+\))?: |-- | ?! |\S*[0-9]:[0-9]{2}:)").is_match(line)
}
