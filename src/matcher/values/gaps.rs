//! The text that a paste has in one gap of a message, and whether it is certainly all of it.

use super::margin::Margin;
use crate::limits::VALUE_BYTES;
use crate::matcher::align::Hit;
use crate::matcher::passage::Window;
use crate::matcher::pattern::{Gap, Pattern};
use crate::matcher::rules::NUMBERS;
use crate::text::regex;

pub struct Filling {
    pub text: String,
    pub is_sure: bool,
}

/// Reads the gaps of one alignment, which is not empty.
pub struct GapReader<'a> {
    pattern: &'a Pattern,
    chain: &'a [Hit],
    window: &'a Window<'a>,
    margin: Margin<'a>,
}

const SPACES: [char; 3] = [' ', '\t', '\n'];

pub fn chunks(text: &str) -> Vec<&str> {
    text.split(SPACES).filter(|chunk| !chunk.is_empty()).collect()
}

/// Only bounds the time that each message of a flattened log takes. A value that is cut here is
/// too long to be used.
fn clipped(text: &str) -> &str {
    text.char_indices().nth(10 * VALUE_BYTES).map_or(text, |(end, _)| &text[..end])
}

/// Whether the next field of a CSV record may touch a value that ends its line.
fn has_field(text: &str, gap: &Gap) -> bool {
    text.matches(',').count() > gap.text.matches(',').count()
}

/// Cuts `text` before its last `count` chunks.
fn split_last(text: &str, count: usize) -> (&str, &str) {
    let mut prefix = text;
    for _ in 0..count {
        prefix = prefix.trim_end_matches(SPACES).trim_end_matches(|c| !SPACES.contains(&c));
    }
    text.split_at(prefix.len())
}

impl<'a> GapReader<'a> {
    pub fn new(pattern: &'a Pattern, chain: &'a [Hit], window: &'a Window<'a>) -> Self {
        let before = window.before(chain[0].start);
        let own = pattern.gaps[chain[0].word].text.rsplit('\n').next().unwrap_or_default();
        let prefix = match before.strip_suffix(own) {
            Some(prefix) => prefix,
            None => split_last(before, chunks(own).len()).0,
        };
        Self { pattern, chain, window, margin: Margin::new(prefix, window.passage) }
    }

    /// Before the first word, if whatever is before that looks like a prefix.
    pub fn leading(&self) -> Filling {
        let first = self.chain[0].start;
        let gap = &self.pattern.gaps[0];
        let (prefix, text) = split_last(self.window.before(first), chunks(&gap.text).len());
        let is_prefix = regex!(r"(?:^|[:\]|>]|[0-9]:[0-9][^ ]*) *$").is_match(prefix);
        let line = self.window.lines[first];
        let may_be_cut = prefix.is_empty() && line > 0 && self.margin.may_go_on_into(line);
        // `ERROR:root:`, `msg=`, the fields of a CSV record and grep's `10-` touch the value.
        let has_prefix = regex!(r"^[0-9]+-|^[^ ]*[:=,][^ ]").is_match(text);
        Filling {
            text: if is_prefix { text.to_owned() } else { format!("{prefix}{text}") },
            is_sure: !may_be_cut && !has_prefix && self.is_apart(0, text) && self.is_firm(0),
        }
    }

    /// Between the hit at `at` and the one before it.
    pub fn inner(&self, at: usize) -> Filling {
        let window = self.window;
        let from = self.chain[at - 1].end - 1;
        let to = self.chain[at].start;
        let mut filling = Filling { text: String::new(), is_sure: true };
        if window.lines[from] == window.lines[to] {
            filling.text.push_str(window.between(from, to));
        } else {
            filling.text.push_str(self.margin.closed(window.after(from)));
            let between = window.lines[from] + 1..window.lines[to];
            let last = self.margin.strip(window.before(to));
            for content in between.map(|line| self.margin.content(line)).chain([last]) {
                filling.text.push('\n');
                filling.text.push_str(content.text);
                filling.is_sure &= content.is_sure || chunks(content.text).is_empty();
            }
            filling.is_sure &= !has_field(&filling.text, &self.pattern.gaps[self.chain[at].word]);
        }
        filling.is_sure &= self.is_apart(self.chain[at].word, &filling.text)
            && self.is_firm(at - 1)
            && self.is_firm(at);
        filling
    }

    /// The rest of the line, and as many whole lines more as the message's last values take;
    /// and the last line taken.
    pub fn trailing(&self) -> (Filling, usize) {
        let last = self.chain[self.chain.len() - 1];
        let gap = &self.pattern.gaps[last.word + 1];
        let wanted = chunks(&gap.text).len();
        let mut line = self.window.lines[last.end - 1];
        let mut text = self.margin.closed(clipped(self.window.after(last.end - 1))).to_owned();
        let mut is_sure = self.is_firm(self.chain.len() - 1);
        let own_lines: Vec<_> = gap.text.split('\n').collect();
        let below = (line + 1..self.window.passage.lines.len()).take(NUMBERS.paste.lines_below);
        for (next, offset) in below.zip(1..) {
            if chunks(&text).len() >= wanted {
                break;
            }
            let content = self.margin.content(next);
            // Whatever follows a cut paste is no value, unless it stands as the message's does.
            let is_placed = own_lines.get(offset).is_some_and(|own| {
                !chunks(own).is_empty()
                    && own.starts_with(SPACES) == content.text.starts_with(SPACES)
            });
            is_sure &= chunks(content.text).is_empty() || (content.is_sure && is_placed);
            text = format!("{text}\n{}", clipped(content.text));
            line = next;
        }
        let is_closed = text.ends_with(['"', '\'', '`', ')', ']']);
        is_sure &= self.is_apart(last.word + 1, &text)
            && (is_closed || !(has_field(&text, gap) || self.margin.may_go_on(line)));
        (Filling { text, is_sure }, line)
    }

    /// Whether `text` has a space at each end where the gap `at` has one beside a word. If not,
    /// that word may be a part of the value.
    fn is_apart(&self, at: usize, text: &str) -> bool {
        let gap = &self.pattern.gaps[at];
        let ends_line = at == self.pattern.words.len() || gap.breaks_line();
        (at == 0 || !gap.text.starts_with(SPACES) || text.starts_with(SPACES))
            && (ends_line || !gap.text.ends_with(SPACES) || text.ends_with(SPACES))
    }

    /// Whether the hit at `at` is certainly the message's word. A piece of a cut value may read
    /// as that word, and the real one is then left over beside it.
    fn is_firm(&self, at: usize) -> bool {
        let hit = self.chain[at];
        let id = self.pattern.words[hit.word].id;
        let beside = [hit.start.checked_sub(1), Some(hit.end)];
        let is_hit = |token: usize| self.chain.iter().any(|hit| hit.start == token);
        let is_twin = |token: usize| self.window.tokens.get(token).is_some_and(|t| t.id == id);
        let at_edge = self.window.after(hit.end - 1).is_empty()
            || hit.start == self.window.line_around(hit.start).start;
        !(at_edge && beside.into_iter().flatten().any(|token| is_twin(token) && !is_hit(token)))
    }
}
