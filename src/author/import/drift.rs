//! What has changed in the source since an earlier import. The entries themselves are never touched.

use std::collections::{HashMap, HashSet};

use xxhash_rust::xxh3::xxh3_64;

use super::Note;
use super::items::Planned;
use super::sources::Sources;
use crate::book::sections::sections;
use crate::book::{Book, Entry};
use crate::load::walk::from_folder;
use crate::markdown::plain;
use crate::output::tokens::ids;
use crate::text::one_line;

pub const IMPORTED: &str = "# Imported from ";
const FINGERPRINT: &str = "# Its text was ";

/// A comment for the entry. The entry may be edited, so only this shows that the source has changed.
pub fn fingerprint(sources: &Sources, item: &Planned) -> String {
    format!("{FINGERPRINT}{:08x}", xxh3_64(one_line(section(sources, item)).as_bytes()) >> 32)
}

fn section<'a>(sources: &'a Sources, item: &Planned) -> &'a str {
    &sources.pages[item.page].markdown[item.part.body.clone()]
}

pub fn notes(book: &Book, sources: &Sources, items: &[Planned]) -> Vec<Note> {
    let by_origin: HashMap<_, _> = items.iter().map(|item| (&*item.origin, item)).collect();
    let ours = format!("{IMPORTED}{}", sources.name());
    let note = |entry: &Entry| {
        let source = entry.source();
        let origin = source.text.lines().nth(1)?;
        let rest = origin.strip_prefix(&ours)?;
        let text = match by_origin.get(origin) {
            Some(item) if has_changed(&source.text, sources, item) => format!(
                "its section has changed in the source. Bring it up to date and put `{}` in its third line, or delete it and import again",
                fingerprint(sources, item)
            ),
            None if ours.ends_with('/') || rest.is_empty() || rest.starts_with(": ") => {
                "its section is gone from the source, or has another heading. Delete it, or its `# Imported from` line".to_owned()
            }
            _ => return None,
        };
        Some(Note { file: Some(from_folder(&book.config.content, &source.path).to_owned()), text })
    };
    book.entries
        .iter()
        .chain(&book.drafts)
        .chain(book.introductions.values())
        .filter_map(note)
        .collect()
}

/// An entry that has no fingerprint shows it only by lacking a word of the section.
fn has_changed(entry: &str, sources: &Sources, item: &Planned) -> bool {
    match entry.lines().find(|line| line.starts_with(FINGERPRINT)) {
        Some(line) => line.trim_end() != fingerprint(sources, item),
        None => {
            let known: HashSet<_> = ids(entry).into_iter().collect();
            let text = section(sources, item);
            let blocks = sections(text).into_iter().flat_map(|one| one.blocks);
            blocks
                .flat_map(|block| ids(&plain(&text[block.span])))
                .any(|word| !known.contains(&word))
        }
    }
}
