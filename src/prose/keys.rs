//! Moves the sections of an answer into keys. A page shows its keys above its body, so only the first
//! sections can move: from the first one that cannot, all stays in the body, in the source's order.

use super::steps;
use crate::book::labels::SectionKind;
use crate::book::sections::{Block, BlockKind, Section, sections};
use crate::book::{Message, Step};
use crate::markdown::plain;
use crate::text::one_line;

/// Longer prose is a discussion, which reads better in the body.
const CAUSE_BYTES: usize = 1200;
const SYMPTOMS_BYTES: usize = 2400;
const SUMMARY_BYTES: usize = 200;

#[derive(Default)]
pub struct Keys {
    pub summary: Option<String>,
    pub symptoms: Vec<String>,
    pub cause: Option<String>,
    pub works: Vec<Step>,
    pub doesnt_work: Vec<Step>,
    /// Where the sections start that stay.
    pub end: usize,
}

/// `must_stay` is asked of each section's text.
pub fn lift(
    markdown: &str,
    messages: &[Message],
    has_codes: bool,
    must_stay: impl Fn(&str) -> bool,
) -> Keys {
    let mut sections = sections(markdown);
    let end = after_bare_messages(markdown, &mut sections, messages);
    let may_move = |section: &&Section| {
        let typed = &markdown[section.span.clone()];
        !typed.contains("[^") && !typed.contains("<a ") && !must_stay(typed)
    };
    let movable = sections.iter().take_while(may_move).count();
    first_sections(markdown, &sections, movable, has_codes)
        .unwrap_or(Keys { end, ..Keys::default() })
}

impl Keys {
    /// For an entry that has a summary already.
    pub fn keep_summary_as_text(&mut self) {
        self.symptoms.splice(..0, self.summary.take());
    }

    pub fn symptoms(&self) -> Option<String> {
        (!self.symptoms.is_empty()).then(|| self.symptoms.join("\n\n"))
    }
}

/// Takes away the blocks at the very start that hold a message and nothing else, since the page shows
/// them as its error. Gives the offset after them.
fn after_bare_messages(markdown: &str, sections: &mut Vec<Section>, messages: &[Message]) -> usize {
    let is_bare = |block: &Block| {
        let text = match &block.kind {
            BlockKind::Code { code, .. } => code.trim(),
            _ => markdown[block.span.clone()].trim().trim_start_matches("> ").trim_matches('`'),
        };
        messages.iter().any(|message| *message.text == *text)
    };
    let bare = sections[0].blocks.iter().take_while(|block| is_bare(block)).count();
    let mut start = sections[0].blocks.drain(..bare).next_back().map_or(0, |last| last.span.end);
    if let [first, second, ..] = &sections[..]
        && first.blocks.is_empty()
        && matches!(second.label, Some(SectionKind::Error | SectionKind::Symptom))
        && second.blocks.iter().all(is_bare)
    {
        start = sections.remove(1).span.end;
    }
    start
}

/// `None` if neither a cause nor a fix can move, since the symptoms alone gain nothing by it.
fn first_sections(
    markdown: &str,
    all: &[Section],
    movable: usize,
    is_code_page: bool,
) -> Option<Keys> {
    let is_advice = |section: &&Section| section.label.is_some_and(SectionKind::is_advice);
    let answer = all.iter().position(|section| section.is_answer() || is_advice(&section));
    let (problem, mut rest) = all.split_at(answer.filter(|at| *at < movable)?);
    // An answer does not show the symptoms.
    let qualifies = |section: &Section| section.blocks.iter().any(|it| it.qualifies(markdown));
    if problem.iter().any(|section| section.cautions(markdown) || qualifies(section)) {
        return None;
    }
    let is_cause = |section: &&Section| section.label == Some(SectionKind::Cause);
    // Where there are several causes, each goes with its own fix.
    if rest[1..].iter().any(|section| is_cause(&section)) {
        return None;
    }
    let mut lifted = Keys::default();
    for section in problem.iter().filter(|section| !section.blocks.is_empty()) {
        let text = prose(markdown, section, SYMPTOMS_BYTES)
            .filter(|_| section.label != Some(SectionKind::Other))?;
        let is_sentence = text.len() <= SUMMARY_BYTES && one_line(&plain(&text)) == one_line(&text);
        match section.label {
            // The page of a code opens with what the code means.
            None if is_code_page && problem.len() == 1 && !is_cause(&&rest[0]) => {
                lifted.cause = Some(text)
            }
            None if is_sentence && problem.len() > 1 => lifted.summary = Some(one_line(&text)),
            _ => lifted.symptoms.push(text),
        }
    }
    if let Some(cause) = rest.first().filter(is_cause) {
        lifted.cause = Some(prose(markdown, cause, CAUSE_BYTES)?);
        rest = &rest[1..];
    }
    let (advice, after) = rest.split_at(rest.iter().take_while(is_advice).count());
    // An answer shows the steps without the body, so that must not go on about them.
    let goes_on = |section: &Section| {
        is_advice(&section)
            || section.label == Some(SectionKind::Error)
            || section.title.to_lowercase().contains("note")
            || section.blocks.iter().any(|block| block.warns(markdown))
    };
    let is_free = all.len() - after.len() <= movable && !after.iter().any(goes_on);
    if let Some(steps) = steps::of(markdown, advice).filter(|_| is_free) {
        (lifted.works, lifted.doesnt_work) = steps;
        rest = after;
    }
    lifted.end = rest.first().map_or(markdown.len(), |section| section.span.start);
    (lifted.cause.is_some() || !lifted.works.is_empty()).then_some(lifted)
}

/// A section's text, if it is short and has no headings, and its label says no more than our own.
fn prose(markdown: &str, section: &Section, most_bytes: usize) -> Option<String> {
    let end = section.blocks.last()?.span.end;
    // An indented block's span starts after its indent.
    let start = markdown[..section.blocks[0].span.start].trim_end_matches(' ').len();
    let text = match section.blocks[0].kind {
        BlockKind::Code { .. } => markdown[start..end].trim_end(),
        _ => markdown[start..end].trim(),
    };
    let is_plain = section.label.is_none() || SectionKind::of(&section.title).is_some();
    let has_headings = section.blocks.iter().any(|block| block.kind == BlockKind::Heading);
    (is_plain && !has_headings && text.len() <= most_bytes).then(|| text.to_owned())
}
