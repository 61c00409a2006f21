//! fixbook builds troubleshooting sites in which a pasted error finds its fix.
//! `docs/architecture.md` is the map of these modules.

mod author;
mod book;
mod check;
mod cli;
mod commands;
mod export;
mod fault;
mod limits;
mod load;
mod lookup;
mod markdown;
mod matching;
mod render;
mod report;
mod search;
mod serve;
mod site;
mod source;
mod text;
mod verify;

use std::process::ExitCode;

// A build makes millions of small allocations, and musl's own allocator is slow at that.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let status = commands::run(cli::parse()).unwrap_or_else(|error| {
        report::error(&error);
        commands::Status::Trouble
    });
    ExitCode::from(status as u8)
}
