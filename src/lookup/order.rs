//! The order of matches: what the reader should try first.

use std::cmp::Reverse;

use serde::Serialize;

use crate::book::{Entry, Severity};
use crate::matcher::findings::Finding;
use crate::matcher::rules::NUMBERS;

/// What an entry says of itself that bears on its rank.
#[derive(Serialize)]
pub struct Standing {
    generic: bool,
    deprecated: bool,
    harmless: bool,
    coded: bool,
    minor: bool,
}

/// The least comes first: by its demotions, its line, whether it may not apply, and its score.
pub type Rank = ([bool; 5], u64, bool, Reverse<i32>);

impl Standing {
    pub fn of(entry: &Entry) -> Self {
        Self {
            generic: entry.generic,
            deprecated: entry.deprecated.is_some(),
            harmless: entry.severity == Some(Severity::Harmless),
            coded: !entry.codes.is_empty(),
            minor: entry.is_minor(),
        }
    }

    /// Among equals the log's own order decides, since a cause is printed before what follows it.
    pub fn key(&self, applies: Option<bool>, finding: &Finding) -> Rank {
        let slight = finding.evidence < NUMBERS.order.firm && !self.coded;
        let demotions =
            [self.generic, applies == Some(false), self.deprecated, self.harmless, slight];
        (demotions, finding.shown.lines[0], applies != Some(true), Reverse(finding.score))
    }
}
