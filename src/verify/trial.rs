//! One test, tried until it shows something.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::Result;

use super::outcome::{self, Outcome};
use super::script::Script;
use super::shell::{self, Ending, Run};
use super::workspace::Workspace;
use crate::limits::{TEST_ATTEMPTS, TEST_SHOWN_LINES};
use crate::lookup::Catalog;
use crate::matcher::findings::Finding;
use crate::matcher::quotes::Quote;
use crate::placeholder::Values;
use crate::scan;

/// In a test's folder: what the failing command printed before the step.
const FAILURE: &str = "failure";

#[derive(Clone)]
pub struct Trial {
    pub outcome: Outcome,
    pub reason: String,
    pub command: String,
    /// The message if it was there, else the end of the output.
    pub output: String,
    pub attempts: u32,
    /// It got past `setup`.
    pub has_run: bool,
    /// What the message gave, and the folder that it was printed in.
    pub(super) values: Values,
    pub(super) folder: String,
    pub(super) has_status_127: bool,
}

impl Trial {
    pub(super) fn not_run(outcome: Outcome, reason: impl Into<String>) -> Self {
        Self {
            outcome,
            reason: reason.into(),
            command: String::new(),
            output: String::new(),
            attempts: 0,
            values: Values::new(),
            folder: String::new(),
            has_run: false,
            has_status_127: false,
        }
    }
}

/// What all tests of one entry share.
pub struct Bench<'a> {
    pub catalog: &'a Catalog,
    /// The entry's position there, and its folder.
    pub entry: usize,
    pub folder: &'a Path,
    pub root: &'a Path,
    pub seconds: u64,
}

impl Bench<'_> {
    /// `first` is the test that the script's values come from.
    pub fn trial(&self, script: &Script, first: Option<&Trial>) -> Result<Trial> {
        let mut attempts = 1;
        loop {
            let (trial, ending) = self.attempt(script, first)?;
            let is_final = attempts == TEST_ATTEMPTS || matches!(ending, Ending::TimedOut(_));
            if trial.outcome != Outcome::Inconclusive || is_final {
                return Ok(Trial { attempts, ..trial });
            }
            attempts += 1;
        }
    }

    fn find(&self, output: &mut dyn Read) -> std::io::Result<Option<Finding>> {
        Ok(scan::findings(output, self.catalog)?.claimed.remove(&self.entry))
    }

    fn attempt(&self, script: &Script, first: Option<&Trial>) -> Result<(Trial, Ending)> {
        let workspace = Workspace::copy_of(self.folder, self.root)?;
        let folder = workspace.name();
        let failing = script.first_fails.iter().map(|run| {
            format!("\nset +e\n(\nset -e\n{run}\n) > \"$FIXBOOK_TEST/{FAILURE}\" 2>&1\nset -e")
        });
        let setup = script.setup.clone() + &String::from_iter(failing);
        let mut filled = None;
        let commands = || {
            filled = match first {
                _ if script.first_fails.is_some() => self.with_own_values(script, &workspace),
                Some(first) => Some(script.moved(&first.folder, &folder)),
                None => Some(script.clone()),
            };
            filled.as_ref().map(Script::commands).unwrap_or_default()
        };
        let (run, found) = shell::run(
            &setup,
            commands,
            &workspace.folder(),
            &workspace,
            self.seconds,
            |output| self.find(output),
        )?;
        let (outcome, reason) = match &filled {
            None if run.was_set_up => {
                (Outcome::Inconclusive, "the error did not reproduce with its values".to_owned())
            }
            filled => outcome::judge(filled.as_ref().unwrap_or(script), &run, found.as_ref()),
        };
        let trial = Trial {
            outcome,
            reason,
            command: filled.as_ref().unwrap_or(script).commands().replace(shell::STEP_IS_OVER, ""),
            attempts: 1,
            has_run: run.was_set_up && filled.is_some(),
            values: found.as_ref().map(Finding::unwrapped_values).unwrap_or_default(),
            folder,
            has_status_127: run.not_found.contains(""),
            output: telling_part(&run, found),
        };
        Ok((trial, run.ending))
    }

    fn with_own_values<'s>(
        &self,
        script: &Script<'s>,
        workspace: &Workspace,
    ) -> Option<Script<'s>> {
        let mut failure = File::open(workspace.root().join(FAILURE)).ok()?;
        script.with_values(&self.find(&mut failure).ok()??.unwrapped_values())
    }
}

fn telling_part(run: &Run, found: Option<Finding>) -> String {
    let lines: Vec<_> = match found {
        Some(found) => found.shown.quotes.iter().take(TEST_SHOWN_LINES).map(Quote::line).collect(),
        None => {
            let text = crate::text::without_rules(&crate::output::clean::clean_text(&run.tail));
            let lines: Vec<_> = text.lines().map(str::to_owned).collect();
            lines[lines.len().saturating_sub(TEST_SHOWN_LINES)..].to_vec()
        }
    };
    lines.iter().map(|line| crate::text::shorten(line, 300)).collect::<Vec<_>>().join("\n")
}
