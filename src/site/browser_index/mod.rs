//! The browser's private index.
//!
//! It is cut into small parts so that a lookup downloads only what its words need. Each is a
//! classic script, since `fetch` is refused under `file://`. `web/engine/parts.js` reads them.

mod manifest;
mod messages;
mod terms;

use anyhow::Result;
use rayon::prelude::*;
use serde::Serialize;

use super::files::Site;
use crate::book::{Book, Entry, address};
use crate::fulltext::Document;
use crate::fulltext::index::TextIndex;
use crate::matcher::compile::Compiled;
use manifest::{Layout, Manifest};
use terms::TermParts;

/// Small enough to download little, and large enough to keep a site under hosts' file limits.
const ENTRIES_PER_PART: usize = 4;
/// An index below this size is one file, where a request would cost more than the bytes.
const ONE_FILE_BYTES: usize = 200_000;

struct Part {
    name: String,
    json: Box<str>,
}

impl Part {
    fn new(name: String, data: &impl Serialize) -> Result<Self> {
        Ok(Self { name, json: serde_json::to_string(data)?.into() })
    }

    /// `key` is what the page asks for it by.
    fn into_script(self, key: &str) -> Vec<u8> {
        ["fixbookPart(\"", key, "\",", &self.json, ");\n"].concat().into_bytes()
    }
}

/// An entry as a result: what to show, and the text for snippets and phrases.
#[derive(Serialize)]
struct Card<'a> {
    id: &'a str,
    /// What the addresses in its HTML are relative to.
    url: String,
    html: String,
    text: Document,
}

/// All of the index that does not wait for rendering.
pub struct DraftIndex {
    parts: Vec<Part>,
    endings: Vec<Part>,
    documents: Vec<Document>,
    anchor_parts: usize,
    singles: Vec<u32>,
}

pub fn draft(book: &Book) -> Result<DraftIndex> {
    let documents: Vec<_> = book.entries.par_iter().map(Entry::document).collect();
    let problems: Vec<_> = book.entries.iter().map(Entry::problem).collect();
    let (term_parts, compiled) = rayon::join(
        || terms::parts(&TextIndex::build(&documents)?, &book.config.language),
        || Compiled::new(&problems),
    );
    let mut parts = messages::anchor_parts(&compiled.anchors)?;
    let anchor_parts = parts.len();
    parts.push(messages::filter_part(&compiled.anchors)?);
    parts.extend(messages::pattern_parts(&book.entries, &compiled.patterns)?);
    let TermParts { forwards, backwards: endings } = term_parts?;
    parts.extend(forwards);
    Ok(DraftIndex { parts, endings, documents, anchor_parts, singles: compiled.anchors.singles })
}

impl DraftIndex {
    /// `answers` is each entry's HTML as a result.
    pub fn finish(self, book: &Book, answers: Vec<String>) -> Result<Site> {
        let mut parts = self.parts;
        parts.extend(card_parts(&book.entries, answers, self.documents)?);

        // Every part's name holds this hash, so a page never mixes two builds.
        let mut hasher = xxhash_rust::xxh3::Xxh3::new();
        for part in &parts {
            hasher.update(part.json.as_bytes());
        }
        let layout = Layout {
            folder: format!("index-{:012x}", hasher.digest() >> 16),
            one_file: parts.iter().map(|part| part.json.len()).sum::<usize>() < ONE_FILE_BYTES,
            entries: book.entries.len(),
            entries_per_part: ENTRIES_PER_PART,
            anchor_parts: self.anchor_parts,
            singles: self.singles,
        };

        if !layout.one_file {
            parts.extend(self.endings);
        }
        let mut site = Site::new();
        for part in parts {
            let key = format!("{}/{}", layout.folder, part.name);
            let script = part.into_script(&key);
            if layout.one_file {
                site.entry(format!("fixbook/{}/all.js", layout.folder)).or_default().extend(script);
            } else {
                site.insert(format!("fixbook/{key}.js"), script);
            }
        }
        let manifest = Part::new("index".into(), &Manifest::new(layout, &book.config.products))?;
        site.insert(address::INDEX.into(), manifest.into_script("index"));
        Ok(site)
    }
}

fn card_parts(entries: &[Entry], answers: Vec<String>, texts: Vec<Document>) -> Result<Vec<Part>> {
    let mut cards = Vec::with_capacity(entries.len());
    for ((entry, html), text) in entries.iter().zip(answers).zip(texts) {
        cards.push(Card { id: &entry.id, url: address::entry_url(&entry.id), html, text });
    }
    let chunks = cards.into_par_iter().chunks(ENTRIES_PER_PART).enumerate();
    chunks.map(|(number, cards)| Part::new(format!("c{number}"), &cards)).collect()
}
