//! What each sentence of an example is there for. Authors paste whole transcripts, and most of a
//! transcript is the same whatever went wrong.

use std::ops::Range;

use super::context::Context;
use super::{deciding, telling_words};
use crate::output::kinds::Kind;
use crate::output::values::HOLE;
use crate::output::{self, Reading, Statement, shapes};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Role {
    /// It may be the one that says what went wrong, so a match needs it.
    Deciding,
    /// It adds to that: a wrapper, a consequence, advice.
    Detail,
    /// A command, a stack frame, a line of source, progress, a closing line, or the book's `noise`.
    Noise,
}

/// A line, with those that it wraps or leads into.
#[derive(Debug)]
pub struct Sentence {
    pub text: String,
    pub kind: Kind,
    pub role: Role,
}

/// The sentences of `text`, in order. At least one decides, unless all are noise.
pub fn sentences(text: &str, context: &Context) -> Vec<Sentence> {
    let typed: Vec<_> = text.split('\n').collect();
    let reading = output::read_in_order(text);
    let mut sentences: Vec<Sentence> = Vec::new();
    let mut may_decide = Vec::new();
    for statement in &reading.statements {
        let wrappers = wrappers(&reading, statement);
        for lines in sentences_in(&reading, statement) {
            let mut sentence = Sentence::of(&reading, lines.clone(), &typed, context);
            let is_reason = reading.lines[statement.telling].kind != Kind::Heading;
            if lines.contains(&statement.telling) && statement.kind.is_strong() && is_reason {
                sentence.kind = statement.kind;
            }
            if sentence.role != Role::Noise && !wrappers.contains(&lines.start) {
                may_decide.push(sentences.len());
            }
            sentences.push(sentence);
        }
    }
    let deciding = deciding::among(&sentences, &may_decide, context);
    for sentence in &mut sentences[..deciding.first().copied().unwrap_or(0)] {
        if sentence.is_progress() {
            sentence.role = Role::Noise;
        }
    }
    deciding.into_iter().for_each(|at| sentences[at].role = Role::Deciding);
    sentences
}

/// Each takes the blank lines after it.
fn sentences_in(reading: &Reading, statement: &Statement) -> Vec<Range<usize>> {
    let starts = |at: &usize| !reading.lines[*at].goes_on && reading.lines[*at].kind != Kind::Blank;
    let end = |start: usize| (start + 1..reading.lines.len()).find(starts);
    let all = statement.lines.clone().filter(starts);
    all.map(|start| start..end(start).unwrap_or(reading.lines.len())).collect()
}

/// The lines of an error that only pass it on, or go on about it. Readers quote the last error of a
/// chain, whichever end its root is at. If that has no words of its own, the one before it counts too.
fn wrappers(reading: &Reading, statement: &Statement) -> Vec<usize> {
    let kind = |at: usize| reading.lines[at].kind;
    let mut errors: Vec<_> = statement.lines.clone().filter(|&at| kind(at).is_strong()).collect();
    let own = reading.sentence(statement.telling);
    match kind(statement.lines.start) {
        Kind::Trace => errors.truncate(errors.len().saturating_sub(1)),
        _ => errors.retain(|at| !own.contains(at)),
    }
    let wrapper = errors.iter().rposition(|&at| at < own.start && kind(at) != Kind::Heading);
    if let Some(wrapper) = wrapper.filter(|_| telling_words(&reading.text(own)).is_empty()) {
        errors.remove(wrapper);
    }
    errors
}

impl Sentence {
    fn of(reading: &Reading, lines: Range<usize>, typed: &[&str], context: &Context) -> Self {
        let lines = &reading.lines[lines];
        let text = Vec::from_iter(lines.iter().map(|line| typed[line.position])).join("\n");
        let has = |kind: &Kind| lines.iter().any(|line| line.kind == *kind);
        let kind = match lines[0].kind {
            own @ (Kind::Plain | Kind::Objection) => {
                [Kind::Complaint, Kind::Objection].into_iter().find(has).unwrap_or(own)
            }
            own => own,
        };
        let is_noise = match kind {
            Kind::Hint => false,
            // An author who puts a placeholder in a closing line cares for it.
            Kind::Closing | Kind::JobFailed => !text.contains(HOLE),
            _ => kind.is_detail() || matches!(kind, Kind::Command | Kind::Trace | Kind::Mention),
        };
        let role = if is_noise || context.is_noise(&text) { Role::Noise } else { Role::Detail };
        Self { text, kind, role }
    }

    /// Of a sentence that stands before the error.
    fn is_progress(&self) -> bool {
        let is_said = self.kind.is_failure()
            || matches!(self.kind, Kind::Warning | Kind::Hint)
            || shapes::is_prose(&self.text);
        !self.text.contains(HOLE) && !self.text.trim_end().ends_with(':') && !is_said
    }
}
