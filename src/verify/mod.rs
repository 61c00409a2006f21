//! Runs an entry's recipes, to see whether its fixes fix and its non-fixes do not.
//! This is the only code that executes anything from a book, and it is not a sandbox.

pub mod bash;
mod not_found;
mod outcome;
mod processes;
mod script;
pub mod shell;
pub mod store;
mod trial;
mod workspace;

use anyhow::Result;

use crate::book::records::Kind;
use crate::book::version::Versions;
use crate::book::{Book, Entry, Span, Step, records};
use crate::limits::VERSION_SECONDS;
use crate::lookup::Catalog;
use crate::output::versions::{self, Detector, Sightings};
pub use outcome::Outcome;
use script::Script;
use shell::Ending;
use trial::Bench;
pub use trial::Trial;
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

/// Each product's version on this machine, as far as its `command` tells.
pub fn installed_versions(book: &Book) -> Result<Versions> {
    let detector = Detector::new(book.config.products.detect_rules());
    let mut versions = Versions::new();
    for (key, product) in &book.config.products.0 {
        let Some(command) = &product.command else { continue };
        let workspace = Workspace::empty()?;
        let (run, ()) = shell::run(
            "",
            || command.clone(),
            &book.root,
            &workspace,
            VERSION_SECONDS,
            |output| std::io::copy(output, &mut std::io::sink()).map(drop),
        )?;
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
        let Some(reproduce) = &entry.origin.reproduce else { return Ok(()) };
        let with = self.relevant_versions(entry);
        let file = self.book.root.join(&entry.source().path);
        let bench = Bench {
            catalog: &self.catalog,
            entry: at,
            folder: file.parent().unwrap_or(&self.book.root),
            root: &self.book.root,
            seconds: reproduce.timeout,
        };
        let reproducing = Script::reproducing(reproduce);
        let missing = reproduce.needs.iter().find(|program| !shell::is_installed(program));
        let first = match missing {
            Some(program) => {
                Trial::not_run(Outcome::Skipped, format!("`{program}` is not installed"))
            }
            None if entry.affects.hold(&self.versions) == Some(false) => {
                Trial::not_run(Outcome::Skipped, "`affects` excludes the installed versions")
            }
            None => bench.trial(&reproducing, None)?,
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

        // A second run shows which values are new in each. A test learns those from a failure of its own.
        let mut second = None;
        let mut test = |mut script: Script| {
            if script.uses_values() && second.is_none() {
                second = Some(bench.trial(&reproducing, None)?);
            }
            let differs = |second: &&Trial| {
                script.moved(&first.folder, &second.folder).stale_value(&second.values).is_some()
            };
            script.first_fails = second.as_ref().filter(differs).map(|_| reproducing.commands());
            bench.trial(&script, Some(&first))
        };
        for (kind, step) in tests(entry) {
            let trial = match first.outcome {
                Outcome::Skipped => Trial::not_run(Outcome::Skipped, &first.reason),
                _ if step.applies(&self.versions) == Some(false) => {
                    Trial::not_run(Outcome::Skipped, "`when` excludes the installed versions")
                }
                Outcome::Confirmed => {
                    match Script::testing(entry, reproduce, step, kind, &first, &self.versions) {
                        Ok(script) => test(script)?,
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
}
