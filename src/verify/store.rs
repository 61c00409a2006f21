//! Writes `verified.toml`: sorted, one table for each record, so that it diffs and merges well.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::{Outcome, Report, tests};
use crate::book::records::{self, FILE, Record, Verdict};
use crate::book::{Entry, FORMAT};
use crate::fault;
use crate::load;
use crate::whole_file;

/// Only a test that ran tells anything.
pub fn record(report: &Report, date: &str) -> Option<Record> {
    let outcome = match report.trial.outcome {
        Outcome::Confirmed => Verdict::Confirmed,
        Outcome::Contradicted => Verdict::Contradicted,
        Outcome::Inconclusive if report.trial.has_run => Verdict::Inconclusive,
        Outcome::Inconclusive | Outcome::Skipped => return None,
    };
    Some(Record {
        entry: report.entry.id.to_string(),
        hash: report.hash.clone()?,
        with: report.with.clone(),
        step: report.label.to_owned(),
        outcome,
        date: date.to_owned(),
    })
}

/// Adds `new` to the file. It drops only what they replace, and what edits to `entries` have voided.
pub fn save(root: &Path, entries: &[&Entry], new: Vec<Record>) -> Result<()> {
    // Another run may have written since this one started, or be about to. Where a folder
    // cannot be locked, the file is still replaced in one step.
    let _turn = File::open(root).ok().filter(|folder| folder.lock().is_ok());
    let mut faults = Vec::new();
    let stored = load::records::read(root, &mut faults);
    ensure!(!fault::has_errors(&faults), "{FILE} can no longer be read, so it was left as it is");
    let renamed = |record: &Record| {
        let heir = entries.iter().find(|entry| records::names(entry).any(|it| it == record.entry));
        Record {
            entry: heir.map_or(record.entry.clone(), |it| it.id.to_string()),
            ..record.clone()
        }
    };
    let old = records::latest(stored.iter().map(renamed));

    let is_void = |record: &Record| {
        entries.iter().find(|entry| *entry.id == record.entry).is_some_and(|entry| {
            let hash = |(kind, step)| records::hash(entry.origin.reproduce.as_ref()?, step, kind);
            !tests(entry).filter_map(hash).any(|hash| hash == record.hash)
        })
    };
    // An inconclusive run matters where it takes a confirmation back. It excuses no contradiction.
    let is_news = |new: &Record| {
        let of_step =
            || old.iter().filter(|old| (&old.entry, &old.hash) == (&new.entry, &new.hash));
        let is_contradicted = |old: &Record| old.outcome == Verdict::Contradicted;
        new.outcome != Verdict::Inconclusive
            || (!of_step().all(is_contradicted)
                && !of_step().any(|old| old.with == new.with && is_contradicted(old)))
    };
    let kept = old.iter().filter(|record| !is_void(record)).cloned();
    let all = records::last_of_each(kept.chain(new.into_iter().filter(is_news)));
    if all == stored {
        return Ok(());
    }
    let header = format!(
        "# Written by `fixbook verify`. Commit it; there is no need to edit it.\nformat = {FORMAT}\n"
    );
    let text = header + &all.iter().map(table).collect::<Result<String>>()?;
    whole_file::replace(&root.join(FILE), text.as_bytes())
        .with_context(|| format!("cannot write {FILE}"))
}

/// `toml::to_string` would give `with` a table of its own, which a merge can part from its record.
fn table(record: &Record) -> Result<String> {
    let table = toml::Table::try_from(record)?;
    let line = |key: &&str| Some(format!("{key} = {}\n", table.get(*key)?));
    let lines = String::from_iter(records::KEYS.iter().filter_map(line));
    Ok(format!("\n[[record]]\n{lines}"))
}
