//! An entry's Markdown for a forge's comment. Lists, code and links stay. It mentions nobody, loads
//! no picture, and has no HTML.

use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, LinkType, Tag, TagEnd, TextMergeStream};
use pulldown_cmark_to_cmark::{Options, cmark_with_options};

use crate::book::address::is_web;
use crate::book::shell::language_of;
use crate::markdown::{DIALECT, fences, raw_html, without_heading_ids};
use crate::text::{one_line, printable, regex};

/// The comment's own headings are of level 3.
const LEVEL: HeadingLevel = HeadingLevel::H4;

/// A link that works only in the book leads to `page`, where it can be followed.
pub fn blocks(markdown: &str, page: &str) -> String {
    let markdown = printable(markdown);
    let mut rewriter = Rewriter { page, events: Vec::new(), are_links_kept: Vec::new() };
    without_heading_ids(&markdown).into_iter().for_each(|event| rewriter.add(event));
    let events = TextMergeStream::new(rewriter.events.into_iter());
    // GitHub reads what stands between dollar signs as a formula.
    let dialect = DIALECT | pulldown_cmark::Options::ENABLE_MATH;
    let options = Options {
        code_block_token_count: 3,
        list_token: '-',
        increment_ordered_list_bullets: true,
        ..Options::default()
    };
    let mut written = String::new();
    match cmark_with_options(events, &mut written, dialect, options) {
        Ok(_) => written.trim_matches('\n').to_owned(),
        Err(_) => fences::block(&markdown, ""),
    }
}

pub fn text(text: &str) -> String {
    let escaped = regex!(r"[\\`*_\[\]<>&#|~!$]").replace_all(text, r"\$0");
    without_mentions(&one_line(&printable(&escaped)))
}

/// GitHub finds `@name` and `#12` even after a backslash, but not across a space of no width.
fn without_mentions(text: &str) -> String {
    let apart = |found: &regex::Captures| match found.get(1) {
        Some(sign) => format!("{}\u{200b}{}", sign.as_str(), &found[2]),
        None => found[0].to_owned(),
    };
    regex!(r"https?://\S+|([@#])(\w)").replace_all(text, apart).into_owned()
}

struct Rewriter<'a> {
    page: &'a str,
    events: Vec<Event<'a>>,
    /// For each link or picture that is open.
    are_links_kept: Vec<bool>,
}

impl<'a> Rewriter<'a> {
    fn add(&mut self, event: Event<'a>) {
        let words = |text: &str| Event::Text(without_mentions(text).into());
        let last = self.events.last();
        let safe = match event {
            Event::Text(_) if matches!(last, Some(Event::Start(Tag::CodeBlock(_)))) => event,
            Event::Text(text) => words(&text),
            // A comment shows each line break.
            Event::SoftBreak => words(" "),
            Event::FootnoteReference(name) => words(&format!("[{name}]")),
            Event::InlineHtml(html) => words(&raw_html::visible_text(&html)),
            Event::Html(html) => match one_line(&raw_html::visible_text(&html)) {
                text if text.is_empty() => return,
                text if matches!(last, Some(Event::Text(_))) => words(&format!(" {text}")),
                text => words(&text),
            },
            Event::Start(Tag::HtmlBlock) => Event::Start(Tag::Paragraph),
            Event::End(TagEnd::HtmlBlock | TagEnd::Paragraph) => {
                if self.events.pop_if(|last| *last == Event::Start(Tag::Paragraph)).is_some() {
                    return;
                }
                Event::End(TagEnd::Paragraph)
            }
            Event::Start(Tag::CodeBlock(kind)) => {
                let tag = if let CodeBlockKind::Fenced(tag) = &kind { &**tag } else { "" };
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language_of(tag).into())))
            }
            Event::Start(Tag::Heading { id, classes, attrs, .. }) => {
                Event::Start(Tag::Heading { level: LEVEL, id, classes, attrs })
            }
            Event::End(TagEnd::Heading(_)) => Event::End(TagEnd::Heading(LEVEL)),
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                let url = [&*dest_url, self.page].into_iter().find(|url| is_web(url));
                let url = url.filter(|_| !self.are_links_kept.contains(&true));
                self.are_links_kept.push(url.is_some());
                let Some(dest_url) = url.map(|url| url.to_owned().into()) else { return };
                let (title, id) = ("".into(), "".into());
                Event::Start(Tag::Link { link_type: LinkType::Inline, dest_url, title, id })
            }
            Event::End(TagEnd::Link | TagEnd::Image) => match self.are_links_kept.pop() {
                Some(true) => Event::End(TagEnd::Link),
                _ => return,
            },
            other => other,
        };
        if !matches!(&safe, Event::Text(text) if text.is_empty()) {
            self.events.push(safe);
        }
    }
}
