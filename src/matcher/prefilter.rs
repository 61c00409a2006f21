//! Turns away the anchors that stand in a log by chance, which are nearly all. A long message is
//! dear to align, and any part of it that counts has several words close together.

use super::pattern::{Pattern, weight};
use super::rules::{NUMBERS, Prefilter};
use crate::output::tokens::Token;

const PREFILTER: &Prefilter = &NUMBERS.prefilter;

/// Whether the paste goes on as the message does, on either side of the anchor that ends at `at`.
pub fn holds(pattern: &Pattern, tokens: &[Token], at: usize) -> bool {
    let words = &pattern.words;
    if words.len() < PREFILTER.long_message {
        return true;
    }
    let is_firm = |word: usize| {
        let start = word.saturating_sub(PREFILTER.words);
        let end = words.len().min(word + 1 + PREFILTER.words);
        let before = (start..word).rev().map(|word| (word + 1, word));
        let after = (word + 1..end).map(|word| (word, word));
        let found = i32::from(words[word].weight)
            + follow(pattern, before, tokens[..at].iter().rev())
            + follow(pattern, after, tokens[at + 1..].iter());
        found >= PREFILTER.weight.min(weight(&words[start..end]) / 2)
    };
    let mut places = (0..words.len()).filter(|&word| words[word].id == tokens[at].id).peekable();
    // An anchor may also end in one of the message's values.
    places.peek().is_none() || places.any(is_firm)
}

/// The weight of what is found, going away from the anchor. Each step crosses a gap to a word.
fn follow<'t>(
    pattern: &Pattern,
    steps: impl Iterator<Item = (usize, usize)>,
    mut tokens: impl Iterator<Item = &'t Token> + Clone,
) -> i32 {
    let mut found = 0;
    let mut reach = PREFILTER.tokens;
    for (gap, word) in steps {
        let (gap, word) = (&pattern.gaps[gap], &pattern.words[word]);
        if gap.varies() {
            reach = PREFILTER.tokens_by_value;
        }
        let distance = |id| tokens.clone().take(reach).position(|token| token.id == id);
        for example in &gap.examples {
            if example.ids.first().is_some_and(|&id| distance(id).is_some()) {
                found += i32::from(example.weight);
            }
        }
        if let Some(distance) = distance(word.id) {
            found += i32::from(word.weight);
            tokens.nth(distance);
            reach = PREFILTER.tokens;
        }
    }
    found
}
