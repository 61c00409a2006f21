//! Small operations on untrusted text that every stage shares.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// A regular expression of ours, compiled on first use.
#[macro_export]
macro_rules! lazy_regex {
    ($pattern:expr) => {{
        static REGEX: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| $crate::text::compile($pattern));
        &*REGEX
    }};
}
pub use lazy_regex as regex;

pub fn compile(pattern: &str) -> Regex {
    Regex::new(pattern).expect("patterns in the source are valid")
}

/// Colour and cursor codes, window titles and links, and character set switches.
static ESCAPE: LazyLock<Regex> = LazyLock::new(|| {
    compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|[()][0-9A-B])")
});

/// Controls other than tab and newline, and the marks that reorder or hide text.
fn is_unsafe(c: char) -> bool {
    matches!(c, '\0'..='\x08' | '\x0b'..='\x1f' | '\x7f'..='\u{9f}' | '\u{ad}' | '\u{61c}'
        | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'
        | '\u{2066}'..='\u{2069}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// Removes whatever could drive a terminal or disguise a command. Lines stay where they were.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unsafe) {
        return Cow::Borrowed(text);
    }
    Cow::Owned(ESCAPE.replace_all(text, "").replace(is_unsafe, ""))
}

/// Joins lines and collapses runs of space.
pub fn one_line(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

/// The first `max` characters, with an ellipsis if there were more.
pub fn shorten(text: &str, max: usize) -> String {
    match text.char_indices().nth(max) {
        Some((end, _)) => format!("{}…", text[..end].trim_end()),
        None => text.to_owned(),
    }
}

/// Unicode's composed form, in which the same name is the same bytes on every system.
pub fn nfc(text: &str) -> String {
    text.nfc().collect()
}

/// NFC, lower case, and each run of other than letters and digits a `-`.
pub fn slug(text: &str) -> String {
    let lower = nfc(text).to_lowercase();
    let in_word = |c: char| c.is_alphanumeric() || (!c.is_ascii() && is_combining_mark(c));
    let words: Vec<_> = lower.split(|c| !in_word(c)).filter(|word| !word.is_empty()).collect();
    words.join("-")
}

/// A line of dashes, stars or the like, which programs print around a message.
pub fn is_rule(line: &str) -> bool {
    let line = line.trim();
    line.len() >= 8 && line.chars().all(|c| "-=*_#~─━═".contains(c))
}

/// A message as it is shown: without its rules and the blank lines around it.
pub fn without_rules(text: &str) -> String {
    let lines: Vec<_> = text.lines().filter(|line| !is_rule(line)).map(str::trim_end).collect();
    lines.join("\n").trim_matches('\n').to_owned()
}

/// `1 entry`, `2 entries`.
pub fn count(number: usize, noun: &str) -> String {
    match noun.strip_suffix('y') {
        _ if number == 1 => format!("1 {noun}"),
        Some(stem) if !stem.ends_with(['a', 'e', 'o']) => format!("{number} {stem}ies"),
        _ => format!("{number} {noun}s"),
    }
}

/// The known name that `typed` is most likely a slip for.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let slip = |name: &'a str| {
        if name.len() <= 2 || name.len().abs_diff(typed.len()) > 3 {
            return None;
        }
        let distance = strsim::osa_distance(&typed.replace('_', ""), &name.replace('_', ""));
        // Two edits turn many short words into others: `created` is no slip for `related`.
        let alike = name.len() >= 9 || name.get(..4) == typed.get(..4);
        (distance <= 1 || (distance == 2 && alike)).then_some((distance, name))
    };
    known.into_iter().filter_map(slip).min().map(|(_, name)| name)
}

/// As one argument of a command that a reader copies into a shell.
pub fn shell_word(word: &str) -> String {
    match regex!(r"^[\w@%+=:,./-]+$").is_match(word) {
        true => word.to_owned(),
        false => format!("'{}'", word.replace('\'', r"'\''")),
    }
}

/// The command that adds `message` to the entry `id`. `options` say where the book is.
pub fn teaching_command(message: &str, id: &str, options: &str) -> String {
    let lines = Vec::from_iter(message.lines().map(shell_word)).join(" ");
    format!(r"printf '%s\n' {lines} | fixbook new --to {}{options}", shell_word(id))
}
