//! What to search by words: a paste if it is short, else its lines that tell of errors.

use super::alarm;
use crate::limits::{GIST_CHARACTERS, GIST_LINE_CHARACTERS, GIST_LINES};

/// A job fails at the end of its log, so the last lines that tell of failure are taken.
pub fn gist(text: &str) -> String {
    let written: Vec<_> = text.lines().filter(|line| !line.trim().is_empty()).collect();
    if written.iter().map(|line| line.chars().count() + 1).sum::<usize>() <= GIST_CHARACTERS {
        return written.join("\n");
    }
    let last_first = written.iter().rev();
    let mut lines: Vec<_> =
        last_first.clone().filter(|line| alarm::tells_of_failure(line)).take(GIST_LINES).collect();
    if lines.is_empty() {
        lines = last_first.take(GIST_LINES).collect();
    }
    let mut gist = String::new();
    for line in lines.into_iter().rev() {
        gist.extend(line.chars().take(GIST_LINE_CHARACTERS));
        gist.push('\n');
    }
    gist
}
