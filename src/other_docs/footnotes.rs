//! A page keeps its footnotes at its end. Each of its parts needs its own, and no others.

use pulldown_cmark::{Event, Tag};

use crate::book::Span;
use crate::markdown::edits::Edits;
use crate::markdown::parser;

pub struct Footnotes(Vec<(String, Span)>);

impl Footnotes {
    pub fn of(markdown: &str) -> Self {
        let definition = |(event, span)| match event {
            Event::Start(Tag::FootnoteDefinition(name)) => Some((format!("[^{name}]"), span)),
            _ => None,
        };
        match markdown.contains("[^") {
            true => Self(parser(markdown).into_offset_iter().filter_map(definition).collect()),
            false => Self(Vec::new()),
        }
    }

    /// The edited text of `part` without any footnote, and then those that it refers to. One that
    /// nothing refers to stays where it is.
    pub fn split(&self, markdown: &str, edits: &Edits, part: &Span) -> (String, String) {
        let is_inside = |span: &Span| part.start <= span.start && span.end <= part.end;
        let mut text = String::new();
        let mut at = part.start;
        for (mark, span) in self.0.iter().filter(|(_, span)| is_inside(span)) {
            if span.start >= at && markdown.matches(mark).nth(1).is_some() {
                text += &edits.apply(markdown, &(at..span.start));
                at = span.end;
            }
        }
        text += &edits.apply(markdown, &(at..part.end));
        let needed = self
            .0
            .iter()
            .filter(|(mark, _)| text.contains(mark) && !text.contains(&format!("\n{mark}:")));
        let notes = needed
            .map(|(_, span)| format!("\n\n{}", edits.apply(markdown, span).trim_end()))
            .collect();
        (text, notes)
    }
}
