//! What to search by words: a paste if it is short, else its lines that tell of errors.

use crate::limits::{QUERY_CHARACTERS, QUERY_LINE_CHARACTERS, QUERY_LINES};
use crate::output::alarm;

/// A job fails at the end of its log, so the last lines that tell of failure are taken.
pub fn query_text(text: &str) -> String {
    let written: Vec<_> = text.lines().filter(|line| !line.trim().is_empty()).collect();
    if written.iter().map(|line| line.chars().count() + 1).sum::<usize>() <= QUERY_CHARACTERS {
        return written.join("\n");
    }
    let last_first = written.iter().rev();
    let mut lines: Vec<_> =
        last_first.clone().filter(|line| alarm::tells_of_failure(line)).take(QUERY_LINES).collect();
    if lines.is_empty() {
        lines = last_first.take(QUERY_LINES).collect();
    }
    let mut query_text = String::new();
    for line in lines.into_iter().rev() {
        query_text.extend(line.chars().take(QUERY_LINE_CHARACTERS));
        query_text.push('\n');
    }
    query_text
}
