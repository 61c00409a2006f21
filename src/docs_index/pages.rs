//! Which files of a built site are its pages, and what the site calls itself.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use globset::{Glob, GlobSetBuilder};

use crate::book::Config;
use crate::book::config::language_tag;
use crate::encoding::{as_declared, decode};
use crate::limits::IMPORT_BYTES;
use crate::load::walk::{self, Found};
use crate::other_docs::read::{FileKind, html};
use crate::source::read_bytes;

/// The home page comes last, since it may repeat another.
pub fn files(docs: &Path, only: &[String]) -> Result<Vec<Found>> {
    let mut files = walk::files(docs, "", &mut Vec::new());
    files.retain(|found| FileKind::of(&found.path) == Some(FileKind::Html));
    ensure!(
        !files.is_empty(),
        "{} holds no HTML pages\nBuild the docs first, and name the folder that they were built into.",
        docs.display()
    );
    let mut globs = GlobSetBuilder::new();
    for typed in only {
        // A folder's name stands for all that is in it.
        let glob = typed.trim_start_matches("./").trim_matches('/');
        for glob in [glob, &format!("{glob}/**")] {
            globs.add(Glob::new(glob).with_context(|| format!("cannot use --only {typed}"))?);
        }
    }
    let globs = globs.build()?;
    let example = files[0].path.clone();
    files.retain(|found| only.is_empty() || globs.is_match(&found.path));
    ensure!(!files.is_empty(), "no page fits --only\nIt is compared with paths like {example}.");
    files.sort_by_key(|found| found.path == "index.html");
    Ok(files)
}

/// For a site that has no book: the docs' own title and language.
pub fn config_of(docs: &Path) -> Config {
    let home = read_bytes(&docs.join("index.html"), "index.html", IMPORT_BYTES).unwrap_or_default();
    let (title, language) = html::site_names(&decode(&as_declared(&home)).text);
    let defaults = Config::default();
    Config {
        title: title.unwrap_or(defaults.title),
        language: language.map_or(defaults.language, |typed| language_tag(&typed)),
        ..Config::default()
    }
}
