//! `fixbook init`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::Status;
use crate::author::create;
use crate::author::starter::{self, BOOK};
use crate::book::config;
use crate::cli::arguments::{Common, Init};
use crate::cli::print::{self, Format};
use crate::real_path::RealPath;

/// A line of `init --json`.
#[derive(serde::Serialize)]
struct Row<'a> {
    file: &'a str,
    created: bool,
}

pub fn run(common: &Common, options: &Init) -> Result<Status> {
    let folder = common
        .root
        .clone()
        .unwrap_or_else(|| ".".into())
        .join(options.dir.as_deref().unwrap_or(Path::new("")));
    std::fs::create_dir_all(&folder)
        .with_context(|| format!("cannot create {}", folder.display()))?;
    let root = folder.real()?;
    let (workflow_file, workflow) = workflow(&root)?;

    // An existing book gets its workflow, and no example among its own entries.
    let has_entries = root.join(config::FILE).exists()
        || !crate::load::entry_files(&root, &config::Config::default(), &mut Vec::new()).is_empty();
    let book = BOOK
        .iter()
        .take(if has_entries { 1 } else { BOOK.len() })
        .map(|(path, text)| (root.join(path), *text));
    for (file, text) in
        book.chain([(root.join(".gitignore"), "/public/\n"), (workflow_file, &*workflow)])
    {
        let created = create(&file, text.as_bytes())?;
        let path = print::path(&file);
        match common.format {
            Format::Json => print::json(&Row { file: &path, created })?,
            _ if created => print::result(&format!("Created {path}"))?,
            _ => print::result(&format!("Kept {path}, which was there already"))?,
        }
    }
    print::note(
        "Next, in the book's folder: `fixbook serve` to see it, and `fixbook new` or `fixbook import` to fill it.",
    );
    if starter::repository().is_none() {
        print::note("Before you push, fill in the line marked SET THIS in the workflow.");
    }
    Ok(Status::Success)
}

/// GitHub reads workflows only at the top of a repository, which may be above the book.
fn workflow(root: &Path) -> Result<(PathBuf, String)> {
    let top = root.ancestors().find(|folder| folder.join(".git").exists()).unwrap_or(root);
    let parts: Vec<_> = root.strip_prefix(top)?.iter().map(|part| part.to_string_lossy()).collect();
    let book = parts.join("/");
    let is_plain = |c: char| c.is_alphanumeric() || " ._-/".contains(c);
    ensure!(
        book.chars().all(is_plain),
        "a workflow cannot name the folder `{book}`; use letters, digits, `-` and `_`"
    );
    let text = starter::workflow(if book.is_empty() { "." } else { &book });
    Ok((top.join(".github/workflows/fixbook.yml"), text))
}
