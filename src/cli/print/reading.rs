//! How an entry's messages are read, and how to change that. `new`, `show` and the preview all say this.

use std::collections::BTreeSet;

use anstyle::Style;

use super::screen::Screen;
use super::{BOLD, DIM, paint};
use crate::book::{Entry, Message};
use crate::compile::reading::MessageReading;
use crate::compile::roles::Role;
use crate::matcher::pattern::Need;

/// `readings` has one for each of the entry's messages. Those that it had `before` are left out.
pub fn text(entry: &Entry, readings: &[MessageReading], before: &[Message]) -> String {
    let mut screen = Screen::default();
    let is_new = |message: &Message| before.iter().all(|old| *old.text != *message.text);
    let mut shown = Vec::new();
    for ((message, number), reading) in
        entry.errors.iter().zip(1..).zip(readings).filter(|((it, _), _)| is_new(it))
    {
        shown.push(reading);
        screen.heading(BOLD, &format!("How message {number} is read"));
        lines(&mut screen, message, reading);
    }
    screen.blank();
    match (&entry.errors[..], &entry.codes[..]) {
        ([], []) => screen.prose(0, Style::new(), &format!(
            "This entry has no message, so it can be likely, but never a match. To add one, pipe it to `fixbook new --to {}`.",
            entry.id
        )),
        ([], _) => screen.line("This entry has no message, so only its codes match.".into()),
        _ => remedies(&mut screen, &shown),
    }
    screen.finish()
}

fn lines(screen: &mut Screen, message: &Message, reading: &MessageReading) {
    for (role, text) in &reading.lines {
        let (label, style) = match role {
            Role::Deciding => ("decides", BOLD),
            Role::Detail => ("adds to it", Style::new()),
            Role::Noise => ("passed over", DIM),
        };
        screen.line(format!("  {} {}", paint(DIM, format!("{label:>11} │")), paint(style, text)));
    }
    let values = |is_free: bool| {
        let chosen = reading.values.iter().filter(|(_, need)| (*need == Need::Free) == is_free);
        Vec::from_iter(chosen.map(|(text, _)| &**text))
    };
    let languages = BTreeSet::from_iter(message.translations.iter().map(|it| &*it.language));
    let facts = [
        ("Values that may differ", values(true)),
        ("Values that must be the same", values(false)),
        ("It needs nearby", message.known().with),
        ("It is ruled out by", message.known().unless),
        ("It is translated into", Vec::from_iter(languages)),
    ];
    for (label, items) in facts.into_iter().filter(|(_, items)| !items.is_empty()) {
        screen.prose(2, Style::new(), &format!("{label}: {}", items.join(", ")));
    }
    if reading.is_literal {
        screen.prose(2, Style::new(), "It is literal, so every word must be there.");
    }
}

fn remedies(screen: &mut Screen, readings: &[&MessageReading]) {
    let roles = || readings.iter().flat_map(|reading| &reading.lines).map(|(role, _)| *role);
    let has_values = readings.iter().any(|reading| !reading.values.is_empty());
    let remedies = [
        (
            readings.iter().any(|it| it.lines.len() > 1),
            "To make one line decide, delete the others, or list it as a message of its own.",
        ),
        (
            roles().any(|role| role != Role::Deciding),
            "To require a line that does not decide, name a phrase of it under `with`.",
        ),
        (true, "To let a word differ, write <name> in its place."),
        (
            has_values,
            "To require a value, name it under `with`, or give the message `literal: true`.",
        ),
    ];
    for (_, remedy) in remedies.into_iter().filter(|(is_of_use, _)| *is_of_use) {
        screen.prose(0, DIM, remedy);
    }
}
