//! Lists a folder of the book, without editors' litter, built sites, or anything outside the book.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::book::address::{INDEX, LOCK, RECORD};
use crate::fault::{Fault, Level};
use crate::real_path::RealPath;

pub struct Found {
    pub file: PathBuf,
    /// Below the walked folder, with `/` between folders.
    pub path: String,
}

pub fn is_markdown(path: &str) -> bool {
    let extension = path.rsplit_once('.').map_or("", |(_, extension)| extension);
    ["md", "markdown"].iter().any(|known| known.eq_ignore_ascii_case(extension))
}

pub fn is_built_site(folder: &Path) -> bool {
    // Some ways of publishing drop hidden files.
    [LOCK, RECORD, INDEX].iter().any(|mark| folder.join(mark).is_file())
}

fn is_litter(name: &str) -> bool {
    // Hosts read these from the published site.
    let hidden =
        name.starts_with('.') && ![".htaccess", ".nojekyll", ".well-known"].contains(&name);
    hidden
        || name.ends_with('~')
        || (name.starts_with('#') && name.ends_with('#'))
        || ["node_modules", "__MACOSX", "Thumbs.db", "desktop.ini"].contains(&name)
}

/// A path from the book's root, for a file below its folder `folder`.
pub fn from_root(folder: &str, path: &str) -> String {
    if folder.is_empty() { path.to_owned() } else { format!("{folder}/{path}") }
}

/// The reverse of [`from_root`].
pub fn from_folder<'a>(folder: &str, path: &'a str) -> &'a str {
    &path[from_root(folder, "").len()..]
}

/// The files below `root/folder`, sorted. A folder that is not there has none.
pub fn files(root: &Path, folder: &str, faults: &mut Vec<Fault>) -> Vec<Found> {
    let top = root.join(folder);
    let Ok(real_top) = top.real() else { return Vec::new() };
    let relative = |file: &Path| {
        let path = file.strip_prefix(&top).unwrap_or(file).to_string_lossy();
        if cfg!(windows) { path.replace('\\', "/") } else { path.into_owned() }
    };
    let fault = |file: &Path, message: &str| {
        Fault::in_file(Level::Error, "file", &from_root(folder, &relative(file)), message)
    };
    if top.is_symlink() && !real_top.starts_with(root) {
        let fault = Fault::in_file(Level::Error, "file", folder, "this link leads out of the book");
        faults.push(fault.help("move the folder into the book"));
        return Vec::new();
    }
    let wanted = |item: &DirEntry| {
        let skipped = is_litter(&item.file_name().to_string_lossy())
            || (item.file_type().is_dir() && is_built_site(item.path()));
        item.depth() == 0 || !skipped
    };
    let mut found = Vec::new();
    for item in WalkDir::new(&top).into_iter().filter_entry(wanted) {
        match item {
            Err(error) => {
                let why = error.io_error().map_or(error.to_string(), ToString::to_string);
                faults.push(fault(
                    error.path().unwrap_or(&top),
                    &format!("cannot list this folder: {why}"),
                ));
            }
            Ok(item) if item.depth() == 0 || item.file_type().is_dir() => {}
            Ok(item) => {
                match item.path_is_symlink().then(|| bad_link(item.path(), &[root, &real_top])) {
                    Some(Some(why)) => faults.push(
                        fault(item.path(), why)
                            .help("link to a file inside the book, or remove the link"),
                    ),
                    _ => found.push(Found { path: relative(item.path()), file: item.into_path() }),
                }
            }
        }
    }
    found.sort_by(|a, b| a.path.cmp(&b.path));
    found
}

fn bad_link(link: &Path, inside: &[&Path]) -> Option<&'static str> {
    match link.real() {
        Err(_) => Some("this link leads nowhere"),
        Ok(target) if !inside.iter().any(|top| target.starts_with(top)) => {
            Some("this link leads out of the book")
        }
        Ok(target) if target.is_dir() => Some("this link leads to a folder"),
        Ok(_) => None,
    }
}
