//! `t(key="page_of", number=1, pages=9)`: one of the theme's words, in a template.

use std::sync::Arc;

use regex::Captures;
use tera::{Error, Kwargs, State, TeraResult, Value};

use crate::book::strings::{Strings, fill};
use crate::markdown::html::escape;
use crate::text::regex;

pub fn function(strings: Arc<Strings>) -> impl Fn(Kwargs, &State) -> TeraResult<Value> {
    move |arguments, _| {
        let name = arguments.must_get::<&str>("key")?;
        let text = strings.text(name, arguments.get("count")?);
        let text = text.ok_or_else(|| Error::message(format!("there is no string `{name}`")))?;
        // The words are text, but a template may put a link of its own into them.
        let markup = |blank: &str| {
            let value = arguments.get::<&Value>(blank).ok()??;
            Some(if value.is_safe() { value.to_string() } else { escape(&value.to_string()) })
        };
        Ok(Value::safe_string(&fill(&escape(text), markup)))
    }
}

/// One of our templates with its fixed words in place, which spares every page dozens of calls.
pub fn put_in(template: &str, strings: &Strings) -> String {
    // Tera would read a brace, and may trim a space.
    let is_inert = |text: &&str| !text.contains('{') && text.trim() == *text;
    let word = |call: &Captures| {
        strings.text(&call[1], None).filter(is_inert).map_or(call[0].to_owned(), escape)
    };
    regex!(r#"\{\{ t\(key="([a-z_]+)"\) \}\}"#).replace_all(template, word).into_owned()
}
