//! Lines for a terminal, with prose wrapped to its width.

use anstyle::Style;
use textwrap::{Options, WordSeparator, WordSplitter};

use super::{BOLD, CYAN, DIM, paint, width};
use crate::markdown::{PlainBlock, plain_blocks};

const LONGEST_RULE: usize = 72;
/// A deeper indent would leave no room on a narrow terminal, so there the line runs over.
const DEEPEST_INDENT: usize = 30;

#[derive(Default)]
pub struct Screen(Vec<String>);

impl Screen {
    pub fn line(&mut self, line: String) {
        self.0.push(line);
    }

    pub fn blank(&mut self) {
        self.line(String::new());
    }

    pub fn rule(&mut self) {
        self.line(format!("\n{}\n", paint(DIM, "─".repeat(width().min(LONGEST_RULE)))));
    }

    pub fn heading(&mut self, style: Style, text: &str) {
        self.blank();
        self.line(paint(style.bold(), text));
    }

    /// Breaks only at spaces, so that a flag or a path stays whole.
    pub fn prose(&mut self, indent: usize, style: Style, text: &str) {
        let options = Options::new(width() - indent.min(DEEPEST_INDENT))
            .break_words(false)
            .word_separator(WordSeparator::AsciiSpace)
            .word_splitter(WordSplitter::NoHyphenation);
        for line in textwrap::wrap(text, options) {
            self.line(" ".repeat(indent) + &paint(style, line));
        }
    }

    /// Code is never wrapped, so that it can be copied.
    pub fn markdown(&mut self, indent: usize, style: Style, markdown: &str) {
        let mut is_set_off = false;
        for block in plain_blocks(markdown) {
            if is_set_off && !matches!(block, PlainBlock::Code(_)) {
                self.blank();
            }
            is_set_off = !matches!(block, PlainBlock::Heading(_));
            match block {
                PlainBlock::Heading(text) => self.prose(indent.saturating_sub(2), BOLD, &text),
                PlainBlock::Prose(text) => self.prose(indent, style, &text),
                PlainBlock::Code(code) => {
                    let margin = " ".repeat(indent + 2);
                    code.lines()
                        .for_each(|line| self.line(format!("{margin}{}", paint(CYAN, line))));
                }
            }
        }
    }

    pub fn finish(self) -> String {
        self.0.join("\n")
    }
}
