//! Finds the format strings that printed a line. The matcher forgives a changed word, as it must for
//! a paste. Here that would give a sibling's translation, so every word must be there.

use std::cmp::Reverse;

use super::fit::{Fit, Slots, Value, fit};
use super::{FormatLine, FormatStrings};
use crate::limits::LINKED_LINE_BYTES;
use crate::output::tokens::ids;

/// A reason may have a reason of its own, and that is as far as programs go.
const REASON_DEPTH: usize = 2;

/// A line is often a chain of clauses, each from a string of its own: `fatal: cannot open x: No such file`.
pub enum Part<'a> {
    Text(&'a str),
    Linked {
        text: &'a str,
        /// Strings that are alike in this line: by their contexts, or in their other lines.
        links: Vec<Link<'a>>,
        /// It printed the most of the line, its reason aside. Any other may be a library's.
        is_main: bool,
    },
}

pub struct Link<'a> {
    pub line: &'a FormatLine,
    /// By the slot's argument.
    pub values: Vec<(&'a str, Vec<Part<'a>>)>,
}

/// Which string is taken where the catalogues of two programs both fit.
#[derive(Clone, Copy, PartialEq)]
pub enum Pick {
    Longest,
    /// tar's `%s: Cannot %s` may have printed what is also libc's `cannot open`.
    Rival,
}

impl FormatStrings {
    pub fn link<'a>(&'a self, line: &'a str, pick: Pick) -> Vec<Part<'a>> {
        if line.len() > LINKED_LINE_BYTES {
            return vec![Part::Text(line)];
        }
        self.parts(line.trim_end(), pick, true, REASON_DEPTH)
    }

    fn parts<'a>(
        &'a self,
        text: &'a str,
        pick: Pick,
        is_main: bool,
        depth: usize,
    ) -> Vec<Part<'a>> {
        let fits = self.fits(text);
        let Some(best) = self.choose(&fits, text, pick) else {
            // A note in brackets is often printed after the message, by a call of its own.
            let Some((message, note)) = self.before_note(text) else {
                return vec![Part::Text(text)];
            };
            let mut parts = self.parts(message, pick, is_main, depth);
            parts.push(Part::Text(" ["));
            parts.extend(self.parts(note, pick, false, depth));
            parts.push(Part::Text("]"));
            return parts;
        };
        let before = &text[..best.span.start];
        // A reason may be longer than the clause that it explains.
        let is_reason =
            best.values.is_empty() && best.line.of == 1 && !self.fits(before).is_empty();
        let alike =
            fits.iter().filter(|fit| fit.span == best.span && fit.line.words == best.line.words);
        let value = |&Value { argument, text, is_reason }: &Value<'a>| {
            let linked = (is_reason && depth > 0).then(|| self.parts(text, pick, false, depth - 1));
            (argument, linked.unwrap_or_else(|| vec![Part::Text(text)]))
        };
        let links = alike
            .map(|fit| Link { line: fit.line, values: fit.values.iter().map(value).collect() });
        let mut parts = self.parts(before, pick, is_main && is_reason, depth);
        let is_main = is_main && !is_reason;
        parts.push(Part::Linked {
            text: &text[best.span.clone()],
            links: links.collect(),
            is_main,
        });
        parts.extend(self.parts(&text[best.span.end..], pick, false, depth));
        parts
    }

    fn before_note<'a>(&self, text: &'a str) -> Option<(&'a str, &'a str)> {
        let split = text.strip_suffix(']')?.rsplit_once(" [");
        split.filter(|(message, _)| !self.fits(message).is_empty())
    }

    /// Those with the most words first.
    fn fits<'a>(&'a self, text: &'a str) -> Vec<Fit<'a>> {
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
        fits
    }

    fn choose<'f, 'a>(&self, fits: &'f [Fit<'a>], text: &str, pick: Pick) -> Option<&'f Fit<'a>> {
        let longest = fits.first()?;
        let wraps = |fit: &&Fit| fit.values.iter().any(|it| *it.text == text[longest.span.clone()]);
        let best = fits.iter().find(wraps).unwrap_or(longest);
        let is_rival = |fit: &&Fit| {
            fit.line.words != best.line.words
                && (fit.span.start < best.span.end && best.span.start < fit.span.end)
                && !self.strings[fit.line.string].shares_file(&self.strings[best.line.string])
        };
        fits.iter().filter(|_| pick == Pick::Rival).find(is_rival).or(Some(best))
    }
}
