//! Keeps the statements of a log that may be the cause of its failure.

use std::collections::HashSet;

use indexmap::IndexMap;

use super::job::{Job, Moment, is_aside};
use super::surroundings::Surroundings;
use super::weights::WEIGHTS;
use super::{Unexplained, rank};
use crate::limits::ERROR_CANDIDATES;
use crate::matcher::findings::Explains;
use crate::output::Statement;
use crate::output::kinds::Kind;
use crate::output::shapes::shape;
use crate::text::regex;

/// The shapes of lines.
pub type Shapes = HashSet<u32>;

#[derive(Clone)]
pub struct ErrorCandidate {
    pub error: Unexplained,
    pub shape: u32,
    pub moment: Moment,
    /// Errors that follow each other closely have the same.
    pub burst: u64,
    pub repeats: u64,
    /// How many ordinary statements stand before its last repeat.
    pub last_seen: u64,
    /// A match that is not minor accounts for it.
    pub is_explained: bool,
}

/// Within one step, a statement of the same shape is a repeat.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Identity {
    steps: u64,
    passes: u64,
    shape: u32,
    is_explained: bool,
}

#[derive(Clone, Default)]
pub struct ErrorCandidates<'a> {
    /// Lines that successful runs have too.
    usual: Option<&'a Shapes>,
    kept: IndexMap<Identity, ErrorCandidate>,
    job: Job,
    burst: u64,
    /// How many statements were written up to the burst's last error, and up to the last failure of any kind.
    last_error: Option<u64>,
    last_failure: Option<u64>,
    matched: rank::Matched,
}

impl<'a> ErrorCandidates<'a> {
    pub fn without(usual: &'a Shapes) -> Self {
        Self { usual: Some(usual), ..Self::default() }
    }

    pub fn read(&mut self, around: &Surroundings) {
        for claim in around.claims {
            self.matched.has_cause |= claim.explains == Explains::Failure;
            self.matched.has_any |= claim.explains != Explains::Nothing;
        }
        for (at, statement) in around.reading.statements.iter().enumerate() {
            if around.lines[statement.telling].own {
                self.take(around, at);
            }
        }
    }

    pub fn unexplained(&self) -> Vec<Unexplained> {
        rank::unexplained(&Vec::from_iter(self.kept.values()), &self.job, self.matched)
    }

    fn take(&mut self, around: &Surroundings, at: usize) {
        let statement = &around.reading.statements[at];
        let is_closing = matches!(statement.kind, Kind::Closing | Kind::JobFailed);
        if (is_closing || statement.kind == Kind::Cleanup) && self.job.end.is_none() {
            self.add_last_words(around, at);
        }
        let is_told = is_closing || statement.kind.is_failure();
        let is_noise = is_told && around.is_noise(statement);
        if !is_noise || is_closing {
            let text = around.reading.lines[statement.lines.start].text;
            self.job.note(statement.kind, text, around.shows_work(statement));
        }
        let now = self.job.now;
        if matches!(statement.kind, Kind::Command | Kind::Passed) {
            (self.last_error, self.last_failure) = (None, None);
        }
        if !is_told || is_noise {
            return;
        }
        self.last_failure = Some(now.written);
        let kind = if is_closing { Kind::Closing } else { around.kind_in_run(at) };
        if rank::comes_in_bursts(kind) {
            let last = self.last_error.replace(now.written);
            self.burst += u64::from(last.is_none_or(|last| now.written - last > WEIGHTS.burst));
        }
        self.add(around, statement, kind, now);
    }

    /// Many programs give their reason in plain words, just before something says that they failed.
    fn add_last_words(&mut self, around: &Surroundings, closing: usize) {
        let mut moment = self.job.now;
        let text = |statement: &Statement| around.reading.lines[statement.telling].text;
        let blames_warning = text(&around.reading.statements[closing]).contains("warning");
        for statement in around.reading.statements[..closing].iter().rev().take(WEIGHTS.reach) {
            if statement.kind == Kind::Warning && blames_warning {
                return self.add(around, statement, Kind::Plain, moment);
            }
            if statement.kind != Kind::Progress
                && (is_aside(statement.kind) || around.is_noise(statement))
            {
                continue;
            }
            let is_quiet =
                self.last_failure.is_none_or(|last| moment.written > last + WEIGHTS.quiet);
            if statement.kind != Kind::Plain || !is_quiet {
                return;
            }
            if regex!("[A-Za-z][a-z]+ +[A-Za-z][a-z]").is_match(text(statement)) {
                return self.add(around, statement, Kind::Plain, moment);
            }
            moment.written = moment.written.saturating_sub(1);
        }
    }

    fn add(&mut self, around: &Surroundings, statement: &Statement, kind: Kind, moment: Moment) {
        let shape = shape(around.reading.lines[statement.telling].text);
        let is_explained = around.explains(statement);
        let telling = around.opening(statement);
        let is_claimed =
            is_explained || around.claims.iter().any(|claim| claim.touches(telling, 0));
        self.matched.has_error |= is_claimed;
        if (is_claimed && !is_explained) || self.usual.is_some_and(|usual| usual.contains(&shape)) {
            return;
        }
        let identity = Identity { steps: moment.steps, passes: moment.passes, shape, is_explained };
        let first = || ErrorCandidate {
            error: around.error(statement, kind),
            shape,
            moment,
            burst: self.burst,
            repeats: 0,
            last_seen: 0,
            is_explained,
        };
        let kept = self.kept.entry(identity).and_modify(|kept| kept.repeats += 1);
        kept.or_insert_with(first).last_seen = moment.ordinary;
        if self.kept.len() > ERROR_CANDIDATES {
            self.keep_better_half();
        }
    }

    fn keep_better_half(&mut self) {
        let order = rank::order(&Vec::from_iter(self.kept.values()), &self.job);
        let better: HashSet<_> =
            order.iter().take(ERROR_CANDIDATES / 2).map(|scored| scored.position).collect();
        let all = std::mem::take(&mut self.kept).into_iter().enumerate();
        self.kept = all.filter(|(at, _)| better.contains(at)).map(|(_, kept)| kept).collect();
    }
}
