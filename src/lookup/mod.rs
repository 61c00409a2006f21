//! A paste into an answer: the known problems in it, and suggestions.
//! Twin of `web/engine/lookup.js`.

pub mod answer;
mod cache;
mod catalog;
mod download;
mod local;
mod proxy;
pub mod published;
pub mod rank;
pub mod remote;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use crate::book::version::Versions;
use crate::fulltext::snippet::snippet;
use crate::fulltext::{query, stemmer};
use crate::limits::{LIKELY_ENTRIES, NEAR_MISSES, RELATED_ENTRIES};
use crate::matcher::findings::{Finding, Findings};
use crate::scan::{InBook, Scanned};
use crate::text::regex;
use answer::{Answer, Match, Related, Suggestion};
pub use catalog::Catalog;
pub use local::open;

pub const BINARY: &str =
    "it is binary, not text; logs may be packed with gzip, zstd, xz, bzip2, zip or tar";

/// Each book judges alone. `given` has each one's versions, which come before those in the paste.
pub fn answer(
    books: &[Catalog],
    input: &str,
    scanned: Scanned,
    given: &[Versions],
) -> Result<Answer> {
    let mut answer = Answer { input: input.to_owned(), ..Answer::default() };
    if scanned.is_unreadable() {
        return Ok(Answer { error: Some(format!("cannot read {input}: {BINARY}")), ..answer });
    }
    let Scanned { books: found, mut unexplained, query_text, has_line_end, is_not_utf8, .. } =
        scanned;
    let mut matches = Vec::new();
    let mut others = Vec::new();
    for ((catalog, found), given) in books.iter().zip(found).zip(given) {
        let InBook { mut findings, mut versions } = found;
        versions.extend(given.clone());
        let claimed = std::mem::take(&mut findings.claimed);
        let shown = claimed.keys().copied().collect();
        others.extend(
            related(catalog, findings, shown, &query_text, &versions)?.into_iter().enumerate(),
        );
        for (at, finding) in claimed {
            matches.push(Match::new(catalog.entry(at)?, catalog, finding, &versions));
        }
        answer.versions.extend(versions);
        answer.report_urls.extend(catalog.head.report_url.clone());
    }
    matches.sort_by_key(|found| found.rank);
    others.sort_by_key(|(place, related)| (!related.is_likely(), *place));
    // A question may have words of failure without being an error.
    let is_typed = query::is_typed(&query_text) && !has_line_end && !looks_printed(&query_text);
    unexplained.retain(|error| error.kind.is_strong() || !is_typed);
    Ok(Answer {
        note: (matches.is_empty() && query_text.trim().is_empty()).then_some("The input is empty."),
        matches,
        related: others.into_iter().map(|(_, related)| related).collect(),
        unexplained,
        is_not_utf8,
        ..answer
    })
}

/// Nobody types a colon, a path, a quoted name or a full stop into a search box.
fn looks_printed(line: &str) -> bool {
    regex!(r#"^[^?]*(?:[:/`]| ['"\[]|\.$)[^?]*$"#).is_match(line)
}

/// The likely entries and the suggestions of one book. `shown` has the entries that match.
fn related(
    catalog: &Catalog,
    findings: Findings,
    mut shown: BTreeSet<usize>,
    query_text: &str,
    versions: &Versions,
) -> Result<Vec<Related>> {
    let Findings { likely, mut near, .. } = findings;
    let mut related = Vec::new();
    for (at, finding) in best(likely, &shown) {
        if related.len() == LIKELY_ENTRIES {
            near.insert(at, finding);
            continue;
        }
        let entry = catalog.entry(at)?;
        let found = Match::new(entry, catalog, finding, versions);
        related.push(Related::Likely(Box::new(found)));
        shown.insert(at);
    }
    // Beside an answer, entries that share a few words with a log are noise.
    let wants_words =
        !query_text.trim().is_empty() && (shown.is_empty() || query::is_typed(query_text));

    let suggestion = |at: usize| -> Result<Suggestion> {
        let entry = catalog.entry(at)?;
        Ok(Suggestion::new(entry, catalog, versions))
    };
    for (at, finding) in best(near, &shown).into_iter().take(NEAR_MISSES) {
        let miss = Some(Box::new(finding.shown));
        related.push(Related::Suggestion(Box::new(Suggestion { miss, ..suggestion(at)? })));
        shown.insert(at);
    }
    if wants_words {
        let document = |at| Ok(catalog.entry(at)?.document());
        let stemmer = stemmer::of_language(&catalog.head.language);
        let results = query::search(catalog.text_index()?, &stemmer, query_text, document)?;
        let others = results.documents.iter().filter(|at| !shown.contains(at));
        for &at in others.take(RELATED_ENTRIES.saturating_sub(related.len())) {
            let snippet = snippet(&document(at)?, &results.terms);
            related.push(Related::Suggestion(Box::new(Suggestion { snippet, ..suggestion(at)? })));
        }
    }
    Ok(related)
}

/// The findings whose entries are not yet shown, best first.
fn best(findings: BTreeMap<usize, Finding>, shown: &BTreeSet<usize>) -> Vec<(usize, Finding)> {
    let mut best: Vec<_> = findings.into_iter().filter(|(at, _)| !shown.contains(at)).collect();
    best.sort_by_key(|(_, finding)| Reverse(finding.score));
    best
}
