//! tantivy's postings as parts of the browser's index, cut by ranges of the alphabet so that a
//! word's other forms are nearly always in the same part.

use anyhow::Result;
use frostem::Stemmer;
use rayon::prelude::*;

use super::Part;
use crate::fulltext::index::TextIndex;
use crate::fulltext::stemmer;

const PART_BYTES: usize = 12_000;

pub struct TermParts {
    pub forwards: Vec<Part>,
    /// The words spelt backwards, so that one whose start is mistyped is found by its end. An index
    /// in one file needs none.
    pub backwards: Vec<Part>,
}

pub fn parts(index: &TextIndex, language: &str) -> Result<TermParts> {
    let stemmer = stemmer::of_language(language);
    let terms = sorted(index.terms_from("")?);
    let rows: Result<Vec<_>> = terms.par_iter().map(|term| row(index, &stemmer, term)).collect();
    let words = terms.iter().filter(|term| term.chars().all(char::is_alphabetic));
    let reversed = sorted(words.map(|word| word.chars().rev().collect()));
    let bare_rows = reversed.iter().map(|word| format!("[\"{word}\"]")).collect();
    Ok(TermParts {
        forwards: cut("t", "terms", &terms, rows?)?,
        backwards: cut("e", "endings", &reversed, bare_rows)?,
    })
}

/// The browser compares strings by UTF-16 units.
fn sorted(terms: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut terms = Vec::from_iter(terms);
    terms.sort_by(|a, b| a.encode_utf16().cmp(b.encode_utf16()));
    terms
}

/// The numbered parts with the rows, and one called `list` with the first term of each.
fn cut(letter: &str, list: &str, terms: &[String], rows: Vec<String>) -> Result<Vec<Part>> {
    let mut firsts = Vec::new();
    let mut bodies: Vec<String> = Vec::new();
    for (term, row) in terms.iter().zip(rows) {
        match bodies.last_mut().filter(|body| body.len() + row.len() <= PART_BYTES) {
            Some(body) => body.extend([",", &row]),
            None => {
                firsts.push(term);
                bodies.push(row);
            }
        }
    }
    let mut parts = Vec::new();
    for (number, body) in bodies.into_iter().enumerate() {
        parts.push(Part { name: format!("{letter}{number}"), json: format!("[{body}]").into() });
    }
    parts.push(Part::new(list.into(), &firsts)?);
    Ok(parts)
}

/// As JSON: the term, its stem if that differs, and for each entry that has it, the distance from
/// the entry before and the impact.
fn row(index: &TextIndex, stemmer: &Stemmer, term: &str) -> Result<String> {
    let stem = stemmer.stem(term);
    let stem = if stem == term { "" } else { &stem };
    let mut postings = Vec::new();
    let mut previous = 0;
    for impact in index.impacts(term)? {
        postings.extend([impact.document - previous, impact.steps]);
        previous = impact.document;
    }
    Ok(serde_json::to_string(&(term, stem, postings))?)
}
