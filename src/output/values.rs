//! Reads an example as a person would, at build time: which line is the error, which words are a
//! tool's prefix, which words are values, and which name is the whole point.

use std::ops::Range;

use foldhash::HashSet;

use super::{names, shapes, table, usage};
use crate::text::regex;

/// Stands for a placeholder in a message. Cleaning removes it from all other text.
pub const HOLE: char = '\x01';

/// The parts of a message that are not its wording. Each list is in order, and its spans are apart.
#[derive(Default)]
pub struct Marks {
    pub values: Vec<ValueMark>,
    pub prefixes: Vec<Range<usize>>,
}

pub struct ValueMark {
    pub span: Range<usize>,
    /// It has the shape of wording, and was told by the words around it.
    pub is_guess: bool,
}

/// Only what is a value by its shape or its place.
pub fn plain(text: &str) -> Marks {
    let mut marks = Marks::default();
    for (offset, line) in lines_of(text) {
        marks.add(offset, shaped(line, offset), Vec::new());
    }
    marks
}

/// Whether names that look like words are still to be found.
#[derive(Clone, Copy, PartialEq)]
pub enum Names {
    Guessed,
    Given,
}

/// Prefixes and names too.
pub fn closely(text: &str, names: Names) -> Marks {
    let mut marks = Marks::default();
    for (offset, line) in lines_of(text) {
        let prefix = table::before_wording(line);
        marks.prefixes.extend((prefix > 0).then_some(offset..offset + prefix));
        let packages = packages(line).filter(|package| package.start >= prefix);
        marks.prefixes.extend(packages.map(|span| offset + span.start..offset + span.end));
        let mut values = shaped(line, offset);
        let mut guesses = Vec::new();
        if names == Names::Guessed {
            let rest = text[offset + line.len()..].trim_start();
            let is_last = !rest.starts_with(char::is_lowercase) || opens_with_label(rest);
            let names = names::guess(&line[prefix..], is_last);
            guesses.extend(names.into_iter().map(|name| prefix + name.start..prefix + name.end));
            values.extend(names::quoted_code(line));
        }
        marks.add(offset, values, guesses);
    }
    if names == Names::Guessed {
        marks.add_repeats(text);
    }
    marks
}

/// The `java.lang.` of each exception's name, which many of a program's exceptions share.
fn packages(line: &str) -> impl Iterator<Item = Range<usize>> {
    let qualified = regex!(r"((?:[a-z_][a-z0-9_]*\.)+)[A-Z]\w*(?:Error|Exception|Warning)\b");
    qualified.captures_iter(line).filter_map(|found| found.get(1)).map(|package| package.range())
}

fn opens_with_label(text: &str) -> bool {
    text.split_whitespace().next().is_some_and(|first| first.ends_with(':'))
}

fn lines_of(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split('\n').scan(0, |offset, line| {
        let start = *offset;
        *offset += line.len() + 1;
        Some((start, line))
    })
}

fn shaped(line: &str, offset: usize) -> Vec<Range<usize>> {
    let mut found = shapes::values(line);
    // Letters that touch a placeholder are one token with its value in a paste.
    if line.contains(HOLE) {
        let touching = regex!(r"[A-Za-z0-9]+\x01[A-Za-z0-9]*|\x01[A-Za-z0-9]+");
        found.extend(touching.find_iter(line).map(|touch| touch.range()));
    }
    // Below the first line, a program lists its values: `  Local host: login`, `- numpy`.
    if offset > 0 {
        let listed = regex!(r"^(?:\s+|\s*[-*] )(?:(?:[A-Za-z]+ ?){1,4}:\s+)?(\S*[^\s.:])$");
        found.extend(listed.captures(line).and_then(|item| item.get(1)).map(|item| item.range()));
    }
    found.extend(names::accounts(line));
    found
}

impl ValueMark {
    /// The word in this value that can be nothing but a name wherever it stands.
    fn name<'a>(&self, text: &'a str) -> Option<&'a str> {
        let typed = text[self.span.clone()].trim_matches(['"', '\'', '`']);
        if self.is_guess {
            return Some(typed).filter(|name| name.len() > 2 && !usage::is_common(name));
        }
        // A quoted word, or a package in the name of its file.
        let found = regex!(r"^([a-z]{3,})$|(?:^|/)([a-z]{3,})-[0-9][^/]*$").captures(typed)?;
        let name = found.get(1).or(found.get(2))?.as_str();
        (!usage::is_known(name)).then_some(name)
    }
}

impl Marks {
    /// Adds the values of the line at `offset`, which may overlap.
    fn add(&mut self, offset: usize, certain: Vec<Range<usize>>, guesses: Vec<Range<usize>>) {
        let certain = certain.into_iter().map(|span| ValueMark { span, is_guess: false });
        let guesses = guesses.into_iter().map(|span| ValueMark { span, is_guess: true });
        let mut found: Vec<_> = certain.chain(guesses).collect();
        found.sort_by_key(|value| (value.span.start, usize::MAX - value.span.end));
        for ValueMark { span, is_guess } in found {
            let taken = self.values.last().map_or(0, |last| last.span.end);
            let span = taken.max(offset + span.start)..offset + span.end;
            if !span.is_empty() {
                self.values.push(ValueMark { span, is_guess });
            }
        }
    }

    /// A word that is a name in one place is the same name in the others.
    fn add_repeats(&mut self, text: &str) {
        let names = self.values.iter().filter_map(|value| value.name(text));
        let names: HashSet<_> = names.collect();
        if names.is_empty() {
            return;
        }
        let is_free = |word: &regex::Match| {
            let at = self.values.partition_point(|value| value.span.end <= word.start());
            self.values.get(at).is_none_or(|value| value.span.start >= word.end())
        };
        let words = regex!(r"[\w-]+").find_iter(text);
        let repeats = words.filter(|word| names.contains(word.as_str())).filter(is_free);
        let repeats: Vec<_> =
            repeats.map(|word| ValueMark { span: word.range(), is_guess: true }).collect();
        self.values.extend(repeats);
        self.values.sort_by_key(|value| value.span.start);
    }
}
