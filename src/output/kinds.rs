//! What a line or a statement is there for. `table.txt` says how each kind looks.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Blank,
    /// A row of dashes or the like.
    Rule,
    /// No row of the table fits.
    #[default]
    Plain,
    Progress,
    Warning,
    Mention,

    // The course of a job.
    Command,
    Passed,
    Closing,
    JobPassed,
    JobFailed,
    Cleanup,

    // The parts of an error.
    Heading,
    Cause,
    Trace,
    Link,
    Sequel,
    Frame,
    Pointer,
    Source,
    Hint,

    // What went wrong, from the surest to the least sure.
    Assertion,
    Crash,
    Test,
    Error,
    Logged,
    Finding,
    Complaint,
    Objection,
}

impl Kind {
    /// The program itself calls it an error.
    pub fn is_strong(self) -> bool {
        use Kind::{Assertion, Cause, Crash, Error, Heading, Logged, Test};
        matches!(self, Assertion | Crash | Test | Error | Logged | Heading | Cause)
    }

    /// Only its words suggest a failure.
    pub fn is_weak(self) -> bool {
        matches!(self, Self::Finding | Self::Complaint | Self::Objection)
    }

    pub fn is_failure(self) -> bool {
        self.is_strong() || self.is_weak()
    }

    /// It goes with an error, and does not say what that is.
    pub fn is_detail(self) -> bool {
        use Kind::{Frame, Hint, Link, Pointer, Sequel, Source};
        matches!(self, Link | Sequel | Frame | Pointer | Source | Hint)
    }

    /// It begins or ends a step of a job.
    pub fn is_milestone(self) -> bool {
        use Kind::{Cleanup, Command, JobFailed, JobPassed, Passed};
        matches!(self, Command | Passed | JobPassed | JobFailed | Cleanup)
    }
}
