//! All that a lookup needs of a book. Read from the cache, an entry is decoded only when a paste
//! touches it, so a lookup in a large book costs little more than in a small one.

use std::io::{self, Read};
use std::ops::Range;
use std::sync::OnceLock;

use anyhow::Result;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::book::{Config, Entry, Products};
use crate::matching::anchors::Anchors;
use crate::matching::compile;
use crate::matching::detect::Detector;
use crate::matching::pattern::Pattern;
use crate::matching::scan::Messages;
use crate::matching::stream::{self, Scanned};
use crate::search::document::document;
use crate::search::index::{Files, TextIndex};

pub struct Catalog {
    pub head: Head,
    detector: Detector,
    slots: Vec<Slot>,
    text_index: OnceLock<TextIndex>,
    /// The encoded form, where this came from the cache.
    stored: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
pub struct Head {
    pub base_url: Option<String>,
    pub report_url: Option<String>,
    pub language: String,
    pub products: Products,
    anchors: Anchors,
}

#[derive(Default)]
struct Slot {
    entry: OnceLock<Box<Entry>>,
    patterns: OnceLock<Vec<Pattern>>,
}

/// The encoded form is a table of where each piece ends, then the pieces: the head, the text
/// index, and each entry with its patterns. The table starts with its own length.
const HEAD: usize = 0;
const TEXT_INDEX: usize = 1;
const FIRST_ENTRY: usize = 2;

fn piece(stored: &[u8], number: usize) -> &[u8] {
    let read = |at: usize| Some(u64::from_le_bytes(*stored.get(at * 8..)?.first_chunk()?) as usize);
    let range = || -> Option<Range<usize>> { Some(read(number)?..read(number + 1)?) };
    range().and_then(|range| stored.get(range)).unwrap_or_default()
}

impl Catalog {
    pub fn new(entries: Vec<Entry>, config: &Config) -> Self {
        let (patterns, anchors) = compile::book(&entries);
        let slots = entries.into_iter().zip(patterns).map(|(entry, patterns)| Slot {
            entry: Box::new(entry).into(),
            patterns: patterns.into(),
        });
        let Config { base_url, report_url, language, products, .. } = config.clone();
        Self::assemble(
            Head { base_url, report_url, language, products, anchors },
            slots.collect(),
            Vec::new(),
        )
    }

    fn assemble(head: Head, slots: Vec<Slot>, stored: Vec<u8>) -> Self {
        Self {
            detector: Detector::new(&head.products),
            head,
            slots,
            text_index: OnceLock::new(),
            stored,
        }
    }

    pub fn encode(&self) -> Result<Vec<u8>> {
        let of_entry =
            |at| Ok([serde_json::to_vec(self.entry(at))?, postcard::to_stdvec(self.patterns(at))?]);
        let entries = (0..self.len()).into_par_iter().map(of_entry).collect::<Result<Vec<_>>>()?;
        let first =
            [postcard::to_stdvec(&self.head)?, postcard::to_stdvec(&self.text_index()?.files()?)?];
        let pieces: Vec<_> = first.iter().chain(entries.iter().flatten()).collect();
        let mut end = (pieces.len() + 1) * 8;
        let mut stored = (end as u64).to_le_bytes().to_vec();
        for piece in &pieces {
            end += piece.len();
            stored.extend((end as u64).to_le_bytes());
        }
        pieces.into_iter().for_each(|piece| stored.extend(piece));
        Ok(stored)
    }

    /// `stored` has passed the cache's checksum, so its pieces will decode.
    pub fn decode(stored: Vec<u8>) -> Option<Self> {
        let pieces = (u64::from_le_bytes(*stored.first_chunk()?) as usize / 8).checked_sub(1)?;
        let slots = (FIRST_ENTRY..pieces).step_by(2).map(|_| Slot::default()).collect();
        Some(Self::assemble(postcard::from_bytes(piece(&stored, HEAD)).ok()?, slots, stored))
    }

    pub fn len(&self) -> usize {
        self.slots.len()
    }

    pub fn entry(&self, at: usize) -> &Entry {
        self.slots[at].entry.get_or_init(|| {
            serde_json::from_slice(piece(&self.stored, FIRST_ENTRY + 2 * at)).unwrap_or_default()
        })
    }

    pub fn text_index(&self) -> Result<&TextIndex> {
        if let Some(index) = self.text_index.get() {
            return Ok(index);
        }
        let index = match self.stored.is_empty() {
            true => TextIndex::build(
                &(0..self.len())
                    .into_par_iter()
                    .map(|at| document(self.entry(at)))
                    .collect::<Vec<_>>(),
            )?,
            false => TextIndex::from_files(&postcard::from_bytes::<Files>(piece(
                &self.stored,
                TEXT_INDEX,
            ))?)?,
        };
        Ok(self.text_index.get_or_init(|| index))
    }

    pub fn scan(&self, paste: impl Read) -> io::Result<Scanned> {
        stream::scan(paste, self, &self.detector)
    }

    pub fn url(&self, entry: &Entry) -> String {
        format!("{}{}", self.head.base_url.as_deref().unwrap_or_default(), entry.url)
    }
}

impl Messages for Catalog {
    fn anchors(&self) -> &Anchors {
        &self.head.anchors
    }

    fn patterns(&self, at: usize) -> &[Pattern] {
        self.slots[at].patterns.get_or_init(|| {
            postcard::from_bytes(piece(&self.stored, FIRST_ENTRY + 2 * at + 1)).unwrap_or_default()
        })
    }
}
