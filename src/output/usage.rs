//! How programs at large word their messages. A small book cannot tell which words are rare.
//!
//! `tools/count_words.py` counts `usage.txt` from the message catalogues of many programs.

use std::sync::LazyLock;

use foldhash::HashMap;

/// Of the 52 programs that were counted, so many use a word that any message might have.
const COMMON_PROGRAMS: u8 = 20;
/// A value follows a noun like `table` in at least so many uses of a hundred.
const INTRODUCES: u8 = 8;

struct Usage {
    programs: u8,
    before_value: u8,
    /// In the order of the alphabet.
    next_words: Vec<&'static str>,
}

static WORDS: LazyLock<HashMap<&str, Usage>> = LazyLock::new(|| {
    include_str!("usage.txt")
        .lines()
        .filter(|line| !line.starts_with('#'))
        .filter_map(row)
        .collect()
});

fn row(line: &'static str) -> Option<(&'static str, Usage)> {
    let mut cells = line.split(' ');
    let word = cells.next()?;
    let programs = cells.next()?.parse().ok()?;
    let before_value = cells.next()?.parse().ok()?;
    Some((word, Usage { programs, before_value, next_words: cells.collect() }))
}

fn of(word: &str) -> Option<&'static Usage> {
    let is_lower = !word.bytes().any(|byte| byte.is_ascii_uppercase());
    if is_lower { WORDS.get(word) } else { WORDS.get(&*word.to_ascii_lowercase()) }
}

/// Whether several programs have the word in their messages.
pub fn is_known(word: &str) -> bool {
    of(word).is_some()
}

pub fn is_common(word: &str) -> bool {
    of(word).is_some_and(|usage| usage.programs >= COMMON_PROGRAMS)
}

/// In the order of the alphabet.
pub fn common_words() -> Vec<&'static str> {
    let mut words: Vec<_> = WORDS.keys().copied().filter(|word| is_common(word)).collect();
    words.sort_unstable();
    words
}

/// Whether a value often follows the word, as it does `table` and `named`.
pub fn introduces_value(word: &str) -> bool {
    of(word).is_some_and(|usage| usage.before_value >= INTRODUCES)
}

/// Whether several programs have `next`, in lower case, after a word that introduces values: `table name`.
pub fn is_phrase(word: &str, next: &str) -> bool {
    of(word).is_some_and(|usage| usage.next_words.binary_search(&next).is_ok())
}
