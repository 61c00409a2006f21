//! One thin module for each command.

mod books;
mod build;
mod check;
mod import;
mod index;
mod init;
mod inputs;
mod lookup;
mod mcp;
mod new;
mod run;
mod serve;
mod show;
mod triage;
mod verify;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::CommandFactory;

use super::print::faults::Purpose;
use super::{print, threads};
use crate::book::{Book, schema};
use crate::cli::arguments::{Cli, Command, Common, Schema};
use crate::load;
use crate::text::shell_word;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Status {
    Success = 0,
    /// Faults in the book or, for `lookup`, no match.
    Failure = 1,
    Trouble = 2,
}

pub fn run(Cli { command, common }: Cli) -> Result<Status> {
    let has_markdown = matches!(command, Command::Lookup(_) | Command::Run(_) | Command::Show(_));
    ensure!(
        common.format != print::Format::Markdown || has_markdown,
        "only lookup, run and show have --format markdown"
    );
    // `run` needs none until its command has failed.
    if !matches!(command, Command::Run(_)) {
        threads::start()?;
    }
    match command {
        Command::Build(options) => build::run(&common, &options),
        Command::Check(options) => check::run(&common, &options),
        Command::Serve(options) => serve::run(&common, &options),
        Command::Lookup(options) => lookup::run(&common, &options),
        Command::Run(options) => run::run(&common, &options),
        Command::Show(options) => show::run(&common, &options),
        Command::Mcp(options) => mcp::run(&common, &options),
        Command::Triage(options) => triage::run(&common, &options),
        Command::Init(options) => init::run(&common, &options),
        Command::New(options) => new::run(&common, &options),
        Command::Import(options) => import::run(&common, &options),
        Command::Index(options) => index::run(&common, &options),
        Command::Verify(options) => verify::run(&common, &options),
        Command::Schema { of } => {
            let schema = match of {
                Schema::Entry => schema::of_entry(),
                Schema::Config => schema::of_config(),
            };
            print(&format!("{:#}\n", schema.as_value()))
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "fixbook", &mut script);
            print(&String::from_utf8_lossy(&script))
        }
    }
}

fn print(text: &str) -> Result<Status> {
    print::raw(text).map(|()| Status::Success)
}

impl Common {
    fn find_root(&self) -> Result<PathBuf> {
        load::find_root(self.root.as_deref())
    }

    /// For a command that we print.
    fn root_option(&self) -> String {
        let option = |root: &PathBuf| format!(" --root {}", shell_word(&root.to_string_lossy()));
        self.root.as_ref().map(option).unwrap_or_default()
    }

    /// As much of the book as can be read. It may be empty, and its entries may have faults.
    fn book_to_add_to(&self) -> Result<Book> {
        let root = self.find_root()?;
        let mut faults = Vec::new();
        let book = load::book(&root, &mut faults);
        if book.is_none() {
            print::faults::print(&faults, &root, print::Format::Text, Purpose::Aside)?;
        }
        book.context("the book cannot be read")
    }
}
