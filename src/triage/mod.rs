//! Many logs into one report: which known problems they have, and which unknown errors recur.
//!
//! `read` scans each log. `statement` tells an unknown error's wording from its values, `group`
//! gathers the errors of one wording, and `template` puts placeholders where their values differ.

pub mod group;
pub mod page;
pub mod read;
mod statement;
pub mod template;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io;

use serde::Serialize;

use crate::lookup::Catalog;
use group::{ErrorGroup, LoggedError};
use read::{EntryAt, LogContents, ScannedLog};

/// What `triage --json` prints.
#[derive(Default, Serialize)]
pub struct Overview {
    pub logs: usize,
    pub known: Vec<KnownProblem>,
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
}

impl Overview {
    pub fn new(
        books: &[Catalog],
        logs: Vec<ScannedLog>,
        passing: Vec<ScannedLog>,
    ) -> io::Result<Self> {
        let mut overview = Self { logs: logs.len(), ..Self::default() };
        let mut tallies: BTreeMap<EntryAt, Tally> = BTreeMap::new();
        let mut errors = Vec::new();
        for ScannedLog { name, contents } in logs {
            let Some(contents) = overview.readable(&name, contents) else { continue };
            contents
                .hits
                .iter()
                .for_each(|&hit| tallies.entry(hit).or_default().logs.push(name.clone()));
            match contents.error {
                Some(error) => errors.push(LoggedError { log: name, error }),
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
                match tallies.remove(&EntryAt { book, entry: at }) {
                    Some(Tally { logs, passing }) => self.known.push(KnownProblem {
                        id: entry.id.to_string(),
                        title: entry.title.to_string(),
                        url: catalog.url(&entry.url),
                        logs,
                        passing,
                        book: catalog.label.clone(),
                    }),
                    // A mere question is in no log.
                    None if entry.errors.is_empty() && entry.codes.is_empty() => {}
                    None => self.unused.push(entry.id.to_string()),
                }
            }
        }
        self.known.sort_by_key(|known| Reverse((known.logs.len(), known.passing)));
        Ok(())
    }
}
