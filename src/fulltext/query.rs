//! Scores documents by BM25 for some words. A query is only ever words: nothing in it is syntax.
//! Twin of `web/engine/fulltext.js`.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Serialize;

use super::stemmer::Stemmer;
use super::text_index::{Places, TextIndex};
use crate::limits::WORD_FORMS;

/// How a word finds its other forms. The browser gets these with the index.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Forms {
    most: usize,
    /// The forms of a word share this many letters at their start.
    stem_letters: usize,
    /// In a shorter word, one other letter makes another word.
    typo_letters: usize,
    /// What another form counts for, where the word itself counts for 1.
    other: f64,
}

pub const FORMS: Forms = Forms { most: WORD_FORMS, stem_letters: 3, typo_letters: 4, other: 0.8 };

pub struct QueryWord {
    /// Folded.
    pub text: String,
    /// It may have a slip in it.
    pub is_typed: bool,
    /// It ends what was typed, so the reader may not have finished it.
    pub is_open: bool,
}

/// What the index has for one word.
pub struct Postings {
    /// The terms that it stands for.
    pub forms: Vec<String>,
    /// For each document that has any of them, what the best one adds.
    pub impacts: BTreeMap<usize, f64>,
    /// BM25's inverse document frequency, where that of a word in one document is 1.
    pub rarity: f64,
}

pub fn postings(index: &TextIndex, stemmer: &Stemmer, word: &QueryWord) -> Result<Postings> {
    let forms = forms(index, stemmer, word)?;
    let mut impacts = BTreeMap::new();
    for (term, places) in &forms {
        let share = if *term == word.text { 1.0 } else { FORMS.other };
        for impact in index.impacts(places)? {
            let known: &mut f64 = impacts.entry(impact.document as usize).or_default();
            *known = known.max(f64::from(impact.steps) * share);
        }
    }
    let inverse =
        |having: f64| (1.0 + (index.documents() as f64 - having + 0.5) / (having + 0.5)).ln();
    let rarity = inverse(impacts.len().max(1) as f64) / inverse(1.0);
    Ok(Postings { forms: forms.into_iter().map(|(term, _)| term).collect(), impacts, rarity })
}

fn is_wordlike(word: &str) -> bool {
    word.chars().all(char::is_alphabetic)
}

fn forms(index: &TextIndex, stemmer: &Stemmer, word: &QueryWord) -> Result<Vec<(String, Places)>> {
    let text = &*word.text;
    let letters = text.chars().count();
    let inflects = is_wordlike(text) && letters >= FORMS.stem_letters;
    let stem = stemmer.stem(text);
    let start: String =
        if inflects { text.chars().take(FORMS.stem_letters).collect() } else { text.into() };
    let is_form = |(term, _): &(String, Places)| {
        term == text
            || (inflects && stemmer.stem(term) == stem)
            || (word.is_open && letters > 1 && term.starts_with(text))
    };
    let mut forms = Vec::from_iter(index.terms_from(&start)?.into_iter().filter(is_form));
    forms.sort_by_key(|(term, _)| (term != text, term.len()));

    // A code with one digit changed is another code, so only words are corrected.
    if forms.is_empty() && word.is_typed && is_wordlike(text) && letters >= FORMS.typo_letters {
        forms.extend(index.terms_near(text)?.into_iter().filter(|(term, _)| is_wordlike(term)));
    }
    forms.truncate(FORMS.most);
    Ok(forms)
}
