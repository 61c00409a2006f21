//! The catalog of a book on this machine, from the cache while none of its files has changed.

use std::path::PathBuf;
use std::sync::Arc;

use super::Catalog;
use super::cache::{self, Stored};
use crate::book::{Config, config, records};
use crate::fault::{self, Fault};
use crate::load::stamp::{Stamp, stamp};
use crate::load::{self, walk::Found};

/// A smaller book loads in a few milliseconds, and is not worth a file.
const CACHED_FROM: usize = 100;

struct Sources {
    root: PathBuf,
    config: Config,
    files: Vec<Found>,
    stamp: Option<Stamp>,
}

/// Entries with errors are left out, and their faults added. `None` if the config is beyond reading.
pub fn open(root: PathBuf, faults: &mut Vec<Fault>) -> Option<Catalog> {
    let config = load::config::read(&root, faults)?;
    let files = load::entry_files(&root, &config, faults);
    // The program itself is among the files, since another build may compile messages differently.
    let others = [
        root.join(config::FILE),
        root.join(records::FILE),
        std::env::current_exe().unwrap_or_default(),
    ];
    let paths: Vec<_> = files.iter().map(|found| &found.file).chain(&others).collect();
    let stamp = (files.len() >= CACHED_FROM).then(|| stamp(&paths));
    let stored = stamp.and_then(|stamp| Stored::open(&root.to_string_lossy(), stamp.fingerprint));

    let sources = Arc::new(Sources { root, config, files, stamp });
    let again = Arc::clone(&sources);
    let cached = stored.and_then(|stored| {
        Catalog::from_cache(stored, Box::new(move || again.load(&mut Vec::new())))
    });
    Some(cached.unwrap_or_else(|| sources.load(faults)))
}

impl Sources {
    fn load(&self, faults: &mut Vec<Fault>) -> Catalog {
        let book = load::from_files(&self.root, self.config.clone(), &self.files, faults);
        let catalog = Catalog::new(book.entries, &book.config);
        if let Some(stamp) =
            self.stamp.filter(|stamp| stamp.settled && !fault::fails(faults, false))
            && let Ok(pieces) = catalog.pieces()
        {
            cache::write(&self.root.to_string_lossy(), stamp.fingerprint, &pieces);
        }
        catalog
    }
}
