//! Everything that the command line prints passes through here, so that users' text stays text.

pub mod answer;
pub mod assistant;
pub mod brief;
pub mod entry;
pub mod explain;
pub mod faults;
pub mod github;
pub mod markdown;
pub mod reading;
mod safe_markdown;
mod screen;
mod steps;
pub mod triage;
pub mod verify;

use std::borrow::Cow;
use std::io::{ErrorKind, IsTerminal, Write};

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::real_path::RealPath;
use crate::text::{printable, regex};

#[derive(Debug, Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    /// For people
    Text,
    /// One JSON object on each line
    Json,
    /// Annotations for GitHub Actions
    Github,
    /// A comment for an issue or a pull request, from lookup, run or show
    Markdown,
}

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GREEN: Style = AnsiColor::Green.on_default();
pub const RED: Style = AnsiColor::Red.on_default();
pub const YELLOW: Style = AnsiColor::Yellow.on_default();
pub const CYAN: Style = AnsiColor::Cyan.on_default();

pub fn paint(style: Style, text: impl AsRef<str>) -> String {
    format!("{style}{}{style:#}", printable(text.as_ref()))
}

pub fn unstyled(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}

/// CI systems obey commands in any line of output: `::name::` at its start, `##name[` anywhere.
/// This gives lines that have none, and ends the last.
pub fn defused(text: &str) -> String {
    if !text.contains("::") && !text.contains("##") {
        return format!("{text}\n");
    }
    let text = regex!(r"(?m)^((?:\s|\x1b\[[0-9;]*m)*)(::[^\n]*::)").replace_all(text, "$1· $2");
    format!("{}\n", without_hash_commands(&text))
}

/// Only the names that GitHub, Azure and TeamCity obey, since `${name##[0-9]}` must stay as typed.
fn without_hash_commands(text: &str) -> Cow<'_, str> {
    let command = regex!(concat!(
        r"(?i-u)##(vso|teamcity)\[|##\[(add-|set-|save-|remove-|stop-|internal-|debug|notice|",
        r"warning|error|group|endgroup|echo|section|command)"
    ));
    command.replace_all(text, "##$1 [$2")
}

/// Prints as it is. A reader that has gone, like `head`, is no failure.
pub fn raw(text: &str) -> anyhow::Result<()> {
    match anstream::stdout().lock().write_all(text.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(anyhow::Error::new(error).context("cannot write the result"))
        }
        _ => Ok(()),
    }
}

/// A result, on stdout. Colour stays only on a terminal, and not under `NO_COLOR`.
pub fn result(text: &str) -> anyhow::Result<()> {
    raw(&defused(text))
}

pub fn json(value: &impl serde::Serialize) -> anyhow::Result<()> {
    raw(&json_line(value)?)
}

pub fn json_line(value: &impl serde::Serialize) -> anyhow::Result<String> {
    Ok(format!("{}\n", printable(&serde_json::to_string(value)?).replace("##", "#\\u0023")))
}

/// On stderr, as it is.
pub fn raw_aside(text: &str) {
    // A failure here has nowhere to be told.
    let _ = anstream::stderr().write_all(text.as_bytes());
}

/// Anything else, on stderr.
pub fn aside(text: &str) {
    raw_aside(&defused(text));
}

/// Beside a format for programs, it goes to the terminal's other stream.
pub fn explanation(text: &str, format: Format) -> anyhow::Result<()> {
    if format == Format::Text {
        return result(text);
    }
    aside(text);
    Ok(())
}

pub fn note(text: impl AsRef<str>) {
    aside(&printable(text.as_ref()));
}

pub fn error(error: &anyhow::Error) {
    aside(&format!("{} {}", paint(RED.bold(), "error:"), printable(&format!("{error:#}"))));
}

/// A path as the reader would type it from the current folder.
pub fn path(file: &std::path::Path) -> String {
    let here = std::path::Path::new(".").real().unwrap_or_default();
    printable(&file.strip_prefix(here).unwrap_or(file).to_string_lossy()).into_owned()
}

/// Drawn only on a terminal, and gone when the work ends.
pub fn progress(label: &'static str, length: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} {bar:30} {pos}/{len} {wide_msg}")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(length as u64)
        .with_style(style)
        .with_prefix(label)
        .with_finish(ProgressFinish::AndClear)
}

/// The width to wrap prose at. Output that is piped gets the same on every machine.
pub fn width() -> usize {
    if std::io::stdout().is_terminal() { textwrap::termwidth().clamp(40, 100) } else { 100 }
}
