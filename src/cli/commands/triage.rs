//! `fixbook triage`

use std::collections::HashSet;
use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

use super::Status;
use super::books::{Books, Wants};
use super::new::TOO_GENERIC;
use crate::author::draft_folder::{DraftFolder, Drafted, Recurring};
use crate::cli::arguments::{Common, Triage};
use crate::cli::print::{self, Format};
use crate::encoding::NOT_UTF8;
use crate::real_path::RealPath;
use crate::text::count;
use crate::triage::{Overview, issues, page, read};
use crate::whole_file;

pub fn run(common: &Common, options: &Triage) -> Result<Status> {
    let wants = Wants { entries: false, ..Wants::ANSWERS };
    let books = Books::gather(common, &options.books.sites, wants).reported()?;
    if books.catalogs.is_empty() {
        print::note(
            "There is no book here, so every error is unknown. --site asks a published one.",
        );
    }
    // The last run's report may lie among the logs.
    let mut taken: HashSet<_> = options.html.iter().filter_map(|file| file.real().ok()).collect();
    if let Some(file) = &options.html {
        ensure_replaceable(file)?;
    }
    warn_of_glob(options);
    let passing = read::distinct_files(&options.passing, &mut taken);
    let failed = read::distinct_files(&options.paths, &mut taken);
    let progress = print::progress("Reading logs", passing.len() + failed.len());
    let (passing, usual) = read::passing(&passing, &books.catalogs, &progress);
    let failed = read::failed(&failed, &books.catalogs, &usual, &progress);
    let replay = (!options.issues.is_empty()).then(|| {
        issues::replay(&options.issues, &books.catalogs, print::markdown::comment, &progress)
    });
    progress.finish_and_clear();
    if let Some(left_out @ 1..) = replay.as_ref().map(|replay| replay.confidential) {
        print::note(format!("Left out {}.", count(left_out, "confidential issue")));
    }

    let overview = Overview::new(&books.catalogs, failed, passing, replay)?;
    overview.reasons.iter().for_each(|reason| print::error(&anyhow!("{reason}")));
    overview.not_utf8.iter().for_each(|name| print::note(format!("{name}: {NOT_UTF8}")));
    match common.format {
        Format::Json => print::json(&overview)?,
        _ => print::result(&print::triage::text(&overview, &common.root_option()))?,
    }
    if let Some(file) = &options.html {
        write_page(file, &overview).with_context(|| format!("cannot write {}", file.display()))?;
        print::note(format!("Wrote {}", print::path(file)));
    }
    if let Some(folder) = &options.drafts {
        let has_book = common.find_root().is_ok();
        let book = has_book.then(|| common.book_to_add_to()).transpose()?;
        write_drafts(DraftFolder::open(folder, book.as_ref()), &overview)?;
    }
    let is_whole = overview.unreadable.is_empty() && !books.are_incomplete();
    Ok(if is_whole { Status::Success } else { Status::Trouble })
}

/// In `--passing green/*.log`, only the first file belongs to the option.
fn warn_of_glob(options: &Triage) {
    let is_beside_passing = |file: &&PathBuf| {
        file.is_file()
            && options
                .passing
                .iter()
                .any(|other| other.is_file() && other.parent() == file.parent())
    };
    if let Some(file) = options.paths.iter().find(is_beside_passing) {
        print::note(format!(
            "{} counts as a failed log. --passing takes one file or folder, and may be repeated.",
            print::path(file)
        ));
    }
}

/// In `triage --html logs/*`, the shell makes a log the report's name.
fn ensure_replaceable(file: &Path) -> Result<()> {
    let holds_something = file.metadata().is_ok_and(|old| old.is_file() && old.len() > 0);
    ensure!(
        !holds_something || File::open(file).is_ok_and(page::is_report),
        "--html would replace {}, which is no earlier report; give the report a name of its own",
        file.display()
    );
    Ok(())
}

fn write_page(file: &Path, overview: &Overview) -> Result<()> {
    let html = page::html(overview, file)?;
    // A pipe or a device, like /dev/stdout, is written to. A link stays one.
    if file.metadata().is_ok_and(|old| !old.is_file()) {
        return Ok(std::fs::write(file, html)?);
    }
    ensure_replaceable(file)?;
    Ok(whole_file::replace(&file.real().unwrap_or(file.to_owned()), html.as_bytes())?)
}

fn write_drafts(mut folder: DraftFolder, overview: &Overview) -> Result<()> {
    let recurring: Vec<_> = overview.unknown.iter().filter(|group| group.logs.len() > 1).collect();
    if recurring.is_empty() {
        print::note(format!(
            "No unknown error is in two or more {}s, so there are no drafts.",
            overview.noun()
        ));
    }
    for group in recurring {
        let error = Recurring {
            id: &group.id,
            message: &group.message,
            excerpts: &group.excerpts,
            logs: &group.logs,
        };
        let logs = count(group.logs.len(), overview.noun());
        print::note(match folder.add(&error)? {
            Drafted::Now { file, is_too_generic } => {
                let warning =
                    if is_too_generic { format!("\n  {TOO_GENERIC}") } else { String::new() };
                format!("Wrote {} for {logs}{warning}", print::path(&file))
            }
            Drafted::Before(file) => format!("Kept {} for {logs}", print::path(&file)),
            Drafted::Impossible => format!(
                "No draft for {logs}: {}:{} has no words to make a message of",
                group.logs[0], group.line
            ),
        });
    }
    Ok(())
}
