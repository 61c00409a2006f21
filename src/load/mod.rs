//! Files into a [`Book`]. Every command reads a book through here.

pub mod config;
pub mod date;
pub mod entry;
mod fields;
pub mod front_matter;
pub mod keys;
mod loose_labels;
mod lost_text;
pub mod node;
mod plain;
pub mod program;
pub mod records;
mod repair;
pub mod stamp;
mod strings;
mod toml;
pub mod walk;
mod yaml;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use rayon::prelude::*;

use crate::book::config::{FILE, Product};
use crate::book::{Book, Config, Entry, Text};
use crate::fault::{Fault, Level};
use crate::format_strings::translate;
use crate::real_path::RealPath;
use crate::source::Source;
use crate::text::count;
use program::ProgramFile;

/// The book's folder: `--root`, else the nearest one with `fixbook.toml`, else the current one.
pub fn find_root(given: Option<&Path>) -> anyhow::Result<PathBuf> {
    if let Some(root) = given {
        let found =
            root.real().with_context(|| format!("cannot open the folder {}", root.display()))?;
        anyhow::ensure!(found.is_dir(), "--root takes a folder, and {} is a file", root.display());
        return Ok(found);
    }
    let here = Path::new(".").real().context("cannot open the current folder")?;
    match here.ancestors().find(|folder| folder.join(FILE).is_file()) {
        Some(root) => Ok(root.to_owned()),
        None if here.join(Config::default().content).is_dir() => Ok(here),
        None => bail!(
            "there is no book here: no {FILE} in this folder or above it, and no content folder\n\
             Start one with `fixbook init`, or name one with --root DIR."
        ),
    }
}

/// Reads as much as can be read. `None` only if the config is beyond reading.
pub fn book(root: &Path, faults: &mut Vec<Fault>) -> Option<Book> {
    let config = config::read(root, faults)?;
    let files = entry_files(root, &config, faults);
    let catalogues = program::catalogues(root, &config, faults);
    Some(translated(from_files(root, config, &files, faults), &catalogues, faults))
}

pub fn translated(mut book: Book, catalogues: &[ProgramFile], faults: &mut Vec<Fault>) -> Book {
    let strings = program::read(catalogues, &book.config, faults);
    if !catalogues.is_empty() {
        translate::add_to(&mut book, &strings);
    }
    book.catalogues = catalogues.iter().map(|catalogue| catalogue.file.clone()).collect();
    book
}

pub fn entry_files(root: &Path, config: &Config, faults: &mut Vec<Fault>) -> Vec<walk::Found> {
    let mut files = walk::files(root, &config.content, faults);
    let is_theme = |path: &str| {
        config.content.is_empty() && ["templates/", "static/"].iter().any(|f| path.starts_with(f))
    };
    files.retain(|found| walk::is_markdown(&found.path) && !is_theme(&found.path));
    files
}

pub fn from_files(
    root: &Path,
    config: Config,
    files: &[walk::Found],
    faults: &mut Vec<Fault>,
) -> Book {
    let records = records::read(root, faults);
    let read = |found: &walk::Found| {
        let mut faults = Vec::new();
        let path = walk::from_root(&config.content, &found.path);
        let source = Source::read(&found.file, &path, config.max_entry_bytes, &mut faults);
        let entry = source.and_then(|source| entry::read(source, &found.path, &mut faults));
        (entry.ok_or(path), faults)
    };
    let results: Vec<_> = files.par_iter().map(read).collect();

    let home = home_page(files);
    let mut book = Book { root: root.to_owned(), config, ..Book::default() };
    let mut foreign = ForeignKeys::default();
    for (found, (result, entry_faults)) in files.iter().zip(results) {
        faults.extend(entry_faults);
        let Ok((mut entry, keys)) = result.map_err(|path| book.unreadable.push(path)) else {
            continue;
        };
        foreign.add(&entry, keys);
        let name = found.path.rsplit('/').next().unwrap_or_default();
        if entry.origin.draft {
            book.drafts.push(entry);
        } else if name.eq_ignore_ascii_case("_index.md") || Some(&found.path) == home {
            book.introductions.insert(entry.origin.folder.clone(), entry);
        } else {
            crate::book::records::attach(&mut entry, &records);
            entry.publish_extra(&book.config.publish_extra);
            book.entries.push(entry);
        }
    }
    faults.extend(foreign.warning());
    book.entries.sort_by(|a, b| a.id.text.cmp(&b.id.text));
    add_undeclared_products(&mut book);
    if book.entries.is_empty() && book.unreadable.is_empty() {
        faults.push(no_entries(&book));
    }
    book
}

/// Reads one entry of a book anew, and gives its position. `None` if the file is no entry, or has
/// changed in a way that may touch others.
pub fn entry_again(book: &mut Book, file: &Path, faults: &mut Vec<Fault>) -> Option<usize> {
    let below = file.strip_prefix(book.root.join(&book.config.content)).ok()?;
    let parts = Vec::from_iter(below.iter().map(|part| part.to_string_lossy()));
    let found = walk::Found { file: file.to_owned(), path: parts.join("/") };
    let path = walk::from_root(&book.config.content, &found.path);
    let at = book.entries.iter().position(|entry| entry.source().path == path)?;
    let mut alone = from_files(&book.root, book.config.clone(), &[found], faults);
    let entry = alone.entries.pop().filter(|entry| entry.id.text == book.entries[at].id.text)?;
    let has_same_products = entry.products().eq(book.entries[at].products());
    book.entries[at] = entry;
    has_same_products.then_some(at)
}

fn home_page(files: &[walk::Found]) -> Option<&String> {
    let named =
        |name| files.iter().map(|found| &found.path).find(|path| path.eq_ignore_ascii_case(name));
    ["_index.md", "index.md", "README.md"].into_iter().find_map(named)
}

fn no_entries(book: &Book) -> Fault {
    let config = &book.config;
    let folder = &config.content;
    let message = match book.drafts.len() {
        _ if !book.root.join(folder).is_dir() => {
            format!("the content folder `{folder}` does not exist")
        }
        0 => format!("the content folder `{folder}` has no entries"),
        _ => "every entry is a draft".to_owned(),
    };
    let span = config.source.find(&format!("\"{folder}\""), &(0..0));
    let fault = match span.is_empty() {
        true => Fault::in_file(Level::Error, "empty", FILE, message),
        false => config.source.error("empty", &span, message),
    };
    fault.help(
        "write an entry with `fixbook new`, or set `content` to the folder of your Markdown files",
    )
}

fn add_undeclared_products(book: &mut Book) {
    for entry in &book.entries {
        for key in entry.products() {
            let undeclared = || Product { name: key.clone(), ..Product::default() };
            book.config.products.0.entry(key.clone()).or_insert_with(undeclared);
        }
    }
}

/// Another generator's keys stand in every file, so they get one warning between them.
#[derive(Default)]
struct ForeignKeys {
    first: Option<Fault>,
    names: BTreeSet<String>,
    files: usize,
}

impl ForeignKeys {
    fn add(&mut self, entry: &Entry, keys: Vec<Text>) {
        let Some(key) = keys.first() else { return };
        self.first.get_or_insert_with(|| entry.source().warning("key", &key.span, ""));
        self.files += 1;
        self.names.extend(keys.into_iter().map(|key| format!("`{key}`")));
    }

    fn warning(self) -> Option<Fault> {
        let names: Vec<_> = self.names.into_iter().take(20).collect();
        let message = format!(
            "unknown keys are ignored in {}: {}",
            count(self.files, "file"),
            names.join(", ")
        );
        let fault = Fault { message: crate::text::shorten(&message, 600).into(), ..self.first? };
        Some(fault.help("remove them, or move them under `extra` to use them in templates"))
    }
}
