//! Docs that were written for another generator, for `import` and `index`.
//!
//!     files → read → pages, in our Markdown → questions → their messages and codes

pub mod edits;
mod hidden_headings;
pub mod links;
pub mod messages;
pub mod questions;
pub mod read;
pub mod unlisted;

use serde_json::{Map, Value};

#[derive(Default, Clone)]
pub struct Page {
    /// Below the folder that was read.
    pub path: String,
    pub front_matter: Map<String, Value>,
    pub markdown: String,
    /// It asks search engines to leave it out.
    pub is_noindex: bool,
    /// What could not be converted.
    pub notes: Vec<String>,
}
