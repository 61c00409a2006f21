//! Cuts prose into its labelled sections, and those into blocks.

use pulldown_cmark::{CodeBlockKind, Event, Tag};
use regex::Regex;

use super::labels::SectionKind;
use super::{Span, shell};
use crate::markdown::edits::Edits;
use crate::markdown::headings::HeadingName;
use crate::markdown::{parser, text_of};
use crate::text::regex;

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
        self.says(markdown, warning) || self.tells_of_harm(markdown)
    }

    /// Stricter than [`Self::warns`], for text above a fix, where "warning" is mostly the symptom.
    fn tells_of_harm(&self, markdown: &str) -> bool {
        let harm = regex!(concat!(
            r"(?i)^> *\[!(?:warning|caution|important)\]|\b(?:caution|careful|beware|back (?:\w+ )?up|",
            r"make a backup|erases|wipes|destroys|irreversibl[ey]|cannot be undone|own risk)\b"
        ));
        self.says(markdown, harm)
    }

    /// Whether it says, above a fix, when that fix is not the one or not needed.
    pub fn qualifies(&self, markdown: &str) -> bool {
        let note =
            regex!(r"(?i)^\W*note\W*:|\b(?:is|was|been) (?:fixed|resolved) (?:in|since|as of)\b");
        self.says(markdown, note)
    }

    fn says(&self, markdown: &str, words: &Regex) -> bool {
        !matches!(self.kind, BlockKind::Code { .. }) && words.is_match(&markdown[self.span.clone()])
    }
}

impl Section {
    /// An author's own warning has that label too.
    pub fn is_error(&self) -> bool {
        self.label == Some(SectionKind::Error) && !self.title.eq_ignore_ascii_case("warning")
    }

    /// Whether a reader must see it before they try a fix that stands below it.
    pub fn cautions(&self, markdown: &str) -> bool {
        let is_prose = |block: &Block| block.kind == BlockKind::Paragraph;
        let is_warning = self.label == Some(SectionKind::Error) && !self.is_error();
        self.label == Some(SectionKind::InVain)
            || (is_warning && self.blocks.iter().all(is_prose))
            || self.blocks.iter().any(|block| block.tells_of_harm(markdown))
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
                if let Some((label, name, length)) = opening_label(&markdown[span.clone()]) {
                    title = Some((label, name.to_owned()));
                    span.start += length;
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

/// The label that a line opens with, its words, and its length with the space after it.
fn opening_label(line: &str) -> Option<(SectionKind, &str, usize)> {
    let found =
        regex!(r"^(?:(?:\*\*|__)([^*_\n]+)(?:\*\*|__):?|([\w'’ ]{1,40}):)\s*").captures(line)?;
    let name = found.get(1).or(found.get(2))?.as_str().trim_end_matches(':');
    // Programs print "Error:" and "Reason:" too, so those are labels only in bold.
    let label = SectionKind::of(name)?;
    (found.get(1).is_some() || label == SectionKind::InVain).then_some((
        label,
        name,
        found[0].len(),
    ))
}

/// With a blank line above each label that was typed right below the text of another.
pub fn with_labels_apart(markdown: &str) -> String {
    let mut edits = Edits::default();
    let blocks = sections(markdown).into_iter().flat_map(|section| section.blocks);
    for Block { span, .. } in blocks.filter(|block| block.kind == BlockKind::Paragraph) {
        let lines = markdown[span.clone()].match_indices('\n').map(|(at, _)| span.start + at + 1);
        for at in lines.filter(|&at| opening_label(&markdown[at..span.end]).is_some()) {
            edits.replace(at..at, "\n");
        }
    }
    edits.apply(markdown, &(0..markdown.len()))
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
