//! What the rest of an entry says about a value of its example. A name that the title repeats is
//! the problem, and not an example of it.

use std::ops::Range;

use super::Compiled;
use crate::matcher::pattern::Need;
use crate::matcher::search;
use crate::output::tokens::{holds, ids, tokens};
use crate::output::usage;
use crate::output::vocabulary::{is_vague, says_something};

/// A shorter name or number stands in a title by chance.
const LEAST_CHARACTERS: usize = 3;
/// So many words around a name, with the name, are a copy of the message.
const COPIED_WORDS: usize = 2;

/// An entry's title and cause, as token ids, and its book's `noise`.
#[derive(Default)]
pub struct Context<'a> {
    pub noise: Option<&'a Compiled>,
    /// The entry's steps and its body.
    pub advice: &'a [&'a str],
    title: Vec<u32>,
    cause: Vec<u32>,
}

/// A part of a value that the entry speaks of.
pub struct Mention {
    pub ids: Vec<u32>,
    pub need: Need,
}

impl Context<'_> {
    pub fn new(title: &str, cause: &str) -> Self {
        Self { title: ids(title), cause: ids(cause), ..Self::default() }
    }

    pub fn is_noise(&self, sentence: &str) -> bool {
        self.noise.is_some_and(|noise| search::is_in(sentence, noise))
    }

    /// Whether the title quotes most of `statement`, as an imported heading often does.
    pub fn quotes(&self, statement: &str) -> bool {
        let words = ids(statement);
        let is_quoted = |pair: &&[u32]| self.title.windows(2).any(|ours| ours == *pair);
        words.windows(2).filter(is_quoted).count() * 2 > words.len()
    }

    /// How many of the title's words `statement` has.
    pub fn shared_words(&self, statement: &str) -> usize {
        let words = ids(statement);
        self.title.iter().filter(|&&id| says_something(id) && words.contains(&id)).count()
    }

    /// Whether the entry is about any `name` of its sort: its title has the message's word for that
    /// sort, as in "A fixture is missing", and no step has the name.
    pub fn takes_any(&self, name: &str, message: &str) -> bool {
        let name = ids(name);
        let has_name = |text: &[u32]| holds(text, &name);
        let is_sort = |id: &u32| {
            says_something(*id) && !is_vague(*id) && !name.contains(id) && self.title.contains(id)
        };
        ids(message).iter().any(is_sort)
            && !has_name(&self.title)
            && !has_name(&self.cause)
            && !self.advice.iter().any(|text| has_name(&ids(text)))
    }

    /// Of the value at `span` in `message`. A path is known by its last part.
    pub fn mention(&self, message: &str, span: &Range<usize>) -> Option<Mention> {
        let typed = &message[span.clone()];
        let is_quoted = typed.starts_with(['"', '\'', '`']);
        let name = typed.rsplit(['/', '\\']).next()?.trim_matches(['"', '\'', '`', '.']);
        let name_ids = ids(name);
        let is_path = typed.contains(['/', '\\']);
        let is_chance =
            !name_ids.iter().any(|id| self.title.contains(id) || self.cause.contains(id))
                || name.len() < LEAST_CHARACTERS
                || !name_ids.iter().copied().any(says_something)
                || (usage::is_common(name) && (is_path || !is_quoted));
        if is_chance {
            return None;
        }
        let all = tokens(message);
        let around = |from: usize, to: usize| -> Vec<u32> {
            let inside = all.iter().filter(|token| (from..to).contains(&token.span().start));
            inside.map(|token| token.id).collect()
        };
        let before = around(0, span.start + typed.rfind(name)?);
        let after = around(span.end, message.len());
        // In `sftp.(*SFTP)` the word stands for both, and may be aligned with either.
        if after.starts_with(&name_ids) {
            return None;
        }
        let speaks_of = |text: &[u32]| {
            let is_copy = |at: usize| {
                let back = text[..at].iter().rev().zip(before.iter().rev());
                let forth = text[at + name_ids.len()..].iter().zip(&after);
                let same = |(ours, theirs): &(&u32, &u32)| ours == theirs;
                back.take_while(same).count() + forth.take_while(same).count() >= COPIED_WORDS
            };
            // A copy of the message has the value as often as the message does.
            let windows = text.windows(name_ids.len()).enumerate();
            let places: Vec<_> = windows.filter(|(_, here)| *here == name_ids).collect();
            !places.is_empty() && !places.iter().any(|(at, _)| is_copy(*at))
        };
        // A title may name only the library of `torch.distributed`.
        let names_part = || {
            let is_named = |part: &str| {
                part.len() > LEAST_CHARACTERS
                    && !usage::is_known(part)
                    && matches!(ids(part)[..], [id] if self.title.contains(&id))
            };
            !is_path && !self.quotes(message) && name.contains('.') && name.split('.').any(is_named)
        };
        let need = if speaks_of(&self.title) {
            Need::Subject
        } else if (speaks_of(&self.cause) && is_quoted) || names_part() {
            Need::Identifying
        } else {
            return None;
        };
        Some(Mention { ids: name_ids, need })
    }
}
