//! `fixbook build`

use std::time::Instant;

use anyhow::Result;
use indicatif::DecimalBytes;

use super::Status;
use crate::book::Book;
use crate::cli::arguments::{Build, Common};
use crate::cli::print;
use crate::cli::print::faults::{Purpose, print, tally};
use crate::fault::{self, Fault};
use crate::load;
use crate::site::{self, Highlighter, Site, write};
use crate::text::count;

pub fn run(common: &Common, options: &Build) -> Result<Status> {
    let started = Instant::now();
    let root = common.find_root()?;
    let mut faults = Vec::new();
    let Some(book) = load::book(&root, &mut faults) else {
        print(&faults, &root, common.format, Purpose::Aside)?;
        return Ok(refuse(&faults));
    };
    let folder = options.output.clone().unwrap_or_else(|| root.join(&book.config.output));
    let folder = write::destination(&book, &folder)?;
    let progress = print::progress("Building", book.entries.len());
    let site = site::build(&book, &Highlighter::default(), &progress, &mut faults)?;
    drop(progress);
    print(&faults, &root, common.format, Purpose::Aside)?;
    if fault::any_from(options.strictness.failing_level(), &faults) {
        return Ok(refuse(&faults));
    }
    let changed = write::write(&site, &folder)?;

    print::note(format!(
        "Built {} into {} in {:.2} s ({}).",
        count(book.entries.len(), "entry"),
        print::path(&folder),
        started.elapsed().as_secs_f32(),
        details(&book, &site, changed, &faults)
    ));
    // The process ends here, and freeing a large book piece by piece would only delay that.
    std::mem::forget((book, site));
    Ok(Status::Success)
}

fn refuse(faults: &[Fault]) -> Status {
    print::note(format!(
        "Nothing was written: the book has {}.",
        tally(faults).unwrap_or_default()
    ));
    Status::Failure
}

fn details(book: &Book, site: &Site, changed: usize, faults: &[Fault]) -> String {
    let index = site.iter().filter(|(path, _)| path.starts_with("fixbook/index"));
    let index_bytes = index.map(|(_, content)| content.size() as u64).sum();
    let mut details = vec![
        format!("{changed} of {} files changed", site.len()),
        format!("search index {}", DecimalBytes(index_bytes)),
    ];
    if !book.drafts.is_empty() {
        details.push(format!("{} left out", count(book.drafts.len(), "draft")));
    }
    details.extend(tally(faults));
    details.join(", ")
}
