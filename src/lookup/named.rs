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

/// The entry of each book that has this id, alias or address. An id comes before an alias.
pub fn find<'a>(books: &'a [Catalog], name: &str) -> Result<Vec<Named<'a>>> {
    let mut found = Vec::new();
    for catalog in books {
        let name =
            name.strip_prefix(catalog.head.base_url.as_deref().unwrap_or_default()).unwrap_or(name);
        let (id, path) = (nfc(name), address::alias_path(name));
        let is_it = |entry: &&Entry| *entry.id == *id || address::entry_path(&entry.id) == path;
        let was_it =
            |entry: &&Entry| entry.aliases.iter().any(|it| address::alias_path(it) == path);
        let entries = entries(catalog)?;
        let position = entries.iter().position(is_it).or_else(|| entries.iter().position(was_it));
        found.extend(position.map(|position| Named {
            entry: entries[position],
            catalog,
            position,
        }));
    }
    Ok(found)
}

/// The id that `name` is most likely a slip for.
pub fn meant<'a>(books: &'a [Catalog], name: &str) -> Option<&'a str> {
    let all = books.iter().flat_map(entries).flatten();
    nearest(&name.to_lowercase(), all.map(|entry| &*entry.id))
}

fn entries(catalog: &Catalog) -> std::io::Result<Vec<&Entry>> {
    (0..catalog.head.entries).map(|at| catalog.entry(at)).collect()
}

impl Named<'_> {
    /// As an answer has it, with no paste.
    pub fn card(&self) -> Match {
        Match::new(self.entry, self.catalog, Finding::default(), &Versions::new())
    }

    /// One for each of its messages.
    pub fn readings(&self) -> Result<Vec<MessageReading>> {
        let patterns = self.catalog.patterns(self.position)?;
        Ok((0..self.entry.errors.len()).map(|source| reading::of(patterns, source)).collect())
    }
}
