//! Which candidates are the likeliest cause of a failure.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::Unexplained;
use super::candidates::ErrorCandidate;
use super::job::Job;
use super::weights::{WEIGHTS, weight};
use crate::limits::UNEXPLAINED_ERRORS;
use crate::output::kinds::Kind;

/// What the book's matches have accounted for.
#[derive(Clone, Copy, Default)]
pub struct Matched {
    pub has_any: bool,
    /// One of them is not minor.
    pub has_cause: bool,
    /// One of them is on a statement that would have been a candidate.
    pub has_error: bool,
}

pub struct Scored {
    /// Among the candidates.
    pub position: usize,
    score: i32,
}

/// Candidates that came together.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Burst {
    /// A test run prints its failures all along, and again at its end.
    Tests {
        steps: u64,
    },
    Errors(u64),
}

pub fn comes_in_bursts(kind: Kind) -> bool {
    kind.is_failure() && kind != Kind::Objection
}

pub fn unexplained(
    candidates: &[&ErrorCandidate],
    job: &Job,
    matched: Matched,
) -> Vec<Unexplained> {
    if job.has_succeeded() {
        return Vec::new();
    }
    let mut ranked = order(candidates, job);
    ranked.retain(|scored| may_be_cause(candidates[scored.position], job));
    let least = ranked.first().map_or(0, |best| best.score - WEIGHTS.behind_best);
    let known_cause =
        ranked.first().map(|best| candidates[best.position]).filter(|best| best.is_explained);
    let mut chosen: Vec<&ErrorCandidate> = Vec::new();
    for scored in ranked.iter().take_while(|scored| scored.score >= least) {
        let candidate = candidates[scored.position];
        let (kind, moment) = (candidate.error.kind, candidate.moment);
        let adds_little = matches!(kind, Kind::Closing | Kind::Objection) && !chosen.is_empty();
        let is_trailer = kind == Kind::Closing && matched.has_error;
        let is_outweighed =
            !kind.is_strong() && (matched.has_cause || (matched.has_any && !job.fails_at(moment)));
        let is_told = chosen.iter().any(|other| other.shape == candidate.shape);
        let is_outlived = known_cause.is_some_and(|cause| {
            moment.steps < cause.moment.steps || moment.passes < cause.moment.passes
        });
        if !(candidate.is_explained
            || is_outlived
            || adds_little
            || is_trailer
            || is_outweighed
            || is_told)
        {
            chosen.push(candidate);
        }
    }
    let error = |candidate: &ErrorCandidate| Unexplained {
        is_clear: is_clear(candidate, job),
        ..candidate.error.clone()
    };
    varied(chosen).into_iter().map(error).collect()
}

/// A crash, or an error that the program did not outlive.
fn is_clear(candidate: &ErrorCandidate, job: &Job) -> bool {
    let kind = candidate.error.kind;
    let is_last = kind != Kind::Logged && carried_on(candidate, job) <= WEIGHTS.after_last;
    kind == Kind::Crash || (kind.is_strong() && (job.fails_at(candidate.moment) || is_last))
}

fn carried_on(candidate: &ErrorCandidate, job: &Job) -> u64 {
    job.now.ordinary - candidate.last_seen
}

/// If the best all came in one burst, the last place goes to an error from elsewhere.
fn varied(mut best: Vec<&ErrorCandidate>) -> Vec<&ErrorCandidate> {
    let other = best.iter().position(|candidate| candidate.burst != best[0].burst);
    if let Some(other) = other.filter(|&other| other >= UNEXPLAINED_ERRORS) {
        best.swap(UNEXPLAINED_ERRORS - 1, other);
    }
    best.truncate(UNEXPLAINED_ERRORS);
    best
}

/// Unless the runner says that the job failed, a later success clears a candidate. Where no line says
/// so either, a weak one must be what the program stopped with, and a mere objection all that it did.
fn may_be_cause(candidate: &ErrorCandidate, job: &Job) -> bool {
    let is_cleared = candidate.moment.passes < job.now.passes;
    let has_failed = job.fails_at(candidate.moment);
    let is_last = carried_on(candidate, job) == 0
        && (candidate.error.kind != Kind::Objection || candidate.moment.ordinary == 0);
    job.end.is_some()
        || match candidate.error.kind.is_strong() {
            true => has_failed || !is_cleared,
            false => !is_cleared && (has_failed || is_last),
        }
}

/// All of them, best first.
pub fn order(candidates: &[&ErrorCandidate], job: &Job) -> Vec<Scored> {
    let burst = |ErrorCandidate { error, moment, burst, .. }: &ErrorCandidate| match error.kind {
        Kind::Test | Kind::Assertion => Some(Burst::Tests { steps: moment.steps }),
        kind => comes_in_bursts(kind).then_some(Burst::Errors(*burst)),
    };
    let ends: HashMap<_, _> =
        candidates.iter().filter_map(|one| Some((burst(one)?, one.moment.written))).collect();
    let mut counts: HashMap<(Burst, Kind), u64> = HashMap::new();
    let mut all = Vec::new();
    for (position, candidate) in candidates.iter().enumerate() {
        let kind = candidate.error.kind;
        let (earlier, end) = burst(candidate).map_or((0, candidate.moment.written), |burst| {
            let count = counts.entry((burst, kind)).or_default();
            (std::mem::replace(count, *count + 1), ends[&burst])
        });
        let score = weight(kind)
            - staleness(candidate, end, job)
            - WEIGHTS.order * doublings(earlier)
            - WEIGHTS.repeated * doublings(candidate.repeats);
        all.push(Scored { position, score });
    }
    all.sort_by_key(|scored| Reverse(scored.score));
    all
}

/// What its place in the log counts against a candidate.
fn staleness(candidate: &ErrorCandidate, burst_end: u64, job: &Job) -> i32 {
    let end = job.end.or(job.last_closing).unwrap_or(job.now);
    if job.end.is_some() && candidate.moment.written > end.written {
        return WEIGHTS.after_end;
    }
    // Other tests that pass do not make up for one that failed.
    let is_test = matches!(candidate.error.kind, Kind::Test | Kind::Assertion);
    WEIGHTS.past_step * i32::from(candidate.moment.steps < end.steps)
        + WEIGHTS.past_passed * i32::from(candidate.moment.passes < end.passes && !is_test)
        + WEIGHTS.distance * doublings(end.written.saturating_sub(burst_end))
}

fn doublings(count: u64) -> i32 {
    (count + 1).ilog2() as i32
}
