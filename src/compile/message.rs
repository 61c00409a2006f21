//! One message into its patterns: the message itself, and the parts that can stand for it.

use super::KnownMessage;
use super::assemble::Marked;
use super::codes;
use super::context::Context;
use super::roles::{Role, Statement, statements};
use super::typed::Typed;
use crate::matcher::pattern::{Need, Pattern, PatternKind, Word};
use crate::output::alarm;
use crate::output::clean::clean_text;
use crate::output::tokens::ids;
use crate::output::usage;
use crate::output::values::HOLE;
use crate::output::values::{self, Marks, Names};
use crate::text::{regex, without_rules};

/// A transcript of many failures would cost a pattern for each.
const SIDE_LINES: usize = 4;
/// A line stands for a longer message only with so many telling words. Stock text counts as one
/// more, and so does a rare word.
const TELLING_WORDS: usize = 3;

pub fn code(text: &str) -> Pattern {
    let text = clean_text(text);
    Pattern { kind: PatternKind::Code, code: Some(text.clone()), ..word_for_word(&text, &[]) }
}

/// The whole message, with only those values that are plain from their shape.
pub fn as_typed(message: &KnownMessage) -> Pattern {
    let pattern = if message.literal {
        let text = clean_text(&without_rules(message.text));
        Pattern { kind: PatternKind::Literal, ..word_for_word(&text, &[]) }
    } else {
        let typed = Typed::new(message.text);
        let pattern = typed.marked(&typed.text, values::plain(&typed.text)).assemble();
        // A message that is all values, like `0x80070005`, can only mean itself.
        if pattern.words.is_empty() { word_for_word(&typed.text, &typed.names) } else { pattern }
    };
    with_phrases(pattern, message)
}

pub fn read(message: &KnownMessage, context: &Context) -> Vec<Pattern> {
    let typed = Typed::new(message.text);
    let patterns = if message.literal { None } else { typed.with_blanks().patterns(context) };
    match patterns {
        Some(all) => all.into_iter().map(|pattern| with_phrases(pattern, message)).collect(),
        None => vec![as_typed(message)],
    }
}

fn word_for_word(text: &str, names: &[String]) -> Pattern {
    Marked { names, ..Marked::new(text, Marks::default()) }.assemble()
}

fn with_phrases(pattern: Pattern, message: &KnownMessage) -> Pattern {
    let phrases = |phrases: &[&str]| {
        let all = phrases.iter().map(|phrase| ids(&clean_text(phrase)));
        all.filter(|ids| !ids.is_empty()).collect()
    };
    Pattern { with: phrases(&message.with), unless: phrases(&message.unless), ..pattern }
}

/// Whether a statement says enough to stand without the rest of its message.
pub fn is_telling(statement: &str) -> bool {
    let pattern = Marked::new(statement, values::closely(statement, Names::Guessed)).assemble();
    stands_alone(&pattern)
}

fn stands_alone(pattern: &Pattern) -> bool {
    let telling: Vec<_> = pattern.words.iter().filter(|word| word.tells()).collect();
    let has_stock = pattern.words.iter().any(|word| word.stock);
    let has_rare = telling.iter().any(|word| !usage::is_common(&word.text));
    // One exception that wraps another has not yet said why.
    let is_class = |word: &&Word| word.text.ends_with("Error") || word.text.ends_with("Exception");
    !telling.iter().all(is_class)
        && telling.len() + usize::from(has_stock) + usize::from(has_rare) >= TELLING_WORDS
}

impl Typed {
    /// `None` if reading leaves too little to go by.
    fn patterns(&self, context: &Context) -> Option<Vec<Pattern>> {
        // Most messages are one line, which needs no choice among lines.
        let statements = if self.text.trim().contains('\n') {
            statements(&self.text, context, is_telling)
        } else {
            vec![Statement { text: self.text.clone(), role: Role::Error }]
        };
        let error = statements.iter().find(|statement| statement.role == Role::Error)?;
        let is_said = |at: usize| statements[at].role != Role::Noise;
        let message = self.pattern_of(&statements, is_said, context);
        let has_stock = message.words.iter().any(|word| word.stock);
        let said = (0..statements.len()).filter(|&at| is_said(at)).count();
        if message.words.is_empty() {
            return None;
        }
        if message.is_too_generic() && !(has_stock && message.words.iter().any(Word::tells)) {
            // An error like `KeyError: 'name'` needs its noise to be told from others.
            return (said < statements.len())
                .then(|| vec![self.pattern_of(&statements, |_| true, context)]);
        }

        let mut others = Vec::new();
        if said < statements.len() {
            let whole = self.pattern_of(&statements, |_| true, context);
            others.push(Pattern { kind: PatternKind::Transcript, ..whole });
        }
        if said > 1 {
            others.extend(self.parts(&statements, &message, context));
        }
        if message.examples().all(|example| example.need < Need::Subject) {
            let rare = |text| Pattern { kind: PatternKind::RareCode, ..code(text) };
            others.extend(codes::rare(&error.text).into_iter().map(rare));
        }
        Some(std::iter::once(message).chain(others).collect())
    }

    /// The pattern of those statements that `keeps` picks by their position.
    fn pattern_of(
        &self,
        statements: &[Statement],
        keeps: impl Fn(usize) -> bool,
        context: &Context,
    ) -> Pattern {
        let mut texts: Vec<&str> = Vec::new();
        let mut names = Vec::new();
        let mut all_names = self.names.iter().cloned();
        let mut error = 0;
        for (at, Statement { text, role }) in statements.iter().enumerate() {
            let own: Vec<_> = all_names.by_ref().take(text.matches(HOLE).count()).collect();
            if keeps(at) {
                if *role == Role::Error {
                    error = texts.iter().map(|text| text.len() + 1).sum();
                }
                texts.push(text);
                names.extend(own);
            }
        }
        let text = texts.join("\n");
        let marks =
            values::closely(&text, if self.is_format { Names::Given } else { Names::Guessed });
        Marked { names: &names, error, context: Some(context), ..self.marked(&text, marks) }
            .assemble()
    }

    /// A pattern for the error's statement, and for a few others that tell of a failure.
    fn parts(
        &self,
        statements: &[Statement],
        message: &Pattern,
        context: &Context,
    ) -> Vec<Pattern> {
        let has_need = |pattern: &Pattern| pattern.examples().any(|one| one.need > Need::Free);
        let words = |pattern: &Pattern| Vec::from_iter(pattern.words.iter().map(|word| word.id));
        let mut parts: Vec<Pattern> = Vec::new();
        for (at, Statement { text, role }) in statements.iter().enumerate() {
            let kind = match role {
                Role::Error => PatternKind::Excerpt,
                Role::Detail if context.quotes(text) => PatternKind::Excerpt,
                Role::Detail if parts.len() < SIDE_LINES && is_side_line(text) => {
                    PatternKind::SideLine
                }
                Role::Detail | Role::Noise => continue,
            };
            let part = self.pattern_of(statements, |other| other == at, context);
            // Without a name that the message needs, a line of it cannot make a claim.
            let kind =
                if has_need(message) && !has_need(&part) { PatternKind::SideLine } else { kind };
            if stands_alone(&part) && parts.iter().all(|known| words(known) != words(&part)) {
                parts.push(Pattern { kind, ..part });
            }
        }
        parts
    }
}

/// A failure that a program announces, as against advice that speaks of one.
fn is_side_line(statement: &str) -> bool {
    let first_line = statement.lines().next().unwrap_or_default();
    let has_program = regex!(r"^[a-z][\w.-]*: ").is_match(first_line);
    alarm::label(first_line).is_some() || (has_program && alarm::tells_of_failure(first_line))
}
