//! Which suspects are the likeliest cause of a failure.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::Unexplained;
use super::blame::{BLAME, weight};
use super::job::Job;
use super::signs::Sign;
use super::suspects::Suspect;
use crate::limits::UNEXPLAINED_ERRORS;

/// What the book's matches have accounted for.
#[derive(Clone, Copy, Default)]
pub struct Matched {
    /// One of them is not minor.
    pub has_cause: bool,
    /// One of them is on a line that would have been a suspect.
    pub has_error: bool,
}

pub struct Scored {
    /// Among the suspects.
    pub position: usize,
    score: i32,
    /// How many lines were written up to the last suspect of its burst.
    burst_end: u64,
}

/// Suspects that came together.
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

pub fn comes_in_bursts(sign: Sign) -> bool {
    sign.is_strong() || sign == Sign::Finding
}

pub fn unexplained(suspects: &[&Suspect], job: &Job, matched: Matched) -> Vec<Unexplained> {
    if job.has_succeeded() {
        return Vec::new();
    }
    let mut candidates = order(suspects, job);
    candidates.retain(|scored| may_be_cause(suspects[scored.position], scored, job));
    let least = candidates.first().map_or(0, |best| best.score - BLAME.lead);
    let known_cause =
        candidates.first().map(|best| suspects[best.position]).filter(|best| best.is_explained);
    let mut chosen: Vec<&Suspect> = Vec::new();
    for scored in candidates.iter().take_while(|scored| scored.score >= least) {
        let suspect = suspects[scored.position];
        let sign = suspect.error.sign;
        let is_trailer = sign == Sign::Closing && (matched.has_error || !chosen.is_empty());
        let is_outweighed = matched.has_cause && !sign.is_strong();
        let is_told = chosen.iter().any(|other| are_one(other, suspect));
        let is_outlived = known_cause.is_some_and(|cause| {
            suspect.moment.steps < cause.moment.steps || suspect.moment.passes < cause.moment.passes
        });
        if !(suspect.is_explained || is_outlived || is_trailer || is_outweighed || is_told) {
            chosen.push(suspect);
        }
    }
    varied(chosen).into_iter().map(|suspect| suspect.error.clone()).collect()
}

/// If the best all came in one burst, the last place goes to an error from elsewhere.
fn varied(mut best: Vec<&Suspect>) -> Vec<&Suspect> {
    let place = |suspect: &Suspect| (suspect.burst, comes_in_bursts(suspect.error.sign));
    let other = best.iter().position(|suspect| place(suspect) != place(best[0]));
    if let Some(other) = other.filter(|&other| other >= UNEXPLAINED_ERRORS) {
        best.swap(UNEXPLAINED_ERRORS - 1, other);
    }
    best.truncate(UNEXPLAINED_ERRORS);
    best
}

fn are_one(a: &Suspect, b: &Suspect) -> bool {
    let ([a_first, a_last], [b_first, b_last]) = (a.error.lines, b.error.lines);
    a.shape == b.shape || (a_first <= b_last && b_first <= a_last)
}

/// Where no runner says that the job failed, a later success clears a suspect.
fn may_be_cause(suspect: &Suspect, scored: &Scored, job: &Job) -> bool {
    let closing = job.last_closing;
    let is_cleared = suspect.moment.passes < job.now.passes
        && closing.is_none_or(|closing| closing.written < suspect.moment.written);
    let is_near_end = job.now.written - scored.burst_end <= BLAME.near_end;
    job.end.is_some()
        || (!is_cleared && (closing.is_some() || suspect.error.sign.is_strong() || is_near_end))
}

/// All of them, best first.
pub fn order(suspects: &[&Suspect], job: &Job) -> Vec<Scored> {
    let burst = |position: usize| {
        let Suspect { error, moment, burst, .. } = suspects[position];
        match error.sign {
            Sign::Test | Sign::Assertion => {
                Burst::Tests { steps: moment.steps, passes: moment.passes }
            }
            sign if comes_in_bursts(sign) => Burst::Errors(*burst),
            _ => Burst::Alone(position),
        }
    };
    let ends: HashMap<_, _> = suspects
        .iter()
        .enumerate()
        .map(|(at, suspect)| (burst(at), suspect.moment.written))
        .collect();
    let mut counts: HashMap<(Burst, Sign), u64> = HashMap::new();
    let mut all = Vec::new();
    for (position, suspect) in suspects.iter().enumerate() {
        let Unexplained { sign, ref numbers, .. } = suspect.error;
        let is_bare_test = sign == Sign::Test && numbers.len() == 1;
        let earlier = counts.entry((burst(position), sign)).or_default();
        let burst_end = ends[&burst(position)];
        let score = weight(sign)
            - staleness(suspect, burst_end, job)
            - BLAME.order * doublings(*earlier)
            - BLAME.repeated * doublings(suspect.repeats)
            - BLAME.bare_test * i32::from(is_bare_test);
        *earlier += u64::from(!is_bare_test);
        all.push(Scored { position, score, burst_end });
    }
    all.sort_by_key(|scored| Reverse(scored.score));
    all
}

/// What its place in the log counts against a suspect.
fn staleness(suspect: &Suspect, burst_end: u64, job: &Job) -> i32 {
    let end = job.end.or(job.last_closing).unwrap_or(job.now);
    if job.end.is_some() && suspect.moment.written > end.written {
        return BLAME.after_end;
    }
    BLAME.past_step * i32::from(suspect.moment.steps < end.steps)
        + BLAME.past_passed * i32::from(suspect.moment.passes < end.passes)
        + BLAME.distance * doublings(end.written.saturating_sub(burst_end))
}

fn doublings(count: u64) -> i32 {
    (count + 1).ilog2() as i32
}
