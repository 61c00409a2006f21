//! What generators add inside a line: roles, tags, and their own ways to link to a page.

use std::collections::BTreeSet;

use regex::Captures;

use super::tags::{Tag, Tags, attribute};
use crate::markdown::edits::Edits;
use crate::markdown::fences;
use crate::text::regex;

/// The names of tags that have no counterpart are added to `unknown`.
pub fn convert(line: &str, tags: &Tags, unknown: &mut BTreeSet<String>) -> String {
    // On some keyboards, the key that types `#` also makes the next space a no-break one.
    let line = regex!("^(#{1,6})\u{a0}").replace(line, "$1 ");
    let line = regex!(r"^(#.*?) *\{/\* *(#\S+) *\*/\}$").replace(&line, "$1 {$2}");
    if regex!(r"^\s*\.\. [a-z-]+::").is_match(&line) {
        unknown.insert("reStructuredText".into());
    }
    let code = regex!(r"(?:\{([a-z][\w:-]*)\})?(?:``(.+?)``|`([^`]+)`)");
    let is_heading = regex!("^#{1,6} ").is_match(&line);
    let mut prose = |text: &str| prose(text, is_heading, tags, unknown);
    let mut converted = String::new();
    let mut at = 0;
    for found in code.captures_iter(&line) {
        let whole = found.get_match();
        converted.push_str(&prose(&line[at..whole.start()]));
        converted.push_str(&role(&found).unwrap_or_else(|| whole.as_str().to_owned()));
        at = whole.end();
    }
    converted + &prose(&line[at..])
}

/// MyST: ``{ref}`text <target>` ``.
fn role(found: &Captures) -> Option<String> {
    let name = found.get(1)?.as_str();
    let content = found.get(2).or(found.get(3))?.as_str();
    let titled = regex!(r"^(.+?) *<([^<>]+)>$").captures(content);
    Some(match (name, titled) {
        ("sup" | "sub" | "kbd", _) => format!("<{name}>{content}</{name}>"),
        ("pep" | "rfc", None) => format!("{} {content}", name.to_uppercase()),
        // Only `import` knows all the pages, and so the label's place.
        ("ref", Some(link)) => format!("[{}](<ref:{}>)", &link[1], &link[2]),
        ("ref", None) => format!("[](<ref:{content}>)"),
        ("doc", Some(link)) => format!("[{}](<{}>)", &link[1], &link[2]),
        ("doc", None) => format!("[{content}](<{content}>)"),
        ("file" | "samp" | "code" | "command", _) | (_, None) => {
            fences::span(content.trim_start_matches('~'))
        }
        (_, Some(link)) => link[1].to_owned(),
    })
}

fn prose(text: &str, is_heading: bool, tags: &Tags, unknown: &mut BTreeSet<String>) -> String {
    if !text.contains(['{', '<']) {
        return text.to_owned();
    }
    let text = regex!(r"\{\{ *site\.baseurl *\}\}").replace_all(text, "");
    // Classes and sizes after a link or an image.
    let text = regex!(r#"\)\{:? *(?:\.[\w-]+|\w+=)[^{}]*\}"#).replace_all(&text, ")");
    let mut edits = Edits::default();
    for tag in Tag::all(&text).filter(|tag| tags.is_markup(tag)) {
        let url = attribute(tag.attributes, &["to", "href"]);
        let replacement = match tag.name {
            "ref" | "relref" | "link" | "post_url" => {
                tag.attributes.trim().trim_matches('"').to_owned()
            }
            "raw" => String::new(),
            "Link" if tag.is_end => "</a>".to_owned(),
            "Link" => format!("<a href=\"{}\">", url.unwrap_or_default()),
            name => {
                unknown.insert(name.to_owned());
                let shown = attribute(tag.attributes, &["text", "title", "label"]);
                match shown {
                    _ if tags.is_paired(name) && !tag.is_empty => String::new(),
                    // There it is an icon or a badge, and no part of the title.
                    _ if is_heading && text.trim_start_matches('#').trim() != tag.typed => {
                        String::new()
                    }
                    Some(shown) => shown.to_owned(),
                    None => fences::span(tag.typed),
                }
            }
        };
        edits.replace(tag.span, replacement);
    }
    edits.apply(&text, &(0..text.len()))
}
