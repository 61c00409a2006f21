//! The catalog of a book on this machine, from the cache while none of its files has changed.

use std::path::Path;

use super::{Catalog, cache};
use crate::book::{config, records};
use crate::fault::{self, Fault};
use crate::load::{self, stamp::stamp};

/// A smaller book loads in a few milliseconds, and is not worth a file.
const CACHED_FROM: usize = 100;

/// Entries with errors are left out, and their faults added. `None` if the config is beyond reading.
pub fn open(root: &Path, faults: &mut Vec<Fault>) -> Option<Catalog> {
    let config = load::config::read(root, faults)?;
    let files = load::entry_files(root, &config, faults);
    // The program itself is among the files, since another build may compile messages differently.
    let others = [
        root.join(config::FILE),
        root.join(records::FILE),
        std::env::current_exe().unwrap_or_default(),
    ];
    let paths: Vec<_> = files.iter().map(|found| &found.file).chain(&others).collect();
    let stamp = (files.len() >= CACHED_FROM).then(|| stamp(&paths));
    let name = root.to_string_lossy();
    if let Some(catalog) =
        stamp.and_then(|stamp| Catalog::decode(cache::read(&name, stamp.fingerprint)?))
    {
        return Some(catalog);
    }

    let book = load::from_files(root, config, &files, faults);
    let catalog = Catalog::new(book.entries, &book.config);
    if let Some(stamp) = stamp.filter(|stamp| stamp.settled && !fault::fails(faults, false))
        && let Ok(stored) = catalog.encode()
    {
        cache::write(&name, stamp.fingerprint, &stored);
    }
    Some(catalog)
}
