//! Looks up each message and sample, to see that readers will get the answer that the author means.

use std::fs::File;
use std::io;

use indexmap::IndexMap;
use rayon::prelude::*;

use super::missing;
use crate::book::{Book, Entry, Message, Samples, Text, address};
use crate::compile::{self, Compiled, Doubt};
use crate::fault::Fault;
use crate::matcher::anchors::{Anchor, Anchors};
use crate::matcher::findings::Findings;
use crate::matcher::pattern::Pattern;
use crate::matcher::search::Messages;
use crate::scan;

/// What the author says that a sample must do.
#[derive(Clone, Copy)]
enum Expected {
    Match,
    Reject,
}

/// A lookup aligns all entries that share its words, so a crowd of them is tried so many at a time.
const CROWD: usize = 16;

/// A message, with its entry's position in the book.
type Placed<'a> = (usize, &'a Message);

pub fn look_up_all(book: &Book) -> io::Result<Vec<Fault>> {
    let compiled = book.config.compile(&book.entries);
    let mut alike: IndexMap<_, Vec<Placed>> = IndexMap::new();
    let of_entry = |entry: &Entry| Vec::from_iter(entry.errors.iter().map(wording));
    let wordings: Vec<_> = book.entries.par_iter().map(of_entry).collect();
    for (at, wordings) in wordings.into_iter().enumerate() {
        for (message, wording) in book.entries[at].errors.iter().zip(wordings) {
            alike.entry(wording).or_default().push((at, message));
        }
    }
    let of_group = |group: Vec<Placed>| match group.len() > CROWD {
        true => of_crowd(book, &compiled, group),
        false => look_up(book, &compiled, &group),
    };
    let groups = Vec::from_iter(alike.into_values()).into_par_iter();
    let mut faults = groups.map(of_group).collect::<io::Result<Vec<_>>>()?.concat();
    faults.par_extend(book.entries.par_iter().filter_map(missing::no_message));
    let samples = book.entries.par_iter().enumerate().flat_map_iter(samples);
    faults.par_extend(
        samples.filter_map(|(at, name, expected)| sample_file(book, &compiled, at, name, expected)),
    );
    Ok(faults)
}

/// The warnings that need no lookup, which are quick enough for a preview.
pub fn each_alone(book: &Book) -> Vec<Fault> {
    let of_entry = |entry: &Entry| {
        Vec::from_iter(
            entry
                .errors
                .iter()
                .filter_map(|it| too_generic(entry, it).or_else(|| doubt(entry, it))),
        )
    };
    book.entries.par_iter().flat_map_iter(of_entry).collect()
}

fn look_up(book: &Book, among: &impl Messages, messages: &[Placed]) -> io::Result<Vec<Fault>> {
    let mut faults = Vec::new();
    for &(at, message) in messages {
        let findings = scan::findings(message.sample().as_bytes(), among)?;
        let fault = own_message(book, &findings, at, message);
        faults.extend(fault.or_else(|| doubt(&book.entries[at], message)));
    }
    Ok(faults)
}

/// Each part meets the rest of the book, and its two neighbours, since equal messages are next to each other.
fn of_crowd(book: &Book, compiled: &Compiled, mut crowd: Vec<Placed>) -> io::Result<Vec<Fault>> {
    crowd.sort_by_key(|(_, message)| &message.text.text);
    let mut is_in_crowd = vec![false; book.entries.len()];
    crowd.iter().for_each(|(at, _)| is_in_crowd[*at] = true);
    let of_part = |(number, part): (usize, &[Placed])| {
        let start = number * CROWD;
        let near = &crowd[start.saturating_sub(1)..crowd.len().min(start + CROWD + 1)];
        let is_met = |anchor: &Anchor| {
            let entry = anchor.entry as usize;
            is_in_crowd.get(entry) != Some(&true) || near.iter().any(|(at, _)| *at == entry)
        };
        look_up(book, &Among { compiled, anchors: compiled.anchors.only(is_met) }, part)
    };
    Ok(crowd.par_chunks(CROWD).enumerate().map(of_part).collect::<io::Result<Vec<_>>>()?.concat())
}

/// A book in which only some entries can be found.
struct Among<'a> {
    compiled: &'a Compiled,
    anchors: Anchors,
}

impl Messages for Among<'_> {
    fn anchors(&self) -> &Anchors {
        &self.anchors
    }

    fn noise(&self) -> usize {
        self.compiled.noise()
    }

    fn patterns(&self, entry: usize) -> io::Result<&[Pattern]> {
        self.compiled.patterns(entry)
    }
}

/// Its words, without its values.
fn wording(message: &Message) -> Vec<u32> {
    compile::as_typed(&message.known()).words.iter().map(|word| word.id).collect()
}

fn samples((at, entry): (usize, &Entry)) -> impl Iterator<Item = (usize, &Text, Expected)> {
    let Samples { must_match, must_reject } = &entry.origin.samples;
    let rejected = must_reject.iter().map(move |name| (at, name, Expected::Reject));
    must_match.iter().map(move |name| (at, name, Expected::Match)).chain(rejected)
}

fn doubt(entry: &Entry, message: &Message) -> Option<Fault> {
    let warning = |code, text: String| entry.source().warning(code, &message.text.span, text);
    Some(match compile::doubt(&message.known())? {
        Doubt::NoTellingLine => {
            warning("no-error-line", "no line of this message says what went wrong".into())
                .help("it has only commands, stack frames or closing lines; paste the error's own line")
        }
        Doubt::ExampleName(name) => warning(
            "example-name",
            format!("this message matches only with the name `{name}`, which looks like an example"),
        )
        .help("write a placeholder like `<name>` there, or `literal: true` if the name is the problem"),
    })
}

fn too_generic(entry: &Entry, message: &Message) -> Option<Fault> {
    (!entry.generic && compile::as_typed(&message.known()).is_too_generic()).then(|| {
        let text = "this message is too generic: it would claim other programs' errors";
        let fault = entry.source().warning("too-generic", &message.text.span, text);
        fault.help("paste more of it, or add a `with` phrase, or mark the entry `generic: true`")
    })
}

fn own_message(book: &Book, findings: &Findings, at: usize, message: &Message) -> Option<Fault> {
    let entry = &book.entries[at];
    let warning = |code, text: String| entry.source().warning(code, &message.text.span, text);
    let claimed = &findings.claimed;
    let name = |other: usize| &book.entries[other].source().path;
    let Some(ours) = claimed.get(&at) else {
        let help = match claimed.keys().next() {
            Some(&other) => {
                format!("{} takes it; paste more of the message, or use `with`", name(other))
            }
            None if wording(message).is_empty() => {
                "it needs some fixed words besides its placeholders".to_owned()
            }
            None if findings.near.get(&at).is_some_and(|found| !found.is_barred()) => {
                "keep only its lines that say what went wrong; `lookup --explain` shows what differs".to_owned()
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
    if let Some(fault) = too_generic(entry, message) {
        return Some(fault);
    }
    let needs_confirm =
        entry.confirm.is_empty() && entry.deprecated.is_none() && message.with.is_empty();
    let shares = |other: usize| {
        other != at
            && claimed[&other].score == ours.score
            && book.entries[other].deprecated.is_none()
    };
    let other = needs_confirm.then(|| claimed.keys().copied().find(|&other| shares(other)))??;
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
