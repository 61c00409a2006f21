//! tantivy's postings as parts of the browser's index, cut by ranges of the alphabet so that a
//! word's other forms are in the same part: always in English, and nearly always in other languages.

use anyhow::Result;
use rayon::prelude::*;

use super::IndexPart;
use crate::fulltext::stemmer::{self, Stemmer, root};
use crate::fulltext::text_index::{Places, TextIndex};
use crate::site::spill_file::SpillFile;

const PART_BYTES: usize = 12_000;

pub struct TermParts {
    pub forwards: Vec<IndexPart>,
    /// The words spelt backwards, so that one whose start is mistyped is found by its end. An index
    /// in one file needs none.
    pub backwards: Vec<IndexPart>,
}

pub fn parts(index: &TextIndex, language: &str, spill_file: &SpillFile) -> Result<TermParts> {
    let stemmer = stemmer::of_language(language);
    let terms = index.terms_from("")?;
    let rows = terms.par_iter().map(|(term, places)| {
        let key = if stemmer.gives_roots() { root(term) } else { term };
        row(index, &stemmer, term, places).map(|json| Row { json, key: key.to_owned() })
    });
    let rows = rows.collect::<Result<_>>()?;
    let words = terms.keys().filter(|term| term.chars().all(char::is_alphabetic));
    let bare_rows = words.map(|word| {
        let term: String = word.chars().rev().collect();
        Row { json: format!("[\"{term}\"]").into(), key: term }
    });
    Ok(TermParts {
        forwards: cut("t", "terms", rows, spill_file)?,
        backwards: cut("e", "endings", bare_rows.collect(), spill_file)?,
    })
}

struct Row {
    /// What the browser looks it up by.
    key: String,
    json: Box<str>,
}

/// The numbered parts with the rows, and one called `list` with as much of the first key of
/// each as sets it apart from the key before.
fn cut(
    letter: &str,
    list: &str,
    mut rows: Vec<Row>,
    spill_file: &SpillFile,
) -> Result<Vec<IndexPart>> {
    // The browser compares strings by UTF-16 units.
    rows.sort_by(|a, b| a.key.encode_utf16().cmp(b.key.encode_utf16()));
    let mut firsts = Vec::new();
    let mut parts = Vec::new();
    let joined = |same: &[Row]| Row {
        key: same[0].key.clone(),
        json: Vec::from_iter(same.iter().map(|row| &*row.json)).join(",").into(),
    };
    let mut rows = rows.chunk_by(|a, b| a.key == b.key).map(joined).peekable();
    let mut last = String::new();
    while let Some(first) = rows.next() {
        let shared = first.key.chars().zip(last.chars()).take_while(|(a, b)| a == b).count();
        firsts.push(String::from_iter(first.key.chars().take(shared + 1)));
        last = first.key;
        let mut json = format!("[{}", first.json);
        while let Some(row) = rows.next_if(|row| json.len() + row.json.len() <= PART_BYTES) {
            json.extend([",", &row.json]);
            last = row.key;
        }
        json.push(']');
        parts.push(IndexPart::of_json(
            format!("{letter}{}", parts.len()),
            json.as_bytes(),
            spill_file,
        ));
    }
    parts.push(IndexPart::new(list.into(), &firsts, spill_file)?);
    Ok(parts)
}

/// As JSON: the term, its stem if that differs, and for each entry that has it, the distance from
/// the entry before and the impact.
fn row(index: &TextIndex, stemmer: &Stemmer, term: &str, places: &Places) -> Result<Box<str>> {
    let stem = stemmer.stem(term);
    let stem = if stem == term { "" } else { &stem };
    let mut postings = Vec::new();
    let mut previous = 0;
    for impact in index.impacts(places)? {
        postings.extend([impact.document - previous, impact.steps]);
        previous = impact.document;
    }
    Ok(serde_json::to_string(&(term, stem, postings))?.into())
}
