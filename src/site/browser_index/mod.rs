//! The browser's private index.
//!
//! It is cut into small parts so that a lookup downloads only what its words need. Each is a
//! classic script, since `fetch` is refused under `file://`. `web/engine/parts.js` reads them.

mod anchors;
mod languages;
mod manifest;
mod part;
mod patterns;
mod terms;

use anyhow::Result;
use rayon::prelude::*;
use serde::Serialize;

use super::files::Site;
use super::spill_file::SpillFile;
use crate::book::{Book, address};
use crate::fulltext::text_index::TextIndex;
use crate::fulltext::{Document, stemmer};
use crate::rank::subject::Subject;
use crate::redact;
use anchors::{AnchorLayout, AnchorTable, Filter};
use manifest::{Layout, Manifest};
use part::IndexPart;
use terms::TermParts;

/// A part has one entry, to download little. A larger book has more in each, to stay under hosts'
/// limits on files.
const SMALL_BOOK: usize = 1000;
const ENTRIES_PER_PART: usize = 4;
/// An index below this size is one file, where a request would cost more than the bytes.
const ONE_FILE_BYTES: usize = 200_000;

/// An entry as a result: what to show, and the text for snippets and ranking.
#[derive(Serialize)]
struct Card<'a> {
    id: &'a str,
    /// What the addresses in its HTML are relative to.
    url: String,
    html: Box<str>,
    #[serde(flatten)]
    subject: Subject,
}

/// It is made in steps, so that each step's data can be freed before the next.
pub struct BrowserIndex<'a> {
    book: &'a Book,
    spill_file: &'a SpillFile,
    entries_per_part: usize,
    anchors: AnchorLayout,
    parts: Vec<IndexPart>,
    endings: Vec<IndexPart>,
    languages: Vec<IndexPart>,
    cues: Vec<Filter>,
}

impl<'a> BrowserIndex<'a> {
    pub fn of_messages(book: &'a Book, spill_file: &'a SpillFile) -> Result<Self> {
        let entries_per_part = if book.entries.len() <= SMALL_BOOK { 1 } else { ENTRIES_PER_PART };
        let mut compiled = book.config.compile(&book.entries);
        let (languages, cues) = languages::parts(&compiled, spill_file)?;
        if !languages.is_empty() {
            compiled.drop_translations();
        }
        let table = AnchorTable::new(&compiled);
        let mut parts = table.parts(spill_file)?;
        parts.extend(patterns::parts(&book.entries, &table, entries_per_part, spill_file)?);
        let secrets = Vec::from_iter(redact::looks::rows());
        parts.push(IndexPart::new("secrets".into(), &secrets, spill_file)?);
        let anchors = table.layout();
        let endings = Vec::new();
        Ok(Self { book, spill_file, entries_per_part, anchors, parts, endings, languages, cues })
    }

    pub fn add_terms(&mut self, documents: &[Document]) -> Result<()> {
        let TermParts { forwards, backwards } = terms::parts(
            &TextIndex::build(documents)?,
            &self.book.config.language,
            self.spill_file,
        )?;
        self.parts.extend(forwards);
        self.endings = backwards;
        Ok(())
    }

    /// `answers` is each entry's HTML as a result.
    pub fn add_cards(&mut self, answers: Vec<Box<str>>, documents: Vec<Document>) -> Result<()> {
        let all = self.book.entries.par_iter().zip(answers).zip(documents);
        let cards = all.map(|((entry, html), text)| Card {
            id: &entry.id,
            url: address::entry_url(&entry.id),
            html,
            subject: entry.subject(text),
        });
        let part = |(number, cards)| IndexPart::new(format!("c{number}"), &cards, self.spill_file);
        let parts = cards.chunks(self.entries_per_part).enumerate().map(part);
        let parts: Vec<_> = parts.collect::<Result<_>>()?;
        self.parts.extend(parts);
        Ok(())
    }

    pub fn finish(self) -> Result<Site> {
        let Self { book, spill_file, entries_per_part, anchors, parts, endings, languages, cues } =
            self;
        // Every part's path holds this hash, so a page never mixes two builds.
        let hashes =
            Vec::from_iter(parts.iter().chain(&languages).flat_map(|part| part.hash.to_le_bytes()));
        let folder = format!("index-{:012x}", xxhash_rust::xxh3::xxh3_64(&hashes) >> 16);
        let one_file = parts.iter().map(|part| part.script.size()).sum::<usize>() < ONE_FILE_BYTES;

        let mut site = Site::new();
        let mut apart = languages;
        if one_file {
            let scripts: Result<Vec<_>, _> = parts.iter().map(|part| part.script.bytes()).collect();
            site.insert(format!("fixbook/{folder}/all.js"), spill_file.keep(scripts?.concat()));
        } else {
            apart.extend(parts.into_iter().chain(endings));
        }
        for IndexPart { name, script, .. } in apart {
            site.insert(format!("fixbook/{folder}/{name}.js"), script);
        }
        let entries = book.entries.len();
        let has_roots = stemmer::of_language(&book.config.language).gives_roots();
        let layout =
            Layout { folder, one_file, has_roots, entries, entries_per_part, anchors, cues };
        let manifest = Manifest::new(layout, &book.config.products);
        site.insert(
            address::INDEX.into(),
            IndexPart::new("index".into(), &manifest, spill_file)?.script,
        );
        Ok(site)
    }
}
