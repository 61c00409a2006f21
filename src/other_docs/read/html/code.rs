//! Blocks of code, without the marks of whatever highlighted them.

use scraper::{ElementRef, Node};

use super::content::is_chrome;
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
            (_, Some(inner)) if !is_chrome(inner) => {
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
