//! The one place that writes a site. It removes only what it wrote, and a build that is stopped
//! at any point is repaired by the next.
//!
//! 1. Lock the folder, so that two builds take turns.
//! 2. Write changed files to a staging folder. A failure here leaves the old site whole.
//! 3. Record the old and the new paths together, then move the files into place.
//! 4. Remove stale files, and record the new paths alone.

use std::collections::{BTreeSet, HashSet};
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;

use super::spill_file::SiteFile;
use crate::book::Book;
use crate::book::address::{INDEX, LOCK, RECORD, folder_of, unportable};
use crate::load::walk::is_built_site;
use crate::real_path::RealPath;
use crate::site::files::Site;

const STAGING: &str = "fixbook/.staging";

/// What a folder may hold before its first build, besides hidden files: what hosts and version control keep there.
const HOSTS_OWN: [&str; 7] =
    ["CNAME", "robots.txt", "_headers", "_redirects", "Thumbs.db", "desktop.ini", "lost+found"];

/// The real path of `output`, if a site may be written there.
pub fn destination(book: &Book, output: &Path) -> Result<PathBuf> {
    let real = real_path(output)?;
    let shown = output.display();
    let folders = [&book.config.content, "templates", "static"]
        .map(|folder| real_path(&book.root.join(folder)));
    let [content, templates, statics] = folders;
    let holds_sources = book.root.starts_with(&real) || content?.starts_with(&real);
    ensure!(
        !holds_sources,
        "the output folder {shown} holds the book's sources\nChoose another with --output, or `output` in fixbook.toml."
    );
    ensure!(
        !real.starts_with(templates?) && !real.starts_with(statics?),
        "the output folder {shown} is part of the book's theme\nChoose another with --output."
    );
    if is_built_site(&real) || !real.exists() {
        return Ok(real);
    }
    let listing =
        fs::read_dir(&real).with_context(|| format!("cannot use {shown} as the output folder"))?;
    let is_foreign = |name: &String| match &**name {
        // A build that was stopped at once, or has just started, leaves only this folder.
        "fixbook" => {
            !is_built_site(&real)
                && fs::read_dir(real.join(name)).map_or(true, |mut items| items.next().is_some())
        }
        name => !name.starts_with('.') && !HOSTS_OWN.contains(&name),
    };
    match listing
        .flatten()
        .map(|item| item.file_name().to_string_lossy().into_owned())
        .filter(is_foreign)
        .min()
    {
        Some(name) if !is_built_site(&real) => {
            bail!(
                "the output folder {shown} holds files that fixbook did not write, such as {name}\nEmpty it, or choose another with --output."
            )
        }
        _ => Ok(real),
    }
}

/// Resolves links and `..` as far as the path exists.
fn real_path(path: &Path) -> Result<PathBuf> {
    let mut real = PathBuf::new();
    for part in std::path::absolute(path)?.components() {
        match part {
            Component::ParentDir => {
                real.pop();
            }
            part => real.push(part),
        }
        if matches!(part, Component::Normal(_)) {
            real = real.real().unwrap_or(real);
        }
    }
    Ok(real)
}

/// Gives the number of files that changed.
pub fn write(site: &Site, output: &Path) -> Result<usize> {
    let folders: BTreeSet<_> = site.keys().flat_map(|path| folders_of(path)).collect();
    if let Some(link) = folders.iter().find(|folder| output.join(folder).is_symlink()) {
        bail!(
            "{} is a link, and fixbook does not write through links\nRemove it.",
            output.join(link).display()
        );
    }
    fs::create_dir_all(output.join("fixbook"))
        .with_context(|| format!("cannot create {}", output.display()))?;
    // Windows cannot lock a file that is open only for appending.
    let lock = File::options().create(true).write(true).truncate(false).open(output.join(LOCK));
    let lock = lock.with_context(|| format!("cannot write in {}", output.display()))?;
    match lock.lock() {
        Err(error) if error.kind() != ErrorKind::Unsupported => {
            return Err(error).context("cannot lock the output folder");
        }
        _ => {}
    }

    let recorded = match fs::read(output.join(RECORD)) {
        Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
        bytes => bytes.with_context(|| format!("cannot read {}", output.join(RECORD).display()))?,
    };
    let recorded = crate::encoding::decode(&recorded).text;
    let old: BTreeSet<_> = recorded.lines().filter(|path| unportable(path).is_none()).collect();
    // A copy of a site that lost its hidden files is still ours to overwrite.
    let adopted = recorded.is_empty() && output.join(INDEX).is_file();
    let found: Vec<_> =
        site.par_iter().map(|(path, content)| find(&output.join(path), content)).collect();
    let files = || site.iter().zip(&found);
    let changed = files().filter(|(_, found)| **found != Found::Same);
    let changed = Vec::from_iter(changed.map(|(file, _)| file));
    let taken = files().filter(|(_, found)| **found == Found::Other);
    let taken = Vec::from_iter(taken.map(|((path, _), _)| path.as_str()));
    let is_foreign = |path: &&&str| {
        !adopted
            && !old.contains(*path)
            && output.join(path).is_file()
            && !old.iter().any(|known| known.eq_ignore_ascii_case(path))
    };
    if let Some(path) = taken.iter().find(is_foreign) {
        bail!(
            "{} was not written by fixbook, and the site has a file of that name\nMove it away.",
            output.join(path).display()
        );
    }

    let staging = output.join(STAGING);
    // What a stopped build left there is overwritten if it cannot be removed.
    let _ = fs::remove_dir_all(&staging);
    let replaced = replace(site, output, &changed, &old, &folders);
    let _ = fs::remove_dir_all(&staging);
    replaced.map(|()| changed.len())
}

/// What stands where a file of the site must go.
#[derive(PartialEq)]
enum Found {
    Nothing,
    Same,
    Other,
}

fn find(file: &Path, content: &SiteFile) -> Found {
    let known = match file.symlink_metadata() {
        Err(_) => return Found::Nothing,
        Ok(link) if link.is_symlink() => file.metadata(),
        known => known,
    };
    let is_same = known.is_ok_and(|known| known.len() == content.size() as u64)
        && matches!((fs::read(file), content.bytes()), (Ok(old), Ok(new)) if old == *new);
    if is_same { Found::Same } else { Found::Other }
}

fn cannot_write(output: &Path, path: &str) -> String {
    format!("cannot write {}", output.join(path).display())
}

fn replace(
    site: &Site,
    output: &Path,
    changed: &[(&String, &SiteFile)],
    old: &BTreeSet<&str>,
    folders: &BTreeSet<&str>,
) -> Result<()> {
    let staging = output.join(STAGING);
    let staged = |number: usize| staging.join(number.to_string());
    let cannot_write = |path: &str| cannot_write(output, path);
    fs::create_dir_all(&staging).with_context(|| cannot_write(STAGING))?;
    changed.par_iter().enumerate().try_for_each(|(number, (path, content))| {
        let written = content.bytes().and_then(|bytes| fs::write(staged(number), bytes));
        written.with_context(|| cannot_write(path))
    })?;

    let new: BTreeSet<_> = site.keys().map(String::as_str).collect();
    if !new.is_subset(old) {
        record(output, old.union(&new).copied())?;
    }
    // A stale file may stand where a folder must go, or differ from a new one only in case.
    let lower: HashSet<_> = changed.iter().map(|(path, _)| path.to_lowercase()).collect();
    let in_the_way =
        |path: &&str| folders.contains(path) || folders_of(path).any(|folder| new.contains(folder));
    let (first, last): (Vec<_>, Vec<_>) = old
        .difference(&new)
        .copied()
        .partition(|path| in_the_way(path) || lower.contains(&path.to_lowercase()));
    remove(output, &first)?;
    for folder in folders {
        fs::create_dir_all(output.join(folder)).with_context(|| cannot_write(folder))?;
    }
    // The index's entry file goes last, once all that it names is there.
    let mut moves: Vec<_> = changed.iter().map(|(path, _)| path.as_str()).zip(0..).collect();
    moves.sort_by_key(|(path, _)| *path == INDEX);
    for (path, number) in moves {
        fs::rename(staged(number), output.join(path)).with_context(|| cannot_write(path))?;
    }
    remove(output, &last)?;
    if !old.is_subset(&new) {
        record(output, new.into_iter())?;
    }
    Ok(())
}

/// The folders that hold `path`, innermost first.
fn folders_of(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(folder_of(path)), |folder| Some(folder_of(folder)))
        .take_while(|folder| !folder.is_empty())
}

fn record<'a>(output: &Path, paths: impl Iterator<Item = &'a str>) -> Result<()> {
    let draft = output.join(STAGING).join("files");
    let text: String = paths.flat_map(|path| [path, "\n"]).collect();
    let written = fs::write(&draft, text).and_then(|()| fs::rename(&draft, output.join(RECORD)));
    written.with_context(|| cannot_write(output, RECORD))
}

fn remove(output: &Path, stale: &[&str]) -> Result<()> {
    let folders: BTreeSet<_> = stale.iter().flat_map(|path| folders_of(path)).collect();
    let links: Vec<_> = folders.iter().filter(|folder| output.join(folder).is_symlink()).collect();
    let is_inside = |path: &&&str| !folders_of(path).any(|folder| links.contains(&&folder));
    for file in
        stale.iter().filter(is_inside).map(|path| output.join(path)).filter(|file| file.is_file())
    {
        fs::remove_file(&file).with_context(|| format!("cannot remove {}", file.display()))?;
    }
    for folder in folders.iter().rev().filter(is_inside) {
        // This fails, as it should, for a folder that still holds something.
        let _ = fs::remove_dir(output.join(folder));
    }
    Ok(())
}
