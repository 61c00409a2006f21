//! Finds the format strings that printed a line. The matcher forgives a changed word, as it must for
//! a paste. Here that would give a sibling's translation, so every word must be there.

use std::cmp::Reverse;
use std::ops::Range;

use super::format::Piece;
use super::{FormatLine, FormatStrings};
use crate::limits::{LINK_STEPS, LINKED_LINE_BYTES};
use crate::output::tokens::ids;
use crate::text::regex;

/// Programs and authors choose them freely, and may leave them out.
pub const QUOTES: [char; 9] = ['\'', '"', '`', '‘', '’', '“', '”', '«', '»'];

/// A reason may have a reason of its own, and that is as far as programs go.
const REASON_DEPTH: usize = 2;

/// A line is often a chain of clauses, each from a string of its own: `fatal: cannot open x: No such file`.
pub enum Part<'a> {
    Text(&'a str),
    Linked {
        text: &'a str,
        /// Strings that are alike in this line: by their contexts, or in their other lines.
        links: Vec<Link<'a>>,
        /// It printed the most of the line. Any other may be a library's.
        is_main: bool,
    },
}

pub struct Link<'a> {
    pub line: &'a FormatLine,
    /// By the slot's argument.
    pub values: Vec<(&'a str, Vec<Part<'a>>)>,
}

/// What a slot may hold.
#[derive(Clone, Copy, PartialEq)]
pub enum Slots {
    /// `cannot open %s` need not be what printed `cannot open the lock file`.
    Sure,
    AnyWords,
}

struct Fit<'a> {
    line: &'a FormatLine,
    span: Range<usize>,
    values: Vec<Value<'a>>,
}

struct Value<'a> {
    argument: &'a str,
    text: &'a str,
    /// It is a clause of its own, which another string may have printed.
    is_reason: bool,
}

impl FormatStrings {
    pub fn link<'a>(&'a self, line: &'a str) -> Vec<Part<'a>> {
        if line.len() > LINKED_LINE_BYTES {
            vec![Part::Text(line)]
        } else {
            self.parts(line, true, REASON_DEPTH)
        }
    }

    fn parts<'a>(&'a self, text: &'a str, is_main: bool, depth: usize) -> Vec<Part<'a>> {
        let mut words = ids(text);
        words.sort_unstable();
        words.dedup();
        let candidates = words.iter().filter_map(|word| self.by_word.get(word)).flatten();
        let mut fits =
            Vec::from_iter(candidates.filter_map(|&at| fit(&self.lines[at], text, Slots::Sure)));
        // A last slot is usually filled with the reason, but a first one seldom with the prefix.
        fits.sort_by_key(|Fit { line, span, .. }| {
            (Reverse((line.words.len(), span.end, span.start)), line.string)
        });
        let Some(longest) = fits.first() else { return vec![Part::Text(text)] };
        let wraps = |fit: &&Fit| fit.values.iter().any(|it| *it.text == text[longest.span.clone()]);
        let best = fits.iter().find(wraps).unwrap_or(longest);
        let alike =
            fits.iter().filter(|fit| fit.span == best.span && fit.line.words == best.line.words);
        let value = |&Value { argument, text, is_reason }: &Value<'a>| match is_reason && depth > 0
        {
            true => (argument, self.parts(text, false, depth - 1)),
            false => (argument, vec![Part::Text(text)]),
        };
        let links = alike
            .map(|fit| Link { line: fit.line, values: fit.values.iter().map(value).collect() });
        let mut parts = self.parts(&text[..best.span.start], false, depth);
        parts.push(Part::Linked {
            text: &text[best.span.clone()],
            links: links.collect(),
            is_main,
        });
        parts.extend(self.parts(&text[best.span.end..], false, depth));
        parts
    }
}

impl FormatLine {
    pub fn fits(&self, text: &str, slots: Slots) -> bool {
        fit(self, text, slots).is_some()
    }
}

/// The first run of whole clauses in `text` that `line` can print.
fn fit<'a>(line: &'a FormatLine, text: &'a str, slots: Slots) -> Option<Fit<'a>> {
    let mut search =
        Search { whole: text, pieces: &line.pieces, slots, values: Vec::new(), steps: 0 };
    let starts = regex!(r"[:\]] +|^[ \t]*").find_iter(text).map(|before| before.end());
    let mut spans = starts.map(|start| Some(start..text.len() - search.rest(0, &text[start..])?));
    let span = spans.find_map(|span| span)?;
    Some(Fit { line, span, values: search.values })
}

struct Search<'a> {
    whole: &'a str,
    pieces: &'a [Piece],
    slots: Slots,
    values: Vec<Value<'a>>,
    steps: usize,
}

impl<'a> Search<'a> {
    /// How much of `text` is left after the pieces from `at` on.
    fn rest(&mut self, at: usize, text: &'a str) -> Option<usize> {
        self.steps += 1;
        match self.pieces.get(at) {
            _ if self.steps > LINK_STEPS => None,
            _ if text.trim_matches(['.', ':', ' ']).is_empty() => self.may_end(at).then_some(0),
            None => text.starts_with(": ").then_some(text.len()),
            Some(Piece::Text(own)) => {
                let is_last = at + 1 == self.pieces.len();
                let own = if is_last { own.trim_end_matches(['.', '!', ':', ' ']) } else { own };
                let rest = after(own, text)?;
                self.rest(at + 1, if is_last { rest.trim_start_matches(['.', '!']) } else { rest })
            }
            Some(Piece::Slot(argument)) => self.fill(at, argument, text),
        }
    }

    /// Authors leave out a full stop, and a reason after a colon.
    fn may_end(&self, at: usize) -> bool {
        (at..self.pieces.len()).all(|at| match &self.pieces[at] {
            Piece::Text(text) => ids(text).is_empty(),
            Piece::Slot(_) => self.text(at.checked_sub(1)).is_some_and(|before| {
                before.ends_with(": ")
                    || !(before.ends_with([' ', '(']) || before.ends_with(QUOTES))
            }),
        })
    }

    /// Empty for a slot.
    fn text(&self, at: Option<usize>) -> Option<&'a str> {
        self.pieces.get(at?).map(|piece| piece.text().unwrap_or_default())
    }

    fn fill(&mut self, at: usize, argument: &'a str, text: &'a str) -> Option<usize> {
        let (before, next) = (self.text(at.checked_sub(1)), self.text(Some(at + 1)));
        let wants_quotes = before.is_some_and(|text| text.ends_with(QUOTES));
        let has_quote = self.whole[..self.whole.len() - text.len()].ends_with(QUOTES);
        let is_clause = before.is_none_or(|text| text.ends_with(": ") || text.ends_with('('))
            && next.is_none_or(|text| text.starts_with([':', ')', '.']));
        for end in (0..=text.len()).filter(|&end| text.is_char_boundary(end)) {
            let value = &text[..end];
            let is_quoted = match wants_quotes && has_quote {
                true => text[end..].starts_with(QUOTES),
                false => value.starts_with(QUOTES) && value.ends_with(QUOTES),
            };
            // One plain word may be a name, but not where the program would have quoted it.
            let has_wording = || {
                (wants_quotes || value.contains(' '))
                    && regex!("(?:^| )[a-z]+(?: |$)").is_match(value)
            };
            let is_open = is_clause || self.slots == Slots::AnyWords;
            if is_quoted || (!value.contains(": ") && (is_open || !has_wording())) {
                self.values.push(Value {
                    argument,
                    text: value,
                    is_reason: is_clause && !is_quoted,
                });
                if let Some(rest) = self.rest(at + 1, &text[end..]) {
                    return Some(rest);
                }
                self.values.pop();
            }
        }
        None
    }
}

/// What follows `own` at the start of `text`, whatever their case, spacing and quotes.
fn after<'a>(own: &str, mut text: &'a str) -> Option<&'a str> {
    let mut own = own.chars().peekable();
    while let Some(c) = own.next() {
        text = if QUOTES.contains(&c) {
            text.strip_prefix(QUOTES).unwrap_or(text)
        } else if text.is_empty() && !c.is_alphanumeric() {
            text
        } else if c.is_whitespace() {
            while own.next_if(|c| c.is_whitespace()).is_some() {}
            text.strip_prefix(char::is_whitespace)?.trim_start()
        } else {
            text.strip_prefix(|other: char| other.eq_ignore_ascii_case(&c))?
        };
    }
    Some(text)
}
