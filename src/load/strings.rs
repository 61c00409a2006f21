//! `[strings]` of `fixbook.toml`: the theme's words that a book replaces.

use indexmap::IndexMap;

use super::fields::Reader;
use super::node::{Node, Value};
use crate::book::Text;
use crate::book::strings::{FORMS, Strings, Wording, blanks};
use crate::text::nearest;

impl Reader<'_> {
    pub fn strings(&mut self, node: Option<&Node>) -> IndexMap<String, Wording> {
        let pairs = self.pairs(node, "`home_title = \"What broke?\"` under `[strings]`");
        let read =
            |(name, node): &(Text, Node)| Some((name.to_string(), self.wording(name, node)?));
        pairs.into_iter().filter_map(read).collect()
    }

    fn wording(&mut self, name: &Text, node: &Node) -> Option<Wording> {
        let english = Strings::english();
        if english.phrase(name).is_none() {
            let message = format!("the theme has no string `{name}`");
            let fault = self.source.error("key", &name.span, message);
            let listed = "the manual's page on languages lists the names";
            self.faults.push(fault.suggest(nearest(name, english.names()), listed));
            return None;
        }
        if !matches!(node.value, Value::Map(_)) {
            return self.sentence(name, node).map(Wording::Fixed);
        }
        if !english.is_counted(name) {
            let help = format!("write one text: `{name} = \"…\"`");
            return self.error(&node.span, format!("`{name}` has no plural forms"), help);
        }
        let help = "it serves for every number that has no form of its own";
        let fields = self.fields_with(node, &FORMS, "other", &format!("`{name}`"), help)?;
        let form =
            |form: &&str| Some(((*form).to_owned(), self.sentence(name, fields.get(form)?)?));
        Some(Wording::Counted(FORMS.iter().filter_map(form).collect()))
    }

    fn sentence(&mut self, name: &str, node: &Node) -> Option<String> {
        let english = Strings::english();
        let original = english.text(name, None)?;
        let help = format!("in English it is \"{original}\"");
        let faults = self.faults.len();
        let Some(text) = self.text(Some(node)) else {
            // A button with no words could not be used.
            let is_reported = self.faults.len() > faults;
            let empty = format!("`{name}` is empty");
            return if is_reported { None } else { self.error(&node.span, empty, help) };
        };
        let is_known = |blank: &&str| {
            blanks(original).any(|known| known == *blank)
                || (*blank == "count" && english.is_counted(name))
        };
        if let Some(blank) = blanks(&text).find(|blank| !is_known(blank)) {
            return self.error(&text.span, format!("`{name}` has no `{{{blank}}}` to fill"), help);
        }
        // French has spaces that must not break, so only ordinary ones are joined.
        Some(text.split_ascii_whitespace().collect::<Vec<_>>().join(" "))
    }
}
