//! Each kind of page, from the book and a template.

use std::sync::Arc;

use foldhash::HashMap;
use serde::Serialize;
use tera::Context;

use super::highlight::Highlighter;
use super::links::Links;
use super::lists::{self, Item, Link, PAGE_LENGTH};
use super::page_writer::{Gathered, PageWriter};
use super::theme::Templates;
use super::{compatibility, entry};
use crate::book::address::{self, page_path, root_from, url_of};
use crate::book::strings::Strings;
use crate::book::topics::{self, ALL_TAGS, List, Lists};
use crate::book::{Book, Entry, Message};
use crate::placeholder;
use crate::site::spill_file::{SiteFile, SpillFile};
use crate::source::Source;
use crate::text::{one_line, shorten, without_rules};

/// The home page shows this many topics, entries of each, and tags.
const HOME_TOPICS: usize = 24;
const HOME_ENTRIES: usize = 5;
/// With this few topics, each has room for more.
const FEW_TOPICS: usize = 2;
const HOME_ENTRIES_OF_FEW: usize = 24;
const HOME_TAGS: usize = 40;
const TAGS_PER_PAGE: usize = 500;

pub struct Renderer<'a> {
    pub book: &'a Book,
    pub lists: Lists<'a>,
    pub links: Links<'a>,
    pub templates: Templates,
    pub highlighter: &'a Highlighter,
    pub strings: Arc<Strings>,
    pub spill_file: &'a SpillFile,
}

#[derive(Default)]
pub struct Rendered {
    pub pages: Vec<(String, SiteFile)>,
    /// For an entry: its HTML as a result of a lookup.
    pub answer: Box<str>,
    pub gathered: Gathered,
}

#[derive(Serialize)]
struct PageView<'a> {
    title: &'a str,
    description: &'a str,
    url: Option<String>,
}

#[derive(Serialize)]
struct Pager {
    number: usize,
    pages: usize,
    previous: Option<String>,
    next: Option<String>,
}

#[derive(Serialize)]
struct TopicView {
    link: Link,
    count: usize,
    first: Vec<Item>,
}

#[derive(Serialize)]
struct TagView {
    link: Link,
    count: usize,
}

fn topic_view(list: &List, shown: usize) -> TopicView {
    let first = list.entries.iter().take(shown).map(|entry| Item::new(entry));
    TopicView { link: Link::to(list), count: list.entries.len(), first: first.collect() }
}

fn tag_view(list: &List) -> TagView {
    TagView { link: Link::to(list), count: list.entries.len() }
}

impl Renderer<'_> {
    fn page<'p>(&'p self, path: &str, source: &'p Source) -> PageWriter<'p> {
        PageWriter::new(path.to_owned(), source, &self.links, self.highlighter, &self.strings)
    }

    fn trail(&self, folders: &[&str]) -> Vec<Link> {
        folders.iter().filter_map(|folder| self.lists.topic(folder)).map(Link::to).collect()
    }

    fn context(&self, path: &str, title: &str, description: Option<&str>) -> Context {
        let url = self.book.config.base_url.as_ref().map(|base| format!("{base}{}", url_of(path)));
        let description = description.or(self.book.config.description.as_deref()).unwrap_or(title);
        let mut context = Context::new();
        context.insert("root", &root_from(path));
        context.insert("page", &PageView { title, description, url });
        context
    }

    fn add(
        &self,
        rendered: &mut Rendered,
        template: &str,
        path: &str,
        context: &Context,
        subject: &str,
    ) {
        match self.templates.render(template, context, subject) {
            Ok(html) => rendered.pages.push((path.to_owned(), self.spill_file.keep(html))),
            Err(fault) => rendered.gathered.faults.push(fault),
        }
    }

    pub fn entry(&self, entry: &Entry) -> Rendered {
        let path = address::entry_path(&entry.id);
        let subject = &entry.source().path;
        let mut page = self.page(&path, entry.source());
        page.is_foreign = entry.is_elsewhere();
        page.names = entry.placeholder_names();
        // People search the web for the error, so it leads the description.
        let message = entry
            .errors
            .first()
            .map(|message| shorten(&one_line(&without_rules(&message.text)), 160));
        let description =
            Some(message.unwrap_or_else(|| lists::summary(entry))).filter(|text| !text.is_empty());
        let mut context = self.context(&path, &entry.title, description.as_deref());
        context.insert("entry", &entry::view(self.book, entry, &mut page));
        context.insert("trail", &self.trail(&topics::folders(entry)));
        let neighbours = self.lists.neighbours.get(&*entry.id).copied().unwrap_or_default();
        let [previous, next] = neighbours.map(|entry| entry.map(Link::to_entry));
        context.insert("previous", &previous);
        context.insert("next", &next);

        let mut rendered = Rendered { gathered: page.gathered, ..Rendered::default() };
        // Every link to a section of other docs leads straight there.
        if !entry.is_elsewhere() {
            self.add(&mut rendered, "entry.html", &path, &context, subject);
        }
        match self.templates.render("answer.html", &context, subject) {
            Ok(html) => rendered.answer = html.into(),
            Err(fault) => rendered.gathered.faults.push(fault),
        }
        for alias in &entry.aliases {
            let from = address::alias_path(alias);
            context.insert("root", &root_from(&from));
            self.add(&mut rendered, "redirect.html", &from, &context, subject);
        }
        rendered
    }

    /// The introduction to a folder, as `intro_html`.
    fn introduce(&self, folder: Option<&str>, path: &str, context: &mut Context) -> Rendered {
        let Some(introduction) = folder.and_then(|folder| self.book.introductions.get(folder))
        else {
            context.insert("intro_html", "");
            return Rendered::default();
        };
        let mut page = self.page(path, introduction.source());
        context.insert("intro_html", &page.prose(&introduction.body));
        Rendered { gathered: page.gathered, ..Rendered::default() }
    }

    pub fn home(&self) -> Rendered {
        let Self { book, lists, .. } = self;
        let mut context = self.context("index.html", &book.config.title, None);
        let mut rendered = self.introduce(Some(""), "index.html", &mut context);
        let loose = lists.all.entries.iter().filter(|entry| topics::folders(entry).is_empty());
        let mut tags: Vec<_> = lists.tags.values().collect();
        tags.sort_by_key(|tag| std::cmp::Reverse(tag.entries.len()));
        let topics: Vec<_> = lists.subtopics("").collect();
        let shown = if topics.len() <= FEW_TOPICS {
            HOME_ENTRIES_OF_FEW / topics.len().max(1)
        } else {
            HOME_ENTRIES
        };
        let views = topics.iter().take(HOME_TOPICS).map(|topic| topic_view(topic, shown));
        context.insert("topics", &views.collect::<Vec<_>>());
        context.insert("more_topics", &topics.len().saturating_sub(HOME_TOPICS));
        context.insert("more_entries", &loose.clone().skip(2 * HOME_ENTRIES).count());
        context.insert(
            "entries",
            &loose.take(2 * HOME_ENTRIES).map(|entry| Item::new(entry)).collect::<Vec<_>>(),
        );
        context.insert("tags", &tags.into_iter().take(HOME_TAGS).map(tag_view).collect::<Vec<_>>());
        context.insert("example", &example(book));
        self.add(&mut rendered, "index.html", "index.html", &context, "the home page");
        rendered
    }

    /// `items` are by their entries' ids.
    pub fn list(&self, list: &List, items: &HashMap<&str, Item>) -> Rendered {
        let mut rendered = Rendered::default();
        let pages = list.entries.len().div_ceil(PAGE_LENGTH);
        let is_tag = list.stem.starts_with("tags/");
        let above = list.folder.map_or(Vec::new(), |folder| {
            folder.match_indices('/').map(|(at, _)| &folder[..at]).collect()
        });
        for (entries, number) in list.entries.chunks(PAGE_LENGTH).zip(1..) {
            let path = page_path(&list.stem, number);
            let mut context = self.context(&path, &list.title, None);
            let introduced =
                self.introduce(list.folder.filter(|_| number == 1), &path, &mut context);
            let subtopics = self
                .lists
                .subtopics(list.folder.unwrap_or_default())
                .filter(|_| number == 1 && !is_tag);
            context.insert("count", &list.entries.len());
            context.insert("is_tag", &is_tag);
            context.insert("trail", &self.trail(&above));
            context.insert("topics", &subtopics.map(tag_view).collect::<Vec<_>>());
            context
                .insert("entries", &Vec::from_iter(entries.iter().map(|entry| &items[&*entry.id])));
            context.insert("pager", &pager(&list.stem, number, pages));
            if number == 1 {
                rendered = introduced;
            }
            self.add(&mut rendered, "list.html", &path, &context, &path);
        }
        rendered
    }

    /// The pages that stand once in a site.
    pub fn others(&self) -> Rendered {
        let mut rendered = Rendered::default();
        let say = |name| self.strings.say(name, &[]);
        let mut tags: Vec<_> = self.lists.tags.values().map(tag_view).collect();
        tags.sort_by_cached_key(|tag| topics::sort_key(&tag.link.title));
        for (some, number) in tags.chunks(TAGS_PER_PAGE).zip(1..) {
            let path = page_path(ALL_TAGS, number);
            let mut context = self.context(&path, &say("tags"), None);
            context.insert("tags", some);
            context.insert("pager", &pager(ALL_TAGS, number, tags.len().div_ceil(TAGS_PER_PAGE)));
            self.add(&mut rendered, "tags.html", &path, &context, &path);
        }
        let mut context = self.context("compatibility.html", &say("by_version_title"), None);
        context.insert("compatibility", &compatibility::view(self.book, &self.strings));
        self.add(
            &mut rendered,
            "compatibility.html",
            "compatibility.html",
            &context,
            "the compatibility page",
        );

        // This page answers for addresses at any depth, so only the base address can lead home.
        let mut context = self.context("404.html", &say("not_found"), None);
        let base = self.book.config.base_url.as_ref().and_then(|url| url.splitn(4, '/').nth(3));
        context.insert("root", &base.map_or(String::new(), |path| format!("/{path}")));
        self.add(&mut rendered, "404.html", "404.html", &context, "the 404 page");
        rendered
    }
}

fn pager(stem: &str, number: usize, pages: usize) -> Pager {
    let url =
        |number: usize| (1..=pages).contains(&number).then(|| url_of(&page_path(stem, number)));
    Pager { number, pages, previous: url(number - 1), next: url(number + 1) }
}

/// A message to try in the paste box: one with no placeholder, whose entry shows the most.
fn example(book: &Book) -> Option<String> {
    let is_whole = |message: &&Message| {
        let has_placeholder = !message.literal && placeholder::find(&message.text).next().is_some();
        message.with.is_empty() && !has_placeholder
    };
    let merit = |entry: &Entry| {
        let is_current = entry.deprecated.is_none();
        let marks =
            [is_current, !entry.generic, !entry.works.is_empty(), !entry.doesnt_work.is_empty()];
        (marks, entry.confirm.len())
    };
    let candidates =
        book.entries.iter().filter_map(|entry| Some((entry, entry.errors.iter().find(is_whole)?)));
    // Of equals, the last is taken.
    let best = candidates.rev().max_by_key(|(entry, _)| merit(entry)).map(|(_, message)| message);
    match best.or_else(|| book.entries.iter().find_map(|entry| entry.errors.first())) {
        Some(message) => Some(message.sample()),
        None => book.entries.first().map(|entry| entry.title.to_string()),
    }
}
