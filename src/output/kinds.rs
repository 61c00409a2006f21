//! What a line of a log is, by its look. `kinds.txt` has the expressions, and says what each sign means.

use std::cell::RefCell;
use std::sync::LazyLock;

use regex::bytes::Regex;
use serde::{Deserialize, Serialize};

use super::automaton::Automaton;
use super::tokens::{pair, tokens};
use crate::limits::ERROR_LINE_CHARACTERS;
use crate::text::regex;

const STAMPS: &str = include_str!("stamps.txt");
/// Room for the states that a long log leads the set of expressions through.
const AUTOMATON_BYTES: usize = 16 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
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
pub struct ReadLine<'a> {
    pub number: u64,
    pub text: &'a str,
    pub sign: Kind,
}

impl Kind {
    /// Whether such a line is an error even where nothing else says that the job failed.
    pub fn is_strong(self) -> bool {
        matches!(self, Self::Crash | Self::Assertion | Self::Test | Self::Error | Self::Logged)
    }
}

fn rows(file: &'static str) -> impl Iterator<Item = &'static str> {
    file.lines().filter(|line| !line.is_empty() && !line.starts_with("# "))
}

/// Each expression with its sign. The first that fits decides.
pub fn expressions() -> Vec<(Kind, &'static str)> {
    let mut sign = Kind::Plain;
    let mut all = Vec::new();
    for row in rows(include_str!("kinds.txt")) {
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
    any_run_of(rows(STAMPS))
}

fn any_run_of(stamps: impl Iterator<Item = &'static str>) -> String {
    format!("^(?:{})+", stamps.collect::<Vec<_>>().join("|"))
}

/// Of a very long line, only the start.
pub fn unstamped(line: &str) -> &str {
    LOOKS.with_borrow(|looks| looks.unstamped(line))
}

/// Each line comes with its number.
pub fn signed<'a>(lines: impl IntoIterator<Item = (u64, &'a str)>) -> Vec<ReadLine<'a>> {
    LOOKS.with_borrow_mut(|looks| {
        let (numbers, texts): (Vec<_>, Vec<_>) =
            lines.into_iter().map(|(number, line)| (number, looks.unstamped(line))).unzip();
        let signs = looks.signs(&texts);
        let all = numbers.into_iter().zip(texts).zip(signs);
        all.map(|((number, text), sign)| ReadLine { number, text, sign }).collect()
    })
}

pub fn sign(line: &str) -> Kind {
    signed([(0, line)])[0].sign
}

static COMPILED: LazyLock<Looks> = LazyLock::new(Looks::compile);

thread_local! {
    /// Threads that share an expression wait for each other's scratch space.
    static LOOKS: RefCell<Looks> = RefCell::new(COMPILED.clone());
}

#[derive(Clone)]
struct Looks {
    stamps: Regex,
    /// Without those that would have to search the whole line for a tab.
    stamps_without_tabs: Regex,
    signs: Vec<Kind>,
    /// The expressions for a line's start, and the others, each with its position in `signs`. One
    /// automaton for both kinds would have ten times the states.
    sets: [(Vec<usize>, Automaton); 2],
}

impl Looks {
    fn compile() -> Self {
        let regex = |source| Regex::new(&format!("(?-u){source}")).expect("stamps.txt is valid");
        let (signs, sources): (_, Vec<_>) = expressions().into_iter().unzip();
        let set = |is_at_start: bool| {
            let is_chosen = |at: &usize| {
                sources[*at].trim_start_matches("(?i)").starts_with('^') == is_at_start
            };
            let positions: Vec<_> = (0..sources.len()).filter(is_chosen).collect();
            let chosen = Vec::from_iter(positions.iter().map(|&at| sources[at]));
            (positions, Automaton::new(&chosen, AUTOMATON_BYTES))
        };
        Self {
            stamps: regex(stamps()),
            stamps_without_tabs: regex(any_run_of(rows(STAMPS).filter(|row| !row.contains(r"\t")))),
            signs,
            sets: [set(true), set(false)],
        }
    }

    fn unstamped<'a>(&self, line: &'a str) -> &'a str {
        let is_short = line.len() <= ERROR_LINE_CHARACTERS;
        let cut = if is_short { None } else { line.char_indices().nth(ERROR_LINE_CHARACTERS) };
        let line = cut.map_or(line, |(end, _)| &line[..end]);
        let has_tab = memchr::memchr(b'\t', line.as_bytes()).is_some();
        let stamps = if has_tab { &self.stamps } else { &self.stamps_without_tabs };
        let start = stamps.find(line.as_bytes()).map_or(0, |stamps| stamps.end());
        line.get(start..).unwrap_or(line).trim_end_matches([' ', '\t'])
    }

    fn signs(&mut self, texts: &[&str]) -> Vec<Kind> {
        let fits = self.sets.each_mut().map(|(positions, set)| (positions, set.first_fits(texts)));
        let sign = |(line, text): (usize, &&str)| {
            let firsts = fits.iter().filter_map(|(positions, fits)| Some(positions[fits[line]?]));
            match firsts.min() {
                _ if text.is_empty() => Kind::Blank,
                Some(at) => self.signs[at],
                None => Kind::Plain,
            }
        };
        texts.iter().enumerate().map(sign).collect()
    }
}

/// Whether a word with digits names the error, like `E0308`, or the `137` of `code 137`.
pub fn is_code(word: &str, previous: &str) -> bool {
    match word.as_bytes() {
        [b'A'..=b'Z', ..] => regex!("^[A-Z]+[0-9]{3,}$").is_match(word),
        digits if digits.len() > 3 || !digits.iter().all(u8::is_ascii_digit) => false,
        // In `error: 3 files are missing`, it is a count.
        [_, _, _] if previous.eq_ignore_ascii_case("error") => true,
        _ => regex!("(?i-u)^(?:code|status|errno|signal|http)$").is_match(previous),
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
