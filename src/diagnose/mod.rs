//! Finds the errors in a paste that no match accounts for, the likeliest cause of the failure first.
//!
//! `signs` names each line by its look, with an `automaton`. `candidates` follows the job through its
//! steps, and keeps the lines that may be an error, each with its `excerpt`. `rank` weighs them with
//! the numbers of `weights`.

pub mod candidates;
pub mod excerpt;
mod job;
mod rank;
pub mod weights;

use serde::Serialize;

use crate::output::kinds::Kind;

#[derive(Debug, Clone, Serialize)]
pub struct Unexplained {
    /// The one most telling line.
    pub line: u64,
    /// The first and the last line of `text`.
    pub lines: [u64; 2],
    /// Without stamps.
    pub text: String,
    /// The numbers of the lines of `text`. The parts of an escaped or overwritten line share one.
    #[serde(skip)]
    pub numbers: Vec<u64>,
    /// The position of the telling line in `text`.
    #[serde(skip)]
    pub position: usize,
    #[serde(skip)]
    pub sign: Kind,
}
