//! Our dialect of Markdown, and its plain text.

pub mod edits;
pub mod fences;
pub mod headings;
pub mod hidden;
pub mod html;
pub mod links;
mod plain_blocks;
pub mod raw_html;

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, TextMergeStream};

use html::{HtmlTag, Piece};
pub use plain_blocks::{PlainBlock, plain_blocks};

/// No smart punctuation, which would ruin `--flags` and quotes in commands.
pub const DIALECT: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_GFM);

pub fn parser(text: &str) -> Parser<'_> {
    Parser::new_ext(text, DIALECT)
}

/// The words that a reader sees, with a line for each block.
pub fn plain(markdown: &str) -> String {
    text_of(without_heading_ids(markdown).into_iter()).trim_end().to_owned()
}

/// Its events, with each run of text as one.
pub fn without_heading_ids(markdown: &str) -> Vec<Event<'_>> {
    let mut events: Vec<_> = TextMergeStream::new(parser(markdown)).collect();
    for at in 1..events.len() {
        if let [Event::Text(text), Event::End(TagEnd::Heading(_))] = &mut events[at - 1..=at]
            && let Some((shown, _)) = headings::split_id(text)
        {
            *text = shown.to_owned().into();
        }
    }
    events
}

/// One line of Markdown as HTML, for a place where Markdown is not read.
pub fn inline_html(markdown: &str) -> String {
    // As a paragraph, "1. Why" would be a list.
    let heading = format!("# {markdown}");
    let is_inner = |event: &Event| {
        !matches!(event, Event::Start(Tag::Heading { .. }) | Event::End(TagEnd::Heading(_)))
    };
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, parser(&heading).filter(is_inner));
    html
}

pub fn text_of<'a>(events: impl Iterator<Item = Event<'a>>) -> String {
    let mut plain = String::new();
    for event in events {
        match event {
            Event::Text(text) | Event::Code(text) => plain.push_str(&text),
            Event::Html(html) | Event::InlineHtml(html) => {
                plain.push_str(&raw_html::visible_text(&html))
            }
            Event::SoftBreak | Event::End(TagEnd::TableCell) => plain.push(' '),
            Event::End(
                TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link,
            ) => {}
            Event::Start(Tag::List(_)) if !plain.is_empty() && !plain.ends_with('\n') => {
                plain.push('\n')
            }
            Event::HardBreak | Event::End(_) if !plain.ends_with('\n') => plain.push('\n'),
            _ => {}
        }
    }
    plain
}

/// The HTML that is typed in a text, outside its code, each piece with its place.
fn html_pieces(markdown: &str) -> Vec<(Piece, Range<usize>)> {
    let mut found = Vec::new();
    if !markdown.contains('<') {
        return found;
    }
    for (event, span) in parser(markdown).into_offset_iter() {
        if matches!(event, Event::Start(Tag::HtmlBlock) | Event::InlineHtml(_)) {
            let pieces = html::pieces(&markdown[span.clone()]).into_iter();
            found.extend(
                pieces.map(|(piece, at)| (piece, span.start + at.start..span.start + at.end)),
            );
        }
    }
    found
}

pub fn html_tags(markdown: &str) -> Vec<(HtmlTag, Range<usize>)> {
    html_pieces(markdown).into_iter().filter_map(html::as_tag).collect()
}
