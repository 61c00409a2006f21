//! How far a job has come, and how it ended.

use crate::output::kinds::{Kind, ReadLine};

/// GitHub Actions puts this before each error that it knows of.
pub const ERROR_MARK: &str = "##[error]";
/// GitLab says this only after it has tidied up.
const VERDICT: &str = "ERROR: Job failed";

/// A place in a log, by what has come before it.
#[derive(Clone, Copy, Default)]
pub struct Moment {
    /// Lines, without those that are blank, calm or details.
    pub written: u64,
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

impl Job {
    pub fn note(&mut self, line: &ReadLine) {
        self.now.written += 1;
        let is_verdict = line.text.starts_with(VERDICT);
        self.has_failed |= is_verdict || line.text.starts_with(ERROR_MARK);
        match line.sign {
            Kind::Step => self.now.steps += 1,
            Kind::Passed => self.now.passes += 1,
            Kind::Closing => self.last_closing = Some(self.now),
            Kind::JobPassed => {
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
        self.follows_error = line.text.starts_with("Error: ");
    }

    /// A runner that tidies up with no word of failure has nothing to report.
    pub fn has_succeeded(&self) -> bool {
        !self.has_failed && (self.has_passed || self.cleanup.is_some())
    }
}
