//! The parts that lead from a paste's pairs of words to patterns, and the filters that save the
//! browser from fetching most of them. `web/engine/matcher/candidates.js` reads them.

use anyhow::Result;
use base64::Engine;
use rayon::prelude::*;
use serde::Serialize;

use super::IndexPart;
use crate::compile::Compiled;
use crate::matcher::anchors::Anchor;
use crate::matcher::pattern::Pattern;
use crate::output::tokens::pair;
use crate::site::spill_file::SpillFile;

const ANCHORS_PER_PART: usize = 128;
/// One pair in about 300 passes its filter in vain, and one word in 18.
const BITS_PER_PAIR: usize = 12;
const BITS_PER_WORD: usize = 6;
/// A paste that has only one of a pattern's anchors, of so many or more, mostly has it by chance.
const MANY_ANCHORS: u8 = 3;
/// In a table of messages, each row may share a pair with all the others.
const ANCHORS_BESIDE_ENTRY: usize = 256;

/// The key, the entry, and twice the pattern's number, plus one if it has many anchors.
type Row = [u32; 3];

pub struct AnchorTable<'a> {
    pub compiled: &'a Compiled,
    /// How many anchors each pattern of each entry has.
    counts: Vec<Vec<u8>>,
}

/// What the browser must know before it fetches any part.
#[derive(Serialize)]
pub struct AnchorLayout {
    parts: usize,
    singles: Vec<u32>,
    /// Those that stand in some anchor, as a reader's names and numbers seldom do.
    words: Filter,
}

/// A Bloom filter.
#[derive(Serialize)]
pub struct Filter {
    probes: u32,
    /// In base 64.
    bits: String,
}

impl Filter {
    pub fn new(mut keys: Vec<u32>, bits_per_key: usize) -> Self {
        keys.sort_unstable();
        keys.dedup();
        let probes = bits_per_key as u32 * 2 / 3;
        let mut bytes = vec![0u8; keys.len() * bits_per_key / 8 + 1];
        for bit in keys.iter().flat_map(|&key| (1..=probes).map(move |probe| pair(probe, key))) {
            let bit = bit as usize % (bytes.len() * 8);
            bytes[bit / 8] |= 1 << (bit % 8);
        }
        Self { probes, bits: base64::engine::general_purpose::STANDARD.encode(bytes) }
    }
}

impl<'a> AnchorTable<'a> {
    pub fn new(compiled: &'a Compiled) -> Self {
        let mut counts = Vec::from_iter(compiled.patterns.iter().map(|all| vec![0u8; all.len()]));
        for anchor in &compiled.anchors.all {
            let count = &mut counts[anchor.entry as usize][anchor.pattern as usize];
            *count = count.saturating_add(1);
        }
        Self { compiled, counts }
    }

    fn part_count(&self) -> usize {
        self.compiled.anchors.all.len().div_ceil(ANCHORS_PER_PART).next_power_of_two()
    }

    fn row(&self, anchor: &Anchor) -> Row {
        let has_many = self.counts[anchor.entry as usize][anchor.pattern as usize] >= MANY_ANCHORS;
        [anchor.key, anchor.entry, anchor.pattern * 2 + u32::from(has_many)]
    }

    /// Flat lists of rows. A key's low bits name its part, and are left out of it. The last part is
    /// a filter of all keys, which saves a long log from fetching every other.
    pub fn parts(&self, spill_file: &SpillFile) -> Result<Vec<IndexPart>> {
        let (all, count) = (&self.compiled.anchors.all, self.part_count());
        let mut parts = vec![Vec::new(); count];
        for [key, entry, pattern] in all.iter().map(|anchor| self.row(anchor)) {
            parts[key as usize % count].extend([key / count as u32, entry, pattern]);
        }
        let filter = Filter::new(all.iter().map(|anchor| anchor.key).collect(), BITS_PER_PAIR);
        let part = |(number, rows)| IndexPart::new(format!("a{number}"), &rows, spill_file);
        let mut parts: Vec<_> =
            parts.into_par_iter().enumerate().map(part).collect::<Result<_>>()?;
        parts.push(IndexPart::new("filter".into(), &filter, spill_file)?);
        Ok(parts)
    }

    /// The rows of all the pairs in these patterns, flat. With them, the browser need not fetch a
    /// part for each pair of a paste that has this message. `None` if there are too many.
    pub fn rows_of(&self, patterns: &[Pattern]) -> Option<Vec<u32>> {
        let mut keys = Vec::from_iter(patterns.iter().flat_map(Pattern::pairs).map(|(_, key)| key));
        keys.sort_unstable();
        keys.dedup();
        let anchors = keys.into_iter().flat_map(|key| self.compiled.anchors.with_key(key));
        let rows =
            Vec::from_iter(anchors.take(ANCHORS_BESIDE_ENTRY).map(|anchor| self.row(anchor)));
        (rows.len() < ANCHORS_BESIDE_ENTRY).then(|| rows.into_flattened())
    }

    pub fn layout(&self) -> AnchorLayout {
        let Compiled { patterns, anchors, .. } = self.compiled;
        let is_anchor =
            |&[first, second]: &[u32; 2]| !anchors.with_key(pair(first, second)).is_empty();
        let words = patterns
            .par_iter()
            .flat_map_iter(|all| all.iter().flat_map(neighbours).filter(is_anchor).flatten());
        AnchorLayout {
            parts: self.part_count(),
            singles: anchors.singles.clone(),
            words: Filter::new(words.collect(), BITS_PER_WORD),
        }
    }
}

/// All that an anchor can be made of: two words, or a word and the value beside it.
fn neighbours(pattern: &Pattern) -> impl Iterator<Item = [u32; 2]> {
    let values = |gap: usize| pattern.gaps[gap].examples.iter().flat_map(|example| &example.ids);
    pattern.words.iter().enumerate().flat_map(move |(at, word)| {
        let next = pattern.words.get(at + 1).map(|next| &next.id);
        let after = values(at + 1).chain(next).map(|&id| [word.id, id]);
        values(at).map(|&id| [id, word.id]).chain(after)
    })
}
