//! The part of the `fixbook` program that reads books, docs and output. **This is no API**: it is a
//! library so that the fuzz targets can reach the parsers, and any of it may change in any release.

#![doc(hidden)]

pub mod book;
pub mod compile;
pub mod diagnose;
pub mod encoding;
pub mod fault;
pub mod format_strings;
pub mod fulltext;
pub mod limits;
pub mod load;
pub mod markdown;
pub mod matcher;
pub mod other_docs;
pub mod output;
pub mod placeholder;
pub mod prose;
pub mod rank;
pub mod real_path;
pub mod redact;
pub mod scan;
pub mod source;
pub mod text;
