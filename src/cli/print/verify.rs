//! One test of `verify`, in each format.

use std::path::Path;

use serde::Serialize;

use super::{BOLD, CYAN, DIM, Format, GREEN, RED, YELLOW, faults, github, paint};
use crate::book::records::Kind;
use crate::book::version::Versions;
use crate::fault::{Fault, Level};
use crate::verify::{Outcome, Report, Trial};

/// A line of `verify --json`.
#[derive(Serialize)]
struct Row<'a> {
    entry: &'a str,
    kind: Kind,
    step: &'a str,
    outcome: Outcome,
    reason: &'a str,
    command: &'a str,
    output: &'a str,
    attempts: u32,
    with: &'a Versions,
    file: &'a str,
    line: usize,
}

pub fn print(report: &Report, root: &Path, format: Format) -> anyhow::Result<()> {
    let Trial { outcome, reason, command, output, attempts, .. } = &report.trial;
    let (name, style, level) = match outcome {
        Outcome::Confirmed => ("confirmed", GREEN, None),
        Outcome::Contradicted => ("contradicted", RED, Some(Level::Error)),
        Outcome::Inconclusive => ("inconclusive", YELLOW, Some(Level::Error)),
        Outcome::Skipped => ("skipped", DIM, Some(Level::Notice)),
    };
    let list = match report.kind {
        Kind::Reproduce => "",
        Kind::Works => "works: ",
        Kind::DoesntWork => "does not work: ",
    };
    let tries = if *attempts > 1 { format!(" ({attempts} attempts)") } else { String::new() };
    let label = format!("{list}{}{tries}", report.label);
    let place = report.entry.source().fault(
        level.unwrap_or(Level::Notice),
        name,
        &report.span,
        format!("{label}: {reason}"),
    );
    let Some(place) = faults::located(vec![place], root, format).pop() else { return Ok(()) };
    let failed = level == Some(Level::Error);

    match format {
        Format::Json => super::json(&Row {
            entry: &report.entry.id,
            kind: report.kind,
            step: report.label,
            outcome: *outcome,
            reason,
            command,
            output,
            attempts: *attempts,
            with: &report.with,
            file: &place.file,
            line: place.line,
        }),
        Format::Github if level.is_none() => Ok(()),
        Format::Github => {
            let message = if failed {
                format!("{}\n\n{command}\n\n{output}", place.message).trim_end().into()
            } else {
                place.message.clone()
            };
            super::raw(&github::fault(&Fault { message, ..place }))
        }
        Format::Text | Format::Markdown => {
            let mut lines = Vec::new();
            if report.kind == Kind::Reproduce {
                lines.push(paint(BOLD, &*report.entry.id));
            }
            let why =
                if *outcome == Outcome::Skipped { format!(" ({reason})") } else { String::new() };
            lines.push(format!(
                "  {} {}{}",
                paint(style, format!("{name:12}")),
                crate::text::printable(&label),
                paint(DIM, why)
            ));
            if failed {
                lines.push(format!("      {}:{}: {reason}", place.file, place.line));
                lines.extend(command.lines().map(|line| format!("      $ {}", paint(CYAN, line))));
                lines.extend(output.lines().map(|line| format!("      │ {}", paint(DIM, line))));
            }
            super::result(&lines.join("\n"))
        }
    }
}
