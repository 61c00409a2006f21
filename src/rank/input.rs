//! What a reader gave, as the ranker reads it.

use indexmap::IndexMap;

use super::words::is_grammar;
use crate::diagnose::Unexplained;
use crate::fulltext::query::QueryWord;
use crate::fulltext::stemmer::root;
use crate::fulltext::words::{folded, terms};
use crate::limits::{LARGE_BOOK_WORDS, QUERY_WORDS, SMALL_BOOK_ENTRIES, TYPED_WORDS};
use crate::output::usage;
use crate::text::regex;

#[derive(Debug, Clone)]
pub struct InputLine {
    pub number: u64,
    pub text: String,
    pub is_failure: bool,
}

pub struct Input {
    /// In the order of their numbers.
    pub lines: Vec<InputLine>,
    /// The position of the line that tells its likeliest unexplained error.
    pub error: Option<usize>,
    /// The numbers of the lines that tell all of them.
    pub errors: Vec<u64>,
    /// It is one line that a person wrote.
    pub is_question: bool,
    /// A person tells of the trouble, and quotes no error.
    pub is_told: bool,
}

/// Nobody types a colon, a path, a quoted name or a full stop into a search box.
pub fn is_question(lines: &[InputLine]) -> bool {
    let printed = regex!(r#"[:/`]| ['"\[]|\.$"#);
    let [InputLine { number, text, is_failure }] = lines else { return false };
    // One failure may be all that is kept of a log.
    (*number == 1 || !is_failure) && (text.contains('?') || !printed.is_match(text))
}

impl Input {
    /// `more` has lines from anywhere in a log that bear on some entry.
    pub fn new(
        mut lines: Vec<InputLine>,
        errors: &[Unexplained],
        more: impl Iterator<Item = InputLine>,
    ) -> Self {
        let is_question = is_question(&lines) && !errors.iter().any(|error| error.kind.is_strong());
        let first_person = regex!(r"(?:^| )(?:I|I'm|I've|[Mm]y|[Oo]ur) [a-zA-Z]");
        let is_told =
            errors.is_empty() && lines.iter().any(|line| first_person.is_match(&line.text));
        let telling = |error: &Unexplained| InputLine {
            number: error.line,
            text: error.text.split('\n').nth(error.position).unwrap_or_default().to_owned(),
            is_failure: true,
        };
        for line in errors.iter().map(telling).chain(more) {
            if !lines.iter().any(|known| known.number == line.number) {
                lines.push(line);
            }
        }
        lines.sort_by_key(|line| line.number);
        // The parts of an escaped line share a number.
        let error = errors.first().map(telling).and_then(|error| {
            let has_number = |line: &InputLine| line.number == error.number;
            let is_same = |line: &InputLine| has_number(line) && line.text.ends_with(&error.text);
            lines.iter().position(is_same).or(lines.iter().position(has_number))
        });
        Self {
            lines,
            error,
            errors: errors.iter().map(|error| error.line).collect(),
            is_question,
            is_told,
        }
    }

    /// The words to search a book of so many entries by. Those of its error and its title come first.
    pub fn words(&self, entries: usize) -> Vec<QueryWord> {
        let is_typed =
            self.is_question && self.lines[0].text.split_whitespace().count() <= TYPED_WORDS;
        let mut lines = Vec::from_iter(self.lines.iter().enumerate());
        let place = |at: usize| {
            if self.error == Some(at) || at == 0 {
                0
            } else {
                2 - u8::from(self.lines[at].is_failure)
            }
        };
        lines.sort_by_key(|&(at, _)| place(at));
        let mut words = IndexMap::new();
        for (at, InputLine { text: line, .. }) in lines {
            for term in terms(line) {
                let (text, is_open) =
                    (folded(&line[term.clone()]), is_typed && term.end == line.len());
                words
                    .entry(root(&text).to_owned())
                    .or_insert((place(at), QueryWord { text, is_typed, is_open }));
            }
        }
        let mut words = Vec::from_iter(words.into_values());
        words.retain(|(_, word)| !is_grammar(&word.text));
        if entries > SMALL_BOOK_ENTRIES {
            // Each word is a download for the browser. Long ones tend to be rare, and numbers to be values.
            words.retain(|(_, word)| {
                is_typed || regex!(r"^[^0-9]*$|^[a-z]{1,6}-?[0-9]{3,}$").is_match(&word.text)
            });
            words.sort_by_key(|(place, word)| {
                (*place, usage::is_common(&word.text), usize::MAX - word.text.chars().count())
            });
            words.truncate(LARGE_BOOK_WORDS);
        }
        words.into_iter().take(QUERY_WORDS).map(|(_, word)| word).collect()
    }
}
