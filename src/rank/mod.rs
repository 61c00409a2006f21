//! Decides everything below a match: which entry is likely, and the order of the suggestions.
//!
//!     input → candidates, by words and by alignment → signals → model → probabilities
//!
//! The twins are in `web/engine/rank/`.

mod candidates;
pub mod input;
pub mod model;
mod signals;
pub mod subject;
mod words;

use std::collections::HashSet;

use anyhow::Result;

use crate::diagnose::Unexplained;
use crate::fulltext::query::{self, Postings, QueryWord};
use crate::fulltext::stemmer::Stemmer;
use crate::fulltext::text_index::TextIndex;
use crate::limits::{ERROR_LINE_CHARACTERS, LIKELY_ENTRIES, SMALL_BOOK_ENTRIES};
use crate::matcher::findings::{Finding, Findings};
use crate::matcher::quotes::Quote;
use input::Input;
pub use input::InputLine;
use model::{MODEL, Values};
use signals::{Entrant, Evidence};
use subject::{Subject, Wording};

/// Of a message's lines in a long log, the ranker reads so many.
const ALIGNED_LINES: usize = 5;

/// A book, as far as ranking needs it. Entries are known by their position.
pub trait Subjects {
    fn text_index(&self) -> Result<&TextIndex>;
    fn stemmer(&self) -> Stemmer;
    fn subject(&self, entry: usize) -> Result<Subject>;
}

#[derive(Default)]
pub struct Ranking {
    /// The likely ones first, and then by probability.
    pub entries: Vec<Ranked>,
    /// The terms of the index that the input stood for, to mark in snippets.
    pub terms: HashSet<String>,
}

pub struct Ranked {
    pub entry: usize,
    pub is_likely: bool,
    pub odds: Odds,
    /// The best alignment of its messages.
    pub near: Option<Finding>,
    /// The line of the input that it shares most with.
    pub line: Option<InputLine>,
}

#[derive(Debug, Clone, Default)]
pub struct Odds {
    pub probability: f64,
    pub values: Values,
}

/// `lines` are those of the input that no match accounts for.
pub fn rank(
    book: &impl Subjects,
    findings: &Findings,
    lines: &[InputLine],
    errors: &[Unexplained],
) -> Result<Ranking> {
    let mut near = findings.near.clone();
    near.retain(|entry, _| !findings.claimed.contains_key(entry));
    let aligned = candidates::by_alignment(&near);
    let open =
        Vec::from_iter(aligned.iter().map(|entry| &near[entry]).filter(|found| !found.is_barred()));
    let quoted = open.iter().flat_map(|found| found.shown.quotes.iter().take(ALIGNED_LINES));
    let input = Input::new(lines.to_vec(), errors, quoted.map(line_of));
    let is_matched = !findings.claimed.is_empty();
    // Where matches explain all, words would only bring noise, and cost the browser downloads.
    let is_explained = is_matched && errors.is_empty() && open.is_empty();
    let searched = if is_explained { Vec::new() } else { search(book, &input)? };
    let mut scores = candidates::by_words(&searched);
    scores.retain(|one| !findings.claimed.contains_key(&one.entry));

    // Someone who types a search also wants a list, but in a large book each entry is a download.
    let wants_list =
        input.is_question && book.text_index()?.documents() as usize <= SMALL_BOOK_ENTRIES;
    let entries = candidates::joined(&scores, &aligned, wants_list);
    let subjects = entries.iter().map(|&entry| book.subject(entry)).collect::<Result<Vec<_>>>()?;
    let wordings = Vec::from_iter(subjects.iter().map(Wording::of));
    let evidence = Evidence::new(&input, &searched, is_matched);
    let is_open = |at: &usize| !near.get(&entries[*at]).is_some_and(Finding::is_barred);
    let ranked = |(at, &entry): (usize, &usize)| {
        let score_of = |is_own| {
            scores.iter().find(|one| (one.entry == entry) == is_own).map_or(0.0, |one| one.score)
        };
        let rivals = (0..entries.len()).filter(|other| *other != at).filter(is_open);
        let values = evidence.values(&Entrant {
            subject: &subjects[at],
            wording: &wordings[at],
            rivals: rivals.map(|other| &wordings[other]).collect(),
            score: score_of(true),
            next_score: score_of(false),
            lines: near.get(&entry).map(|found| found.shown.lines),
            resemblance: near
                .get(&entry)
                .map(|found| found.shown.grounds.judgement.resemblance)
                .unwrap_or_default(),
        });
        Ranked {
            entry,
            is_likely: false,
            odds: Odds { probability: 0.0, values },
            near: near.get(&entry).cloned(),
            line: evidence.best_line(&wordings[at]).map(|line| input.lines[line].clone()),
        }
    };
    let mut entries = Vec::from_iter(entries.iter().enumerate().map(ranked));
    decide(&mut entries);
    // An entry that shares only everyday words with a log is noise.
    entries.retain(|one| {
        let has_rare_word =
            scores.iter().any(|scored| scored.entry == one.entry && scored.has_rare_word);
        has_rare_word
            || input.is_question
            || one.near.is_some()
            || one.odds.probability >= MODEL.slight
    });
    let terms = searched.into_iter().flat_map(|(_, postings)| postings.forms).collect();
    Ok(Ranking { entries, terms })
}

fn line_of(quote: &Quote) -> InputLine {
    let text = quote.line().chars().take(ERROR_LINE_CHARACTERS).collect();
    InputLine { number: quote.number, text, is_failure: false }
}

fn search(book: &impl Subjects, input: &Input) -> Result<Vec<(QueryWord, Postings)>> {
    if input.lines.is_empty() {
        return Ok(Vec::new());
    }
    let (index, stemmer) = (book.text_index()?, book.stemmer());
    let with_postings = |word| query::postings(index, &stemmer, &word).map(|found| (word, found));
    input.words(index.documents() as usize).into_iter().map(with_postings).collect()
}

/// Entries compete for the input. Once one is likely, those that are aligned in other lines compete
/// for these, since a log may have several problems.
fn decide(entries: &mut [Ranked]) {
    let odds = |one: &Ranked| MODEL.odds(&one.odds.values);
    entries.sort_by(|a, b| odds(b).total_cmp(&odds(a)).then(a.entry.cmp(&b.entry)));
    let is_open = |one: &Ranked| !one.near.as_ref().is_some_and(Finding::is_barred);
    let mut field = Vec::from_iter((0..entries.len()).filter(|&at| is_open(&entries[at])));
    for _ in 0..LIKELY_ENTRIES {
        let all = field.iter().fold(1.0, |sum, &at| sum + odds(&entries[at]));
        for &at in &field {
            entries[at].odds.probability = odds(&entries[at]) / all;
        }
        let Some(&best) = field.first().filter(|&&at| entries[at].odds.probability >= MODEL.likely)
        else {
            break;
        };
        entries[best].is_likely = true;
        let place = |at: usize| entries[at].near.as_ref().map(|found| found.shown.lines);
        let is_apart = |(a, b): ([u64; 2], [u64; 2])| a[1] < b[0] || b[1] < a[0];
        field.retain(|&at| place(at).zip(place(best)).is_some_and(is_apart));
    }
    entries.sort_by_key(|one| !one.is_likely);
}
