//! Writes front matter, in the short forms that a person would type.

use serde_json::{Value, json};
use serde_saphyr::{ser_options, to_string_with_options};

use crate::book::{Message, Step};

/// `key: value` and a newline, or nothing for an empty value.
pub fn pair(key: &str, value: &Value) -> String {
    let is_empty = value.is_null()
        || value.as_array().is_some_and(Vec::is_empty)
        || value.as_object().is_some_and(|map| map.is_empty());
    if is_empty {
        return String::new();
    }
    // A long message stays on its line, as the program printed it.
    let options = ser_options! { compact_list_indent: false, folded_wrap_chars: usize::MAX };
    let pair = json!({ key: value });
    // JSON is YAML too.
    to_string_with_options(&pair, options).unwrap_or_else(|_| format!("{}: {value}\n", json!(key)))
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
