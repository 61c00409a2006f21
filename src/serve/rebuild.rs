//! Runs the site's build after each change, and hands the result to the preview.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use anyhow::Result;
use indicatif::ProgressBar;

use super::preview::{Edition, Preview};
use super::watch::Watcher;
use crate::book::Book;
use crate::fault::{self, Fault};
use crate::load;
use crate::site::{self, Highlighter, Site};

pub struct Rebuilder {
    root: PathBuf,
    url: String,
    preview: Arc<Preview>,
    watcher: Watcher,
    highlighter: Highlighter,
    /// That of the last build, if that was good.
    book: Option<Book>,
}

impl Rebuilder {
    pub fn new(root: PathBuf, url: String, preview: Arc<Preview>) -> Self {
        let watcher = Watcher::new(root.clone());
        Self { root, url, preview, watcher, highlighter: Highlighter::default(), book: None }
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
        if let Some(site) = last.as_mut().and_then(|book| self.edited_page(book)) {
            self.preview.show_early(Edition { build, site: Arc::new(site) });
        }
        drop(last);

        let Some(mut book) = load::book(&self.root, faults) else { return Ok(None) };
        self.watcher.content.clone_from(&book.config.content);
        book.config.base_url = Some(self.url.clone());
        let site = site::build(&book, &self.highlighter, &ProgressBar::hidden(), faults)?;
        if fault::has_errors(faults) {
            return Ok(None);
        }
        self.watcher.follow_links(&site);
        self.preview.show(Edition { build, site: Arc::new(site) }, describe(faults));
        Ok(Some(self.book.insert(book).entries.len()))
    }

    fn edited_page(&self, book: &mut Book) -> Option<Site> {
        let mut faults = Vec::new();
        let at = load::entry_again(book, self.watcher.edited()?, &mut faults)?;
        let page = site::entry_page(book, &book.entries[at], &self.highlighter, &mut faults);
        page.filter(|_| !fault::has_errors(&faults))
    }

    pub fn show_errors(&self, errors: String) {
        self.preview.show_errors(build_number(), errors);
    }
}

/// The time, so that a page which an earlier run of `serve` left open reloads too.
fn build_number() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros() as u64
}
