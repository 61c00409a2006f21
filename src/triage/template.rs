//! One message for the statements of a group, with placeholders where they differ.

use std::collections::HashSet;

use indexmap::IndexSet;
use serde::Serialize;

use super::statement::ErrorStatement;
use crate::placeholder;
use crate::text::regex;

/// A part of a group's message.
#[derive(Serialize)]
pub struct MessagePart {
    pub text: String,
    /// What the logs have in the place of this placeholder. None, if it is no placeholder.
    pub values: Vec<String>,
}

struct Writer {
    written: Vec<MessagePart>,
    names: HashSet<String>,
}

pub fn template(statements: &[&ErrorStatement]) -> Vec<MessagePart> {
    let first = statements[0];
    let names =
        placeholder::find(&first.text).map(|found| first.text[found.span].to_owned()).collect();
    let mut writer = Writer { written: Vec::new(), names };
    // Where each statement's last shared word ends.
    let mut ends = vec![0; statements.len()];
    for word in first.wording.iter().map(Some).chain([None]) {
        let place = |(one, &end): (&&ErrorStatement, &usize)| match word {
            None => Some(one.text.len()..one.text.len()),
            Some(word) => (one.wording.iter().map(|theirs| theirs.token))
                .find(|token| token.id == word.token.id && token.span().start >= end)
                .map(|token| token.span()),
        };
        let Some(places) = statements.iter().zip(&ends).map(place).collect::<Option<Vec<_>>>()
        else {
            continue;
        };
        let gaps = statements.iter().zip(&ends).zip(&places);
        let gaps = gaps.map(|((one, &end), place)| &one.text[end..place.start]);
        writer.gap(gaps.collect(), ends[0] == 0 || word.is_none());
        writer.fixed(&first.text[places[0].clone()]);
        ends = places.iter().map(|place| place.end).collect();
    }
    writer.written
}

impl Writer {
    /// What each log has between two words of wording, or at one end.
    fn gap(&mut self, gaps: IndexSet<&str>, is_at_end: bool) {
        let first = gaps[0];
        if gaps.len() == 1 {
            return self.fixed(first);
        }
        // What only some logs have at an end, such as a prefix, is no part of the message.
        let has_value = |gap: &&str| gap.contains(char::is_alphanumeric);
        let bare = gaps.iter().copied().find(|gap| !has_value(gap));
        if let Some(bare) = bare.filter(|_| is_at_end || !gaps.iter().any(has_value)) {
            return self.fixed(bare);
        }
        let parts: Vec<_> = gaps.iter().map(|gap| parts_of(gap)).collect();
        let column =
            |at: usize| -> IndexSet<&str> { parts.iter().map(|parts| parts[at]).collect() };
        let marks_agree = || (0..parts[0].len()).step_by(2).all(|at| column(at).len() == 1);
        if parts.iter().all(|other| other.len() == parts[0].len()) && marks_agree() {
            return (0..parts[0].len()).for_each(|at| self.varying(column(at)));
        }
        let (opening, closing) = shared_ends(&parts);
        let middles: Vec<_> =
            parts.iter().map(|parts| parts[opening..parts.len() - closing].concat()).collect();
        if let Some(shortest) = middles.iter().position(String::is_empty).filter(|_| is_at_end) {
            return self.fixed(gaps[shortest]);
        }
        self.fixed(&parts[0][..opening].concat());
        self.spaced(&middles);
        self.fixed(&parts[0][parts[0].len() - closing..].concat());
    }

    /// A placeholder that touched a word would make one word of both.
    fn spaced(&mut self, middles: &[String]) {
        let model =
            middles.iter().find(|middle| !middle.trim().is_empty()).map_or("", String::as_str);
        let is_in_word = |writer: &Self| {
            writer.written.last().is_some_and(|last| last.text.ends_with(char::is_alphanumeric))
        };
        self.fixed(if model.starts_with(char::is_whitespace) || is_in_word(self) {
            " "
        } else {
            ""
        });
        self.varying(middles.iter().map(|middle| middle.trim()).collect());
        self.fixed(if model.ends_with(char::is_whitespace) { " " } else { "" });
    }

    fn varying(&mut self, values: IndexSet<&str>) {
        if values.len() == 1 {
            return self.fixed(values[0]);
        }
        let before = self.written.last().map_or("", |last| &last.text);
        let kind = kind(&values, before);
        let numbered =
            (1..).map(
                |number| {
                    if number == 1 { format!("<{kind}>") } else { format!("<{kind}{number}>") }
                },
            );
        let text =
            numbered.into_iter().find(|name| self.names.insert(name.clone())).unwrap_or_default();
        self.written
            .push(MessagePart { text, values: values.into_iter().map(String::from).collect() });
    }

    fn fixed(&mut self, text: &str) {
        match self.written.last_mut() {
            Some(last) if last.values.is_empty() => last.text.push_str(text),
            _ if text.is_empty() => {}
            _ => self.written.push(MessagePart { text: text.to_owned(), values: Vec::new() }),
        }
    }
}

/// Punctuation and values by turns, with punctuation, which may be empty, at both ends.
fn parts_of(gap: &str) -> Vec<&str> {
    let value = regex!(
        r"<[\w*]+>|[0-9T-]*[0-9]{2}:[0-9]{2}:[0-9]{2}(?:[.,][0-9]+)?Z?|(?:\w+://)?(?:[./\\~-]*[\p{Alphabetic}\p{N}_][+@%]*)+/?"
    );
    let mut parts = Vec::new();
    let mut end = 0;
    for found in value.find_iter(gap) {
        parts.extend([&gap[end..found.start()], found.as_str()]);
        end = found.end();
    }
    parts.push(&gap[end..]);
    parts
}

/// How many parts are the same in all at the start, and how many more at the end.
fn shared_ends(parts: &[Vec<&str>]) -> (usize, usize) {
    let fewest = parts.iter().map(Vec::len).min().unwrap_or(0);
    let model = &parts[0];
    let opening =
        (0..fewest).take_while(|&at| parts.iter().all(|other| other[at] == model[at])).count();
    let is_shared = |back: &usize| {
        parts.iter().all(|other| other[other.len() - back] == model[model.len() - back])
    };
    (opening, (1..=fewest - opening).take_while(is_shared).count())
}

/// A name for a placeholder, by the word before it or by the look of its values.
fn kind(values: &IndexSet<&str>, before: &str) -> String {
    let noun = regex!(
        r"(?i)\b(branch|column|container|database|directory|file|host|image|job|key|line|module|node|package|pid|port|rank|role|table|task|user|version)(?: named)?[ :=#'\x22`]+$"
    );
    if let Some(found) = noun.captures(before) {
        return found[1].to_lowercase();
    }
    let looks = [
        ("number", regex!(r"^-?[0-9]+(?:\.[0-9]+)?$")),
        ("time", regex!(r"^(?:[0-9.]+(?:ms|s|m|h)|[0-9T-]+:[0-9]{2}:[0-9.,]+Z?)$")),
        ("address", regex!(r"^(?:(?:[0-9]{1,3}\.){3}[0-9]{1,3}|0x[0-9a-fA-F]+)$")),
        ("version", regex!(r"^v?[0-9]+(?:\.\w+)+$")),
        ("url", regex!(r"^\w+://\S+$")),
        ("host", regex!(r"^[\w.-]+\.(?:com|org|net|io|edu|internal|local|example)$")),
        ("path", regex!(r"^(?:<path[0-9]*>|\S*[/\\]\S*|\S+\.[a-z]{1,4})$")),
        ("id", regex!(r"^[0-9a-f-]{7,}$")),
        ("name", regex!(r"^\S+$")),
    ];
    let fitting =
        looks.into_iter().find(|(_, look)| values.iter().all(|value| look.is_match(value)));
    fitting.map_or("text", |(kind, _)| kind).to_owned()
}
