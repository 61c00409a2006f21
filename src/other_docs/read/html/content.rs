//! Tells what an author wrote from what a theme put around it.

use scraper::{ElementRef, Html, Node};

use super::{attribute, has_class, selector, text_of};
use crate::markdown::html::style_hides;
use crate::text::regex;

const CHROME_TAGS: [&str; 14] = [
    "head",
    "script",
    "style",
    "noscript",
    "template",
    "nav",
    "footer",
    "form",
    "dialog",
    "input",
    "select",
    "textarea",
    "svg",
    "fixbook-lookup",
];
const CHROME_ROLES: [&str; 6] =
    ["navigation", "search", "banner", "contentinfo", "complementary", "tablist"];
const CHROME_CLASSES: [&str; 26] = [
    // Ways around the site
    "toc",
    "table-of-contents",
    "breadcrumb",
    "breadcrumbs",
    "pagination",
    "navbar",
    "sphinxsidebar",
    "theme-doc-toc-mobile",
    "md-content__button",
    "md-source-file",
    "edit-page",
    "edit-this-page",
    // Notes that the authors leave for each other, as pandoc gives them
    "todo",
    // For screen readers, and links to a heading
    "sr-only",
    "visually-hidden",
    "headerlink",
    "hash-link",
    "header-anchor",
    // Inline numbers, and the labels of tabs, which are read with their panels
    "linenos",
    "lineno",
    "ln",
    "lnt",
    "line-numbers-wrapper",
    "lang",
    "tabbed-labels",
    "nav-tabs",
];

/// The narrowest of the usual containers that holds most of the page's prose.
pub fn main(document: &Html) -> ElementRef<'_> {
    let root = document.root_element();
    let all = prose_length(root);
    let containers = [
        selector!("[itemprop=articleBody]"),
        selector!("article"),
        selector!("[role=main]"),
        selector!("main"),
        selector!("#content, #main, #main-content"),
    ];
    let only = |selector| {
        let mut found = document.select(selector);
        found.next().filter(|_| found.next().is_none())
    };
    containers
        .into_iter()
        .filter_map(only)
        .find(|one| prose_length(*one) * 2 >= all)
        .unwrap_or(root)
}

/// Menus are long too, but they are all links.
fn prose_length(element: ElementRef) -> usize {
    let mut length = 0;
    let mut waiting: Vec<_> = element.children().collect();
    while let Some(node) = waiting.pop() {
        match (node.value(), ElementRef::wrap(node)) {
            (Node::Text(text), _) => length += text.trim().len(),
            // Highlighted code has thousands of elements, which need no closer look.
            (_, Some(inner)) if inner.value().name() == "pre" && !is_chrome(inner) => {
                length += inner.text().map(|text| text.trim().len()).sum::<usize>();
            }
            (_, Some(inner)) if inner.value().name() != "a" && !is_chrome(inner) => {
                waiting.extend(inner.children());
            }
            _ => {}
        }
    }
    length
}

pub fn is_chrome(element: ElementRef) -> bool {
    let name = element.value().name();
    let role = attribute(element, "role").unwrap_or_default();
    let is_hidden = attribute(element, "aria-hidden") == Some("true")
        || attribute(element, "hidden").is_some()
        || (attribute(element, "style").is_some_and(style_hides) && !opens_on_click(element));
    let parent = element.parent().and_then(ElementRef::wrap);
    let is_inside = |test: fn(ElementRef) -> bool| parent.is_some_and(test);
    let by_name = match name {
        // In a heading, it opens the answer below.
        "button" => !is_inside(|parent| heading_level(parent).is_some()),
        "header" => {
            is_inside(|parent| parent.value().name() == "body") || {
                element.select(selector!("h1, h2, h3")).next().is_none()
            }
        }
        "aside" => {
            is_inside(|parent| ["body", "main"].contains(&parent.value().name()))
                && !has_class(element, &["footnote", "footnote-list", "footnotes"])
        }
        "td" => has_class(element, &["icon"]) || super::code::is_gutter(element),
        "a" => {
            element.attr("href").is_some_and(|href| href.starts_with('#'))
                && ["#", "¶", "§", "🔗", "↩", "↩︎"].contains(&&*text_of(element))
        }
        _ => CHROME_TAGS.contains(&name),
    };
    by_name
        || super::footnotes::is_chrome(element)
        || CHROME_ROLES.contains(&role)
        || has_class(element, &CHROME_CLASSES)
        || (is_hidden && role != "tabpanel")
        || attribute(element, "id") == Some("toc")
}

/// Scripts hide a tab or an answer by its style until it is asked for.
fn opens_on_click(element: ElementRef) -> bool {
    let panel = regex!("(?i)tab|panel|collaps|accordion|toggle|answer|expand");
    attribute(element, "class").is_some_and(|classes| panel.is_match(classes))
}

pub fn heading_level(element: ElementRef) -> Option<usize> {
    let level = element.value().name().strip_prefix('h')?.parse().ok()?;
    (1..=6).contains(&level).then_some(level)
}
