//! One thin module for each command.

mod build;
mod check;
mod lookup;
mod serve;

use std::path::PathBuf;

use anyhow::Result;

use crate::cli::{Cli, Command, Common};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Status {
    Success = 0,
    /// Faults in the book or, for `lookup`, no match.
    Failure = 1,
    Trouble = 2,
}

pub fn run(Cli { command, common }: Cli) -> Result<Status> {
    match command {
        Command::Build(options) => build::run(&common, &options),
        Command::Check(options) => check::run(&common, &options),
        Command::Serve(options) => serve::run(&common, &options),
        Command::Lookup(options) => lookup::run(&common, &options),
    }
}

impl Common {
    fn find_root(&self) -> Result<PathBuf> {
        crate::load::find_root(self.root.as_deref())
    }
}
