//! The one build, for `build`, `check` and `serve`: a book into the whole site.
//! Nothing reaches the output folder until all of it has rendered.

mod browser_index;
mod embed;
mod entries_json;
mod files;
mod llms;
pub mod no_slash;
mod render;
pub mod scripts;
mod spill_file;
pub mod write;

use anyhow::Result;
use indicatif::ProgressBar;
use rayon::prelude::*;

use crate::book::{Book, Entry};
use crate::check;
use crate::fault::{self, Fault};
use browser_index::BrowserIndex;
pub use files::Site;
pub use render::{Highlighter, entry_page};
pub use spill_file::SiteFile;
use spill_file::SpillFile;

/// The site is whole only if no error was added to `faults`.
pub fn build(
    book: &Book,
    highlighter: &Highlighter,
    progress: &ProgressBar,
    faults: &mut Vec<Fault>,
) -> Result<Site> {
    faults.extend(check::book(book));
    let spill_file = SpillFile::default();
    // Compiled messages take more memory than any other stage, so none runs beside them.
    let mut index = BrowserIndex::of_messages(book, &spill_file)?;
    let documents: Vec<_> = book.entries.par_iter().map(Entry::document).collect();
    // The text is indexed on one thread, so there must be work enough for the others.
    let (has_terms, (entries, mut site, pages)) = rayon::join(
        || index.add_terms(&documents),
        || {
            let entries = entries_json::files(book, &spill_file);
            let texts = llms::files(book, &spill_file);
            (entries, texts, render::all_pages(book, highlighter, &spill_file, progress, faults))
        },
    );
    has_terms?;
    let Some(pages) = pages else { return Ok(Site::new()) };
    index.add_cards(pages.answers, documents)?;

    site.extend(entries?);
    site.extend(index.finish()?);
    site.extend(pages.site);
    if !fault::has_errors(faults) {
        faults.extend(files::unportable_paths(&site));
        faults.extend(files::over_host_limits(&site));
    }
    Ok(site)
}
