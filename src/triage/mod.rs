//! Many logs into one report: which known problems they have, and which unknown errors recur.
//!
//! `read` scans each log, and `issues` each `thread` of a tracker's `export`.
//! `statement` tells an unknown error's wording from its values, `group`
//! gathers the errors of one wording, and `template` puts placeholders where their values differ.

mod export;
pub mod group;
pub mod issues;
pub mod page;
pub mod read;
mod statement;
pub mod template;
mod thread;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io;

use serde::Serialize;

use crate::lookup::Catalog;
use group::{ErrorGroup, LoggedError, Nearest};
use issues::{Replay, Reply};
use read::{EntryAt, LogContents, ScannedLog};

/// What `triage --json` prints.
#[derive(Default, Serialize)]
pub struct Overview {
    pub logs: usize,
    pub known: Vec<KnownProblem>,
    pub likely: Vec<KnownProblem>,
    pub unknown: Vec<ErrorGroup>,
    pub no_error: Vec<String>,
    pub unreadable: Vec<String>,
    pub unused: Vec<String>,
    /// How many logs have a known problem and no other error.
    #[serde(skip)]
    pub explained: usize,
    /// Why each unreadable log is so.
    #[serde(skip)]
    pub reasons: Vec<String>,
    #[serde(skip)]
    pub not_utf8: Vec<String>,
    /// How many of the logs are issues, if a tracker was replayed.
    #[serde(skip)]
    pub issues: Option<usize>,
    #[serde(skip)]
    pub replies: Vec<Reply>,
}

#[derive(Serialize)]
pub struct KnownProblem {
    pub id: String,
    pub title: String,
    pub url: String,
    pub logs: Vec<String>,
    /// How many logs of successful runs it claims.
    pub passing: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub book: Option<String>,
}

/// The logs that one entry claims.
#[derive(Default)]
struct Tally {
    logs: Vec<String>,
    passing: usize,
    /// Those for which it is only likely.
    likely: Vec<String>,
}

impl Overview {
    pub fn new(
        books: &[Catalog],
        mut logs: Vec<ScannedLog>,
        passing: Vec<ScannedLog>,
        replay: Option<Replay>,
    ) -> io::Result<Self> {
        let mut overview = Self::default();
        if let Some(replay) = replay {
            logs.extend(replay.logs);
            (overview.issues, overview.replies) = (Some(replay.issues), replay.replies);
        }
        overview.logs = logs.len();
        let mut tallies: BTreeMap<EntryAt, Tally> = BTreeMap::new();
        let mut errors = Vec::new();
        for ScannedLog { name, contents } in logs {
            let Some(contents) = overview.readable(&name, contents) else { continue };
            contents
                .hits
                .iter()
                .for_each(|&hit| tallies.entry(hit).or_default().logs.push(name.clone()));
            for &entry in &contents.likely {
                tallies.entry(entry).or_default().likely.push(name.clone());
            }
            match contents.error {
                Some(error) => {
                    let entry =
                        contents.nearest.map(|at| books[at.book].entry(at.entry)).transpose()?;
                    let nearest = entry
                        .map(|it| Nearest { id: it.id.to_string(), title: it.title.to_string() });
                    errors.push(LoggedError { log: name, error, nearest });
                }
                None if contents.hits.is_empty() => overview.no_error.push(name),
                None => overview.explained += 1,
            }
        }
        for ScannedLog { name, contents } in passing {
            let hits =
                overview.readable(&name, contents).into_iter().flat_map(|contents| contents.hits);
            hits.for_each(|hit| tallies.entry(hit).or_default().passing += 1);
        }
        overview.unknown = group::groups(errors);
        overview.add_entries(books, tallies)?;
        Ok(overview)
    }

    /// The first thing that a replay says.
    pub fn verdict(&self) -> Option<String> {
        let issues = self.issues.filter(|&issues| issues > 0 || self.unreadable.is_empty());
        let (issues, late) = (issues?, self.replies.iter().filter(|it| it.needs_comments).count());
        let these =
            if issues == 1 { "this 1 issue".into() } else { format!("these {issues} issues") };
        let mut verdict =
            format!("This book would have answered {} of {these}.", self.replies.len());
        if late > 0 {
            verdict += &format!(
                " In {late} of them the message is only in a comment, which the workflow for new issues does not read."
            );
        }
        Some(verdict)
    }

    /// Whether any entry could have matched.
    pub fn has_book(&self) -> bool {
        !self.known.is_empty() || !self.unused.is_empty()
    }

    /// What its inputs are called.
    pub fn noun(&self) -> &'static str {
        match self.issues {
            None => "log",
            Some(issues) if issues + self.unreadable.len() >= self.logs => "issue",
            Some(_) => "input",
        }
    }

    /// Of the logs that have a known problem or an error, in percent. It is 100 only if all are.
    pub fn share_explained(&self) -> Option<usize> {
        (100 * self.explained).checked_div(self.explained + self.unexplained())
    }

    /// How many logs have an unknown error.
    pub fn unexplained(&self) -> usize {
        self.unknown.iter().map(|group| group.logs.len()).sum()
    }

    fn readable(&mut self, name: &str, contents: io::Result<LogContents>) -> Option<LogContents> {
        if let Err(error) = &contents {
            self.unreadable.push(name.to_owned());
            self.reasons.push(format!("cannot read {name}: {error}"));
        }
        let contents = contents.ok()?;
        self.not_utf8.extend(contents.is_not_utf8.then(|| name.to_owned()));
        Some(contents)
    }

    fn add_entries(
        &mut self,
        books: &[Catalog],
        mut tallies: BTreeMap<EntryAt, Tally>,
    ) -> io::Result<()> {
        for (book, catalog) in books.iter().enumerate() {
            for at in 0..catalog.head.entries {
                let entry = catalog.entry(at)?;
                let Tally { logs, passing, likely } =
                    tallies.remove(&EntryAt { book, entry: at }).unwrap_or_default();
                let problem = |logs, passing| KnownProblem {
                    id: entry.id.to_string(),
                    title: entry.title.to_string(),
                    url: catalog.url(&entry.url),
                    logs,
                    passing,
                    book: catalog.label.clone(),
                };
                self.likely.extend((!likely.is_empty()).then(|| problem(likely, 0)));
                if !logs.is_empty() || passing > 0 {
                    self.known.push(problem(logs, passing));
                } else if !entry.errors.is_empty() || !entry.codes.is_empty() {
                    // A mere question is in no log.
                    self.unused.push(entry.id.to_string());
                }
            }
        }
        self.likely.sort_by_key(|likely| Reverse(likely.logs.len()));
        self.known.sort_by_key(|known| Reverse((known.logs.len(), known.passing)));
        Ok(())
    }
}
