//! Adds up what speaks for and against an alignment, gap by gap.

use std::ops::Range;

use super::change::{self, Change};
use super::setting;
use super::wording::substance;
use crate::matcher::align::Hit;
use crate::matcher::passage::Window;
use crate::matcher::pattern::{Example, Gap, Need, Pattern, weight};
use crate::matcher::rules::{Costs, NUMBERS};

const COST: &Costs = &NUMBERS.cost;

#[derive(Default)]
pub struct Tally {
    /// Against the alignment, from the words between its first and its last.
    pub inner: i32,
    /// Against it, from values and words of grammar that the paste lacks.
    pub absent: i32,
    /// How many of the example's values the paste has too, and their weight.
    pub agreeing: i32,
    pub agreement: i32,
    /// The most that any value which the paste lacks matters.
    pub lacks: Need,
    /// Every word is there, with nothing but line prefixes between them.
    pub exact: bool,
    /// A word of the sentence that says what went wrong has another in its place.
    pub changes_core: bool,
    /// Any word of substance is missing or added there.
    pub disturbs_core: bool,
    /// That sentence has lost a negation.
    pub denies_core: bool,
    /// The paste says the opposite.
    pub is_reversed: bool,
    /// In the place of words that say what went wrong, the paste has an error of its own.
    pub has_other_error: bool,
}

impl Tally {
    pub fn of(pattern: &Pattern, chain: &[Hit], window: &Window) -> Option<Self> {
        let first = *chain.first()?;
        let last = *chain.last()?;
        let mut tally = Self { exact: chain.len() == pattern.words.len(), ..Self::default() };
        let prefix = window.line_around(first.start).start..first.start;
        let prefix_words = substance(prefix.clone(), window).len();
        for pair in chain.windows(2) {
            let (from, to) = (pair[0], pair[1]);
            tally.examples(&pattern.gaps[from.word + 1..=to.word], from.end..to.start, window);
            if to.word > from.word + 1 || to.start > from.end {
                let in_prefix = |at: usize| {
                    window.lines[at] > window.lines[from.end - 1]
                        && at - window.line_around(at).start < prefix.len()
                };
                tally.exact &= (from.end..to.start).all(in_prefix);
                let change = change::between(pattern, from, to, prefix_words, window);
                let is_lost =
                    |words: &Range<usize>| from.word < words.start && words.end <= to.word;
                tally.has_other_error |=
                    pattern.deciding().any(is_lost) && setting::has_other_error(from, to, window);
                tally.add(&change, [from, to], pattern);
            }
        }

        let before = first.word;
        let after = last.word + 1;
        let line_end = window.line_around(last.end - 1).end;
        let wraps = window.rejoined(line_end - 1).is_some();
        let below = if pattern.gaps[after].breaks_line() {
            NUMBERS.paste.last_tokens
        } else {
            wraps.into()
        };
        let end = (line_end + below).min(window.tokens.len());
        tally.examples(&pattern.gaps[before..=before], prefix, window);
        tally.examples(&pattern.gaps[after..=after], last.end..end, window);

        let unseen_words = pattern.words[..before].iter().chain(&pattern.words[after..]);
        let grammar = unseen_words.filter(|word| i32::from(word.weight) == NUMBERS.slight_word);
        tally.absent += weight(grammar).min(COST.trifle);
        let unseen_gaps = pattern.gaps[..before].iter().chain(&pattern.gaps[after + 1..]);
        let needs = unseen_gaps.flat_map(|gap| &gap.examples).map(|example| example.need);
        tally.lacks = needs.fold(tally.lacks, Need::max);
        Some(tally)
    }

    /// Looks in `range` for the values that the author's example has in `gaps`.
    fn examples(&mut self, gaps: &[Gap], range: Range<usize>, window: &Window) {
        let examples = gaps.iter().flat_map(|gap| &gap.examples);
        if range.is_empty() && examples.clone().any(|example| example.weight > 0) {
            self.absent += COST.trifle;
        }
        for example in examples {
            if range.clone().any(|at| stands_at(example, at, &range, window)) {
                self.agreeing += 1;
                self.agreement += i32::from(example.weight);
            } else {
                self.lacks = self.lacks.max(example.need);
            }
        }
    }

    fn add(&mut self, change: &Change, [from, to]: [Hit; 2], pattern: &Pattern) {
        let decides = |word: usize| pattern.deciding().any(|words| words.contains(&word));
        self.inner += change.cost;
        self.is_reversed |= change.reverses;
        self.changes_core |= (change.replaces && decides(to.word))
            || (change.ends_otherwise && decides(from.word + 1));
        self.denies_core |= change.denies && decides(from.word);
        self.disturbs_core |= change.disturbs && decides(from.word) && decides(to.word);
    }
}

/// Whether the paste has the example's value at `at`, whole.
fn stands_at(example: &Example, at: usize, range: &Range<usize>, window: &Window) -> bool {
    if !example.affix.is_empty() {
        return window.text(at).to_lowercase().contains(&example.affix);
    }
    let mut end = at;
    for &id in &example.ids {
        if end < range.end && window.tokens[end].id == id {
            end += 1;
        } else if end + 1 < range.end && window.rejoined(end) == Some(id) {
            end += 2;
        } else {
            return false;
        }
    }
    // A value that matters is beside the message, not a number further along the line.
    let is_beside =
        || window.words_in(range.start..at) == 0 || window.words_in(end..range.end) == 0;
    // A file is the same file in any folder.
    !matches!(joint(at, window), "." | "_" | "-")
        && !matches!(joint(end, window), "." | "_" | "-" | "/")
        && (example.need == Need::Free || is_beside())
}

/// What stands between the token at `at` and the one before it, if both are in values.
fn joint<'a>(at: usize, window: &Window<'a>) -> &'a str {
    let are_values = at > 0
        && window.lines.get(at) == window.lines.get(at - 1)
        && !window.is_word(at)
        && !window.is_word(at - 1);
    if are_values { window.between(at - 1, at) } else { "" }
}
