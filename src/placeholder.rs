//! `<name>`, `<*>` and printf conversions: the parts of a message that stand for any value.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use crate::text::regex;

pub const ANY: &str = "<*>";

/// What a paste gave for a message's named placeholders.
pub type Values = BTreeMap<String, String>;

pub struct Placeholder<'a> {
    pub span: Range<usize>,
    pub name: Option<&'a str>,
}

pub fn find(text: &str) -> impl Iterator<Item = Placeholder<'_>> {
    let pattern = regex!(r"<[a-z][a-z0-9_-]*>|<\*>|%(?:ll|l|z)?[sdiuxpfc]");
    pattern.find_iter(text).filter_map(|found| {
        let inner = found.as_str().strip_prefix('<').and_then(|rest| rest.strip_suffix('>'));
        let name = inner.filter(|name| *name != "*");
        let follows_name = text[..found.start()].ends_with(|c: char| c.is_ascii_alphanumeric());
        let is_type = name.is_some() && follows_name;
        (!is_type).then_some(Placeholder { span: found.range(), name })
    })
}

/// With `<*>` for each, as for a `<file>` that a program prints as it is.
pub fn unnamed(text: &str) -> String {
    let mut unnamed = text.to_owned();
    for found in Vec::from_iter(find(text)).into_iter().rev() {
        unnamed.replace_range(found.span, ANY);
    }
    unnamed
}

/// The named placeholders of `command` that are among `names`.
pub fn named<'a>(command: &'a str, names: &BTreeSet<&str>) -> Vec<(Range<usize>, &'a str)> {
    if !command.contains('<') {
        return Vec::new();
    }
    let known =
        |found: Placeholder<'a>| Some((found.span, found.name.filter(|n| names.contains(n))?));
    // In a command, `-j<count>` is a place for a value, though it follows a letter.
    let all = regex!(r"<[a-z][a-z0-9_-]*>").find_iter(command).map(|found| Placeholder {
        span: found.range(),
        name: Some(&command[found.start() + 1..found.end() - 1]),
    });
    all.filter_map(known).collect()
}

/// Puts values into a command. A name without one stays as typed.
pub fn fill(command: &str, values: &Values) -> String {
    let names = values.keys().map(String::as_str).collect();
    let mut filled = command.to_owned();
    for (span, name) in named(command, &names).into_iter().rev() {
        filled.replace_range(span, &values[name]);
    }
    filled
}
