//! The passage of an entry that shows why a search found it.

use std::collections::HashSet;
use std::ops::Range;

use super::words::{folded, terms};
use super::{Document, LABELS, NEXT_PART};
use crate::text::one_line;

const LENGTH: usize = 160;
const LEAD: usize = 40;

pub type Snippet = Vec<Stretch>;

pub struct Stretch {
    pub text: String,
    /// It is a word of the query.
    pub is_marked: bool,
}

pub fn snippet(document: &Document, wanted: &HashSet<String>) -> Snippet {
    let text = prose(document);
    let mut hits: Vec<_> = terms(&text);
    hits.retain(|span| wanted.contains(&folded(&text[span.clone()])));
    hits.sort_by_key(|span| (span.start, usize::MAX - span.end));
    let variety = |at: &usize| {
        let near =
            hits[*at..].iter().take_while(|span| span.end <= hits[*at].start + LENGTH - LEAD);
        near.map(|span| folded(&text[span.clone()])).collect::<HashSet<_>>().len()
    };
    let first = (0..hits.len()).rev().max_by_key(variety).map_or(0, |at| hits[at].start);
    let Range { start, end } = whole_words(&text, first.saturating_sub(LEAD), first);

    let plain = |text: &str| Stretch { text: text.to_owned(), is_marked: false };
    let mut snippet = Snippet::new();
    if start > 0 {
        snippet.push(plain("…"));
    }
    let mut at = start;
    for hit in hits {
        if hit.start >= at && hit.end <= end {
            snippet.push(plain(&text[at..hit.start]));
            snippet.push(Stretch { text: text[hit.clone()].to_owned(), is_marked: true });
            at = hit.end;
        }
    }
    snippet.push(plain(&text[at..end]));
    if end < text.len() {
        snippet.push(plain("…"));
    }
    snippet
}

fn prose([_, keys, rest]: &Document) -> String {
    let shown = keys.split(LABELS).take(1).chain([&**rest]);
    let parts = shown.flat_map(|field| field.split(NEXT_PART)).map(one_line);
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
}

/// About [`LENGTH`] bytes from `from`, which start no later than `first`.
fn whole_words(text: &str, from: usize, first: usize) -> Range<usize> {
    let from = text.floor_char_boundary(from);
    let start =
        if from == 0 { 0 } else { text[from..first].find(' ').map_or(from, |at| from + at + 1) };
    let end = text.floor_char_boundary(start + LENGTH);
    let last_space = text[first.min(end)..end].rfind(' ').filter(|_| end < text.len());
    start..last_space.map_or(end, |at| first + at)
}
