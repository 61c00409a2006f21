//! Whether one format string can print some clauses of a line, and with what values.

use std::ops::Range;

use super::FormatLine;
use super::format::Piece;
use crate::limits::LINK_STEPS;
use crate::output::tokens::ids;
use crate::text::regex;

/// Programs and authors choose them freely, and may leave them out.
const QUOTES: [char; 9] = ['\'', '"', '`', '‘', '’', '“', '”', '«', '»'];

/// What a slot may hold.
#[derive(Clone, Copy, PartialEq)]
pub enum Slots {
    /// `cannot open %s` need not be what printed `cannot open the lock file`.
    Sure,
    AnyWords,
}

pub struct Fit<'a> {
    pub line: &'a FormatLine,
    pub span: Range<usize>,
    pub values: Vec<Value<'a>>,
}

pub struct Value<'a> {
    pub argument: &'a str,
    pub text: &'a str,
    /// It is a clause of its own, which another string may have printed.
    pub is_reason: bool,
}

/// The first run of whole clauses in `text` that `line` can print.
pub fn fit<'a>(line: &'a FormatLine, text: &'a str, slots: Slots) -> Option<Fit<'a>> {
    let mut search =
        Search { whole: text, pieces: &line.pieces, slots, values: Vec::new(), steps: 0 };
    // Without a space, a colon may be inside a value.
    let opens_with_slot = line.pieces.first().is_some_and(|piece| piece.text().is_none());
    let joints = regex!(r"[:\].] +(?:[*!]+ +)?|:").find_iter(text);
    let joints =
        joints.filter(|joint| joint.len() > 1 || !opens_with_slot).map(|joint| joint.end());
    let starts = [text.len() - text.trim_start().len()].into_iter().chain(joints);
    let mut spans = starts.map(|start| Some(start..text.len() - search.rest(0, &text[start..])?));
    let span = spans.find_map(|span| span)?;
    // One word before a colon is a program's name, or a value.
    if line.pieces.len() == 1 && line.words.len() == 1 && span.end < text.len() {
        return None;
    }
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
            None if text.starts_with(": ") || text.starts_with(". ") => Some(text.len()),
            // A colon at the end leads on to what another string has printed.
            _ if text.trim_matches(['.', '!', ':']).is_empty() => {
                (self.may_end(at) && !self.whole.ends_with(": ")).then_some(0)
            }
            None => None,
            Some(Piece::Text(own)) => {
                let is_last = at + 1 == self.pieces.len();
                let own = if is_last { own.trim_end_matches(['.', '!', ':', ' ']) } else { own };
                self.rest(at + 1, after(own, text)?)
            }
            Some(Piece::Slot(argument)) => self.fill(at, argument, text),
        }
    }

    /// Authors leave out a full stop, and a reason after a colon.
    fn may_end(&self, at: usize) -> bool {
        (at..self.pieces.len()).all(|at| match &self.pieces[at] {
            Piece::Text(text) => ids(text).is_empty(),
            Piece::Slot(_) => self.text(at.checked_sub(1)).is_some_and(|before| {
                let opens_quote = before.ends_with(QUOTES) && at + 1 < self.pieces.len();
                before.ends_with(": ") || !(before.ends_with([' ', '(']) || opens_quote)
            }),
        })
    }

    /// Empty for a slot.
    fn text(&self, at: Option<usize>) -> Option<&'a str> {
        self.pieces.get(at?).map(|piece| piece.text().unwrap_or_default())
    }

    fn fill(&mut self, at: usize, argument: &'a str, text: &'a str) -> Option<usize> {
        let (before, next) = (self.text(at.checked_sub(1)), self.text(Some(at + 1)));
        let wants_quotes = before.is_some_and(|text| text.ends_with(QUOTES))
            && next.is_some_and(|text| text.starts_with(QUOTES));
        let in_quotes =
            wants_quotes && self.whole[..self.whole.len() - text.len()].ends_with(QUOTES);
        let is_clause = before.is_none_or(|text| text.ends_with(": ") || text.ends_with('('))
            && next.is_none_or(|text| text.starts_with([':', ')', '.']));
        for end in (0..=text.len()).filter(|&end| text.is_char_boundary(end)) {
            let value = &text[..end];
            let is_quoted = match in_quotes {
                true => text[end..].starts_with(QUOTES),
                false => value.starts_with(QUOTES) && value.ends_with(QUOTES),
            };
            // One plain word may be a name, but not where the program would have quoted it.
            let has_wording = || {
                (wants_quotes || value.contains(' '))
                    && regex!("(?:^| )[a-z]+(?: |$)").is_match(value)
            };
            let is_open = is_clause || self.slots == Slots::AnyWords;
            let is_bare = || !in_quotes && !value.contains(": ");
            if is_quoted || (is_bare() && (is_open || !has_wording())) {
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
