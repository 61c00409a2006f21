//! Docs that were written for another generator, for `import` and `index`.
//!
//!     files → read → pages, in our Markdown → questions → their messages and codes

mod asking;
pub mod footnotes;
mod hidden_headings;
pub mod messages;
pub mod questions;
pub mod read;
pub mod unlisted;

use serde_json::{Map, Value};

pub const TOO_DEEP: &str = "its end is nested too deep to be read as more than plain text; look for a tag that is never closed";

#[derive(Default, Clone)]
pub struct Page {
    /// Below the folder that was read.
    pub path: String,
    pub front_matter: Map<String, Value>,
    pub markdown: String,
    /// It asks search engines to leave it out.
    pub is_noindex: bool,
    /// The address that it names as its original, and the language that it declares.
    pub canonical: Option<String>,
    pub language: Option<String>,
    /// It has the roles, directives or labels of Sphinx's Markdown.
    pub is_myst: bool,
    /// See [`TOO_DEEP`].
    pub is_too_deep: bool,
    /// What could not be converted.
    pub notes: Vec<String>,
}
