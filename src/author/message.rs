//! Finds the message in what a terminal printed, and drops what is not part of it.

use std::ops::Range;

use crate::compile::context::Context;
use crate::compile::roles::{Role, sentences};
use crate::diagnose::ERROR_MARK;
use crate::limits::{NEW_LINE_BYTES, NEW_MESSAGE_BYTES};
use crate::lookup::Catalog;
use crate::output::clean::clean_text;
use crate::output::kinds::Kind;
use crate::output::{self, Reading, Statement, table};
use crate::scan::{self, Beside};

/// Output of more lines than this is a log with a message in it, not a message.
const WHOLE_LINES: usize = 30;

pub struct Extract {
    pub message: String,
    /// The output had more in it than the message.
    pub is_part: bool,
}

/// `noise` is a book without its entries.
pub fn extract(output: &str, noise: &Catalog) -> Extract {
    let text = of_one_process(&clean_text(output));
    let reading = output::read_in_order(&text);
    let typed: Vec<_> = text.split('\n').collect();
    let is_said = |at: &usize| !matches!(reading.lines[*at].kind, Kind::Rule | Kind::Command);
    let chosen = chosen(&text, &reading, noise);
    let is_part =
        (0..typed.len()).any(|at| !chosen.contains(&at) && is_said(&at) && !typed[at].is_empty());
    let lines = chosen.filter(is_said).map(|at| whole_words(typed[at], NEW_LINE_BYTES));
    let text = Vec::from_iter(lines).join("\n");

    let mut sentences = sentences(&text, &Context::default());
    if sentences.iter().any(|sentence| sentence.role == Role::Deciding) {
        sentences.retain(|sentence| sentence.role != Role::Noise);
    }
    let texts = Vec::from_iter(sentences.iter().map(|sentence| &*sentence.text));
    let message = textwrap::dedent(&texts.join("\n"));
    Extract { message: whole_words(message.trim(), NEW_MESSAGE_BYTES).to_owned(), is_part }
}

/// Without stamps and a mail's quoting. Every process prints the same, so the first to fail speaks for all.
fn of_one_process(text: &str) -> String {
    let is_quoted = text.lines().all(|line| line.is_empty() || line.starts_with('>'));
    let unquoted = |line| if is_quoted { without_quoting(line) } else { line };
    let typed: Vec<_> = text.lines().map(unquoted).collect();
    let lines = output::read(typed.iter().copied()).lines;
    let failing = lines.iter().filter(|line| line.kind.is_failure() || line.kind == Kind::Warning);
    let first = failing.chain(&lines).find_map(|line| line.process);
    let own = lines.iter().filter(|line| line.process.is_none() || line.process == first);
    let texts = own.map(|line| table::unstamped(typed[line.position]).trim_end());
    Vec::from_iter(texts.map(|text| text.strip_prefix(ERROR_MARK).unwrap_or(text))).join("\n")
}

fn without_quoting(line: &str) -> &str {
    let rest = line.trim_start_matches('>');
    rest.strip_prefix(' ').unwrap_or(rest)
}

/// All of a short output. Of a log, or of one with paragraphs between rules, the statement that a
/// lookup would point at.
fn chosen(text: &str, reading: &Reading, noise: &Catalog) -> Range<usize> {
    let Reading { lines, statements } = reading;
    let is_ruled =
        |one: &&Statement| lines[one.lines.start].kind == Kind::Rule && one.lines.len() > 1;
    let is_long = lines.iter().filter(|line| line.kind != Kind::Blank).count() > WHOLE_LINES;
    let is_job = statements.iter().skip(1).any(|one| one.kind.is_milestone());
    let ruled = statements.iter().find(is_ruled);
    if !is_long && !is_job && ruled.is_none() {
        return 0..lines.len();
    }
    let scanned = scan::scan(text.as_bytes(), std::slice::from_ref(noise), Beside::unexplained());
    let cause = scanned.ok().and_then(|scanned| scanned.unexplained.into_iter().next());
    // A paragraph between rules is what a program wants to be read, unless it only closes the run.
    let has_own_words = ruled.is_some_and(|ruled| ruled.kind != Kind::Closing);
    let cause = cause.filter(|cause| cause.is_clear || !has_own_words);
    let is_cause = |one: &&Statement| {
        cause.as_ref().is_some_and(|cause| one.lines.contains(&(cause.line as usize - 1)))
    };
    let last = statements.last().filter(|_| is_long);
    let statement = statements.iter().find(is_cause).or(ruled).or(last);
    statement.map_or(0..lines.len(), |one| one.lines.clone())
}

fn whole_words(text: &str, bytes: usize) -> &str {
    let cut = &text[..text.floor_char_boundary(bytes)];
    if cut.len() == text.len() {
        text
    } else {
        cut.rsplit_once(char::is_whitespace).map_or(cut, |(words, _)| words)
    }
}
