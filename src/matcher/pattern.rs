//! A message, compiled: its fixed words, and what stands between them.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::rules::NUMBERS;
use crate::output::kinds::Kind;
use crate::output::shapes::Boundary;
use crate::output::vocabulary::{is_vague, says_something};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Pattern {
    pub kind: PatternKind,
    /// The position of the message or code that it was made from, among those of its problem.
    pub source: usize,
    pub words: Vec<Word>,
    /// One before each word, and one after the last.
    pub gaps: Vec<Gap>,
    /// The words of the sentence that says what went wrong.
    pub core: Range<usize>,
    /// Those of the other sentences that may be the one. A match needs them too.
    pub also: Vec<Range<usize>>,
    /// The kind of the example's own line.
    pub reports: Kind,
    /// The exact text of a code.
    pub code: Option<String>,
    /// Phrases, as token ids.
    pub with: Vec<Vec<u32>>,
    pub unless: Vec<Vec<u32>>,
    pub translated: Option<Translated>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Translated {
    pub language: Box<str>,
    /// The id of a word that shows the language. The pattern's one anchor has it.
    pub cue: u32,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum PatternKind {
    /// A message, without any noise that the author pasted with it.
    #[default]
    Message,
    Literal,
    Code,
    /// A message with its noise. It tells apart entries that differ in nothing else.
    Transcript,
    /// Those sentences of a longer message that say what went wrong.
    Excerpt,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Word {
    /// As it was typed.
    pub text: Box<str>,
    pub id: u32,
    /// From 1 to 10: how much it says.
    pub weight: u8,
    /// A part of the operating system's stock text.
    pub stock: bool,
    /// At most one other message has this word with the same neighbour.
    pub own: bool,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Gap {
    pub text: Box<str>,
    pub boundary: Boundary,
    /// A name for each [`HOLE`]; empty for those that have none.
    pub holes: Box<[String]>,
    pub examples: Box<[Example]>,
    /// All that varies here stands in quotes.
    pub quoted: bool,
}

/// A value of the occurrence that the author pasted.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Example {
    pub ids: Vec<u32>,
    /// What it says if the paste has it too: much for a quoted name, nothing for a log's prefix.
    pub weight: u8,
    pub need: Need,
    pub is_number: bool,
    /// In place of ids: a word in lower case, which may be only a part of a token.
    pub affix: String,
}

/// What it means if a paste has another value than the example.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Need {
    /// Nothing: any value will do.
    #[default]
    Free,
    /// It may be another problem, so the entry is at most likely.
    Identifying,
    /// It is another problem.
    Subject,
}

/// The greatest weight.
pub const RARE_WORD: u8 = 10;
/// One word of this length is a name, like `ModuleNotFoundError`.
const NAME_LENGTH: usize = 12;

impl Word {
    pub fn says_something(&self) -> bool {
        i32::from(self.weight) > NUMBERS.slight_word
    }

    /// Whether it helps to tell this problem from other programs' problems.
    pub fn tells(&self) -> bool {
        !self.stock
            && self.weight > NUMBERS.prefix_word
            && says_something(self.id)
            && !is_vague(self.id)
    }
}

impl Gap {
    pub fn varies(&self) -> bool {
        !self.holes.is_empty() || !self.examples.is_empty()
    }

    pub fn breaks_line(&self) -> bool {
        self.text.contains('\n')
    }
}

pub fn weight<'a>(words: impl IntoIterator<Item = &'a Word>) -> i32 {
    words.into_iter().map(|word| i32::from(word.weight)).sum()
}

impl Pattern {
    /// Whether it says so little that it would claim other programs' errors.
    pub fn is_too_generic(&self) -> bool {
        let telling: Vec<_> = self.words.iter().filter(|word| word.tells()).collect();
        let has_name = telling.iter().any(|word| {
            word.text.len() >= NAME_LENGTH || word.text.contains(|c: char| c.is_ascii_digit())
        });
        let is_identified = self.examples().any(|example| example.need > Need::Free);
        telling.len() < 2 && !has_name && !is_identified && self.with.is_empty()
    }

    /// The words of each sentence that may say what went wrong.
    pub fn deciding(&self) -> impl Iterator<Item = &Range<usize>> {
        std::iter::once(&self.core).chain(&self.also)
    }

    /// The last clause of an error like `context: context: reason`.
    pub fn reason(&self) -> Option<Range<usize>> {
        let opens_clause = |&at: &usize| self.gaps[at].boundary == Boundary::Clause;
        let starts = (self.core.start + 1..self.core.end).filter(opens_clause);
        let mut starts = starts.filter(|&at| self.words[at - 1].says_something());
        let reason =
            starts.next_back().filter(|_| starts.count() + 2 >= NUMBERS.claim.chain_clauses)?
                ..self.core.end;
        (self.words[reason.clone()].iter().filter(|word| word.says_something()).count() > 1)
            .then_some(reason)
    }

    pub fn examples(&self) -> impl Iterator<Item = &Example> {
        self.gaps.iter().flat_map(|gap| &gap.examples)
    }

    /// Whether a sentence ends at the gap `at`. A colon leads on, whatever lines follow it.
    pub fn ends_sentence(&self, at: usize) -> bool {
        self.gaps[at].boundary == Boundary::Sentence && !self.gaps[at].text.starts_with(':')
    }

    pub fn has_lines(&self) -> bool {
        self.gaps.iter().any(Gap::breaks_line)
    }

    /// The keys of adjacent words that have no value between them, by the second word's position.
    pub fn pairs(&self) -> impl Iterator<Item = (usize, u32)> {
        let adjacent = (1..self.words.len()).filter(|&at| !self.gaps[at].varies());
        adjacent
            .map(|at| (at, crate::output::tokens::pair(self.words[at - 1].id, self.words[at].id)))
    }
}
