//! Entries that are written as prose: which part of the body an answer shows, and which messages the
//! prose already quotes.

use super::labels::SectionKind;
use super::sections::{Block, BlockKind, Section, sections};
use super::{Entry, Message, Span};
use crate::limits::ANSWER_BYTES;
use crate::markdown::plain;
use crate::output::tokens::{holds, ids};

/// An answer that has reached this length ends at the next place where it can.
const ENOUGH_BYTES: usize = 900;
/// A longer cause would push the fix out of sight.
const CAUSE_BYTES: usize = 700;
/// A paragraph this short between two messages only joins them: "or", "On Windows:".
const JOINING_BYTES: usize = 40;

impl Entry {
    /// The part of the body that says what to do, for an entry that has no `works`.
    pub fn fix_in_body(&self) -> Option<Span> {
        if !self.works.is_empty() || self.body.is_empty() {
            return None;
        }
        let sections = sections(&self.body);
        let is_fix = |section: &Section| section.label.is_some_and(SectionKind::is_fix);
        let Some(fix) = sections.iter().position(is_fix) else {
            let blocks: Vec<_> = sections.iter().flat_map(|section| &section.blocks).collect();
            return self.cause.is_none().then(|| self.after_messages(&blocks))?;
        };
        let blocks: Vec<_> = sections[fix..].iter().flat_map(|section| &section.blocks).collect();
        let cause = sections[..fix].last().filter(|before| {
            before.label == Some(SectionKind::Cause) && before.span.len() <= CAUSE_BYTES
        });
        Some(cause.unwrap_or(&sections[fix]).span.start..self.enough(&blocks)?.end)
    }

    /// Docs quote an error, and then say what to do about it. If nothing follows, they said it first.
    fn after_messages(&self, blocks: &[&Block]) -> Option<Span> {
        let is_message = |block: &&Block| {
            let is_quote = self.body[block.span.clone()].starts_with('>');
            (is_quote || matches!(block.kind, BlockKind::Code { .. })) && {
                let words = ids(&self.body[block.span.clone()]);
                self.errors.iter().any(|message| message.stands_in(&words))
            }
        };
        let Some(first) = blocks.iter().position(is_message) else { return self.enough(blocks) };
        let is_passed = |block: &&&Block| {
            is_message(block)
                || (block.kind == BlockKind::Paragraph && block.span.len() <= JOINING_BYTES)
        };
        let run = blocks[first..].iter().take_while(is_passed).count();
        let last = first + blocks[first..first + run].iter().rposition(is_message)?;
        let after = &blocks[last + 1..];
        let next = after.iter().position(is_message).unwrap_or(after.len());
        self.enough(&after[..next]).or_else(|| self.enough(&blocks[..first]))
    }

    /// The first blocks, up to one that does not lead into the next.
    fn enough(&self, blocks: &[&Block]) -> Option<Span> {
        let start = blocks.first()?.span.start;
        let mut end = None;
        for block in blocks.iter().take_while(|block| block.span.end - start <= ANSWER_BYTES) {
            let text = self.body[block.span.clone()].trim_end();
            let leads_in = block.kind == BlockKind::Heading || text.ends_with([':', '*']);
            if end.is_none() || !leads_in {
                end = Some(block.span.end);
            }
            if !leads_in && block.span.end - start >= ENOUGH_BYTES {
                break;
            }
        }
        Some(start..end?)
    }

    /// Those that a page must show by themselves, since its prose does not. A body that stands below
    /// the fixes comes too late for that.
    pub fn unquoted_messages(&self) -> Vec<&Message> {
        if self.is_elsewhere() {
            return Vec::new();
        }
        let mut words = self.symptoms.as_ref().map_or(Vec::new(), |text| ids(&plain(text)));
        if self.works.is_empty() && !self.errors.is_empty() && !self.body.is_empty() {
            words.extend([ids(&self.title), ids(&plain(&self.body))].concat());
        }
        self.errors.iter().filter(|message| !message.stands_in(&words)).collect()
    }
}

impl Message {
    pub fn stands_in(&self, words: &[u32]) -> bool {
        let own = if words.is_empty() { Vec::new() } else { ids(&self.text) };
        !own.is_empty() && holds(words, &own)
    }
}
