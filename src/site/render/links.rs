//! Turns links that work in the repository into links that work on the site.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::PathBuf;

use crate::book::address::{self, beside, folder_of, join, url_of};
use crate::book::topics::Lists;
use crate::book::{Book, Entry};
use crate::load::walk::from_root;
use crate::markdown::headings;
use crate::markdown::html::Used;
use crate::real_path::RealPath;
use crate::site::files::Files;
use crate::text::{nearest, nfc};

pub enum Target {
    /// Left as typed.
    Elsewhere,
    /// A path in the site.
    Page(String),
    /// A file of the book, and the path in the site at which it is published.
    File(PathBuf, String),
}

pub struct Broken {
    pub why: String,
    pub help: String,
}

pub struct Links<'a> {
    book: &'a Book,
    /// The page of each Markdown file and folder, by its path from the book's root.
    pages: HashMap<String, String>,
    /// The paths in the site that a link may name directly.
    published: BTreeSet<String>,
    samples: BTreeSet<String>,
}

fn broken<T>(why: impl Into<String>, help: impl Into<String>) -> Result<T, Broken> {
    Err(Broken { why: why.into(), help: help.into() })
}

impl<'a> Links<'a> {
    pub fn new(book: &'a Book, lists: &Lists, statics: &Files) -> Self {
        let folders = lists.topics.values().filter_map(|topic| topic.folder);
        let fixed = ["compatibility.html", "404.html", "entries.json", "sitemap.xml"];
        let others = fixed.map(String::from).into_iter().chain(lists.first_pages());
        let others = others.chain(statics.keys().cloned());
        let content = &book.config.content;
        let topic = |folder: &str| {
            if folder.is_empty() {
                "index.html".to_owned()
            } else {
                address::topic_stem(folder) + ".html"
            }
        };
        let in_content = |folder: &str| nfc(from_root(content, folder).trim_end_matches('/'));
        let mut pages: HashMap<_, _> =
            folders.chain([""]).map(|folder| (in_content(folder), topic(folder))).collect();
        for (folder, introduction) in &book.introductions {
            let page = pages.get(&in_content(folder)).cloned().unwrap_or_else(|| topic(""));
            pages.insert(nfc(&introduction.source().path), page);
        }
        for entry in &book.entries {
            let page = address::entry_path(&entry.id);
            pages.entry(nfc(folder_of(&entry.source().path))).or_insert_with(|| page.clone());
            pages.insert(nfc(&entry.source().path), page);
        }
        let aliases = book
            .entries
            .iter()
            .flat_map(|entry| &entry.aliases)
            .map(|alias| address::alias_path(alias));
        let published = pages.values().cloned().chain(aliases).chain(others).collect();
        let samples = book.entries.iter().chain(&book.drafts).flat_map(|entry: &Entry| {
            let named =
                entry.origin.samples.must_match.iter().chain(&entry.origin.samples.must_reject);
            named.map(|name| beside(&entry.source().path, name))
        });
        Self { book, pages, published, samples: samples.flatten().collect() }
    }

    /// `from` is the linking file's path, and `path` the link without its query and fragment.
    pub fn resolve(&self, from: &str, path: &str, used: Used) -> Result<Target, Broken> {
        if let Some(scheme) = address::forbidden_scheme(path, used) {
            let why = format!("`{scheme}:` links are not allowed");
            return broken(why, "use an http, https or relative address");
        }
        if address::scheme(path).is_some() || path.starts_with("//") {
            return Ok(Target::Elsewhere);
        }
        let decoded = address::decode(path).replace('\\', "/");
        let content = &self.book.config.content;
        let places: Vec<_> = match decoded.strip_prefix('/') {
            Some(rest) => join("", rest)
                .into_iter()
                .flat_map(|rest| [from_root(content, &rest), rest])
                .collect(),
            None => beside(from, &decoded).into_iter().collect(),
        };
        for place in &places {
            let place = place.trim_end_matches('/');
            let page = self
                .pages
                .get(&nfc(place))
                .or_else(|| self.pages.get(&nfc(&format!("{place}.md"))));
            if let Some(page) = page {
                return Ok(Target::Page(page.clone()));
            }
            if let Some(target) = self.file(place)? {
                return Ok(target);
            }
        }
        let in_site = nfc(decoded.trim_start_matches(['.', '/']));
        let as_page = [address::entry_path(&in_site), address::alias_path(&decoded), in_site];
        match as_page.into_iter().rfind(|path| self.published.contains(path)) {
            Some(page) => Ok(Target::Page(page)),
            None if places.is_empty() => broken(
                format!("`{path}` lies outside the book"),
                "move the file into the book, or link to its web address",
            ),
            None => broken(format!("`{path}` does not exist"), self.remedy(&places[0])),
        }
    }

    /// Whether a heading on the page at `path` would have this id on GitHub.
    pub fn has_heading(&self, path: &str, id: &str) -> bool {
        let is_shown =
            |entry: &&Entry| self.pages.get(&nfc(&entry.source().path)).is_some_and(|p| p == path);
        let entry = path.strip_suffix(".html").and_then(|id| self.book.entry(id));
        entry.or_else(|| self.book.introductions.values().find(is_shown)).is_some_and(|entry| {
            let mut all = headings::all(&entry.body).map(|heading| heading.name);
            entry.origin.title_heading.iter().any(|name| name.id() == id)
                || all.any(|name| name.id() == id)
        })
    }

    fn file(&self, place: &str) -> Result<Option<Target>, Broken> {
        let book = self.book;
        if book.unreadable.iter().any(|path| path == place) {
            return Ok(Some(Target::Elsewhere));
        }
        if book.drafts.iter().any(|draft| draft.source().path == place) {
            return broken(
                "this links to a draft, which is not published",
                "remove the link, or the `draft` key",
            );
        }
        let file = book.root.join(place);
        let name = place.rsplit('/').next().unwrap_or_default();
        // Some systems open `a.png` for `a.PNG`; the site's host may not.
        let real = file.real().ok().filter(|real| real.is_file());
        let Some(real) = real.filter(|real| {
            file.is_symlink()
                || real.file_name().is_some_and(|real| nfc(&real.to_string_lossy()) == nfc(name))
        }) else {
            return Ok(None);
        };
        let tops = [
            book.root.clone(),
            book.root.join(&book.config.content).real().unwrap_or_else(|_| book.root.clone()),
        ];
        let Some(inside) = tops.iter().find_map(|top| real.strip_prefix(top).ok()) else {
            return broken(
                format!("`{place}` lies outside the book"),
                "move the file into the book",
            );
        };
        if inside.iter().any(|part| part.to_string_lossy().starts_with('.')) {
            return broken(
                format!("`{place}` is hidden, and hidden files are never published"),
                "rename it, or link to its web address",
            );
        }
        if self.samples.contains(place) {
            return broken(
                format!("`{place}` is a sample, and samples are never published"),
                "link to a copy that is fit to publish",
            );
        }
        let below = |folder: &str| place.strip_prefix(&from_root(folder, "")).map(str::to_owned);
        let path = below("static")
            .or_else(|| below(&book.config.content))
            .unwrap_or_else(|| format!("fixbook/files/{place}"));
        if let Some(why) = address::unportable(&path) {
            return broken(format!("`{place}` cannot be published: {why}"), "rename the file");
        }
        Ok(Some(if place.starts_with("static/") {
            Target::Page(path)
        } else {
            Target::File(real, path)
        }))
    }

    fn remedy(&self, place: &str) -> String {
        let name = place.rsplit('/').next().unwrap_or_default();
        let listing =
            fs::read_dir(self.book.root.join(folder_of(place))).into_iter().flatten().flatten();
        let mut names: Vec<_> =
            listing.map(|item| item.file_name().to_string_lossy().into_owned()).collect();
        names.sort();
        let names = names.iter().map(String::as_str).filter(|other| *other != name);
        let moved = || {
            self.pages
                .keys()
                .filter(|path| path.ends_with(&format!("/{name}")))
                .min()
                .map(String::as_str)
        };
        match names
            .clone()
            .find(|other| other.eq_ignore_ascii_case(name))
            .or_else(|| nearest(name, names))
            .or_else(moved)
        {
            Some(real) => format!("did you mean `{real}`?"),
            None => "correct the link; it is relative to this file".to_owned(),
        }
    }
}

impl Target {
    /// The address from a page whose way to the site's root is `root`.
    pub fn href(&self, root: &str) -> Option<String> {
        match self {
            Self::Elsewhere => None,
            Self::Page(path) | Self::File(_, path) => Some(format!("{root}{}", url_of(path))),
        }
    }
}
