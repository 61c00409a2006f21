//! Writes front matter as a careful person would type it: strict YAML, with blocks for long text.

use serde_json::{Value, json};

use crate::book::{Message, Step};
use crate::text::regex;

/// `key: value` and a newline, or nothing for an empty value.
pub fn pair(key: &str, value: &Value) -> String {
    let is_empty = value.is_null()
        || value.as_array().is_some_and(Vec::is_empty)
        || value.as_object().is_some_and(|map| map.is_empty());
    if is_empty { String::new() } else { format!("{}:{}", scalar(key), after_colon(value)) }
}

/// Each in its short form, where that says all.
pub fn messages(messages: &[Message]) -> Value {
    let typed = |Message { text, with, literal, .. }: &Message| match (literal, &with[..]) {
        (true, _) => json!({"text": text, "literal": true}),
        (false, []) => json!(text),
        (false, _) => json!({"text": text, "with": with}),
    };
    messages.iter().map(typed).collect()
}

/// With the keys that prose can give.
pub fn steps(steps: &[Step]) -> Value {
    let typed = |Step { title, run, lang, why, workaround, .. }: &Step| {
        let workaround = workaround.then_some(true);
        let mut keys =
            json!({"title": title, "run": run, "lang": lang, "why": why, "workaround": workaround});
        keys.as_object_mut().into_iter().for_each(|keys| keys.retain(|_, value| !value.is_null()));
        keys
    };
    steps.iter().map(typed).collect()
}

fn after_colon(value: &Value) -> String {
    let indent = |text: &str| textwrap::indent(text, "  ");
    match value {
        // A block takes its indent from its first line, so that must have none of its own.
        Value::String(text) if text.contains('\n') && !text.starts_with(char::is_whitespace) => {
            format!(" |\n{}\n", indent(text.trim_end()))
        }
        Value::String(text) => format!(" {}\n", scalar(text)),
        Value::Array(items) if !items.is_empty() => {
            format!("\n{}", indent(&items.iter().map(item).collect::<String>()))
        }
        Value::Object(map) if !map.is_empty() => {
            format!(
                "\n{}",
                indent(
                    &map.iter()
                        .map(|(key, value)| format!("{}:{}", scalar(key), after_colon(value)))
                        .collect::<String>()
                )
            )
        }
        other => format!(" {other}\n"),
    }
}

fn item(value: &Value) -> String {
    let text = after_colon(value);
    match text.strip_prefix("\n ") {
        Some(rest) => format!("-{rest}"),
        None => format!("-{text}"),
    }
}

fn scalar(text: &str) -> String {
    let is_word = ["true", "false", "yes", "no", "on", "off", "null", "y", "n"]
        .contains(&&*text.to_lowercase());
    let is_plain =
        regex!(r"^[A-Za-z][^:#\n\t]*$").is_match(text) && !text.ends_with(' ') && !is_word;
    match text.contains(['\n', '\t']) {
        _ if is_plain => text.to_owned(),
        true => Value::from(text).to_string(),
        false => format!("'{}'", text.replace('\'', "''")),
    }
}
