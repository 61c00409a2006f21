//! Finds the values whose names say that they are secret. How much a value must look like one
//! depends on its name, and on how firmly the two are tied.

use std::ops::Range;

use super::extent::{Value, value_at};
use super::looks::{self, fits};
use super::random::is_random;
use crate::output::usage;
use crate::text::regex;

/// So much of a line before a name tells its setting.
const BEFORE_BYTES: usize = 80;
/// A value that only its look gives away has so many characters. Under a doubtful name, twice as many.
const LOOK_LENGTH: usize = 6;

#[derive(Clone, Copy, PartialEq)]
enum Secrecy {
    Chosen,
    Issued,
    Doubtful,
}

#[derive(Clone, Copy, PartialEq)]
enum Tie {
    /// Syntax that no sentence has.
    Firm,
    Option,
    Colon,
    Space,
}

struct Label<'a> {
    name: &'a str,
    before: &'a str,
    after: &'a str,
    is_compound: bool,
    secrecy: Secrecy,
}

pub fn values(text: &str) -> Vec<Range<usize>> {
    let mut values: Vec<Range<usize>> = Vec::new();
    for name in looks::all("name").flat_map(|look| look.find_iter(text)) {
        if values.last().is_some_and(|last| last.end > name.start()) {
            continue;
        }
        let Some(label) = Label::at(text, name.range()) else { continue };
        let Some((tie, length)) = label.tie() else { continue };
        if fits("reference", &label.after[length..]) {
            continue;
        }
        let value = value_at(text, label.before, name.range(), name.end() + length);
        if label.hides(tie, &value, text) {
            values.push(value.span);
        }
    }
    values
}

impl<'a> Label<'a> {
    fn at(text: &'a str, span: Range<usize>) -> Option<Self> {
        let name = &text[span.clone()];
        let spaced = regex!("([a-z])([A-Z])|[0-9]*[_.-]+|[0-9]+$").replace_all(name, "$1 $2");
        let words = spaced.trim().to_lowercase();
        let levels = [
            ("chosen", Secrecy::Chosen),
            ("issued", Secrecy::Issued),
            ("doubtful", Secrecy::Doubtful),
        ];
        let (_, secrecy) = levels
            .into_iter()
            .find(|(look, _)| fits(look, &words))
            .filter(|_| !fits("public", &words))?;
        let near =
            &text[text.ceil_char_boundary(span.start.saturating_sub(BEFORE_BYTES))..span.start];
        let (before, after) = (near.rsplit('\n').next()?, &text[span.end..]);
        let is_place =
            after.trim_start_matches(['"', '\'']).starts_with(':') && fits("in-path", before);
        let is_other = is_place
            || fits("other-use", &text[span.start..text.floor_char_boundary(span.end + 2)]);
        let secrecy = match secrecy {
            _ if is_other || fits("describing", &words) || fits("other-word", &words) => {
                Secrecy::Doubtful
            }
            Secrecy::Doubtful if fits("qualifies", before) => Secrecy::Issued,
            secrecy => secrecy,
        };
        Some(Self {
            name,
            before,
            after,
            is_compound: words.contains(' ') || fits("qualifies", before),
            secrecy,
        })
    }

    /// With the length of the syntax between the name and its value.
    fn tie(&self) -> Option<(Tie, usize)> {
        let Self { before, after, .. } = *self;
        let by = |look, tie| looks::find(look, after).map(|found| (tie, found.end()));
        let is_option = fits("is-option", before);
        let is_tight = (fits("tight-colon", after) && !after.starts_with("://"))
            || (fits("bare-colon", after) && fits("opens-line", before));
        by("paired", Tie::Firm)
            .or_else(|| by("assigned", Tie::Firm))
            .or_else(|| by("tag-end", Tie::Firm).filter(|_| fits("opens-tag", before)))
            .or_else(|| {
                by("argument", Tie::Firm).filter(|_| is_option || fits("opens-call", before))
            })
            .or_else(|| is_tight.then_some((Tie::Firm, 1)))
            .or_else(|| by("colon", Tie::Colon))
            .or_else(|| by("space", if is_option { Tie::Option } else { Tie::Space }))
    }

    fn hides(&self, tie: Tie, value: &Value, text: &str) -> bool {
        let typed = &text[value.span.clone()];
        if fits("empty", typed) || typed.eq_ignore_ascii_case(self.name) {
            return false;
        }
        let word = typed.split([' ', '\n']).next().unwrap_or_default();
        let word = word.trim_end_matches(['.', ',', ':', '!', '?']);
        let is_chosen = self.secrecy == Secrecy::Chosen;
        let opens_line = fits("opens-line", self.before);
        let is_word = || !value.is_quoted && is_ordinary(word);
        match tie {
            Tie::Space if !value.is_quoted && self.after.starts_with('(') => false,
            _ if self.secrecy == Secrecy::Doubtful => looks_generated(word, 2 * LOOK_LENGTH),
            Tie::Firm => true,
            Tie::Option => value.is_quoted || !(word.starts_with('-') || fits("grammar", word)),
            Tie::Colon if self.is_compound || opens_line => {
                value.is_quoted || !is_sentence(&text[value.span.start..])
            }
            _ if looks_generated(word, LOOK_LENGTH) => true,
            Tie::Colon => is_chosen && !is_word(),
            Tie::Space => {
                let is_told = self.after.starts_with(" is ") || self.after.starts_with(" was ");
                let is_alone = opens_line && word == typed && ends_line(&text[value.span.end..]);
                let is_given = is_alone || fits("introduces", self.before);
                // No sentence has a name like `storepass`.
                let is_setting = (self.is_compound && !self.name.contains('-'))
                    || regex!("[a-z]pass$").is_match(self.name);
                let is_set = (is_chosen && (value.is_quoted || is_told || is_setting))
                    || (is_given && (is_chosen || self.is_compound));
                is_set && !is_word() && (value.is_quoted || !fits("plain-name", word))
            }
        }
    }
}

fn ends_line(rest: &str) -> bool {
    rest.is_empty() || rest.starts_with(['\r', '\n'])
}

fn looks_generated(word: &str, length: usize) -> bool {
    let has_token = word
        .split(|c: char| !c.is_ascii_alphanumeric())
        .any(|part| part.len() >= 2 * LOOK_LENGTH && is_random(part));
    has_token || (word.len() >= length && fits("mixed", word) && !fits("plain-name", word))
}

fn is_ordinary(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_alphabetic())
        && (usage::is_common(word) || fits("grammar", word) || fits("english", word))
}

/// `GITHUB_TOKEN: unbound variable`
fn is_sentence(text: &str) -> bool {
    regex!(r"^([A-Za-z]+)(?:'t|[,:])? ([A-Za-z]*)").captures(text).is_some_and(|words| {
        fits("grammar", &words[1]) || (is_ordinary(&words[1]) && is_ordinary(&words[2]))
    })
}
