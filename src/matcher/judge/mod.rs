//! Decides whether an alignment is the message. A wrong claim costs more than a missed one.

mod change;
mod decide;
mod edges;
mod measure;
mod resemblance;
mod setting;
mod tally;
mod verbatim;
pub mod wording;

use super::align::Hit;
use super::passage::Window;
use super::pattern::{Need, Pattern, PatternKind, weight};
use super::rules::{NUMBERS, Ordering, Rule, reaches};
use crate::output::shapes::Boundary;
use measure::Measure;
pub use resemblance::Resemblance;

#[derive(Debug, Clone, Copy, Default)]
pub struct Judgement {
    /// The rule that makes it a match, if any does.
    pub rule: Option<Rule>,
    /// Worth ranking, if no rule holds.
    pub near: bool,
    pub resemblance: Resemblance,
    /// Orders rivals for the same tokens.
    pub score: i32,
    /// The weight of the message's words: all, those found, and those found without stock text.
    pub total: i32,
    pub found: i32,
    pub evidence: i32,
    pub against: i32,
    /// The most that any value which the paste lacks matters.
    pub lacks: Need,
    pub has_other_error: bool,
}

impl Judgement {
    pub fn claims(&self) -> bool {
        self.rule.is_some()
    }
}

/// The part of `chain` that was judged, and the judgement. More of a paste must not lose what a
/// part of it has: another wrapper can share a few words with the message's own, and so can
/// another ending.
pub fn judge<'c>(
    pattern: &Pattern,
    chain: &'c [Hit],
    window: &Window,
) -> Option<(&'c [Hit], Judgement)> {
    if setting::only_quotes(pattern, chain, window) || setting::counts_none(pattern, chain, window)
    {
        return None;
    }
    let whole = judgement(pattern, chain, window)?;
    if whole.claims()
        || whole.has_other_error
        || !matches!(pattern.kind, PatternKind::Message | PatternKind::Excerpt)
    {
        return Some((chain, whole));
    }
    for part in cuts(pattern, chain).flat_map(|at| [&chain[at..], &chain[..at]]) {
        let judged = judgement(pattern, part, window)?;
        if judged.claims() {
            return Some((part, judged));
        }
    }
    Some((chain, whole))
}

/// The positions in `chain` where a clause starts, and where it may be cut.
fn cuts(pattern: &Pattern, chain: &[Hit]) -> impl Iterator<Item = usize> {
    let has_break = |pair: &[Hit]| pair[1].word > pair[0].word + 1 || pair[1].start > pair[0].end;
    let first_break = chain.windows(2).position(has_break).unwrap_or(chain.len());
    let ends_clause = |gap: usize| pattern.gaps[gap].boundary >= Boundary::Clause;
    // Before the first break the paste has the message's own wrapper, which then must fit whole.
    let is_cut = move |&at: &usize| {
        let before = chain[at - 1].word;
        (ends_clause(before + 1) || ends_clause(chain[at].word))
            && (at > first_break || !pattern.words[before].says_something())
    };
    (1..chain.len()).filter(is_cut).take(NUMBERS.claim.retries)
}

/// Whether a chain has too little to be a match, whatever else stands around it. This is far
/// cheaper to tell than a judgement.
pub fn is_faint(pattern: &Pattern, chain: &[Hit], window: &Window) -> bool {
    let (Some(first), Some(last)) = (chain.first(), chain.last()) else { return true };
    let start = window.line_around(first.start).start;
    let end = window.line_around(last.end - 1).end + NUMBERS.paste.last_tokens;
    let stands = |&id: &u32| {
        (start..end.min(window.tokens.len()))
            .any(|at| window.tokens[at].id == id || window.rejoined(at) == Some(id))
    };
    let values = pattern.examples().filter(|one| one.weight > 0 && one.ids.iter().all(stands));
    let agreement = values.map(|one| i32::from(one.weight)).sum();
    let found = weight(chain.iter().map(|hit| &pattern.words[hit.word]));
    !decide::may_hold(pattern, found, agreement)
}

/// An alignment lighter than this is neither a claim nor near one.
pub fn least_weight(pattern: &Pattern) -> i32 {
    let agreement: i32 = pattern.examples().map(|example| i32::from(example.weight)).sum();
    let least_claim = NUMBERS.claim.reason - agreement.min(NUMBERS.claim.most_agreement);
    (weight(&pattern.words) * NUMBERS.near.share / 100).min(least_claim).min(NUMBERS.near.evidence)
}

fn judgement(pattern: &Pattern, chain: &[Hit], window: &Window) -> Option<Judgement> {
    let measure = Measure::of(pattern, chain, window)?;
    let Measure { total, found, evidence, against, ref tally, .. } = measure;
    let near =
        matches!(pattern.kind, PatternKind::Message | PatternKind::Literal | PatternKind::Excerpt)
            && (reaches(found, NUMBERS.near.share, total) || evidence >= NUMBERS.near.evidence);
    let Ordering { per_found, per_against, most_against, .. } = NUMBERS.order;
    let score = per_found * (found + tally.agreeing)
        - (per_against * against).min(most_against * found)
        // An entry that has this line as its whole message comes first.
        - i32::from(pattern.kind == PatternKind::Excerpt);
    let rule = decide::rule(&measure, window);
    Some(Judgement {
        rule,
        near,
        resemblance: Resemblance::of(&measure, chain),
        score,
        total,
        found,
        evidence,
        against,
        lacks: tally.lacks,
        has_other_error: tally.has_other_error,
    })
}
