//! The files that `init` writes.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::book::{Book, config};

const EXAMPLE: (&str, &str) =
    ("content/port-in-use.md", include_str!("../../starter/content/port-in-use.md"));
/// The config comes first.
pub const BOOK: [(&str, &str); 3] = [
    (config::FILE, include_str!("../../starter/fixbook.toml")),
    ("content/_index.md", include_str!("../../starter/content/_index.md")),
    EXAMPLE,
];
const WORKFLOW: &str = include_str!("../../starter/workflow.yml");
/// No account on GitHub can have this name.
const NO_REPOSITORY: &str = "_OWNER_/_REPOSITORY_";

/// Where GitHub finds our action, if `Cargo.toml` says so.
pub fn repository() -> Option<&'static str> {
    env!("CARGO_PKG_REPOSITORY").strip_prefix("https://github.com/")
}

/// `book` is the book's folder, from the top of the user's repository.
pub fn workflow(book: &str) -> String {
    let setting = match repository() {
        Some(_) => "The tag after the @ is the release of fixbook that is installed.",
        None => "SET THIS: after `uses`, the GitHub repository that holds fixbook, and its tag.",
    };
    let action =
        format!("{}@v{}", repository().unwrap_or(NO_REPOSITORY), env!("CARGO_PKG_VERSION"));
    WORKFLOW.replace("{setting}", setting).replace("{action}", &action).replace("{book}", book)
}

/// Removes the example entry if it is the book's only one, and is still as `init` wrote it.
/// Gives its file.
pub fn remove_example(book: &Book) -> Result<Option<PathBuf>> {
    let (path, text) = EXAMPLE;
    if !matches!(&book.entries[..], [only] if only.source().path == path && only.source().text == text)
    {
        return Ok(None);
    }
    let file = book.root.join(path);
    fs::remove_file(&file).with_context(|| format!("cannot remove {}", file.display()))?;
    Ok(Some(file))
}
