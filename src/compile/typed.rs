//! A message as its author typed it, cleaned, and with a [`HOLE`] for each placeholder.

use super::assemble::{self, Marked};
use super::blanks;
use crate::output::clean::clean_text;
use crate::output::values::HOLE;
use crate::output::values::{self, Marks};
use crate::placeholder;
use crate::text::without_rules;

pub struct Typed {
    pub text: String,
    /// Of the placeholders; empty for those that have none.
    pub names: Vec<String>,
    /// It has `%s` or `<*>`, so it comes from a catalogue, which marks all that varies.
    pub is_format: bool,
    /// How many fixed words it has.
    length: usize,
}

impl Typed {
    pub fn new(message: &str) -> Self {
        let cleaned = clean_text(&without_rules(message));
        let mut text = String::new();
        let mut names = Vec::new();
        let mut end = 0;
        for found in placeholder::find(&cleaned) {
            text.push_str(&cleaned[end..found.span.start]);
            text.push(HOLE);
            names.push(found.name.unwrap_or_default().to_owned());
            end = found.span.end;
        }
        text.push_str(&cleaned[end..]);
        let length = assemble::length(&text, &values::plain(&text));
        Self { is_format: names.iter().any(String::is_empty), text, names, length }
    }

    /// With a hole for each blank that a manual leaves in its own way: `<file name>`, `{id}`, `…`.
    pub fn with_blanks(self) -> Self {
        if self.is_format {
            return self;
        }
        let mut given = self.names.iter().cloned();
        let mut names = Vec::new();
        let mut text = String::new();
        let mut end = 0;
        for blank in blanks::find(&self.text) {
            let before = &self.text[end..blank.start];
            names.extend(given.by_ref().take(before.matches(HOLE).count()));
            names.push(String::new());
            text.push_str(before);
            text.push(HOLE);
            end = blank.end;
        }
        text.push_str(&self.text[end..]);
        names.extend(given);
        Self { text, names, ..self }
    }

    pub fn marked<'a>(&'a self, text: &'a str, marks: Marks) -> Marked<'a> {
        let Self { names, is_format, length, .. } = self;
        Marked { names, is_format: *is_format, length: *length, ..Marked::new(text, marks) }
    }
}
