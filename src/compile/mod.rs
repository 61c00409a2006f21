//! Messages into [`Pattern`]s. All that depends on the whole book is decided here, at build time.

mod assemble;
mod blanks;
pub mod context;
mod deciding;
mod doubt;
mod message;
pub mod reading;
pub mod roles;
mod siblings;
mod translation;
mod typed;
mod weights;

use rayon::prelude::*;

use crate::matcher::anchors::{Anchor, Anchors};
use crate::matcher::pattern::Pattern;
use crate::matcher::search::Messages;
use context::Context;
pub use doubt::{Doubt, doubt};
pub use message::{as_typed, telling_words};
use weights::Counts;

/// A message as its author typed it.
#[derive(Default)]
pub struct KnownMessage<'a> {
    pub text: &'a str,
    /// Phrases that must stand near it, and phrases that must not.
    pub with: Vec<&'a str>,
    pub unless: Vec<&'a str>,
    pub literal: bool,
    pub translations: Vec<KnownTranslation<'a>>,
}

pub struct KnownTranslation<'a> {
    pub language: &'a str,
    pub text: &'a str,
    pub with: &'a [String],
    pub unless: &'a [String],
}

/// Messages and codes, any one of which shows the same problem.
#[derive(Default)]
pub struct EntryMessages<'a> {
    pub messages: Vec<KnownMessage<'a>>,
    pub codes: Vec<&'a str>,
    /// They show which names in the messages matter.
    pub title: &'a str,
    pub cause: &'a str,
    pub advice: Vec<&'a str>,
}

pub struct Compiled {
    /// For each entry, and then for the book's `noise` if it has any. Translations come last in each.
    pub patterns: Vec<Vec<Pattern>>,
    pub anchors: Anchors,
    entries: usize,
}

impl Compiled {
    pub fn new(entries: &[EntryMessages], noise: &EntryMessages) -> Self {
        let mut compiled = Self::untranslated(entries, noise);
        let all = entries.par_iter().chain([noise]).zip(&compiled.patterns);
        let mut translated = Vec::from_par_iter(all.map(translations));
        // They are counted apart, so that they change no answer in the book's own language.
        let counts = Counts::of(&translated);
        let with_originals = translated.par_iter_mut().zip(&compiled.patterns);
        with_originals.for_each(|(patterns, originals)| {
            patterns.iter_mut().for_each(|it| translation::choose_cue(it, originals, &counts));
        });
        let mut anchors = Vec::new();
        for (entry, (all, more)) in compiled.patterns.iter_mut().zip(translated).enumerate() {
            for pattern in more {
                anchors
                    .extend(Anchor::of_cue(entry, all.len(), &pattern, |key| counts.of_key(key)));
                all.push(pattern);
            }
        }
        compiled.anchors.add(anchors);
        compiled
    }

    fn untranslated(entries: &[EntryMessages], noise: &EntryMessages) -> Self {
        let alone = (!noise.messages.is_empty())
            .then(|| Self::untranslated(std::slice::from_ref(noise), &EntryMessages::default()));
        let of_entry = |entry: &EntryMessages| {
            let mut context = Context::new(entry.title, entry.cause);
            (context.noise, context.advice) = (alone.as_ref(), &entry.advice);
            patterns(entry, |known| message::read(known, &context))
        };
        let mut patterns: Vec<_> = entries.par_iter().map(of_entry).collect();
        siblings::compare(&mut patterns);
        patterns.extend(alone.into_iter().flat_map(|noise| noise.patterns));
        let counts = Counts::of(&patterns);
        patterns.par_iter_mut().flatten_iter().for_each(|pattern| counts.weigh(pattern));
        let anchors = Anchors::choose(&patterns, |key| counts.of_key(key));
        Self { patterns, anchors, entries: entries.len() }
    }

    pub fn drop_translations(&mut self) {
        self.patterns.iter_mut().for_each(|all| all.retain(|pattern| pattern.translated.is_none()));
        let count = |entry: u32| self.patterns[entry as usize].len();
        self.anchors = self.anchors.only(|anchor| (anchor.pattern as usize) < count(anchor.entry));
    }
}

fn translations((entry, originals): (&EntryMessages, &Vec<Pattern>)) -> Vec<Pattern> {
    let mut patterns = Vec::new();
    for (source, message) in entry.messages.iter().enumerate() {
        let original = || originals.iter().find(|pattern| pattern.source == source);
        let read = |known| translation::read(known, &message.translations, original()?);
        patterns.extend(message.translations.iter().filter_map(read));
    }
    patterns
}

fn patterns(entry: &EntryMessages, read: impl Fn(&KnownMessage) -> Vec<Pattern>) -> Vec<Pattern> {
    let codes = entry.codes.iter().map(|text| vec![message::code(text)]);
    let mut patterns = Vec::new();
    for (source, made) in entry.messages.iter().map(read).chain(codes).enumerate() {
        patterns.extend(made.into_iter().map(|pattern| Pattern { source, ..pattern }));
    }
    patterns
}

impl Messages for Compiled {
    fn anchors(&self) -> &Anchors {
        &self.anchors
    }

    fn noise(&self) -> usize {
        self.entries
    }

    fn patterns(&self, entry: usize) -> std::io::Result<&[Pattern]> {
        Ok(&self.patterns[entry])
    }
}
