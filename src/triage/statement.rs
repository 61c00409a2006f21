//! What an unexplained error says, and which of its words are wording.

use std::ops::Range;

use crate::diagnose::Unexplained;
use crate::diagnose::excerpt::is_one_sentence;
use crate::output::kinds::{self, Kind};
use crate::output::tokens::{Token, tokens};
use crate::output::usage;
use crate::output::values::{self, Names};
use crate::output::vocabulary::says_something;
use crate::text::regex;
use crate::{placeholder, redact};

/// With fewer telling words than this, the names in a message are what tells it from others.
const LEAST_WORDING: usize = 2;

pub struct ErrorStatement {
    /// Without secrets.
    pub text: String,
    /// All that lies between these words may vary.
    pub wording: Vec<Token>,
}

impl ErrorStatement {
    pub fn of(error: &Unexplained) -> Self {
        let lines: Vec<_> = error.text.split('\n').collect();
        let own: Vec<_> =
            lines[own_lines(&lines, error.position)].iter().map(|line| line.trim()).collect();
        let text = without_secrets(&own.join("\n"), &error.text);
        let places =
            regex!(r"(?m)^\S+?[:(][0-9]+[:,)]").find_iter(&text).map(|place| place.range());
        let blanks: Vec<_> =
            placeholder::find(&text).map(|found| found.span).chain(places).collect();
        let values = [values(&text), blanks.clone()].concat();
        let wrapper =
            regex!(r"(?i)^.*\b(?:error|fatal)(?::? (?:near|at|on|in) line [0-9]+[^:]*)?: ");
        let unwrapped =
            [values.clone(), Vec::from_iter(wrapper.find(&text).map(|found| found.range()))]
                .concat();
        // The fewer words there are, the more of them are needed to tell one error from another.
        let choices = [(unwrapped, LEAST_WORDING + 1), (values, LEAST_WORDING), (blanks, 0)];
        let enough = |(values, least): (Vec<_>, usize)| {
            Some(words_outside(&text, &values)).filter(|words| telling(words) >= least)
        };
        let wording = choices.into_iter().find_map(enough).unwrap_or_default();
        Self { text, wording }
    }

    /// Whether this word of its wording may be a name after all.
    pub fn is_rare(&self, word: &Token) -> bool {
        let text = &self.text[word.span()];
        text.bytes().all(|byte| byte.is_ascii_lowercase()) && !usage::is_common(text)
    }
}

/// How many of these words say something.
pub fn telling(words: &[Token]) -> usize {
    words.iter().filter(|word| says_something(word.id)).count()
}

/// Those that are values in any example, and the names of code and files, like `load_table`.
fn values(text: &str) -> Vec<Range<usize>> {
    let marked = values::closely(text, Names::Guessed).values.into_iter().map(|value| value.span);
    let compounds = regex!(r"[\w./-]*\w[_./]\w[\w./-]*").find_iter(text);
    let names = compounds.filter(|name| !name.as_str().contains(char::is_uppercase));
    marked.chain(names.map(|name| name.range())).collect()
}

/// The telling line's sentence, and the line that it leads to.
fn own_lines(lines: &[&str], position: usize) -> Range<usize> {
    let goes_on = |at: &usize| is_one_sentence(lines[at - 1], lines[*at]);
    let first = position - (1..=position).rev().take_while(goes_on).count();
    let last = position + (position + 1..lines.len()).take_while(goes_on).count();
    let says_more = |next: &&&str| kinds::sign(next) != Kind::Detail && !tokens(next).is_empty();
    let next = lines.get(last + 1).filter(says_more);
    let is_terse = telling(&tokens(lines[last])) < LEAST_WORDING;
    first..last + 1 + usize::from(next.is_some() && (lines[last].ends_with(':') || is_terse))
}

/// A value that another line of the excerpt gives away as a secret is one here too.
fn without_secrets(text: &str, excerpt: &str) -> String {
    let mut elsewhere = Vec::new();
    redact::private(excerpt, &mut elsewhere);
    redact::repeats(redact::private(text, &mut Vec::new()), &elsewhere)
}

/// An error's code is wording wherever it stands, and no other number is.
fn words_outside(text: &str, values: &[Range<usize>]) -> Vec<Token> {
    let mut previous = "";
    let mut words = tokens(text);
    words.retain(|token| {
        let span = token.span();
        let word = &text[span.clone()];
        let is_code = kinds::is_code(word, std::mem::replace(&mut previous, word));
        let is_value = values.iter().any(|value| value.start < span.end && span.start < value.end);
        is_code || !(is_value || kinds::varies(word))
    });
    words
}
