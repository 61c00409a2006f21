//! Tells the values in a line (hosts, paths, numbers, quoted names) from its wording, by their shape.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::SIZES;
use super::tokens::{pair, tokens};
use super::vocabulary::{CALENDAR, is_ending};
use crate::text::regex;

/// How strongly punctuation sets two words apart.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Boundary {
    #[default]
    None,
    Pause,
    /// The colon of a `context: context: reason` chain.
    Clause,
    Sentence,
}

/// Of the text between two words. A dot that touches the second is a part of a name, and no full stop.
pub fn boundary(between: &str) -> Boundary {
    if regex!(r#"[.!?]["')]*[ \n]|。|\n[ \t]*\n"#).is_match(between) {
        Boundary::Sentence
    } else if regex!(r#":(?:[ \t\n"]|$)|：|="|\] "#).is_match(between) {
        Boundary::Clause
    } else if between.contains([',', ';', '(', ')', '[', ']', '{', '}', '"', '|', '>', '\t'])
        || between.contains(" - ")
        || between.contains("  ")
    {
        Boundary::Pause
    } else {
        Boundary::None
    }
}

/// Whether it has whole sentences, which a program wrote for a person.
pub fn is_prose(text: &str) -> bool {
    text.split(' ').nth(SIZES.prose_words - 1).is_some()
        && regex!(r#"(?:[A-Za-z)'"`>]{2}|\x01)[.!](?:[ \n]|$)"#).is_match(text)
}

fn ends_segment(byte: u8) -> bool {
    matches!(
        byte,
        b' ' | b'\t'
            | b'"'
            | b'\''
            | b'`'
            | b'='
            | b','
            | b';'
            | b'('
            | b')'
            | b'['
            | b']'
            | b'{'
            | b'}'
            | b'<'
            | b'>'
            | b'|'
    )
}

fn is_value(segment: &str) -> bool {
    if segment.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        return matches!(segment.as_bytes(), [b'A'..=b'Z', _, _])
            && CALENDAR.split(' ').any(|name| name == segment);
    }
    // An error code has digits, but it is the last thing that varies.
    if has_shape_of_code(segment) {
        return false;
    }
    let count = |wanted: &[u8]| segment.bytes().filter(|byte| wanted.contains(byte)).count();
    let is_path = || match count(b"/") {
        1 => count(b".") > 0 || segment.trim_start_matches('~').starts_with('/'),
        slashes => slashes > 1,
    };
    segment.bytes().any(|byte| matches!(byte, b'0'..=b'9' | b'@' | b'\\'))
        || matches!(segment.as_bytes(), [b'.', b'a'..=b'z', ..])
        || is_path()
        || segment
            .trim_end_matches('.')
            .rsplit_once('.')
            .is_some_and(|(_, ending)| is_ending(ending))
}

/// The end of the quoted name that opens at `start`. A quoted phrase is wording, not a name,
/// unless it is code: in backticks, or a command that starts with a path.
fn quoted_name(line: &[u8], start: usize) -> Option<usize> {
    let quote = line[start];
    if !matches!(quote, b'"' | b'\'' | b'`')
        || (start > 0 && line[start - 1].is_ascii_alphanumeric())
    {
        return None;
    }
    let rest = &line[start + 1..];
    let closes = |byte: &u8| *byte == quote || (quote == b'`' && *byte == b'\'');
    let word = rest.iter().position(|byte| closes(byte) || *byte == b' ');
    let word = word.filter(|&at| closes(&rest[at]));
    // An apostrophe closes a backtick in `name', but not in `it's` or `'a`.
    let is_whole = |&at: &usize| {
        at > 0 && rest.get(at + 1).is_none_or(|next| !next.is_ascii_alphanumeric() && *next != b'`')
    };
    let is_code = quote == b'`' || rest.starts_with(b"/");
    let code = || is_code.then(|| memchr::memchr(quote, rest)).flatten();
    word.filter(is_whole).or_else(code).or(word).map(|length| start + length + 2)
}

/// Where the values of `line` stand, in order. A quoted one includes its quotes.
pub fn values(line: &str) -> Vec<Range<usize>> {
    let (bytes, mut at, mut found) = (line.as_bytes(), 0, Vec::new());
    while at < bytes.len() {
        if let Some(end) = quoted_name(bytes, at) {
            found.push(at..end);
            at = end;
        } else if ends_segment(bytes[at]) {
            at += 1;
        } else {
            let end = segment_end(bytes, at);
            let assigned = at > 0 && bytes[at - 1] == b'=';
            // `rules.bzl:12` is a place in a file, whatever its ending.
            let is_place =
                matches!(&bytes[end..], [b':', b'0'..=b'9', ..]) && bytes[at..end].contains(&b'.');
            if assigned || is_place || is_value(&line[at..end]) {
                found.push(at..end);
            }
            at = end + bytes[end..].iter().take_while(|byte| b":.".contains(byte)).count();
        }
    }
    found
}

/// A segment ends at space or brackets, at a row of dots, and at a colon that is not in a URL.
fn segment_end(line: &[u8], start: usize) -> usize {
    let mut in_url = false;
    for at in (start..line.len()).filter(|&at| !line[at].is_ascii_alphanumeric()) {
        let rest = &line[at..];
        in_url |= rest.starts_with(b"://") || rest.starts_with(b":\\");
        let inner_colon = in_url && rest.get(1).is_some_and(|&next| !ends_segment(next));
        if ends_segment(rest[0])
            || (rest[0] == b':' && !inner_colon)
            || (rest.starts_with(b"...") && !in_url)
        {
            return at;
        }
    }
    line.len()
}

/// Whether a word with digits names the error, like `E0308`, or the `137` of `code 137`.
pub fn is_code(word: &str, previous: &str) -> bool {
    match word.as_bytes() {
        [b'A'..=b'Z', ..] => has_shape_of_code(word),
        digits if digits.len() > 3 || !digits.iter().all(u8::is_ascii_digit) => false,
        // In `error: 3 files are missing`, it is a count.
        [_, _, _] if previous.eq_ignore_ascii_case("error") => true,
        _ => ["code", "status", "errno", "signal", "http", "exit"]
            .iter()
            .any(|noun| noun.eq_ignore_ascii_case(previous)),
    }
}

fn has_shape_of_code(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_uppercase())
        && regex!(r"^[A-Z]{1,6}-?[0-9]{3,6}$").is_match(word)
}

pub fn varies(word: &str) -> bool {
    word.starts_with("tmp") || word.bytes().any(|byte| byte.is_ascii_digit())
}

/// The same for lines that differ only in counts, times and temporary names.
pub fn shape(text: &str) -> u32 {
    let mut shape = 0;
    let mut previous = "";
    for token in tokens(text) {
        let word = &text[token.span()];
        if !varies(word) || is_code(word, previous) {
            shape = pair(shape, token.id);
        }
        previous = word;
    }
    shape
}
