//! The command line: its arguments, one short function for each command, and all that is printed.

mod arguments;
mod commands;
pub mod print;
mod stdin;
mod threads;
mod words;

use std::process::ExitCode;

pub fn main() -> ExitCode {
    let arguments = arguments::parse();
    let status = commands::run(arguments).unwrap_or_else(|error| {
        print::error(&error);
        commands::Status::Trouble
    });
    ExitCode::from(status as u8)
}
