//! Headings, and the ids by which links name them.

use std::ops::Range;

use pulldown_cmark::{Event, Tag, TagEnd};

use super::{parser, text_of};
use crate::text::{one_line, regex};

#[derive(Debug, Clone)]
pub struct HeadingName {
    /// Without an `{#id}`.
    pub text: String,
    pub given_id: Option<String>,
    typed: String,
}

pub struct Heading {
    pub level: usize,
    pub name: HeadingName,
    pub span: Range<usize>,
    /// Not inside a list or a quote.
    pub is_outer: bool,
}

impl HeadingName {
    /// Takes the events after a heading's start, up to and with its end.
    pub fn read<'a>(events: impl Iterator<Item = Event<'a>>) -> Self {
        let inside: Vec<_> =
            events.take_while(|event| !matches!(event, Event::End(TagEnd::Heading(_)))).collect();
        let ends_in_text = matches!(inside.last(), Some(Event::Text(_)));
        let typed = text_of(inside.into_iter());
        let (text, id) = split_id(&typed).filter(|_| ends_in_text).unzip();
        Self { text: one_line(text.unwrap_or(&typed)), given_id: id.map(String::from), typed }
    }

    pub fn id(&self) -> String {
        self.given_id.clone().unwrap_or_else(|| self.id_on_github())
    }

    /// GitHub takes an `{#id}` for more of the text.
    pub fn id_on_github(&self) -> String {
        id_of(&self.typed)
    }
}

/// The text before a closing `{#id}`, and the id. The parser's own option for this would also
/// swallow the end of `Set ${HOME}`.
pub fn split_id(text: &str) -> Option<(&str, &str)> {
    let found = regex!(r"(?:^|\s)\{:? ?#([^\s{}]+) ?\}\s*$").captures(text)?;
    Some((text[..found.get(0)?.start()].trim_end(), found.get(1)?.as_str()))
}

/// A heading's id as GitHub makes it, so that one link works there and here.
pub fn id_of(text: &str) -> String {
    let kept = |c: &char| {
        c.is_alphanumeric()
            || " -_".contains(*c)
            || unicode_normalization::char::is_combining_mark(*c)
    };
    let lower = text.trim().to_lowercase();
    lower.chars().filter(kept).map(|c| if c == ' ' { '-' } else { c }).collect()
}

pub fn all(markdown: &str) -> impl Iterator<Item = Heading> {
    let mut events = parser(markdown).into_offset_iter();
    let mut depth = 0usize;
    std::iter::from_fn(move || {
        loop {
            match events.next()? {
                (Event::Start(Tag::Heading { level, .. }), span) => {
                    let name = HeadingName::read(events.by_ref().map(|(event, _)| event));
                    return Some(Heading {
                        level: level as usize,
                        name,
                        span,
                        is_outer: depth == 0,
                    });
                }
                (Event::Start(_), _) => depth += 1,
                (Event::End(_), _) => depth = depth.saturating_sub(1),
                _ => {}
            }
        }
    })
}
