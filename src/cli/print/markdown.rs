//! An answer as a comment on an issue. It quotes nothing of the paste, which may hold secrets.

use super::safe_markdown::{blocks, text};
use super::steps;
use crate::book::address::is_web;
use crate::limits::COMMENT_CHARACTERS;
use crate::lookup::answer::{Advice, Answer, Match};
use crate::markdown::fences;
use crate::text::{count, printable};

/// Left for the last sentence.
const SPARE_CHARACTERS: usize = 100;

pub fn comment(answer: &Answer) -> String {
    let mut comment = String::new();
    let mut left_out = 0;
    for found in answer.cards() {
        let fits = |section: &String| {
            comment.len() + section.len() + SPARE_CHARACTERS <= COMMENT_CHARACTERS
        };
        let choices = [section(found, None), format!("{}\n\n{}\n\n", heading(found), links(found))];
        match choices.into_iter().find(fits) {
            Some(section) => comment.push_str(&section),
            None => left_out += 1,
        }
    }
    if left_out > 0 {
        comment.push_str(&format!(
            "This comment has no room for {}.",
            count(left_out, "more problem")
        ));
    }
    if comment.is_empty() {
        "No known problem matches.".to_owned()
    } else {
        comment.trim_end().to_owned()
    }
}

/// The fix comes first, since a notification shows only the start.
pub fn section(found: &Match, place: Option<String>) -> String {
    let translated =
        found.language.as_ref().map(|_| "Yours is a translation of its message.".into());
    let facts: Vec<_> = place.into_iter().chain(translated).chain(caveats(found)).collect();
    let mut parts = vec![heading(found), text(&facts.join(" "))];
    for (number, step) in found.best_fix().into_iter().enumerate() {
        parts.extend(instructions(step, if number == 0 { "Fix" } else { "Then" }, found));
    }
    if found.works.len() > 1 {
        parts.push(format!("The entry has {}.", count(found.works.len() - 1, "other way")));
    }
    parts.push(blocks(&found.in_body.fix, page(found)));
    parts.extend(found.cause().map(|cause| labelled("Cause", cause, found)));
    for step in found.doesnt_work.iter().filter(|step| step.applies != Some(false)) {
        parts.extend(instructions(step, "Does not work", found));
    }
    parts.push(links(found));
    parts.retain(|part| !part.is_empty());
    parts.join("\n\n") + "\n\n"
}

pub fn level_name(found: &Match) -> &'static str {
    if found.likely { "Probably this" } else { "Known problem" }
}

/// What to know before trying the fix.
pub fn caveats(found: &Match) -> Vec<String> {
    let mut sentences = Vec::new();
    if found.grounds.is_none() {
        sentences.push("It was found by its words, so it may be another problem.".into());
    } else if found.likely {
        sentences.push(
            "The log's wording differs from this entry's, so it may be another problem.".into(),
        );
    }
    if found.applies == Some(false) {
        sentences.push("This entry is for other versions.".to_owned());
    }
    if found.deprecated.is_some() {
        sentences.push("This entry is deprecated.".to_owned());
    }
    let fixes = found.products.fixes(&found.fixed_in);
    sentences.extend(fixes.iter().map(|releases| format!("Fixed in {releases}.")));
    sentences
}

fn heading(found: &Match) -> String {
    format!("### {}: {}", level_name(found), text(&found.title))
}

pub(super) fn instructions(step: &Advice, label: &str, found: &Match) -> Vec<String> {
    let title = step.title.as_deref().unwrap_or_default();
    let language = step.lang.as_deref().filter(|name| name.chars().all(char::is_alphanumeric));
    let language = language.unwrap_or_default();
    let labels = steps::labels(step, &found.products);
    let mut parts =
        vec![format!("{} {}", labelled(label, title, found), text(&labels)).trim_end().to_owned()];
    parts.extend(step.danger.iter().map(|danger| labelled("Danger", danger, found)));
    parts
        .extend(step.unfilled.iter().map(|run| fences::block(printable(run).trim_end(), language)));
    parts.extend(step.why.iter().map(|why| blocks(why, page(found))));
    parts
}

/// A list or a block of code needs a line of its own.
pub(super) fn labelled(label: &str, markdown: &str, found: &Match) -> String {
    let markdown = blocks(markdown, page(found));
    let is_block = markdown.starts_with(['-', '>', '|', '#', ' '])
        || markdown.starts_with("```")
        || markdown.starts_with("1. ");
    format!("**{label}:**{}{markdown}", if is_block { "\n\n" } else { " " }).trim_end().to_owned()
}

/// Where a reader of the comment can find all of the entry.
pub(super) fn page(found: &Match) -> &str {
    found.documented_at.as_deref().filter(|_| !is_web(&found.url)).unwrap_or(&found.url)
}

pub(super) fn links(found: &Match) -> String {
    let link = |url: &str| match is_web(url) && !url.contains(['<', '>', ' ', '\n']) {
        true => format!("<{}>", printable(url)),
        false => text(url),
    };
    let docs = found.documented_at.as_deref().filter(|docs| *docs != page(found));
    let docs = docs.map(|docs| format!("\n\nDocs: {}", link(docs)));
    format!("More: {}{}", link(page(found)), docs.unwrap_or_default())
}
