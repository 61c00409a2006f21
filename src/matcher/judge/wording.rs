//! Questions about the tokens that an alignment left over.

use std::ops::Range;

use crate::matcher::passage::Window;
use crate::matcher::pattern::{Gap, Word};
use crate::matcher::rules::NUMBERS;
use crate::output::tokens::{START, extend};
use crate::output::vocabulary::{is_inflection, is_negation, says_something};

/// The positions in `range` that hold wording of any substance.
pub fn substance(range: Range<usize>, window: &Window) -> Vec<usize> {
    range.filter(|&at| window.is_word(at) && says_something(window.tokens[at].id)).collect()
}

/// How many words a reader would count at these positions: `max_open_files` is one.
fn chunks(positions: &[usize], window: &Window) -> usize {
    let joined = |pair: &&[usize]| {
        window.lines[pair[0]] == window.lines[pair[1]]
            && !window.between(pair[0], pair[1]).contains(' ')
    };
    positions.len() - positions.windows(2).filter(joined).count()
}

/// `field` and `fields`, `occured` and `occurred`, `cannot` and `can't`: one word, differently spelt.
pub fn is_variant(word: &Word, at: usize, window: &Window) -> bool {
    if is_negation(word.id) && is_negation(window.tokens[at].id) {
        return true;
    }
    let ours = word.text.to_lowercase();
    let theirs = window.text(at).to_lowercase();
    let shared = ours.chars().zip(theirs.chars()).take_while(|(a, b)| a == b).count();
    let inflects = |word: &str| {
        let ending: String = word.chars().skip(shared).collect();
        is_inflection(&ending)
            || (!word.is_ascii() && ending.chars().count() <= NUMBERS.cost.ending_letters)
    };
    shared >= NUMBERS.cost.stem_letters && inflects(&ours) && inflects(&theirs)
}

/// `host name` and `hostname`: the same letters, with a space more or less.
pub fn is_respaced(words: &[Word], range: Range<usize>, window: &Window) -> bool {
    let ours = words.iter().fold(START, |id, word| extend(id, &word.text));
    !words.is_empty() && ours == range.fold(START, |id, at| extend(id, window.text(at)))
}

fn values(range: Range<usize>, window: &Window) -> Vec<usize> {
    range.filter(|&at| !window.is_word(at)).collect()
}

/// Whether all that varies in `gaps` stands in quotes, which show where it ends.
pub fn are_quoted(gaps: &[Gap]) -> bool {
    gaps.iter().any(Gap::varies) && gaps.iter().all(|gap| gap.quoted || !gap.varies())
}

/// Of the words at `extra`, those outside quotes. `None` if the paste has no quote in `range`.
fn outside_quotes(extra: &[usize], range: &Range<usize>, window: &Window) -> Option<Vec<usize>> {
    let from = range.start - 1;
    let last = range.clone().rfind(|&at| window.lines[at] == window.lines[from])?;
    let quote = window.between(from, last).chars().find(|c| "\"'`".contains(*c))?;
    let is_outside = |&at: &usize| {
        // Quotes may hold a line break.
        window.lines[at] == window.lines[from]
            && window.between(from, at).matches(quote).count().is_multiple_of(2)
    };
    Some(extra.iter().copied().filter(is_outside).collect())
}

/// How many of the words at `extra` are not in the place of one of the message's values.
/// A value may look like a word: `node17` in the entry, `login` in the paste.
pub fn unexplained(extra: &[usize], gaps: &[Gap], range: Range<usize>, window: &Window) -> usize {
    if are_quoted(gaps)
        && let Some(outside) = outside_quotes(extra, &range, window)
    {
        return chunks(&outside, window);
    }
    let quoted_holes = gaps.iter().filter(|gap| gap.quoted).map(|gap| gap.holes.len());
    let expected: usize = gaps.iter().map(|gap| gap.examples.len()).chain(quoted_holes).sum();
    // Across lines, the values may be those of a prefix.
    let met =
        if gaps.iter().any(Gap::breaks_line) { 0 } else { chunks(&values(range, window), window) };
    chunks(extra, window).saturating_sub(expected.saturating_sub(met))
}

/// Whether `word` has a value in its place, and so was a value itself: a host called `login`.
pub fn was_value(word: &Word, gaps: &[Gap], range: Range<usize>, window: &Window) -> bool {
    let values = values(range, window);
    let expected: usize = gaps.iter().map(|gap| gap.examples.len() + gap.holes.len()).sum();
    // `PSM2` for `PSM` is another name, not another value.
    let ours = word.text.to_lowercase();
    let is_sibling = |&at: &usize| window.text(at).to_lowercase().starts_with(&ours);
    chunks(&values, window) > expected
        && !is_negation(word.id)
        && !word.stock
        && !values.iter().any(is_sibling)
}
