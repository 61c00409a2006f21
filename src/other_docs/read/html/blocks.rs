//! Headings, paragraphs, lists and quotes.

use scraper::ElementRef;

use super::content::{heading_level, is_chrome};
use super::inline::{self, Inline};
use super::{Converter, code, selector};

const BLOCKS: [&str; 41] = [
    "address",
    "article",
    "aside",
    "blockquote",
    "body",
    "caption",
    "center",
    "dd",
    "details",
    "div",
    "dl",
    "dt",
    "fieldset",
    "figcaption",
    "figure",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "header",
    "hgroup",
    "hr",
    "label",
    "li",
    "main",
    "menu",
    "ol",
    "p",
    "pre",
    "section",
    "summary",
    "table",
    "tbody",
    "td",
    "tfoot",
    "th",
    "thead",
    "tr",
    "ul",
];

fn is_block(element: ElementRef) -> bool {
    let name = element.value().name();
    // A name with a dash is a site's own element, which may hold anything.
    name.contains('-') || BLOCKS.contains(&name)
}

/// Puts `first` before the first line, and `rest` before the others.
pub fn prefixed(text: &str, first: &str, rest: &str) -> String {
    let prefixes = std::iter::once(first).chain(std::iter::repeat(rest));
    let lines = prefixes.zip(text.split('\n')).map(|(prefix, line)| match line {
        "" => prefix.trim_end().to_owned(),
        _ => format!("{prefix}{line}"),
    });
    lines.collect::<Vec<_>>().join("\n")
}

impl Converter {
    pub fn blocks(&mut self, parent: ElementRef) -> Vec<String> {
        self.blocks_without(parent, None)
    }

    /// The children of `parent` as blocks, but for one that the caller shows in its own way.
    pub fn blocks_without(&mut self, parent: ElementRef, shown: Option<ElementRef>) -> Vec<String> {
        let mut blocks = Vec::new();
        let mut line = Inline::default();
        for node in parent.children() {
            match ElementRef::wrap(node) {
                Some(element) if Some(element) == shown || is_chrome(element) => {}
                Some(element) if is_block(element) || wraps_blocks(element) => {
                    blocks.push(std::mem::take(&mut line).finish());
                    blocks.push(self.nested(element, |this| this.block(element)));
                }
                _ => self.inline(node, &mut line),
            }
        }
        blocks.push(line.finish());
        blocks.retain(|block| !block.is_empty());
        blocks
    }

    fn block(&mut self, element: ElementRef) -> String {
        if self.take_note(element) {
            return String::new();
        }
        if let Some(level) = heading_level(element) {
            return self.heading(element, level);
        }
        let text = self.widget(element).unwrap_or_else(|| match element.value().name() {
            "pre" => code::block(element),
            "table" => self.table(element),
            "ul" | "ol" | "menu" => self.list(element),
            "hr" => "***".to_owned(),
            "dt" | "label" | "caption" => self.bold_line(element),
            "blockquote" => {
                let text = self.blocks(element).join("\n\n");
                if text.is_empty() { text } else { prefixed(&text, "> ", "> ") }
            }
            _ => self.blocks(element).join("\n\n"),
        });
        // A section's id is its heading's.
        match self.anchor(element).filter(|_| !text.starts_with('#')) {
            Some(anchor) => format!("{anchor}\n\n{text}"),
            None => text,
        }
    }

    fn heading(&mut self, element: ElementRef, level: usize) -> String {
        let text = self.one_line(element, Inline::in_heading());
        let id = heading_id(element).filter(|id| !id.contains([' ', '\n', '\t', '{', '}']));
        match id {
            _ if text.is_empty() => text,
            Some(id) => format!("{} {text} {{#{}}}", "#".repeat(level), inline::escape(id)),
            None => format!("{} {text}", "#".repeat(level)),
        }
    }

    pub fn bold_line(&mut self, element: ElementRef) -> String {
        let text = self.one_line(element, Inline::in_bold());
        if text.is_empty() { text } else { format!("**{text}**") }
    }

    fn list(&mut self, list: ElementRef) -> String {
        let start = list.attr("start").and_then(|start| start.parse::<u16>().ok()).unwrap_or(1);
        let mut items = Vec::new();
        for node in list.children() {
            let mut line = Inline::default();
            let text = match ElementRef::wrap(node) {
                Some(item) if is_chrome(item) => continue,
                Some(item) => self.nested(item, |this| this.block(item)),
                None => {
                    self.inline(node, &mut line);
                    line.finish()
                }
            };
            let marker = match list.value().name() {
                "ol" => format!("{}. ", usize::from(start) + items.len()),
                _ => "- ".to_owned(),
            };
            if !text.is_empty() {
                items.push(prefixed(&text, &marker, &" ".repeat(marker.len())));
            }
        }
        let is_loose = items.iter().any(|item| item.contains("\n\n"));
        items.join(if is_loose { "\n\n" } else { "\n" })
    }
}

/// A `<span>` or the like that a theme put around blocks.
fn wraps_blocks(element: ElementRef) -> bool {
    !["a", "code"].contains(&element.value().name()) && element.child_elements().any(is_block)
}

/// Generators put it on the heading, in it, just before it, or on the section that it opens.
fn heading_id(heading: ElementRef<'_>) -> Option<&str> {
    fn id_of(element: ElementRef<'_>) -> Option<&str> {
        element.attr("id").or(element.attr("name")).filter(|id| !id.is_empty())
    }
    let mut before = heading.prev_siblings().filter_map(ElementRef::wrap);
    let is_empty = |element: &ElementRef| element.text().all(|text| text.trim().is_empty());
    let section = heading.parent().and_then(ElementRef::wrap);
    id_of(heading)
        .or_else(|| heading.select(selector!("[id], a[name]")).find_map(id_of))
        .or_else(|| section.filter(|_| before.clone().all(|one| is_empty(&one))).and_then(id_of))
        .or_else(|| before.next().filter(is_empty).and_then(id_of))
}
