//! The main content of a built page, as Markdown. Headings keep their anchors, as `{#id}`.

mod blocks;
mod code;
mod content;
mod document;
mod footnotes;
mod inline;
mod tables;
mod widgets;

use std::collections::{BTreeSet, HashSet};

use anyhow::Result;
use indexmap::IndexSet;
use scraper::ElementRef;

use crate::book::address::decode;
use crate::limits::MARKDOWN_DEPTH;
use crate::other_docs::Page;
use crate::text::{one_line, regex};

/// A selector of ours, compiled on first use.
macro_rules! selector {
    ($css:expr) => {{
        static SELECTOR: std::sync::LazyLock<scraper::Selector> = std::sync::LazyLock::new(|| {
            scraper::Selector::parse($css).expect("selectors in the source are valid")
        });
        &*SELECTOR
    }};
}
use selector;

#[derive(Default)]
struct Converter {
    /// The ids that the page's own text links to.
    linked: HashSet<String>,
    note_ids: IndexSet<String>,
    footnotes: Vec<String>,
    depth: usize,
    /// The names of the elements that Markdown has nothing for.
    left_out: BTreeSet<String>,
    is_too_deep: bool,
}

pub fn page(html: &str) -> Result<Page> {
    let document = document::parse(html)?;
    // Sphinx's page for search results. A page of docs may have the same name.
    if document.select(selector!("script[src*='_static/searchtools.js']")).next().is_some() {
        return Ok(Page::default());
    }
    let main = content::main(&document);
    let targets = main.select(selector!("a[href^='#']")).filter(|link| !content::is_chrome(*link));
    let linked = targets.filter_map(|link| Some(decode(&link.attr("href")?[1..]))).collect();
    let mut converter =
        Converter { linked, note_ids: footnotes::ids(main), ..Converter::default() };
    let mut blocks = converter.blocks(main);
    blocks.append(&mut converter.footnotes);
    // Some themes show the page's title above its main content, or only in the browser's tab.
    if !blocks.is_empty() && main.select(selector!("h1")).next().is_none() {
        let title = document.select(selector!("title")).next().map(text_of).unwrap_or_default();
        let own = title.split(['|', '·', '—', '–']).next().unwrap_or_default().trim();
        if !own.is_empty() {
            blocks.insert(0, format!("# {}", inline::escape(own)));
        }
    }
    let note = |name| format!("a `<{name}>` was left out, since Markdown has nothing like it");
    let notes = converter.left_out.into_iter().map(note).collect();
    let mut robots = document.select(selector!("meta[name=robots i]"));
    let is_noindex = robots.any(|meta| {
        regex!(r"(?i)\b(?:noindex|none)\b").is_match(meta.attr("content").unwrap_or_default())
    });
    let canonical = document.select(selector!("link[rel=canonical i]")).next();
    Ok(Page {
        markdown: blocks.join("\n\n") + "\n",
        notes,
        is_noindex,
        is_too_deep: converter.is_too_deep,
        canonical: canonical.and_then(|link| link.attr("href")).map(String::from),
        language: document.root_element().attr("lang").map(String::from),
        ..Page::default()
    })
}

/// The title and the language of a site, from its home page.
pub fn site_names(html: &str) -> (Option<String>, Option<String>) {
    let Ok(document) = document::parse(html.split("</head>").next().unwrap_or(html)) else {
        return (None, None);
    };
    let title = document.select(selector!("title")).next().map(text_of);
    (
        title.filter(|title| !title.is_empty()),
        document.root_element().attr("lang").map(String::from),
    )
}

fn text_of(element: ElementRef) -> String {
    one_line(&element.text().collect::<String>())
}

fn has_class(element: ElementRef, names: &[&str]) -> bool {
    let classes = attribute(element, "class").unwrap_or_default();
    classes.split_ascii_whitespace().any(|class| names.contains(&class))
}

/// For what is asked of every element: `attr` first looks the name up in a table of all names.
fn attribute<'a>(element: ElementRef<'a>, name: &str) -> Option<&'a str> {
    element.value().attrs().find(|(known, _)| *known == name).map(|(_, value)| value)
}

impl Converter {
    /// Runs `convert` one level down. Past the limit, an element gives only its text.
    fn nested(&mut self, element: ElementRef, convert: impl FnOnce(&mut Self) -> String) -> String {
        if self.depth >= MARKDOWN_DEPTH {
            self.is_too_deep = true;
            return inline::escape(&one_line(&element.text().collect::<Vec<_>>().join(" ")));
        }
        self.depth += 1;
        let converted = convert(self);
        self.depth -= 1;
        converted
    }

    /// Markdown for the place of an element that a link on the page leads to.
    fn anchor(&self, element: ElementRef) -> Option<String> {
        let id =
            element.attr("id").or(element.attr("name")).filter(|id| self.linked.contains(*id))?;
        Some(format!("<a id=\"{}\"></a>", crate::markdown::html::escape(id)))
    }
}
