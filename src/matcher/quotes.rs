//! The lines of a paste that an answer shows.

use std::ops::Range;

use super::passage::Passage;
use crate::limits::QUOTED_LINES;

/// A line of the paste, cut around the message.
#[derive(Debug, Clone, Default)]
pub struct Quote {
    pub number: u64,
    pub before: String,
    /// In turns: text that agrees with the message, and text that differs from it.
    pub marked: Vec<String>,
    pub after: String,
}

impl Quote {
    pub fn line(&self) -> String {
        format!("{}{}{}", self.before, self.marked.concat(), self.after)
    }
}

/// The lines from the first of `tokens` to the line numbered `last`, each marked from its first
/// token to its last. `tokens` is in order and not empty.
pub fn quotes(tokens: &[usize], differing: &[usize], last: u64, passage: &Passage) -> Vec<Quote> {
    let top = passage.line_of(tokens[0]);
    let bottom = passage.line_of(tokens[tokens.len() - 1]);
    let is_ours = |&line: &usize| {
        let number = passage.lines[line].number;
        line <= bottom || (passage.lines[bottom].number < number && number <= last)
    };
    let lines = (top..passage.lines.len()).take_while(is_ours).take(QUOTED_LINES);
    lines.map(|line| quote(line, tokens, differing, passage)).collect()
}

fn quote(line: usize, tokens: &[usize], differing: &[usize], passage: &Passage) -> Quote {
    let span = &passage.lines[line].span;
    let here = |tokens: &[usize]| -> Vec<usize> {
        tokens.iter().copied().filter(|&at| passage.line_of(at) == line).collect()
    };
    let differing = here(differing);
    let mut all = [here(tokens), differing.clone()].concat();
    all.sort_unstable();
    let start = all.first().map_or(span.end, |&at| passage.tokens[at].span().start);
    let end = all.last().map_or(span.end, |&at| passage.tokens[at].span().end);

    let mut cuts = vec![start];
    for run in differing.chunk_by(|a, b| a + 1 == *b) {
        cuts.push(passage.tokens[run[0]].span().start);
        cuts.push(passage.tokens[run[run.len() - 1]].span().end);
    }
    cuts.push(end);
    let part = |range: Range<usize>| passage.text[range].to_owned();
    Quote {
        number: passage.lines[line].number,
        before: part(span.start..start),
        marked: cuts.windows(2).map(|cut| part(cut[0]..cut[1])).collect(),
        after: part(end..span.end),
    }
}
