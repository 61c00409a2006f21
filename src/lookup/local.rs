//! The catalog of a book on this machine, from the cache while none of its files has changed.

use std::path::PathBuf;
use std::sync::Arc;

use super::Catalog;
use super::cache::{self, Stored};
use crate::book::{Config, config, records};
use crate::fault::{self, Fault};
use crate::load::program::{self, ProgramFile};
use crate::load::stamp::{Stamp, stamp};
use crate::load::{self, walk::Found};

/// A smaller book loads in a few milliseconds, and is not worth a file.
const CACHED_FROM: usize = 100;

struct Sources {
    root: PathBuf,
    config: Config,
    files: Vec<Found>,
    catalogues: Vec<ProgramFile>,
}

/// Entries with errors are left out, and their faults added. `None` if the config is beyond reading.
pub fn open(root: PathBuf, faults: &mut Vec<Fault>) -> Option<Catalog> {
    let config = load::config::read(&root, faults)?;
    let files = load::entry_files(&root, &config, faults);
    let catalogues = program::catalogues(&root, &config, faults);
    let sources = Arc::new(Sources { root, config, files, catalogues });
    if sources.files.len() < CACHED_FROM && sources.catalogues.is_empty() {
        return Some(sources.load(faults));
    }
    let stamp = sources.stamp();
    if let Some(stored) = Stored::open(&sources.root.to_string_lossy(), stamp.fingerprint) {
        let sources = Arc::clone(&sources);
        if let Some(catalog) = Catalog::from_cache(stored, Box::new(move || sources.reload(stamp)))
        {
            return Some(catalog);
        }
    }
    let catalog = sources.load(faults);
    if !fault::has_errors(faults) {
        sources.store(&catalog, stamp);
    }
    Some(catalog)
}

impl Sources {
    /// The program itself counts too, since another build of it may compile messages differently.
    fn stamp(&self) -> Stamp {
        let mut others = vec![self.root.join(config::FILE), self.root.join(records::FILE)];
        others.extend(std::env::current_exe());
        others.extend(self.catalogues.iter().map(|catalogue| catalogue.file.clone()));
        let paths: Vec<_> = self.files.iter().map(|found| &found.file).chain(&others).collect();
        stamp(&paths)
    }

    fn load(&self, faults: &mut Vec<Fault>) -> Catalog {
        let book = load::from_files(&self.root, self.config.clone(), &self.files, faults);
        let book = load::translated(book, &self.catalogues, faults);
        Catalog::new(book.entries, &book.config)
    }

    /// Stands in for a damaged cache, which knows entries by their positions in the same book.
    fn reload(&self, cached: Stamp) -> Option<Catalog> {
        let mut faults = Vec::new();
        let catalog = self.load(&mut faults);
        if fault::has_errors(&faults) || self.stamp().fingerprint != cached.fingerprint {
            return None;
        }
        self.store(&catalog, cached);
        Some(catalog)
    }

    fn store(&self, catalog: &Catalog, stamp: Stamp) {
        if stamp.settled
            && let Ok(pieces) = catalog.pieces()
        {
            cache::write(&self.root.to_string_lossy(), stamp.fingerprint, &pieces);
        }
    }
}
