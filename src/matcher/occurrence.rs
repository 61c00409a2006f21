//! One alignment of one pattern, judged.

use std::ops::Range;

use super::align::Hit;
use super::contrast::contrast;
use super::findings::{Grounds, Overruled, Shown};
use super::judge::Judgement;
use super::passage::{Passage, Window};
use super::pattern::Pattern;
use super::quotes::quotes;
use super::values::{Captured, capture};

pub struct Occurrence<'a> {
    pub entry: usize,
    /// Its position among the problem's patterns.
    pub position: usize,
    pub pattern: &'a Pattern,
    pub judgement: Judgement,
    /// The passage's tokens that the chain's positions count in.
    pub window: Range<usize>,
    pub chain: Vec<Hit>,
    /// The numbers of its first and its last line.
    pub lines: [u64; 2],
}

/// The least and the greatest line number of a chain. Interleaved lines are out of order.
pub fn line_numbers(chain: &[Hit], window: &Window) -> [u64; 2] {
    let number = |at: usize| window.passage.lines[window.lines[at]].number;
    let numbers = chain.iter().flat_map(|hit| [number(hit.start), number(hit.end - 1)]);
    [numbers.clone().min().unwrap_or(0), numbers.max().unwrap_or(0)]
}

impl Occurrence<'_> {
    /// The passage's tokens that the message's words stand on.
    pub fn tokens(&self) -> impl Iterator<Item = usize> {
        self.chain.iter().map(|hit| self.window.start + hit.start)
    }

    /// False in a passage's margins, which the passage before or after reports.
    pub fn is_own(&self, passage: &Passage) -> bool {
        self.tokens().next().is_some_and(|first| passage.lines[passage.line_of(first)].own)
    }

    pub fn capture(&self, passage: &Passage) -> Captured {
        capture(self.pattern, &self.chain, &passage.window(self.window.clone()))
    }

    pub fn shown_as_match(&self, captured: &Captured, passage: &Passage) -> Shown {
        let lines = [self.lines[0], self.lines[1].max(captured.last_line)];
        Shown {
            lines,
            quotes: quotes(&Vec::from_iter(self.tokens()), &[], lines[1], passage),
            differences: captured.differences.clone(),
            ..self.shown(None, passage)
        }
    }

    /// With the words that differ.
    pub fn shown(&self, overruled: Option<Overruled>, passage: &Passage) -> Shown {
        let contrast = contrast(self.pattern, &self.chain, &passage.window(self.window.clone()));
        let words = self.chain.iter().map(|hit| self.pattern.words[hit.word].text.to_string());
        Shown {
            lines: self.lines,
            quotes: quotes(
                &Vec::from_iter(self.tokens()),
                &contrast.tokens,
                self.lines[1],
                passage,
            ),
            differences: contrast.differences.clone(),
            grounds: Grounds {
                judgement: self.judgement,
                words: words.collect(),
                differences: contrast.differences,
                overruled,
            },
            language: self.pattern.translated.as_ref().map(|it| it.language.to_string()),
        }
    }
}
