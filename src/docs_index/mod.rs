//! A docs site that another generator has built, as a book in memory whose entries lead back to it.

mod copies;
mod pages;
mod place;
mod sections;

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::{Result, ensure};
use rayon::prelude::*;

use crate::author::{Addresses, short_slug};
use crate::book::address::{decode, folder_of, relative};
use crate::book::{Book, Entry};
use crate::load::walk::Found;
use crate::other_docs::read::{self, FileKind};
use crate::other_docs::{TOO_DEEP, unlisted};
use copies::Standing;
pub use pages::config_of;
use place::Place;
use sections::DocsSection;

pub struct Summary {
    pub pages: usize,
    /// The pages that were left out, each with the reason.
    pub left_out: Vec<String>,
}

struct Read {
    is_noindex: bool,
    is_too_deep: bool,
    standing: Standing,
    sections: Vec<DocsSection>,
}

/// Adds an entry to `book` for each section that tells of an error. `docs` and `output` are real paths.
pub fn add_sections(
    book: &mut Book,
    docs: &Path,
    output: &Path,
    only: &[String],
) -> Result<Summary> {
    ensure!(
        docs.components().next() == output.components().next(),
        "no link can lead from {} to the docs, which are on another drive",
        output.display()
    );
    let files = pages::files(docs, only)?;
    let slashed =
        |path: &Path| path.to_string_lossy().replace('\\', "/").trim_start_matches('/').to_owned();
    let to_docs = relative(&slashed(output), &format!("{}/", slashed(docs)));
    // The home page is last, and often the longest, so it is started first.
    let read = files.par_iter().rev().with_max_len(1).map(|found| {
        let page = read::page(&found.file, &found.path, FileKind::Html);
        page.map(|page| Read {
            is_noindex: page.is_noindex,
            is_too_deep: page.is_too_deep,
            standing: Standing::of(&page, &book.config.language),
            sections: sections::of(page, &to_docs),
        })
        .map_err(|error| format!("{}: {error}", found.path))
    });
    let read: Vec<_> = read.collect();
    let mut summary = Summary { pages: files.len(), left_out: Vec::new() };
    let mut sections = Vec::new();
    let is_noindex = |found: &Found| {
        read::page(&found.file, &found.path, FileKind::Html).is_ok_and(|page| page.is_noindex)
    };
    // `--only` may have left nothing but marked pages, so the others are read as far as need be.
    let marks = read.iter().flatten().map(|page| page.is_noindex);
    let others = pages::files(docs, &[])?.into_iter().filter(|_| !only.is_empty());
    let noindex_tells =
        unlisted::noindex_tells(marks.chain(others.map(|found| is_noindex(&found))));
    for (page, found) in read.into_iter().rev().zip(&files) {
        match page {
            Ok(Read { is_noindex: true, sections, .. }) if noindex_tells => {
                let why = format!("{}: it is marked `noindex`", found.path);
                summary.left_out.extend((!sections.is_empty()).then_some(why));
            }
            Ok(page) => {
                summary.left_out.extend(
                    page.is_too_deep.then(|| format!("a part of {}: {TOO_DEEP}", found.path)),
                );
                sections.extend(page.sections.into_iter().map(|one| (page.standing.clone(), one)));
            }
            Err(why) => summary.left_out.push(why),
        }
    }
    let written: Vec<_> = book
        .entries
        .iter()
        .flat_map(|entry| &entry.documented_at)
        .map(|url| Place::of(url))
        .collect();
    // Some generators publish a page twice, as when the first chapter is the home page too.
    let mut seen = HashSet::new();
    // Of a section that changed between releases, the current one is kept.
    let mut releases = HashMap::new();
    sections.sort_by(|a, b| a.0.cmp(&b.0));
    let mut addresses = Addresses::of(book);
    for (order, (standing, section)) in (1..).zip(sections) {
        let place = Place::of(&section.place);
        let best =
            releases.entry(copies::in_any_release(&section.place)).or_insert(standing.clone());
        let is_new = seen.insert(section.words) && *best == standing;
        if is_new && !written.iter().any(|other| other.names(&place)) {
            add(book, section, order, &mut addresses);
        }
    }
    book.entries.sort_by(|a, b| a.id.text.cmp(&b.id.text));
    Ok(summary)
}

/// The questions of a page are a topic, and so are the pages of a folder.
fn add(book: &mut Book, section: DocsSection, order: u64, addresses: &mut Addresses) {
    let DocsSection { mut entry, page_title, place, .. } = section;
    let path = place.split('#').next().unwrap_or_default().trim_end_matches("/index.html");
    let title = page_title.unwrap_or_else(|| decode(folder_of(path)).replace('/', " / "));
    if !title.is_empty() {
        entry.origin.folder = short_slug(&title);
        let introduction = || Entry { title: title.into(), order: Some(order), ..Entry::default() };
        book.introductions.entry(entry.origin.folder.clone()).or_insert_with(introduction);
    }
    entry.id = addresses.free_id(&short_slug(&entry.title), |_| false).into();
    entry.order = Some(order);
    book.entries.push(entry);
}
