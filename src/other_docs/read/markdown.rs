//! A Markdown or MDX file, with any generator's front matter.

use serde_json::{Map, Value};

use super::dialects;
use crate::book::sections::with_labels_apart;
use crate::load::front_matter;
use crate::other_docs::Page;
use crate::source::Source;
use crate::text::regex;

pub fn page(source: &Source) -> Page {
    let mut notes = Vec::new();
    // Hugo's may be an object of JSON.
    let mut json = serde_json::Deserializer::from_str(&source.text).into_iter();
    if let Some(Ok(Value::Object(front_matter))) = json.next() {
        let markdown =
            with_labels_apart(&dialects::convert(&source.text[json.byte_offset()..], &mut notes));
        return Page { front_matter, markdown, notes, ..Page::default() };
    }
    let parsed =
        front_matter::parse(source, &mut Vec::new()).map(|(node, body)| (node.to_json(), body));
    let (front_matter, body) = match parsed {
        Ok((Value::Object(keys), body)) => (keys, &source.text[body]),
        Ok((Value::Null, body)) if body.start == 0 || !source.text[..body.start].contains('#') => {
            (Map::new(), &source.text[body])
        }
        _ if source.text.trim().is_empty() => (Map::new(), ""),
        // It may be a rule and some prose, so it stays as text.
        _ => {
            notes.push(
                "it starts like front matter that cannot be read, which was kept as text".into(),
            );
            (Map::new(), &source.text[..])
        }
    };
    let is_myst =
        regex!(r"(?m)\{(?:ref|doc)\}`|^\([\w.:/ -]+\)=$|^(?:```|:::)\{[a-z-]{4,}\}").is_match(body);
    let markdown = with_labels_apart(&dialects::convert(body, &mut notes));
    Page { front_matter, markdown, notes, is_myst, ..Page::default() }
}
