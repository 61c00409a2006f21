//! Makes each link work from its new place. One that leads nowhere becomes text, address and all.

use std::collections::{HashMap, HashSet};

use super::link_base::LinkBase;
use super::sources::Sources;
use super::{Note, Plan, Planned};
use crate::book::address::{self, folder_of, join, relative};
use crate::load::walk::from_root;
use crate::markdown::html::Used;
use crate::markdown::links;
use crate::markdown::{headings, html_tags};
use crate::other_docs::footnotes::Footnotes;
use crate::other_docs::read::{FileKind, pandoc};
use crate::real_path::RealPath;
use crate::text::{regex, slug};

/// An item's body with its links rewritten.
pub struct Relinked {
    pub markdown: String,
    /// Those that it refers to.
    pub footnotes: String,
    /// The anchors in it that something links to. Their headings must stay.
    pub linked: HashSet<String>,
}

/// For each of a document's anchors: where it stands, and its id in a page of its own.
type Anchors = HashMap<String, (usize, String)>;

struct Resolver<'a> {
    sources: &'a Sources,
    items: &'a [Planned],
    link_base: Option<&'a LinkBase>,
    /// The pages by their paths, and by their names alone, without endings.
    by_path: HashMap<String, usize>,
    by_name: HashMap<String, usize>,
    anchors: Vec<Anchors>,
    linked: Vec<HashSet<String>>,
    plan: &'a mut Plan,
}

pub fn rewrite(
    sources: &Sources,
    items: &[Planned],
    link_base: Option<&LinkBase>,
    plan: &mut Plan,
) -> Vec<Relinked> {
    let pages = &sources.pages;
    let paths = pages.iter().enumerate().rev().map(|(number, page)| (bare(&page.path), number));
    let mut resolver = Resolver {
        sources,
        items,
        link_base,
        by_name: paths
            .clone()
            .map(|(path, number)| (last_name(&path).to_owned(), number))
            .collect(),
        by_path: paths.collect(),
        anchors: pages.iter().map(|page| anchors(&page.markdown)).collect(),
        linked: vec![HashSet::new(); items.len()],
        plan,
    };
    let mut edits = Vec::new();
    for (number, page) in pages.iter().enumerate() {
        edits.push(links::change(&page.markdown, |at, url, used| {
            resolver.resolve(number, at, url, used)
        }));
    }
    let footnotes: Vec<_> = pages.iter().map(|page| Footnotes::of(&page.markdown)).collect();
    let text = |(Planned { page, part, .. }, linked): (&Planned, HashSet<String>)| {
        let (markdown, footnotes) =
            footnotes[*page].split(&pages[*page].markdown, &edits[*page], &part.body);
        Relinked { markdown, footnotes, linked }
    };
    items.iter().zip(resolver.linked).map(text).collect()
}

/// Generators link to a page with or without its ending.
fn bare(path: &str) -> String {
    let ending = regex!(r"(?:(?:^|/)(?:_?index|readme))?(?:\.(?:mdx?|markdown|html|rst|adoc))?$");
    ending.replace(&path.trim_end_matches('/').to_lowercase(), "").into_owned()
}

fn last_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

fn anchors(markdown: &str) -> Anchors {
    let mut anchors = Anchors::new();
    let mut times: HashMap<String, usize> = HashMap::new();
    for heading in headings::all(markdown) {
        let id = heading.name.id();
        let earlier = times.entry(id.clone()).or_default();
        let name = if *earlier == 0 { id.clone() } else { format!("{id}-{earlier}") };
        *earlier += 1;
        let by_text = headings::id_of(&heading.name.text);
        anchors.entry(by_text).or_insert((heading.span.start, id.clone()));
        anchors.entry(name.to_lowercase()).or_insert((heading.span.start, id));
    }
    // An anchor of raw HTML mostly stands just above the heading that it names.
    for (tag, span) in html_tags(markdown).into_iter().filter(|(tag, _)| tag.name == "a") {
        let Some(name) = tag.attribute("name").or(tag.attribute("id")) else { continue };
        let after = &markdown[span.end..];
        let next = after.strip_prefix("</a>").unwrap_or(after).trim_start();
        let place = match next.starts_with('#') {
            true => (markdown.len() - next.len(), String::new()),
            false => (span.start, name.to_owned()),
        };
        anchors.insert(name.to_lowercase(), place);
    }
    anchors
}

impl Resolver<'_> {
    fn item_at(&self, page: usize, offset: usize) -> Option<usize> {
        let after =
            self.items.partition_point(|item| (item.page, item.part.span.start) <= (page, offset));
        after.checked_sub(1).filter(|&at| self.items[at].page == page)
    }

    /// The new address, or `None` for a dead link.
    fn resolve(&mut self, page: usize, offset: usize, url: &str, used: Used) -> Option<String> {
        let item = &self.items[self.item_at(page, offset)?];
        let resolved = if address::forbidden_scheme(url, used).is_some() {
            None
        } else if address::scheme(url).is_some() || url.starts_with("//") {
            Some(url.to_owned())
        } else {
            let from = &self.sources.pages[page].path;
            self.unpack(item, url)
                .or_else(|| self.local(item, url))
                .or_else(|| self.link_base?.of_link(from, url))
        };
        if resolved.is_none() && !item.is_present {
            let text = format!(
                "the link to `{url}` leads nowhere, and is now text; `--link-base` can mend that"
            );
            self.plan.notes.push(Note::on(item, text));
        }
        resolved
    }

    fn local(&mut self, item: &Planned, url: &str) -> Option<String> {
        let (path, fragment) = url.split_once('#').unwrap_or((url, ""));
        let path = address::decode(path.split('?').next().unwrap_or_default());
        let folder =
            if path.starts_with('/') { "" } else { folder_of(&self.sources.pages[item.page].path) };
        let place = join(folder, &path);
        let page =
            if path.is_empty() { Some(item.page) } else { self.page(&path, place.as_deref()) };
        let Some(page) = page else { return self.copy(item, &place?) };
        let (offset, mut anchor) =
            match self.anchors[page].get(&address::decode(fragment).to_lowercase()) {
                Some(found) => found.clone(),
                None if fragment.is_empty() || !path.is_empty() => (0, String::new()),
                None => return None,
            };
        let number = self.item_at(page, offset)?;
        let target = &self.items[number];
        // Neither a title nor the headings of an entry from an earlier import are sure to have an anchor.
        if offset < target.part.body.start || target.is_present {
            anchor.clear();
        }
        let is_draft = self.sources.are_unlisted[page] && !self.sources.are_unlisted[item.page];
        let fragment = if anchor.is_empty() { String::new() } else { format!("#{anchor}") };
        self.linked[number].insert(anchor);
        (!is_draft).then(|| relative(&item.folder, &target.path) + &fragment)
    }

    /// Some generators find a page by its name alone, wherever it is.
    fn page(&self, typed: &str, place: Option<&str>) -> Option<usize> {
        let has_several = self.sources.pages.len() > 1;
        let place = place.map(bare).filter(|place| has_several || !place.is_empty());
        let typed = bare(typed);
        let name = Some(last_name(&typed)).filter(|name| has_several && !name.is_empty());
        place
            .and_then(|place| self.by_path.get(&place))
            .or_else(|| self.by_name.get(name?))
            .copied()
    }

    fn unpack(&mut self, item: &Planned, url: &str) -> Option<String> {
        let page = &self.sources.pages[item.page].path;
        FileKind::of(page)
            .filter(|kind| matches!(kind, FileKind::Pandoc(format) if !pandoc::is_text(format)))?;
        let inner = address::decode(url);
        let bytes = pandoc::picture(&self.sources.top.join(page), &inner)?;
        let (stem, extension) = inner.rsplit_once('.')?;
        let name = format!("{}.{extension}", slug(&format!("{page} {stem}")));
        self.plan.pictures.insert(from_root(&item.folder, &name), bytes);
        Some(address::url_of(&name))
    }

    fn copy(&mut self, item: &Planned, place: &str) -> Option<String> {
        let top = &self.sources.top;
        let file =
            top.join(place).real().ok().filter(|file| file.is_file() && file.starts_with(top))?;
        let home =
            self.items.first().filter(|_| self.sources.is_file).map_or("", |first| &first.folder);
        let path = from_root(home, place);
        let is_hidden = place.split('/').any(|part| part.starts_with('.'));
        // A page that was not imported would become an entry, or replace one of the site's own.
        let is_page = FileKind::of(place) == Some(FileKind::Markdown) || place.ends_with(".html");
        if is_hidden || is_page || address::unportable(&path).is_some() {
            return None;
        }
        if !self.plan.copies.iter().any(|(known, _)| *known == path) {
            self.plan.copies.push((path.clone(), file));
        }
        Some(relative(&item.folder, &path))
    }
}
