//! Reads and writes HTML. html5ever does the reading, so a tag is what a browser would take for one.

use std::cell::Cell;
use std::ops::Range;

use html5ever::tokenizer::{
    self, BufferQueue, TagKind, Token, TokenSink, TokenSinkResult, Tokenizer, TokenizerOpts,
};

use crate::text::regex;

/// What an address is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Used {
    AsLink,
    AsImage,
}

pub struct HtmlTag {
    /// In lower case, as are the attributes' names.
    pub name: String,
    pub is_end: bool,
    /// With character references decoded.
    pub attributes: Vec<(String, String)>,
}

pub enum Piece {
    /// As typed, and so perhaps with a `<` that opens nothing.
    Text,
    Comment,
    Tag(HtmlTag),
}

impl HtmlTag {
    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(known, _)| known == name).map(|(_, value)| &**value)
    }

    pub fn is_hidden(&self) -> bool {
        // MDX writes `style={{display: "none"}}`, which reads as several attributes.
        let is_styled = self.attribute("style").is_some() && style_hides(&self.to_html());
        self.attribute("hidden").is_some() || is_styled
    }

    /// Passes each address in it through `change`.
    pub fn change_addresses(&mut self, mut change: impl FnMut(&str, Used) -> String) {
        for (name, value) in &mut self.attributes {
            *value = match name.as_str() {
                "href" => change(value, Used::AsLink),
                "src" => change(value, Used::AsImage),
                // Addresses, each perhaps with a size after it: `a.png 1x, b.png 2x`.
                "srcset" => {
                    let candidate = regex!(r"([^\s,]\S*[^\s,])(\s[^,]*)?");
                    let changed = candidate.replace_all(value, |found: &regex::Captures| {
                        change(&found[1], Used::AsImage) + found.get(2).map_or("", |m| m.as_str())
                    });
                    changed.into_owned()
                }
                _ => continue,
            };
        }
    }

    pub fn to_html(&self) -> String {
        let mut html = format!("<{}{}", if self.is_end { "/" } else { "" }, self.name);
        for (name, value) in &self.attributes {
            html.push_str(&format!(" {}=\"{}\"", escape(name), escape(value)));
        }
        html + ">"
    }

    /// In `if a <b then</td>`, the first `<` is a sign, though a browser would not see that.
    fn swallows_another(&self) -> bool {
        self.name.contains('<') || self.attributes.iter().any(|(name, _)| name.contains('<'))
    }
}

impl From<tokenizer::Tag> for HtmlTag {
    fn from(tag: tokenizer::Tag) -> Self {
        let attributes = tag.attrs.iter().map(|a| (a.name.local.to_string(), a.value.to_string()));
        Self {
            name: tag.name.to_string(),
            is_end: tag.kind == TagKind::EndTag,
            attributes: attributes.collect(),
        }
    }
}

/// Holds the tag or comment that the tokenizer has just read.
#[derive(Default)]
struct Latest(Cell<Option<Piece>>);

impl TokenSink for Latest {
    type Handle = ();

    fn process_token(&self, token: Token, _line: u64) -> TokenSinkResult<()> {
        match token {
            Token::TagToken(tag) => self.0.set(Some(Piece::Tag(tag.into()))),
            Token::CommentToken(_) => self.0.set(Some(Piece::Comment)),
            _ => {}
        }
        TokenSinkResult::Continue
    }
}

/// Cuts `html` into pieces that cover all of it, each with its place.
pub fn pieces(html: &str) -> Vec<(Piece, Range<usize>)> {
    let tokenizer = Tokenizer::new(Latest::default(), TokenizerOpts::default());
    let mut pieces = Vec::new();
    let mut text_start = 0;
    let mut from = 0;
    while let Some(start) = next_opening(html, from) {
        let Some((piece, length)) = read_piece(&tokenizer, &html[start..]) else { break };
        from = start + length;
        if matches!(&piece, Piece::Tag(tag) if tag.swallows_another()) {
            from = start + html[start..from].rfind('<').unwrap_or(0).max(1);
            continue;
        }
        if text_start < start {
            pieces.push((Piece::Text, text_start..start));
        }
        pieces.push((piece, start..from));
        text_start = from;
    }
    if text_start < html.len() {
        pieces.push((Piece::Text, text_start..html.len()));
    }
    pieces
}

pub fn tags(html: &str) -> impl Iterator<Item = (HtmlTag, Range<usize>)> + use<> {
    pieces(html).into_iter().filter_map(as_tag)
}

pub fn as_tag((piece, span): (Piece, Range<usize>)) -> Option<(HtmlTag, Range<usize>)> {
    match piece {
        Piece::Tag(tag) => Some((tag, span)),
        Piece::Text | Piece::Comment => None,
    }
}

pub fn style_hides(style: &str) -> bool {
    regex!(r"(?i)(?:display|visibility) *:(?:&quot;|\W)*(?:none|hidden)").is_match(style)
}

/// A browser also hides `<?xml …>` and `<!ENTITY …>`, but an author who types those means them.
fn next_opening(html: &str, from: usize) -> Option<usize> {
    let opens = |at: &usize| {
        let rest = &html[at + 1..];
        let name = rest.strip_prefix('/').unwrap_or(rest);
        rest.starts_with("!--") || name.starts_with(|c: char| c.is_ascii_alphabetic())
    };
    html[from..].match_indices('<').map(|(at, _)| from + at).find(opens)
}

/// The tag or comment that `html` starts with, and its length. The tokenizer tells no positions,
/// so it is fed up to one `>` at a time.
fn read_piece(tokenizer: &Tokenizer<Latest>, html: &str) -> Option<(Piece, usize)> {
    let input = BufferQueue::default();
    let mut length = 0;
    for part in html.split_inclusive('>') {
        input.push_back(part.into());
        // It only ever pauses for a sink that runs scripts.
        let _ = tokenizer.feed(&input);
        length += part.len();
        if let Some(piece) = tokenizer.sink.0.take() {
            return Some((piece, length));
        }
    }
    html.starts_with("<!--").then_some((Piece::Comment, length))
}

pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    push_escaped(&mut escaped, text);
    escaped
}

pub fn push_escaped(html: &mut String, text: &str) {
    let mut copied = 0;
    for (at, byte) in text.bytes().enumerate() {
        let entity = match byte {
            b'&' => "&amp;",
            b'<' => "&lt;",
            b'>' => "&gt;",
            b'"' => "&quot;",
            _ => continue,
        };
        html.extend([&text[copied..at], entity]);
        copied = at + 1;
    }
    html.push_str(&text[copied..]);
}
