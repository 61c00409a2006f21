//! Where one more message can go in an entry's file, in the style that the file has.

use serde_json::json;

use super::yaml;
use crate::book::labels::SectionKind;
use crate::book::sections::{Section, sections};
use crate::book::{Entry, Message, Span, Text};
use crate::load::front_matter;
use crate::load::node::{Node, Value};
use crate::markdown::edits::Edits;
use crate::markdown::fences;
use crate::source::Source;
use crate::text::regex;

/// Texts to put at places in a [`Source`].
type Insertions = Vec<(usize, String)>;

/// `typed` with the message, in each way that may work, best first.
pub fn candidates(typed: &str, entry: &Entry, message: &Message) -> Vec<String> {
    let source = entry.source();
    let Ok((root, body)) = front_matter::parse(source, &mut Vec::new()) else { return Vec::new() };
    let keys = Keys { text: &source.text, root: &root, end: body.start };
    let mut ways = Vec::new();
    if let Some((key, value)) = keys.get("errors") {
        ways.push(keys.extend(key, value, message));
    } else {
        ways.extend(in_prose(&source.text, &body, message));
        // With the key, its text no longer gives it messages or codes.
        let all = yaml::messages(&[&entry.errors[..], std::slice::from_ref(message)].concat());
        let codes = if keys.get("codes").is_some() { json!([]) } else { json!(entry.codes) };
        ways.push(keys.add(&[("errors", all), ("codes", codes)]));
    }
    ways.iter().map(|insertions| apply(typed, source, insertions)).collect()
}

/// A block in the "Error" section, or else one more such section above the first.
fn in_prose(text: &str, body: &Span, message: &Message) -> Vec<Insertions> {
    if !message.with.is_empty() {
        return Vec::new();
    }
    let (markdown, block) = (&text[body.clone()], fences::block(&message.text, "text"));
    let section = sections(markdown).into_iter().rfind(Section::is_error);
    let end = section.map(|it| body.start + markdown[..it.span.end].trim_end().len());
    // It may be typed loosely, as in `Error:`.
    let is_label = |line: &regex::Match| {
        SectionKind::of(line.as_str().split(':').next().unwrap_or_default())
            == Some(SectionKind::Error)
    };
    let above = regex!("(?m)^.+").find_iter(markdown).filter(is_label).map(|line| {
        let level = line.as_str().bytes().take_while(|&byte| byte == b'#').count();
        let hashes = "#".repeat(if level == 0 { 2 } else { level });
        vec![(body.start + line.start(), format!("{hashes} Error\n\n{block}\n\n"))]
    });
    end.map(|end| vec![(end, format!("\n\n{block}"))]).into_iter().chain(above.take(2)).collect()
}

/// The front matter, which ends with its fence at `end`. There is none if that is 0.
struct Keys<'a> {
    text: &'a str,
    root: &'a Node,
    end: usize,
}

#[derive(PartialEq)]
enum Syntax {
    Yaml,
    /// YAML in braces.
    Json,
    Toml,
}

impl Keys<'_> {
    fn pairs(&self) -> &[(Text, Node)] {
        if let Value::Map(pairs) = &self.root.value { pairs } else { &[] }
    }

    fn get(&self, name: &str) -> Option<(&Span, &Node)> {
        self.pairs()
            .iter()
            .find(|(key, _)| key.eq_ignore_ascii_case(name))
            .map(|(key, value)| (&key.span, value))
    }

    fn line_start(&self, at: usize) -> usize {
        self.text[..at].rfind('\n').map_or(0, |at| at + 1)
    }

    fn closing_fence(&self) -> usize {
        self.line_start(self.text[..self.end].trim_end().len())
    }

    fn syntax(&self) -> Syntax {
        let Some((key, _)) = self.pairs().first() else {
            return if self.text.starts_with("+++") { Syntax::Toml } else { Syntax::Yaml };
        };
        match self.text[key.span.end..].trim_start().starts_with(':') {
            true if self.text[..key.span.start].trim_end().ends_with('{') => Syntax::Json,
            true => Syntax::Yaml,
            false => Syntax::Toml,
        }
    }

    fn inline(&self, value: &serde_json::Value) -> String {
        let toml = toml::Value::try_from(value).ok().filter(|_| self.syntax() == Syntax::Toml);
        toml.map_or_else(|| value.to_string(), |value| value.to_string())
    }

    fn add(&self, pairs: &[(&str, serde_json::Value)]) -> Insertions {
        let pairs = pairs.iter().filter(|(_, value)| *value != json!([]));
        let first = self.pairs().first().map(|(key, _)| key.span.start);
        let lines = String::from_iter(pairs.map(|(key, value)| match self.syntax() {
            Syntax::Yaml => yaml::pair(key, value),
            Syntax::Json => format!("\"{key}\": {value}, "),
            Syntax::Toml => format!("{key} = {}\n", self.inline(value)),
        }));
        vec![match (self.syntax(), first) {
            _ if self.end == 0 => (0, format!("---\n{lines}---\n")),
            (Syntax::Json, Some(first)) => (first, lines),
            // Further down, it might land in a table.
            (Syntax::Toml, Some(first)) => (self.line_start(first), lines),
            _ => (self.closing_fence(), lines),
        }]
    }

    fn extend(&self, key: &Span, value: &Node, message: &Message) -> Insertions {
        let list = yaml::messages(std::slice::from_ref(message));
        let (item, Span { start, end }) = (self.inline(&list[0]), value.span.clone());
        match &value.value {
            Value::List(_) if self.text[..key.start].ends_with("[[") => {
                let table = toml::Table::try_from(message).unwrap_or_default();
                vec![(self.closing_fence(), format!("[[errors]]\n{table}"))]
            }
            Value::List(items) if self.text[start..].starts_with('[') => match items.last() {
                Some(last) => vec![(last.span.end, format!(", {item}"))],
                None => vec![(start + 1, item)],
            },
            _ if self.syntax() == Syntax::Yaml => self.extend_lines(key, value, &list),
            _ => vec![(start, "[".into()), (end, format!(", {item}]"))],
        }
    }

    /// A single message becomes the first item of a list by a dash, so its own lines stay as they are.
    fn extend_lines(&self, key: &Span, value: &Node, list: &serde_json::Value) -> Insertions {
        let later =
            self.pairs().iter().map(|(other, _)| other.span.start).filter(|&at| at > key.start);
        let next = later.min().map_or(self.closing_fence(), |at| self.line_start(at));
        let lines = Vec::from_iter(self.text[key.end..next].split_inclusive('\n'));
        let is_own = |line: &&str| !line.trim().is_empty() && !line.starts_with('#');
        let own = &lines[..lines.iter().rposition(is_own).map_or(0, |last| last + 1)];
        let margin = &self.text[self.line_start(key.start)..key.start];
        let first_dash =
            own.iter().find_map(|line| line.split_once('-').filter(|(it, _)| it.trim().is_empty()));
        let indent = match (&value.value, first_dash) {
            (Value::List(_), Some((indent, _))) => indent.to_owned(),
            _ if own.len() > 1 => margin.to_owned(),
            _ => format!("{margin}  "),
        };
        let written = yaml::pair("errors", list);
        let item = textwrap::indent(
            &textwrap::dedent(written.split_once('\n').unwrap_or_default().1),
            &indent,
        );
        let mut insertions = vec![(key.end + own.concat().len(), item)];
        if !matches!(value.value, Value::List(_) | Value::Empty) {
            let colon = own.first().and_then(|line| line.find(':')).unwrap_or(0);
            insertions.push((key.end + colon + 1, format!("\n{indent}-")));
        }
        insertions
    }
}

/// A source has neither carriage returns nor a byte order mark, but has the file's lines.
fn apply(typed: &str, source: &Source, insertions: &Insertions) -> String {
    let mark = typed.len() - typed.trim_start_matches('\u{feff}').len();
    let starts =
        Vec::from_iter([mark].into_iter().chain(typed.match_indices('\n').map(|(at, _)| at + 1)));
    let mut edits = Edits::default();
    for (at, text) in insertions {
        let (number, line) = source.line_at(*at);
        let start = starts.get(number - 1).copied().unwrap_or(typed.len());
        let length = typed[start..].lines().next().unwrap_or_default().len();
        let at = typed
            .floor_char_boundary(start + if *at == line.end { length } else { at - line.start });
        edits.replace(
            at..at,
            if typed.contains("\r\n") { text.replace('\n', "\r\n") } else { text.clone() },
        );
    }
    edits.apply(typed, &(0..typed.len()))
}
