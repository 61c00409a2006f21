//! Tells a question from a heading that only names a subject.

use crate::markdown::plain;
use crate::prose::{codes, messages};
use crate::text::regex;

/// Whether a heading, as Markdown, is something that a reader would come with.
pub fn asks(heading: &str) -> bool {
    let text = plain(heading);
    text.ends_with(['?', '？'])
        || regex!(r"^(?:I|I'm|I’m|My) ").is_match(without_number(&text))
        || !messages::in_heading(heading).is_empty()
        || codes::opening(&text).is_some()
}

pub fn without_number(heading: &str) -> &str {
    let number = regex!(r"^(?:Q?[0-9]+(?:\.[0-9]+)*[.):]|Q[.:]) +").find(heading);
    &heading[number.map_or(0, |number| number.end())..]
}
