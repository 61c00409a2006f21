//! Cuts prose into its labelled sections, and those into blocks.

use pulldown_cmark::{CodeBlockKind, Event, Tag};

use super::labels::SectionKind;
use super::{Span, shell};
use crate::markdown::headings::HeadingName;
use crate::markdown::{parser, text_of};
use crate::text::{captures, regex};

#[derive(PartialEq)]
pub enum BlockKind {
    Paragraph,
    Heading,
    /// A section's own heading, or its words in bold.
    Label(SectionKind),
    Code {
        language: String,
        code: String,
    },
    /// A list, a quote, a table, a rule or HTML.
    Other,
}

pub struct Block {
    pub kind: BlockKind,
    pub span: Span,
}

#[derive(Default)]
pub struct Section {
    /// The first section has none.
    pub label: Option<SectionKind>,
    /// The label as it was worded.
    pub title: String,
    /// With the label.
    pub span: Span,
    pub blocks: Vec<Block>,
}

impl Block {
    pub fn is_heading(&self) -> bool {
        matches!(self.kind, BlockKind::Heading | BlockKind::Label(_))
    }

    pub fn is_fix_label(&self) -> bool {
        matches!(self.kind, BlockKind::Label(label) if label.is_fix())
    }

    /// Whether it sets a limit to the advice around it.
    pub fn warns(&self, markdown: &str) -> bool {
        let warning = regex!(concat!(
            r"(?i)^\W*(?:note|but|however|important)\b|\b(?:warning|caution|careful|beware|danger\w*|",
            r"(?:in)?secur\w+|unsafe|risks?|lose|loss|only (?:if|when)|not recommended|do not|don't|never)\b"
        ));
        !matches!(self.kind, BlockKind::Code { .. })
            && warning.is_match(&markdown[self.span.clone()])
    }
}

impl Section {
    /// An author's own warning has that label too.
    pub fn is_error(&self) -> bool {
        self.label == Some(SectionKind::Error) && !self.title.eq_ignore_ascii_case("warning")
    }

    pub fn is_answer(&self) -> bool {
        self.label.is_some_and(SectionKind::is_answer)
    }

    /// Without its label. `None` if it has nothing else.
    pub fn text(&self) -> Option<Span> {
        Some(self.blocks.first()?.span.start..self.blocks.last()?.span.end)
    }
}

/// A section starts at a heading that is a label, or at a paragraph that opens with one in bold.
pub fn sections(markdown: &str) -> Vec<Section> {
    let mut sections = Vec::new();
    let mut current = Section::default();
    let mut events = parser(markdown).into_offset_iter();
    while let Some((event, mut span)) = events.next() {
        let start = span.start;
        let mut depth = usize::from(matches!(event, Event::Start(_)));
        let mut inside = Vec::new();
        while depth > 0
            && let Some((inner, _)) = events.next()
        {
            depth += usize::from(matches!(inner, Event::Start(_)));
            depth -= usize::from(matches!(inner, Event::End(_)));
            inside.push(inner);
        }
        let mut title = None;
        let kind = match event {
            Event::Start(Tag::CodeBlock(kind)) => code_block(&kind, text_of(inside.into_iter())),
            Event::Start(Tag::Heading { .. }) => {
                let name = HeadingName::read(inside.into_iter());
                title = SectionKind::opening(&name.text).map(|label| (label, name.text));
                span.start = if title.is_some() { span.end } else { start };
                BlockKind::Heading
            }
            Event::Start(Tag::Paragraph) => {
                let bold = regex!(r"^(?:\*\*|__)([^*_\n]+)(?:\*\*|__):?\s*");
                let bold = captures(bold, &markdown[span.clone()]);
                if let Some(bold) = bold
                    && let Some(label) = SectionKind::of(&bold[1])
                {
                    title = Some((label, bold[1].trim_end_matches(':').to_owned()));
                    span.start += bold[0].len();
                }
                BlockKind::Paragraph
            }
            _ => BlockKind::Other,
        };
        if let Some((label, title)) = title {
            current.span.end = start;
            let next =
                Section { label: Some(label), title, span: start..start, blocks: Vec::new() };
            sections.push(std::mem::replace(&mut current, next));
        }
        if !span.is_empty() {
            current.blocks.push(Block { kind, span });
        }
    }
    current.span.end = markdown.len();
    sections.push(current);
    sections
}

/// Whether a text has a cause or a fix under such a label.
pub fn has_answer(markdown: &str) -> bool {
    sections(markdown).iter().any(Section::is_answer)
}

pub fn code_block(kind: &CodeBlockKind, code: String) -> BlockKind {
    let tag = if let CodeBlockKind::Fenced(tag) = kind { &**tag } else { "" };
    match shell::language_of(tag) {
        // A message typed on the fence's own line is read as its tag.
        language if language == "error" && tag.contains(' ') => {
            BlockKind::Code { language, code: format!("{tag}\n{code}") }
        }
        language => BlockKind::Code { language, code },
    }
}
