//! Whether a text would match only its own program's output. How many programs use each word shows it.

use std::collections::HashSet;

use super::Evidence;
use crate::compile::{self, KnownMessage};
use crate::limits::MESSAGE_BYTES;
use crate::matcher::pattern::Pattern;
use crate::output::kinds::Kind;
use crate::output::{self, usage};
use crate::placeholder;
use crate::text::regex;

/// What a text's words must add up to, where a common word is 1 and a rare one 3.
const PHRASE_RARITY: usize = 3;
const LOOK_RARITY: usize = 5;

fn pattern(text: &str, literal: bool) -> Pattern {
    compile::as_typed(&KnownMessage { text, literal, ..KnownMessage::default() })
}

pub fn is_telling(text: &str) -> bool {
    is_enough(text, Evidence::Output)
}

pub fn is_enough(text: &str, evidence: Evidence) -> bool {
    let least = match evidence {
        Evidence::Output => 0,
        Evidence::Phrase => PHRASE_RARITY,
        Evidence::Look => LOOK_RARITY,
    };
    text.len() <= MESSAGE_BYTES && rarity(&pattern(text, false)).is_some_and(|sum| sum >= least)
}

/// A path, an option or a rare name tells a terse message apart, if it is taken word for word.
pub fn is_enough_as_typed(text: &str, evidence: Evidence) -> bool {
    let has_path = evidence != Evidence::Look && regex!(r"/|\w\.[a-z]{1,3}\b| -\w").is_match(text);
    // A number is seldom the same twice.
    let is_fixed = !text.contains(|c: char| c == '\n' || c.is_ascii_digit());
    text.len() <= MESSAGE_BYTES
        && placeholder::find(text).next().is_none()
        && rarity(&pattern(text, true))
            .is_some_and(|sum| has_path || (is_fixed && sum >= LOOK_RARITY))
}

/// `None` if it says next to nothing.
fn rarity(pattern: &Pattern) -> Option<usize> {
    let of =
        |word: &str| 3 - usize::from(usage::is_known(word)) - usize::from(usage::is_common(word));
    let telling = pattern.words.iter().filter(|word| word.tells());
    let telling = HashSet::<_>::from_iter(telling.map(|word| word.text.to_lowercase()));
    (!pattern.is_too_generic()).then(|| telling.iter().map(|word| of(word)).sum())
}

/// A language's own exception says the same in every program. If a log reports one, this is a rare
/// word of that report.
pub fn wrapper_name(text: &str) -> Option<String> {
    let rare_word = |line: &str| {
        let words = pattern(line, false).words.into_iter().filter(|word| word.tells());
        words.map(|word| String::from(word.text)).find(|word| !usage::is_known(word))
    };
    let exception = regex!(r"\n\s*(?:[A-Z][a-z]+)+(?:Error|Exception): (.*)\s*$").captures(text)?;
    let report = output::read_in_order(text).lines.into_iter().next()?;
    let is_report = matches!(report.kind, Kind::Warning | Kind::Logged);
    rare_word(report.text).filter(|_| is_report && rare_word(&exception[1]).is_none())
}
