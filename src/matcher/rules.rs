//! The names of the rules that make an alignment a match, and every number that they and the
//! aligner use. The browser gets the numbers with the index.
//!
//! Amounts are in the units of a word's weight, where a rare word is 10. Shares are in percent.
//! `tests/rules.json` has a pass and a near miss for each rule, for both engines. Its cases also
//! hold each number: `tests/browser/numbers.test.js` halves and doubles it, and a case must fail.

use serde::Serialize;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Rule {
    Code,
    WordForWord,
    Whole,
    Reworded,
    Stretch,
    Headline,
    Fragment,
    Reason,
}

impl Rule {
    /// Its name, and what it asks of a paste.
    pub fn describe(self) -> (&'static str, &'static str) {
        match self {
            Self::Code => ("code", "one of the entry's codes stands as a whole word"),
            Self::WordForWord => ("word-for-word", "every word is there, with nothing between"),
            Self::Whole => ("whole", "nearly all the words are there, and little speaks against"),
            Self::Reworded => ("reworded", "most of a message of several lines is there"),
            Self::Stretch => ("stretch", "a long stretch of the message's own words is there"),
            Self::Headline => ("headline", "the message's first sentences stand alone"),
            Self::Fragment => ("fragment", "the paste is cut off inside the message"),
            Self::Reason => ("reason", "the message's last clauses stand under another wrapper"),
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Numbers {
    /// The weight of a word of grammar, or of a log level.
    pub slight_word: i32,
    /// The weight of a word of a tool's prefix.
    pub prefix_word: u8,
    pub prefilter: Prefilter,
    pub align: Aligning,
    pub cost: Costs,
    pub claim: Claiming,
    pub near: Nearness,
    pub order: Ordering,
    pub paste: Pastes,
}

/// What must stand around an anchor before its message is aligned there.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Prefilter {
    /// A message of fewer words is always aligned.
    pub long_message: usize,
    /// Of so many words on each side, this weight must be there, or half of theirs.
    pub words: usize,
    pub weight: i32,
    /// Each word stands within so many tokens of the last; more where a value is between them.
    pub tokens: usize,
    pub tokens_by_value: usize,
}

/// The aligner's scores are in tenths of a word's weight.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Aligning {
    pub per_weight: i32,
    /// The most words of a message, and tokens of a paste, that one gap may skip.
    pub skipped_words: usize,
    pub skipped_tokens: usize,
    /// A narrow terminal has so many words on a line.
    pub words_per_line: usize,
    /// One line break of a message may be so many in a paste, since a value may have lines too.
    pub lines_per_break: usize,
    /// For each extra word or line break of the paste, where the message leaves room for one.
    pub expected: i32,
    /// For each of those anywhere else, and for skipping any of the message's words.
    pub unexpected: i32,
    /// For each unit of the skipped words' weight.
    pub per_skipped_weight: i32,
    /// Lighter words at an end, on another line, stand there by chance.
    pub stray: i32,
}

/// What each difference counts against an alignment, on top of the weight of any missing word.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Costs {
    /// A word that is replaced is much stronger evidence against than one that is absent.
    pub replaced: i32,
    pub inserted: i32,
    /// For a word that is spelt otherwise, and for a missing word of grammar between two hits.
    pub spelling: i32,
    /// A negation more or less, or `to` for `from`.
    pub reversed: i32,
    /// A value too many or too few, a word of grammar, or a whole clause that is added.
    pub trifle: i32,
    /// For each word by which the paste's sentence runs on past the message, up to `most_run_on`.
    pub runs_on: i32,
    pub most_run_on: usize,
    /// A message lighter than this is a word or two, which many sentences hold by chance.
    pub slight_message: i32,
    /// Two forms of a word share at least so many letters, and differ in at most so many.
    pub stem_letters: usize,
    pub ending_letters: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Claiming {
    /// The share of the message that `whole` and `reworded` need.
    pub whole_share: i32,
    /// The share of what is there that may be against `whole`, or inside a `stretch`.
    pub whole_against: i32,
    /// The share of stock text that counts as there, for `whole`.
    pub stock_share: i32,
    /// `reworded`: what may be against it, and its least weight. A short message has no line to lose.
    pub reworded_against: i32,
    pub reworded_weight: i32,
    /// `stretch`: its weight, and that of its words which no other message has.
    pub stretch_weight: i32,
    pub stretch_own: i32,
    /// Messages share their closing advice, so both of these need so much of the error's sentence.
    pub core_share: i32,
    /// They need more of it if the paste has another word in it.
    pub broken_core_share: i32,
    /// Any smaller part must be nearly word for word.
    pub part_against: i32,
    /// The support that a part needs: its words, and the values that agree.
    pub part: i32,
    /// It needs more if it is not the error's start, or if the paste goes on with another sentence.
    pub doubtful_part: i32,
    /// It needs less if it is the last clause of a message of one line.
    pub reason: i32,
    /// The most support that values can give.
    pub most_agreement: i32,
    /// In an error of so many clauses, the others only say where the last one happened.
    pub chain_clauses: usize,
    /// At how many ends of clauses an alignment is cut, to judge each side alone.
    pub retries: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Nearness {
    /// An alignment that is no match goes to the ranker if it has this share of its message, or this much evidence.
    pub share: i32,
    pub evidence: i32,
}

/// The score that orders rivals for the same words.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Ordering {
    /// For each unit of weight that is found, and for each value that agrees.
    pub per_found: i32,
    pub per_against: i32,
    /// For each unit found, so that a long message with a flaw stays above nothing.
    pub most_against: i32,
    /// A match on less evidence than this may be chance, in a long log, and is listed last.
    pub firm: i32,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Pastes {
    /// A terminal is at least this wide, so a shorter line was not broken inside a word.
    pub narrowest_terminal: usize,
    /// So many tokens on each side bear on a word. A flattened log is one line.
    pub neighbours: usize,
    /// So many tokens after an alignment may be the message's last values. With more, it was not cut.
    pub last_tokens: usize,
    /// So many lines below its last word may hold them.
    pub lines_below: usize,
    /// Prefixes of unequal length let a wrapped line be so much shorter than the next.
    pub ragged: usize,
    /// The most tokens that one side of a difference shows.
    pub difference_tokens: usize,
}

pub const NUMBERS: Numbers = Numbers {
    slight_word: 3,
    prefix_word: 1,
    prefilter: Prefilter { long_message: 16, words: 8, weight: 26, tokens: 4, tokens_by_value: 24 },
    align: Aligning {
        per_weight: 10,
        skipped_words: 40,
        skipped_tokens: 400,
        words_per_line: 4,
        lines_per_break: 4,
        expected: 4,
        unexpected: 20,
        per_skipped_weight: 2,
        stray: 20,
    },
    cost: Costs {
        replaced: 20,
        inserted: 12,
        spelling: 1,
        reversed: 40,
        trifle: 3,
        runs_on: 4,
        most_run_on: 2,
        slight_message: 24,
        stem_letters: 4,
        ending_letters: 3,
    },
    claim: Claiming {
        whole_share: 70,
        whole_against: 20,
        stock_share: 50,
        reworded_against: 40,
        reworded_weight: 80,
        stretch_weight: 110,
        stretch_own: 60,
        core_share: 50,
        broken_core_share: 75,
        part_against: 12,
        part: 40,
        doubtful_part: 60,
        reason: 28,
        most_agreement: 20,
        chain_clauses: 3,
        retries: 4,
    },
    near: Nearness { share: 50, evidence: 16 },
    order: Ordering { per_found: 4, per_against: 6, most_against: 3, firm: 25 },
    paste: Pastes {
        narrowest_terminal: 40,
        neighbours: 64,
        last_tokens: 20,
        lines_below: 4,
        ragged: 4,
        difference_tokens: 12,
    },
};

/// Whether `part` is at least `share` percent of `whole`.
pub fn reaches(part: i32, share: i32, whole: i32) -> bool {
    part * 100 >= share * whole
}

/// Whether `part` is at most `share` percent of `whole`.
pub fn stays_within(part: i32, share: i32, whole: i32) -> bool {
    part * 100 <= share * whole
}
