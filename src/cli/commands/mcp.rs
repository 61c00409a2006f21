//! `fixbook mcp`

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::Status;
use super::books::{Books, Wants};
use crate::cli::arguments::{Common, Sites};
use crate::cli::print::{assistant, entry, unstyled};
use crate::encoding::NOT_UTF8;
use crate::limits::{BRIEF_SITE_SECONDS, MCP_LOGS, MCP_TEXT_BYTES};
use crate::logs;
use crate::lookup::{self, named};
use crate::mcp::{self, Call, Lookup};
use crate::real_path::RealPath;
use crate::scan::{self, Beside};

pub fn run(common: &Common, options: &Sites) -> Result<Status> {
    let folder = Path::new(".").real().context("cannot open the current folder")?;
    let mut wants = Wants::ANSWERS;
    mcp::serve(|call| {
        // Each call opens the books anew, so an edit or a new release is never missed.
        let mut books = Books::gather(common, &options.sites, wants);
        // By now each site that can be reached has a copy.
        wants.seconds = BRIEF_SITE_SECONDS;
        books.ensure_any()?;
        let mut parts = match call {
            Call::Lookup(request) => look_up(&mut books, &request, &folder)?,
            Call::Show(request) => whole(&books, &request.id)?,
        };
        parts.extend(books.notes.iter().cloned());
        parts.extend(books.trouble().map(|it| format!("Some entries could not be read: {it}")));
        Ok(parts.join("\n\n"))
    })?;
    Ok(Status::Success)
}

fn whole(books: &Books, id: &str) -> Result<Vec<String>> {
    let found = named::find(&books.catalogs, id)?;
    Ok(found.iter().map(|it| unstyled(&entry::text(it.entry, &it.card()))).collect())
}

fn look_up(books: &mut Books, request: &Lookup, folder: &Path) -> Result<Vec<String>> {
    let given =
        request.versions.iter().flatten().map(|(name, version)| format!("{name}={version}"));
    let versions = books.versions(&Vec::from_iter(given))?;
    let answer = |name: &str, log: io::Result<&mut dyn Read>| -> Result<String> {
        let scanned = log.and_then(|log| scan::scan(log, &books.catalogs, Beside::unexplained()));
        let scanned = scanned.with_context(|| format!("cannot read {name}"))?;
        let answer = lookup::answer(&books.catalogs, name, scanned, &versions)?;
        let note = answer.is_not_utf8.then(|| format!("\n\n{name}: {NOT_UTF8}"));
        match answer.error {
            Some(error) => bail!(error),
            None => Ok(assistant::text(answer) + &note.unwrap_or_default()),
        }
    };
    match (
        request.text.as_deref().filter(|it| !it.is_empty()),
        request.file.as_deref().filter(|it| !it.is_empty()),
    ) {
        (Some(text), None) => {
            let limit = MCP_TEXT_BYTES >> 20;
            ensure!(
                text.len() <= MCP_TEXT_BYTES,
                "`text` is over the limit of {limit} MiB; give its end, or a `file`"
            );
            Ok(vec![answer("the text", Ok(&mut text.as_bytes()))?])
        }
        (None, Some(file)) => {
            let mut answers = Vec::new();
            logs::in_file(&inside(folder, file)?, file, &mut |name, log| {
                let heading =
                    if name == file { String::new() } else { format!("==> {name} <==\n") };
                match answers.len() {
                    ..MCP_LOGS => answers.push(answer(name, log).map(|text| heading + &text)),
                    MCP_LOGS => {
                        answers.push(Ok("The archive has more logs, which were not read.".into()))
                    }
                    _ => {}
                }
            });
            // One member that cannot be read leaves the others their answers.
            let is_one = answers.len() == 1;
            let kept =
                |error: anyhow::Error| if is_one { Err(error) } else { Ok(format!("{error:#}")) };
            answers.into_iter().map(|answer| answer.or_else(kept)).collect()
        }
        _ => bail!("give either `text` or `file`"),
    }
}

/// One message for all cases, so that it does not tell which files there are outside.
fn inside(folder: &Path, file: &str) -> Result<PathBuf> {
    let real = folder.join(file).real().ok().filter(|it| it.starts_with(folder) && it.is_file());
    real.with_context(|| {
        let folder = folder.display();
        format!("{file} is no file inside the server's folder, {folder}; for a log outside it, give its lines as `text`")
    })
}
