//! Texts as words that are compared by their roots, each with how much it says in any book.

use crate::fulltext::stemmer::root;
use crate::fulltext::words::folded;
use crate::output::tokens::{START, extend, tokens};
use crate::output::{usage, vocabulary};

/// Grammar, levels and numbers say next to nothing. A word of any program's messages says half of a rarer one.
const SLIGHT: f64 = 0.1;
const COMMON: f64 = 0.5;

pub struct Word {
    pub root: String,
    pub weight: f64,
}

pub fn of(text: &str) -> Vec<Word> {
    let word = |text: String| Word { weight: weight(&text), root: root(&text).to_owned() };
    tokens(text).iter().map(|token| word(folded(&text[token.span()]))).collect()
}

/// That includes how people ask. `word` is folded.
pub fn is_grammar(word: &str) -> bool {
    let id = extend(START, word);
    vocabulary::is_filler(id) || vocabulary::is_asking(id)
}

fn weight(word: &str) -> f64 {
    if is_grammar(word)
        || vocabulary::is_level(extend(START, word))
        || !word.contains(|c: char| !c.is_ascii_digit())
    {
        SLIGHT
    } else if usage::is_common(word) {
        COMMON
    } else {
        1.0
    }
}

impl Word {
    pub fn is_among(&self, words: &[Word]) -> bool {
        words.iter().any(|other| other.root == self.root)
    }

    pub fn says_something(&self) -> bool {
        self.weight > SLIGHT
    }
}
