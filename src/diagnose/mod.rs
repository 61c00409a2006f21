//! Finds the errors in a paste that no match accounts for, the likeliest cause of the failure first.
//!
//! `candidates` follows the `job` through its statements, and keeps those that may be its cause.
//! `rank` orders them by the `weights`. The twins are in `web/engine/diagnose/`.

pub mod candidates;
mod job;
mod rank;
pub mod surroundings;
pub mod weights;

use serde::Serialize;

use crate::output::kinds::Kind;
use crate::redact::{self, Known, Placeholders};
pub use job::ERROR_MARK;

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
    pub kind: Kind,
    /// The evidence is strong enough to put it ahead of a generic or harmless match.
    #[serde(skip)]
    pub is_clear: bool,
    /// What the lines gave away before they were unescaped or cut.
    #[serde(skip)]
    private: Known,
}

impl Unexplained {
    /// `text`, or a part of it, as it may be passed on.
    pub fn redacted(&self, part: &str) -> String {
        let mut known = self.private.clone();
        known.learn(&self.text);
        redact::private(part, &known, &mut Placeholders::default())
    }
}
