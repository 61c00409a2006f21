//! Text, with its emphasis, code and links.

use ego_tree::NodeRef;
use scraper::{ElementRef, Node};

use super::content::is_chrome;
use super::{Converter, code, has_class};
use crate::markdown::fences;
use crate::text::{one_line, regex};

/// Markdown that is being written, and the marks that are open around it.
#[derive(Default)]
pub struct Inline {
    text: String,
    open: Open,
}

/// Neither emphasis nor links nest in their own kind.
#[derive(Default, Clone, Copy)]
struct Open {
    heading: bool,
    link: bool,
    strong: bool,
    emphasis: bool,
}

impl Inline {
    pub fn in_heading() -> Self {
        Self { text: String::new(), open: Open { heading: true, strong: true, ..Open::default() } }
    }

    pub fn in_bold() -> Self {
        Self { text: String::new(), open: Open { strong: true, ..Open::default() } }
    }

    /// As a paragraph, no line of which reads as the start of another block.
    pub fn finish(self) -> String {
        let lines = self.text.split('\n').map(one_line).filter(|line| !line.is_empty());
        let opener = regex!(r"^(?:([0-9]+)([.)])|([#>+=|-]))");
        let safe = lines.map(|line| opener.replace(&line, r"$1\$2$3").into_owned());
        safe.collect::<Vec<_>>().join("\\\n")
    }

    /// Adds `marked`, which is `inner` with marks around it. Spaces must stand outside those.
    fn push_marked(&mut self, inner: &str, marked: &str) {
        let space = |is_there| if is_there { " " } else { "" };
        self.text.push_str(space(inner.starts_with(char::is_whitespace)));
        self.text.push_str(marked);
        self.text.push_str(space(inner.ends_with(char::is_whitespace)));
    }
}

/// Only what Markdown would take for its own, so that the result is fit to edit.
pub fn escape(text: &str) -> String {
    let special = regex!(r"[\\`*\[\]~]|\b_+|_+\b|<(?:[A-Za-z/!?]|$)|&(?:#?\w+;|\w*$)");
    let escaped = |found: &regex::Captures| match &found[0] {
        run if run.starts_with('_') => run.replace('_', "\\_"),
        other => format!("\\{other}"),
    };
    special.replace_all(text, escaped).into_owned()
}

fn address(url: &str) -> String {
    let url = url.trim().replace(['\n', '\t'], "").replace('\\', "%5C");
    url.replace(' ', "%20").replace('(', "%28").replace(')', "%29").replace('<', "%3C")
}

impl Converter {
    /// All that is in an element, on one line.
    pub fn one_line(&mut self, element: ElementRef, mut line: Inline) -> String {
        for node in element.children() {
            self.inline(node, &mut line);
        }
        one_line(&line.text)
    }

    pub fn inline(&mut self, node: NodeRef<Node>, line: &mut Inline) {
        if let Node::Text(text) = node.value() {
            line.text.push_str(&escape(&text.replace('\n', " ")));
        }
        let Some(element) = ElementRef::wrap(node).filter(|one| !is_chrome(*one)) else { return };
        if let Some(mark) = self.note_mark(element) {
            return line.text.push_str(&mark);
        }
        if !line.open.heading && !line.open.link {
            line.text.extend(self.anchor(element));
        }
        match element.value().name() {
            "br" => line.text.push('\n'),
            "img" => {
                let alternative = escape(&one_line(element.attr("alt").unwrap_or_default()));
                if let Some(source) = element.attr("src") {
                    line.text.push_str(&format!("![{alternative}]({})", address(source)));
                }
            }
            "code" | "tt" | "samp" | "kbd" | "pre" => code_span(element, line),
            "a" if !line.open.link => self.link(element, line),
            "strong" | "b" if !line.open.strong => self.emphasis(element, "**", line),
            "em" | "i" if !line.open.emphasis => self.emphasis(element, "*", line),
            name @ ("sup" | "sub" | "del") => {
                let inner = self.inner(element, line.open);
                line.push_marked(&inner, &format!("<{name}>{}</{name}>", one_line(&inner)));
            }
            name @ ("iframe" | "video" | "audio" | "object" | "embed" | "canvas") => {
                self.left_out.insert(name.to_owned());
            }
            // Inside a link or a cell, these only keep words apart.
            "p" | "div" | "li" | "dt" | "dd" | "td" | "th" | "h1" | "h2" | "h3" | "h4" | "h5"
            | "h6" | "blockquote" | "summary" => {
                let inner = self.inner(element, line.open);
                line.text.push_str(&format!(" {inner} "));
            }
            _ => {
                let inner = self.inner(element, line.open);
                line.text.push_str(&inner);
            }
        }
    }

    fn inner(&mut self, element: ElementRef, open: Open) -> String {
        self.nested(element, |this| {
            let mut line = Inline { text: String::new(), open };
            for node in element.children() {
                this.inline(node, &mut line);
            }
            line.text
        })
    }

    fn link(&mut self, element: ElementRef, line: &mut Inline) {
        let inner = self.inner(element, Open { link: true, ..line.open });
        // Themes make a heading a link to itself, or to the table of contents.
        let is_theme = |href: &&str| line.open.heading && href.starts_with('#');
        let href = element.attr("href").filter(|href| !is_theme(href) && !inner.trim().is_empty());
        let Some(href) = href else { return line.text.push_str(&inner) };
        if line.text.ends_with('!') {
            line.text.insert(line.text.len() - 1, '\\');
        }
        line.push_marked(&inner, &format!("[{}]({})", one_line(&inner), address(href)));
    }

    fn emphasis(&mut self, element: ElementRef, mark: &str, line: &mut Inline) {
        let inner = self.inner(
            element,
            Open { emphasis: true, strong: line.open.strong || mark == "**", ..line.open },
        );
        let text = one_line(&inner);
        let is_gap =
            |c: Option<char>| c.is_none_or(|c| c.is_whitespace() || "().,:;?!".contains(c));
        let next = element.next_sibling().map(|node| match node.value() {
            Node::Text(text) => text.chars().next().unwrap_or('<'),
            _ => '<',
        });
        // Stars count only at the edge of a word.
        let marked = match element.value().name() {
            _ if text.is_empty() => text,
            _ if is_gap(line.text.chars().last()) && is_gap(next) => format!("{mark}{text}{mark}"),
            name => format!("<{name}>{text}</{name}>"),
        };
        line.push_marked(&inner, &marked);
    }
}

fn code_span(element: ElementRef, line: &mut Inline) {
    let inner = code::text(element);
    let is_role = has_class(element, &["interpreted-text"]);
    let text = one_line(if is_role { inner.trim_start_matches(['~', '!']) } else { &inner });
    // pandoc leaves Sphinx's roles so. Of ``:ref:`text <target>` ``, a reader sees the text.
    let titled = regex!(r"^(.+) <[^<>]+>$").captures(&text);
    let marked = match titled.filter(|_| is_role) {
        Some(found) => escape(&found[1]),
        None if text.is_empty() => text,
        None if line.text.ends_with('`') => format!("<code>{}</code>", escape(&text)),
        None => fences::span(&text),
    };
    line.push_marked(&inner, &marked);
}
