//! The overview of many logs, on one screen.

use anstyle::Style;

use super::screen::Screen;
use super::{BOLD, CYAN, DIM, GREEN, RED, YELLOW, paint, width};
use crate::book::address::is_web;
use crate::text::{count, one_line, shorten};
use crate::triage::group::ErrorGroup;
use crate::triage::{KnownProblem, Overview};

const KNOWN_ROWS: usize = 8;
const UNKNOWN_ROWS: usize = 8;
const LISTED_NAMES: usize = 5;
const BAR_CELLS: usize = 10;

/// Rows that open with a number of logs and its bar.
struct Table<'a> {
    screen: Screen,
    /// Those that tell a command where the book is.
    options: &'a str,
    most: usize,
    is_cut: bool,
}

pub fn text(overview: &Overview, options: &str) -> String {
    let known = overview.known.iter().chain(&overview.likely).map(|known| known.logs.len());
    let most =
        known.chain(overview.unknown.iter().map(|group| group.logs.len())).max().unwrap_or(0);
    let mut table = Table { screen: Screen::default(), options, most, is_cut: false };
    overview.verdict().iter().for_each(|verdict| table.screen.prose(0, BOLD, verdict));
    if overview.noun() != "issue" || overview.verdict().is_none() {
        table.screen.prose(0, BOLD, &headline(overview));
    }
    let (in_failed, in_passing_only) =
        overview.known.split_at(overview.known.partition_point(|known| !known.logs.is_empty()));
    // Each answered issue is named, so that it can be opened.
    let rows = if overview.issues.is_some() { usize::MAX } else { KNOWN_ROWS };
    table.section("Known problems", in_failed, rows, Table::known);
    table.section("Only likely", &overview.likely, KNOWN_ROWS, Table::likely);
    table.section("Unknown errors", &overview.unknown, UNKNOWN_ROWS, Table::unknown);

    let hidden = in_failed.iter().skip(rows).chain(in_passing_only);
    let doubtful: Vec<_> =
        hidden.filter(|known| known.passing > 0).map(|known| known.id.clone()).collect();
    let lists = [
        ("Other entries that claim passing logs", &doubtful),
        (
            if overview.issues.is_some() {
                "With no error found"
            } else {
                "Logs with no error found"
            },
            &overview.no_error,
        ),
        (
            if overview.issues.is_some() {
                "Could not be read"
            } else {
                "Logs that could not be read"
            },
            &overview.unreadable,
        ),
        ("Entries never hit", &overview.unused),
    ];
    for (number, (label, names)) in
        lists.into_iter().filter(|(_, names)| !names.is_empty()).enumerate()
    {
        if number == 0 {
            table.screen.blank();
        }
        table.list(label, names);
    }
    if table.is_cut {
        table.screen.blank();
        table.screen.prose(0, DIM, "--html FILE and --json list everything.");
    }
    table.screen.finish()
}

fn headline(overview: &Overview) -> String {
    let logs = count(overview.logs, overview.noun());
    match overview.share_explained() {
        None if !overview.unreadable.is_empty() => {
            format!("{logs}, of which {} could not be read.", overview.unreadable.len())
        }
        None => format!("{logs}, and no error found."),
        Some(_) if !overview.has_book() => {
            format!("{logs}: {} with an unknown error.", overview.unexplained())
        }
        Some(share) => format!(
            "{logs}: {} explained, {} with an unknown error. The book explains {share}% of those with an error.",
            overview.explained,
            overview.unexplained()
        ),
    }
}

impl Table<'_> {
    fn section<T>(&mut self, heading: &str, items: &[T], rows: usize, row: fn(&mut Self, &T)) {
        if items.is_empty() {
            return;
        }
        self.screen.heading(Style::new(), &format!("{heading} ({})", items.len()));
        items.iter().take(rows).for_each(|item| row(self, item));
        if items.len() > rows {
            self.is_cut = true;
            self.below(DIM, &format!("and {} more", items.len() - rows));
        }
    }

    fn known(&mut self, known: &KnownProblem) {
        self.entry(known, GREEN);
        known.logs.iter().filter(|name| is_web(name)).for_each(|issue| self.below(CYAN, issue));
        if known.passing > 0 {
            self.below(YELLOW, &format!("also claims {}", count(known.passing, "passing log")));
        }
    }

    fn likely(&mut self, likely: &KnownProblem) {
        self.entry(likely, YELLOW);
        self.is_cut |= likely.logs.len() > 1;
        likely.logs.iter().take(1).for_each(|name| self.below(CYAN, name));
    }

    fn entry(&mut self, known: &KnownProblem, color: Style) {
        let id =
            known.book.as_ref().map_or(known.id.clone(), |book| format!("{} in {book}", known.id));
        let title = shorten(&known.title, self.room());
        let fits = title.chars().count() + 2 + id.chars().count() <= self.room();
        let beside = if fits { paint(DIM, format!("  {id}")) } else { String::new() };
        self.row(known.logs.len(), color, paint(Style::new(), title) + &beside);
    }

    fn unknown(&mut self, group: &ErrorGroup) {
        let mut room = self.room();
        let mut message = String::new();
        for part in &group.parts {
            let text = shorten(&part.text.replace(['\n', '\t'], " "), room);
            room = room.saturating_sub(text.chars().count());
            message += &paint(if part.values.is_empty() { Style::new() } else { YELLOW }, &text);
            if room == 0 || text.ends_with('…') {
                break;
            }
        }
        self.row(group.logs.len(), RED, message);
        match &group.logs[0] {
            issue if is_web(issue) => self.below(CYAN, issue),
            log => self.below(CYAN, &format!("{log}:{}", group.line)),
        }
        if let Some((nearest, command)) = group.nearest.as_ref().zip(group.teaching(self.options)) {
            self.below(Style::new(), &format!("If it is \"{}\", add it there:", nearest.title));
            self.below(DIM, &command);
        }
    }

    fn list(&mut self, label: &str, names: &[String]) {
        self.is_cut |= names.len() > LISTED_NAMES;
        let more = if names.len() > LISTED_NAMES { ", …" } else { "" };
        let listed = one_line(&names[..names.len().min(LISTED_NAMES)].join(", "));
        self.screen.prose(0, Style::new(), &format!("{label} ({}): {listed}{more}", names.len()));
    }

    fn row(&mut self, logs: usize, color: Style, text: String) {
        let bar = "█".repeat((BAR_CELLS * logs).div_ceil(self.most.max(1)));
        let digits = self.most.to_string().len();
        self.screen.line(format!(
            "  {logs:>digits$} {} {text}",
            paint(color, format!("{bar:BAR_CELLS$}"))
        ));
    }

    fn below(&mut self, style: Style, text: &str) {
        self.screen.line(" ".repeat(self.indent()) + &paint(style, text));
    }

    fn indent(&self) -> usize {
        2 + self.most.to_string().len() + 1 + BAR_CELLS + 1
    }

    fn room(&self) -> usize {
        width().saturating_sub(self.indent())
    }
}
