//! `t(key="page_of", number=1, pages=9)`: one of the theme's words, in a template.

use std::sync::Arc;

use tera::{Error, Kwargs, State, TeraResult, Value};

use crate::book::strings::{Strings, fill};
use crate::markdown::html::escape;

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
