//! A docs site that another generator has built, as a book in memory whose entries lead back to it.

mod pages;
mod sections;

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::author::{Addresses, short_slug};
use crate::book::address::{decode, folder_of, relative, scheme};
use crate::book::{Book, Entry};
use crate::load::walk::Found;
use crate::other_docs::read::{self, FileKind};
use crate::other_docs::unlisted;
use crate::parallel;
use crate::text::regex;
pub use pages::config_of;
use sections::DocsSection;

pub struct Summary {
    pub pages: usize,
    /// The pages that were left out, each with the reason.
    pub left_out: Vec<String>,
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
    let read = parallel::map(files.iter().rev(), |found| {
        let page = read::page(&found.file, &found.path, FileKind::Html);
        page.map(|page| (page.is_noindex, sections::of(page, &to_docs)))
            .map_err(|error| format!("{}: {error}", found.path))
    });
    let mut summary = Summary { pages: files.len(), left_out: Vec::new() };
    let mut sections = Vec::new();
    let is_noindex = |found: &Found| {
        read::page(&found.file, &found.path, FileKind::Html).is_ok_and(|page| page.is_noindex)
    };
    // `--only` may have left nothing but marked pages, so the others are read as far as need be.
    let marks = read.iter().flatten().map(|(is_noindex, _)| *is_noindex);
    let others = pages::files(docs, &[])?.into_iter().filter(|_| !only.is_empty());
    let noindex_tells =
        unlisted::noindex_tells(marks.chain(others.map(|found| is_noindex(&found))));
    for (page, found) in read.into_iter().rev().zip(&files) {
        match page {
            Ok((true, sections)) if noindex_tells => {
                let why = format!("{}: it is marked `noindex`", found.path);
                summary.left_out.extend((!sections.is_empty()).then_some(why));
            }
            Ok((_, found)) => sections.extend(found),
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
    let mut addresses = Addresses::of(book);
    for (order, section) in (1..).zip(sections) {
        let place = Place::of(&section.place);
        let is_new = seen.insert(section.words);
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

/// A page and a heading, in a form that is the same however its address was typed.
struct Place {
    page: String,
    fragment: String,
}

impl Place {
    fn of(url: &str) -> Self {
        let url =
            if scheme(url).is_some() { url.splitn(4, '/').nth(3).unwrap_or_default() } else { url };
        let (path, fragment) = url.split_once('#').unwrap_or((url, ""));
        let page = regex!(r"(?:(?:^|/)index)?(?:\.html?)?/?(?:\?.*)?$").replace(path, "");
        Self { page: format!("/{}", decode(&page)), fragment: decode(fragment) }
    }

    /// The docs may be published below any path, so only the end of a page's address can be compared.
    fn names(&self, section: &Self) -> bool {
        let is_home = section.page == "/" && !section.fragment.is_empty();
        self.fragment == section.fragment && (is_home || self.page.ends_with(&section.page))
    }
}
