//! What the ranker is told of an alignment.

use std::ops::Range;

use super::decide;
use super::edges::Edge;
use super::measure::Measure;
use crate::matcher::align::Hit;
use crate::matcher::pattern::{Need, RARE_WORD, weight};
use crate::output::usage;

#[derive(Debug, Clone, Copy, Default)]
pub struct Resemblance {
    /// The share that is there: of the message, or of a sentence that says what went wrong.
    pub share: f64,
    /// The weight of what is there, in rare words, if that is whole clauses with nothing changed.
    pub clauses: f64,
    /// It would be a match, but for a name that may matter.
    pub has_other_name: bool,
    /// Of its error, only one word is missing, and that is rare enough to be a name.
    pub lacks_one_word: bool,
    /// It lacks a deciding sentence or its reason, or has another error in the place of one.
    pub lacks_part: bool,
    pub is_opposite: bool,
}

impl Resemblance {
    pub(super) fn of(measure: &Measure, chain: &[Hit]) -> Self {
        let Measure { pattern, tally, .. } = measure;
        let mut is_found = vec![false; pattern.words.len()];
        chain.iter().for_each(|hit| is_found[hit.word] = true);
        let missing =
            |words: Range<usize>| words.filter(|&at| !is_found[at]).map(|at| &pattern.words[at]);
        let share = |words: &Range<usize>| {
            let all = weight(&pattern.words[words.clone()]);
            f64::from(all - weight(missing(words.clone()))) / f64::from(all.max(1))
        };
        let lost =
            Vec::from_iter(missing(pattern.core.clone()).filter(|word| word.says_something()));
        let lacks_one_word = matches!(lost[..], [word] if !usage::is_common(&word.text));
        let is_whole_clauses = tally.inner == 0
            && measure.core_found > 0
            && ![measure.head, measure.tail].contains(&Edge::Broken);
        // A run that went well has all the rest of a transcript.
        let whole = if measure.core_found > 0 { share(&(0..pattern.words.len())) } else { 0.0 };
        Self {
            share: pattern.deciding().map(share).fold(whole, f64::max),
            clauses: if is_whole_clauses {
                f64::from(measure.telling) / f64::from(RARE_WORD)
            } else {
                0.0
            },
            has_other_name: tally.lacks == Need::Identifying
                && decide::by_wording(measure).is_some(),
            lacks_one_word,
            lacks_part: measure.lacks_part(),
            is_opposite: tally.is_reversed || measure.only_warns,
        }
    }
}
