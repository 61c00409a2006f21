//! The insides of the `fixbook` program. **This is no API**: it is a library only so that the fuzz
//! targets can reach the parsers, and any of it may change in any release.

#![doc(hidden)]

mod author;
pub mod book;
mod check;
pub mod cli;
pub mod compile;
mod diagnose;
mod docs_index;
pub mod encoding;
pub mod fault;
pub mod format_strings;
mod fulltext;
mod limits;
pub mod load;
mod logs;
mod lookup;
pub mod markdown;
pub mod matcher;
mod mcp;
pub mod other_docs;
pub mod output;
pub mod placeholder;
mod prose;
mod rank;
mod real_path;
mod redact;
mod run;
pub mod scan;
mod serve;
mod site;
pub mod source;
pub mod text;
mod triage;
mod verify;
mod whole_file;
