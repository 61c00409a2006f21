//! The parts of the browser's index that find messages: anchors, their filter, and patterns.

use base64::Engine;
use rayon::prelude::*;
use serde_json::{Value, json};

use super::{ENTRIES_PER_PART, Part};
use crate::book::Entry;
use crate::matching::anchors::Anchors;
use crate::matching::pattern::{Gap, Pattern};
use crate::matching::rank::Standing;
use crate::matching::tokens::pair;

const ANCHORS_PER_PART: usize = 128;
/// One pair in about 300 passes the filter in vain.
const FILTER_BITS_PER_KEY: usize = 12;
const FILTER_PROBES: u32 = 8;

/// Flat lists of key, entry and pattern. A key's low bits name its part, and are left out of it.
pub fn anchor_parts(anchors: &Anchors) -> Vec<Part> {
    let count = anchors.all.len().div_ceil(ANCHORS_PER_PART).next_power_of_two();
    let mut parts = vec![Vec::new(); count];
    for anchor in &anchors.all {
        parts[anchor.key as usize % count].extend([
            anchor.key / count as u32,
            anchor.entry,
            anchor.pattern,
        ]);
    }
    parts
        .into_iter()
        .enumerate()
        .map(|(number, part)| (format!("a{number}"), json!(part).to_string().into()))
        .collect()
}

/// A Bloom filter of all keys, which saves a long log from fetching every part.
pub fn filter_part(anchors: &Anchors) -> Part {
    let keys = anchors.all.chunk_by(|a, b| a.key == b.key).map(|same| same[0].key);
    let mut bytes = vec![0u8; keys.clone().count() * FILTER_BITS_PER_KEY / 8 + 1];
    for bit in keys.flat_map(|key| (1..=FILTER_PROBES).map(move |probe| pair(probe, key) as usize))
    {
        let bit = bit % (bytes.len() * 8);
        bytes[bit / 8] |= 1 << (bit % 8);
    }
    let bits = base64::engine::general_purpose::STANDARD.encode(bytes);
    ("filter".into(), json!({"probes": FILTER_PROBES, "bits": bits}).to_string().into())
}

pub fn pattern_parts(entries: &[Entry], patterns: &[Vec<Pattern>]) -> Vec<Part> {
    let packed = |(entry, patterns): (&Entry, &Vec<Pattern>)| json!({"standing": Standing::of(entry), "affects": entry.affects, "patterns": Value::from_iter(patterns.iter().map(pack))});
    let chunks =
        entries.par_chunks(ENTRIES_PER_PART).zip(patterns.par_chunks(ENTRIES_PER_PART)).enumerate();
    chunks
        .map(|(number, (entries, patterns))| {
            (
                format!("p{number}"),
                Value::from_iter(entries.iter().zip(patterns).map(packed)).to_string().into(),
            )
        })
        .collect()
}

/// `web/engine/pattern.js` unpacks this. The browser works out a word's id from its text,
/// except where lower-casing changed more than its letters.
fn pack(pattern: &Pattern) -> Value {
    let words = pattern.words.iter().map(|word| match word.text.is_ascii() {
        true => word.text.clone(),
        false => format!("{}/{}", word.text, word.id),
    });
    let traits = pattern
        .words
        .iter()
        .map(|word| word.weight * 4 + u8::from(word.stock) * 2 + u8::from(word.own));
    json!([
        words.collect::<Vec<_>>().join(" "),
        traits.collect::<Vec<_>>(),
        Value::from_iter(pattern.gaps.iter().map(pack_gap)),
        pattern.literal,
        pattern.code,
        pattern.with,
        pattern.unless,
    ])
}

fn pack_gap(gap: &Gap) -> Value {
    let examples =
        gap.examples.iter().map(|example| json!([example.ids, example.weight, example.required]));
    match &*gap.text {
        " " => json!(0),
        text => json!([text, gap.boundary as u8, gap.holes, Value::from_iter(examples)]),
    }
}
