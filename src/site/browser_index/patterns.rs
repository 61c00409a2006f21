//! The parts of the browser's index that hold the entries' compiled messages.

use std::borrow::Cow;

use anyhow::Result;
use rayon::prelude::*;
use serde::Serialize;

use super::IndexPart;
use super::anchors::AnchorTable;
use crate::book::Entry;
use crate::book::version::Conditions;
use crate::lookup::order::Standing;
use crate::matcher::pattern::{Gap, Pattern, PatternKind, Word};
use crate::output::kinds::Kind;
use crate::site::spill_file::SpillFile;

#[derive(Serialize)]
struct PackedEntry<'a> {
    standing: Standing,
    affects: &'a Conditions,
    patterns: Vec<PackedPattern<'a>>,
    anchors: Option<Vec<u32>>,
}

pub fn parts<'a>(
    entries: &'a [Entry],
    table: &AnchorTable<'a>,
    per_part: usize,
    spill_file: &SpillFile,
) -> Result<Vec<IndexPart>> {
    // The book's `noise` comes last, and has no entry.
    let none = Entry::default();
    let part = |(number, some): (usize, &[Vec<Pattern>])| {
        let entries = entries.iter().skip(number * per_part).chain([&none]);
        let some = Vec::from_iter(entries.zip(some).map(|(entry, patterns)| PackedEntry {
            standing: Standing::of(entry),
            affects: &entry.affects,
            patterns: Vec::from_iter(patterns.iter().map(pack)),
            anchors: table.rows_of(patterns),
        }));
        IndexPart::new(format!("p{number}"), &some, spill_file)
    };
    table.compiled.patterns.par_chunks(per_part).enumerate().map(part).collect()
}

/// `web/engine/matcher/pattern.js` unpacks this. Its names are letters because a large book has millions.
#[derive(Serialize)]
pub struct PackedPattern<'a> {
    /// With a space between them.
    #[serde(rename = "w")]
    words: String,
    #[serde(rename = "t")]
    traits: Vec<u8>,
    #[serde(rename = "g")]
    gaps: Vec<PackedGap<'a>>,
    #[serde(rename = "k")]
    kind: PatternKind,
    #[serde(rename = "s")]
    source: usize,
    /// The ends of each deciding sentence.
    #[serde(rename = "c")]
    deciding: Vec<[usize; 2]>,
    #[serde(rename = "r")]
    reports: Kind,
    #[serde(skip_serializing_if = "Option::is_none")]
    code: Option<&'a str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    with: &'a [Vec<u32>],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    unless: &'a [Vec<u32>],
    #[serde(skip_serializing_if = "Option::is_none")]
    language: Option<&'a str>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum PackedGap<'a> {
    /// Always 0.
    Space(u8),
    /// Its text, boundary, holes, examples, and 1 if they are quoted.
    Other(&'a str, u8, &'a [String], Vec<PackedExample<'a>>, u8),
}

/// Its ids, weight, need and affix.
#[derive(Serialize)]
struct PackedExample<'a>(&'a [u32], u8, u8, &'a str);

pub fn pack<'a>(pattern: &'a Pattern) -> PackedPattern<'a> {
    // The browser works out a word's id from its text, unless lower-casing may have changed more
    // than its letters.
    let text = |word: &'a Word| {
        let is_plain = word.text.is_ascii();
        if is_plain { Cow::from(&*word.text) } else { format!("{}/{}", word.text, word.id).into() }
    };
    let traits = |word: &Word| word.weight * 4 + u8::from(word.stock) * 2 + u8::from(word.own);
    PackedPattern {
        words: pattern.words.iter().map(text).collect::<Vec<_>>().join(" "),
        traits: pattern.words.iter().map(traits).collect(),
        gaps: pattern.gaps.iter().map(pack_gap).collect(),
        kind: pattern.kind,
        source: pattern.source,
        deciding: pattern.deciding().map(|words| [words.start, words.end]).collect(),
        reports: pattern.reports,
        code: pattern.code.as_deref(),
        with: &pattern.with,
        unless: &pattern.unless,
        language: pattern.translated.as_ref().map(|translated| &*translated.language),
    }
}

fn pack_gap(gap: &Gap) -> PackedGap<'_> {
    if &*gap.text == " " {
        return PackedGap::Space(0);
    }
    let examples = gap
        .examples
        .iter()
        .map(|one| PackedExample(&one.ids, one.weight, one.need as u8, &one.affix));
    PackedGap::Other(
        &gap.text,
        gap.boundary as u8,
        &gap.holes,
        examples.collect(),
        gap.quoted.into(),
    )
}
