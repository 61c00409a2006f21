//! Looks up each message and sample, to see that readers will get the answer that the author means.

use std::cell::LazyCell;
use std::fs::File;
use std::io;

use crate::book::{Book, Entry, Message, Text, address};
use crate::compile::{self, Compiled, Doubt};
use crate::fault::{Fault, Level};
use crate::matcher::findings::Findings;
use crate::parallel;
use crate::scan;

/// What the author says that a sample must do.
#[derive(Clone, Copy)]
enum Expected {
    Match,
    Reject,
}

/// One lookup, for the entry at a position in the book.
enum Trial<'a> {
    Message(usize, &'a Message),
    Sample(usize, &'a Text, Expected),
}

pub fn look_up_all(book: &Book) -> io::Result<Vec<Fault>> {
    let problems: Vec<_> = book.entries.iter().map(Entry::messages).collect();
    let trials: Vec<_> = book.entries.iter().enumerate().flat_map(trials).collect();
    let compiled = book.config.compile(&book.entries);
    let outcomes = parallel::try_map(&trials, |trial| trial.fault(book, &compiled))?;

    // A fault that comes only from fixbook's own reading of a message is not the author's.
    let as_typed = LazyCell::new(|| Compiled::as_typed(&problems));
    let mut faults = Vec::new();
    for (trial, outcome) in trials.iter().zip(outcomes) {
        match (outcome, trial) {
            (Some(fault), _) if trial.fails(book, &as_typed)? => faults.push(fault),
            (Some(fault), _) => faults.push(Fault { level: Level::Notice, ..fault }),
            (None, Trial::Message(at, message)) => {
                faults.extend(doubt(&book.entries[*at], message))
            }
            (None, Trial::Sample(..)) => {}
        }
    }
    Ok(faults)
}

fn trials((at, entry): (usize, &Entry)) -> Vec<Trial<'_>> {
    let samples = &entry.origin.samples;
    let mut trials: Vec<_> =
        entry.errors.iter().map(|message| Trial::Message(at, message)).collect();
    trials.extend(samples.must_match.iter().map(|name| Trial::Sample(at, name, Expected::Match)));
    trials.extend(samples.must_reject.iter().map(|name| Trial::Sample(at, name, Expected::Reject)));
    trials
}

impl Trial<'_> {
    fn fails(&self, book: &Book, compiled: &Compiled) -> io::Result<bool> {
        Ok(self.fault(book, compiled)?.is_some_and(|fault| fault.level != Level::Notice))
    }

    fn fault(&self, book: &Book, compiled: &Compiled) -> io::Result<Option<Fault>> {
        Ok(match *self {
            Self::Message(at, message) => own_message(
                book,
                &scan::findings(message.sample().as_bytes(), compiled)?,
                at,
                message,
            ),
            Self::Sample(at, name, expected) => sample_file(book, compiled, at, name, expected),
        })
    }
}

fn doubt(entry: &Entry, message: &Message) -> Option<Fault> {
    let notice = |code, text: String| Fault {
        level: Level::Notice,
        ..entry.source().warning(code, &message.text.span, text)
    };
    Some(match compile::doubt(&message.known())? {
        Doubt::NoTellingLine => {
            notice("no-error-line", "no line of this message says what went wrong".into())
                .help("it has only commands, stack frames or closing lines; paste the error's own line")
        }
        Doubt::ExampleName(name) => notice(
            "example-name",
            format!("this message matches only with the name `{name}`, which looks like an example"),
        )
        .help("write a placeholder like `<name>` there, or `literal: true` if the name is the problem"),
    })
}

fn own_message(book: &Book, findings: &Findings, at: usize, message: &Message) -> Option<Fault> {
    let entry = &book.entries[at];
    let pattern = compile::as_typed(&message.known());
    let warning = |code, text: String| entry.source().warning(code, &message.text.span, text);
    let claimed = &findings.claimed;
    let name = |other: usize| &book.entries[other].source().path;
    if !claimed.contains_key(&at) && findings.likely.contains_key(&at) {
        let fault = warning("unfindable", "this message makes its own entry only likely".into())
            .help("keep only its lines that say what went wrong; `lookup --explain` shows what differs");
        return Some(Fault { level: Level::Notice, ..fault });
    }
    let Some(ours) = claimed.get(&at) else {
        let help = match claimed.keys().next() {
            Some(&other) => {
                format!("{} takes it; paste more of the message, or use `with`", name(other))
            }
            None if pattern.words.is_empty() => {
                "it needs some fixed words besides its placeholders".to_owned()
            }
            None => "see that it has none of its `unless` phrases, and is not `noise`".to_owned(),
        };
        return Some(
            entry
                .source()
                .error("unfindable", &message.text.span, "this message does not find its own entry")
                .help(help),
        );
    };
    if pattern.is_too_generic() && !entry.generic {
        let fault = warning(
            "too-generic",
            "this message is too generic: it would claim other programs' errors".into(),
        );
        return Some(
            fault.help(
                "paste more of it, or add a `with` phrase, or mark the entry `generic: true`",
            ),
        );
    }
    let needs_confirm =
        entry.confirm.is_empty() && entry.deprecated.is_none() && message.with.is_empty();
    let shares = |other: usize| {
        other != at
            && claimed[&other].score == ours.score
            && book.entries[other].deprecated.is_none()
    };
    let other = claimed.keys().copied().find(|&other| needs_confirm && shares(other))?;
    let fault = warning(
        "shared-message",
        format!("{} has this message too, and this entry has no `confirm`", name(other)),
    );
    Some(fault.help("add a `confirm` step that tells the two apart, or merge the entries"))
}

fn sample_file(
    book: &Book,
    compiled: &Compiled,
    at: usize,
    name: &Text,
    expected: Expected,
) -> Option<Fault> {
    let source = book.entries[at].source();
    let fault =
        |message: String, help: &str| Some(source.error("sample", &name.span, message).help(help));
    let path = address::beside(&source.path, name).map(|path| book.root.join(path));
    let scanned = path
        .filter(|path| path.is_file())
        .and_then(|path| scan::findings(File::open(path).ok()?, compiled).ok());
    let Some(scanned) = scanned else {
        return fault(
            format!("the sample `{name}` cannot be read"),
            "give a log file's path, relative to this entry",
        );
    };
    match (scanned.claimed.get(&at), expected) {
        (None, Expected::Match) => fault(
            format!("`{name}` does not match this entry"),
            "add its wording under `errors`, or put a placeholder where the two differ",
        ),
        (Some(found), Expected::Reject) => fault(
            format!("`{name}` matches this entry, on its line {}", found.shown.lines[0]),
            "tell them apart with `with`, `unless` or `literal`",
        ),
        _ => None,
    }
}
