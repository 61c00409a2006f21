//! The short answer of `run`. It stands right below the command's output, so a card quotes none of it.

use super::answer::{head, links, prose};
use super::screen::Screen;
use super::steps::StepWriter;
use super::{CYAN, DIM, GREEN, RED, paint};
use crate::book::address::is_web;
use crate::lookup::answer::{Answer, Match};
use crate::text::{count, one_line, printable, shorten};

/// Of a log with many known problems, a few are named.
const OTHERS: usize = 3;
const ERROR_CHARACTERS: usize = 120;

/// `None` if there is nothing to say. `show` gives the command that prints an entry whole.
pub fn text(answer: &Answer, show: impl Fn(&Match) -> String) -> Option<String> {
    let mut screen = Screen::default();
    let mut cards = answer.cards();
    if answer.cards_ahead_of_unknown() == 0 {
        screen.line(line(&unknown(answer)?));
    } else if let Some(best) = cards.next() {
        screen.blank();
        head(&mut screen, &line(""), best);
        best_fix(&mut screen, best);
        StepWriter { screen: &mut screen, products: &best.products }.names(
            "What does not work",
            &best.doesnt_work,
            "✗",
            RED,
        );
        more(&mut screen, best, &show(best));
    }
    for other in cards.filter(|other| !other.likely).take(OTHERS) {
        screen.line(format!(
            "Also seen: {}  {}",
            printable(&other.title),
            paint(CYAN, show(other))
        ));
    }
    Some(screen.finish())
}

/// So that it is not taken for the command's own.
pub fn line(text: &str) -> String {
    format!("{} {}", paint(DIM, "fixbook:"), printable(text))
}

fn unknown(answer: &Answer) -> Option<String> {
    let error = *answer.unknown_errors().first()?;
    let telling = one_line(&error.redacted(error.text.split('\n').nth(error.position)?));
    Some(format!("this error is not in the book: {}", shorten(&telling, ERROR_CHARACTERS)))
}

/// The cause, and the first fix for these versions.
pub(super) fn best_fix(screen: &mut Screen, found: &Match) {
    prose(screen, found);
    let best = found.best_fix().first().map(|&step| std::slice::from_ref(step)).unwrap_or_default();
    StepWriter { screen, products: &found.products }.list("What works", best, "✓", GREEN);
}

pub(super) fn more(screen: &mut Screen, found: &Match, show: &str) {
    // A relative address leads nowhere from a terminal.
    if is_web(&found.url) || found.documented_at.is_some() {
        links(screen, found);
    } else {
        screen.blank();
    }
    let others = found.works.len() - usize::from(!found.best_fix().is_empty());
    let lead = match others {
        0 => "The whole entry".to_owned(),
        _ => format!("The whole entry, with {}", count(others, "other way")),
    };
    screen.line(format!("{lead}: {}", paint(CYAN, show)));
}
