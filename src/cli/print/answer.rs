//! An answer for a person at a terminal. Commands are never wrapped, so that they can be copied.

use anstyle::Style;

use super::screen::Screen;
use super::steps::StepWriter;
use super::{BOLD, CYAN, DIM, GREEN, RED, YELLOW, paint};
use crate::book::strings::Strings;
use crate::diagnose::Unexplained;
use crate::lookup::answer::{Answer, Match, Suggestion};
use crate::markdown::plain;
use crate::matcher::contrast::Difference;
use crate::matcher::quotes::Quote;
use crate::text::{count, printable, shorten};

const SHOWN_LINES: usize = 6;
/// Characters of a quoted line: on each side of the message, and of the message itself.
const QUOTE_MARGIN: usize = 60;
const QUOTE_LENGTH: usize = 300;
const DIFFERENCES: usize = 4;
const VALUE_LENGTH: usize = 40;
const WORDS_LENGTH: usize = 80;
const SUGGESTIONS_ALONE: usize = 5;
const SUGGESTIONS_BESIDE_MATCH: usize = 3;

pub fn text(answer: &Answer) -> String {
    if let Some(note) = answer.note {
        return note.to_owned();
    }
    let mut screen = Screen::default();
    let unknown = answer.unknown_errors();
    let cards = Vec::from_iter(answer.cards());
    let mut parts: Vec<_> = cards.iter().map(|found| Some(*found)).collect();
    if !unknown.is_empty() {
        parts.insert(answer.cards_ahead_of_unknown(), None);
    }
    let has_nothing = cards.is_empty() && !answer.follows_matches;
    match answer.matches.len() {
        0 if has_nothing => screen.line(paint(BOLD, "No known problem matches.")),
        0 | 1 => {}
        many => screen.line(paint(BOLD, format!("{} found.", count(many, "known problem")))),
    }
    for (number, part) in parts.into_iter().enumerate() {
        if number > 0 {
            screen.rule();
        } else if has_nothing || answer.matches.len() > 1 {
            screen.blank();
        }
        match part {
            Some(found) => card(&mut screen, found),
            None => unknown_errors(&mut screen, &unknown),
        }
    }
    suggestions(&mut screen, answer);
    if (answer.matches.is_empty() || !unknown.is_empty()) && !answer.report_urls.is_empty() {
        screen.blank();
        answer
            .report_urls
            .iter()
            .for_each(|url| screen.line(format!("Report it: {}", paint(CYAN, url))));
    }
    screen.finish()
}

/// The first with its excerpt, and the others by their telling lines.
fn unknown_errors(screen: &mut Screen, errors: &[&Unexplained]) {
    let digits = errors.iter().map(|error| error.lines[1].to_string().len()).max().unwrap_or(0);
    screen.line(paint(RED.bold(), "This error is not in the book"));
    screen.blank();
    for (place, error) in errors.iter().enumerate() {
        if place == 1 {
            screen.heading(DIM, "Other errors");
        }
        for (position, (text, number)) in error.text.split('\n').zip(&error.numbers).enumerate() {
            let is_telling = position == error.position;
            if is_telling || place == 0 {
                let style = if is_telling && place == 0 { BOLD } else { Style::new() };
                let gutter = paint(DIM, format!("{number:>digits$} │"));
                screen.line(format!("  {gutter} {}", paint(style, shorten(text, QUOTE_LENGTH))));
            }
        }
    }
}

fn card(screen: &mut Screen, found: &Match) {
    head(screen, "", found);
    screen.blank();
    quotes(screen, found);
    prose(screen, found);
    all_steps(screen, found);
    links(screen, found);
}

pub(super) fn head(screen: &mut Screen, lead: &str, found: &Match) {
    let severity = found.severity.map(|severity| format!(" ({})", severity.name()));
    let doubt = if found.likely { paint(YELLOW, "Probably this: ") } else { String::new() };
    let title = paint(BOLD, &found.title) + &paint(DIM, severity.unwrap_or_default());
    screen.line(format!("{lead}{doubt}{title}"));
    standing(screen, found);
    if let Some(language) = &found.language {
        screen.prose(
            0,
            DIM,
            &format!("Yours is a translation ({language}) of the entry's message."),
        );
    }
}

/// The cause, and a fix that is written as prose.
pub(super) fn prose(screen: &mut Screen, found: &Match) {
    if let Some(cause) = found.cause() {
        screen.heading(BOLD, "Cause");
        screen.markdown(2, Style::new(), cause);
    }
    if !found.in_body.fix.is_empty() {
        screen.blank();
        screen.markdown(2, Style::new(), &found.in_body.fix);
    }
}

pub(super) fn all_steps(screen: &mut Screen, found: &Match) {
    let mut steps = StepWriter { screen, products: &found.products };
    steps.list("To confirm", &found.confirm, "?", CYAN);
    steps.list("What works", &found.works, "✓", GREEN);
    steps.list("What does not work", &found.doesnt_work, "✗", RED);
}

pub(super) fn links(screen: &mut Screen, found: &Match) {
    screen.line(format!("\nMore: {}", paint(CYAN, &found.url)));
    if let Some(url) = found.documented_at.as_ref().filter(|url| **url != found.url) {
        screen.line(format!("Docs: {}", paint(CYAN, url)));
    }
}

/// Whether the entry is current, and for which versions.
fn standing(screen: &mut Screen, found: &Match) {
    let Match { products, versions, .. } = found;
    if let Some(book) = &found.book {
        screen.prose(0, DIM, &format!("From {book}"));
    }
    if let Some(deprecated) = &found.deprecated {
        let mut sentences = vec!["Deprecated.".to_owned()];
        sentences.extend(deprecated.reason.as_deref().map(plain));
        sentences.extend(deprecated.successor.iter().map(|name| format!("Use instead: {name}")));
        screen.prose(0, YELLOW, &sentences.join(" "));
    }
    let affects = products.describe(&found.affects, Strings::english());
    let yours = products.list(versions, Strings::english());
    match found.applies {
        Some(false) => {
            screen.prose(0, YELLOW, &format!("Does not apply to {yours}: it affects {affects}."));
        }
        Some(true) => screen.prose(0, DIM, &format!("Applies to {yours}.")),
        None if !affects.is_empty() => screen.prose(0, DIM, &format!("Affects {affects}.")),
        None => {}
    }
    for releases in products.fixes(&found.fixed_in) {
        screen.prose(0, DIM, &format!("Fixed in {releases}."));
    }
}

fn quotes(screen: &mut Screen, found: &Match) {
    let [first, last] = found.lines;
    let digits = last.to_string().len();
    for quote in found.quotes.iter().take(SHOWN_LINES) {
        screen.line(quoted_line(quote, digits));
    }
    let mut notes = Vec::new();
    if found.quotes.len() > SHOWN_LINES {
        notes.push(format!("Lines {first} to {last}."));
    }
    if found.count > 1 {
        notes.push(format!("Seen {} times.", found.count));
    }
    if !found.likely && !found.differences.is_empty() {
        let pairs: Vec<_> = found.differences.iter().take(DIFFERENCES).map(swap).collect();
        notes.push(format!("Yours differs from the entry's example: {}.", pairs.join(", ")));
    }
    if !notes.is_empty() {
        screen.prose(2, DIM, &notes.join(" "));
    }
    if found.likely && found.grounds.is_some() {
        doubts(screen, found);
    }
}

pub fn quoted_line(Quote { number, before, marked, after }: &Quote, digits: usize) -> String {
    let before = match before.char_indices().rev().nth(QUOTE_MARGIN) {
        Some((at, _)) => format!("…{}", &before[at..]),
        None => before.clone(),
    };
    let styles = [BOLD, YELLOW.bold().underline()].into_iter().cycle();
    let runs = marked.iter().zip(styles).filter(|(run, _)| !run.is_empty());
    let marked: String =
        runs.map(|(run, style)| paint(style, shorten(run, QUOTE_LENGTH))).collect();
    let gutter = paint(DIM, format!("{number:>digits$} │"));
    format!("  {gutter} {}{marked}{}", printable(&before), printable(&shorten(after, QUOTE_MARGIN)))
}

fn swap(Difference { example, paste }: &Difference) -> String {
    format!("{} for {}", shorten(paste, VALUE_LENGTH), shorten(example, VALUE_LENGTH))
}

/// Why a likely entry is no match.
fn doubts(screen: &mut Screen, found: &Match) {
    screen.blank();
    if found.differences.is_empty() {
        screen.prose(2, YELLOW, "Yours has only a part of the entry's message.");
    }
    for difference in found.differences.iter().take(DIFFERENCES) {
        screen.prose(2, YELLOW, &sentence(difference));
    }
}

pub fn sentence(Difference { example, paste }: &Difference) -> String {
    let quoted = |text: &str| format!("\"{}\"", shorten(text, WORDS_LENGTH));
    if paste.is_empty() {
        format!("Yours lacks {}.", quoted(example))
    } else if example.is_empty() {
        format!("Yours adds {}.", quoted(paste))
    } else {
        format!("Yours has {} where the entry has {}.", quoted(paste), quoted(example))
    }
}

fn suggestions(screen: &mut Screen, answer: &Answer) {
    if answer.suggestions().next().is_none() {
        return;
    }
    if answer.matches.is_empty() && answer.likely().next().is_none() {
        screen.heading(BOLD, "Nearest entries");
        for suggestion in answer.suggestions().take(SUGGESTIONS_ALONE) {
            title(screen, suggestion);
            snippet(screen, suggestion);
        }
    } else {
        screen.heading(BOLD, "Also related");
        for suggestion in answer.suggestions().take(SUGGESTIONS_BESIDE_MATCH) {
            title(screen, suggestion);
        }
    }
}

fn title(screen: &mut Screen, suggestion: &Suggestion) {
    let mut labels = String::new();
    if suggestion.deprecated.is_some() {
        labels.push_str(" [deprecated]");
    }
    if suggestion.applies == Some(false) {
        labels.push_str(" [not your version]");
    }
    if let Some(book) = suggestion.book.as_ref().filter(|book| !suggestion.url.starts_with(*book)) {
        labels.push_str(&format!(" [{book}]"));
    }
    let title = printable(&suggestion.title);
    screen.line(format!("  {title}{}  {}", paint(YELLOW, labels), paint(CYAN, &suggestion.url)));
}

fn snippet(screen: &mut Screen, suggestion: &Suggestion) {
    if suggestion.snippet.is_empty() {
        return;
    }
    let runs = suggestion.snippet.iter();
    let marked: String =
        runs.map(|run| paint(if run.is_marked { BOLD } else { DIM }, &run.text)).collect();
    for line in textwrap::wrap(&marked, super::width() - 4) {
        screen.line(format!("    {line}"));
    }
}
