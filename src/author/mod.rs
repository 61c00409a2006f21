//! Writes entries for a maintainer: from an error (`new`), from many logs (`triage`), or from
//! existing docs (`import`).
//! Nothing here ever takes anything out of a file.

pub mod draft;
pub mod draft_folder;
pub mod import;
mod insertion;
mod message;
pub mod starter;
pub mod teach;
mod varying;
pub mod yaml;

use std::collections::{HashMap, HashSet};
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result};

use crate::book::Book;
use crate::book::address::{RESERVED_IDS, alias_path, entry_path, unportable};
use crate::limits::ID_CHARACTERS;
use crate::text::slug;
use crate::whole_file;

/// Writes a new file, which is whole or absent whatever happens meanwhile. `false` if something of
/// that name is there already.
pub fn create(file: &Path, bytes: &[u8]) -> Result<bool> {
    if file.symlink_metadata().is_ok() {
        return Ok(false);
    }
    match whole_file::create(file, bytes) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists && file.exists() => Ok(false),
        written => {
            written.map(|()| true).with_context(|| format!("cannot write {}", file.display()))
        }
    }
}

/// A slug of whole words that is short enough to type, and fit to be a file's name anywhere.
pub fn short_slug(title: &str) -> String {
    let whole = slug(&title.replace(['\'', '’'], ""));
    let end = whole
        .char_indices()
        .nth(ID_CHARACTERS)
        .map(|(at, _)| at.min(whole.floor_char_boundary(150)));
    let short = end.map_or(&*whole, |end| {
        whole[..end].rsplit_once('-').map_or(&whole[..end], |(words, _)| words)
    });
    if short.is_empty() || unportable(short).is_some() {
        slug(&format!("{short} entry"))
    } else {
        short.to_owned()
    }
}

/// The addresses in use, in lower case.
pub struct Addresses {
    taken: HashSet<String>,
    /// The last number that was put after each wanted id.
    numbers: HashMap<String, usize>,
}

impl Addresses {
    pub fn of(book: &Book) -> Self {
        let entries = book.entries.iter().chain(&book.drafts);
        let aliases =
            entries.clone().flat_map(|entry| &entry.aliases).map(|alias| alias_path(alias));
        let unread = book.unreadable.iter().map(|path| slug(&crate::book::address::name_of(path)));
        let ids = entries.map(|entry| entry.id.to_string()).chain(unread);
        let mut addresses = Self::reserved();
        addresses
            .taken
            .extend(ids.map(|id| entry_path(&id)).chain(aliases).map(|path| path.to_lowercase()));
        addresses
    }

    /// Those that every site has.
    pub fn reserved() -> Self {
        Self {
            taken: RESERVED_IDS.iter().map(|id| entry_path(id).to_lowercase()).collect(),
            numbers: HashMap::new(),
        }
    }

    pub fn take(&mut self, path: &str) -> bool {
        self.taken.insert(path.to_lowercase())
    }

    /// `wanted`, or that with a number, such that its address is free and it does not `exist`.
    pub fn free_id(&mut self, wanted: &str, exists: impl Fn(&str) -> bool) -> String {
        let mut id = wanted.to_owned();
        // A file called `readme.md` would stand for its folder.
        while id == "readme" || exists(&id) || !self.take(&entry_path(&id)) {
            let number = self.numbers.entry(wanted.to_owned()).or_insert(1);
            *number += 1;
            id = format!("{wanted}-{number}");
        }
        id
    }
}
