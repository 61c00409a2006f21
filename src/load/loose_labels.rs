//! Headings as people type them in a hurry, which Markdown would read as prose.

use crate::book::Span;
use crate::book::labels::SectionKind;
use crate::book::sections::{BlockKind, Section, sections};
use crate::markdown::edits::Edits;
use crate::markdown::fences;
use crate::markdown::headings::{self, Heading};
use crate::text::regex;

/// With those of an entry's title and sections made real.
pub fn mend(markdown: &str) -> String {
    let sections = sections(markdown);
    let lines = paragraph_lines(markdown, &sections);
    let mut edits = Edits::default();
    hashes(markdown, &lines, &mut edits);
    if sections.iter().any(Section::is_answer) {
        error_in_heading(markdown, &mut edits);
    } else {
        colons(markdown, &lines, &mut edits);
    }
    edits.apply(markdown, &(0..markdown.len()))
}

fn paragraph_lines(markdown: &str, sections: &[Section]) -> Vec<Span> {
    let blocks = sections.iter().flat_map(|section| &section.blocks);
    let lines = blocks.filter(|block| block.kind == BlockKind::Paragraph).flat_map(|block| {
        let lines = regex!(".+").find_iter(&markdown[block.span.clone()]);
        lines.map(|line| block.span.start + line.start()..block.span.start + line.end())
    });
    // The words after a label in bold start no line.
    lines.filter(|line| line.start == 0 || markdown[..line.start].ends_with('\n')).collect()
}

/// `##Error`, and a no-break space after the hashes. `#include` is no heading, so a title without
/// its space needs such a label below it.
fn hashes(markdown: &str, lines: &[Span], edits: &mut Edits) {
    let parts = |line: &Span| {
        let found = regex!(r"^(#{1,6})(\s*)([^#\s].*)").captures(&markdown[line.clone()])?;
        let (_, [hashes, space, name]) = found.extract();
        Some((line.clone(), hashes, space, name))
    };
    let all = Vec::from_iter(lines.iter().filter_map(parts));
    let is_label = |name| SectionKind::opening(name).is_some();
    let has_label = all.iter().any(|(.., name)| is_label(name));
    for (line, hashes, space, name) in all {
        if !space.is_empty() || is_label(name) || (has_label && line.start == 0) {
            edits.replace(line, format!("{hashes} {name}"));
        }
    }
}

/// `Error:` and `Fix:` at the starts of lines. Programs print such words too, so it takes both,
/// and only the first of each counts.
fn colons(markdown: &str, lines: &[Span], edits: &mut Edits) {
    let mut labels: Vec<(SectionKind, Span, &str)> = Vec::new();
    for line in lines {
        if let Some((name, _)) = markdown[line.clone()].split_once(':')
            && let Some(kind) = SectionKind::of(name).filter(|_| !name.starts_with('#'))
            && labels.iter().all(|(other, ..)| *other != kind)
        {
            labels.push((kind, line.start..line.start + name.len() + 1, name));
        }
    }
    let has = |wanted: fn(SectionKind) -> bool| labels.iter().any(|(kind, ..)| wanted(*kind));
    if has(|kind| kind == SectionKind::Error) && has(SectionKind::is_fix) {
        for (_, span, name) in labels {
            edits.replace(span, format!("## {name}\n"));
        }
    }
}

/// `## Error: disk full` below the title, and right above a cause or a fix of the same level.
fn error_in_heading(markdown: &str, edits: &mut Edits) {
    let below_title = Vec::from_iter(headings::all(markdown).skip(1));
    // Past the first answer, such a heading starts another question.
    let is_before = |heading: &&Heading| {
        !SectionKind::opening(&heading.name.text).is_some_and(SectionKind::is_answer)
    };
    for (heading, next) in below_title.iter().take_while(is_before).zip(below_title.iter().skip(1))
    {
        if heading.level == next.level
            && SectionKind::opening(&next.name.text).is_some_and(SectionKind::is_answer)
            && let Some((label, _)) = heading.name.text.split_once(": ")
            && SectionKind::of(label) == Some(SectionKind::Error)
        {
            let (hashes, message) =
                ("#".repeat(heading.level), fences::block(&heading.name.text, ""));
            return edits.replace(heading.span.clone(), format!("{hashes} Error\n\n{message}\n"));
        }
    }
}
