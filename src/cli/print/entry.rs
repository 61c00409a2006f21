//! One entry whole, for `show`.

use anstyle::Style;

use super::answer::{all_steps, head, links};
use super::markdown::{self, caveats, instructions, labelled, page};
use super::screen::Screen;
use super::{BOLD, CYAN, paint, safe_markdown};
use crate::book::strings::Strings;
use crate::book::{Entry, Text};
use crate::lookup::answer::{Advice, Match};
use crate::markdown::fences;
use crate::text::{printable, without_rules};

pub fn text(entry: &Entry, card: &Match) -> String {
    let mut screen = Screen::default();
    head(&mut screen, "", card);
    entry.summary.iter().for_each(|summary| screen.prose(0, Style::new(), summary));
    for (at, error) in errors(entry).iter().enumerate() {
        screen.heading(BOLD, if at == 0 { "Error" } else { "Or" });
        error.lines().for_each(|line| screen.line(format!("    {}", printable(line))));
    }
    let section = |screen: &mut Screen, heading, markdown: Option<&str>| {
        if let Some(markdown) = markdown.filter(|markdown| !markdown.is_empty()) {
            screen.heading(BOLD, heading);
            screen.markdown(2, Style::new(), markdown);
        }
    };
    section(&mut screen, "Symptoms", entry.symptoms.as_deref());
    section(&mut screen, "Cause", entry.cause.as_deref());
    all_steps(&mut screen, card);
    section(&mut screen, "Details", Some(&entry.body));
    for (heading, items) in lists(entry) {
        screen.heading(BOLD, heading);
        items.iter().for_each(|item| screen.line(format!("  {}", paint(CYAN, item))));
    }
    links(&mut screen, card);
    screen.finish()
}

/// As safe to post as a comment of `lookup` is.
pub fn markdown(entry: &Entry, card: &Match) -> String {
    let affects = card.products.describe(&card.affects, Strings::english());
    let facts = (!affects.is_empty()).then(|| format!("Affects {affects}.")).into_iter();
    let facts = entry.summary.iter().map(Text::to_string).chain(facts).chain(caveats(card));
    let mut parts = vec![format!("### {}", safe_markdown::text(&card.title))];
    parts.push(safe_markdown::text(&Vec::from_iter(facts).join(" ")));
    parts.extend(errors(entry).iter().map(|error| fences::block(&printable(error), "text")));
    let reason = entry.deprecated.as_ref().and_then(|it| it.reason.as_ref());
    for (label, text) in [
        ("Deprecated", reason),
        ("Symptoms", entry.symptoms.as_ref()),
        ("Cause", entry.cause.as_ref()),
    ] {
        parts.extend(text.map(|text| labelled(label, text, card)));
    }
    for (label, steps) in
        [("To confirm", &card.confirm), ("Fix", &card.works), ("Does not work", &card.doesnt_work)]
    {
        for (at, step) in
            steps.iter().map(Advice::sequence).flat_map(|it| it.into_iter().enumerate())
        {
            parts.extend(instructions(step, if at == 0 { label } else { "Then" }, card));
        }
    }
    parts.push(safe_markdown::blocks(&entry.body, page(card)));
    for (label, items) in lists(entry) {
        parts.push(format!("**{label}:** {}", safe_markdown::text(&items.join(", "))));
    }
    parts.push(markdown::links(card));
    parts.retain(|part| !part.is_empty());
    parts.join("\n\n")
}

/// Its messages and codes, but for those that its prose shows.
fn errors(entry: &Entry) -> Vec<String> {
    let messages = entry.unquoted_messages().into_iter();
    let messages = messages.map(|message| without_rules(&message.text).trim_end().to_owned());
    messages.chain(entry.codes.iter().map(Text::to_string)).collect()
}

fn lists(entry: &Entry) -> impl Iterator<Item = (&str, Vec<String>)> {
    let references = entry.references.iter().map(|reference| match &reference.title {
        Some(title) => format!("{title}: {}", reference.url),
        None => reference.url.to_string(),
    });
    let related = Vec::from_iter(entry.related.iter().map(Text::to_string));
    let all = [("Related", related), ("References", references.collect())];
    all.into_iter().filter(|(_, items)| !items.is_empty())
}
