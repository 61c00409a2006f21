//! Finds what programs print, in an answer's heading, blocks of code, quotes and sentences.

mod annotations;
mod blocks;
pub mod lines;
mod phrases;
mod telling;

use pulldown_cmark::{Event, Tag, TagEnd};

use crate::book::Message;
use crate::book::labels::SectionKind;
use crate::book::sections::{BlockKind, Section, code_block, sections};
use crate::limits::MESSAGES_PER_ENTRY;
use crate::markdown::{parser, text_of};
use crate::output::tokens::{holds, ids};
use blocks::Lead;
pub use blocks::cut_to_length;
pub use phrases::as_printed;
use phrases::{Flat, Setting};
pub use telling::is_telling;

/// A heading of fewer words stands in a block by chance.
const COPIED_WORDS: usize = 4;

/// Why a text is taken for a message. The less sure that is, the more its words must tell.
#[derive(Clone, Copy, PartialEq)]
pub enum Evidence {
    /// A program's own label, or the author's word for a block.
    Output,
    /// The author quotes it in a heading or a sentence.
    Phrase,
    /// It only reads like one.
    Look,
}

/// A message, as one answer has it.
pub struct Quoted {
    pub text: String,
    pub evidence: Evidence,
    /// It is named in passing, in a sentence or in the fix.
    pub is_aside: bool,
    /// Only its names and numbers tell it from others.
    pub is_literal: bool,
    /// What must stand near an error that any program could print.
    pub with: Option<String>,
}

impl Quoted {
    /// `None` if it would claim other programs' errors.
    fn new(text: String, evidence: Evidence) -> Option<Self> {
        let text = phrases::with_placeholders(&text);
        let is_literal = !telling::is_enough(&text, evidence);
        let is_usable = !is_literal || telling::is_enough_as_typed(&text, evidence);
        let with = telling::wrapper_name(&text);
        is_usable.then_some(Self { text, evidence, is_aside: false, is_literal, with })
    }

    pub fn is_sure(&self) -> bool {
        self.evidence != Evidence::Look
    }
}

/// `lists_errors` if the page is a list of a program's errors.
pub fn of_answer(heading: &str, markdown: &str, lists_errors: bool) -> Vec<Quoted> {
    let sections = sections(markdown);
    let flat = Flat::of_heading(heading);
    let is_trouble = phrases::names_trouble(&flat.text());
    let mut all = in_text(markdown, &sections, is_trouble);
    let quoted = in_heading(heading);
    if let Some(title) = phrases::bare_heading(&flat).filter(|_| quoted.is_empty()) {
        let has_symptoms = sections.iter().any(|one| one.label == Some(SectionKind::Symptom));
        let words = ids(&title);
        let is_copy =
            |other: &Quoted| words.len() >= COPIED_WORDS && holds(&ids(&other.text), &words);
        // An author who quotes the error elsewhere has given it a title of their own.
        let is_alone = all.iter().all(|other| other.is_aside) && !has_symptoms;
        if all.iter().any(is_copy)
            || lines::announces(&title)
            || (lists_errors && phrases::is_statement(&title))
        {
            all.extend(Quoted::new(title, Evidence::Phrase));
        } else if is_alone && phrases::looks_printed(&title) {
            all.extend(Quoted::new(title, Evidence::Look));
        }
    }
    all.extend(quoted);
    all
}

/// Those that are sure.
pub fn in_heading(markdown: &str) -> Vec<Quoted> {
    let found = phrases::find(&Flat::of_heading(markdown), Setting::Heading);
    found.into_iter().filter_map(|text| Quoted::new(text, Evidence::Phrase)).collect()
}

/// `is_trouble` if the answer is known to be about a failure.
pub fn in_text(markdown: &str, sections: &[Section], is_trouble: bool) -> Vec<Quoted> {
    let mut messages = Vec::new();
    let mut add = |found: Vec<String>, evidence, is_aside| {
        let usable = found.into_iter().filter_map(|text| Quoted::new(text, evidence));
        messages.extend(usable.map(|quoted| Quoted { is_aside, ..quoted }));
    };
    let mut flat = Flat::default();
    let mut lead = Lead::None;
    let mut events = parser(markdown).into_offset_iter();
    while let Some((event, span)) = events.next() {
        if !is_block_edge(&event) {
            flat.add(&event);
            continue;
        }
        let section = &sections[sections.partition_point(|one| one.span.start <= span.start) - 1];
        let is_fix = section.label.is_some_and(SectionKind::is_advice);
        let is_error = section.is_error();
        if !flat.is_empty() {
            let paragraph = std::mem::take(&mut flat);
            let phrases =
                phrases::find(&paragraph, if is_fix { Setting::Fix } else { Setting::Prose });
            let is_all =
                is_error && matches!(section.blocks[..], [ref only] if only.span.end == span.end);
            if is_all && phrases.is_empty() {
                add(Vec::from_iter(phrases::bare_paragraph(&paragraph)), Evidence::Output, false);
            }
            add(phrases, Evidence::Phrase, !is_error);
            lead = lead.after(&paragraph.text(), is_trouble && !is_fix);
        }
        let opens = section.blocks.first().is_some_and(|first| first.span.start == span.start);
        match section.label {
            Some(SectionKind::Error) if opens || (is_error && lead == Lead::Spent) => {
                lead = Lead::Error
            }
            Some(SectionKind::Symptom) if opens => lead = Lead::Output,
            _ => {}
        }
        let found = match event {
            Event::Start(Tag::CodeBlock(kind)) => {
                let inside = events.by_ref().map(|(event, _)| event);
                let code = text_of(inside.take_while(|event| matches!(event, Event::Text(_))));
                let BlockKind::Code { language, code } = code_block(&kind, code) else { continue };
                add(annotations::in_code(&code), Evidence::Output, true);
                blocks::in_block(&code, &language, lead)
            }
            Event::Start(Tag::BlockQuote(None)) => {
                let Some(message) = blocks::in_quote(&markdown[span.clone()], lead, opens) else {
                    continue;
                };
                events.by_ref().find(|(event, at)| matches!(event, Event::End(_)) && *at == span);
                vec![(message, Evidence::Output)]
            }
            _ => continue,
        };
        lead = lead.after_block(!found.is_empty());
        for (text, evidence) in found {
            if !is_fix || evidence != Evidence::Look {
                add(vec![text], evidence, is_fix);
            }
        }
    }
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

/// Without those that another one holds, or a guess at a sure one. A heading that is a part of a block stays, since it is
/// the part that its author knows to be the same each time.
pub fn distinct(all: &[Quoted]) -> Vec<Message> {
    let words: Vec<_> = all.iter().map(|quoted| ids(&quoted.text)).collect();
    let is_held = |at: usize, other: usize| match words[at] == words[other] {
        true => other < at,
        false if all[at].is_sure() != all[other].is_sure() => {
            let overlap = holds(&words[at], &words[other]) || holds(&words[other], &words[at]);
            overlap && all[other].is_sure()
        }
        false => {
            let is_heading = all[at].evidence == Evidence::Phrase && !all[at].is_aside;
            !is_heading && holds(&words[other], &words[at])
        }
    };
    let is_own = |at: &usize| !(0..all.len()).any(|other| is_held(*at, other));
    let message = |Quoted { text, is_literal, with, .. }: &Quoted| Message {
        text: text.clone().into(),
        literal: *is_literal,
        with: Vec::from_iter(with.clone().map(Into::into)),
        ..Message::default()
    };
    (0..all.len()).filter(is_own).map(|at| message(&all[at])).take(MESSAGES_PER_ENTRY).collect()
}
