//! One message into its patterns: the message itself, and the parts that can stand for it.

use super::KnownMessage;
use super::assemble::Marked;
use super::context::Context;
use super::roles::{Role, Sentence, sentences};
use super::typed::Typed;
use crate::matcher::pattern::{Need, Pattern, PatternKind, Word};
use crate::output::clean::clean_text;
use crate::output::table;
use crate::output::tokens::ids;
use crate::output::usage;
use crate::output::values::HOLE;
use crate::output::values::{self, Marks, Names};
use crate::text::without_rules;

/// A title that quotes many lines would cost a pattern for each.
const QUOTED_SENTENCES: usize = 4;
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
        None => {
            let reports = table::kind(message.text.lines().next().unwrap_or_default());
            vec![Pattern { reports, ..as_typed(message) }]
        }
    }
}

fn word_for_word(text: &str, names: &[String]) -> Pattern {
    Marked { names, ..Marked::new(text, Marks::default()) }.assemble()
}

fn with_phrases(pattern: Pattern, message: &KnownMessage) -> Pattern {
    Pattern { with: phrases(&message.with), unless: phrases(&message.unless), ..pattern }
}

pub fn phrases(phrases: &[impl AsRef<str>]) -> Vec<Vec<u32>> {
    let all = phrases.iter().map(|phrase| ids(&clean_text(phrase.as_ref())));
    all.filter(|ids| !ids.is_empty()).collect()
}

/// The ids of the words by which a sentence differs from other programs' errors.
pub fn telling_words(sentence: &str) -> Vec<u32> {
    let pattern = Marked::new(sentence, values::closely(sentence, Names::Guessed)).assemble();
    pattern.words.iter().filter(|word| word.tells()).map(|word| word.id).collect()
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
        let sentences = if self.text.trim().contains('\n') {
            sentences(&self.text, context)
        } else {
            let kind = table::kind(&self.text);
            vec![Sentence { text: self.text.clone(), kind, role: Role::Deciding }]
        };
        sentences.iter().find(|sentence| sentence.role == Role::Deciding)?;
        let is_said = |at: usize| sentences[at].role != Role::Noise;
        let message = self.pattern_of(&sentences, is_said, context);
        let has_stock = message.words.iter().any(|word| word.stock);
        let said = (0..sentences.len()).filter(|&at| is_said(at)).count();
        if message.words.is_empty() {
            return None;
        }
        if message.is_too_generic() && !(has_stock && message.words.iter().any(Word::tells)) {
            // An error like `KeyError: 'name'` needs its noise to be told from others.
            return (said < sentences.len()).then(|| {
                vec![Pattern {
                    kind: PatternKind::Transcript,
                    ..self.pattern_of(&sentences, |_| true, context)
                }]
            });
        }

        let mut others = Vec::new();
        if said < sentences.len() {
            let whole = self.pattern_of(&sentences, |_| true, context);
            others.push(Pattern { kind: PatternKind::Transcript, ..whole });
        }
        if said > 1 {
            others.extend(self.parts(&sentences, &message, context));
        }
        Some(std::iter::once(message).chain(others).collect())
    }

    /// The pattern of those sentences that `keeps` picks by their position.
    fn pattern_of(
        &self,
        sentences: &[Sentence],
        keeps: impl Fn(usize) -> bool,
        context: &Context,
    ) -> Pattern {
        let mut texts: Vec<&str> = Vec::new();
        let mut names = Vec::new();
        let mut all_names = self.names.iter().cloned();
        let (mut starts, mut deciding, mut reports) = (Vec::new(), Vec::new(), None);
        let mut start = 0;
        for (at, Sentence { text, kind, role }) in sentences.iter().enumerate() {
            let own: Vec<_> = all_names.by_ref().take(text.matches(HOLE).count()).collect();
            if keeps(at) {
                if *role == Role::Deciding {
                    deciding.push(start..start + text.len());
                    reports.get_or_insert(*kind);
                }
                starts.push(start);
                start += text.len() + 1;
                texts.push(text);
                names.extend(own);
            }
        }
        let text = texts.join("\n");
        let marks =
            values::closely(&text, if self.is_format { Names::Given } else { Names::Guessed });
        let (names, starts, deciding) = (&names, &starts, &deciding);
        let marked =
            Marked { names, starts, deciding, context: Some(context), ..self.marked(&text, marks) };
        Pattern { reports: reports.unwrap_or_default(), ..marked.assemble() }
    }

    /// A pattern for the deciding sentences together, and one for each other that the title quotes.
    fn parts(&self, sentences: &[Sentence], message: &Pattern, context: &Context) -> Vec<Pattern> {
        let has_need = |pattern: &Pattern| pattern.examples().any(|one| one.need > Need::Free);
        let words = |pattern: &Pattern| Vec::from_iter(pattern.words.iter().map(|word| word.id));
        let decides = |at: usize| sentences[at].role == Role::Deciding;
        let is_quoted = |at: &usize| {
            sentences[*at].role == Role::Detail && context.quotes(&sentences[*at].text)
        };
        let quoted = (0..sentences.len()).filter(is_quoted).take(QUOTED_SENTENCES);
        let alone = quoted.map(|at| self.pattern_of(sentences, |other| other == at, context));
        let mut parts: Vec<Pattern> = Vec::new();
        for part in std::iter::once(self.pattern_of(sentences, decides, context)).chain(alone) {
            let is_new =
                [message].into_iter().chain(&parts).all(|known| words(known) != words(&part));
            // Without a name that the message needs, a line of it cannot make a claim.
            if stands_alone(&part) && is_new && (has_need(&part) || !has_need(message)) {
                parts.push(Pattern { kind: PatternKind::Excerpt, ..part });
            }
        }
        parts
    }
}
