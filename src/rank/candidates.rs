//! The few entries that are worth reading for an input: the best by its words, and by alignment.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use indexmap::IndexSet;

use crate::fulltext::query::{Postings, QueryWord};
use crate::limits::{ALIGNED_CANDIDATES, RELATED_ENTRIES, WORDED_CANDIDATES};
use crate::matcher::findings::Finding;
use crate::output::usage;

pub struct Scored {
    pub entry: usize,
    /// By BM25.
    pub score: f64,
    /// It has a word that not every program uses, like `code` and `address`.
    pub has_rare_word: bool,
}

/// Each entry that has a word of the input, best first.
pub fn by_words(searched: &[(QueryWord, Postings)]) -> Vec<Scored> {
    let mut totals: BTreeMap<usize, Scored> = BTreeMap::new();
    for (QueryWord { text, .. }, postings) in searched {
        let is_rare = text.matches(char::is_alphabetic).count() > 1 && !usage::is_common(text);
        for (&entry, impact) in &postings.impacts {
            let total =
                totals.entry(entry).or_insert(Scored { entry, score: 0.0, has_rare_word: false });
            total.score += impact * postings.rarity;
            total.has_rare_word |= is_rare;
        }
    }
    let mut scores = Vec::from_iter(totals.into_values());
    scores.sort_by(|a, b| b.score.total_cmp(&a.score));
    scores
}

/// Those that can be likely come first.
pub fn by_alignment(near: &BTreeMap<usize, Finding>) -> Vec<usize> {
    let mut entries = Vec::from_iter(near.keys().copied());
    entries.sort_by_key(|entry| (near[entry].is_barred(), Reverse(near[entry].score)));
    entries.truncate(ALIGNED_CANDIDATES);
    entries
}

pub fn joined(scores: &[Scored], aligned: &[usize], wants_list: bool) -> IndexSet<usize> {
    let most = if wants_list { RELATED_ENTRIES } else { WORDED_CANDIDATES };
    let worded = scores.iter().take(most).map(|one| one.entry);
    let mut entries: IndexSet<_> = aligned.iter().copied().chain(worded).collect();
    entries.truncate(RELATED_ENTRIES);
    entries
}
