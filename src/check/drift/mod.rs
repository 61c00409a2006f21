//! Finds the lines of entries that the program's sources no longer print.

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
use crate::output::vocabulary::{is_negation, is_vague, says_something};
use crate::placeholder;
use crate::text::{regex, teaching_command};

/// Two wordings are close if they share so many words of their gist, and if this share of the longer
/// stands in order in the other, or the second share in any order.
const LEAST_SHARED: usize = 3;
const IN_ORDER: f64 = 0.6;
const IN_ANY_ORDER: f64 = 0.8;
/// Stands for `cannot`, `could not` and `failed to`, which are what releases change most.
const FAILS: u32 = 0;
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
    /// With the clauses of the line that it takes the place of.
    Reworded(&'a FormatLine, &'a str),
    Absent,
}

struct Sources<'a> {
    strings: &'a FormatStrings,
    /// Of each of their lines.
    gists: Vec<Vec<u32>>,
}

/// `options` say where the book is, for the command that a warning gives.
pub fn all(book: &Book, strings: &FormatStrings, options: &str) -> Vec<Fault> {
    let patterns = book.config.compile(&book.entries).patterns;
    let entries = book.entries.iter().zip(&patterns);
    let lines = Vec::from_iter(entries.flat_map(|(entry, patterns)| deciding(entry, patterns)));
    let parts =
        Vec::from_par_iter(lines.par_iter().map(|line| strings.link(&line.text, Pick::Longest)));
    let gists = strings.lines.par_iter().map(|line| gist(&line.words)).collect();
    let sources = Sources { strings, gists };
    let is_linked_by = |new: &FormatLine, parts: &[Part]| {
        parts.iter().flat_map(Part::links).any(|link| link.line.words == new.words)
    };
    let fault = |(line, own): (&Line, &Vec<Part>)| match sources.judge(line, own) {
        Verdict::Printed => None,
        Verdict::Absent => Some(line.absent()),
        Verdict::Reworded(new, old) => {
            let owners = lines.iter().zip(&parts).filter(|(_, parts)| is_linked_by(new, parts));
            // If this entry has the new wording too, the old one is for readers on older releases.
            match owners.map(|(owner, _)| *owner.entry.id == *line.entry.id).max() {
                Some(true) => None,
                Some(false) => Some(line.absent()),
                None => Some(line.reworded(old, new, strings, options)),
            }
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
    let is_checked =
        |(role, text): &(Role, String)| *role == Role::Deciding && text.len() <= LINKED_LINE_BYTES;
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

/// Without grammar and levels.
fn gist(words: &[u32]) -> Vec<u32> {
    let meaning = |&id: &u32| match id {
        _ if is_vague(id) || is_negation(id) => Some(FAILS),
        _ => says_something(id).then_some(id),
    };
    let mut gist = Vec::from_iter(words.iter().filter_map(meaning));
    gist.dedup();
    gist
}

fn shared(ours: &[u32], theirs: &[u32]) -> usize {
    (0..ours.len())
        .filter(|&at| theirs.contains(&ours[at]) && !ours[..at].contains(&ours[at]))
        .count()
}

fn are_close(ours: &Vec<u32>, theirs: &Vec<u32>) -> bool {
    let longer = ours.len().max(theirs.len());
    let reaches = |words: usize, share: f64| words as f64 / longer as f64 >= share;
    let in_order = || longer - strsim::generic_levenshtein(ours, theirs);
    ours.contains(&FAILS) == theirs.contains(&FAILS)
        && (reaches(shared(ours, theirs), IN_ANY_ORDER) || reaches(in_order(), IN_ORDER))
}

impl Sources<'_> {
    fn judge<'a>(&'a self, line: &'a Line, parts: &[Part<'a>]) -> Verdict<'a> {
        let mut is_printed = gist(&line.words).iter().all(|&word| word == FAILS);
        for part in parts {
            let (Part::Text(text) | Part::Linked { text, .. }) = part;
            match self.closest(line, text, part.links()) {
                Some((new, old)) if !line.is_told_by(new, old) => {
                    return Verdict::Reworded(new, old);
                }
                close => {
                    is_printed |=
                        close.is_some() || !part.links().iter().all(|it| self.is_stale(it))
                }
            }
        }
        // An error that is passed on has its own wording in a slot.
        let values = parts.iter().filter_map(|part| part.links().first()).flat_map(|it| &it.values);
        for (_, reason) in values {
            if let [Part::Text(text)] = reason[..]
                && gist(&line.words_in(text)).len() >= LEAST_SHARED
                && let verdict @ (Verdict::Reworded(..) | Verdict::Absent) =
                    self.judge(line, reason)
            {
                return verdict;
            }
        }
        if is_printed { Verdict::Printed } else { Verdict::Absent }
    }

    fn is_stale(&self, link: &Link) -> bool {
        self.strings.strings[link.line.string].is_stale
    }

    /// The format that is closest to some clauses of `text`, and those. It must be newer than their `links`.
    fn closest<'a>(
        &'a self,
        line: &Line,
        text: &'a str,
        links: &[Link],
    ) -> Option<(&'a FormatLine, &'a str)> {
        let string = |line: &FormatLine| &self.strings.strings[line.string];
        let mut close = Vec::new();
        for old in clause_runs(text) {
            let words = line.words_in(old);
            let ours = gist(&words);
            for (new, theirs) in self.strings.lines.iter().zip(&self.gists) {
                let shared = shared(&ours, theirs);
                if shared >= LEAST_SHARED
                    && links.iter().all(|link| string(new).may_replace(string(link.line)))
                    && (are_close(&ours, theirs) || holds(&new.words, &words))
                {
                    let changes = strsim::generic_levenshtein(&words, &new.words);
                    close
                        .push(((Reverse(shared), !line.is_told_by(new, old), changes), (new, old)));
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

    fn absent(&self) -> Fault {
        self.fault(Level::Notice, "not-in-sources", "the sources do not have this line, or its reason".into())
            .help("if a library prints it, add its catalogues to `sources`; if a release has changed it, add the new wording")
    }

    fn reworded(&self, old: &str, new: &FormatLine, all: &FormatStrings, options: &str) -> Fault {
        let string = &all.strings[new.string];
        let line = string.line.map(|line| format!(":{line}")).unwrap_or_default();
        let labels = labels(old);
        let mut filled = with_values(new, old);
        // The line has that reason already.
        if !self.text.ends_with(old) && filled.ends_with(": <*>") {
            filled.truncate(filled.len() - ": <*>".len());
        }
        let has_labels = ids(&filled).starts_with(&ids(labels));
        let replaced = if has_labels { old } else { &old[labels.len()..] };
        let now = self.text.replacen(replaced, &filled, 1);
        let message = format!("this was reworded; {}{line} now has: {filled}", string.path);
        let command = teaching_command(now.trim(), &self.entry.id, options);
        self.fault(Level::Warning, "reworded", message)
            .help(format!("keep it for older releases, and add the new wording:\n{command}"))
    }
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
