//! Every page has one address that works on every system, and a published address stays.

use std::collections::{HashMap, HashSet};

use crate::book::address::{RESERVED_IDS, alias_path, entry_path, unportable};
use crate::book::strings::Strings;
use crate::book::topics::Lists;
use crate::book::{Book, Entry, Text, config};
use crate::fault::{Fault, Level};
use crate::lookup::published::Published;

pub fn clashes(book: &Book) -> Vec<Fault> {
    let ids = book.entries.iter().map(|entry| (entry, &entry.id, entry_path(&entry.id), "id"));
    let aliases = book.entries.iter().flat_map(|entry| {
        entry.aliases.iter().map(move |alias| (entry, alias, alias_path(alias), "alias"))
    });
    // Only an alias with a folder in it can clash with a list.
    let has_folder = |entry: &Entry| entry.aliases.iter().any(|alias| alias.contains('/'));
    let mut lists = HashSet::new();
    if book.entries.iter().any(has_folder) {
        lists.extend(Lists::new(book, Strings::english()).first_pages());
    }
    // Compared in lower case, as macOS and Windows do.
    let mut taken: HashMap<String, (&Entry, &Text)> = HashMap::new();
    let mut faults = Vec::new();
    for (entry, name, path, kind) in ids.chain(aliases) {
        let lower = path.to_lowercase();
        let is_ours = RESERVED_IDS.iter().any(|id| entry_path(id) == lower)
            || lists.contains(&lower)
            || lower.starts_with("fixbook/");
        let why = if name.is_empty() {
            "the file's name has no letter or digit".to_owned()
        } else if kind == "id" && (name.contains(['/', '\\']) || name.starts_with('.')) {
            "an id is one name, with no folder".to_owned()
        } else if let Some(why) = unportable(&path) {
            why
        } else if is_ours {
            format!("`{path}` is one of the site's built-in pages")
        } else if let Some((other, theirs)) = taken.get(&lower) {
            format!(
                "`{path}` is already the address of {}:{}",
                other.source().path,
                other.source().line_at(theirs.span.start).0
            )
        } else {
            taken.insert(lower, (entry, name));
            continue;
        };
        let help = if name.span.is_empty() {
            "rename the file, or give it another `id`".to_owned()
        } else {
            format!("choose another {kind}")
        };
        faults.push(
            entry
                .source()
                .error("address", &name.span, format!("the {kind} `{name}` cannot be used: {why}"))
                .help(help),
        );
    }
    faults
}

/// The addresses of a published site that this book no longer has.
pub fn lost(book: &Book, published: &Published) -> Vec<Fault> {
    let paths = |entry: &Entry| {
        let aliases = entry.aliases.iter().map(|alias| (alias_path(alias), alias.to_string()));
        aliases.chain([(entry_path(&entry.id), entry.id.to_string())]).collect::<Vec<_>>()
    };
    let kept: HashSet<_> = book.entries.iter().flat_map(paths).map(|(path, _)| path).collect();
    let mut faults = Vec::new();
    for old in &published.entries {
        for (path, name) in paths(old).into_iter().filter(|(path, _)| !kept.contains(path)) {
            let message = format!("the published page `{path}` is gone, so links to it will break");
            let first_message =
                |entry: &Entry| entry.errors.first().map(|message| message.text.to_string());
            let is_heir = |entry: &&Entry| {
                *entry.title == *old.title
                    || first_message(entry).is_some_and(|text| Some(text) == first_message(old))
            };
            faults.push(match book.entry(&old.id).or_else(|| book.entries.iter().find(is_heir)) {
                Some(heir) => heir.source().error("lost-address", &heir.title.span, message).help(format!("if this entry replaces it, add `aliases: [{name}]`")),
                None => Fault::in_file(Level::Error, "lost-address", config::FILE, message)
                    .help(format!("restore \"{}\" with `deprecated: true`, or add `aliases: [{name}]` to the entry that replaces it", old.title)),
            });
        }
    }
    faults
}
