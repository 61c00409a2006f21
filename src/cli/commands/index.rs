//! `fixbook index`

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::Status;
use crate::book::{Book, Entry, Text, config};
use crate::cli::arguments::{Common, Index};
use crate::cli::print::faults::{Purpose, print};
use crate::cli::print::{self, Format};
use crate::lookup::published;
use crate::real_path::RealPath;
use crate::site::{self, Highlighter, SiteFile, write};
use crate::text::{count, one_line, shorten};
use crate::{docs_index, fault, load};

const FOLDER: &str = "lookup";
/// Tells its site from one that `build` wrote.
const MARK: &str = "fixbook/docs.txt";
const MARK_TEXT: &str = "`fixbook index` wrote this folder, and may replace it.\n";
const LISTED_CHARACTERS: usize = 160;

/// A line of `index --json`.
#[derive(Serialize)]
struct Row<'a> {
    id: &'a str,
    title: &'a str,
    documented_at: &'a str,
    messages: Vec<&'a str>,
    codes: &'a [Text],
}

pub fn run(common: &Common, options: &Index) -> Result<Status> {
    let shown = options.docs.display();
    let docs = options.docs.real().with_context(|| format!("cannot open {shown}"))?;
    ensure!(docs.is_dir(), "{shown} is a file; name the folder that the docs were built into");
    let mut faults = Vec::new();
    // Another generator's project has `content`, `static` and `templates` folders too.
    let root = match common.root {
        Some(_) => Some(common.find_root()?),
        None => common.find_root().ok().filter(|root| root.join(config::FILE).is_file()),
    };
    let nowhere = tempfile::tempdir()?;
    let book = match &root {
        Some(root) => load::book(root, &mut faults),
        None => Some(Book {
            root: nowhere.path().into(),
            config: docs_index::config_of(&docs),
            ..Book::default()
        }),
    };
    let root = root.unwrap_or_default();
    // The docs' sections are entries enough.
    faults.retain(|fault| fault.code != "empty");
    let Some(mut book) = book else {
        print(&faults, &root, common.format, Purpose::Aside)?;
        return Ok(Status::Failure);
    };
    // That is the address of the book's own site.
    book.config.base_url = None;
    let folder =
        write::destination(&book, &options.output.clone().unwrap_or_else(|| docs.join(FOLDER)))?;
    ensure!(
        !is_site_of_book(&folder),
        "{} holds a book's site, which `index` would replace\nChoose another folder with --output, or remove that one.",
        print::path(&folder)
    );
    let summary = docs_index::add_sections(&mut book, &docs, &folder, &options.only)?;
    summary.left_out.iter().for_each(|why| print::note(format!("Left out {why}")));
    if book.entries.is_empty() {
        let pages = count(summary.pages, "page");
        print::note(format!(
            "Nothing was written: no section of {pages} quotes an error, or gives a cause or a fix under such a heading."
        ));
        return Ok(Status::Failure);
    }

    let progress = print::progress("Building", book.entries.len());
    let mut site = site::build(&book, &Highlighter::default(), &progress, &mut faults)?;
    drop(progress);
    // A section has no file that its author could mend.
    faults.retain(|fault| !fault.file.is_empty());
    print(&faults, &root, common.format, Purpose::Aside)?;
    if fault::has_errors(&faults) {
        print::note("Nothing was written: the book has errors.");
        return Ok(Status::Failure);
    }
    site::no_slash::allow(&mut site, &folder.file_name().unwrap_or_default().to_string_lossy())?;
    site.insert(MARK.into(), SiteFile::Held(MARK_TEXT.as_bytes().into()));
    write::write(&site, &folder)?;

    let mut sections: Vec<_> = book.entries.iter().filter(|entry| entry.is_elsewhere()).collect();
    sections.sort_by_key(|entry| entry.order);
    for entry in sections.iter().filter(|_| options.list || common.format == Format::Json) {
        list(entry, common.format)?;
    }
    let total = |length: fn(&Entry) -> usize| sections.iter().copied().map(length).sum();
    let own = book.entries.len() - sections.len();
    print::note(format!(
        "Found {} with {} and {} in {}. Wrote {}{}.",
        count(sections.len(), "section"),
        count(total(|entry| entry.errors.len()), "message"),
        count(total(|entry| entry.codes.len()), "code"),
        count(summary.pages, "page"),
        print::path(&folder),
        if own == 0 { String::new() } else { format!(", with the book's {}", count(own, "entry")) },
    ));
    Ok(Status::Success)
}

/// Only `index` gives a site sections of other docs.
fn is_site_of_book(folder: &Path) -> bool {
    let published =
        fs::read(folder.join(published::FILE)).ok().filter(|_| !folder.join(MARK).exists());
    published
        .and_then(|bytes| published::read(&bytes).ok())
        .is_some_and(|site| !site.entries.iter().any(Entry::is_elsewhere))
}

fn list(entry: &Entry, format: Format) -> Result<()> {
    let messages: Vec<_> = entry.errors.iter().map(|message| &*message.text).collect();
    let Entry { id, title, url, codes, .. } = entry;
    if format == Format::Json {
        return print::json(&Row { id, title, documented_at: url, messages, codes });
    }
    let found = codes.iter().map(|code| &**code).chain(messages);
    let lines: String = found
        .map(|text| format!("\n    {}", shorten(&one_line(text), LISTED_CHARACTERS)))
        .collect();
    print::result(&format!("{title}  {url}{lines}"))
}
