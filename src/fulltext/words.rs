//! Cuts text into search terms. Mirrored by `web/engine/words.js`.
//!
//! No word is dropped. `max_open_files`, `KubePodCrashLooping` and `--no-verify` give their parts
//! and themselves, `C++` stays apart from `C`, and unspaced scripts give characters and pairs.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::limits::TERM_CHARACTERS;
use crate::output::tokens::is_unspaced;

/// Where a term stands. An identifier as a whole overlaps its parts.
pub type Term = Range<usize>;

/// Lower case, without soft hyphens or the accents of Latin, Greek and Cyrillic letters.
pub fn fold(word: &str, into: &mut String) {
    into.clear();
    if word.is_ascii() {
        into.push_str(&word[..word.len().min(TERM_CHARACTERS)]);
        into.make_ascii_lowercase();
    } else {
        let bare = word.nfkd().filter(|c| !matches!(c, '\u{300}'..='\u{36f}' | '\u{ad}'));
        into.extend(bare.nfc().flat_map(char::to_lowercase).take(TERM_CHARACTERS));
    }
}

pub fn folded(word: &str) -> String {
    let mut term = String::new();
    fold(word, &mut term);
    term
}

fn in_word(c: char) -> bool {
    c.is_ascii_alphanumeric()
        || (!c.is_ascii() && !is_unspaced(c) && (c.is_alphanumeric() || is_combining_mark(c)))
}

fn word_length(text: &str) -> usize {
    let ascii = text.bytes().take_while(u8::is_ascii_alphanumeric).count();
    text[ascii..].find(|c| !in_word(c)).map_or(text.len(), |rest| ascii + rest)
}

pub fn terms(text: &str) -> Vec<Term> {
    let mut terms = Vec::with_capacity(text.len() / 4);
    let mut at = 0;
    while let Some(c) = text[at..].chars().next() {
        let end = at + c.len_utf8();
        if in_word(c) {
            at = identifier(text, at, &mut terms);
            continue;
        }
        if is_unspaced(c) {
            terms.push(at..end);
            let next = text[end..].chars().next().filter(|&next| is_unspaced(next));
            terms.extend(next.map(|next| at..end + next.len_utf8()));
        }
        at = end;
    }
    terms
}

/// Adds the terms of the words joined by `_`, `.`, `-`, `::` or a soft hyphen from `start`, and
/// gives their end.
fn identifier(text: &str, start: usize, terms: &mut Vec<Term>) -> usize {
    let bytes = text.as_bytes();
    let mut at = start;
    let end = loop {
        let mut end = at + word_length(&text[at..]);
        let symbol = match bytes[end..] {
            [b'+', b'+', ..] => 2,
            [b'#', ..] => 1,
            _ => 0,
        };
        if symbol > 0 && (end - at == 1 || !text[end + symbol..].starts_with(in_word)) {
            end += symbol;
        }
        humps(text, at..end, terms);
        // The bytes c2 ad are a soft hyphen.
        let joiner = match bytes[end..] {
            [b'_', b'_', ..] | [b':', b':', ..] | [0xc2, 0xad, ..] => 2,
            [b'_' | b'.' | b'-', ..] => 1,
            _ => break end,
        };
        if !text[end + joiner..].starts_with(in_word) {
            break end;
        }
        at = end + joiner;
    };
    if at > start {
        terms.push(start..end);
    }
    let lead = match bytes[..start] {
        [.., b'-', b'-'] => start - 2,
        [.., b'-' | b'.'] => start - 1,
        _ => return end,
    };
    if !text[..lead].ends_with(|c| in_word(c) || matches!(c, '.' | '-' | ')')) {
        terms.push(lead..end);
    }
    end
}

/// Adds a word, by its humps too if it is in camel case: `IOException` has `IO` and `Exception`.
fn humps(text: &str, word: Range<usize>, terms: &mut Vec<Term>) {
    let bytes = text.as_bytes();
    let mut start = word.start;
    for at in (word.start + 1..word.end).filter(|&at| bytes[at].is_ascii_uppercase()) {
        let opens_word = at + 2 < word.end && bytes[at + 1].is_ascii_lowercase();
        if bytes[at - 1].is_ascii_lowercase() || (bytes[at - 1].is_ascii_uppercase() && opens_word)
        {
            terms.push(start..at);
            start = at;
        }
    }
    terms.push(start..word.end);
    if start > word.start {
        terms.push(word);
    }
}
