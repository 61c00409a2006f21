//! Reads a paste of any size in bounded memory, as passages that overlap.

mod digest;
mod template;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{self, Read};

use crate::diagnose::Unexplained;
use crate::diagnose::candidates::{ErrorCandidates, Shapes};
use crate::diagnose::surroundings::Surroundings;
use crate::limits::NEARBY_LINES;
use crate::limits::PASTE_LINE_BYTES;
use crate::matcher::findings::Findings;
use crate::matcher::passage::{Passage, PasteLine, Place};
use crate::matcher::search::{self, Messages};
use crate::output;
use crate::output::clean::{clean, continuation};
use crate::output::lines::LineReader;
use crate::output::shapes::shape;
use crate::output::versions::{self, Sightings};
use crate::rank::InputLine;

const PASSAGE_LINES: usize = 8192;
const PASSAGE_BYTES: usize = 1 << 20;
/// Passages overlap, so that no answer depends on where a log is cut. A margin holds a message and
/// the phrases near it. Where lines are long it gives up half of them, to stay small.
const MARGIN_LINES: usize = 2 * LEAST_MARGIN_LINES as usize;
const LEAST_MARGIN_LINES: u64 = 2 * NEARBY_LINES;
const MARGIN_BYTES: usize = 1 << 16;
/// A passage grows past its size to hold its margins' lines, but never past this.
const MOST_BYTES: usize = 1 << 24;

#[derive(Debug, Default)]
pub struct Scanned {
    /// For each book.
    pub books: Vec<InBook>,
    pub unexplained: Vec<Unexplained>,
    pub shapes: Shapes,
    /// What the ranker reads.
    pub digest: Vec<InputLine>,
    pub has_text: bool,
    pub is_binary: bool,
    pub is_not_utf8: bool,
    pub has_line_end: bool,
}

#[derive(Debug, Default)]
pub struct InBook {
    pub findings: Findings,
    pub versions: BTreeMap<String, String>,
}

/// What is wanted of a paste beside the known messages in it.
pub enum Beside<'a> {
    Nothing,
    Unexplained(Box<ErrorCandidates<'a>>),
    Shapes(Shapes),
}

pub struct Stream<'a, M> {
    searches: Vec<BookScan<'a, M>>,
    beside: Beside<'a>,
    text: String,
    lines: Vec<PasteLine>,
    /// Those that had escapes, as they were printed, by number.
    escaped: BTreeMap<u64, String>,
    opens_paste: bool,
    digest: Vec<InputLine>,
}

/// One book, and what it has found so far.
struct BookScan<'a, M> {
    messages: &'a M,
    findings: Findings,
    sightings: Sightings,
}

pub fn scan<M: Messages>(input: impl Read, books: &[M], beside: Beside) -> io::Result<Scanned> {
    let mut stream = Stream::new(books, beside);
    let mut lines = LineReader::new(input);
    stream.read(&mut lines)?;
    stream.finish(&lines)
}

/// Only the known messages, of one book.
pub fn findings(input: impl Read, messages: &impl Messages) -> io::Result<Findings> {
    let mut scanned = scan(input, std::slice::from_ref(messages), Beside::Nothing)?;
    Ok(scanned.books.pop().unwrap_or_default().findings)
}

impl Scanned {
    /// A program's dump may hold a known message, but "no match" would say too much of it.
    pub fn is_unreadable(&self) -> bool {
        self.is_binary && self.books.iter().all(|book| book.findings.claimed.is_empty())
    }
}

impl Beside<'_> {
    pub fn unexplained() -> Self {
        Self::Unexplained(Box::default())
    }
}

impl<'a, M: Messages> Stream<'a, M> {
    pub fn new(books: &'a [M], beside: Beside<'a>) -> Self {
        let search = |messages| BookScan {
            messages,
            findings: Findings::default(),
            sightings: Sightings::new(),
        };
        let searches = books.iter().map(search).collect();
        Self {
            searches,
            beside,
            text: String::new(),
            lines: Vec::new(),
            escaped: BTreeMap::new(),
            opens_paste: true,
            digest: Vec::new(),
        }
    }

    /// To the end of the input, or to its first error, after which it may be called again.
    pub fn read(&mut self, lines: &mut LineReader<impl Read>) -> io::Result<()> {
        lines.read(|line, number| self.push(line, number))
    }

    /// What each book has found in an input that has not ended.
    pub fn so_far(&self) -> io::Result<Scanned> {
        let copy = |search: &BookScan<'a, M>| BookScan {
            messages: search.messages,
            findings: search.findings.clone(),
            sightings: search.sightings.clone(),
        };
        let mut stream = Self {
            searches: self.searches.iter().map(copy).collect(),
            beside: Beside::Nothing,
            text: self.text.clone(),
            lines: Vec::new(),
            escaped: BTreeMap::new(),
            opens_paste: self.opens_paste,
            digest: Vec::new(),
        };
        stream.scan(
            self.lines.clone(),
            Place { opens_paste: self.opens_paste, closes_paste: false },
        )?;
        Ok(stream.into_scanned())
    }

    pub fn finish(mut self, input: &LineReader<impl Read>) -> io::Result<Scanned> {
        let lines = std::mem::take(&mut self.lines);
        self.scan(lines, Place { opens_paste: self.opens_paste, closes_paste: true })?;
        Ok(Scanned {
            is_binary: input.is_binary(),
            is_not_utf8: input.has_lost_bytes(),
            has_line_end: input.has_ended_a_line(),
            ..self.into_scanned()
        })
    }

    fn push(&mut self, raw: &str, number: u64) -> io::Result<()> {
        if let Some(rest) = continuation(raw)
            && let Some(last) = self.lines.pop_if(|last| last.span.len() < PASTE_LINE_BYTES)
        {
            let joined = format!("{}{rest}", &self.text[last.span.clone()]);
            self.text.truncate(last.span.start);
            return clean(&joined)
                .split('\n')
                .try_for_each(|line| self.push_clean(line, last.number));
        }
        match clean(raw) {
            Cow::Borrowed(line) => self.push_clean(line, number),
            lines => {
                if raw.contains(['\\', '&']) {
                    self.escaped.insert(number, raw.to_owned());
                }
                lines.split('\n').try_for_each(|line| self.push_clean(line, number))
            }
        }
    }

    fn push_clean(&mut self, line: &str, number: u64) -> io::Result<()> {
        if self.is_full() {
            self.advance()?;
        }
        let start = self.text.len();
        self.text.push_str(line);
        self.lines.push(PasteLine { number, span: start..self.text.len(), own: true });
        self.text.push('\n');
        Ok(())
    }

    /// A passage must be longer than its two margins, or it would make no headway.
    fn is_full(&self) -> bool {
        let (Some(first), Some(last)) = (self.lines.first(), self.lines.last()) else {
            return false;
        };
        let is_large = self.lines.len() >= PASSAGE_LINES || self.text.len() >= PASSAGE_BYTES;
        let has_lines = last.number - first.number >= 4 * LEAST_MARGIN_LINES;
        (is_large && has_lines) || self.text.len() >= MOST_BYTES
    }

    /// The first line of the margin that ends before line `end`.
    fn margin_before(&self, end: usize) -> usize {
        let last = &self.lines[end - 1];
        let within = |bytes: usize| {
            self.lines.partition_point(|line| line.span.start + bytes < last.span.end)
        };
        let usual = within(MARGIN_BYTES).max(end.saturating_sub(MARGIN_LINES));
        let is_far = |line: &PasteLine| line.number + LEAST_MARGIN_LINES < last.number;
        let least = self.lines.partition_point(is_far).max(within(MOST_BYTES / 4));
        usual.min(least).min(end - 1)
    }

    /// Scans all but the last margin, and keeps that and the margin before it.
    fn advance(&mut self) -> io::Result<()> {
        let unread = self.margin_before(self.lines.len());
        let kept = self.margin_before(unread.max(1));
        let mut lines = self.lines.clone();
        lines[unread..].iter_mut().for_each(|line| line.own = false);
        self.scan(lines, Place { opens_paste: self.opens_paste, closes_paste: false })?;

        let dropped = self.lines[kept].span.start;
        self.lines[..unread].iter_mut().for_each(|line| line.own = false);
        self.escaped = self.escaped.split_off(&self.lines[kept].number);
        self.lines.drain(..kept);
        self.lines
            .iter_mut()
            .for_each(|line| line.span = line.span.start - dropped..line.span.end - dropped);
        self.text.drain(..dropped);
        self.opens_paste = false;
        Ok(())
    }

    fn scan(&mut self, lines: Vec<PasteLine>, place: Place) -> io::Result<()> {
        let reading = output::read(lines.iter().map(|line| &self.text[line.span.clone()]));
        let lines = Vec::from_iter(reading.lines.iter().map(|line| lines[line.position].clone()));
        let mut claims = Vec::new();
        if !self.searches.is_empty() {
            let passage = Passage::new(&self.text, &lines, &reading, place);
            for BookScan { messages, findings, sightings } in &mut self.searches {
                if let Some(detector) = messages.detector() {
                    detector.read(&self.text, sightings);
                }
                claims.extend(search::search(&passage, *messages, findings)?);
            }
        }
        match &mut self.beside {
            Beside::Nothing => {}
            Beside::Unexplained(candidates) => {
                candidates.read(&Surroundings {
                    reading: &reading,
                    lines: &lines,
                    claims: &claims,
                    text: &self.text,
                    escaped: &self.escaped,
                });
            }
            Beside::Shapes(shapes) => {
                shapes.extend(reading.lines.iter().map(|line| shape(line.text)))
            }
        }
        if matches!(self.beside, Beside::Unexplained(_)) {
            digest::extend(&mut self.digest, &reading, &lines, &claims);
        }
        Ok(())
    }

    fn into_scanned(self) -> Scanned {
        let in_book = |search: BookScan<M>| InBook {
            findings: search.findings,
            versions: versions::versions(search.sightings),
        };
        let books = self.searches.into_iter().map(in_book).collect();
        let has_text = !self.opens_paste || !self.text.trim().is_empty();
        let scanned = Scanned { books, digest: self.digest, has_text, ..Scanned::default() };
        match self.beside {
            Beside::Nothing => scanned,
            Beside::Unexplained(candidates) => {
                Scanned { unexplained: candidates.unexplained(), ..scanned }
            }
            Beside::Shapes(shapes) => Scanned { shapes, ..scanned },
        }
    }
}
