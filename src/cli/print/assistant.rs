//! An answer for a coding assistant: short, with its level in words, and with no secret of the log.

use super::RED;
use super::answer::head;
use super::brief::{best_fix, more};
use super::screen::Screen;
use super::steps::StepWriter;
use crate::limits::MCP_CARDS;
use crate::lookup::answer::{Answer, Match, Related};
use crate::text::shorten;

const QUOTED_LINES: usize = 3;
const LINE_CHARACTERS: usize = 300;

pub fn text(mut answer: Answer) -> String {
    answer.matches.iter_mut().for_each(Match::redact);
    for related in &mut answer.related {
        if let Related::Likely(found) = related {
            found.redact();
        }
    }
    let mut parts = Vec::from_iter(answer.cards().take(MCP_CARDS).map(card));
    if let Some(error) = answer.unknown_errors().first() {
        let excerpt = error.redacted(&error.text);
        let unknown =
            format!("NOT KNOWN: the error in line {} is not in the book.\n{excerpt}", error.line);
        parts.insert(answer.cards_ahead_of_unknown().min(parts.len()), unknown);
    }
    let others = answer.cards().skip(MCP_CARDS).filter(|found| !found.likely);
    parts.extend(list("These match too", others.map(|it| (&*it.id, &*it.title))));
    if answer.cards().next().is_none() {
        parts.insert(0, answer.note.unwrap_or("No known problem matches.").to_owned());
        let nearest = answer.suggestions().take(MCP_CARDS).map(|it| (&*it.id, &*it.title));
        parts.extend(list("Suggestions, which only share words with it", nearest));
    }
    super::unstyled(&parts.join("\n\n"))
}

fn card(found: &Match) -> String {
    let mut screen = Screen::default();
    screen.line(match found.likely {
        false => format!("MATCH: the message of the entry `{}` is in the input.", found.id),
        true => format!(
            "ONLY LIKELY: the entry `{}` resembles the input, and may be another problem.",
            found.id
        ),
    });
    head(&mut screen, "", found);
    for quote in found.quotes.iter().take(QUOTED_LINES) {
        screen.line(format!("  {} │ {}", quote.number, shorten(&quote.line(), LINE_CHARACTERS)));
    }
    best_fix(&mut screen, found);
    let mut steps = StepWriter { screen: &mut screen, products: &found.products };
    steps.list("What does not work", &found.doesnt_work, "✗", RED);
    more(&mut screen, found, "call `show` with its id");
    screen.finish()
}

fn list<'a>(heading: &str, entries: impl Iterator<Item = (&'a str, &'a str)>) -> Option<String> {
    let lines = String::from_iter(entries.map(|(id, title)| format!("\n- `{id}`: {title}")));
    (!lines.is_empty()).then(|| format!("{heading}:{lines}"))
}
