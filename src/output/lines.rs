//! Cuts a paste of any size into numbered lines.

use std::io::{self, Read};

use crate::encoding::TextReader;
use crate::limits::PASTE_LINE_BYTES;

pub struct LineReader<R> {
    reader: TextReader<R>,
    pending: String,
    number: u64,
    start: Option<Start>,
}

/// What the first piece of a paste shows about all of it.
#[derive(Clone, Copy)]
struct Start {
    is_binary: bool,
    /// Beside line feeds, a carriage return only overwrites its line.
    line_end: char,
}

impl<R: Read> LineReader<R> {
    pub fn new(input: R) -> Self {
        Self { reader: TextReader::new(input), pending: String::new(), number: 1, start: None }
    }

    /// A program ends its last line, and a person who types a question does not.
    pub fn has_ended_a_line(&self) -> bool {
        self.number > 1
    }

    pub fn has_lost_bytes(&self) -> bool {
        self.reader.has_lost_bytes()
    }

    pub fn is_binary(&self) -> bool {
        self.start.is_some_and(|start| start.is_binary)
    }

    /// Gives each line to `take`, with its number. After an error of the input, such as
    /// `WouldBlock`, all whole lines have been given, and it may be called again.
    pub fn read(&mut self, mut take: impl FnMut(&str, u64) -> io::Result<()>) -> io::Result<()> {
        loop {
            let filled = self.reader.fill(&mut self.pending, PASTE_LINE_BYTES);
            let text = &self.pending;
            if filled.is_err() && !text.contains('\n') {
                return filled;
            }
            let Start { line_end, .. } = *self.start.get_or_insert_with(|| Start {
                is_binary: looks_binary(text),
                line_end: if text.contains('\r') && !text.contains('\n') { '\r' } else { '\n' },
            });
            let ends = |c| c == '\n' || c == line_end;
            // A very long line is cut after its last whole word.
            let cut =
                text.rfind(ends).or_else(|| text.rfind(' ')).filter(|_| !self.reader.has_ended());
            let end = cut.map_or(text.len(), |at| at + 1);
            for line in lines(&text[..end], line_end) {
                take(line.trim_end_matches('\n'), self.number)?;
                self.number += u64::from(line.ends_with(ends));
            }
            self.pending.drain(..end);
            filled?;
            if self.reader.has_ended() {
                return Ok(());
            }
        }
    }
}

/// Each with its end.
fn lines(mut text: &str, line_end: char) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let last = memchr::memchr2(b'\n', line_end as u8, text.as_bytes());
        let end = last.map_or(text.len(), |at| {
            at + 1 + usize::from(matches!(text.as_bytes()[at..], [b'\r', b'\n', ..]))
        });
        let line;
        (line, text) = text.split_at(end);
        Some(line).filter(|line| !line.is_empty())
    })
}

/// Text has few control characters other than NUL, escape and spacing. Compressed data has a tenth.
pub fn looks_binary(start: &str) -> bool {
    let controls = start.bytes().filter(|byte| matches!(byte, 1..=6 | 14..=26 | 28..=31)).count();
    let characters = start.chars().filter(|c| *c != '\0').count();
    controls * 25 > characters || (characters == 0 && !start.is_empty())
}
