//! The translations of messages, in a part for each language. The browser fetches one only for a
//! paste that has one of its cues, so they cost other readers next to nothing.

use std::collections::BTreeMap;

use anyhow::Result;
use rayon::prelude::*;

use super::IndexPart;
use super::anchors::Filter;
use super::patterns::pack;
use crate::compile::Compiled;
use crate::matcher::anchors::Anchor;
use crate::site::spill_file::SpillFile;

/// A word passes in vain once in 100,000 times.
const BITS_PER_CUE: usize = 24;

/// The parts, and the cues of each. A row has an anchor's key, the entry, the pattern's position in
/// it, and the pattern.
pub fn parts(compiled: &Compiled, spill_file: &SpillFile) -> Result<(Vec<IndexPart>, Vec<Filter>)> {
    let mut languages: BTreeMap<&str, Vec<_>> = BTreeMap::new();
    for anchor in &compiled.anchors.all {
        let pattern = &compiled.patterns[anchor.entry as usize][anchor.pattern as usize];
        if let Some(translated) = &pattern.translated {
            let rows = languages.entry(&translated.language).or_default();
            rows.push((anchor, pattern, translated.cue));
        }
    }
    let languages = Vec::from_iter(languages.into_values());
    let part = |(number, rows): (usize, &Vec<_>)| {
        let row = |&(anchor, pattern, _): &(&Anchor, _, u32)| {
            (anchor.key, anchor.entry, anchor.pattern, pack(pattern))
        };
        let packed = Vec::from_iter(rows.iter().map(row));
        let cues = Filter::new(rows.iter().map(|row| row.2).collect(), BITS_PER_CUE);
        Ok((IndexPart::new(format!("language{number}"), &packed, spill_file)?, cues))
    };
    languages.par_iter().enumerate().map(part).collect()
}
