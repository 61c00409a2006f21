//! Where a paste's words differ from a message's, for a reader to judge a likely entry by.

use std::ops::Range;

use serde::Serialize;

use super::align::Hit;
use super::judge::wording::substance;
use super::passage::Window;
use super::pattern::Pattern;
use super::rules::NUMBERS;
use crate::output::shapes::{Boundary, boundary};
use crate::output::tokens::ids;
use crate::output::values::HOLE;
use crate::text::one_line;

/// What the entry's example has in one place, and what the paste has there. Either may be empty.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub struct Difference {
    pub example: String,
    pub paste: String,
}

#[derive(Default)]
pub struct Contrast {
    pub differences: Vec<Difference>,
    /// The passage's tokens that differ.
    pub tokens: Vec<usize>,
}

pub fn contrast(pattern: &Pattern, chain: &[Hit], window: &Window) -> Contrast {
    let mut contrast = Contrast::default();
    let (Some(&first), Some(&last)) = (chain.first(), chain.last()) else { return contrast };
    if pattern.code.is_some() {
        return contrast;
    }
    let ends_clause = |at: &usize| pattern.gaps[*at].boundary >= Boundary::Clause;
    let ends_sentence = |at: &usize| pattern.gaps[*at].boundary == Boundary::Sentence;

    // Before the first hit, only its own clause is compared: the rest is a prefix or a wrapper.
    let start = (0..=first.word).rev().find(ends_clause).unwrap_or(0);
    let line = window.line_around(first.start);
    let opens_clause = |&at: &usize| boundary(window.between(at - 1, at)) >= Boundary::Clause;
    let from = (line.start + 1..=first.start).rev().find(opens_clause).unwrap_or(line.start);
    if pattern.words[start..first.word].iter().any(|word| word.says_something()) {
        let from = from.max(first.start.saturating_sub(NUMBERS.paste.difference_tokens));
        contrast.compare(pattern, start..first.word, from..first.start, window);
    }
    for pair in chain.windows(2) {
        // A later line may start with a prefix.
        let end = pair[1].start.min(window.line_around(pair[0].end - 1).end);
        contrast.compare(pattern, pair[0].word + 1..pair[1].word, pair[0].end..end, window);
    }
    let all = pattern.words.len();
    let end = (last.word + 1..all).find(ends_sentence).unwrap_or(all);
    let rest = last.end..window.line_around(last.end - 1).end;
    contrast.compare(pattern, last.word + 1..end, rest, window);
    contrast
}

impl Contrast {
    /// Compares the message's `words`, with the gaps around them, and the paste's tokens at `range`.
    fn compare(
        &mut self,
        pattern: &Pattern,
        words: Range<usize>,
        range: Range<usize>,
        window: &Window,
    ) {
        let gaps = &pattern.gaps[words.start..=words.end];
        let missing = &pattern.words[words];
        let lacks_words = missing.iter().any(|word| word.says_something());
        let has_hole = gaps.iter().any(|gap| !gap.holes.is_empty());
        let has_example = gaps.iter().flat_map(|gap| &gap.examples).any(|one| one.weight > 0);
        let adds_words = !substance(range.clone(), window).is_empty();
        if !lacks_words && (has_hole || !(has_example || adds_words)) {
            return;
        }
        let most = NUMBERS.paste.difference_tokens;
        let mut example = gaps[0].text.to_string();
        for (word, gap) in missing.iter().zip(&gaps[1..]).take(most) {
            example.push_str(&word.text);
            example.push_str(&gap.text);
        }
        if ids(&example).into_iter().eq(window.tokens[range.clone()].iter().map(|token| token.id)) {
            return;
        }
        let shown = range.start..range.end.min(range.start + most);
        let paste = if shown.is_empty() { "" } else { window.spanning(shown.start, shown.end - 1) };
        let example = one_line(&example.replace(HOLE, "…"));
        let example = example.trim_matches(|c| " \"'`()[]{},;:=.…".contains(c));
        self.differences.push(Difference { example: example.into(), paste: paste.into() });
        self.tokens.extend(shown.map(|at| window.offset + at));
    }
}
