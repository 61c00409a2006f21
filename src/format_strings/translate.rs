//! Gives each message the forms that it takes in the languages of the program's catalogues.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::iter::repeat;

use rayon::prelude::*;

use super::format::{self, Piece};
use super::link::{Link, Part, Pick};
use super::{FormatLine, FormatStrings};
use crate::book::{Book, Message, Text, Translation};
use crate::compile::reading;
use crate::limits::{LINE_TRANSLATIONS, MESSAGE_BYTES};
use crate::matcher::pattern::{Pattern, PatternKind};
use crate::output::table;
use crate::output::tokens::{holds, ids};
use crate::output::vocabulary::is_level;
use crate::placeholder;

/// No catalogue has this language, so every string stays as it is.
const ENGLISH: &str = "";

pub fn add_to(book: &mut Book, strings: &FormatStrings) {
    let patterns = book.config.compile(&book.entries).patterns;
    let mut uses: HashMap<_, usize> = HashMap::new();
    patterns.iter().flatten().for_each(|pattern| *uses.entry(wording(pattern)).or_default() += 1);
    let errors = book.entries.par_iter_mut().map(|entry| &mut entry.errors);
    errors.chain([&mut book.config.noise]).zip(&patterns).for_each(|(messages, patterns)| {
        for (source, message) in messages.iter_mut().enumerate() {
            let own = patterns.iter().filter(|pattern| pattern.source == source);
            let needed = needed(&Vec::from_iter(own), &uses).into_iter();
            message.translations = needed.flat_map(|it| strings.translate(message, it)).collect();
        }
    });
}

fn wording(pattern: &Pattern) -> Vec<u32> {
    pattern.words.iter().map(|word| word.id).collect()
}

/// Of a message's patterns, its excerpts. The whole is needed too if it has more to fill in, or
/// if only its other lines tell it from another message.
fn needed<'a>(own: &[&'a Pattern], uses: &HashMap<Vec<u32>, usize>) -> Vec<&'a Pattern> {
    let mut needed =
        Vec::from_iter(own.iter().copied().filter(|it| it.kind == PatternKind::Excerpt));
    let names = |pattern: &'a Pattern| {
        let holes = pattern.gaps.iter().flat_map(|gap| &gap.holes);
        BTreeSet::from_iter(holes.filter(|name| !name.is_empty()))
    };
    let adds = |whole: &&'a Pattern| {
        needed.first().is_none_or(|&it| names(it) != names(whole) || uses[&wording(it)] > 1)
    };
    needed.extend(own.first().copied().filter(adds));
    needed
}

/// What stays in English, though a catalogue has it.
#[derive(Clone, Copy)]
struct Mix {
    /// A reader may have the program's catalogues without those of its libraries.
    libraries: bool,
    /// A program may look a string up in one place, and print it as it is where it passes an error on.
    last_line: bool,
}

const MIXES: [Mix; 4] = [
    Mix { libraries: false, last_line: false },
    Mix { libraries: true, last_line: false },
    Mix { libraries: false, last_line: true },
    Mix { libraries: true, last_line: true },
];

/// One way to print some lines in one language.
struct Printing<'a> {
    strings: &'a FormatStrings,
    language: &'a str,
    /// Of all the lines, since a translation may move a value to another.
    links: &'a [&'a Link<'a>],
    mix: Mix,
    /// Which of a line's translations is taken, and the most that any has had.
    choice: usize,
    choices: usize,
}

impl FormatStrings {
    fn translate(&self, message: &Message, pattern: &Pattern) -> Vec<Translation> {
        let lines = reading::lines(pattern);
        let linked = |pick| Vec::from_iter(lines.iter().map(|(_, it)| self.link(it, pick)));
        let mut readings = vec![linked(Pick::Longest), linked(Pick::Rival)];
        let strings = |lines: &[Vec<Part>]| {
            Vec::from_iter(lines.iter().flatten().flat_map(Part::links).map(|it| it.line.string))
        };
        readings.dedup_by_key(|lines| strings(lines));
        let mut seen = HashSet::new();
        let mut translations = Vec::new();
        for mut lines in readings {
            for line in &mut lines {
                if let Some(Part::Text(opening)) = line.first_mut() {
                    *opening = without_labels(opening, pattern);
                }
            }
            for (language, text) in self.printings(&lines) {
                if seen.insert(ids(&text)) && language != ENGLISH && text.len() <= MESSAGE_BYTES {
                    translations.push(self.with_phrases(message, language, text));
                }
            }
        }
        translations
    }

    /// Each with its language. The first is in English.
    fn printings(&self, lines: &[Vec<Part>]) -> Vec<(&str, String)> {
        let links = &Vec::from_iter(lines.iter().flatten().flat_map(Part::links));
        let translated = links.iter().flat_map(|link| &self.strings[link.line.string].translations);
        let languages = BTreeSet::from_iter(translated.map(|(it, _)| &**it).chain([ENGLISH]));
        let has_library = lines.iter().flatten().any(Part::has_reason);
        let mixes = MIXES.into_iter().filter(|mix| has_library || !mix.libraries);
        let mut printings = Vec::new();
        for (language, mix) in languages.into_iter().flat_map(|it| repeat(it).zip(mixes.clone())) {
            let mut printing =
                Printing { strings: self, language, links, mix, choice: 0, choices: 1 };
            while printing.choice < printing.choices.min(LINE_TRANSLATIONS) {
                printings.push((language, printing.lines(lines)));
                printing.choice += 1;
            }
        }
        printings
    }

    /// A phrase of `unless` bars a match in any of its translations. One of `with` stays as it is
    /// unless it has only one, so that a doubt loses a match and never makes one.
    fn with_phrases(&self, message: &Message, language: &str, text: String) -> Translation {
        let with = |phrase: &Text| match &self.phrase(phrase, language)[..] {
            [only] => only.clone(),
            _ => phrase.to_string(),
        };
        let unless = message.unless.iter().flat_map(|phrase| {
            self.phrase(phrase, language).into_iter().chain([phrase.to_string()])
        });
        let (with, unless) = (message.with.iter().map(with).collect(), unless.collect());
        Translation { language: language.to_owned(), text, with, unless }
    }

    /// The longest fixed text in the translation of each string that shares `phrase`.
    fn phrase(&self, phrase: &str, language: &str) -> Vec<String> {
        let words = ids(phrase);
        let parts = self.link(phrase, Pick::Longest);
        let linked = parts.iter().flat_map(Part::links).map(|link| link.line);
        let lines = self.lines.iter().filter(|line| holds(&line.words, &words)).chain(linked);
        let longest = |translation: &str| {
            if holds(&ids(translation), &words) {
                return Some(phrase.to_owned());
            }
            let pieces = format::lines(translation).concat();
            pieces.iter().filter_map(Piece::text).max_by_key(|text| text.len()).map(str::to_owned)
        };
        let all = lines.flat_map(|line| self.translations(line, language)).filter_map(longest);
        Vec::from_iter(BTreeSet::from_iter(all))
    }

    fn translations<'a>(&'a self, line: &FormatLine, language: &'a str) -> Vec<&'a str> {
        let all = self.strings[line.string].translations.iter();
        all.filter(|(its, _)| **its == *language).map(|(_, text)| &**text).collect()
    }
}

/// Whether `fatal:` is translated differs from release to release, and a match does not need it.
fn without_labels<'a>(opening: &'a str, pattern: &Pattern) -> &'a str {
    let prefix = if pattern.is_too_generic() { 0 } else { table::before_wording(opening) };
    let mut rest = &opening[prefix..];
    while let Some((label, after)) = rest.split_once(": ")
        && matches!(ids(label)[..], [word] if is_level(word))
    {
        rest = after;
    }
    rest
}

impl<'a> Part<'a> {
    pub fn links(&self) -> &[Link<'a>] {
        if let Self::Linked { links, .. } = self { links } else { &[] }
    }

    /// Whether it is, or holds, a link beside the line's main one.
    fn has_reason(&self) -> bool {
        let values = self.links().iter().flat_map(|link| &link.values);
        matches!(self, Self::Linked { is_main: false, .. })
            || values.flat_map(|(_, parts)| parts).any(Self::has_reason)
    }
}

impl Printing<'_> {
    fn lines(&mut self, lines: &[Vec<Part>]) -> String {
        let kept = self.mix.last_line.then_some(lines.len());
        let line = |(at, parts): (usize, &Vec<Part>)| self.parts(parts, kept == Some(at + 1));
        Vec::from_iter(lines.iter().enumerate().map(line)).join("\n")
    }

    fn parts(&mut self, parts: &[Part], keeps_main: bool) -> String {
        let text = |part: &Part| match part {
            Part::Linked { links, is_main: true, .. } => self.linked(links, self.links, keeps_main),
            Part::Linked { links, .. } => self.linked(links, &[], self.mix.libraries),
            Part::Text(text) => (*text).to_owned(),
        };
        parts.iter().map(text).collect()
    }

    /// `others` may have the values that its own line lacks.
    fn linked(&mut self, links: &[Link], others: &[&Link], is_kept: bool) -> String {
        let mut choices = Vec::new();
        for link in links.iter().filter(|_| !is_kept) {
            let translations = self.strings.translations(link.line, self.language).into_iter();
            choices.extend(translations.filter_map(|it| Some((link, self.share(link.line, it)?))));
        }
        choices.dedup_by(|a, b| a.1 == b.1);
        self.choices = self.choices.max(choices.len());
        let untranslated = || links.first().map(|link| (link, link.line.pieces.clone()));
        let chosen = choices.into_iter().take(self.choice + 1).next_back().or_else(untranslated);
        let Some((link, pieces)) = chosen else { return String::new() };
        let others = others.iter().filter(|other| other.line.string == link.line.string);
        let values = Vec::from_iter(link.values.iter().chain(others.flat_map(|it| &it.values)));
        let text = |piece: Piece| match piece {
            Piece::Text(text) => placeholder::unnamed(&text),
            Piece::Slot(argument) => match values.iter().find(|(name, _)| *name == argument) {
                Some((_, value)) => self.parts(value, false),
                None => placeholder::ANY.to_owned(),
            },
        };
        pieces.into_iter().map(text).collect()
    }

    /// The lines of `translation` that stand for `line`. Where it has more or fewer than the string,
    /// they are shared out in order, which is sure only from the first line on.
    fn share(&self, line: &FormatLine, translation: &str) -> Option<Vec<Piece>> {
        let lines = format::lines(translation);
        let is_above =
            |link: &&Link| link.line.string == line.string && link.line.at + 1 == line.at;
        let is_sure = lines.len() == line.of || line.at == 0 || self.links.iter().any(is_above);
        let start = |at: usize| (at * lines.len()).div_ceil(line.of);
        is_sure.then(|| lines[start(line.at)..start(line.at + 1)].join(&Piece::Text("\n".into())))
    }
}
