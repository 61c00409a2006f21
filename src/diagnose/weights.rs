//! The numbers by which candidates are weighed. The browser gets them with the index.

use serde::Serialize;

use crate::output::kinds::Kind;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Weights {
    /// What a statement starts with, by its kind.
    pub crash: i32,
    pub assertion: i32,
    pub test: i32,
    pub error: i32,
    pub logged: i32,
    pub finding: i32,
    pub complaint: i32,
    pub objection: i32,
    pub plain: i32,
    pub closing: i32,
    /// Against a statement after the job's end, since tidying up fails when there is nothing to tidy.
    pub after_end: i32,
    /// Against one that the job outlived: it began another step, or reported a success.
    pub past_step: i32,
    pub past_passed: i32,
    /// For each doubling of: the statements from its burst to the end, the errors of its kind before
    /// it in that burst, and its repeats. A cause comes first, once, and soon before the end.
    pub distance: i32,
    pub order: i32,
    pub repeated: i32,
    /// An error so far behind the best one is not shown.
    pub behind_best: i32,
    /// Errors belong to one burst until so many other statements part them.
    pub burst: u64,
    /// A program's last words are a candidate if so many statements before them had no other.
    pub quiet: u64,
    /// How many statements above or below are looked at: for those last words, and for the error
    /// that a complaint leads up to.
    pub reach: usize,
    /// An error still ends its output if so many ordinary statements follow it.
    pub after_last: u64,
    /// An error that shares a rare word with a match within so many lines is a part of that problem.
    pub related_lines: u64,
    /// The excerpt of a long statement starts so far above its telling line.
    pub lines_above: usize,
}

pub const WEIGHTS: Weights = Weights {
    crash: 36,
    assertion: 42,
    test: 27,
    error: 32,
    logged: 26,
    finding: 22,
    complaint: 16,
    objection: 12,
    plain: 14,
    closing: 4,
    after_end: 30,
    past_step: 12,
    past_passed: 6,
    distance: 2,
    order: 4,
    repeated: 2,
    behind_best: 30,
    burst: 20,
    quiet: 2,
    reach: 10,
    after_last: 2,
    related_lines: 10,
    lines_above: 4,
};

pub fn weight(kind: Kind) -> i32 {
    match kind {
        Kind::Crash => WEIGHTS.crash,
        Kind::Assertion => WEIGHTS.assertion,
        Kind::Test => WEIGHTS.test,
        Kind::Error => WEIGHTS.error,
        Kind::Logged => WEIGHTS.logged,
        Kind::Finding => WEIGHTS.finding,
        Kind::Complaint => WEIGHTS.complaint,
        Kind::Objection => WEIGHTS.objection,
        Kind::Plain => WEIGHTS.plain,
        _ => WEIGHTS.closing,
    }
}
