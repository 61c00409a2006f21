//! `fixbook verify`

use anyhow::{Result, bail, ensure};

use super::Status;
use crate::book::Book;
use crate::book::strings::Strings;
use crate::check;
use crate::cli::arguments::{Common, Verify};
use crate::cli::print;
use crate::cli::print::faults::Purpose;
use crate::fault::Level;
use crate::load;
use crate::lookup::Catalog;
use crate::text::nearest;
use crate::verify::{self, Outcome, Verifier, bash, shell, store};

pub fn run(common: &Common, options: &Verify) -> Result<Status> {
    let root = common.find_root()?;
    let mut faults = Vec::new();
    let book = load::book(&root, &mut faults);
    faults.extend(book.iter().flat_map(check::addresses::clashes));
    faults.retain(|fault| fault.level == Level::Error);
    let Some(book) = book.filter(|_| faults.is_empty()) else {
        print::faults::print(&faults, &root, common.format, Purpose::Aside)?;
        print::note("Nothing was run, because the book has errors.");
        return Ok(Status::Failure);
    };
    let chosen = choose(&book, &options.ids)?;
    if chosen.is_empty() {
        print::note("There is nothing to verify: no entry has `reproduce`.");
        return Ok(Status::Success);
    }
    bash::ensure_usable()?;
    shell::catch_interrupts()?;

    let verifier = Verifier {
        book: &book,
        catalog: Catalog::new(book.entries.clone(), &book.config),
        versions: verify::installed_versions(&book)?,
    };
    if !verifier.versions.is_empty() {
        let versions = book.config.products.list(&verifier.versions, Strings::english());
        print::note(format!("Verifying with {versions}."));
    }
    let entries: Vec<_> = chosen.iter().map(|&at| &book.entries[at]).collect();
    let progress = print::progress(
        "Verifying",
        entries.iter().map(|entry| 1 + verify::tests(entry).count()).sum(),
    );
    let today = jiff::ZonedDateTime::now().date().to_string();
    let mut outcomes = Vec::new();
    let mut records = Vec::new();
    let finished = chosen.iter().try_for_each(|&at| {
        progress.set_message(book.entries[at].id.to_string());
        verifier.entry(at, |test| {
            outcomes.push(test.trial.outcome);
            records.extend(store::record(&test, &today));
            progress.inc(1);
            progress.suspend(|| print::verify::print(&test, &root, common.format))
        })
    });
    drop(progress);
    // What had finished before an interruption is kept.
    store::save(&root, &entries, records)?;
    finished?;

    let of = |wanted| outcomes.iter().filter(|outcome| **outcome == wanted).count();
    let [confirmed, contradicted, inconclusive, skipped] =
        [Outcome::Confirmed, Outcome::Contradicted, Outcome::Inconclusive, Outcome::Skipped]
            .map(of);
    print::note(format!(
        "{confirmed} confirmed, {contradicted} contradicted, {inconclusive} inconclusive, {skipped} skipped."
    ));
    Ok(if contradicted + inconclusive > 0 { Status::Failure } else { Status::Success })
}

/// The positions of the entries to run.
fn choose(book: &Book, ids: &[String]) -> Result<Vec<usize>> {
    for id in ids {
        let known = || book.entries.iter().map(|entry| &*entry.id);
        match (book.entry(id), nearest(id, known())) {
            (Some(entry), _) => ensure!(
                entry.origin.reproduce.is_some(),
                "`{id}` has no `reproduce`, so there is nothing to run"
            ),
            (None, Some(meant)) => bail!("no entry has the id `{id}`; did you mean `{meant}`?"),
            (None, None) => bail!("no entry has the id `{id}`"),
        }
    }
    let is_chosen = |at: &usize| {
        book.entries[*at].origin.reproduce.is_some()
            && (ids.is_empty() || ids.contains(&book.entries[*at].id.text))
    };
    Ok((0..book.entries.len()).filter(is_chosen).collect())
}
