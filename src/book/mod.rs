//! A book as plain data: what `load` makes, and every later stage reads.

pub mod address;
pub mod config;
mod entry;
mod findable;
pub mod labels;
pub mod prose_answer;
pub mod records;
pub mod schema;
pub mod sections;
pub mod shell;
pub mod strings;
pub mod topics;
pub mod version;

use std::collections::BTreeMap;
use std::path::PathBuf;

pub use config::{Config, Products};
pub use entry::*;

/// The newest format of `fixbook.toml`, `verified.toml` and `entries.json` that we read.
pub const FORMAT: u64 = 1;

#[derive(Debug, Default)]
pub struct Book {
    /// Absolute, with links resolved.
    pub root: PathBuf,
    pub config: Config,
    /// Sorted by id.
    pub entries: Vec<Entry>,
    pub drafts: Vec<Entry>,
    /// The pages that introduce topics, by folder; `""` is the home page.
    pub introductions: BTreeMap<String, Entry>,
    /// Files that could not be read. Links to them are not reported as a second fault.
    pub unreadable: Vec<String>,
    /// The files that its messages' translations come from.
    pub catalogues: Vec<PathBuf>,
}

impl Book {
    pub fn entry(&self, id: &str) -> Option<&Entry> {
        let at = self.entries.binary_search_by(|entry| (*entry.id).cmp(id)).ok()?;
        self.entries.get(at)
    }
}
