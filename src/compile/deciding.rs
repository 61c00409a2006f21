//! Which sentences of an example a match needs.

use std::cmp::Reverse;

use super::context::Context;
use super::roles::Sentence;
use super::telling_words;
use crate::output::kinds::Kind;
use crate::output::shapes::is_prose;
use crate::output::vocabulary::has_stock;

/// A title singles out the sentence that has so many more of its words.
const TITLE_WORDS: usize = 2;
/// Failures that are further from the first error vary from run to run.
const MOST_DECIDING: usize = 3;

/// No one line is trusted to be the error, since it may be what every failure of the program prints.
/// `said` has the positions of those that are neither noise nor wrappers.
pub fn among(sentences: &[Sentence], said: &[usize], context: &Context) -> Vec<usize> {
    let mut failures = failures(sentences, said);
    let Some(first) = failures.iter().copied().min_by_key(|&at| !sentences[at].kind.is_strong())
    else {
        return Vec::from_iter(unannounced(sentences, said, context));
    };
    failures.sort_by_key(|at| at.abs_diff(first));
    let mut deciding = Vec::new();
    let mut known = Vec::new();
    for at in failures {
        let words = telling_words(&sentences[at].text);
        // `report: Invalid argument` has a name and the system's words, and none of its own.
        let is_systems = words.len() == 1 && has_stock(&sentences[at].text) && at != first;
        let adds = at == first || words.iter().any(|word| !known.contains(word));
        if adds && !is_systems && deciding.len() < MOST_DECIDING {
            deciding.push(at);
            known.extend(words);
        }
    }
    deciding.sort_unstable();
    named_by_title(sentences, &deciding, context).map_or(deciding, |named| vec![named])
}

/// The author's own words may speak of one of them alone. A title that is a copy shows nothing.
fn named_by_title(sentences: &[Sentence], several: &[usize], context: &Context) -> Option<usize> {
    let shared = |at: usize| context.shared_words(&sentences[at].text);
    let best = several.iter().copied().max_by_key(|&at| shared(at))?;
    let leads = several.iter().all(|&at| at == best || shared(at) + TITLE_WORDS <= shared(best));
    (leads && !context.quotes(&sentences[best].text)).then_some(best)
}

/// The sentences that tell of a failure. Prose that follows one is advice, whatever words it has.
fn failures(sentences: &[Sentence], said: &[usize]) -> Vec<usize> {
    let any = |test: fn(Kind) -> bool| said.iter().any(|&at| test(sentences[at].kind));
    let (has_strong, has_complaint) = (any(Kind::is_strong), any(|kind| kind == Kind::Complaint));
    let mut failures: Vec<usize> = Vec::new();
    for &at in said {
        let Sentence { kind, .. } = sentences[at];
        let next = sentences.get(at + 1).map(|next| next.kind);
        let is_in_prose = is_prose(&sentences[at].text);
        let is_item = sentences[at].text.starts_with(' ')
            && failures.last().is_some_and(|last| last + 1 == at);
        let counts = match kind {
            Kind::Heading => false,
            _ if kind.is_strong() => true,
            Kind::Complaint | Kind::Objection if is_item => true,
            _ if is_in_prose && !failures.is_empty() => false,
            Kind::Objection => {
                !(has_strong || has_complaint)
                    || next.is_some_and(Kind::is_failure)
                    || (is_in_prose && !has_strong)
            }
            // A message that is written for a person opens with its point.
            Kind::Plain | Kind::Warning => is_in_prose && !has_strong && at == said[0],
            _ => kind.is_weak(),
        };
        failures.extend(counts.then_some(at));
    }
    failures
}

/// Where nothing tells of a failure: a warning, else what the title speaks of, else the program's
/// last words, else a closing line.
fn unannounced(sentences: &[Sentence], said: &[usize], context: &Context) -> Option<usize> {
    let first_of = |kinds: &[Kind]| {
        let is_wanted = |one: &Sentence| kinds.contains(&one.kind) && !context.is_noise(&one.text);
        sentences.iter().position(is_wanted)
    };
    let closing = first_of(&[Kind::Closing, Kind::JobFailed]).filter(|_| !said.is_empty());
    let is_plain = |&at: &usize| !matches!(sentences[at].kind, Kind::Hint | Kind::Passed);
    let plain = said
        .iter()
        .copied()
        .filter(is_plain)
        .filter(|&at| closing.is_none_or(|closing| at < closing));
    let shared = |at: &usize| context.shared_words(&sentences[*at].text);
    let titled = plain.clone().filter(|at| shared(at) >= TITLE_WORDS);
    let says_something = |at: &usize| telling_words(&sentences[*at].text).len() > 1;
    let is_step = |at: &usize| sentences[*at].kind == Kind::Progress;
    let opening = |at: usize| sentences[at].text.rsplit_once(": ").map(|(opening, _)| opening);
    // A program that tries several ways repeats its words up to the reason.
    let first_try = |last: usize| {
        let is_alike = |at: &usize| {
            opening(*at).is_some_and(|words| words.contains(' ')) && opening(*at) == opening(last)
        };
        plain.clone().find(is_alike).unwrap_or(last)
    };
    (first_of(&[Kind::Warning]))
        .or_else(|| titled.min_by_key(|at| Reverse(shared(at))))
        .or_else(|| plain.clone().find(|&at| is_prose(&sentences[at].text) && !is_step(&at)))
        .or_else(|| plain.clone().filter(says_something).rfind(|at| !is_step(at)).map(first_try))
        .or(closing)
        .or_else(|| said.first().copied())
}
