//! An item's messages and sections as front matter.

use serde_json::{Map, Value, json};

use super::Planned;
use super::links::Relinked;
use crate::author::yaml;
use crate::markdown::{headings, html_tags};
use crate::prose;
use crate::text::regex;

/// Adds to `keys`, and gives what is left of the body.
pub fn lift(item: &Planned, text: &Relinked, keys: &mut Map<String, Value>) -> String {
    let markdown = without_separators(&text.markdown);
    let has_own_keys = ["errors", "symptoms", "cause", "works", "doesnt_work"]
        .iter()
        .any(|key| keys.contains_key(*key));
    keys.entry("errors").or_insert(yaml::messages(&item.found.messages));
    keys.entry("codes").or_insert(json!(item.found.codes));
    if has_own_keys {
        return markdown.to_owned();
    }
    let is_linked = |section: &str| {
        headings::all(section).any(|heading| text.linked.contains(&heading.name.id()))
    };
    let mut lifted =
        prose::keys::lift(markdown, &item.found.messages, !item.found.codes.is_empty(), is_linked);
    if keys.contains_key("summary") {
        lifted.keep_summary_as_text();
    }
    keys.entry("summary").or_insert(json!(lifted.summary));
    keys.insert("symptoms".into(), json!(lifted.symptoms()));
    keys.insert("cause".into(), json!(lifted.cause));
    keys.insert("works".into(), yaml::steps(&lifted.works));
    keys.insert("doesnt_work".into(), yaml::steps(&lifted.doesnt_work));
    // Links were rewritten in place, but a definition may hold a remark too.
    let definitions = regex!(r"(?m)^ {0,3}\[[^\]\n]+\]: .*").find_iter(&markdown[..lifted.end]);
    let definitions: String = definitions.map(|line| format!("\n\n{}", line.as_str())).collect();
    markdown[lifted.end..].to_owned() + &definitions
}

/// Without the rules, line breaks and anchors at its end, which only lead to the next question.
fn without_separators(markdown: &str) -> &str {
    let tags = html_tags(markdown);
    let mut breaks = tags.iter().rev().filter(|(tag, _)| tag.name == "br").peekable();
    let mut text = markdown.trim_end();
    loop {
        let (above, last) = text.rsplit_once('\n').unwrap_or(("", text));
        let above_ends_in_break = breaks.peek().is_some_and(|(_, span)| span.end == above.len());
        // Dashes right under a line of text make it a heading.
        let is_set_off = above.trim_end_matches([' ', '\t']).ends_with('\n') || above_ends_in_break;
        if is_set_off && regex!(r"^(?:---+|\*\*\*+|<a [^<>]*></a>)$").is_match(last) {
            text = above.trim_end();
        } else if let Some((_, span)) = breaks.next_if(|(_, span)| span.end == text.len()) {
            text = text[..span.start].trim_end();
        } else {
            return text;
        }
    }
}
