//! How far a job has come, and how it ended.

use crate::output::kinds::Kind;

/// GitHub Actions puts this before each error that it knows of.
pub const ERROR_MARK: &str = "##[error]";
/// GitLab says this only after it has tidied up.
const VERDICT: &str = "ERROR: Job failed";

/// A place in a log, by the statements that have come before it.
#[derive(Clone, Copy, Default)]
pub struct Moment {
    /// Without progress, warnings and details.
    pub written: u64,
    /// Those that show the program at its work.
    pub ordinary: u64,
    pub steps: u64,
    pub passes: u64,
}

#[derive(Clone, Default)]
pub struct Job {
    pub now: Moment,
    /// Where its own work stopped, if its runner says that it failed.
    pub end: Option<Moment>,
    pub last_closing: Option<Moment>,
    cleanup: Option<Moment>,
    has_failed: bool,
    has_passed: bool,
    follows_error: bool,
}

/// Whether a statement of this kind is neither a cause nor a turn of the job.
pub fn is_aside(kind: Kind) -> bool {
    kind.is_detail()
        || matches!(kind, Kind::Progress | Kind::Warning | Kind::Mention | Kind::Rule | Kind::Trace)
}

impl Job {
    pub fn note(&mut self, kind: Kind, text: &str, shows_work: bool) {
        self.now.ordinary += u64::from(shows_work);
        if is_aside(kind) {
            return;
        }
        self.now.written += 1;
        let is_verdict = text.starts_with(VERDICT);
        self.has_failed |= is_verdict || text.starts_with(ERROR_MARK);
        match kind {
            Kind::Command => {
                self.now.steps += 1;
                self.has_passed = false;
            }
            Kind::Passed => self.now.passes += 1,
            Kind::Closing => self.last_closing = Some(self.now),
            Kind::JobPassed => {
                self.now.passes += 1;
                self.has_passed = true;
                self.cleanup = None;
            }
            Kind::JobFailed => {
                self.has_failed = true;
                self.end.get_or_insert(self.cleanup.filter(|_| is_verdict).unwrap_or(self.now));
            }
            Kind::Cleanup => {
                self.has_failed |= self.follows_error;
                self.cleanup.get_or_insert(self.now);
                if self.has_failed {
                    self.end.get_or_insert(self.now);
                }
            }
            _ => {}
        }
        // This is how the mark reads when it is copied from the run's page.
        self.follows_error = text.starts_with("Error: ");
    }

    /// A runner that tidies up with no word of failure has nothing to report.
    pub fn has_succeeded(&self) -> bool {
        !self.has_failed && (self.has_passed || self.cleanup.is_some())
    }

    /// Whether the runner says that the job failed, or a closing line does so: after `moment`, or
    /// before it in the same step.
    pub fn fails_at(&self, moment: Moment) -> bool {
        let is_since = |last: Moment| last.steps >= moment.steps && last.passes >= moment.passes;
        self.end.is_some() || self.last_closing.is_some_and(is_since)
    }
}
