//! Runs the site's build after each change, and hands the result to the preview.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use anyhow::Result;
use indicatif::ProgressBar;

use super::preview::{Edition, Preview};
use super::watch::Watcher;
use crate::book::address::entry_path;
use crate::book::{Book, Entry};
use crate::check::messages;
use crate::compile::reading::{self, MessageReading};
use crate::fault::{self, Fault};
use crate::load;
use crate::site::{self, Highlighter};

/// Words how an entry's messages are read.
type Explain = fn(&Entry, &[MessageReading]) -> String;

pub struct Rebuilder {
    root: PathBuf,
    url: String,
    preview: Arc<Preview>,
    watcher: Watcher,
    highlighter: Highlighter,
    explain: Explain,
    /// That of the last build, if that was good.
    book: Option<Book>,
}

impl Rebuilder {
    pub fn new(root: PathBuf, url: String, preview: Arc<Preview>, explain: Explain) -> Self {
        let watcher = Watcher::new(root.clone());
        Self {
            root,
            url,
            preview,
            watcher,
            highlighter: Highlighter::default(),
            explain,
            book: None,
        }
    }

    pub fn wait_for_change(&mut self) {
        self.watcher.wait_for_change();
    }

    /// Gives the number of entries that are now served, or `None` if the book has errors.
    /// `describe` words the warnings for the page.
    pub fn rebuild(
        &mut self,
        faults: &mut Vec<Fault>,
        describe: impl Fn(&[Fault]) -> String,
    ) -> Result<Option<usize>> {
        let build = build_number();
        // The author is looking at the entry that they saved, so its page does not wait.
        let mut last = self.book.take();
        if let Some(edition) = last.as_mut().and_then(|book| self.edited_page(book, build)) {
            self.preview.show_early(edition);
        }
        drop(last);

        let Some(mut book) = load::book(&self.root, faults) else { return Ok(None) };
        self.watcher.content.clone_from(&book.config.content);
        book.config.base_url = Some(self.url.clone());
        self.watcher.follow_catalogues(&book.catalogues);
        let site = site::build(&book, &self.highlighter, &ProgressBar::hidden(), faults)?;
        if fault::has_errors(faults) {
            return Ok(None);
        }
        self.watcher.follow_links(&site);
        faults.extend(messages::each_alone(&book));
        let patterns = book.config.compile(&book.entries).patterns;
        let explained = |(entry, patterns): (&Entry, Vec<_>)| {
            self.explained(entry, &reading::all(&patterns, entry.errors.len()))
        };
        let readings = Arc::new(book.entries.iter().zip(patterns).map(explained).collect());
        self.preview.show(Edition { build, site: Arc::new(site), readings }, describe(faults));
        Ok(Some(self.book.insert(book).entries.len()))
    }

    fn edited_page(&self, book: &mut Book, build: u64) -> Option<Edition> {
        let mut faults = Vec::new();
        let at = load::entry_again(book, self.watcher.edited()?, &mut faults)?;
        let entry = &book.entries[at];
        let page = site::entry_page(book, entry, &self.highlighter, &mut faults);
        let site = Arc::new(page.filter(|_| !fault::has_errors(&faults))?);
        let readings = Arc::new([self.explained(entry, &book.readings(entry))].into());
        Some(Edition { build, site, readings })
    }

    fn explained(&self, entry: &Entry, readings: &[MessageReading]) -> (String, String) {
        (entry_path(&entry.id), (self.explain)(entry, readings))
    }

    pub fn show_errors(&self, errors: String) {
        self.preview.show_errors(build_number(), errors);
    }
}

/// The time, so that a page which an earlier run of `serve` left open reloads too.
fn build_number() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros() as u64
}
