//! The word pairs that make a message worth aligning. A paste is only compared with a message
//! where one of its anchors stands, so the cost of a log does not grow with the book.

use std::cmp::Reverse;
use std::collections::HashMap;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::pattern::{Example, Gap, Need, Pattern};
use crate::output::shapes::Boundary;
use crate::output::tokens::pair;

/// Each clause gets an anchor for every so many pairs, so that any fragment holds one.
const STRETCH: usize = 4;
const ANCHORS_PER_RANGE: usize = 16;
/// A pair in more problems than this is an anchor only where a message has nothing better.
const CROWDED: usize = 16;
const ENOUGH: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Anchor {
    pub key: u32,
    pub entry: u32,
    pub pattern: u32,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Anchors {
    /// Sorted.
    pub all: Vec<Anchor>,
    /// The keys that are one word alone, sorted. Few books have any.
    pub singles: Vec<u32>,
    /// A bit for each key's low bits, which turns away most pairs in one step.
    filter: Vec<u64>,
    /// Keys are hashes, so equal ranges of them hold about as many anchors. This is where each range
    /// starts in `all`, and where the last one ends.
    starts: Vec<u32>,
}

impl Anchor {
    /// A translation must be there whole, so one anchor is enough. With whether that is one word alone.
    pub fn of_cue(
        entry: usize,
        position: usize,
        pattern: &Pattern,
        entries_with: impl Fn(u32) -> usize,
    ) -> Option<(Self, bool)> {
        let cue = pattern.translated.as_ref()?.cue;
        let has_cue = |&(at, _): &(usize, u32)| {
            !pattern.gaps[at].breaks_line()
                && pattern.words[at - 1..=at].iter().any(|it| it.id == cue)
        };
        let key =
            pattern.pairs().filter(has_cue).map(|(_, key)| key).min_by_key(|&it| entries_with(it));
        let (entry, pattern) = (entry as u32, position as u32);
        Some((Self { key: key.unwrap_or(pair(0, cue)), entry, pattern }, key.is_none()))
    }
}

impl Anchors {
    pub fn choose(patterns: &[Vec<Pattern>], entries_with: impl Fn(u32) -> usize + Sync) -> Self {
        let wording = |pattern: &Pattern| Vec::from_iter(pattern.words.iter().map(|word| word.id));
        let mut rows: HashMap<_, usize> = HashMap::new();
        for pattern in patterns.iter().flatten().filter(|one| around_subject(one).is_some()) {
            *rows.entry(wording(pattern)).or_default() += 1;
        }
        let of_entry = |(entry, patterns): (usize, &Vec<Pattern>)| {
            let anchors = patterns.iter().enumerate().flat_map(|(at, pattern)| {
                let keys = around_subject(pattern).filter(|_| rows[&wording(pattern)] > CROWDED);
                let keys = keys.unwrap_or_else(|| {
                    pairs(pattern, &entries_with).into_iter().chain(single(pattern)).collect()
                });
                keys.into_iter().map(move |key| Anchor {
                    key,
                    entry: entry as u32,
                    pattern: at as u32,
                })
            });
            anchors.collect::<Vec<_>>()
        };
        let all = patterns.par_iter().enumerate().flat_map_iter(of_entry).collect();
        Self::of(all, patterns.iter().flatten().filter_map(single).collect())
    }

    pub fn add(&mut self, anchors: Vec<(Anchor, bool)>) {
        if !anchors.is_empty() {
            let Self { mut all, mut singles, .. } = std::mem::take(self);
            all.extend(anchors.iter().map(|(anchor, _)| anchor));
            singles.extend(anchors.iter().filter(|(_, is_single)| *is_single).map(|it| it.0.key));
            *self = Self::of(all, singles);
        }
    }

    pub fn only(&self, is_wanted: impl Fn(&Anchor) -> bool) -> Self {
        let mut only = Self::of(self.all.iter().copied().filter(is_wanted).collect(), Vec::new());
        let singles = self.singles.iter().filter(|&&key| !only.with_key(key).is_empty());
        only.singles = singles.copied().collect();
        only
    }

    fn of(mut all: Vec<Anchor>, mut singles: Vec<u32>) -> Self {
        all.sort_unstable();
        all.dedup();
        singles.sort_unstable();
        singles.dedup();
        let mut filter = vec![0u64; (all.len() / 2).next_power_of_two()];
        for anchor in &all {
            let slot = (anchor.key >> 6) as usize & (filter.len() - 1);
            filter[slot] |= 1 << (anchor.key & 63);
        }
        let ranges = all.len() / ANCHORS_PER_RANGE + 1;
        let start = |range| all.partition_point(|anchor| range_of(anchor.key, ranges) < range);
        let starts = (0..=ranges).map(|range| start(range) as u32).collect();
        Self { all, singles, filter, starts }
    }

    /// Every token of a log asks, so the common answer is given without a call.
    #[inline(always)]
    pub fn with_key(&self, key: u32) -> &[Anchor] {
        let slot = (key >> 6) as usize & self.filter.len().wrapping_sub(1);
        let may_have = self.filter.get(slot).is_some_and(|bits| bits & (1 << (key & 63)) != 0);
        if may_have { self.search(key).unwrap_or_default() } else { &[] }
    }

    fn search(&self, key: u32) -> Option<&[Anchor]> {
        let range = range_of(key, self.starts.len().checked_sub(1)?);
        let near =
            self.all.get(self.starts[range] as usize..*self.starts.get(range + 1)? as usize)?;
        let from = &near[near.partition_point(|anchor| anchor.key < key)..];
        Some(&from[..from.iter().take_while(|anchor| anchor.key == key).count()])
    }
}

fn range_of(key: u32, ranges: usize) -> usize {
    ((u64::from(key) * ranges as u64) >> 32) as usize
}

fn pair_weight(pattern: &Pattern, at: usize) -> u8 {
    pattern.words[at - 1].weight + pattern.words[at].weight
}

/// The heaviest word, for a message that has no telling pair.
fn single(pattern: &Pattern) -> Option<u32> {
    if pattern.pairs().any(|(at, _)| pair_weight(pattern, at) > 6) {
        return None;
    }
    pattern
        .words
        .iter()
        .max_by_key(|word| (word.weight, word.text.len()))
        .map(|word| pair(0, word.id))
}

/// For a row of a large table, whose words all the other rows have too: its own value, paired with
/// the word on either side.
fn around_subject(pattern: &Pattern) -> Option<Vec<u32>> {
    pattern.gaps.iter().enumerate().find_map(|(at, gap)| {
        let ([Example { ids, need: Need::Subject, .. }], []) = (&gap.examples[..], &gap.holes[..])
        else {
            return None;
        };
        let [value] = ids[..] else { return None };
        let before = pattern.words[..at].last().map(|word| pair(word.id, value));
        let after = pattern.words.get(at).map(|word| pair(value, word.id));
        Some(before.into_iter().chain(after).collect())
    })
}

fn pairs(pattern: &Pattern, entries_with: &impl Fn(u32) -> usize) -> Vec<u32> {
    #[derive(Clone, Copy)]
    struct Pair {
        at: usize,
        key: u32,
        entries: usize,
    }
    let telling = pattern.pairs().filter(|(at, _)| pair_weight(pattern, *at) > 6);
    let mut telling =
        Vec::from_iter(telling.map(|(at, key)| Pair { at, key, entries: entries_with(key) }));
    let merit = |pair: &Pair| (pair.entries, Reverse(pair_weight(pattern, pair.at)), pair.at);
    let inside_clause = |gap: &Gap| gap.boundary < Boundary::Clause;
    let clauses = telling.chunk_by(|a, b| pattern.gaps[a.at..=b.at].iter().all(inside_clause));
    let mut keys: Vec<_> = clauses
        .flat_map(|clause| clause.chunks(STRETCH))
        .filter_map(|stretch| stretch.iter().copied().min_by_key(merit))
        .filter(|pair| inside_clause(&pattern.gaps[pair.at]) && pair.entries <= CROWDED)
        .map(|pair| pair.key)
        .collect();
    if keys.len() >= ENOUGH {
        return keys;
    }

    telling.sort_unstable_by_key(merit);
    for Pair { key, entries, .. } in telling {
        if keys.len() < ENOUGH && !keys.contains(&key) && (keys.is_empty() || entries <= CROWDED) {
            keys.push(key);
        }
    }
    keys
}
