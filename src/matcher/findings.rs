//! What a scan has found so far, by problem.

use std::collections::{BTreeMap, BTreeSet};

use super::contrast::Difference;
use super::judge::Judgement;
use super::quotes::Quote;
use super::values::{Captured, Certainty};
use crate::placeholder::Values;

#[derive(Debug, Default, Clone)]
pub struct Findings {
    pub claimed: BTreeMap<usize, Finding>,
    /// Each with its best alignment that is no match. A problem here may be claimed in another place.
    pub near: BTreeMap<usize, Finding>,
}

/// The lines of one occurrence of a known message.
pub struct Claim {
    pub lines: [u64; 2],
    pub explains: Explains,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Explains {
    Failure,
    /// Its entry is generic, or does not stop a job.
    OwnLines,
    /// It is one of the book's `noise`.
    Nothing,
}

impl Claim {
    pub fn touches(&self, [first, last]: [u64; 2], reach: u64) -> bool {
        self.lines[0] <= last + reach && first <= self.lines[1] + reach
    }
}

/// All the occurrences of one problem's messages.
#[derive(Debug, Default, Clone)]
pub struct Finding {
    /// The first one of a match, and the best one of any other finding.
    pub shown: Shown,
    /// Of the best occurrence.
    pub score: i32,
    pub evidence: i32,
    /// By message: two messages of one problem usually tell of one event.
    pub counts: BTreeMap<usize, u64>,
    /// `None` for a name whose values are unsafe or disagree.
    values: BTreeMap<String, Option<String>>,
    /// The names whose value was certainly whole at least once.
    whole: BTreeSet<String>,
}

/// One occurrence, as a reader sees it.
#[derive(Debug, Default, Clone)]
pub struct Shown {
    pub lines: [u64; 2],
    pub quotes: Vec<Quote>,
    /// In values for a match; otherwise in words too.
    pub differences: Vec<Difference>,
    pub grounds: Grounds,
    /// If it is a translation of the message.
    pub language: Option<String>,
}

/// Why an occurrence was judged as it was.
#[derive(Debug, Default, Clone)]
pub struct Grounds {
    pub judgement: Judgement,
    /// The message's words that the paste has.
    pub words: Vec<String>,
    pub differences: Vec<Difference>,
    /// Why it can be no more than a suggestion, whatever its words.
    pub overruled: Option<Overruled>,
}

#[derive(Debug, Clone, Copy)]
pub enum Overruled {
    /// By a `with` or `unless` phrase.
    Phrase,
    /// By another entry that matches in the same place.
    Rival,
    /// By another name than the one that the entry is about.
    Subject,
}

impl Finding {
    pub fn is_barred(&self) -> bool {
        self.shown.grounds.overruled.is_some()
    }

    pub fn count(&self) -> u64 {
        self.counts.values().copied().max().unwrap_or(0)
    }

    pub(super) fn add_values(&mut self, captured: Captured) {
        for value in captured.values {
            let known = self.values.entry(value.name.clone()).or_insert_with(|| value.text.clone());
            known.take_if(|known| Some(&*known) != value.text.as_ref());
            if value.certainty == Certainty::Whole {
                self.whole.insert(value.name);
            }
        }
    }

    /// The values that may go into a command.
    pub fn usable_values(&self) -> Values {
        let mut values = self.unwrapped_values();
        values.retain(|name, _| self.whole.contains(name));
        values
    }

    /// The values, for output that came straight from a program, where no line was cut.
    pub fn unwrapped_values(&self) -> Values {
        let known = self.values.iter();
        known.filter_map(|(name, value)| Some((name.clone(), value.clone()?))).collect()
    }
}
