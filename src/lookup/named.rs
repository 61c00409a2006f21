//! Finds an entry by its name, for a reader who wants all of it.

use anyhow::Result;

use super::Catalog;
use super::answer::Match;
use crate::book::version::Versions;
use crate::book::{Entry, address};
use crate::compile::reading::{self, MessageReading};
use crate::matcher::findings::Finding;
use crate::matcher::search::Messages;
use crate::text::{nearest, nfc};

pub struct Named<'a> {
    pub entry: &'a Entry,
    catalog: &'a Catalog,
    position: usize,
}

/// The entry of each book that has this id, alias or address. It is an error that none has.
pub fn find<'a>(books: &'a [Catalog], name: &str) -> Result<Vec<Named<'a>>> {
    let (mut found, mut all) = (Vec::new(), Vec::new());
    for catalog in books {
        let entries = (0..catalog.head.entries).map(|at| catalog.entry(at));
        let entries = entries.collect::<Result<Vec<_>, _>>()?;
        let base = catalog.head.base_url.as_deref().unwrap_or_default();
        let position = position(&entries, name.strip_prefix(base).unwrap_or(name));
        found.extend(position.map(|position| Named {
            entry: entries[position],
            catalog,
            position,
        }));
        all.extend(entries);
    }
    if found.is_empty() { Err(missing(name, all).into()) } else { Ok(found) }
}

/// An id comes before an alias.
pub fn position(entries: &[&Entry], name: &str) -> Option<usize> {
    let (id, path) = (nfc(name), address::alias_path(name));
    let is_it = |entry: &&Entry| *entry.id == *id || address::entry_path(&entry.id) == path;
    let was_it = |entry: &&Entry| entry.aliases.iter().any(|it| address::alias_path(it) == path);
    entries.iter().position(is_it).or_else(|| entries.iter().position(was_it))
}

#[derive(Debug)]
pub struct Missing(String);

impl std::fmt::Display for Missing {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.fmt(formatter)
    }
}

impl std::error::Error for Missing {}

pub fn missing<'a>(name: &str, entries: impl IntoIterator<Item = &'a Entry>) -> Missing {
    Missing(match nearest(&name.to_lowercase(), entries.into_iter().map(|entry| &*entry.id)) {
        Some(meant) => format!("there is no entry `{name}`; did you mean `{meant}`?"),
        None => format!("there is no entry `{name}`; `lookup` finds one by its words"),
    })
}

impl Named<'_> {
    /// As an answer has it, with no paste.
    pub fn card(&self) -> Match {
        Match::new(self.entry, self.catalog, Finding::default(), &Versions::new())
    }

    /// One for each of its messages.
    pub fn readings(&self) -> Result<Vec<MessageReading>> {
        let patterns = self.catalog.patterns(self.position)?;
        Ok(reading::all(patterns, self.entry.errors.len()))
    }
}
