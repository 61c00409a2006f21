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
    /// One of them is not minor.
    pub has_cause: bool,
    /// One of them is on a line that would have been a candidate.
    pub has_error: bool,
}

pub struct Scored {
    /// Among the candidates.
    pub position: usize,
    score: i32,
    /// How many lines were written up to the last candidate of its burst.
    burst_end: u64,
}

/// ErrorCandidates that came together.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Burst {
    /// A test run prints its failures all along, and again at its end.
    Tests {
        steps: u64,
        passes: u64,
    },
    Errors(u64),
    Alone(usize),
}

pub fn comes_in_bursts(sign: Kind) -> bool {
    sign.is_strong() || sign == Kind::Finding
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
    ranked.retain(|scored| may_be_cause(candidates[scored.position], scored, job));
    let least = ranked.first().map_or(0, |best| best.score - WEIGHTS.lead);
    let known_cause =
        ranked.first().map(|best| candidates[best.position]).filter(|best| best.is_explained);
    let mut chosen: Vec<&ErrorCandidate> = Vec::new();
    for scored in ranked.iter().take_while(|scored| scored.score >= least) {
        let candidate = candidates[scored.position];
        let sign = candidate.error.sign;
        let is_trailer = sign == Kind::Closing && (matched.has_error || !chosen.is_empty());
        let is_outweighed = matched.has_cause && !sign.is_strong();
        let is_told = chosen.iter().any(|other| are_one(other, candidate));
        let is_outlived = known_cause.is_some_and(|cause| {
            candidate.moment.steps < cause.moment.steps
                || candidate.moment.passes < cause.moment.passes
        });
        if !(candidate.is_explained || is_outlived || is_trailer || is_outweighed || is_told) {
            chosen.push(candidate);
        }
    }
    varied(chosen).into_iter().map(|candidate| candidate.error.clone()).collect()
}

/// If the best all came in one burst, the last place goes to an error from elsewhere.
fn varied(mut best: Vec<&ErrorCandidate>) -> Vec<&ErrorCandidate> {
    let place =
        |candidate: &ErrorCandidate| (candidate.burst, comes_in_bursts(candidate.error.sign));
    let other = best.iter().position(|candidate| place(candidate) != place(best[0]));
    if let Some(other) = other.filter(|&other| other >= UNEXPLAINED_ERRORS) {
        best.swap(UNEXPLAINED_ERRORS - 1, other);
    }
    best.truncate(UNEXPLAINED_ERRORS);
    best
}

fn are_one(a: &ErrorCandidate, b: &ErrorCandidate) -> bool {
    let ([a_first, a_last], [b_first, b_last]) = (a.error.lines, b.error.lines);
    a.shape == b.shape || (a_first <= b_last && b_first <= a_last)
}

/// Where no runner says that the job failed, a later success clears a candidate.
fn may_be_cause(candidate: &ErrorCandidate, scored: &Scored, job: &Job) -> bool {
    let closing = job.last_closing;
    let is_cleared = candidate.moment.passes < job.now.passes
        && closing.is_none_or(|closing| closing.written < candidate.moment.written);
    let is_near_end = job.now.written - scored.burst_end <= WEIGHTS.near_end;
    job.end.is_some()
        || (!is_cleared && (closing.is_some() || candidate.error.sign.is_strong() || is_near_end))
}

/// All of them, best first.
pub fn order(candidates: &[&ErrorCandidate], job: &Job) -> Vec<Scored> {
    let burst = |position: usize| {
        let ErrorCandidate { error, moment, burst, .. } = candidates[position];
        match error.sign {
            Kind::Test | Kind::Assertion => {
                Burst::Tests { steps: moment.steps, passes: moment.passes }
            }
            sign if comes_in_bursts(sign) => Burst::Errors(*burst),
            _ => Burst::Alone(position),
        }
    };
    let ends: HashMap<_, _> = candidates
        .iter()
        .enumerate()
        .map(|(at, candidate)| (burst(at), candidate.moment.written))
        .collect();
    let mut counts: HashMap<(Burst, Kind), u64> = HashMap::new();
    let mut all = Vec::new();
    for (position, candidate) in candidates.iter().enumerate() {
        let Unexplained { sign, ref numbers, .. } = candidate.error;
        let is_bare_test = sign == Kind::Test && numbers.len() == 1;
        let earlier = counts.entry((burst(position), sign)).or_default();
        let burst_end = ends[&burst(position)];
        let score = weight(sign)
            - staleness(candidate, burst_end, job)
            - WEIGHTS.order * doublings(*earlier)
            - WEIGHTS.repeated * doublings(candidate.repeats)
            - WEIGHTS.bare_test * i32::from(is_bare_test);
        *earlier += u64::from(!is_bare_test);
        all.push(Scored { position, score, burst_end });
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
    WEIGHTS.past_step * i32::from(candidate.moment.steps < end.steps)
        + WEIGHTS.past_passed * i32::from(candidate.moment.passes < end.passes)
        + WEIGHTS.distance * doublings(end.written.saturating_sub(burst_end))
}

fn doublings(count: u64) -> i32 {
    (count + 1).ilog2() as i32
}
