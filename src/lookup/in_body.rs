//! What an answer takes from the body of an entry that has no `works`.

use super::Catalog;
use crate::book::strings::Strings;
use crate::book::{Entry, Span};
use crate::markdown::links;

/// As Markdown that needs nothing else of the body.
#[derive(Default)]
pub struct InBody {
    pub cause: Option<String>,
    /// With a mark wherever something is left out.
    pub fix: String,
}

impl InBody {
    pub fn of(entry: &Entry, catalog: &Catalog) -> Self {
        let Some(excerpt) = entry.excerpt() else { return Self::default() };
        // Other docs' links lead from the site. A book's own lead from a file, which is not known here.
        let whole =
            |url: &str| if entry.is_elsewhere() { catalog.url(url) } else { url.to_owned() };
        let edits = links::change(&entry.body, |_, url, _| Some(whole(url)));
        let text = |span: &Span| {
            // An indented block's span starts after its indent.
            let start = entry.body[..span.start].trim_end_matches(' ').len();
            edits.apply(&entry.body, &(start..span.end)).trim_end().to_owned()
        };
        let mut fix = Vec::from_iter(excerpt.parts.iter().map(text)).join("\n\n[…]\n\n");
        for (name, holds) in [("for_example", excerpt.is_example), ("goes_on", excerpt.is_cut)] {
            if holds {
                fix += &format!("\n\n**{}**", Strings::english().say(name, &[]));
            }
        }
        Self { cause: excerpt.cause.as_ref().map(text), fix }
    }
}
