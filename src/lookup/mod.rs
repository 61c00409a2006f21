//! A paste into an answer: the known problems in it, and suggestions.
//! Twin of `web/engine/lookup.js`.

pub mod answer;
mod cache;
mod catalog;
mod download;
mod in_body;
mod local;
pub mod named;
pub mod order;
mod proxy;
pub mod published;
pub mod remote;

use anyhow::Result;

use crate::book::config::blank_report_url;
use crate::book::version::Versions;
use crate::fulltext::snippet::snippet;
use crate::rank::{self, Ranking, input};
use crate::scan::{InBook, Scanned};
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
    let Scanned {
        books: found, mut unexplained, digest, has_text, has_line_end, is_not_utf8, ..
    } = scanned;
    // A question may have words of failure without being an error.
    let is_typed = input::is_question(&digest) && !has_line_end;
    unexplained.retain(|error| error.kind.is_strong() || !is_typed);
    let mut matches = Vec::new();
    let mut others = Vec::new();
    for ((catalog, found), given) in books.iter().zip(found).zip(given) {
        let InBook { findings, mut versions } = found;
        versions.extend(given.clone());
        let ranking = rank::rank(catalog, &findings, &digest, &unexplained)?;
        others.extend(related(catalog, ranking, &versions)?.into_iter().enumerate());
        for (at, finding) in findings.claimed {
            matches.push(Match::new(catalog.entry(at)?, catalog, finding, &versions));
        }
        answer.versions.extend(versions);
        answer.report_urls.extend(catalog.head.report_url.as_deref().map(blank_report_url));
    }
    matches.sort_by_key(|found| found.rank);
    others.sort_by_key(|(place, related)| (!related.is_likely(), *place));
    Ok(Answer {
        note: (!has_text).then_some("The input is empty."),
        matches,
        related: others.into_iter().map(|(_, related)| related).collect(),
        unexplained,
        is_not_utf8,
        ..answer
    })
}

/// The likely entries and the suggestions of one book.
fn related(catalog: &Catalog, ranking: Ranking, versions: &Versions) -> Result<Vec<Related>> {
    let mut related = Vec::new();
    for ranked in ranking.entries {
        let entry = catalog.entry(ranked.entry)?;
        related.push(if ranked.is_likely {
            Related::Likely(Box::new(Match::likely(entry, catalog, ranked, versions)))
        } else {
            let snippet = snippet(&entry.document(), &ranking.terms);
            Related::Suggestion(Box::new(Suggestion::new(
                entry, catalog, ranked, snippet, versions,
            )))
        });
    }
    Ok(related)
}
