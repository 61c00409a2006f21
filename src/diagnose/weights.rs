//! The numbers by which candidates are weighed. The browser gets them with the index.

use serde::Serialize;

use crate::output::kinds::Kind;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Weights {
    /// What a line starts with, by its sign.
    pub crash: i32,
    pub assertion: i32,
    pub test: i32,
    pub error: i32,
    pub logged: i32,
    pub finding: i32,
    pub complaint: i32,
    pub plain: i32,
    pub closing: i32,
    /// Against a line after the job's end, since tidying up fails when there is nothing to tidy.
    pub after_end: i32,
    /// Against a line that the job outlived: it began another step, or reported a success.
    pub past_step: i32,
    pub past_passed: i32,
    /// For each doubling of: the lines from its burst to the end, the errors of its kind before it
    /// in that burst, and its repeats. A cause comes first, once, and soon before the end.
    pub distance: i32,
    pub order: i32,
    pub repeated: i32,
    /// Against the mere name of a failed test, whose details are printed elsewhere.
    pub bare_test: i32,
    /// An error so far behind the best one is not shown.
    pub lead: i32,
    /// Errors belong to one burst until so many other lines part them.
    pub burst_lines: u64,
    /// A program's last words are a candidate if so many lines before them had no other.
    pub quiet_lines: u64,
    /// How far above a closing line those last words are looked for.
    pub last_word_lines: usize,
    /// Where nothing says that the job failed, a weak sign counts only so near to the end.
    pub near_end: u64,
    /// An error that shares a rare word with a match within so many lines is a part of that problem.
    pub related_lines: u64,
    /// A message between two rules, or what a failed test prints, is at most so long.
    pub block_lines: usize,
    /// An excerpt starts at most so far above its telling line.
    pub lines_above: usize,
    /// A line of prose that is at least this long may go on in the next.
    pub wrapped_characters: usize,
}

pub const WEIGHTS: Weights = Weights {
    crash: 36,
    assertion: 42,
    test: 36,
    error: 32,
    logged: 26,
    finding: 22,
    complaint: 16,
    plain: 14,
    closing: 4,
    after_end: 30,
    past_step: 12,
    past_passed: 10,
    distance: 2,
    order: 4,
    repeated: 2,
    bare_test: 8,
    lead: 30,
    burst_lines: 20,
    quiet_lines: 2,
    last_word_lines: 30,
    near_end: 5,
    related_lines: 10,
    block_lines: 60,
    lines_above: 4,
    wrapped_characters: 55,
};

pub fn weight(sign: Kind) -> i32 {
    match sign {
        Kind::Crash => WEIGHTS.crash,
        Kind::Assertion => WEIGHTS.assertion,
        Kind::Test => WEIGHTS.test,
        Kind::Error => WEIGHTS.error,
        Kind::Logged => WEIGHTS.logged,
        Kind::Finding => WEIGHTS.finding,
        Kind::Complaint => WEIGHTS.complaint,
        Kind::Plain => WEIGHTS.plain,
        _ => WEIGHTS.closing,
    }
}
