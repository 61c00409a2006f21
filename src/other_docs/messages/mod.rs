//! The messages and codes of a page's questions. Each question shows something about the others'.

mod shared;
mod wrapped;

use super::questions::Part;
use crate::book::Message;
use crate::limits::MESSAGES_PER_ENTRY;
use crate::prose::codes;
use crate::prose::messages::{self, Quoted};
use crate::text::regex;

#[derive(Default)]
pub struct Identifiers {
    pub messages: Vec<Message>,
    pub codes: Vec<String>,
    /// Some of them are more than a guess.
    pub is_sure: bool,
}

/// For each part of a page.
pub fn of_page(markdown: &str, parts: &[Part]) -> Vec<Identifiers> {
    let text = |part: &Part| &markdown[part.body.clone()];
    let lists_errors =
        regex!(r"(?i)^(?:\w+ )?errors(?: and \w+)?$|error (?:messages|reference|codes|types)");
    let lists_errors = parts.first().is_some_and(|top| lists_errors.is_match(&top.title));
    let quoted = |part: &Part| match part.is_topic {
        true => Vec::new(),
        false => messages::of_answer(
            part.heading.as_ref().unwrap_or(&part.title),
            text(part),
            lists_errors,
        ),
    };
    let mut all = Vec::from_iter(parts.iter().map(quoted));
    shared::drop_others(&mut all);
    let wrapped = shared::trim(&mut all);
    let general = wrapped::for_any_name(parts, &wrapped);
    let found = |((part, quoted), general): ((&Part, Vec<Quoted>), Vec<Message>)| {
        let codes = match part.is_topic {
            true => Vec::new(),
            false => codes::of(&part.title, part.heading.as_deref(), text(part), lists_errors),
        };
        let messages = messages::distinct(&quoted).into_iter().chain(general);
        Identifiers {
            is_sure: !codes.is_empty() || quoted.iter().any(Quoted::is_sure),
            messages: messages.take(MESSAGES_PER_ENTRY).collect(),
            codes,
        }
    };
    parts.iter().zip(all).zip(general).map(found).collect()
}
