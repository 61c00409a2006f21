//! All that a lookup needs of a book. From the cache, an entry is read only when a paste touches
//! it, so a lookup in a large book costs little more than in a small one.

use std::io;
use std::sync::{LazyLock, OnceLock};

use anyhow::Result;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use url::Url;

use super::cache::Stored;
use crate::book::{Config, Entry, Products};
use crate::compile::Compiled;
use crate::fulltext::stemmer::{self, Stemmer};
use crate::fulltext::text_index::TextIndex;
use crate::matcher::anchors::Anchors;
use crate::matcher::pattern::Pattern;
use crate::matcher::search::Messages;
use crate::output::versions::Detector;
use crate::rank::Subjects;
use crate::rank::subject::Subject;

/// The pieces in the cache: these two, then each entry and its patterns.
const HEAD: usize = 0;
const TEXT_INDEX: usize = 1;

fn entry_piece(at: usize) -> usize {
    2 + 2 * at
}

fn patterns_piece(at: usize) -> usize {
    entry_piece(at) + 1
}

/// Makes the same catalog from the sources. `None` if they are no longer the same.
pub type Reload = Box<dyn FnOnce() -> Option<Catalog> + Send>;

pub struct Catalog {
    pub head: Head,
    /// The site as it was given, if it is one of several.
    pub label: Option<String>,
    detector: Detector,
    contents: Contents,
    text_index: OnceLock<TextIndex>,
}

#[derive(Serialize, Deserialize)]
pub struct Head {
    pub base_url: Option<String>,
    pub report_url: Option<String>,
    pub language: String,
    /// The folder that its site is built into.
    pub output: String,
    pub products: Products,
    pub entries: usize,
    anchors: Anchors,
    noise: Vec<Pattern>,
}

enum Contents {
    Loaded { entries: Vec<Entry>, patterns: Vec<Vec<Pattern>> },
    Cached(Box<Cached>),
}

struct Cached {
    stored: Stored,
    entries: Vec<OnceLock<Box<Entry>>>,
    patterns: Vec<OnceLock<Vec<Pattern>>>,
    /// Made only if a piece turns out to be damaged.
    fresh: LazyLock<Option<Catalog>, Reload>,
}

impl Catalog {
    pub fn new(entries: Vec<Entry>, config: &Config) -> Self {
        let Compiled { mut patterns, anchors, .. } = config.compile(&entries);
        let noise = patterns.split_off(entries.len()).concat();
        let head = Head {
            base_url: config.base_url.clone(),
            report_url: config.report_url.clone(),
            output: config.output.clone(),
            language: config.language.clone(),
            products: config.products.clone(),
            entries: entries.len(),
            anchors,
            noise,
        };
        Self::assemble(head, Contents::Loaded { entries, patterns })
    }

    /// `None` if even the head is damaged.
    pub fn from_cache(stored: Stored, reload: Reload) -> Option<Self> {
        let head: Head = postcard::from_bytes(&stored.piece(HEAD)?).ok()?;
        let cached = Cached {
            stored,
            entries: vec![OnceLock::new(); head.entries],
            patterns: vec![OnceLock::new(); head.entries],
            fresh: LazyLock::new(reload),
        };
        Some(Self::assemble(head, Contents::Cached(Box::new(cached))))
    }

    fn assemble(head: Head, contents: Contents) -> Self {
        let detector = Detector::new(head.products.detect_rules());
        Self { head, label: None, detector, contents, text_index: OnceLock::new() }
    }

    /// What the cache keeps.
    pub fn pieces(&self) -> Result<Vec<Vec<u8>>> {
        let of_entry = |at| {
            Ok([serde_json::to_vec(self.entry(at)?)?, postcard::to_stdvec(self.patterns(at)?)?])
        };
        let entries: Result<Vec<_>> =
            (0..self.head.entries).into_par_iter().map(of_entry).collect();
        let mut pieces = vec![postcard::to_stdvec(&self.head)?];
        pieces.push(postcard::to_stdvec(&self.text_index()?.files()?)?);
        pieces.extend(entries?.into_iter().flatten());
        Ok(pieces)
    }

    pub fn entry(&self, at: usize) -> io::Result<&Entry> {
        match &self.contents {
            Contents::Loaded { entries, .. } => Ok(&entries[at]),
            Contents::Cached(cached) => {
                let decode = |bytes: &[u8]| serde_json::from_slice(bytes).ok();
                match cached.read(&cached.entries[at], entry_piece(at), decode) {
                    Some(entry) => Ok(entry),
                    None => cached.fresh()?.entry(at),
                }
            }
        }
    }

    /// An address that is relative to the site, made whole if the site's own is known.
    pub fn url(&self, address: &str) -> String {
        let base = self.head.base_url.as_deref().unwrap_or_default();
        let whole = Url::parse(base).and_then(|base| base.join(address));
        whole.map_or_else(|_| address.to_owned(), String::from)
    }
}

impl Subjects for Catalog {
    fn text_index(&self) -> Result<&TextIndex> {
        if let Some(index) = self.text_index.get() {
            return Ok(index);
        }
        let index = match &self.contents {
            Contents::Loaded { entries, .. } => {
                TextIndex::build(&Vec::from_par_iter(entries.par_iter().map(Entry::document)))?
            }
            Contents::Cached(cached) => match cached.stored.piece(TEXT_INDEX) {
                Some(bytes) => TextIndex::from_files(&postcard::from_bytes(&bytes)?)?,
                None => return cached.fresh()?.text_index(),
            },
        };
        Ok(self.text_index.get_or_init(|| index))
    }

    fn stemmer(&self) -> Stemmer {
        stemmer::of_language(&self.head.language)
    }

    fn subject(&self, at: usize) -> Result<Subject> {
        let entry = self.entry(at)?;
        Ok(entry.subject(entry.document()))
    }
}

impl Messages for Catalog {
    fn anchors(&self) -> &Anchors {
        &self.head.anchors
    }

    fn noise(&self) -> usize {
        self.head.entries
    }

    fn detector(&self) -> Option<&Detector> {
        Some(&self.detector)
    }

    fn is_minor(&self, at: usize) -> io::Result<bool> {
        Ok(self.entry(at)?.is_minor())
    }

    fn patterns(&self, at: usize) -> io::Result<&[Pattern]> {
        match &self.contents {
            _ if at == self.head.entries => Ok(&self.head.noise),
            Contents::Loaded { patterns, .. } => Ok(&patterns[at]),
            Contents::Cached(cached) => {
                let decode = |bytes: &[u8]| postcard::from_bytes(bytes).ok();
                match cached.read(&cached.patterns[at], patterns_piece(at), decode) {
                    Some(patterns) => Ok(patterns),
                    None => cached.fresh()?.patterns(at),
                }
            }
        }
    }
}

impl Cached {
    /// A piece, which is kept in `slot` once it has been read. `None` if it is damaged.
    fn read<'a, T>(
        &self,
        slot: &'a OnceLock<T>,
        piece: usize,
        decode: impl Fn(&[u8]) -> Option<T>,
    ) -> Option<&'a T> {
        if let Some(value) = slot.get() {
            return Some(value);
        }
        let value = decode(&self.stored.piece(piece)?)?;
        Some(slot.get_or_init(|| value))
    }

    fn fresh(&self) -> io::Result<&Catalog> {
        let why = "the cache is damaged, and the book changed while it was read; try again";
        self.fresh.as_ref().ok_or_else(|| io::Error::other(why))
    }
}
