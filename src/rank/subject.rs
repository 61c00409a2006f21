//! An entry, as the ranker reads it.

use std::collections::HashSet;

use serde::Serialize;

use super::words::{self, Word};
use crate::fulltext::Document;
use crate::fulltext::words::{folded, terms};
use crate::output::tokens::{START, extend, pair};
use crate::text::regex;

/// The browser gets it with an entry's card.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Subject {
    pub text: Document,
    /// Beyond its title.
    pub has_messages: bool,
    /// What the end of its address may be, as [`address_name`] gives it.
    pub names: Vec<String>,
}

/// The words of a [`Subject`].
pub struct Wording {
    pub title: Vec<Word>,
    /// The words of its title that its messages have too. The author chose them as the heart of the matter.
    pub heart: Vec<Word>,
    /// The terms of its title, and of what identifies it.
    pub keys: HashSet<String>,
    /// Of all its text: each run of one, two and three words, by [`run_key`].
    pub runs: HashSet<u32>,
}

impl Wording {
    pub fn of(Subject { text: [title, keys, rest], .. }: &Subject) -> Self {
        let all = words::of(&format!("{title}\n{keys}\n{rest}"));
        let (heading, said) = (title.lines().next().unwrap_or_default(), words::of(keys));
        let mut heart = words::of(heading);
        heart.retain(|word| word.says_something() && word.is_among(&said));
        let keys = format!("{title}\n{keys}");
        Self {
            title: words::of(heading),
            heart,
            keys: terms(&keys).into_iter().map(|term| folded(&keys[term])).collect(),
            runs: (1..=3).flat_map(|length| all.windows(length).map(run_key)).collect(),
        }
    }

    pub fn has(&self, run: &[Word]) -> bool {
        self.runs.contains(&run_key(run))
    }
}

fn run_key(run: &[Word]) -> u32 {
    run.iter().fold(0, |key, word| pair(key, extend(START, &word.root)))
}

/// The letters of an address's fragment, or else of its page's name. Generators differ in all the rest.
pub fn address_name(address: &str) -> String {
    let bare = regex!(r"(?:\.html?|\.md|/)?[.,;:]*$").replace(address, "");
    let name = bare.rsplit(['#', '/']).next().unwrap_or_default();
    name.chars().filter(char::is_ascii_alphanumeric).collect::<String>().to_lowercase()
}
