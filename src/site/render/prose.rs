//! Markdown into HTML, with links resolved, code highlighted, and no inline style.

use linkify::{LinkFinder, LinkKind};
use pulldown_cmark::{
    Alignment, BlockQuoteKind, CodeBlockKind, Event, LinkType, Tag, TagEnd, TextMergeWithOffset,
};

use super::highlight::unbroken_options;
use super::page_writer::PageWriter;
use crate::book::address::is_web;
use crate::book::shell::language_of;
use crate::book::strings::Strings;
use crate::book::{Span, Text};
use crate::limits::MARKDOWN_DEPTH;
use crate::markdown::headings::{self, HeadingName};
use crate::markdown::html::{Used, escape};
use crate::markdown::parser;
use crate::markdown::raw_html::{RawHtml, sanitise};

#[derive(Default)]
struct Table {
    alignments: Vec<Alignment>,
    column: usize,
    in_head: bool,
}

impl PageWriter<'_> {
    /// One line of Markdown, with no paragraph around it.
    pub fn inline(&mut self, text: &Text) -> String {
        let html = self.prose(text);
        let inner = html.strip_prefix("<p>").and_then(|rest| rest.strip_suffix("</p>\n"));
        // A title like `1. Restart` or `# of slots` is not a list or a heading.
        inner.filter(|inner| !inner.contains("<p>")).map_or_else(|| escape(text), str::to_owned)
    }

    pub fn prose(&mut self, text: &Text) -> String {
        self.part(text, 0..text.len())
    }

    /// Some whole blocks of a text. They are read with the rest, which may define their links.
    pub fn part(&mut self, text: &Text, part: Span) -> String {
        let events = TextMergeWithOffset::new(parser(text).into_offset_iter());
        let events: Vec<_> =
            events.filter(|(_, span)| span.start >= part.start && span.end <= part.end).collect();
        let mut raw = RawHtml::new(text);
        let too_deep = depth(&events) > MARKDOWN_DEPTH;
        let mut html = String::with_capacity(part.len() * 2);
        if !too_deep {
            pulldown_cmark::html::push_html(
                &mut html,
                self.rewrite(events, text, &mut raw).into_iter(),
            );
        }
        if too_deep || raw.deepest > MARKDOWN_DEPTH {
            let message =
                format!("this text is nested more than {MARKDOWN_DEPTH} deep, which is the limit");
            self.gathered.faults.push(
                self.source
                    .error("limit", &text.span, message)
                    .help("flatten its quotes, lists or tags"),
            );
            return String::new();
        }
        if raw.used { sanitise(&html, &self.schemes) } else { html }
    }

    fn rewrite<'e>(
        &mut self,
        events: Vec<(Event<'e>, Span)>,
        text: &Text,
        raw: &mut RawHtml,
    ) -> Vec<Event<'e>> {
        // The page's title is its only `h1`, and no level is skipped below it.
        let mut open_levels = Vec::new();
        let mut open_links = 0;
        let mut table = Table::default();
        let mut rewritten = Vec::with_capacity(events.len());
        let mut rest = events.into_iter();
        while let Some((event, span)) = rest.next() {
            // Indents and hidden parts make the file's text longer, so this is at or before the place.
            let near = self.source.text.floor_char_boundary(text.span.start + span.start);
            let near = match text.span.len() == text.len() {
                true => near..text.span.start + span.end,
                false if self.is_body(text) => near..text.span.end,
                false => text.span.clone(),
            };
            let html = |html: String| Event::Html(html.into());
            match event {
                Event::Start(Tag::Link { .. } | Tag::Image { .. }) => open_links += 1,
                Event::End(TagEnd::Link | TagEnd::Image) => open_links -= 1,
                _ => {}
            }
            rewritten.push(match event {
                Event::Start(Tag::Heading { level, .. }) => {
                    let name = HeadingName::read(rest.as_slice().iter().map(|(e, _)| e.clone()));
                    open_levels.retain(|open| *open < level);
                    open_levels.push(level);
                    let (id, second) = self.heading_ids(&name);
                    let second = second.map(|id| format!("<span id=\"{}\"></span>", escape(&id)));
                    let level = (open_levels.len() + self.title_level).min(6);
                    html(format!("<h{level} id=\"{}\">{}", escape(&id), second.unwrap_or_default()))
                }
                Event::Text(words) => {
                    let ends_heading =
                        matches!(rest.as_slice(), [(Event::End(TagEnd::Heading(_)), _), ..]);
                    let split = ends_heading.then(|| headings::split_id(&words)).flatten();
                    let words = split.map_or(words.clone(), |(shown, _)| shown.to_owned().into());
                    let may_link = open_links == 0 && !raw.is_verbatim;
                    may_link.then(|| with_links(&words)).flatten().map_or(Event::Text(words), html)
                }
                Event::End(TagEnd::Heading(_)) => {
                    html(format!("</h{}>\n", (open_levels.len() + self.title_level).min(6)))
                }
                Event::Start(Tag::CodeBlock(kind)) => {
                    let language = if let CodeBlockKind::Fenced(tag) = kind {
                        language_of(&tag)
                    } else {
                        String::new()
                    };
                    let code = self.code(&contents(&mut rest), &language, &near);
                    html(format!("<div class=\"code\">{code}</div>\n"))
                }
                Event::Start(Tag::HtmlBlock) => {
                    let block = raw
                        .filter(&contents(&mut rest), |url, used| self.address(url, used, &near));
                    html(if block.starts_with("&lt;") { format!("<p>{block}</p>") } else { block })
                }
                Event::InlineHtml(tag) => {
                    html(raw.filter(&tag, |url, used| self.address(url, used, &near)))
                }
                Event::Start(Tag::Link { link_type, dest_url, title, id })
                    if link_type != LinkType::Email =>
                {
                    let dest_url = self.link(&dest_url, &near).into();
                    Event::Start(Tag::Link { link_type, dest_url, title, id })
                }
                Event::Start(Tag::Image { link_type, dest_url, title, id }) => {
                    let dest_url = self.address(&dest_url, Used::AsImage, &near).into();
                    Event::Start(Tag::Image { link_type, dest_url, title, id })
                }
                Event::Start(Tag::FootnoteDefinition(name)) => {
                    Event::Start(Tag::FootnoteDefinition(self.footnote(&name, text).into()))
                }
                Event::FootnoteReference(name) => {
                    Event::FootnoteReference(self.footnote(&name, text).into())
                }
                Event::Code(code) if open_links == 0 => html(unbroken_options(&code)),
                other => {
                    let own = table.html(&other).or_else(|| decoration(&other, self.strings));
                    own.map_or(other, html)
                }
            });
        }
        rewritten
    }

    fn is_body(&self, text: &Text) -> bool {
        text.span.end == self.source.text.trim_end().len()
    }

    /// Each text of a page numbers its footnotes afresh, so all but the body's need a name of their own.
    fn footnote(&self, name: &str, text: &Text) -> String {
        let name = headings::id_of(name);
        if self.is_body(text) {
            format!("note-{name}")
        } else {
            format!("note-{name}-{:x}", crate::output::tokens::extend(0, text))
        }
    }
}

/// Text as HTML, if it has bare web addresses. They become links, as on GitHub.
fn with_links(text: &str) -> Option<String> {
    if !text.contains("://") && !text.contains("www.") {
        return None;
    }
    let mut finder = LinkFinder::new();
    finder.kinds(&[LinkKind::Url]).url_must_have_scheme(false);
    let to_html = |span: linkify::Span| {
        let shown = escape(span.as_str());
        match span.kind() {
            Some(_) if is_web(&shown) => format!("<a href=\"{shown}\">{shown}</a>"),
            Some(_) if shown.starts_with("www.") => {
                format!("<a href=\"http://{shown}\">{shown}</a>")
            }
            _ => shown,
        }
    };
    Some(finder.spans(text).map(to_html).collect())
}

fn depth(events: &[(Event, Span)]) -> usize {
    let mut level = 0usize;
    let mut deepest = 0;
    for (event, _) in events {
        match event {
            Event::Start(_) => level += 1,
            Event::End(_) => level = level.saturating_sub(1),
            _ => {}
        }
        deepest = deepest.max(level);
    }
    deepest
}

/// The text of a code or HTML block, whose end is consumed too.
fn contents<'e>(events: impl Iterator<Item = (Event<'e>, Span)>) -> String {
    let texts = events.map_while(|(event, _)| match event {
        Event::Text(text) | Event::Html(text) => Some(text),
        _ => None,
    });
    texts.fold(String::new(), |all, text| all + &text)
}

/// Alerts and task marks, with the words that a screen reader needs.
fn decoration(event: &Event, strings: &Strings) -> Option<String> {
    let say = |name| escape(&strings.say(name, &[]));
    match event {
        Event::Start(Tag::BlockQuote(Some(kind))) => {
            let (class, title) = match kind {
                BlockQuoteKind::Note => ("note", say("alert_note")),
                BlockQuoteKind::Tip => ("tip", say("alert_tip")),
                BlockQuoteKind::Important => ("important", say("alert_important")),
                BlockQuoteKind::Warning => ("warning", say("alert_warning")),
                BlockQuoteKind::Caution => ("caution", say("alert_caution")),
            };
            Some(format!(
                "<blockquote class=\"alert alert-{class}\"><p class=\"alert-title\">{title}</p>"
            ))
        }
        Event::TaskListMarker(done) => {
            let (label, mark) =
                if *done { (say("task_done"), '☑') } else { (say("task_open"), '☐') };
            Some(format!("<span class=\"task\" role=\"img\" aria-label=\"{label}\">{mark}</span> "))
        }
        _ => None,
    }
}

impl Table {
    /// The parser's own HTML would align cells with inline styles.
    fn html(&mut self, event: &Event) -> Option<String> {
        let cell = if self.in_head { "th" } else { "td" };
        Some(match event {
            Event::Start(Tag::Table(alignments)) => {
                *self = Self { alignments: alignments.clone(), column: 0, in_head: true };
                "<div class=\"scroll\" tabindex=\"0\"><table><thead><tr>".to_owned()
            }
            Event::Start(Tag::TableHead) => String::new(),
            Event::End(TagEnd::TableHead) => {
                self.in_head = false;
                "</tr></thead><tbody>".to_owned()
            }
            Event::Start(Tag::TableRow) => {
                self.column = 0;
                "<tr>".to_owned()
            }
            Event::Start(Tag::TableCell) => {
                self.column += 1;
                match self.alignments.get(self.column - 1) {
                    Some(Alignment::Center) => format!("<{cell} class=\"center\">"),
                    Some(Alignment::Right) => format!("<{cell} class=\"right\">"),
                    _ => format!("<{cell}>"),
                }
            }
            Event::End(TagEnd::TableCell) => format!("</{cell}>"),
            Event::End(TagEnd::Table) => "</tbody></table></div>\n".to_owned(),
            _ => return None,
        })
    }
}
