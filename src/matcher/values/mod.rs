//! Reads what a paste has where the message has a placeholder or an example value. A value goes
//! into a command, so one that may be cut, or may be a log's prefix, is marked as doubtful.

mod gaps;
mod margin;

use super::align::Hit;
use super::contrast::Difference;
use super::passage::Window;
use super::pattern::{Gap, Pattern};
use crate::limits::VALUE_BYTES;
use crate::output::tokens::ids;
use crate::output::values::HOLE;
use crate::text::regex;
use gaps::{Filling, GapReader, chunks};

#[derive(Default)]
pub struct Captured {
    pub values: Vec<Capture>,
    pub differences: Vec<Difference>,
    /// The number of the line with the message's last value, if that is below its last word.
    pub last_line: u64,
}

pub struct Capture {
    pub name: String,
    /// `None` where the paste has something there that is not safe to put in a command.
    pub text: Option<String>,
    pub certainty: Certainty,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Certainty {
    Whole,
    Doubtful,
}

/// One plain shell word that can be neither an option, a URL nor a way out of a folder.
pub fn is_safe(value: &str) -> bool {
    value.len() <= VALUE_BYTES
        && value.bytes().all(|b| b.is_ascii_alphanumeric() || b"_./:@%+=,-".contains(&b))
        && value.bytes().any(|b| b.is_ascii_alphanumeric())
        && !value.starts_with('-')
        && !value.contains("..")
        && !value.contains("://")
}

pub fn capture(pattern: &Pattern, chain: &[Hit], window: &Window) -> Captured {
    let mut captured = Captured::default();
    let (Some(&first), Some(&last)) = (chain.first(), chain.last()) else { return captured };
    let reader = GapReader::new(pattern, chain, window);
    if first.word == 0 && pattern.gaps[0].varies() {
        captured.read(pattern, &pattern.gaps[0], &reader.leading());
    }
    for at in 1..chain.len() {
        let gap = &pattern.gaps[chain[at].word];
        if chain[at].word == chain[at - 1].word + 1 && gap.varies() {
            captured.read(pattern, gap, &reader.inner(at));
        }
    }
    // Where the paste stops early, the gap is only whole if the message ends a line in it.
    let gap = &pattern.gaps[last.word + 1];
    let ends =
        last.word + 1 == pattern.words.len() || gap.text.trim_end_matches(' ').ends_with('\n');
    if ends && gap.varies() {
        let (filling, line) = reader.trailing();
        captured.read(pattern, gap, &filling);
        if gap.breaks_line() && !ids(&filling.text).is_empty() {
            captured.last_line = window.passage.lines[line].number;
        }
    }
    captured
}

impl Captured {
    fn read(&mut self, pattern: &Pattern, gap: &Gap, filling: &Filling) {
        // A program that quotes a value itself does so in each language's own way.
        let quotes = regex!(r#"["'`«»„‚「」]"#);
        let [ours, theirs] = [&*gap.text, &filling.text];
        let is_requoted = pattern.translated.is_some()
            && quotes.find_iter(ours).count() == quotes.find_iter(theirs).count();
        let texts = [ours, theirs]
            .map(|text| if is_requoted { quotes.replace_all(text, " ") } else { text.into() });
        let [expected, found] = texts.each_ref().map(|text| chunks(text));
        if found.is_empty() {
            return;
        }
        let mut names = gap.holes.iter();
        // Chunks are paired in order; with more or fewer, no value can be told from its neighbour.
        let paired = expected.len() == found.len();
        for (at, shape) in expected.iter().enumerate() {
            let values = paired.then(|| split(shape, found[at])).flatten();
            for (hole, name) in names.by_ref().take(shape.matches(HOLE).count()).enumerate() {
                let text = values.as_ref().map(|values| values[hole]).filter(|text| is_safe(text));
                // Such an end belongs to a prefix or to a sentence.
                let is_whole =
                    filling.is_sure && !text.is_some_and(|text| text.ends_with(['.', ',', ':']));
                if !name.is_empty() {
                    self.values.push(Capture {
                        name: name.clone(),
                        text: text.map(str::to_owned),
                        certainty: if is_whole { Certainty::Whole } else { Certainty::Doubtful },
                    });
                }
            }
            let is_example = !shape.contains(HOLE) && !ids(shape).is_empty();
            if paired && is_example && ids(shape) != ids(found[at]) {
                self.differences.push(Difference { example: bare(shape), paste: bare(found[at]) });
            }
        }
    }
}

fn bare(chunk: &str) -> String {
    chunk.trim_matches(|c| "\"'`()[]{},;:=".contains(c)).trim_end_matches('.').to_owned()
}

/// What `chunk` has at each hole of `shape`.
fn split<'a>(shape: &str, chunk: &'a str) -> Option<Vec<&'a str>> {
    let mut literals: Vec<_> = shape.split(HOLE).collect();
    let end = literals.pop()?;
    let mut rest = chunk.strip_prefix(literals.first()?)?;
    // A full stop after the last value may not have been copied.
    rest = rest.strip_suffix(end).or_else(|| rest.strip_suffix(end.trim_end_matches('.')))?;
    let mut values = Vec::new();
    for literal in &literals[1..] {
        let (value, after) = rest.split_once(literal).filter(|_| !literal.is_empty())?;
        // `::1:80` has no one place to be cut.
        if after.contains(literal) && literals.len() == 2 {
            return None;
        }
        values.push(value);
        rest = after;
    }
    values.push(rest);
    Some(values)
}
