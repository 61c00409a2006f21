//! What an unexplained error says, and which of its words are wording.

use std::ops::Range;

use crate::matcher::reading::{self, Names, usage};
use crate::matcher::tokens::{Token, tokens};
use crate::matcher::unexplained::Unexplained;
use crate::matcher::unexplained::excerpt::is_one_sentence;
use crate::matcher::unexplained::signs::{self, Sign};
use crate::matcher::vocabulary::says_something;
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
        let marks = reading::closely(&text, Names::Guessed);
        let blanks: Vec<_> = placeholder::find(&text).map(|found| found.span).collect();
        let values = marks.values.into_iter().map(|value| value.span).chain(blanks.clone());
        let mut wording = words_outside(&text, &values.collect::<Vec<_>>());
        if wording.iter().filter(|word| says_something(word.id)).count() < LEAST_WORDING {
            wording = words_outside(&text, &blanks);
        }
        Self { text, wording }
    }

    /// Whether this word of its wording may be a name after all.
    pub fn is_rare(&self, word: &Token) -> bool {
        let text = &self.text[word.span()];
        text.bytes().all(|byte| byte.is_ascii_lowercase()) && !usage::is_known(text)
    }
}

/// The telling line's sentence, and the line that it leads to.
fn own_lines(lines: &[&str], telling: usize) -> Range<usize> {
    let goes_on = |at: &usize| is_one_sentence(lines[at - 1], lines[*at]);
    let first = telling - (1..=telling).rev().take_while(goes_on).count();
    let last = telling + (telling + 1..lines.len()).take_while(goes_on).count();
    let next = lines
        .get(last + 1)
        .filter(|next| !matches!(signs::signed(0, next).sign, Sign::Detail | Sign::Blank));
    let is_terse =
        tokens(lines[last]).iter().filter(|word| says_something(word.id)).count() < LEAST_WORDING;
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
        let is_code = signs::is_code(word, std::mem::replace(&mut previous, word));
        let is_value = values.iter().any(|value| value.start < span.end && span.start < value.end);
        is_code || !(is_value || signs::varies(word))
    });
    words
}
