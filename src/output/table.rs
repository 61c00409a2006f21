//! The table of `table.txt`, and what it says of one line taken alone.

use std::cell::RefCell;
use std::sync::LazyLock;

use regex::bytes::Regex;
use serde::{Deserialize, Serialize};

use super::automaton::Automaton;
use super::kinds::Kind;
use crate::limits::ERROR_LINE_CHARACTERS;
use crate::text::is_rule;

/// Room for the states that a long log leads the rows through.
const AUTOMATON_BYTES: usize = 16 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Section {
    Stamp,
    Process,
    Prefix,
    Prompt,
    #[serde(untagged)]
    Kind(Kind),
}

pub type Row = (Section, &'static str);

/// In the file's order.
pub fn rows() -> Vec<Row> {
    let mut section = Section::Stamp;
    let mut rows = Vec::new();
    for line in include_str!("table.txt").lines() {
        let name = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        match name.and_then(|name| serde_json::from_value(name.into()).ok()) {
            Some(named) => section = named,
            None if line.is_empty() || line.starts_with("# ") => {}
            None => rows.push((section, line)),
        }
    }
    rows
}

#[derive(Clone)]
pub struct Table {
    stamps: Regex,
    /// Without those that would have to search the whole line for a tab.
    stamps_without_tabs: Regex,
    process: Regex,
    prefix: Regex,
    prompt: Regex,
    complaint: Regex,
    kinds: Vec<Kind>,
    /// The rows for a line's start, and the others, each with its position in `kinds`. One automaton
    /// for both would have ten times the states.
    sets: [(Vec<usize>, Automaton); 2],
}

static COMPILED: LazyLock<Table> = LazyLock::new(|| Table::new(&rows()));

thread_local! {
    /// Threads that share an expression wait for each other's scratch space.
    static TABLE: RefCell<Table> = RefCell::new(COMPILED.clone());
}

pub fn with<T>(ask: impl FnOnce(&mut Table) -> T) -> T {
    TABLE.with_borrow_mut(ask)
}

/// Of a line that has no stamps, and no lines around it.
pub fn kind(line: &str) -> Kind {
    with(|table| table.kinds(&[line])[0])
}

/// The program's own prefix, of a line that has no stamps.
pub fn prefix(line: &str) -> &str {
    with(|table| table.prefix(line))
}

pub fn unstamped(line: &str) -> &str {
    &line[with(|table| table.split(line).0.len())..]
}

/// The length of a line's stamps and its prefix.
pub fn before_wording(line: &str) -> usize {
    let text = unstamped(line);
    line.len() - text.len() + prefix(text).len()
}

/// The shell's prompt that opens a line.
pub fn prompt(line: &str) -> Option<&str> {
    with(|table| Some(opening(&table.prompt, line)).filter(|prompt| !prompt.is_empty()))
}

/// For text that a person wrote, where the look of a line says nothing.
pub fn has_word_of_failure(text: &str) -> bool {
    with(|table| table.complaint.is_match(text.as_bytes()))
}

fn opening<'a>(regex: &Regex, line: &'a str) -> &'a str {
    regex.find(line.as_bytes()).and_then(|found| line.get(..found.end())).unwrap_or_default()
}

impl Table {
    pub fn new(rows: &[Row]) -> Self {
        let any = |is_chosen: &dyn Fn(&Row) -> bool| {
            let chosen = rows.iter().filter(|row| is_chosen(row));
            // A choice of none fits nothing.
            chosen.fold("[a&&b]".to_owned(), |all, (_, row)| format!("{all}|(?:{row})"))
        };
        let regex = |source| Regex::new(&format!("(?-u){source}")).expect("the table is valid");
        let of = |section| any(&|row| row.0 == section);
        let is_stamp = |row: &Row| matches!(row.0, Section::Stamp | Section::Process);
        let (kinds, sources): (_, Vec<_>) = (rows.iter())
            .filter_map(|&(section, row)| match section {
                Section::Kind(kind) => Some((kind, row)),
                Section::Prompt => Some((Kind::Command, row)),
                _ => None,
            })
            .unzip();
        let set = |is_at_start: bool| {
            let is_chosen = |at: &usize| {
                sources[*at].trim_start_matches("(?i)").starts_with('^') == is_at_start
            };
            let positions: Vec<_> = (0..sources.len()).filter(is_chosen).collect();
            let chosen = Vec::from_iter(positions.iter().map(|&at| sources[at]));
            (positions, Automaton::new(&chosen, AUTOMATON_BYTES))
        };
        let without_tabs = any(&|row| is_stamp(row) && !row.1.contains(r"\t"));
        Self {
            stamps: regex(format!("^(?:{})+", any(&is_stamp))),
            stamps_without_tabs: regex(format!("^(?:{without_tabs})+")),
            process: regex(format!("(?:^|Z )(?:{})", of(Section::Process))),
            prefix: regex(of(Section::Prefix)),
            prompt: regex(of(Section::Prompt)),
            complaint: regex(of(Section::Kind(Kind::Complaint))),
            kinds,
            sets: [set(true), set(false)],
        }
    }

    /// A line's stamps, and its text. Of a very long line, that is only the start.
    pub fn split<'a>(&self, line: &'a str) -> (&'a str, &'a str) {
        let is_short = line.len() <= ERROR_LINE_CHARACTERS;
        let cut = if is_short { None } else { line.char_indices().nth(ERROR_LINE_CHARACTERS) };
        let line = cut.map_or(line, |(end, _)| &line[..end]);
        let has_tab = memchr::memchr(b'\t', line.as_bytes()).is_some();
        let stamps = opening(if has_tab { &self.stamps } else { &self.stamps_without_tabs }, line);
        (stamps, line[stamps.len()..].trim_end_matches([' ', '\t']))
    }

    /// The stamp of a process, which stands first or after that of a CI system.
    pub fn process<'a>(&self, stamps: &'a str) -> Option<&'a str> {
        let found = self.process.find(stamps.as_bytes())?;
        let label = stamps.get(found.range())?.trim_start_matches(['Z', ' ']);
        label.split(['<', ' ']).next()
    }

    pub fn prefix<'a>(&self, line: &'a str) -> &'a str {
        let mut end = 0;
        while let more @ 1.. = opening(&self.prefix, &line[end..]).len() {
            end += more;
        }
        &line[..end]
    }

    pub fn kinds(&mut self, lines: &[&str]) -> Vec<Kind> {
        let fits = self.sets.each_mut().map(|(positions, set)| (positions, set.first_fits(lines)));
        let kind = |(line, text): (usize, &&str)| {
            let firsts = fits.iter().filter_map(|(positions, fits)| Some(positions[fits[line]?]));
            match firsts.min() {
                _ if text.is_empty() => Kind::Blank,
                Some(at) => self.kinds[at],
                None if is_rule(text) => Kind::Rule,
                None => Kind::Plain,
            }
        };
        lines.iter().enumerate().map(kind).collect()
    }
}
