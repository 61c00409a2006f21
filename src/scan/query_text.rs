//! What to search by words: a paste if it is short, else its lines that tell of errors.

use crate::limits::{QUERY_CHARACTERS, QUERY_LINE_CHARACTERS, QUERY_LINES};
use crate::output::Reading;
use crate::output::kinds::Kind;

/// A job fails at the end of its log, so the last lines that tell of failure are taken.
pub fn query_text(text: &str, reading: &Reading) -> String {
    let written: Vec<_> = text.lines().filter(|line| !line.trim().is_empty()).collect();
    if written.iter().map(|line| line.chars().count() + 1).sum::<usize>() <= QUERY_CHARACTERS {
        return written.join("\n");
    }
    let last_first = reading.statements.iter().rev();
    let told = |is_wanted: fn(Kind) -> bool| {
        let wanted = last_first.clone().filter(|statement| is_wanted(statement.kind));
        Vec::from_iter(wanted.map(|one| reading.lines[one.telling].text).take(QUERY_LINES))
    };
    let mut lines = told(|kind| kind.is_failure() && kind != Kind::Objection);
    if lines.is_empty() {
        lines = told(|kind| kind != Kind::Rule);
    }
    let mut query_text = String::new();
    for line in lines.into_iter().rev() {
        query_text.extend(line.chars().take(QUERY_LINE_CHARACTERS));
        query_text.push('\n');
    }
    query_text
}
