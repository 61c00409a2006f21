//! Markdown for a place that shows only text. What the markup meant is kept in words and signs.

use pulldown_cmark::{Event, LinkType, Tag, TagEnd};

use super::{text_of, without_heading_ids};

pub enum PlainBlock {
    Heading(String),
    Prose(String),
    /// It must not be wrapped.
    Code(String),
}

impl PlainBlock {
    pub fn text(&self) -> &str {
        let (Self::Heading(text) | Self::Prose(text) | Self::Code(text)) = self;
        text
    }
}

pub fn plain_blocks(markdown: &str) -> Vec<PlainBlock> {
    let mut blocks = Vec::new();
    let mut pending = Vec::new();
    let mut signs = Signs::default();
    for event in without_heading_ids(markdown) {
        let block = match event {
            Event::Start(Tag::CodeBlock(_) | Tag::Heading { .. }) => PlainBlock::Prose,
            Event::End(TagEnd::CodeBlock) => PlainBlock::Code,
            Event::End(TagEnd::Heading(_)) => PlainBlock::Heading,
            Event::End(TagEnd::Paragraph) if signs.lists.is_empty() => PlainBlock::Prose,
            Event::End(TagEnd::List(_)) if signs.lists.len() == 1 => {
                signs.lists.clear();
                PlainBlock::Prose
            }
            other => {
                pending.push(signs.of(&other).map_or(other, |sign| Event::Text(sign.into())));
                continue;
            }
        };
        blocks.push(block(text_of(pending.drain(..)).trim_end().to_owned()));
    }
    blocks.push(PlainBlock::Prose(text_of(pending.into_iter()).trim_end().to_owned()));
    blocks.retain(|block| !block.text().is_empty());
    blocks
}

#[derive(Default)]
struct Signs {
    /// The next number of each open list.
    lists: Vec<Option<u64>>,
    address: String,
}

impl Signs {
    /// The text that stands for an event, if it needs any.
    fn of(&mut self, event: &Event) -> Option<String> {
        match event {
            Event::Start(Tag::List(first)) => self.lists.push(*first),
            Event::End(TagEnd::List(_)) => drop(self.lists.pop()),
            Event::Start(Tag::Item) => {
                let indent = "  ".repeat(self.lists.len().saturating_sub(1));
                let Some(number) = self.lists.last_mut()? else { return Some(indent + "- ") };
                *number += 1;
                return Some(format!("{indent}{}. ", *number - 1));
            }
            Event::Start(Tag::Link { link_type, dest_url, .. }) => {
                let is_shown = *link_type != LinkType::Autolink && dest_url.starts_with("http");
                self.address = if is_shown { format!(" <{dest_url}>") } else { String::new() };
            }
            Event::End(TagEnd::Link) => return Some(std::mem::take(&mut self.address)),
            Event::Start(Tag::BlockQuote(Some(kind))) => return Some(format!("{kind:?}: ")),
            Event::Start(Tag::Strikethrough) | Event::End(TagEnd::Strikethrough) => {
                return Some("~~".into());
            }
            Event::End(TagEnd::TableCell) => return Some(" | ".into()),
            Event::FootnoteReference(name) => return Some(format!("[{name}]")),
            Event::Start(Tag::FootnoteDefinition(name)) => return Some(format!("[{name}] ")),
            _ => {}
        }
        None
    }
}
