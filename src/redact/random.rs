//! Tells a generated token from a long name, by how few of its pairs of letters a word would have.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::LazyLock;

use crate::output::usage;
use crate::text::regex;

/// A token has at least so many characters, and a part of so many without a separator.
const TOKEN_LENGTH: usize = 20;
const PART_LENGTH: usize = 10;
/// Of a hundred neighbours in a name, at least so many are natural. In a token, about thirty are.
const NATURAL_SHARE: usize = 60;

/// The tokens in a text. The words that one is joined to, as in a path, are no part of it.
pub fn tokens(text: &str) -> Vec<Range<usize>> {
    let mut tokens = Vec::new();
    for run in regex!(r"[A-Za-z0-9+/_-]{20,}={0,2}").find_iter(text) {
        let parts = regex!("[A-Za-z0-9]+=*").find_iter(run.as_str()).collect::<Vec<_>>();
        for chain in parts.split(|part| is_name(part.as_str())) {
            let Some((first, last)) = chain.first().zip(chain.last()) else { continue };
            let token = &run.as_str()[first.start()..last.end()];
            let is_long = token.len() >= TOKEN_LENGTH
                && chain.iter().any(|part| part.len() >= PART_LENGTH && is_random(part.as_str()));
            // A compiler's name for a C++ or Rust function.
            if is_long && !regex!("^_*Z[A-Z0-9][A-Za-z]{0,3}[0-9]").is_match(run.as_str()) {
                tokens.push(run.start() + first.start()..run.start() + last.end());
            }
        }
    }
    tokens
}

pub fn is_random(part: &str) -> bool {
    // A time, like 20240305T101500Z, is short and has few letters.
    let has_letters = part.bytes().filter(u8::is_ascii_alphabetic).count() >= 3;
    (has_letters || part.len() >= TOKEN_LENGTH) && !is_natural(part)
}

/// A token may have a short word in it by chance, but hardly in one case.
fn is_name(part: &str) -> bool {
    is_natural(part)
        && (part.len() >= PART_LENGTH || regex!("^(?:[A-Z]?[a-z]{3,}|[A-Z]{4,})$").is_match(part))
}

fn is_natural(part: &str) -> bool {
    static PAIRS: LazyLock<HashSet<&[u8]>> = LazyLock::new(|| {
        usage::common_words().into_iter().flat_map(|word| word.as_bytes().windows(2)).collect()
    });
    let is_natural = |pair: &&[u8]| {
        let is_break = pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase();
        !is_break && PAIRS.contains(&*pair.to_ascii_lowercase())
    };
    let pairs = part.as_bytes().windows(2);
    100 * pairs.clone().filter(is_natural).count() >= NATURAL_SHARE * pairs.len()
}
