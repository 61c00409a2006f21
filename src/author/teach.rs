//! Adds an error to an entry that exists. Every byte of its file stays, and the new ones are checked
//! by reading the file again.

use std::fs::File;

use anyhow::{Context, Result, bail, ensure};
use serde_json::json;

use super::draft::Draft;
use super::{insertion, yaml};
use crate::book::{Book, Entry, Message, Text, address};
use crate::check::drift;
use crate::fault::Level;
use crate::lookup::Catalog;
use crate::matcher::findings::Findings;
use crate::source::Source;
use crate::{fault, load, scan};

/// The book's entries with one of them, which may be a draft, at the end.
struct Trial<'a> {
    others: Vec<&'a Entry>,
    catalog: Catalog,
}

impl<'a> Trial<'a> {
    fn new(book: &'a Book, entry: &Entry) -> Self {
        let others = Vec::from_iter(book.entries.iter().filter(|other| *other.id != *entry.id));
        let all = others.iter().copied().chain([entry]).cloned().collect();
        Self { others, catalog: Catalog::new(all, &book.config) }
    }

    fn findings(&self, text: &str) -> Result<Findings> {
        Ok(scan::findings(text.as_bytes(), &self.catalog)?)
    }

    fn claims(&self, input: impl std::io::Read) -> Result<bool> {
        Ok(scan::findings(input, &self.catalog)?.claimed.contains_key(&self.others.len()))
    }
}

pub fn is_known(book: &Book, entry: &Entry, output: &str) -> Result<bool> {
    Trial::new(book, entry).claims(output.as_bytes())
}

/// Whether the draft has the wording that the program's sources now give one of the entry's messages.
/// The old one may well match it, but has no more translations, and `check` reports it.
pub fn follows_rewording(book: &Book, entry: &Entry, draft: &Draft) -> bool {
    let Some(strings) = load::program::all(book, &mut Vec::new()) else { return false };
    let reports = |added: &[Message]| {
        let entries = vec![Entry { errors: [&entry.errors, added].concat(), ..entry.clone() }];
        let alone = Book { config: book.config.clone(), entries, ..Book::default() };
        let faults = drift::all(&alone, &strings, "");
        (faults.iter().filter(|it| it.level == Level::Warning).count(), faults.len())
    };
    reports(&draft.messages) < reports(&[])
}

/// The file's new text, and the entry that it is. An error says why the message must not go there.
pub fn add(
    book: &Book,
    entry: &Entry,
    typed: &str,
    message: &Message,
    output: &str,
) -> Result<(String, Entry)> {
    let path = &entry.source().path;
    let below_content = load::walk::from_folder(&book.config.content, path);
    let read = |text: &str| {
        let mut faults = Vec::new();
        let (entry, _) = load::entry::read(Source::new(path, text), below_content, &mut faults)?;
        (!fault::has_errors(&faults)).then_some(entry)
    };
    let old =
        read(typed).with_context(|| format!("{path} has an error; `fixbook check` shows it"))?;
    let alone = Book { config: book.config.clone(), ..Book::default() };
    let mut has_room = false;
    for text in insertion::candidates(typed, &old, message) {
        let Some(new) = read(&text).filter(|new| only_gains_message(&old, new)) else { continue };
        // Prose may give other lines of a block than were meant.
        if Trial::new(&alone, &new).claims(output.as_bytes())? {
            ensure_harmless(book, &old, &new, output)?;
            return Ok((text, new));
        }
        has_room = true;
    }
    ensure!(!has_room, "the message would not match this error; give only the error's lines");
    let lines = yaml::pair("errors", &yaml::messages(std::slice::from_ref(message)));
    bail!(
        "{path} is laid out so that nothing can be added safely. Add this by hand:\n{}",
        lines.trim_end()
    )
}

fn only_gains_message(old: &Entry, new: &Entry) -> bool {
    // An entry without keys shows its messages in its symptoms or its body.
    let rest = |entry: &Entry| {
        json!(Entry { errors: Vec::new(), symptoms: None, body: Text::default(), ..entry.clone() })
    };
    let is_kept = |message: &Message| new.errors.iter().any(|other| json!(other) == json!(message));
    new.errors.len() > old.errors.len() && old.errors.iter().all(is_kept) && rest(old) == rest(new)
}

fn ensure_harmless(book: &Book, old: &Entry, new: &Entry, output: &str) -> Result<()> {
    let (before, after) = (Trial::new(book, old), Trial::new(book, new));
    let (known, found) = (before.findings(output)?.claimed, after.findings(output)?.claimed);
    let lines = found.get(&after.others.len()).map(|ours| ours.shown.lines);
    for (&at, theirs) in &known {
        let [first, last] = theirs.shown.lines;
        let is_there = lines.is_none_or(|ours| ours[0] <= last && first <= ours[1]);
        if let Some(other) = before.others.get(at).filter(|other| is_there && !other.generic) {
            bail!(
                "this error is already answered by {}, so the message would claim that entry's errors",
                other.source().path
            );
        }
    }
    ensure!(
        lines.is_some(),
        "among the book's other entries, the message would not match this error"
    );

    let open = |entry: &Entry, name: &str| {
        File::open(book.root.join(address::beside(&entry.source().path, name)?)).ok()
    };
    let newly_claims = |entry: &Entry, name: &str| -> Result<bool> {
        let claims = |trial: &Trial| open(entry, name).map_or(Ok(false), |file| trial.claims(file));
        Ok(claims(&after)? && !claims(&before)?)
    };
    for name in &new.origin.samples.must_reject {
        ensure!(
            !newly_claims(new, name)?,
            "the message would match `{name}`, which the entry lists under `reject`"
        );
    }
    for other in &after.others {
        let path = &other.source().path;
        for sample in other.errors.iter().map(Message::sample) {
            let is_taken = after.claims(sample.as_bytes())? && !before.claims(sample.as_bytes())?;
            ensure!(
                !is_taken,
                "the message would also claim the error of {path}; give more of the output"
            );
        }
        for name in &other.origin.samples.must_match {
            ensure!(
                !newly_claims(other, name)?,
                "the message would also claim `{name}`, a sample of {path}; give more of the output"
            );
        }
    }
    Ok(())
}
