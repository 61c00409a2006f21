//! Where a labelled value starts and ends. In doubt it takes too much.

use std::ops::Range;

use super::looks::{self, fits};
use crate::limits::PASTE_LINE_BYTES;
use crate::text::regex;

/// A value with spaces in it, and no quotes, ends within so many bytes.
const SPACED_BYTES: usize = 200;

pub struct Value {
    /// Without its quotes.
    pub span: Range<usize>,
    pub is_quoted: bool,
}

/// `before` is what stands before the name on its line, and `start` is the end of the tie.
pub fn value_at(text: &str, before: &str, name: Range<usize>, start: usize) -> Value {
    let tie = &text[name.end..start];
    let wrapper = looks::find("wrapper", &text[start..]).map_or(0, |found| found.end());
    let start = start + wrapper;
    // Or each name in one huge line would have all of that searched.
    let text = &text[..text.floor_char_boundary(start + PASTE_LINE_BYTES)];
    let rest = &text[start..];
    if let Some(found) = looks::all("before-quote").find_map(|look| look.captures(rest)) {
        let start = start + found[0].len();
        return Value { span: start..start + quoted(&text[start..], &found[1]), is_quoted: true };
    }
    if let Some(mark) = looks::find("block", rest) {
        let start = start + mark.end();
        return Value { span: start..start + block(&text[start..], before.len()), is_quoted: true };
    }
    if let Some(value) = looks::find("one-value", rest) {
        return Value { span: start..start + value.end(), is_quoted: false };
    }
    let near = &rest[..rest.floor_char_boundary(SPACED_BYTES)];
    let line = regex!(r"[\r\n]|\\r\\n").split(near).next().unwrap_or_default();
    let up_to = |look| looks::find(look, line).map(|next| next.start());
    let is_element = regex!(r"(?:[^=-]>|^>|\[)\s*$").is_match(tie);
    let is_spaced = tie.trim().is_empty() || tie.starts_with(" is") || tie.starts_with(" was");
    let quote = before.chars().next_back().filter(|c| "\"'".contains(*c) && !tie.contains(*c));
    let whole = if is_element {
        // `<password>` with no end tag is a placeholder.
        Some(regex!(r"(?:\]\]>)?\s*</").find(near).map_or(0, |end| end.start()))
    } else if tie.contains("%3") {
        regex!("%2[26]").find(line).map(|end| end.start())
    } else if is_spaced {
        None
    } else if let Some(quote) = quote {
        let end = closing_quote(line, quote.encode_utf8(&mut [0; 4]));
        end.map(|end| looks::find("next-in-word", &line[..end]).map_or(end, |next| next.start()))
    } else if fits("opens-line", before) || (before.trim() == "[" && tie.starts_with(']')) {
        let next = [up_to("next-on-line"), up_to("next-in-list")].into_iter().flatten().min();
        next.or((line.len() < SPACED_BYTES).then_some(line.trim_end().len()))
    } else {
        up_to("next-in-list").filter(|_| fits("in-list", before))
    };
    let length = whole.unwrap_or_else(|| word(rest, before));
    Value { span: start..start + length, is_quoted: false }
}

/// Only three quotes hold several lines. A value that is never closed was cut.
fn quoted(rest: &str, quote: &str) -> usize {
    let is_long = quote.len() == 3 && !quote.starts_with('\\');
    let room = &rest[..rest.find('\n').filter(|_| !is_long).unwrap_or(rest.len())];
    closing_quote(room, quote).unwrap_or(room.len())
}

/// It is escaped as deeply as the opening one. A quote that has lost its backslash stands inside a word.
fn closing_quote(text: &str, quote: &str) -> Option<usize> {
    let depth = quote.matches('\\').count() + 1;
    let closes = |at: &usize| {
        let backslashes = at - text[..*at].trim_end_matches('\\').len();
        backslashes.is_multiple_of(2 * depth) && fits("after-quote", &text[at + quote.len()..])
    };
    text.match_indices(quote).map(|(at, _)| at).find(closes)
}

/// The lines that are indented further than their name.
fn block(rest: &str, indent: usize) -> usize {
    let is_inside = |line: &&str| line.len() - line.trim_start().len() > indent;
    let length = rest.split_inclusive('\n').take_while(is_inside).map(str::len).sum();
    rest[..length].trim_end().len()
}

/// Without the next parameter, and the signs that close what was open before the name.
fn word(rest: &str, before: &str) -> usize {
    let mut word = &rest[..rest.find(char::is_whitespace).unwrap_or(rest.len())];
    if let Some(next) = looks::find("next-in-word", word) {
        word = &word[..next.start()];
    }
    let closes = |c: char| {
        let opener = ["()", "[]", "{}", "\"\"", "''", "``"].iter().find(|pair| pair.ends_with(c));
        ",;:".contains(c) || opener.is_some_and(|pair| before.contains(&pair[..1]))
    };
    word.trim_end_matches(closes).len()
}
