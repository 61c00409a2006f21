//! The command line, from which help and completions are made too.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, CommandFactory, Parser, Subcommand};
use url::Url;

use super::print::Format;
use crate::book::address::is_web;
use crate::cli::words;
use crate::fault::Level;

/// Builds troubleshooting sites in which a pasted error finds its fix.
#[derive(Parser)]
#[command(
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  fixbook init                   start a book in this folder
  fixbook serve                  preview the book in this folder
  fixbook run -- make            run a command, and get the fix if it fails
  fixbook lookup --file job.log  find known problems in a log

Exit status: 0 for success, 1 for faults in the book or no match, 2 for any other trouble."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
#[command(next_help_heading = "Common options")]
pub struct Common {
    /// The book's folder [default: the nearest with a fixbook.toml]
    #[arg(long, global = true, value_name = "DIR")]
    pub root: Option<PathBuf>,
    /// How to print results and faults
    #[arg(long, global = true, value_enum, default_value_t = Format::Text)]
    pub format: Format,
    /// Short for --format json
    #[arg(long, global = true, conflicts_with = "format")]
    json: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Start a book, with one entry and a CI workflow
    #[command(after_help = "Example:\n  fixbook init docs/troubleshooting")]
    Init(Init),
    /// Write an entry from an error on stdin
    #[command(
        after_help = "Examples:\n  make 2>&1 | fixbook new\n  fixbook new \"The linker cannot find libssl\" < error.txt\n  fixbook new --to missing-libssl < error.txt"
    )]
    New(New),
    /// Turn existing docs, one long page or a folder, into entries
    #[command(after_help = "\
Examples:
  fixbook import ../FAQ.md
  fixbook import docs/help.rst --link-base https://example.org/docs/")]
    Import(Import),
    /// Add a paste box to a docs site that another generator has built
    #[command(after_help = "\
Examples:
  mkdocs build && fixbook index site
  fixbook index _build/html --only 'troubleshooting/**' --list")]
    Index(Index),
    /// Write the site
    #[command(after_help = "Example:\n  fixbook build --strict --output /srv/www/faq")]
    Build(Build),
    /// Report every fault in the book, and write nothing
    #[command(
        after_help = "Examples:\n  fixbook check --strict\n  fixbook check --against https://example.org/faq/ --format github"
    )]
    Check(Check),
    /// Preview the site, reloading it on every save
    #[command(after_help = "Example:\n  fixbook serve --open")]
    Serve(Serve),
    /// Find known problems in text, files, or stdin
    #[command(after_help = "\
Examples:
  make 2>&1 | fixbook lookup
  fixbook lookup --file job.log --with openmpi=4.1.4
  fixbook lookup --site https://example.org/faq/ not enough slots")]
    Lookup(Lookup),
    /// Run a command as usual, and answer if it fails
    #[command(after_help = "\
The exit status is the command's own. The answer goes to stderr, and no fix is ever run.

Examples:
  fixbook run -- make -j8
  alias mpirun='fixbook run --site https://example.org/faq/ -- mpirun'")]
    Run(Run),
    /// Print one entry whole
    #[command(after_help = "Example:\n  fixbook show not-enough-slots")]
    Show(Show),
    /// Answer a coding assistant, as a Model Context Protocol server on stdin and stdout
    #[command(after_help = "Example:\n  fixbook mcp --site https://example.org/faq/")]
    Mcp(Sites),
    /// Count the known problems in many logs or issues, and group their unknown errors
    #[command(after_help = "\
Examples:
  fixbook triage logs/
  fixbook triage failed.zip --passing green/ --html report.html
  fixbook triage logs/ --drafts content/drafts
  fixbook triage --issues issues.json --html replay.html")]
    Triage(Triage),
    /// Run the recipes, and record the evidence. This executes commands from the book
    #[command(after_help = "\
An inconclusive test is run up to 3 times. Never verify a book, or a pull request, that you do
not trust: there is no sandbox.

Example:
  fixbook verify not-enough-slots")]
    Verify(Verify),
    /// Print a JSON Schema, for completion in editors
    #[command(after_help = "Example:\n  fixbook schema config > fixbook.schema.json")]
    Schema {
        #[arg(value_enum, default_value_t = Schema::Entry)]
        of: Schema,
    },
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(fixbook completions bash)")]
    Completions { shell: clap_complete::Shell },
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Schema {
    /// An entry's front matter
    Entry,
    /// fixbook.toml
    Config,
}

#[derive(Args)]
pub struct Init {
    /// The book's folder [default: the current one]
    pub dir: Option<PathBuf>,
}

#[derive(Args)]
pub struct New {
    /// The entry's title [default: the message's first sentence]
    pub title: Vec<String>,
    /// Add the error to this entry's messages, and write no new entry
    #[arg(long, value_name = "ID", conflicts_with = "title")]
    pub to: Option<String>,
}

#[derive(Args)]
pub struct Import {
    /// A page or a folder: Markdown, built HTML, or what pandoc reads. It is only read
    pub path: PathBuf,
    /// Split at the headings of this level, where the guess is wrong
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=6))]
    pub split_level: Option<u8>,
    /// Where the source is published. Links to its other pages go there
    #[arg(long, value_name = "URL", value_parser = web_address)]
    pub link_base: Option<Url>,
}

fn web_address(text: &str) -> Result<Url, &'static str> {
    let url = Url::parse(text).ok().filter(|_| is_web(text));
    url.ok_or("give a whole address, like https://example.org/docs/")
}

#[derive(Args)]
pub struct Index {
    /// The folder of built HTML
    pub docs: PathBuf,
    /// Read only the pages whose path below DOCS fits. May be repeated
    #[arg(long, value_name = "GLOB")]
    pub only: Vec<String>,
    /// Where to write [default: DOCS/lookup]
    #[arg(long, value_name = "DIR")]
    pub output: Option<PathBuf>,
    /// List each section that was found, with its messages
    #[arg(long)]
    pub list: bool,
}

#[derive(Args)]
pub struct Triage {
    /// Logs: files, folders, and gzip, zstd, xz, bzip2, zip or tar archives
    #[arg(required_unless_present = "issues", value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Replay a tracker's export, as JSON from gh or GitLab. May be repeated
    #[arg(long, value_name = "FILE")]
    pub issues: Vec<PathBuf>,
    #[command(flatten)]
    pub books: Sites,
    /// Logs of successful runs, whose lines are never an unknown error. May be repeated
    #[arg(long, value_name = "PATH")]
    pub passing: Vec<PathBuf>,
    /// Write a draft entry there for each unknown error that is in two or more logs
    #[arg(long, value_name = "DIR")]
    pub drafts: Option<PathBuf>,
    /// Write the report as one page, with secrets left out
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
}

#[derive(Args)]
pub struct Verify {
    /// The entries to run [default: all that have `reproduce`]
    #[arg(value_name = "ID")]
    pub ids: Vec<String>,
}

#[derive(Args)]
pub struct Strictness {
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
}

impl Strictness {
    /// The mildest kind of fault that fails the command.
    pub fn failing_level(&self) -> Level {
        if self.strict { Level::Warning } else { Level::Error }
    }
}

#[derive(Args)]
pub struct Build {
    /// Where to write [default: `output` in fixbook.toml, else public]
    #[arg(long, value_name = "DIR")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub strictness: Strictness,
}

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    pub strictness: Strictness,
    /// Report addresses that this built site (a folder or URL) has and the book has lost
    #[arg(long, value_name = "SITE")]
    pub against: Option<String>,
}

#[derive(Args)]
pub struct Serve {
    /// The port on this machine's loopback address; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = 4000)]
    pub port: u16,
    /// Open the site in a browser
    #[arg(long)]
    pub open: bool,
}

#[derive(Args)]
pub struct Lookup {
    /// An error message or a question
    pub text: Vec<OsString>,
    /// Logs to read: files, folders or archives; `-` is stdin
    #[arg(long, value_name = "PATH")]
    pub file: Vec<PathBuf>,
    #[command(flatten)]
    pub books: Sites,
    /// A version that you have. May be repeated
    #[arg(long, value_name = "PRODUCT=VERSION")]
    pub with: Vec<String>,
    /// Show which words counted for and against each entry, and which rule decided
    #[arg(long)]
    pub explain: bool,
    /// Print each problem when it is first seen on stdin, as from tail -f
    #[arg(long)]
    pub follow: bool,
}

#[derive(Args)]
pub struct Sites {
    /// Ask a built site, as a folder or URL. May be repeated [default: the book here, and the sites in FIXBOOK_SITES]
    #[arg(long = "site", value_name = "SITE")]
    pub sites: Vec<String>,
}

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    pub books: Sites,
    /// A version that you have. May be repeated
    #[arg(long, value_name = "PRODUCT=VERSION")]
    pub with: Vec<String>,
    /// Also answer after a success, for known warnings, and after Ctrl-C
    #[arg(long)]
    pub always: bool,
    /// The program and its arguments
    #[arg(required = true, trailing_var_arg = true, value_hint = clap::ValueHint::CommandWithArguments)]
    pub command: Vec<OsString>,
}

#[derive(Args)]
pub struct Show {
    /// The entry's id, an alias, or the address of its page
    pub id: String,
    #[command(flatten)]
    pub books: Sites,
    /// Add how each message is read: the lines that decide, those passed over, and the values
    #[arg(long)]
    pub explain: bool,
}

pub fn parse() -> Cli {
    let mut cli = Cli::parse_from(words::sorted(Cli::command(), std::env::args_os().collect()));
    if cli.common.json {
        cli.common.format = Format::Json;
    }
    cli
}
