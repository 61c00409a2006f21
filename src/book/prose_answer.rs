//! Entries that are written as prose: which part of the body an answer shows, and which messages the
//! prose already quotes. An answer may leave text out, but never so that the rest says something else.

use super::labels::SectionKind;
use super::sections::{Block, BlockKind, Section, sections};
use super::{Entry, Message, Span};
use crate::limits::ANSWER_BYTES;
use crate::markdown::plain;
use crate::output::tokens::{holds, ids};
use crate::text::regex;

/// A longer cause, or a longer way to the error, would push the fix out of sight.
const CAUSE_BYTES: usize = 900;
/// Past the opening, an error is left out only if it is longer, since the text may speak of its details.
const ERROR_BYTES: usize = 400;
/// A paragraph this short only leads to a message: "You may see:", "or, on Windows:".
const LEAD_BYTES: usize = 100;

/// What an answer shows of a body.
#[derive(Default)]
pub struct Excerpt {
    /// A labelled cause, without its label.
    pub cause: Option<Span>,
    /// Runs of whole blocks. Between two of them, the error or its symptoms are left out.
    pub parts: Vec<Span>,
    /// Its commands mend the page's own example of the error.
    pub is_example: bool,
    /// The body goes on after it.
    pub is_cut: bool,
}

impl Entry {
    /// For an entry that has no `works`.
    pub fn excerpt(&self) -> Option<Excerpt> {
        if !self.works.is_empty() || self.body.is_empty() {
            return None;
        }
        let sections = sections(&self.body);
        let is_fix = |section: &Section| section.label.is_some_and(SectionKind::is_fix);
        let fix = sections.iter().position(is_fix);
        if fix.is_none() && self.cause.is_none() {
            return Some(self.of_blocks(self.past_symptoms(&with_labels(sections))));
        }
        let caution = sections.iter().position(|section| section.cautions(&self.body));
        let start = fix.into_iter().chain(caution).min()?;
        let cause = sections[..start].iter().rfind(|one| one.label == Some(SectionKind::Cause));
        let cause = cause.and_then(Section::text).filter(|text| text.len() <= CAUSE_BYTES);
        let above = sections[..start].iter().flat_map(|section| &section.blocks);
        let is_shown =
            |block: &Block| cause.as_ref().is_some_and(|it| it.contains(&block.span.start));
        let notes = above.filter(|block| block.qualifies(&self.body) && !is_shown(block));
        let notes = Vec::from_iter(notes.map(|block| block.span.clone()));
        let mut excerpt = self.of_blocks(&with_labels(sections.into_iter().skip(start)));
        excerpt.parts.splice(..0, notes);
        Some(Excerpt { cause, ..excerpt })
    }

    /// The reader knows what they saw, so an answer starts at the next heading, if there is one.
    fn past_symptoms<'b>(&self, blocks: &'b [Block]) -> &'b [Block] {
        let is_symptom = |block: &Block| {
            matches!(block.kind, BlockKind::Label(SectionKind::Symptom | SectionKind::Error))
        };
        let is_other = |block: &Block| block.is_heading() && !is_symptom(block);
        let has_symptoms = blocks.iter().find(|block| block.is_heading()).is_some_and(is_symptom);
        if let Some(next) = blocks.iter().position(is_other).filter(|_| has_symptoms) {
            return &blocks[next..];
        }
        let first = blocks.iter().position(|block| self.quotes_error(block)).unwrap_or(0);
        let above: usize = blocks[..first].iter().map(|block| block.span.len()).sum();
        let has_more = blocks[first..].iter().any(|block| !self.quotes_error(block));
        let is_needed = !has_more || blocks[..first].iter().any(|block| self.names_example(block));
        if above > CAUSE_BYTES && !is_needed { &blocks[first..] } else { blocks }
    }

    fn of_blocks(&self, blocks: &[Block]) -> Excerpt {
        let errors = Vec::from_iter(blocks.iter().map(|block| self.quotes_error(block)));
        let is_error = |at: usize| errors.get(at) == Some(&true);
        let is_example = |at: usize| is_error(at + 1) && self.names_example(&blocks[at]);
        let is_lead =
            |at: usize| is_error(at + 1) && blocks[at].span.len() <= LEAD_BYTES && !is_example(at);
        let is_opening =
            |at: &usize| is_error(*at) || (is_lead(*at) && !blocks[*at].is_fix_label());
        let opening = (0..blocks.len()).take_while(is_opening).count();
        // A sentence may run on around the error: "If you see …, then try this".
        let runs_on = |block: &Block| {
            block.kind == BlockKind::Paragraph
                && regex!(r"^\(?\p{Ll}+[ ,]").is_match(&self.body[block.span.clone()])
        };
        let opening = if blocks.get(opening).is_some_and(runs_on) { 0 } else { opening };
        let is_left_out = |at: usize| is_error(at) && blocks[at].span.len() > ERROR_BYTES;
        let mut shown = Vec::from_iter((opening..blocks.len()).filter(|&at| !is_left_out(at)));
        let fitting = self.fitting(&Vec::from_iter(shown.iter().map(|&at| &blocks[at])));
        let is_cut = fitting < shown.len();
        shown.truncate(fitting);

        let span = |run: &[usize]| blocks[run[0]].span.start..blocks[run[run.len() - 1]].span.end;
        let mut parts = Vec::from_iter(shown.chunk_by(|a, b| a + 1 == *b).map(span));
        // An empty part keeps the mark for an error that the last words lead to.
        if let Some(&last) = shown.last().filter(|&&last| is_left_out(last + 1) && !is_cut) {
            parts.push(blocks[last].span.end..blocks[last].span.end);
        }
        let mut from_example = shown.iter().skip_while(|&&at| !is_example(at));
        let is_example = from_example.any(|&at| !is_error(at) && self.has_code(&blocks[at]));
        Excerpt { cause: None, parts, is_example, is_cut }
    }

    /// How many blocks an answer has room for. Code stays with the words that lead to it, and with
    /// all that is said of it afterwards, since that may be a warning.
    fn fitting(&self, blocks: &[&Block]) -> usize {
        let mut fitting = 0;
        let (mut bytes, mut is_after_code) = (0, false);
        for (at, block) in blocks.iter().enumerate() {
            bytes += block.span.len();
            if bytes > ANSWER_BYTES {
                break;
            }
            is_after_code = self.has_code(block) || (is_after_code && !block.is_heading());
            let leads_on = |block: &Block| {
                block.is_heading() || self.body[block.span.clone()].trim_end().ends_with(':')
            };
            let may_end = blocks.get(at + 1).is_none_or(|next| {
                let is_new = !is_after_code || leads_on(next);
                !leads_on(block) && is_new && !next.warns(&self.body)
            });
            if may_end {
                fitting = at + 1;
            }
        }
        fitting
    }

    fn has_code(&self, block: &Block) -> bool {
        matches!(block.kind, BlockKind::Code { .. })
            || self.body[block.span.clone()].contains("```")
    }

    fn names_example(&self, block: &Block) -> bool {
        let names = regex!(r"(?i)\b(?:for (?:example|instance)|(?:an|this) example)\b");
        block.kind == BlockKind::Paragraph && names.is_match(&self.body[block.span.clone()])
    }

    fn quotes_error(&self, block: &Block) -> bool {
        let text = &self.body[block.span.clone()];
        let is_quote = text.starts_with('>') && !text.starts_with("> [!");
        (is_quote || matches!(block.kind, BlockKind::Code { .. })) && {
            let words = ids(text);
            self.errors.iter().any(|message| message.stands_in(&words))
        }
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

/// The blocks of some sections, with a block for each label. A label in bold stays in its paragraph.
fn with_labels(sections: impl IntoIterator<Item = Section>) -> Vec<Block> {
    let mut all = Vec::new();
    for Section { label, span, blocks, .. } in sections {
        let end = blocks.first().map_or(span.end, |first| first.span.start);
        all.extend(
            label.map(|label| Block { kind: BlockKind::Label(label), span: span.start..end }),
        );
        all.extend(blocks);
    }
    all
}

impl Message {
    pub fn stands_in(&self, words: &[u32]) -> bool {
        let own = if words.is_empty() { Vec::new() } else { ids(&self.text) };
        !own.is_empty() && holds(words, &own)
    }
}
