//! A page keeps its footnotes at its end. Each of its parts needs its own, and no others.

use std::collections::{HashMap, HashSet};

use indexmap::IndexSet;
use pulldown_cmark::{Event, Tag};

use crate::book::Span;
use crate::markdown::edits::Edits;
use crate::markdown::parser;

/// Those that something refers to. Any other stays where it is, as does a second one of the same name.
#[derive(Default)]
pub struct Footnotes {
    /// In the page's order.
    notes: Vec<Span>,
    /// Where each mark stands, with its note's position.
    marks: Vec<(usize, usize)>,
}

impl Footnotes {
    pub fn of(markdown: &str) -> Self {
        if !markdown.contains("[^") {
            return Self::default();
        }
        let (mut notes, mut marks) = (Vec::new(), Vec::new());
        for (event, span) in parser(markdown).into_offset_iter() {
            match event {
                Event::Start(Tag::FootnoteDefinition(name)) => {
                    notes.push((name.to_lowercase(), span))
                }
                Event::FootnoteReference(name) => marks.push((span.start, name.to_lowercase())),
                _ => {}
            }
        }
        let mut used = HashSet::<_>::from_iter(marks.iter().map(|(_, name)| name));
        notes.retain(|(name, _)| used.remove(name));
        let positions = HashMap::<_, _>::from_iter(notes.iter().map(|(name, _)| name).zip(0..));
        let marks =
            marks.iter().filter_map(|(at, name)| Some((*at, *positions.get(name)?))).collect();
        Self { marks, notes: notes.into_iter().map(|(_, span)| span).collect() }
    }

    /// The edited text of `part` without any footnote, and then those that it refers to.
    pub fn split(&self, markdown: &str, edits: &Edits, part: &Span) -> (String, String) {
        let mut text = String::new();
        let mut at = part.start;
        let from = self.notes.partition_point(|note| note.start < part.start);
        for note in self.notes[from..].iter().take_while(|note| note.end <= part.end) {
            text += &edits.apply(markdown, &(at..note.start.max(at)));
            at = at.max(note.end);
        }
        text += &edits.apply(markdown, &(at..part.end));
        let from = self.marks.partition_point(|(at, _)| *at < part.start);
        let marks = self.marks[from..].iter().take_while(|(at, _)| *at < part.end);
        let needed = IndexSet::<_>::from_iter(marks.map(|(_, note)| &self.notes[*note]));
        let written = |note| format!("\n\n{}", edits.apply(markdown, note).trim_end());
        (text, needed.into_iter().map(written).collect())
    }
}
