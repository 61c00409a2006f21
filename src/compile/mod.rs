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
mod typed;
mod weights;

use rayon::prelude::*;

use crate::matcher::anchors::Anchors;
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
    /// For each entry, and then for the book's `noise` if it has any.
    pub patterns: Vec<Vec<Pattern>>,
    pub anchors: Anchors,
    entries: usize,
}

impl Compiled {
    pub fn new(entries: &[EntryMessages], noise: &EntryMessages) -> Self {
        let alone = (!noise.messages.is_empty())
            .then(|| Self::new(std::slice::from_ref(noise), &EntryMessages::default()));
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
