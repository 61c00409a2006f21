//! The expressions of `looks.txt`.

use std::sync::LazyLock;

use regex::Regex;

use crate::text::compile;

/// Each row's name and expression.
pub fn rows() -> impl Iterator<Item = (&'static str, &'static str)> {
    let rows = include_str!("looks.txt").lines().filter(|line| !line.starts_with('#'));
    rows.filter_map(|row| row.split_once(' ')).map(|(name, look)| (name, look.trim_start()))
}

pub fn all(name: &str) -> impl Iterator<Item = &'static Regex> {
    // A word of a name or a value is ASCII, as it is for the browser's expressions.
    static LOOKS: LazyLock<Vec<(&str, Regex)>> = LazyLock::new(|| {
        rows().map(|(name, look)| (name, compile(&look.replace(r"\b", r"(?-u:\b)")))).collect()
    });
    LOOKS.iter().filter(move |(known, _)| *known == name).map(|(_, look)| look)
}

pub fn find<'t>(name: &str, text: &'t str) -> Option<regex::Match<'t>> {
    all(name).find_map(|look| look.find(text))
}

pub fn fits(name: &str, text: &str) -> bool {
    all(name).any(|look| look.is_match(text))
}
