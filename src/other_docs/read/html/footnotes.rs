//! Footnotes, which each generator marks in its own way.

use indexmap::IndexSet;
use scraper::ElementRef;

use super::blocks::prefixed;
use super::{Converter, attribute, has_class, selector};
use crate::book::address::decode;

/// The id of the note that a link leads to, if it is a note's mark.
pub fn marked(link: ElementRef) -> Option<String> {
    let parent = link.parent().and_then(ElementRef::wrap);
    let is_mark = |element: ElementRef| {
        has_class(element, &["footnote-ref", "footnote-reference", "footnote"])
            || attribute(element, "role") == Some("doc-noteref")
            || attribute(element, "data-footnote-ref").is_some()
    };
    let is_mark =
        is_mark(link) || parent.is_some_and(|sup| sup.value().name() == "sup" && is_mark(sup));
    Some(decode(link.attr("href")?.strip_prefix('#').filter(|_| is_mark)?))
}

/// The ids of the page's notes, in the order of their first marks.
pub fn ids(main: ElementRef) -> IndexSet<String> {
    main.select(selector!("a[href^='#']")).filter_map(marked).collect()
}

/// A note's own number, its way back, and what sets the notes off from the page.
pub fn is_chrome(element: ElementRef) -> bool {
    let is_in = |classes| {
        element.parent().and_then(ElementRef::wrap).is_some_and(|parent| has_class(parent, classes))
    };
    attribute(element, "role") == Some("doc-backlink")
        || attribute(element, "data-footnote-backref").is_some()
        || has_class(element, &["footnote-backref", "reversefootnote", "footnote-definition-label"])
        || (has_class(element, &["label", "backrefs"]) && is_in(&["footnote"]))
        || (element.value().name() == "hr" && is_in(&["footnote", "footnotes"]))
}

impl Converter {
    fn note_number(&self, id: &str) -> Option<usize> {
        Some(self.note_ids.get_index_of(id)? + 1)
    }

    /// Markdown's own mark, for a link to a note or for a `<sup>` around one.
    pub fn note_mark(&self, element: ElementRef) -> Option<String> {
        let link = match element.value().name() {
            "sup" => element.child_elements().next()?,
            _ => element,
        };
        Some(format!("[^{}]", self.note_number(&marked(link)?)?))
    }

    /// Sets a note aside for the end of the page, and tells whether the element was one.
    pub fn take_note(&mut self, element: ElementRef) -> bool {
        let Some(number) = attribute(element, "id").and_then(|id| self.note_number(id)) else {
            return false;
        };
        let text = self.blocks(element).join("\n\n");
        self.footnotes.push(prefixed(&text, &format!("[^{number}]: "), "    "));
        true
    }
}
