//! Annotations and job summaries for GitHub Actions. They never quote a paste, which may hold secrets.

use std::fs::File;
use std::io::Write;

use anyhow::Context;

use super::markdown::{self, caveats, level_name};
use super::{safe_markdown, steps};
use crate::book::Severity;
use crate::fault::{Fault, Level};
use crate::limits::{ANNOTATION_BYTES, SUMMARY_BYTES};
use crate::lookup::answer::{Advice, Answer, Match};
use crate::markdown::{plain, plain_blocks};
use crate::text::{one_line, printable};

fn escape(text: &str) -> String {
    super::without_hash_commands(&printable(text)).replace('%', "%25").replace('\n', "%0A")
}

fn annotation(level: &str, properties: &[(&str, String)], message: &str) -> String {
    let property = |(name, value): &(&str, String)| {
        format!("{name}={}", escape(value).replace(':', "%3A").replace(',', "%2C"))
    };
    format!(
        "::{level} {}::{}\n",
        properties.iter().map(property).collect::<Vec<_>>().join(","),
        escape(message)
    )
}

pub fn fault(fault: &Fault) -> String {
    let level = match fault.level {
        Level::Error => "error",
        Level::Warning => "warning",
        Level::Notice => "notice",
    };
    let place = [
        ("file", fault.file.clone()),
        ("line", fault.line.to_string()),
        ("col", fault.column.to_string()),
        ("title", fault.code.to_owned()),
    ];
    let help = fault.help.as_ref().map(|help| format!("\nhelp: {help}"));
    // The runner keeps only a few annotations, and its log has only the messages of the rest.
    let Fault { file, line, column, message, .. } = fault;
    annotation(
        level,
        &place,
        &format!("{file}:{line}:{column}: {message}{}", help.unwrap_or_default()),
    )
}

fn place(found: &Match, answer: &Answer) -> String {
    format!("Line {} of {}.", found.lines[0], answer.input)
}

fn instructions(step: &Advice, found: &Match) -> Vec<String> {
    let title = step.title.as_deref().map(plain).unwrap_or_default();
    let title = title + &steps::labels(step, &found.products);
    let mut lines = Vec::from_iter((!title.is_empty()).then(|| format!("Fix: {}", title.trim())));
    lines.extend(step.danger.iter().map(|danger| format!("Danger: {}", plain(danger))));
    lines.extend(step.unfilled.iter().map(ToString::to_string));
    lines.extend(step.why.iter().flat_map(|why| text_lines(why)));
    lines
}

fn text_lines(markdown: &str) -> Vec<String> {
    plain_blocks(markdown).iter().map(|block| block.text().to_owned()).collect()
}

pub fn print(answer: &Answer) -> anyhow::Result<()> {
    if answer.matches.is_empty() && !answer.follows_matches {
        super::note(format!(
            "{}: {}",
            answer.input,
            answer.note.unwrap_or("No known problem matches.")
        ));
    }
    super::raw(&annotations(answer))?;
    add_summary(answer)
}

pub fn annotations(answer: &Answer) -> String {
    let of_match = |found: &Match| {
        let mut lines = vec![place(found, answer)];
        lines.extend(caveats(found));
        lines.extend(found.cause().map(|cause| one_line(&plain(cause))));
        lines.extend(found.best_fix().into_iter().flat_map(|step| instructions(step, found)));
        lines.extend(text_lines(&found.in_body.fix));
        // The runner would cut it anywhere, and half a command is worse than none.
        if lines.iter().chain([&found.url]).map(|line| line.len() + 1).sum::<usize>()
            > ANNOTATION_BYTES
        {
            lines.truncate(1);
            lines.push("The fix is too long to show here.".to_owned());
        }
        lines.push(found.url.clone());
        let level = match found.severity {
            _ if found.likely || found.generic || found.applies == Some(false) => "notice",
            Some(Severity::Harmless) => "notice",
            Some(Severity::Warning) => "warning",
            _ => "error",
        };
        annotation(
            level,
            &[("title", format!("{}: {}", level_name(found), found.title))],
            &lines.join("\n"),
        )
    };
    answer.cards().map(of_match).collect()
}

/// Adds to the page of the workflow's run, where there is one.
pub fn add_summary(answer: &Answer) -> anyhow::Result<()> {
    let Some(path) = std::env::var_os("GITHUB_STEP_SUMMARY").filter(|path| !path.is_empty()) else {
        return Ok(());
    };
    let section = |found| markdown::section(found, Some(place(found, answer)));
    let mut sections: Vec<_> = answer.cards().map(section).collect();
    let input = safe_markdown::text(&answer.input);
    if sections.is_empty() && !answer.follows_matches {
        sections.push(format!("No known problem matches {input}.\n\n"));
    }
    if let Some(error) = answer.unknown_errors().first() {
        sections
            .push(format!("The error in line {} of {input} is not in the book.\n\n", error.line));
    }
    // The runner drops the whole of a summary that is too large.
    let used = std::fs::metadata(&path).map_or(0, |file| file.len() as usize);
    let mut summary = String::new();
    for section in sections {
        if used + summary.len() + section.len() <= SUMMARY_BYTES {
            summary.push_str(&section);
        } else {
            super::note("The job summary is full, so a problem is left out of it.");
        }
    }
    let written = File::options()
        .create(true)
        .append(true)
        .open(path)
        .and_then(|mut file| file.write_all(summary.as_bytes()));
    written.context("cannot write the job summary")
}
