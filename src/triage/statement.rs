//! What an unexplained error says, and which of its words are wording.

use std::ops::Range;

use crate::compile::telling_words;
use crate::diagnose::Unexplained;
use crate::output::kinds::Kind;
use crate::output::names::is_state;
use crate::output::tokens::{Token, tokens};
use crate::output::usage;
use crate::output::values::{self, Names};
use crate::output::vocabulary::{is_negation, says_something, stock_length};
use crate::output::{self, shapes, table};
use crate::placeholder;
use crate::text::regex;

/// With fewer telling words than this, the names in a message are what tells it from others.
const LEAST_WORDING: usize = 2;
/// Below these, a sentence lists what differs from run to run.
const OWN_LINES: usize = 3;
/// A random id has at least so many letters, and at most one vowel in so many.
const RANDOM_LETTERS: usize = 8;
const LETTERS_PER_VOWEL: usize = 6;

pub struct ErrorStatement {
    /// Without secrets.
    pub text: String,
    /// All that lies between these words may vary.
    pub wording: Vec<Word>,
}

pub struct Word {
    pub token: Token,
    pub weight: Weight,
}

/// What it says that another error has not this word.
#[derive(Clone, Copy, PartialEq)]
pub enum Weight {
    /// It may be a name after all.
    Rare,
    Common,
    /// A code, a negation or the system's reason makes it another error.
    Decisive,
}

impl ErrorStatement {
    pub fn of(error: &Unexplained) -> Self {
        let text = error.redacted(&own_text(error));
        let places =
            regex!(r"(?m)^\S+?[:(][0-9]+[:,)]").find_iter(&text).map(|place| place.range());
        let blanks: Vec<_> =
            placeholder::find(&text).map(|found| found.span).chain(places).collect();
        let values = [values(&text), blanks.clone()].concat();
        let wrapper = regex!(r"(?i)^.*\b(?:error|fatal)[^:\n]{0,20}: ").find(&text);
        let prefix = wrapper.map_or(table::before_wording(&text), |found| found.end());
        let unwrapped = [values.clone(), Vec::from_iter(Some(0..prefix))].concat();
        // The fewer words there are, the more of them are needed to tell one error from another.
        let choices = [(unwrapped, LEAST_WORDING + 1), (values, LEAST_WORDING), (blanks, 0)];
        let enough = |(values, least): (Vec<_>, usize)| {
            Some(words_outside(&text, &values)).filter(|words| words.len() >= least)
        };
        let wording = choices.into_iter().find_map(enough).unwrap_or_default();
        Self { text, wording }
    }

    pub fn words_not_in(&self, other: &Self) -> Vec<Weight> {
        let is_there =
            |word: &&Word| other.wording.iter().any(|theirs| theirs.token.id == word.token.id);
        self.wording.iter().filter(|word| !is_there(word)).map(|word| word.weight).collect()
    }
}

/// Those that are values in any example, and the names of code and files, like `load_table`.
fn values(text: &str) -> Vec<Range<usize>> {
    let marked = values::closely(text, Names::Guessed).values.into_iter().map(|value| value.span);
    let compounds = regex!(r"[\w./-]*\w[_./]\w[\w./-]*").find_iter(text);
    let names = compounds.filter(|name| !name.as_str().contains(char::is_uppercase));
    marked.chain(names.map(|name| name.range())).collect()
}

/// The telling sentence. One that has no words of its own, like `Permission denied`, takes the
/// error that it caused, or else the sentence after it.
fn own_text(error: &Unexplained) -> String {
    let reading = output::read_in_order(&error.text);
    let own = reading.sentence(error.position);
    let is_said = |at: &usize| {
        let kind = reading.lines[*at].kind;
        (kind.is_failure() || kind == Kind::Plain)
            && !telling_words(reading.lines[*at].text).is_empty()
    };
    let is_wording = |&at: &usize| match reading.lines[at].kind {
        Kind::Cause => at >= error.position,
        kind => kind != Kind::Blank,
    };
    let mut lines = Vec::from_iter(own.clone().filter(is_wording).take(OWN_LINES));
    if telling_words(&reading.text(own.clone())).is_empty() {
        let is_wrapper = |at: &usize| reading.lines[*at].kind.is_strong() && is_said(at);
        lines.extend(
            (0..own.start).rfind(is_wrapper).or((own.end..reading.lines.len()).find(is_said)),
        );
        lines.sort_unstable();
    }
    Vec::from_iter(lines.into_iter().map(|at| reading.lines[at].text.trim())).join("\n")
}

/// Without grammar and levels. An error's code is wording wherever it stands, and no other number is.
fn words_outside(text: &str, values: &[Range<usize>]) -> Vec<Word> {
    let all = tokens(text);
    let ids = Vec::from_iter(all.iter().map(|token| token.id));
    let (mut previous, mut stock_end) = ("", 0);
    let word = |(at, token): (usize, Token)| {
        let span = token.span();
        let word = &text[span.clone()];
        stock_end = stock_end.max(at + stock_length(&ids[at..]));
        let is_code = shapes::is_code(word, std::mem::replace(&mut previous, word));
        let is_value = values.iter().any(|value| value.start < span.end && span.start < value.end);
        let varies = is_value || shapes::varies(word) || is_random(word);
        let weight = if is_code || at < stock_end || is_negation(token.id) {
            Weight::Decisive
        } else if usage::is_common(word) || is_state(word) {
            Weight::Common
        } else {
            Weight::Rare
        };
        (is_code || (!varies && says_something(token.id))).then_some(Word { token, weight })
    };
    all.into_iter().enumerate().filter_map(word).collect()
}

/// An id may happen to have no digit.
fn is_random(word: &str) -> bool {
    let vowels = word.matches(|c| "aeiouyAEIOUY".contains(c)).count();
    word.len() >= RANDOM_LETTERS
        && word.is_ascii()
        && word.contains(char::is_lowercase)
        && vowels * LETTERS_PER_VOWEL <= word.len()
        && !usage::is_known(word)
}
