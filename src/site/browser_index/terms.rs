//! tantivy's postings as parts of the browser's index, cut by ranges of the alphabet so that a
//! word's other forms are nearly always in the same part.

use anyhow::Result;

use super::IndexPart;
use crate::fulltext::stemmer::{self, Stemmer};
use crate::fulltext::text_index::{Places, TextIndex};
use crate::parallel;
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
    let rows = parallel::try_map(&terms, |(term, places)| {
        row(index, &stemmer, term, places).map(|json| Row { json, term: term.clone() })
    })?;
    let words = terms.keys().filter(|term| term.chars().all(char::is_alphabetic));
    let bare_rows = words.map(|word| {
        let term: String = word.chars().rev().collect();
        Row { json: format!("[\"{term}\"]").into(), term }
    });
    Ok(TermParts {
        forwards: cut("t", "terms", rows, spill_file)?,
        backwards: cut("e", "endings", bare_rows.collect(), spill_file)?,
    })
}

struct Row {
    term: String,
    json: Box<str>,
}

/// The numbered parts with the rows, and one called `list` with the first term of each.
fn cut(
    letter: &str,
    list: &str,
    mut rows: Vec<Row>,
    spill_file: &SpillFile,
) -> Result<Vec<IndexPart>> {
    // The browser compares strings by UTF-16 units.
    rows.sort_by(|a, b| a.term.encode_utf16().cmp(b.term.encode_utf16()));
    let mut firsts = Vec::new();
    let mut parts = Vec::new();
    let mut rows = rows.into_iter().peekable();
    while let Some(first) = rows.next() {
        let mut json = format!("[{}", first.json);
        while let Some(row) = rows.next_if(|row| json.len() + row.json.len() <= PART_BYTES) {
            json.extend([",", &row.json]);
        }
        json.push(']');
        parts.push(IndexPart::of_json(
            format!("{letter}{}", parts.len()),
            json.as_bytes(),
            spill_file,
        ));
        firsts.push(first.term);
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
