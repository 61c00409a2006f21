//! Full-text search, from which the ranker takes candidates.
//!
//! tantivy builds and stores the term dictionary and the postings, and gives BM25's formula. Its
//! query parser and its search are not used: `query` reads the postings, so that
//! `web/engine/fulltext.js` can do the same from a copy of them.

pub mod query;
mod slips;
pub mod snippet;
pub mod stemmer;
pub mod text_index;
pub mod words;

/// Stands between two parts of a field, which a snippet must not run together.
pub const NEXT_PART: &str = "\x1e";
/// What follows this in a field is searched, but is no prose for a snippet to show.
pub const LABELS: &str = "\x1f";

/// The text by which something is found: its title, what identifies it, and the rest.
pub type Document = [String; 3];
