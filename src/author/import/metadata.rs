//! Another generator's front matter into ours. What has no place of its own goes under `extra`.

use serde_json::{Map, Value, json};

use super::Planned;
use crate::author::{Addresses, yaml};
use crate::book::address::{alias_path, unportable};
use crate::fault;
use crate::load::{entry, keys};
use crate::other_docs::Page;
use crate::source::Source;

const RENAMED: [(&str, &str); 6] = [
    ("description", "summary"),
    ("excerpt", "summary"),
    ("categories", "tags"),
    ("category", "tags"),
    ("redirect_from", "aliases"),
    ("permalink", "aliases"),
];
/// The keys by which other generators sort their pages.
const ORDERING: [&str; 3] = ["weight", "sidebar_position", "nav_order"];
/// These name other entries or files, which may not have come along under those names.
const UNSURE: [&str; 6] = ["id", "related", "samples", "deprecated", "references", "extra"];

pub fn convert(page: &Page, item: &Planned, addresses: &mut Addresses) -> Map<String, Value> {
    let mut ours = Map::new();
    let mut extra = Map::new();
    // A long page's front matter describes the page, which is now its first item.
    for (key, value) in page.front_matter.iter().filter(|_| item.order.is_none()) {
        let name =
            RENAMED.iter().find(|(theirs, _)| theirs == key).map_or(key.as_str(), |(_, name)| name);
        if key == "title" && value.as_str().is_some_and(|title| title == item.part.title) {
            continue;
        }
        let fits = name != "title"
            && keys::ENTRY.contains(&name)
            && !UNSURE.contains(&name)
            && !ours.contains_key(name)
            && is_valid(name, value);
        if fits && (name != "aliases" || (item.id.is_some() && take_all(value, addresses))) {
            ours.insert(name.to_owned(), value.clone());
        } else {
            extra.insert(key.clone(), value.clone());
        }
    }
    let weight = ORDERING.iter().find_map(|key| extra.get(*key).filter(|value| value.is_u64()));
    if let Some(order) = item.order.map(Value::from).or(weight.cloned()) {
        ours.entry("order").or_insert(order);
    }
    ours.insert("extra".into(), json!(extra));
    ours
}

fn is_valid(key: &str, value: &Value) -> bool {
    let text = format!("---\n{}---\n", yaml::pair(key, value));
    let mut faults = Vec::new();
    let read = entry::read(Source::new("entry.md", &text), "entry.md", &mut faults);
    read.is_some_and(|(_, ignored)| ignored.is_empty())
        && !fault::any_from(fault::Level::Warning, &faults)
        && !value.to_string().contains("](")
}

/// Takes the addresses, as far as they are free, and tells whether all were.
fn take_all(aliases: &Value, addresses: &mut Addresses) -> bool {
    let aliases = aliases.as_array().map_or(std::slice::from_ref(aliases), Vec::as_slice);
    let is_ours =
        |path: &str| ["topics/", "tags/", "fixbook/"].iter().any(|folder| path.starts_with(folder));
    for alias in aliases {
        let Some(path) = alias.as_str().map(alias_path) else { return false };
        if unportable(&path).is_some() || is_ours(&path) || !addresses.take(&path) {
            return false;
        }
    }
    true
}
