//! Finds what programs print, in an answer's code blocks, quotes, heading and prose.

mod annotations;
mod codes;
mod lines;
mod output;
mod phrases;
mod shared;
mod wrapped;

use pulldown_cmark::{Event, Tag, TagEnd};

use super::questions::Part;
use crate::book::Message;
use crate::book::labels::SectionKind;
use crate::book::sections::{BlockKind, Section, code_block, sections};
use crate::compile::{self, KnownMessage};
use crate::limits::{MESSAGE_BYTES, MESSAGES_PER_ENTRY};
use crate::markdown::{parser, text_of};
use crate::output::tokens;
use crate::text::regex;
pub use codes::opening as opening_code;
use output::Introduction;
pub use phrases::as_printed;
use phrases::{Flat, Setting};
use wrapped::Wrapped;

#[derive(Default)]
pub struct Identifiers {
    pub messages: Vec<Message>,
    pub codes: Vec<String>,
}

/// A message, as one answer has it.
pub struct Quoted {
    text: String,
    /// Its wording tells it from other programs' errors, whatever its values.
    is_telling: bool,
    /// It is named in passing, in a sentence or in the fix.
    is_aside: bool,
    /// It has only lines that other answers have too.
    is_wrapper: bool,
    /// What a tool printed around it, as around the page's other errors.
    wrapped: Option<Wrapped>,
}

impl Quoted {
    fn new(text: String, is_aside: bool) -> Self {
        Self {
            is_telling: is_telling(&text, false),
            text,
            is_aside,
            is_wrapper: false,
            wrapped: None,
        }
    }

    /// A terse message, or a wrapper, is told from others only by its names and numbers.
    fn message(&self) -> Message {
        let literal = self.is_wrapper || !self.is_telling;
        Message { text: self.text.clone().into(), literal, ..Message::default() }
    }
}

/// For each part of a page.
pub fn of_page(markdown: &str, parts: &[Part]) -> Vec<Identifiers> {
    let text = |part: &Part| &markdown[part.body.clone()];
    let lists_errors =
        regex!(r"(?i)^(?:\w+ )?errors(?: and \w+)?$|error (?:messages|reference|codes|types)");
    let lists_errors = parts.first().is_some_and(|top| lists_errors.is_match(&top.title));
    let quoted = |part: &Part| {
        let mut heading = in_heading(part.heading.as_ref().unwrap_or(&part.title));
        let title = phrases::without_ornament(&part.title);
        if heading.is_empty() && lists_errors && phrases::may_be_printed(title) {
            heading.extend(Some(as_printed(title)).filter(|text| is_usable(text)));
        }
        let mut all = in_text(text(part), &sections(text(part)));
        all.extend(heading.into_iter().map(|text| Quoted::new(text, false)));
        all
    };
    let mut all: Vec<_> =
        parts.iter().map(|part| if part.is_topic { Vec::new() } else { quoted(part) }).collect();
    shared::drop_others(&mut all);
    shared::trim(&mut all);
    let general = wrapped::for_any_name(parts, &all);
    let found = |((part, quoted), general): ((&Part, Vec<Quoted>), Vec<Message>)| Identifiers {
        messages: distinct(&quoted).into_iter().chain(general).take(MESSAGES_PER_ENTRY).collect(),
        codes: if part.is_topic { Vec::new() } else { codes::of(part, text(part), lists_errors) },
    };
    parts.iter().zip(all).zip(general).map(found).collect()
}

pub fn in_heading(markdown: &str) -> Vec<String> {
    // As a paragraph, "1. Why" would be a list.
    let heading = format!("# {markdown}");
    let mut flat = Flat::default();
    parser(&heading).for_each(|event| flat.add(&event));
    phrases::find(&flat, Setting::Heading).into_iter().filter(|text| is_usable(text)).collect()
}

pub fn in_text(markdown: &str, sections: &[Section]) -> Vec<Quoted> {
    let mut messages = Vec::new();
    let mut flat = Flat::default();
    let mut introduction = Introduction::None;
    let mut events = parser(markdown).into_offset_iter();
    while let Some((event, span)) = events.next() {
        if !is_block_edge(&event) {
            flat.add(&event);
            continue;
        }
        let section = &sections[sections.partition_point(|one| one.span.start <= span.start) - 1];
        let is_fix = section.label.is_some_and(SectionKind::is_fix);
        if !flat.is_empty() {
            let phrases = phrases::find(&flat, if is_fix { Setting::Fix } else { Setting::Prose });
            messages.extend(phrases.into_iter().map(|text| Quoted::new(text, true)));
            introduction = introduction.after(&std::mem::take(&mut flat).text());
        }
        let opens = section.blocks.first().is_some_and(|first| first.span.start == span.start);
        match section.label {
            Some(SectionKind::Error) if opens => introduction = Introduction::Labelled,
            Some(SectionKind::Symptom) if opens => introduction = Introduction::Symptom,
            _ => {}
        }
        let found = match event {
            Event::Start(Tag::CodeBlock(kind)) => {
                let inside = events.by_ref().map(|(event, _)| event);
                let code = text_of(inside.take_while(|event| matches!(event, Event::Text(_))));
                let BlockKind::Code { language, code } = code_block(&kind, code) else { continue };
                let remarks = annotations::in_code(&code).into_iter();
                messages.extend(remarks.map(|text| Quoted::new(text, true)));
                output::in_block(&code, &language, introduction)
            }
            Event::Start(Tag::BlockQuote(None)) => {
                let Some(message) = output::in_quote(&markdown[span.clone()], introduction, opens)
                else {
                    continue;
                };
                events.by_ref().find(|(event, at)| matches!(event, Event::End(_)) && *at == span);
                vec![message]
            }
            _ => continue,
        };
        introduction = introduction.after_block(!found.is_empty());
        messages.extend(found.into_iter().map(|text| Quoted::new(text, is_fix)));
    }
    messages.retain(|message| message.is_telling || is_telling_as_typed(&message.text));
    messages.truncate(MESSAGES_PER_ENTRY);
    messages
}

fn is_block_edge(event: &Event) -> bool {
    let end = match event {
        Event::Start(tag) => tag.to_end(),
        Event::End(end) => *end,
        _ => return false,
    };
    !matches!(end, TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link | TagEnd::Image)
}

/// As against one that would claim other programs' errors.
fn is_usable(text: &str) -> bool {
    is_telling(text, false) || is_telling_as_typed(text)
}

/// By a path, a file or an option in it.
fn is_telling_as_typed(text: &str) -> bool {
    regex!(r"/|\w\.[a-z]{1,3}\b| -\w").is_match(text) && is_telling(text, true)
}

fn is_telling(text: &str, literal: bool) -> bool {
    let message = KnownMessage { text, literal, ..KnownMessage::default() };
    text.len() <= MESSAGE_BYTES && !compile::as_typed(&message).is_too_generic()
}

/// Without those that another one holds.
fn distinct(messages: &[Quoted]) -> Vec<Message> {
    let words: Vec<_> = messages.iter().map(|message| tokens::ids(&message.text)).collect();
    let is_held = |at: usize, other: usize| {
        (other < at || words[at] != words[other]) && tokens::holds(&words[other], &words[at])
    };
    let is_own = |at: &usize| !(0..words.len()).any(|other| is_held(*at, other));
    (0..messages.len()).filter(is_own).map(|at| messages[at].message()).collect()
}
