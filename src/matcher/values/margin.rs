//! What a log puts around each line of a message, and whether a line was cut. Both are learnt
//! from the message's first line.

use crate::matcher::passage::Passage;
use crate::matcher::rules::NUMBERS;
use crate::text::regex;

pub struct Margin<'a> {
    passage: &'a Passage<'a>,
    /// All that stands before the message on its first line.
    prefix: &'a str,
    /// The prefix opens a quoted field, as in logfmt and JSON.
    is_field: bool,
}

/// A line without its margin.
pub struct Content<'a> {
    pub text: &'a str,
    /// The margin was certainly told from the text.
    pub is_sure: bool,
}

impl<'a> Margin<'a> {
    pub fn new(prefix: &'a str, passage: &'a Passage<'a>) -> Self {
        let opened = prefix.rsplit_once('"').map(|(before, _)| before.trim_end_matches(' '));
        let is_field =
            opened.is_some_and(|before| before.ends_with('=') || before.ends_with("\":"));
        Self { passage, prefix: prefix.trim_start_matches(' '), is_field }
    }

    /// The end of a line, up to the quote that closes the field, if there is one.
    pub fn closed(&self, text: &'a str) -> &'a str {
        let closing = regex!(r#""(?: +[A-Za-z0-9_.-]+=|, *"[^" ]+" *:| *\}| *$)"#);
        let found = self.is_field.then(|| closing.find(text)).flatten();
        found.map_or(text, |quote| &text[..quote.start()])
    }

    /// `text` starts a line. Any number in its margin equals any other.
    pub fn strip(&self, text: &'a str) -> Content<'a> {
        if self.prefix.is_empty() {
            return Content { text, is_sure: true };
        }
        let is_digit = |c: char| c.is_ascii_digit();
        let mut rest = text.trim_start_matches(' ');
        let mut prefix = self.prefix;
        let mut kept = text;
        let mut unmatched = prefix;
        while let (Some(ours), Some(theirs)) = (rest.chars().next(), prefix.chars().next()) {
            // grep writes `9:` before a line that matches, and `10-` before its neighbours.
            let is_grep = prefix.len() == 1 && ":-".contains(ours) && ":-".contains(theirs);
            if is_digit(ours) && is_digit(theirs) {
                rest = rest.trim_start_matches(is_digit);
                prefix = prefix.trim_start_matches(is_digit);
            } else if ours == theirs || is_grep {
                rest = &rest[ours.len_utf8()..];
                prefix = &prefix[theirs.len_utf8()..];
                if ours == ' ' || ours == '\t' {
                    kept = rest;
                    unmatched = prefix;
                }
            } else {
                break;
            }
        }
        if prefix.is_empty() || (rest.is_empty() && prefix.trim_start_matches(' ').is_empty()) {
            // A margin that is only a number may be the message's own value.
            let is_number = self.prefix.trim_end_matches(' ').chars().all(is_digit);
            return Content { text: rest, is_sure: !is_number };
        }
        // The rest of the prefix may be a label that only the first line has.
        Content { text: kept, is_sure: unmatched.ends_with(' ') || kept.is_empty() }
    }

    pub fn content(&self, line: usize) -> Content<'a> {
        let content = self.strip(self.passage.line_text(line));
        Content { text: self.closed(content.text), ..content }
    }

    /// Whether `line` is only what closes a record, after the escaped line break that ends its text.
    fn closes_record(&self, line: usize) -> bool {
        let number = |line: usize| self.passage.lines.get(line).map(|line| line.number);
        line > 0
            && number(line) == number(line - 1)
            && number(line) != number(line + 1)
            && !self.passage.line_text(line).starts_with(char::is_alphanumeric)
    }

    /// Whether `line` may be the rest of the line above it.
    pub fn may_go_on_into(&self, line: usize) -> bool {
        let before = line - 1 - usize::from(self.closes_record(line - 1));
        let (above, this) = (self.passage.line_text(before), self.passage.line_text(line));
        if self.passage.lines[before].number == self.passage.lines[line].number {
            return is_in_word(above, this);
        }
        !above.trim().is_empty()
            && above.chars().count() + NUMBERS.paste.ragged >= this.chars().count()
    }

    /// Whether a terminal or a program may have cut `line` and put the rest on the next.
    pub fn may_go_on(&self, line: usize) -> bool {
        let lines = &self.passage.lines;
        let after = line + 1 + usize::from(self.closes_record(line + 1));
        let Some(below) = lines.get(after) else { return !self.passage.place.closes_paste };
        let (this, whole_next) = (self.passage.line_text(line), self.passage.line_text(after));
        if below.number == lines[line].number {
            return is_in_word(this, whole_next);
        }
        let next = self.content(after).text;
        let is_longer = whole_next.chars().count() > this.chars().count() + NUMBERS.paste.ragged;
        // A blank, an indented line, a sentence, a label, a prompt, a stamp, or a row of signs.
        let starts_afresh = regex!(concat!(
            r"^(?:$|[ \t]+[^ \t]+[ \t]+[^ \t]|[A-Z][a-z]+ [A-Za-z]|[A-Za-z][A-Za-z0-9_.-]+: +[^ ]|",
            r"[$#+>] [^ ]|[-=*#_]{4,} *$)"
        ));
        let is_open = this.ends_with(['/', '-', '_']) && !next.is_empty();
        let has_cut_margin =
            next.is_empty() && (1..self.prefix.trim_end().len()).contains(&whole_next.trim().len());
        !is_longer && (is_open || has_cut_margin || !starts_afresh.is_match(next))
    }
}

/// Whether an escaped line break between these two may be the `\r` of `build\release`, or a console's wrap.
fn is_in_word(above: &str, below: &str) -> bool {
    !above.is_empty() && !above.ends_with(' ') && below.starts_with(char::is_alphanumeric)
}
