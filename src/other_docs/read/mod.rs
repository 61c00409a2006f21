//! One reader for each kind of file. All of them give Markdown in our dialect.

mod alerts;
pub mod dialects;
pub mod html;
mod markdown;
pub mod pandoc;

use std::path::Path;

use anyhow::{Result, anyhow, ensure};

use super::{Page, TOO_DEEP};
use crate::encoding;
use crate::limits::IMPORT_BYTES;
use crate::load::walk::is_markdown;
use crate::source::{Source, read_bytes};

#[derive(Clone, Copy, PartialEq)]
pub enum FileKind {
    Markdown,
    Html,
    /// With pandoc's name for the format.
    Pandoc(&'static str),
}

impl FileKind {
    /// By the file's name. Pages that a generator adds to repeat or list the others have none.
    pub fn of(path: &str) -> Option<Self> {
        let name = path.rsplit('/').next().unwrap_or(path).to_lowercase();
        let (stem, extension) = name.rsplit_once('.')?;
        match extension {
            "html" | "htm" | "xhtml" => {
                // Further down, these are pages about printing or a table of contents.
                let is_added = ["404", "genindex", "py-modindex"].contains(&stem)
                    || (["print", "toc"].contains(&stem) && !path.contains('/'));
                let is_asset = path.split('/').any(|part| ["_static", "_modules"].contains(&part));
                (!is_added && !is_asset).then_some(Self::Html)
            }
            _ if extension == "mdx" || is_markdown(path) => Some(Self::Markdown),
            _ => pandoc::format_of(extension).map(Self::Pandoc),
        }
    }
}

/// `path` is the page's name in messages and links.
pub fn page(file: &Path, path: &str, kind: FileKind) -> Result<Page> {
    let bytes = read_bytes(file, path, IMPORT_BYTES).map_err(|fault| anyhow!(fault.message))?;
    let mut faults = Vec::new();
    let mut page = match kind {
        FileKind::Markdown => {
            ensure!(!bytes.starts_with(b"%PDF") && !bytes.starts_with(b"PK\x03"), "it is not text");
            markdown::page(&Source::decode(path, &bytes, &mut faults))
        }
        FileKind::Html => {
            html::page(&Source::decode(path, &encoding::as_declared(&bytes), &mut faults).text)?
        }
        FileKind::Pandoc(format) => {
            let converted = if pandoc::is_text(format) {
                let source = Source::decode(path, &bytes, &mut faults);
                pandoc::text_to_html(&source.text, format)?
            } else {
                pandoc::to_html(&bytes, format)?
            };
            let mut page = html::page(&Source::new(path, &converted.html).text)?;
            page.notes.extend(converted.warnings);
            page
        }
    };
    page.path = path.to_owned();
    page.notes.extend(page.is_too_deep.then(|| TOO_DEEP.to_owned()));
    page.notes.extend(faults.iter().map(|fault| format!("line {}: {}", fault.line, fault.message)));
    Ok(page)
}
