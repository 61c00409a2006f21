//! The parts of a Markdown text that no page shows: comments, hidden elements, attributes that are
//! dropped, definitions that no link uses, surplus cells, and words after a fence's language.

use std::borrow::Cow;
use std::mem::{Discriminant, discriminant};
use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Tag};

use super::html::{HtmlTag, Piece};
use super::raw_html::RawHtml;
use super::{html_pieces, parser};
use crate::text::regex;

/// Keeps two lists apart, as the comment that stood between them did.
const EMPTY_COMMENT: &str = "<!-- -->";

struct Cut {
    span: Range<usize>,
    left: Left,
}

/// What takes the place of a cut.
enum Left {
    Nothing,
    /// Nothing, unless the blocks around it would then run together.
    Boundary,
    Text(String),
}

/// The text without those parts. It renders as the whole text does.
pub fn removed(markdown: &str) -> Cow<'_, str> {
    // A link in a hidden element keeps no definition in use, so HTML goes first.
    let steps: [fn(&str) -> Vec<Cut>; 2] = [in_html, in_markdown];
    steps.into_iter().fold(Cow::Borrowed(markdown), |text, find| {
        let cuts = find(&text);
        if cuts.is_empty() {
            return text;
        }
        let bare = apply(&text, &cuts, "");
        let is_same = outline(&bare) == outline(&text);
        let shown = if is_same { bare } else { apply(&text, &cuts, EMPTY_COMMENT) };
        Cow::Owned(shown.trim_start_matches('\n').trim_end().to_owned())
    })
}

/// For a title, whose start opens no block.
pub fn removed_from_line(markdown: &str) -> String {
    removed(&format!("x {markdown}"))[1..].trim().to_owned()
}

/// The places of its comments and hidden elements.
pub fn html(markdown: &str) -> impl Iterator<Item = Range<usize>> + use<> {
    in_html(markdown)
        .into_iter()
        .filter(|cut| matches!(cut.left, Left::Boundary))
        .map(|cut| cut.span)
}

fn apply(text: &str, cuts: &[Cut], boundary: &str) -> String {
    let mut shown = String::new();
    let mut at = 0;
    for Cut { span, left } in cuts {
        shown.push_str(text.get(at..span.start).unwrap_or_default());
        shown.push_str(match left {
            Left::Nothing => "",
            Left::Boundary => boundary,
            Left::Text(text) => text,
        });
        at = at.max(span.end);
    }
    shown + &text[at..]
}

/// The kinds of a text's blocks and spans, in order.
fn outline(markdown: &str) -> Vec<Discriminant<Tag<'_>>> {
    let kind = |event| match event {
        Event::Start(Tag::HtmlBlock) => None,
        Event::Start(tag) => Some(discriminant(&tag)),
        _ => None,
    };
    parser(markdown).filter_map(kind).collect()
}

fn in_html(markdown: &str) -> Vec<Cut> {
    let mut cuts = Vec::new();
    if !regex!(r"<!--|<[A-Za-z][A-Za-z0-9]*\s").is_match(markdown) {
        return cuts;
    }
    let raw = RawHtml::new(markdown);
    let mut pieces = html_pieces(markdown).into_iter();
    while let Some((piece, span)) = pieces.next() {
        match piece {
            Piece::Comment => cuts.push(Cut { span, left: Left::Boundary }),
            Piece::Tag(tag) if raw.is_meant(&tag) && tag.is_hidden() => {
                let end = end_of(&tag, &mut pieces).unwrap_or(span.end);
                cuts.push(Cut { span: span.start..end, left: Left::Boundary });
            }
            Piece::Tag(mut tag) if raw.is_meant(&tag) => {
                let typed = tag.attributes.len();
                tag.drop_unused_attributes();
                if tag.attributes.len() < typed {
                    cuts.push(Cut { span, left: Left::Text(tag.to_html()) });
                }
            }
            Piece::Tag(_) | Piece::Text => {}
        }
    }
    cuts
}

/// Takes the pieces up to the end of the element that `opening` starts.
fn end_of(
    opening: &HtmlTag,
    mut pieces: impl Iterator<Item = (Piece, Range<usize>)>,
) -> Option<usize> {
    let mut open = usize::from(!opening.is_void());
    let mut end = None;
    while open > 0 {
        let (piece, span) = pieces.next()?;
        if let Piece::Tag(tag) = piece
            && tag.name == opening.name
        {
            open = if tag.is_end { open - 1 } else { open + 1 };
            end = Some(span.end);
        }
    }
    end
}

/// The parser gives no event for a definition or a surplus cell, so they lie between its events.
fn in_markdown(markdown: &str) -> Vec<Cut> {
    let mut cuts = Vec::new();
    if !regex!(r"\]:|\| *:?-|- *:? *\||(?:```|~~~).*[ ,:{]").is_match(markdown) {
        return cuts;
    }
    let mut read = Vec::new();
    let mut events = parser(markdown).into_offset_iter();
    while let Some((event, span)) = events.next() {
        match event {
            Event::Start(Tag::Link { id, .. } | Tag::Image { id, .. }) => {
                read.extend(events.reference_definitions().get(&id).map(|used| used.span.clone()));
                read.push(span);
            }
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))) => {
                let fence = regex!(r"^ *[`~]+[{. ]*[^\s,{}:]*(.*\w.*)?");
                let rest = fence.captures(&markdown[span.clone()]).and_then(|found| found.get(1));
                cuts.extend(rest.map(|rest| Cut {
                    span: span.start + rest.start()..span.start + rest.end(),
                    left: Left::Nothing,
                }));
                read.push(span);
            }
            Event::Start(
                Tag::BlockQuote(_)
                | Tag::List(_)
                | Tag::Item
                | Tag::FootnoteDefinition(_)
                | Tag::Table(_)
                | Tag::TableRow,
            ) => read.extend([span.start..span.start, span.end..span.end]),
            Event::End(_) => {}
            _ => read.push(span),
        }
    }
    read.push(markdown.len()..markdown.len());
    read.sort_by_key(|span| (span.start, span.end));
    let unread = regex!(r"^\|(.*\w.*)|(?s)(\[[^^](?:\\.|[^\]])*\]:.*[^\s>])(>)?");
    let mut at = 0;
    for span in read {
        if let Some(found) = markdown.get(at..span.start).and_then(|gap| unread.captures(gap)) {
            let (start, left) = match found.get(1) {
                Some(cells) => (cells.start(), Left::Nothing),
                None => (found.get_match().start(), Left::Boundary),
            };
            cuts.push(Cut { span: at + start..at + found.get_match().end(), left });
        }
        at = at.max(span.end);
    }
    cuts.sort_by_key(|cut| cut.span.start);
    cuts
}
