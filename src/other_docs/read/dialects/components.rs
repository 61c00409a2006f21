//! The containers that are written as tags.

use std::collections::VecDeque;

use super::openers::{Closer, Opener, Shape, anchor, fence_info, joined};
use super::tags::{Tag, Tags, attribute};
use crate::markdown::fences;
use crate::other_docs::read::alerts::alert_of;
use crate::text::regex;

/// A component of MDX, a shortcode of Hugo, or a tag of Jekyll, where it opens a line.
pub fn opener(line: &str, below: &mut VecDeque<String>, tags: &Tags) -> Option<Opener> {
    let name = &regex!(r"^(?:<|\{\{[<%] *|\{% *)([A-Za-z][\w./-]*)").captures(line)?[1];
    let is_paired = tags.is_paired(name);
    let opens = |text: &str| {
        let first = Tag::all(text).next().filter(|tag| tag.span.start == 0 && tags.is_markup(tag));
        first.is_some_and(|tag| {
            let is_known = Opener::named(name, "", None).unknown.is_none() || is_code(name);
            // A tag that we do not know, and that ends on its own line, is a part of that line.
            let ends_here = Tag::all(text).any(|other| other.is_end && other.name == name);
            tag.span.end == text.len() || (is_paired && (is_known || !ends_here))
        })
    };
    if Tag::all(line).next().is_some_and(|tag| tag.span.start == 0) && !opens(line) {
        return None;
    }
    let text = joined(line, below, opens)?;
    let tag = Tag::all(&text).next()?;
    let ending = (is_paired && !tag.is_empty).then(|| Closer::Tag(name.to_owned()));
    Some(Opener { rest: text[tag.span.end..].trim().to_owned(), ..from_tag(&tag, ending) })
}

fn is_code(name: &str) -> bool {
    ["code", "highlight", "codeblock", "code-block", "text", "terminal"]
        .contains(&&*name.to_lowercase())
}

fn from_tag(tag: &Tag, ending: Option<Closer>) -> Opener {
    let value = |names| attribute(tag.attributes, names);
    let first = regex!(r#"^\s*(?:"([^"]*)"|([\w+-]+)(?:\s|$))"#).captures(tag.attributes);
    let first = first.and_then(|found| found.get(1).or(found.get(2))).map(|text| text.as_str());
    let title = value(&["label", "title", "header", "summary", "name", "value"]);
    if let Some(source) =
        value(&["src"]).filter(|_| regex!("(?i)^(?:figure|im)").is_match(tag.name))
    {
        let text = value(&["alt", "caption", "title"]).unwrap_or_default();
        return Opener::new(Shape::Replaced(format!("![{text}](<{source}>)")), "", ending);
    }
    if ending.is_none() {
        return match value(&["id"]).filter(|_| regex!("(?i)heading|anchor").is_match(tag.name)) {
            Some(id) => Opener::new(Shape::Replaced(anchor(id)), "", None),
            None => Opener {
                unknown: Some(tag.name.to_owned()),
                ..Opener::new(Shape::Replaced(fences::span(tag.typed)), "", None)
            },
        };
    }
    if is_code(tag.name) {
        let language = fence_info(value(&["lang", "language"]).or(first).unwrap_or_default()).0;
        return Opener::new(Shape::Code(language), title.unwrap_or_default(), ending);
    }
    // `<Admonition type="tip">`, `{{< hint warning >}}`
    let kind = value(&["type", "style", "color", "variant"]).or(first);
    match kind.filter(|kind| alert_of(kind).is_some() && alert_of(tag.name).is_some()) {
        Some(kind) => Opener::named(kind, title.unwrap_or_default(), ending),
        None if tag.name.eq_ignore_ascii_case("tabs") => Opener::named(tag.name, "", ending),
        None => Opener::named(tag.name, title.or(first).unwrap_or_default(), ending),
    }
}
