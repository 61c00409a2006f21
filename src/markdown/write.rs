//! Text and code into Markdown that shows them as they are.

use crate::text::regex;

/// For the middle of a line.
pub fn escape(text: &str) -> String {
    regex!(r"[\\`*\[\]<]|\b_|_\b").replace_all(text, r"\$0").into_owned()
}

pub fn fenced(code: &str, language: &str) -> String {
    let fence = "`".repeat(longest_run_of_backticks(code).max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}", code.trim_end())
}

pub fn longest_run_of_backticks(text: &str) -> usize {
    text.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}
