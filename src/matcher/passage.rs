//! A stretch of a paste, cleaned and cut into tokens.

use std::cell::OnceCell;
use std::ops::Range;

use super::rules::NUMBERS;
use crate::output::Reading;
use crate::output::shapes;
use crate::output::tokens::{Token, extend, tokenize};
use crate::output::vocabulary::is_level;

#[derive(Debug, Clone)]
pub struct PasteLine {
    /// In the paste, from 1. The parts of an escaped or overwritten line share a number.
    pub number: u64,
    pub span: Range<usize>,
    /// False in the margins, whose messages are reported by the passage before or after.
    pub own: bool,
}

/// Where a passage stands in its paste.
#[derive(Clone, Copy)]
pub struct Place {
    /// Nothing comes before it.
    pub opens_paste: bool,
    /// Nothing comes after it.
    pub closes_paste: bool,
}

pub struct Passage<'a> {
    pub text: &'a str,
    pub lines: &'a [PasteLine],
    /// Its lines are those of `lines`, in the same order.
    pub reading: &'a Reading<'a>,
    pub tokens: Vec<Token>,
    pub place: Place,
    /// Each line's first token, then the number of tokens.
    first_tokens: Vec<usize>,
    /// Worked out only for the lines near an anchor.
    values: Vec<OnceCell<Vec<Range<usize>>>>,
    labels: Vec<OnceCell<Option<usize>>>,
}

/// The tokens around some anchors, with what alignment asks of each.
pub struct Window<'a> {
    pub passage: &'a Passage<'a>,
    /// Positions in a window count from this token of the passage.
    pub offset: usize,
    pub tokens: &'a [Token],
    /// The index of each token's line.
    pub lines: Vec<usize>,
    /// How many tokens before each position are wording, not values. Most windows are never asked.
    words_before: OnceCell<Vec<i32>>,
}

impl<'a> Passage<'a> {
    pub fn new(
        text: &'a str,
        lines: &'a [PasteLine],
        reading: &'a Reading<'a>,
        place: Place,
    ) -> Self {
        let mut tokens = Vec::with_capacity(text.len() / 5);
        let mut first_tokens = vec![0];
        for line in lines {
            tokenize(&text[line.span.clone()], line.span.start, &mut tokens);
            first_tokens.push(tokens.len());
        }
        let values = vec![OnceCell::new(); lines.len()];
        let labels = vec![OnceCell::new(); lines.len()];
        Self { text, lines, reading, tokens, place, first_tokens, values, labels }
    }

    pub fn line_of(&self, token: usize) -> usize {
        self.first_tokens.partition_point(|&first| first <= token) - 1
    }

    pub fn line_text(&self, line: usize) -> &'a str {
        &self.text[self.lines[line].span.clone()]
    }

    /// The tokens within `lines` lines and `tokens` tokens of `token`.
    pub fn around(&self, token: usize, lines: usize, tokens: usize) -> Range<usize> {
        let line = self.line_of(token);
        let start = self.first_tokens[line.saturating_sub(lines)];
        let end = self.first_tokens[(line + lines + 1).min(self.lines.len())];
        start.max(token.saturating_sub(tokens))..end.min(token + tokens)
    }

    pub fn window(&'a self, range: Range<usize>) -> Window<'a> {
        let mut line = self.line_of(range.start);
        let line_of = |at| {
            while self.first_tokens[line + 1] <= at {
                line += 1;
            }
            line
        };
        let lines = range.clone().map(line_of).collect();
        Window {
            passage: self,
            offset: range.start,
            tokens: &self.tokens[range],
            lines,
            words_before: OnceCell::new(),
        }
    }

    /// The token of a level like `error:` that `line` has and the line above lacks, and which so
    /// starts a new statement.
    pub fn new_label(&self, line: usize) -> Option<usize> {
        let label = self.label(line)?;
        let above = self.label(line - 1).map(|at| self.tokens[at].id);
        (above != Some(self.tokens[label].id)).then_some(label)
    }

    fn label(&self, line: usize) -> Option<usize> {
        let is_label = |&at: &usize| {
            let token = &self.tokens[at];
            self.text[token.span().end..].starts_with([':', ']', '[']) && is_level(token.id)
        };
        let tokens = self.first_tokens[line]..self.first_tokens[line + 1];
        *self.labels[line].get_or_init(|| tokens.take(NUMBERS.paste.neighbours).find(is_label))
    }

    fn is_word(&self, token: &Token, line: usize) -> bool {
        let values = self.values[line].get_or_init(|| shapes::values(self.line_text(line)));
        let column = token.span().start - self.lines[line].span.start;
        values
            .get(values.partition_point(|value| value.end <= column))
            .is_none_or(|value| value.start > column)
    }
}

/// For each position, the sum of the values before it; one more than there are values.
pub fn running_total(values: impl Iterator<Item = i32>) -> Vec<i32> {
    let totals = values.scan(0, |total, value| {
        *total += value;
        Some(*total)
    });
    std::iter::once(0).chain(totals).collect()
}

impl<'a> Window<'a> {
    pub fn text(&self, at: usize) -> &'a str {
        &self.passage.text[self.tokens[at].span()]
    }

    pub fn words_in(&self, range: Range<usize>) -> i32 {
        let is_word = |(token, &line)| i32::from(self.passage.is_word(token, line));
        let before = self
            .words_before
            .get_or_init(|| running_total(self.tokens.iter().zip(&self.lines).map(is_word)));
        before[range.end] - before[range.start]
    }

    pub fn is_word(&self, at: usize) -> bool {
        self.passage.is_word(&self.tokens[at], self.lines[at])
    }

    /// The positions on the line of `at`, as far as they bear on it. A flattened log is one line.
    pub fn line_around(&self, at: usize) -> Range<usize> {
        let (line, first) = (self.lines[at], &self.passage.first_tokens);
        let start = first[line]
            .saturating_sub(self.offset)
            .max(at.saturating_sub(NUMBERS.paste.neighbours));
        start
            ..(first[line + 1] - self.offset)
                .min(self.tokens.len())
                .min(at + NUMBERS.paste.neighbours)
    }

    /// The text of the line before the token at `at`.
    pub fn before(&self, at: usize) -> &'a str {
        &self.passage.text
            [self.passage.lines[self.lines[at]].span.start..self.tokens[at].span().start]
    }

    pub fn after(&self, at: usize) -> &'a str {
        &self.passage.text[self.tokens[at].span().end..self.passage.lines[self.lines[at]].span.end]
    }

    /// The text between two tokens of one line.
    pub fn between(&self, first: usize, second: usize) -> &'a str {
        &self.passage.text[self.tokens[first].span().end..self.tokens[second].span().start]
    }

    /// The text from one token to another of its line, with both.
    pub fn spanning(&self, first: usize, last: usize) -> &'a str {
        &self.passage.text[self.tokens[first].span().start..self.tokens[last].span().end]
    }

    /// The id of this token and the next as one word, if a terminal may have broken it there.
    pub fn rejoined(&self, at: usize) -> Option<u32> {
        let line = || self.passage.line_text(self.lines[at]);
        // A mail quotes both halves.
        let is_quoting =
            |lead: &str| lead.chars().all(|c| c == '>' || c == ' ') && line().starts_with(lead);
        let broken = *self.lines.get(at + 1)? == self.lines[at] + 1
            && self.after(at).is_empty()
            && (self.before(at + 1).is_empty()
                || (line().starts_with('>') && is_quoting(self.before(at + 1))))
            && line().chars().nth(NUMBERS.paste.narrowest_terminal - 1).is_some();
        broken.then(|| extend(self.tokens[at].id, self.text(at + 1)))
    }
}
