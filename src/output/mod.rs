//! The one reader of what programs print. Examples, pastes, logs and quoted output all come here.
//!
//!     bytes → lines → clean → table: stamps and kinds → context → statements
//!
//! `tokens`, `shapes`, `names` and `values` then tell a statement's wording from its prefix and its
//! values. Callers decide what to do with each kind, and have no patterns of their own.
//! The twins are in `web/engine/output/`.

mod automaton;
pub mod clean;
mod context;
pub mod kinds;
pub mod lines;
pub mod names;
pub mod shapes;
mod statements;
pub mod table;
pub mod tokens;
pub mod usage;
pub mod values;
pub mod versions;
pub mod vocabulary;

use std::collections::HashMap;
use std::ops::Range;

use serde::Serialize;

use kinds::Kind;

/// The browser gets them with the index.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Sizes {
    /// A sentence, a paragraph between rules, and the way from a test's name to its error have at most so many lines.
    pub lines: usize,
    /// A script that a runner echoes has at most so many.
    pub script_lines: usize,
    /// A line this long may have been wrapped. One of half the length needs more to show it.
    pub wrapped_characters: usize,
    /// The fewest words: of prose, of a paragraph's first line, and of a reason, as against a name
    /// or a root like `KeyError: 'name'`.
    pub prose_words: usize,
    pub paragraph_words: usize,
    pub reason_words: usize,
}

pub const SIZES: Sizes = Sizes {
    lines: 60,
    script_lines: 240,
    wrapped_characters: 55,
    prose_words: 5,
    paragraph_words: 4,
    reason_words: 3,
};

#[derive(Debug, Clone, Copy)]
pub struct Line<'a> {
    /// Its position among the lines that were given.
    pub position: usize,
    /// The stamp of the process that printed it.
    pub process: Option<&'a str>,
    /// Without stamps.
    pub text: &'a str,
    pub kind: Kind,
    /// It continues the sentence of the line above, which wraps or leads into it.
    pub goes_on: bool,
}

/// What a person reads as one thing: a paragraph between two rules, a trace with its chain of
/// causes, a diagnostic with its frames and hints, one record of a log.
#[derive(Debug, Clone)]
pub struct Statement {
    pub lines: Range<usize>,
    /// The line that says the most, such as the root of a chain.
    pub telling: usize,
    pub kind: Kind,
}

pub struct Reading<'a> {
    /// Where the lines of several processes interleave, each one's are brought together.
    pub lines: Vec<Line<'a>>,
    pub statements: Vec<Statement>,
}

/// The lines have been cleaned.
pub fn read<'a>(lines: impl IntoIterator<Item = &'a str>) -> Reading<'a> {
    let mut lines = by_look(lines);
    gather_processes(&mut lines);
    in_context(lines)
}

/// For an author's example, whose lines must stay where their placeholders are counted.
pub fn read_in_order(text: &str) -> Reading<'_> {
    in_context(by_look(text.split('\n')))
}

fn in_context(mut lines: Vec<Line>) -> Reading {
    context::apply(&mut lines);
    Reading { statements: statements::of(&lines), lines }
}

fn by_look<'a>(lines: impl IntoIterator<Item = &'a str>) -> Vec<Line<'a>> {
    table::with(|table| {
        let (stamps, texts): (Vec<_>, Vec<_>) =
            lines.into_iter().map(|line| table.split(line)).unzip();
        let kinds = table.kinds(&texts);
        let line = |(position, kind): (usize, Kind)| {
            let process = Some(stamps[position]).filter(|stamps| !stamps.is_empty());
            let process = process.and_then(|stamps| table.process(stamps));
            Line { position, process, text: texts[position], kind, goes_on: false }
        };
        Vec::from_iter(kinds.into_iter().enumerate().map(line))
    })
}

fn gather_processes(lines: &mut [Line]) {
    for run in lines.chunk_by_mut(|a, b| a.process.is_some() && b.process.is_some()) {
        if run.len() > 1 {
            // By each one's last line, so that the last words stay last.
            let order: HashMap<_, _> =
                run.iter().map(|line| (line.process, line.position)).collect();
            run.sort_by_cached_key(|line| order[&line.process]);
        }
    }
}

impl Line<'_> {
    /// With the bars that are drawn beside a nested part.
    pub fn indent(&self) -> usize {
        self.text.len() - self.text.trim_start_matches([' ', '\t', '|']).len()
    }
}

impl Reading<'_> {
    /// The lines that wrap or lead into each other around the line `at`.
    pub fn sentence(&self, at: usize) -> Range<usize> {
        let start = (0..=at).rfind(|&at| !self.lines[at].goes_on).unwrap_or(0);
        let more = self.lines[at + 1..].iter().take_while(|line| line.goes_on).count();
        start..at + 1 + more
    }

    pub fn text(&self, lines: Range<usize>) -> String {
        Vec::from_iter(self.lines[lines].iter().map(|line| line.text)).join("\n")
    }
}
