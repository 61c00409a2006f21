//! Groups entries into topics, by their folders, and into tags.

use std::collections::{BTreeMap, HashMap};

use super::address::{self, folder_of, name_of, page_path};
use super::strings::Strings;
use super::{Book, Entry};
use crate::text::regex;

pub const ALL_ENTRIES: &str = "topics/index";
pub const ALL_TAGS: &str = "tags/index";

/// A topic or a tag.
pub struct List<'a> {
    pub title: String,
    /// Its address, without the page's number and `.html`.
    pub stem: String,
    /// A topic's folder, below the content folder.
    pub folder: Option<&'a str>,
    order: u64,
    /// By `order` and title, with deprecated ones last. A topic has those of its subfolders too.
    pub entries: Vec<&'a Entry>,
}

/// By address, so that names that differ only in case are one list.
pub type ByStem<'a> = BTreeMap<String, List<'a>>;

pub struct Lists<'a> {
    pub all: List<'a>,
    pub topics: ByStem<'a>,
    pub tags: ByStem<'a>,
    /// By id, the entries before and after it in its own folder.
    pub neighbours: HashMap<&'a str, [Option<&'a Entry>; 2]>,
}

/// The folders that an entry is listed under, outermost first. A folder with an `index.md`
/// holds that entry and its files, and is no topic.
pub fn folders(entry: &Entry) -> Vec<&str> {
    let file = entry.source().path.rsplit('/').next().unwrap_or_default();
    let stands_for_folder = name_of(&format!("/{file}")).is_empty();
    let folder = &entry.origin.folder;
    let folder = if stands_for_folder { folder_of(folder) } else { folder };
    let ends = folder.match_indices('/').map(|(at, _)| at).chain([folder.len()]);
    ends.map(|end| &folder[..end]).filter(|folder| !folder.is_empty()).collect()
}

/// The `order` of each topic above an entry, and then its own. Empty if it has none.
fn place<'a>(book: &Book, entry: &'a Entry) -> Vec<(u64, &'a str)> {
    let Some(own) = entry.order else { return Vec::new() };
    let above = folders(entry).into_iter().map(|folder| (order_of(book, folder), folder));
    above.chain([(own, "")]).collect()
}

fn order_of(book: &Book, folder: &str) -> u64 {
    book.introductions.get(folder).and_then(|introduction| introduction.order).unwrap_or(u64::MAX)
}

/// Sorts `Step 9` before `Step 10`, by putting its length before each number.
pub fn sort_key(title: &str) -> String {
    let with_length = |found: &regex::Captures| format!("{:03}{}", found[1].len(), &found[1]);
    regex!("0*([0-9]+)").replace_all(&title.to_lowercase(), with_length).into_owned()
}

fn neighbours<'a>(sorted: &[&'a Entry]) -> HashMap<&'a str, [Option<&'a Entry>; 2]> {
    let mut neighbours: HashMap<&str, [_; 2]> = HashMap::new();
    let mut last_in_folder = HashMap::new();
    for &entry in sorted.iter().filter(|entry| !entry.is_elsewhere()) {
        if let Some(previous) = last_in_folder.insert(folders(entry).pop(), entry) {
            neighbours.entry(&entry.id).or_default()[0] = Some(previous);
            neighbours.entry(&previous.id).or_default()[1] = Some(entry);
        }
    }
    neighbours
}

impl<'a> Lists<'a> {
    pub fn new(book: &'a Book, strings: &Strings) -> Self {
        let mut entries: Vec<_> = book.entries.iter().collect();
        entries.sort_by_cached_key(|entry| {
            let place = place(book, entry);
            (entry.deprecated.is_some(), place.is_empty(), place, sort_key(&entry.title))
        });
        let mut topics = ByStem::new();
        let mut tags = ByStem::new();
        for &entry in &entries {
            for folder in folders(entry) {
                let name = folder.rsplit('/').next().unwrap_or_default();
                let title =
                    book.introductions.get(folder).map_or(name, |introduction| &introduction.title);
                add(&mut topics, address::topic_stem(folder), title, Some(folder), entry);
            }
            for tag in &entry.tags {
                add(&mut tags, address::tag_stem(tag), tag, None, entry);
            }
        }
        for topic in topics.values_mut() {
            topic.order = order_of(book, topic.folder.unwrap_or_default());
        }
        let neighbours = neighbours(&entries);
        let title = strings.say("all_entries", &[]);
        let all = List { title, stem: ALL_ENTRIES.into(), folder: None, order: 0, entries };
        Self { all, topics, tags, neighbours }
    }

    /// The topics directly inside `folder`.
    pub fn subtopics(&self, folder: &str) -> impl Iterator<Item = &List<'a>> {
        let is_inside = |topic: &&List| topic.folder.map(folder_of) == Some(folder);
        let mut inside: Vec<_> = self.topics.values().filter(is_inside).collect();
        inside.sort_by_cached_key(|topic| (topic.order, sort_key(&topic.stem)));
        inside.into_iter()
    }

    pub fn topic(&self, folder: &str) -> Option<&List<'a>> {
        self.topics.get(&address::topic_stem(folder))
    }

    /// The path of the first page of every list.
    pub fn first_pages(&self) -> impl Iterator<Item = String> {
        let stems = self.topics.keys().chain(self.tags.keys()).map(String::as_str);
        stems.chain([ALL_ENTRIES, ALL_TAGS]).map(|stem| page_path(stem, 1))
    }
}

fn add<'a>(
    lists: &mut ByStem<'a>,
    stem: String,
    title: &str,
    folder: Option<&'a str>,
    entry: &'a Entry,
) {
    let list = lists.entry(stem.clone()).or_insert_with(|| List {
        title: title.to_owned(),
        stem,
        folder,
        order: 0,
        entries: Vec::new(),
    });
    // An entry may have one tag in two spellings.
    if list.entries.last().is_none_or(|last| !std::ptr::eq(*last, entry)) {
        list.entries.push(entry);
    }
}
