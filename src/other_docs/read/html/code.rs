//! Blocks of code, without the marks of whatever highlighted them.

use scraper::{ElementRef, Node};

use super::content::is_chrome;
use super::{attribute, has_class, selector};
use crate::markdown::fences;
use crate::text::regex;

/// The wrappers that may name a block's language lie no further out than this.
const WRAPPERS: usize = 3;

pub fn block(pre: ElementRef) -> String {
    let text = text(pre);
    let code = text.trim_matches('\n').trim_end();
    if code.is_empty() { String::new() } else { fences::block(code, &language(pre)) }
}

pub fn text(element: ElementRef) -> String {
    let mut text = String::new();
    let mut waiting: Vec<_> = element.children().rev().collect();
    while let Some(node) = waiting.pop() {
        match (node.value(), ElementRef::wrap(node)) {
            (Node::Text(part), _) => text.push_str(part),
            (_, Some(inner)) if is_callout(inner) => {
                text.truncate(text.trim_end_matches(' ').len())
            }
            (_, Some(inner)) if !is_chrome(inner) && !is_line_number(inner) => {
                // Some highlighters end each line, and others make each a block.
                let name = inner.value().name();
                if name == "br" || (name == "div" && !text.is_empty() && !text.ends_with('\n')) {
                    text.push('\n');
                }
                waiting.extend(inner.children().rev());
            }
            _ => {}
        }
    }
    text
}

/// Asciidoctor's mark for a note below the block: an icon, a number in brackets, or both.
fn is_callout(element: ElementRef) -> bool {
    let before = element.prev_sibling().and_then(ElementRef::wrap);
    has_class(element, &["conum"])
        || (element.value().name() == "b" && before.is_some_and(|icon| has_class(icon, &["conum"])))
}

/// Without classes, a highlighter can only say that a number is not to be copied.
fn is_line_number(element: ElementRef) -> bool {
    attribute(element, "style").is_some_and(|style| regex!(r"user-select: *none").is_match(style))
        && has_only_digits(element)
}

/// A cell that numbers the lines of the code in the next one.
pub fn is_gutter(cell: ElementRef) -> bool {
    let has_code = |cell: ElementRef| cell.select(selector!("pre")).next().is_some();
    has_only_digits(cell)
        && has_code(cell)
        && cell.next_siblings().find_map(ElementRef::wrap).is_some_and(has_code)
}

fn has_only_digits(element: ElementRef) -> bool {
    element.text().flat_map(str::chars).all(|c| c.is_ascii_digit() || c.is_whitespace())
}

fn language(pre: ElementRef) -> String {
    let wrappers = pre.ancestors().filter_map(ElementRef::wrap).take(WRAPPERS);
    let class = regex!(r"(?:^| )(?:language-|lang-|highlight-(?:source-)?|sourceCode )([\w+#-]+)");
    let named = |element: ElementRef| {
        let in_class = || Some(class.captures(element.attr("class")?)?[1].to_owned());
        let given = element.attr("data-lang").or(element.attr("data-language"));
        given.map(String::from).or_else(in_class)
    };
    let name = pre.child_elements().take(1).chain([pre]).chain(wrappers).find_map(named);
    // pandoc names a language that it cannot colour by a class alone.
    let name =
        name.or_else(|| pre.attr("class").filter(|name| *name == "console").map(String::from));
    let is_fit = |name: &String| {
        regex!(r"^[\w+#-]+$").is_match(name) && !["default", "none", "fallback"].contains(&&**name)
    };
    name.filter(is_fit).unwrap_or_default()
}
