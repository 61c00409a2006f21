//! Gives each question and topic of the source a file in the book.

use std::collections::{HashMap, HashSet};

use super::Note;
use super::drift::IMPORTED;
use super::sources::Sources;
use crate::author::{Addresses, short_slug};
use crate::book::address::{folder_of, name_of};
use crate::book::{Book, Entry};
use crate::load::walk::{from_folder, from_root};
use crate::other_docs::Page;
use crate::other_docs::messages::{self, Identifiers};
use crate::other_docs::questions::{self, Part, Splitting};
use crate::text::one_line;

const INTRODUCTION: &str = "_index.md";

/// A part of a page that becomes one file.
pub struct Planned {
    pub page: usize,
    pub part: Part,
    pub found: Identifiers,
    /// Its place among the parts of its page, if the page has several.
    pub order: Option<usize>,
    /// The position of the item whose folder it is in.
    topic: Option<usize>,
    /// A comment in its file, by which a second import knows it.
    pub origin: String,
    /// Below the content folder.
    pub folder: String,
    /// The name that it would like, and then the file that it gets, below the content folder.
    name: String,
    pub path: String,
    /// A topic's introduction has none.
    pub id: Option<String>,
    /// An earlier import has written it.
    pub is_present: bool,
    /// It would introduce a folder that has an introduction, and say nothing.
    pub is_needless: bool,
}

/// In the order of the pages and of their text.
pub fn of(sources: &mut Sources, split_level: Option<usize>) -> Vec<Planned> {
    let guess = if sources.is_file { Splitting::Always } else { Splitting::WhereItAsks };
    let splitting = split_level.map_or(guess, Splitting::AtLevel);
    let mut pages_in: HashMap<String, usize> = HashMap::new();
    for page in &sources.pages {
        for (at, _) in page.path.match_indices('/') {
            *pages_in.entry(page.path[..at].to_owned()).or_default() += 1;
        }
    }
    let mut items: Vec<Planned> = Vec::new();
    let mut origins: HashMap<String, usize> = HashMap::new();
    for number in 0..sources.pages.len() {
        let parts = questions::split(&mut sources.pages[number], splitting);
        let page = &sources.pages[number];
        let is_alone = pages_in.get(folder_of(&page.path)) == Some(&1);
        let first = items.len();
        let found = messages::of_page(&page.markdown, &parts);
        for (at, (mut part, found)) in parts.into_iter().zip(found).enumerate() {
            let topic = part.topic.map(|topic| first + topic);
            let (name, folder) = match topic.map(|topic| &items[topic].folder) {
                Some(folder) if part.is_topic => {
                    (part.title.clone(), from_root(folder, &short_slug(&part.title)))
                }
                Some(folder) => (part.title.clone(), folder.clone()),
                None => place_of_page(page, &mut part, sources.is_file, is_alone),
            };
            let heading =
                part.heading.iter().map(|heading| format!(": {heading}")).collect::<String>();
            let origin = one_line(&format!("{IMPORTED}{}{heading}", sources.label(page)));
            let times = origins.entry(origin.clone()).or_default();
            *times += 1;
            items.push(Planned {
                page: number,
                part,
                found,
                order: topic.map(|_| at),
                topic,
                origin: if *times > 1 { format!("{origin} ({times})") } else { origin },
                folder,
                name,
                path: String::new(),
                id: None,
                is_present: false,
                is_needless: false,
            });
        }
    }
    items
}

/// The name and the folder for the top of a page, which may turn out to introduce its folder.
fn place_of_page(page: &Page, top: &mut Part, is_file: bool, is_alone: bool) -> (String, String) {
    let file = page.path.rsplit('/').next().unwrap_or_default();
    let is_index = name_of(&format!("/{file}")).is_empty();
    let mut folders: Vec<_> = folder_of(&page.path).split_terminator('/').map(short_slug).collect();
    let given = ["id", "slug"].iter().find_map(|key| page.front_matter.get(*key)?.as_str());
    let own = if is_index && folders.is_empty() { top.title.clone() } else { name_of(&page.path) };
    let name = given.filter(|_| !is_index && !top.is_topic).map_or(own, String::from);
    // Built sites give each page a folder of its own.
    let is_page =
        is_file || !is_index || (is_alone && file.ends_with(".html") && folders.pop().is_some());
    if is_page && top.is_topic {
        folders.push(short_slug(&name));
    }
    // A folder's page that tells of a problem is an entry with its files beside it.
    let text = &page.markdown[top.body.clone()];
    top.is_topic |= !is_page && (file.starts_with('_') || !questions::is_problem(&top.title, text));
    (name, folders.join("/"))
}

/// Gives each item its file and id, and marks those that the book has already.
pub fn name(book: &Book, items: &mut [Planned], addresses: &mut Addresses, notes: &mut Vec<Note>) {
    let content = book.root.join(&book.config.content);
    let all = book.entries.iter().chain(&book.drafts).chain(book.introductions.values());
    let imported: HashMap<&str, &Entry> =
        all.filter_map(|entry| Some((entry.source().text.lines().nth(1)?, entry))).collect();
    let mut introduced: HashSet<_> = book.introductions.keys().cloned().collect();
    for at in 0..items.len() {
        // An earlier import may have made one entry of a whole topic.
        let whole = items[at].topic.map(|topic| &items[topic]);
        let whole = whole.filter(|topic| topic.is_present && !topic.path.ends_with(INTRODUCTION));
        let own = imported.get(items[at].origin.as_str());
        let earlier =
            own.map(|entry| from_folder(&book.config.content, &entry.source().path).to_owned());
        let earlier = earlier.or(whole.map(|topic| topic.path.clone()));
        let item = &mut items[at];
        item.is_present = earlier.is_some();
        item.path = earlier.unwrap_or_else(|| from_root(&item.folder, INTRODUCTION));
        let is_free = |item: &Planned| {
            !introduced.contains(&item.folder) && !content.join(&item.path).exists()
        };
        if item.is_present {
            item.folder = folder_of(&item.path).to_owned();
        } else if item.part.is_topic && is_free(item) {
            introduced.insert(item.folder.clone());
        } else if item.part.is_topic && item.part.body.len() <= 1 {
            item.is_needless = true;
        } else {
            let wanted = short_slug(&item.name);
            let id = addresses.free_id(&wanted, |id| {
                content.join(&item.folder).join(format!("{id}.md")).exists()
            });
            item.path = from_root(&item.folder, &format!("{id}.md"));
            if id != wanted {
                notes.push(Note::on(
                    item,
                    format!("the id `{wanted}` was taken, so this is `{id}`"),
                ));
            }
            item.id = Some(id);
        }
    }
}
