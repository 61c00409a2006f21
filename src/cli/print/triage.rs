//! The overview of many logs, on one screen.

use anstyle::Style;

use super::screen::Screen;
use super::{BOLD, CYAN, DIM, GREEN, RED, YELLOW, paint, width};
use crate::text::{count, one_line, shorten};
use crate::triage::group::ErrorGroup;
use crate::triage::{KnownProblem, Overview};

const KNOWN_ROWS: usize = 8;
const UNKNOWN_ROWS: usize = 8;
const LISTED_NAMES: usize = 5;
const BAR_CELLS: usize = 10;

/// Rows that open with a number of logs and its bar.
struct Table {
    screen: Screen,
    most: usize,
    is_cut: bool,
}

pub fn text(overview: &Overview) -> String {
    let known = overview.known.iter().map(|known| known.logs.len());
    let most =
        known.chain(overview.unknown.iter().map(|group| group.logs.len())).max().unwrap_or(0);
    let mut table = Table { screen: Screen::default(), most, is_cut: false };
    table.screen.prose(0, BOLD, &headline(overview));
    let (in_failed, in_passing_only) =
        overview.known.split_at(overview.known.partition_point(|known| !known.logs.is_empty()));
    table.section("Known problems", in_failed, KNOWN_ROWS, Table::known);
    table.section("Unknown errors", &overview.unknown, UNKNOWN_ROWS, Table::unknown);

    let hidden = in_failed.iter().skip(KNOWN_ROWS).chain(in_passing_only);
    let doubtful: Vec<_> =
        hidden.filter(|known| known.passing > 0).map(|known| known.id.clone()).collect();
    let lists = [
        ("Other entries that claim passing logs", &doubtful),
        ("Logs with no error found", &overview.no_error),
        ("Logs that could not be read", &overview.unreadable),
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
    let logs = count(overview.logs, "log");
    match overview.share_explained() {
        None if !overview.unreadable.is_empty() => {
            format!("{logs}, of which {} could not be read.", overview.unreadable.len())
        }
        None => format!("{logs}, and no error found."),
        Some(_) if overview.known.is_empty() && overview.unused.is_empty() => {
            format!("{logs}: {} with an unknown error.", overview.unexplained())
        }
        Some(share) => format!(
            "{logs}: {} explained, {} with an unknown error. The book explains {share}% of those with an error.",
            overview.explained,
            overview.unexplained()
        ),
    }
}

impl Table {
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
        let id =
            known.book.as_ref().map_or(known.id.clone(), |book| format!("{} in {book}", known.id));
        let title = shorten(&known.title, self.room());
        let fits = title.chars().count() + 2 + id.chars().count() <= self.room();
        let beside = if fits { paint(DIM, format!("  {id}")) } else { String::new() };
        self.row(known.logs.len(), GREEN, paint(Style::new(), title) + &beside);
        if known.passing > 0 {
            self.below(YELLOW, &format!("also claims {}", count(known.passing, "passing log")));
        }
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
        self.below(CYAN, &format!("{}:{}", group.logs[0], group.line));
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
