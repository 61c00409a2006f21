//! The `fixbook` program. `docs/architecture.md` is the map of its code.
//!
//! What the library does not need is compiled here, so that an edit to it rebuilds half of the code.

mod author;
mod check;
mod cli;
mod docs_index;
mod logs;
mod lookup;
mod mcp;
mod run;
mod serve;
mod site;
mod triage;
mod verify;
mod whole_file;

// So that each module is `crate::NAME`, whichever half has it.
use fixbook::{
    book, compile, diagnose, encoding, fault, format_strings, fulltext, limits, load, markdown,
    matcher, other_docs, output, placeholder, prose, rank, real_path, redact, scan, source, text,
};

// A build makes millions of small allocations, and musl's own allocator is slow at that.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    cli::main()
}
