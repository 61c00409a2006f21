//! `<Component>`, `{{< shortcode >}}` and `{% tag %}`, which differ only in their brackets.

use std::collections::HashSet;

use crate::book::Span;
use crate::text::regex;

pub struct Tag<'a> {
    pub typed: &'a str,
    pub name: &'a str,
    pub attributes: &'a str,
    pub span: Span,
    pub is_end: bool,
    /// It ends itself, with a slash.
    pub is_empty: bool,
}

impl<'a> Tag<'a> {
    pub fn all(text: &'a str) -> impl Iterator<Item = Self> {
        let tag = regex!(concat!(
            r#"<(/?)([A-Z][a-z][\w.]*)((?:\s(?:"[^"]*"|\{[^{}]*(?:\{[^{}]*\}[^{}]*)*\}|[^<>"{])*?)?)(/?)>"#,
            r"|\{\{[<%] *(/?) *([A-Za-z][\w./-]*?)((?:\s.*?)?)(/?) *[>%]\}\}",
            r"|\{% *(end)?([a-z]\w*)(.*?)()%\}"
        ));
        tag.captures_iter(text).map(|found| {
            let span = found.get_match().range();
            let (typed, [end, name, attributes, slash]) = parts(&found);
            Self { typed, name, attributes, span, is_end: !end.is_empty(), is_empty: slash == "/" }
        })
    }
}

/// The four groups of whichever kind of tag was found.
fn parts<'a>(found: &regex::Captures<'a>) -> (&'a str, [&'a str; 4]) {
    let first = [1, 5].into_iter().find(|first| found.get(first + 1).is_some()).unwrap_or(9);
    let group = |at: usize| found.get(first + at).map_or("", |group| group.as_str());
    (found.get_match().as_str(), [0, 1, 2, 3].map(group))
}

/// The names that have an end tag somewhere in a page.
pub struct Tags<'a>(HashSet<&'a str>);

impl<'a> Tags<'a> {
    pub fn new(page: &'a str) -> Self {
        Self(Tag::all(page).filter(|tag| tag.is_end).map(|tag| tag.name).collect())
    }

    pub fn is_paired(&self, name: &str) -> bool {
        self.0.contains(name)
    }

    /// `<Name>` that nothing ends is a placeholder.
    pub fn is_markup(&self, tag: &Tag) -> bool {
        !tag.typed.starts_with('<') || tag.is_empty || self.is_paired(tag.name)
    }
}

/// The value of the first of `names` that `attributes` has.
pub fn attribute<'a>(attributes: &'a str, names: &[&str]) -> Option<&'a str> {
    let pair = regex!(r#"([\w-]+)=(?:"([^"]*)"|'([^']*)'|([\w./-]+))"#);
    names.iter().find_map(|name| {
        let found = pair.captures_iter(attributes).find(|found| &found[1] == *name)?;
        found.iter().skip(2).flatten().next().map(|value| value.as_str())
    })
}
