//! Faults, printed as a compiler prints them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use annotate_snippets::{AnnotationKind, Group, Origin, Renderer, Snippet};

use super::{Format, github};
use crate::fault::{Fault, Level};
use crate::limits::PREVIEW_FAULTS;
use crate::real_path::RealPath;
use crate::text::count;

/// Sorts faults, and names their files from where the reader stands, so that they can be opened.
pub fn located(mut faults: Vec<Fault>, root: &Path, format: Format) -> Vec<Fault> {
    faults.sort();
    faults.dedup();
    // GitHub finds a file from the top of the checkout, wherever the step runs.
    let workspace = std::env::var_os("GITHUB_WORKSPACE").filter(|_| format == Format::Github);
    let here = workspace.map_or(PathBuf::from("."), PathBuf::from).real().unwrap_or_default();
    for fault in &mut faults {
        let file = root.join(&fault.file);
        let shown = file.strip_prefix(&here).unwrap_or(&file).to_string_lossy();
        fault.file = crate::text::printable(&if cfg!(windows) {
            shown.replace('\\', "/")
        } else {
            shown.into_owned()
        })
        .into_owned();
    }
    faults
}

/// Whether faults are what a command is for, which puts their text on stdout.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Result,
    Aside,
}

pub fn print(
    faults: &[Fault],
    root: &Path,
    format: Format,
    purpose: Purpose,
) -> anyhow::Result<()> {
    for fault in located(faults.to_vec(), root, format) {
        match (format, purpose) {
            (Format::Json, _) => super::json(&fault)?,
            (Format::Github, _) => super::raw(&github::fault(&fault))?,
            (_, Purpose::Result) => super::result(&render(&fault, &Renderer::styled()))?,
            (_, Purpose::Aside) => super::aside(&render(&fault, &Renderer::styled())),
        }
    }
    Ok(())
}

/// The faults of one level, without colour, to be shown in the preview.
pub fn for_page(faults: &[Fault], level: Level, root: &Path) -> String {
    let chosen = faults.iter().filter(|fault| fault.level == level).cloned().collect();
    located(chosen, root, Format::Text)
        .iter()
        .take(PREVIEW_FAULTS)
        .map(|fault| render(fault, &Renderer::plain()) + "\n")
        .collect()
}

/// As a result, as a list of files under each message.
pub fn print_briefly(faults: &[Fault], root: &Path, format: Format) -> anyhow::Result<()> {
    if format != Format::Text {
        return print(faults, root, format, Purpose::Result);
    }
    let mut places: indexmap::IndexMap<_, Vec<_>> = indexmap::IndexMap::new();
    for fault in located(faults.to_vec(), root, format) {
        let help = fault.help.iter().map(|help| format!("; {help}")).collect::<String>();
        places
            .entry(format!("{}{help}", fault.message))
            .or_default()
            .push(format!("  {}:{}", fault.file, fault.line));
    }
    places.iter().try_for_each(|(message, places)| {
        super::result(&format!("{}\n{}\n", super::paint(super::BOLD, message), places.join("\n")))
    })
}

fn render(fault: &Fault, renderer: &Renderer) -> String {
    let level = match fault.level {
        Level::Error => annotate_snippets::Level::ERROR,
        Level::Warning => annotate_snippets::Level::WARNING,
        Level::Notice => annotate_snippets::Level::NOTE,
    };
    let mut group = Group::with_title(level.primary_title(&*fault.message).id(fault.code));
    let origin = Origin::path(&fault.file).line(fault.line).char_column(fault.column);
    group = match &fault.excerpt {
        Some(excerpt) => {
            let marked = excerpt.before.len()..excerpt.before.len() + excerpt.marked.len();
            let line = format!("{}{}{}", excerpt.before, excerpt.marked, excerpt.after);
            let snippet = Snippet::source(line)
                .line_start(fault.line)
                .annotation(AnnotationKind::Primary.span(marked));
            // A snippet works out its own column, which is wrong once the line's start is cut.
            let is_whole = excerpt.before.chars().count() + 1 == fault.column;
            if is_whole {
                group.element(snippet.path(&fault.file))
            } else {
                group.element(origin).element(snippet)
            }
        }
        None => group.element(origin),
    };
    let help = fault.help.as_deref().map(|help| annotate_snippets::Level::HELP.message(help));
    renderer.render(&[group.elements(help)]) + "\n"
}

/// `2 errors and 1 warning`, or nothing.
pub fn tally(faults: &[Fault]) -> Option<String> {
    let distinct: BTreeSet<_> = faults.iter().collect();
    let mut parts = Vec::new();
    for (level, noun) in [(Level::Error, "error"), (Level::Warning, "warning")] {
        let number = distinct.iter().filter(|fault| fault.level == level).count();
        if number > 0 {
            parts.push(count(number, noun));
        }
    }
    (!parts.is_empty()).then(|| parts.join(" and "))
}
