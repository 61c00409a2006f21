//! What a line of a log is, by its look. `signs.txt` has the expressions, and says what each sign means.

use std::sync::LazyLock;

use regex::bytes::{RegexSet, RegexSetBuilder};
use serde::{Deserialize, Serialize};

use crate::limits::ERROR_LINE_CHARACTERS;
use crate::matcher::tokens::{pair, tokens};
use crate::text::regex;

/// Room for the states that a long log leads the set of expressions through.
const AUTOMATON_BYTES: usize = 16 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Sign {
    Step,
    JobPassed,
    JobFailed,
    Cleanup,
    Passed,
    Label,
    Closing,
    Calm,
    Detail,
    Crash,
    Assertion,
    Test,
    Logged,
    Error,
    Finding,
    Complaint,
    /// No expression fits.
    Plain,
    Blank,
}

/// A line without its stamps.
pub struct Signed<'a> {
    pub number: u64,
    pub text: &'a str,
    pub sign: Sign,
}

impl Sign {
    /// Whether such a line is an error even where nothing else says that the job failed.
    pub fn is_strong(self) -> bool {
        matches!(self, Self::Crash | Self::Assertion | Self::Test | Self::Error | Self::Logged)
    }
}

fn rows(file: &'static str) -> impl Iterator<Item = &'static str> {
    file.lines().filter(|line| !line.is_empty() && !line.starts_with("# "))
}

/// Each expression with its sign. The first that fits decides.
pub fn expressions() -> Vec<(Sign, &'static str)> {
    let mut sign = Sign::Plain;
    let mut all = Vec::new();
    for row in rows(include_str!("signs.txt")) {
        let name = row.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        match name.and_then(|name| serde_json::from_value(name.into()).ok()) {
            Some(named) => sign = named,
            None => all.push((sign, row)),
        }
    }
    all
}

/// The expression for all the stamps at the start of a line.
pub fn stamps() -> String {
    format!("^(?:{})+", rows(include_str!("stamps.txt")).collect::<Vec<_>>().join("|"))
}

/// Of a very long line, only the start.
pub fn unstamped(line: &str) -> &str {
    static STAMPS: LazyLock<regex::bytes::Regex> = LazyLock::new(|| {
        regex::bytes::Regex::new(&format!("(?-u){}", stamps())).expect("stamps.txt is valid")
    });
    let is_short = line.len() <= ERROR_LINE_CHARACTERS;
    let cut = if is_short { None } else { line.char_indices().nth(ERROR_LINE_CHARACTERS) };
    let line = cut.map_or(line, |(end, _)| &line[..end]);
    let start = STAMPS.find(line.as_bytes()).map_or(0, |stamps| stamps.end());
    line.get(start..).unwrap_or(line).trim_end_matches([' ', '\t'])
}

pub fn signed(number: u64, line: &str) -> Signed<'_> {
    static SIGNS: LazyLock<(Vec<Sign>, RegexSet)> = LazyLock::new(|| {
        let (signs, expressions): (_, Vec<_>) = expressions().into_iter().unzip();
        let mut builder = RegexSetBuilder::new(expressions);
        let set = builder.unicode(false).dfa_size_limit(AUTOMATON_BYTES).build();
        (signs, set.expect("signs.txt is valid"))
    });
    let (signs, set) = &*SIGNS;
    let text = unstamped(line);
    let sign = match text {
        "" => Sign::Blank,
        _ => set.matches(text.as_bytes()).iter().next().map_or(Sign::Plain, |at| signs[at]),
    };
    Signed { number, text, sign }
}

/// Whether a word with digits names the error, like `E0308`, or the `137` of `code 137`.
pub fn is_code(word: &str, previous: &str) -> bool {
    let is_announced =
        || regex!("(?i-u)^(?:code|status|errno|error|signal|http)$").is_match(previous);
    match word.as_bytes() {
        [b'A'..=b'Z', ..] => regex!("^[A-Z]+[0-9]{3,}$").is_match(word),
        digits => digits.len() <= 3 && digits.iter().all(u8::is_ascii_digit) && is_announced(),
    }
}

pub fn varies(word: &str) -> bool {
    word.starts_with("tmp") || word.bytes().any(|byte| byte.is_ascii_digit())
}

/// The same for lines that differ only in counts, times and temporary names.
pub fn shape(text: &str) -> u32 {
    let mut shape = 0;
    let mut previous = "";
    for token in tokens(text) {
        let word = &text[token.span()];
        if !varies(word) || is_code(word, previous) {
            shape = pair(shape, token.id);
        }
        previous = word;
    }
    shape
}
