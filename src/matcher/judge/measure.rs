//! All that the rules ask about one alignment.

use std::ops::Range;

use super::edges::{self, Edge};
use super::setting;
use super::tally::Tally;
use super::verbatim;
use crate::matcher::align::Hit;
use crate::matcher::passage::Window;
use crate::matcher::pattern::{Pattern, Word, weight};
use crate::matcher::rules::{NUMBERS, reaches};

pub struct Measure<'a> {
    pub pattern: &'a Pattern,
    pub first: Hit,
    pub last: Hit,
    pub tally: Tally,
    pub head: Edge,
    pub tail: Edge,
    /// The weight of the message's words, and of those that were found.
    pub total: i32,
    pub found: i32,
    /// Of those found: all but stock text, and those that no other message has.
    pub evidence: i32,
    pub own: i32,
    /// The evidence without grammar, levels and prefixes.
    pub telling: i32,
    /// The evidence, and the values that agree with the example's.
    pub support: i32,
    /// The weight of the sentence that says what went wrong, and of what was found of it.
    /// Stock text counts only if the sentence has nothing else.
    pub core_total: i32,
    pub core_found: i32,
    /// Of several sentences that may say what went wrong, one is not there.
    pub lacks_sentence: bool,
    /// The error is a chain of clauses, and the paste has another at its end.
    pub lacks_reason: bool,
    pub only_warns: bool,
    /// It is a translation, and is there word for word.
    pub is_verbatim: bool,
    pub against: i32,
    /// What of that comes from a sentence of the paste that is longer than the message's.
    pub overrun: i32,
}

impl<'a> Measure<'a> {
    pub fn lacks_part(&self) -> bool {
        self.lacks_sentence || self.lacks_reason || self.tally.has_other_error
    }

    pub fn of(pattern: &'a Pattern, chain: &[Hit], window: &Window) -> Option<Self> {
        let first = *chain.first()?;
        let last = *chain.last()?;
        let words = |hit: &Hit| &pattern.words[hit.word];
        let sum = |keep: fn(&&Word) -> bool| weight(chain.iter().map(words).filter(keep));
        let in_core = chain.iter().filter(|hit| pattern.core.contains(&hit.word));
        let core = &pattern.words[pattern.core.clone()];
        let is_all_stock = core.iter().all(|word| word.stock || !word.says_something());
        let counts = |word: &&Word| is_all_stock || !word.stock;
        let tally = Tally::of(pattern, chain, window)?;
        let (head, head_cost) = edges::head(pattern, first, window);
        let (tail, tail_cost) = edges::tail(pattern, last, window);
        let if_whole = |edge, cost| if edge == Edge::Whole { cost } else { 0 };
        let evidence = sum(|word| !word.stock);
        let is_there = |sentence: &Range<usize>| {
            let found = chain.iter().filter(|hit| sentence.contains(&hit.word)).map(words);
            let all = &pattern.words[sentence.clone()];
            reaches(weight(found), NUMBERS.claim.broken_core_share, weight(all))
        };
        Some(Self {
            lacks_sentence: !pattern.also.is_empty() && !pattern.deciding().all(is_there),
            lacks_reason: tail != Edge::Cut
                && pattern.reason().is_some_and(|reason| {
                    !chain
                        .iter()
                        .any(|hit| reason.contains(&hit.word) && words(hit).says_something())
                }),
            only_warns: setting::only_warns(pattern, chain, window),
            is_verbatim: pattern.translated.is_some() && verbatim::holds(pattern, chain, window),
            pattern,
            first,
            last,
            head,
            tail,
            total: weight(&pattern.words),
            found: sum(|_| true),
            evidence,
            telling: sum(|word| !word.stock && word.says_something()),
            own: sum(|word| word.own && !word.stock),
            support: evidence + tally.agreement.min(NUMBERS.claim.most_agreement),
            core_total: weight(core.iter().filter(counts)),
            core_found: weight(in_core.map(words).filter(counts)),
            against: tally.inner + tally.absent + head_cost + tail_cost,
            overrun: if_whole(head, head_cost) + if_whole(tail, tail_cost),
            tally,
        })
    }
}
