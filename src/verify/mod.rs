//! Runs an entry's recipes, to see whether its fixes fix and its non-fixes do not.
//! This is the only code that executes anything from a book, and it is not a sandbox.

mod outcome;
mod processes;
mod script;
pub mod shell;
pub mod store;
mod workspace;

use std::path::Path;

use anyhow::Result;

use crate::book::records::Kind;
use crate::book::version::Versions;
use crate::book::{Book, Entry, Reproduce, Span, Step, records};
use crate::limits::{TEST_ATTEMPTS, TEST_SHOWN_LINES, VERSION_SECONDS};
use crate::lookup::Catalog;
use crate::matcher::findings::Finding;
use crate::matcher::quotes::Quote;
use crate::output::versions::{self, Detector, Sightings};
use crate::placeholder::Values;
use crate::scan;
pub use outcome::Outcome;
use script::Script;
use shell::{Ending, Run};
use workspace::Workspace;

pub struct Report<'a> {
    pub entry: &'a Entry,
    pub kind: Kind,
    pub label: &'a str,
    pub span: Span,
    /// Identifies a step's test in `verified.toml`.
    pub hash: Option<String>,
    pub with: Versions,
    pub trial: Trial,
}

#[derive(Clone)]
pub struct Trial {
    pub outcome: Outcome,
    pub reason: String,
    pub command: String,
    /// The message if it was there, else the end of the output.
    pub output: String,
    pub attempts: u32,
    /// What the message gave, and the folder that it was printed in.
    values: Values,
    folder: String,
}

impl Trial {
    fn not_run(outcome: Outcome, reason: impl Into<String>) -> Self {
        Self {
            outcome,
            reason: reason.into(),
            command: String::new(),
            output: String::new(),
            attempts: 0,
            values: Values::new(),
            folder: String::new(),
        }
    }
}

/// Each product's version on this machine, as far as its `command` tells.
pub fn installed_versions(book: &Book) -> Result<Versions> {
    let detector = Detector::new(book.config.products.detect_rules());
    let mut versions = Versions::new();
    for (key, product) in &book.config.products.0 {
        let Some(command) = &product.command else { continue };
        let workspace = Workspace::empty()?;
        let (run, ()) =
            shell::run("", command, &book.root, &workspace, VERSION_SECONDS, |output| {
                std::io::copy(output, &mut std::io::sink()).map(drop)
            })?;
        let text = crate::output::clean::clean_text(&run.tail);
        let mut sightings = Sightings::new();
        detector.read(&text, &mut sightings);
        let bare = || {
            versions::first_version(&text)
                .filter(|_| product.detect.is_empty() && run.ending == Ending::Status(0))
        };
        if let Some(version) = versions::versions(sightings).remove(key).or_else(bare) {
            versions.insert(key.clone(), version);
        }
    }
    Ok(versions)
}

pub fn tests(entry: &Entry) -> impl Iterator<Item = (Kind, &Step)> {
    let works = entry.works.iter().map(|step| (Kind::Works, step));
    let fails = entry.doesnt_work.iter().map(|step| (Kind::DoesntWork, step));
    works.chain(fails).filter(|(_, step)| step.test.is_some())
}

pub struct Verifier<'a> {
    pub book: &'a Book,
    /// Of the whole book, so that a match here is the one that a reader would get.
    pub catalog: Catalog,
    pub versions: Versions,
}

impl<'a> Verifier<'a> {
    /// Reproduces the error of the entry at `at`, then runs its tests, and reports each as it ends.
    pub fn entry(&self, at: usize, mut report: impl FnMut(Report<'a>) -> Result<()>) -> Result<()> {
        let entry = &self.book.entries[at];
        let Some(reproduce) = &entry.reproduce else { return Ok(()) };
        let with = self.relevant_versions(entry);
        let missing = reproduce.needs.iter().find(|program| !shell::is_installed(program));
        let first = match missing {
            Some(program) => {
                Trial::not_run(Outcome::Skipped, format!("`{program}` is not installed"))
            }
            None if entry.affects.hold(&self.versions) == Some(false) => {
                Trial::not_run(Outcome::Skipped, "`affects` excludes the installed versions")
            }
            None => self.trial(at, reproduce, &Script::reproducing(reproduce))?,
        };
        let span = reproduce.run.span.clone();
        report(Report {
            entry,
            kind: Kind::Reproduce,
            label: "Reproduce the error",
            span,
            hash: None,
            with: with.clone(),
            trial: first.clone(),
        })?;

        for (kind, step) in tests(entry) {
            let trial = match first.outcome {
                Outcome::Skipped => Trial::not_run(Outcome::Skipped, &first.reason),
                _ if step.applies(&self.versions) == Some(false) => {
                    Trial::not_run(Outcome::Skipped, "`when` excludes the installed versions")
                }
                Outcome::Confirmed => {
                    match Script::testing(entry, reproduce, step, kind, &first, &self.versions) {
                        Ok(script) => self.trial(at, reproduce, &script)?,
                        Err(why) => Trial::not_run(Outcome::Inconclusive, why),
                    }
                }
                _ => Trial::not_run(Outcome::Inconclusive, "the error did not reproduce"),
            };
            let hash = records::hash(reproduce, step, kind);
            report(Report {
                entry,
                kind,
                label: step.label(),
                span: step.span.clone(),
                hash,
                with: with.clone(),
                trial,
            })?;
        }
        Ok(())
    }

    /// Those that the entry names, or else all. An unrelated upgrade then adds no records.
    fn relevant_versions(&self, entry: &Entry) -> Versions {
        let named: Vec<_> = entry.products().collect();
        self.versions
            .clone()
            .into_iter()
            .filter(|(product, _)| named.is_empty() || named.contains(&product))
            .collect()
    }

    fn trial(&self, at: usize, reproduce: &Reproduce, script: &Script) -> Result<Trial> {
        let file = self.book.root.join(&self.book.entries[at].source().path);
        let scan = |output: &mut dyn std::io::Read| {
            Ok(scan::findings(output, &self.catalog)?.claimed.remove(&at))
        };
        let mut attempts = 0;
        loop {
            attempts += 1;
            let workspace =
                Workspace::copy_of(file.parent().unwrap_or(Path::new(".")), &self.book.root)?;
            let folder = workspace.name();
            let command = script.commands_in(&folder);
            let (run, found) = shell::run(
                &script.setup,
                &command,
                &workspace.folder(),
                &workspace,
                reproduce.timeout,
                scan,
            )?;
            let values = found.as_ref().map(Finding::unwrapped_values);
            let (outcome, reason) = outcome::judge(script, &run, values.as_ref(), &folder);
            if outcome != Outcome::Inconclusive
                || attempts == TEST_ATTEMPTS
                || matches!(run.ending, Ending::TimedOut(_))
            {
                let output = telling_part(&run, found);
                let values = values.unwrap_or_default();
                let command = command.replace(shell::STEP_IS_OVER, "");
                return Ok(Trial { outcome, reason, command, output, attempts, values, folder });
            }
        }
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
