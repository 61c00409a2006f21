//! Finds the lines of entries that the program's sources no longer print.

mod likeness;

use std::cmp::Reverse;
use std::collections::BTreeSet;

use rayon::prelude::*;

use crate::book::{Book, Entry, Message};
use crate::compile::reading;
use crate::compile::roles::Role;
use crate::fault::{Fault, Level};
use crate::format_strings::fit::{Slots, fit};
use crate::format_strings::format::Piece;
use crate::format_strings::link::{Link, Part, Pick};
use crate::format_strings::{FormatLine, FormatStrings};
use crate::limits::LINKED_LINE_BYTES;
use crate::matcher::pattern::{Pattern, Word};
use crate::matcher::rules::NUMBERS;
use crate::output::shapes;
use crate::output::tokens::{holds, ids};
use crate::placeholder;
use crate::text::{regex, teaching_command};
use likeness::{Gist, LEAST_SHARED, Usage, edits};

/// No format string makes more clauses of a line.
const MOST_CLAUSES: usize = 4;

/// A deciding line of an entry.
struct Line<'a> {
    entry: &'a Entry,
    message: &'a Message,
    text: String,
    /// Its own words: no values, prefixes or texts of the system.
    words: Vec<u32>,
}

enum Verdict<'a> {
    Printed,
    Reworded(Close<'a>),
    /// With a format that is close, but may as well be another error's.
    Absent(Option<Close<'a>>),
}

/// A format, and the clauses of a line that are close to it.
#[derive(Clone, Copy)]
struct Close<'a> {
    new: &'a FormatLine,
    gist: &'a Gist,
    old: &'a str,
}

struct Sources<'a> {
    strings: &'a FormatStrings,
    /// Of each of their lines.
    gists: Vec<Gist>,
    usage: Usage,
}

/// `options` say where the book is, for the command that a warning gives.
pub fn all(book: &Book, strings: &FormatStrings, options: &str) -> Vec<Fault> {
    let patterns = book.config.compile(&book.entries).patterns;
    let entries = book.entries.iter().zip(&patterns);
    let lines = Vec::from_iter(entries.flat_map(|(entry, patterns)| deciding(entry, patterns)));
    let parts =
        Vec::from_par_iter(lines.par_iter().map(|line| strings.link(&line.text, Pick::Longest)));
    let gists = Vec::from_par_iter(strings.lines.par_iter().map(|line| Gist::new(&line.words)));
    let sources = Sources { strings, usage: Usage::new(&gists), gists };
    let is_linked_by = |new: &FormatLine, parts: &[Part]| {
        parts.iter().flat_map(Part::links).any(|link| link.line.words == new.words)
    };
    let fault = |(line, own): (&Line, &Vec<Part>)| {
        let (close, is_sure) = match sources.judge(line, own) {
            Verdict::Printed => return None,
            Verdict::Absent(None) => return Some(line.absent(None, strings)),
            Verdict::Absent(Some(close)) => (close, false),
            Verdict::Reworded(close) => (close, true),
        };
        let owners = lines.iter().zip(&parts).filter(|(_, parts)| is_linked_by(close.new, parts));
        // If this entry has the new wording too, the old one is for readers on older releases.
        match owners.map(|(owner, _)| *owner.entry.id == *line.entry.id).max() {
            Some(true) => None,
            Some(false) => Some(line.absent(None, strings)),
            None if is_sure => Some(line.reworded(close, strings, options)),
            None => Some(line.absent(Some(close), strings)),
        }
    };
    let current = lines.par_iter().zip(&parts).filter(|(line, _)| is_current(line.entry, book));
    current.filter_map(fault).collect()
}

/// Whether today's sources should print its messages.
fn is_current(entry: &Entry, book: &Book) -> bool {
    let has_sources =
        |key: &String| book.config.products.0.get(key).is_some_and(|it| !it.sources.is_empty());
    let mut named = entry.affects.products().peekable();
    entry.deprecated.is_none()
        && !entry.fixed_in.keys().any(has_sources)
        && (named.peek().is_none() || named.any(has_sources))
}

fn deciding<'a>(entry: &'a Entry, patterns: &[Pattern]) -> Vec<Line<'a>> {
    // A literal of one word is not read, since it is seldom a message.
    let is_checked = |(role, text): &(Role, String)| {
        *role == Role::Deciding && text.trim().contains(' ') && text.len() <= LINKED_LINE_BYTES
    };
    let mut lines = Vec::new();
    for (source, message) in entry.errors.iter().enumerate() {
        let Some(pattern) = patterns.iter().find(|it| it.source == source) else { continue };
        let is_own = |word: &&Word| !word.stock && word.weight > NUMBERS.prefix_word;
        let own = BTreeSet::from_iter(pattern.words.iter().filter(is_own).map(|word| word.id));
        for (_, text) in reading::lines(pattern).into_iter().filter(is_checked) {
            let words = ids(&text).into_iter().filter(|id| own.contains(id)).collect();
            lines.push(Line { entry, message, text, words });
        }
    }
    lines
}

impl Sources<'_> {
    fn judge<'a>(&'a self, line: &'a Line, parts: &[Part<'a>]) -> Verdict<'a> {
        let mut is_printed = !Gist::new(&line.words).has_subject();
        let mut nearest = None;
        for part in parts {
            let (Part::Text(text) | Part::Linked { text, .. }) = part;
            let links = part.links();
            let is_in_use = !links.iter().all(|link| self.is_stale(link));
            match self.closest(line, text, links) {
                Some(close) if line.is_told_by(close.new, close.old) => is_printed = true,
                Some(close) if self.usage.are_akin(&line.gist_in(close.old), close.gist) => {
                    return Verdict::Reworded(close);
                }
                close => {
                    is_printed |= is_in_use;
                    nearest = nearest.or(close.filter(|_| !is_in_use));
                }
            }
        }
        // An error that is passed on has its own wording in a slot.
        let values = parts.iter().filter_map(|part| part.links().first()).flat_map(|it| &it.values);
        for (_, reason) in values {
            if let [Part::Text(text)] = reason[..]
                && line.gist_in(text).distinct().count() >= LEAST_SHARED
                && let verdict @ (Verdict::Reworded(_) | Verdict::Absent(_)) =
                    self.judge(line, reason)
            {
                return verdict;
            }
        }
        if is_printed && nearest.is_none() { Verdict::Printed } else { Verdict::Absent(nearest) }
    }

    fn is_stale(&self, link: &Link) -> bool {
        self.strings.strings[link.line.string].is_stale
    }

    /// The format that is closest to some clauses of `text`. It must be newer than their `links`.
    fn closest<'a>(&'a self, line: &Line, text: &'a str, links: &[Link]) -> Option<Close<'a>> {
        let string = |line: &FormatLine| &self.strings.strings[line.string];
        let mut close = Vec::new();
        for old in clause_runs(text) {
            let words = line.words_in(old);
            let ours = Gist::new(&words);
            for (new, gist) in self.strings.lines.iter().zip(&self.gists) {
                let shared = ours.shared(gist).count();
                if shared >= LEAST_SHARED
                    && !string(new).is_stale
                    && links.iter().all(|link| string(new).may_replace(string(link.line)))
                    && (ours.is_close_to(gist) || holds(&new.words, &words))
                {
                    let changes = edits(&words, &new.words);
                    let distance = (Reverse(shared), !line.is_told_by(new, old), changes);
                    close.push((distance, Close { new, gist, old }));
                }
            }
        }
        close.into_iter().min_by_key(|(distance, _)| *distance).map(|(_, closest)| closest)
    }
}

fn labels(text: &str) -> &str {
    regex!(r"^\s*(?:[\w-]+: ?)*(?:[*!]+ )?").find(text).map_or("", |labels| labels.as_str())
}

fn clause_runs(text: &str) -> impl Iterator<Item = &str> {
    let ends = text.match_indices(": ").map(|(at, _)| at).chain([text.len()]);
    let starts = [0].into_iter().chain(ends.clone().map(|end| end + 2));
    starts.flat_map(move |start| {
        let later = ends.clone().filter(move |&end| end > start);
        later.take(MOST_CLAUSES).map(move |end| &text[start..end])
    })
}

impl Line<'_> {
    fn words_in(&self, clauses: &str) -> Vec<u32> {
        let mut wording = placeholder::unnamed(&clauses[labels(clauses).len()..]);
        shapes::values(&wording).into_iter().rev().for_each(|it| wording.replace_range(it, " "));
        ids(&wording).into_iter().filter(|id| self.words.contains(id)).collect()
    }

    fn gist_in(&self, clauses: &str) -> Gist {
        Gist::new(&self.words_in(clauses))
    }

    /// Whether `format` may print `clauses` as they are, though not surely enough for a link. An
    /// author may quote only a part of a message.
    fn is_told_by(&self, format: &FormatLine, clauses: &str) -> bool {
        holds(&format.words, &self.words_in(clauses))
            || fit(format, clauses, Slots::AnyWords).is_some()
    }

    fn fault(&self, level: Level, code: &'static str, message: String) -> Fault {
        let source = self.entry.source();
        let span = &self.message.text.span;
        let found = source.find(self.text.trim(), span);
        source.fault(level, code, if found.end <= span.end { &found } else { span }, message)
    }

    fn absent(&self, nearest: Option<Close>, all: &FormatStrings) -> Fault {
        let mut message = "the sources do not have this line, or its reason".to_owned();
        if let Some(Close { new, old, .. }) = nearest {
            message +=
                &format!("; the nearest, at {}, is: {}", place(new, all), with_values(new, old));
        }
        self.fault(Level::Notice, "not-in-sources", message)
            .help("if a library prints it, add its catalogues to `sources`; if a release has changed it, add the new wording")
    }

    fn reworded(&self, Close { new, old, .. }: Close, all: &FormatStrings, options: &str) -> Fault {
        let labels = labels(old);
        let mut filled = with_values(new, old);
        // The line has that reason already.
        if !self.text.ends_with(old) && filled.ends_with(": <*>") {
            filled.truncate(filled.len() - ": <*>".len());
        }
        let has_labels = ids(&filled).starts_with(&ids(labels));
        let replaced = if has_labels { old } else { &old[labels.len()..] };
        let now = self.text.replacen(replaced, &filled, 1);
        let message = format!("this seems to be reworded; {} now has: {filled}", place(new, all));
        let command = teaching_command(now.trim(), &self.entry.id, options);
        self.fault(Level::Warning, "reworded", message)
            .help(format!("if that is the same error, keep this line for older releases, and add the new one:\n{command}"))
    }
}

fn place(format: &FormatLine, all: &FormatStrings) -> String {
    let string = &all.strings[format.string];
    string.line.map_or_else(|| string.path.to_string(), |line| format!("{}:{line}", string.path))
}

/// A slot gets one of the placeholders of `old` only where it cannot be another's: if each has one,
/// or if both follow the same word.
fn with_values(new: &FormatLine, old: &str) -> String {
    let slots = new.pieces.iter().filter(|piece| piece.text().is_none()).count();
    let names = Vec::from_iter(placeholder::find(old).map(|found| found.span));
    let mut text = String::new();
    for piece in &new.pieces {
        let follows = |span: &&std::ops::Range<usize>| {
            (slots, names.len()) == (1, 1) || ids(&old[..span.start]).last() == ids(&text).last()
        };
        text += match (piece, &Vec::from_iter(names.iter().filter(follows))[..]) {
            (Piece::Text(own), _) => own,
            (Piece::Slot(_), &[span]) => &old[span.clone()],
            (Piece::Slot(_), _) => placeholder::ANY,
        };
    }
    text
}
