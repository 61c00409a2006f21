//! An answer that is written as prose, into the keys of an entry. It serves imported pages, built
//! docs, and entries that have no front matter.
//!
//!     a title and Markdown → messages, codes → keys: symptoms, cause, steps

pub mod codes;
pub mod keys;
pub mod messages;
mod steps;
