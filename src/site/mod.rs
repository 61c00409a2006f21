//! The one build, for `build`, `check` and `serve`: a book into the whole site, in memory.
//! Nothing reaches the disk until all of it has rendered.

mod browser_index;
mod embed;
mod entries_json;
mod files;
mod llms;
mod render;
pub mod scripts;
pub mod write;

use anyhow::Result;
use indicatif::ProgressBar;

use crate::book::Book;
use crate::check;
use crate::fault::{self, Fault};
pub use files::Site;
pub use render::{Highlighter, entry_page};

/// The site is whole only if no error was added to `faults`.
pub fn build(
    book: &Book,
    highlighter: &Highlighter,
    progress: &ProgressBar,
    faults: &mut Vec<Fault>,
) -> Result<Site> {
    faults.extend(check::book(book));
    let (draft_index, pages) = rayon::join(
        || browser_index::draft(book),
        || render::all_pages(book, highlighter, progress, faults),
    );
    let Some(pages) = pages else { return Ok(Site::new()) };
    let (index, entries) =
        rayon::join(|| draft_index?.finish(book, pages.answers), || entries_json::files(book));

    let mut site = index?;
    site.extend(entries?);
    site.extend(llms::files(book));
    site.extend(pages.site);
    if !fault::has_errors(faults) {
        faults.extend(files::unportable_paths(&site));
        faults.extend(files::over_host_limits(&site));
    }
    Ok(site)
}
