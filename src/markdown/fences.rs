//! Code as Markdown, between more backticks than it holds.

fn longest_run(code: &str) -> usize {
    code.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}

pub fn block(code: &str, language: &str) -> String {
    let fence = "`".repeat(longest_run(code).max(2) + 1);
    format!("{fence}{language}\n{code}\n{fence}")
}

pub fn span(code: &str) -> String {
    let fence = "`".repeat(longest_run(code) + 1);
    let padding = if code.contains('`') { " " } else { "" };
    format!("{fence}{padding}{code}{padding}{fence}")
}
