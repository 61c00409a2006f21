//! One Markdown file into an [`Entry`].

use std::sync::Arc;

use indexmap::IndexMap;

use super::fields::{Fields, Reader, as_flag, items, normal_key};
use super::node::{Node, Style, Value};
use super::{front_matter, keys, lost_text, plain};
use crate::book::labels::SectionKind;
use crate::book::*;
use crate::fault::Fault;
use crate::limits::TEST_SECONDS;
use crate::limits::{MESSAGE_BYTES, MESSAGES_PER_ENTRY};
use crate::markdown::headings::{self, Heading};
use crate::source::Source;
use crate::text::{nearest, nfc, slug};

/// The entry, and the keys in it that belong to other tools.
/// `path` is the file's place below the content folder.
pub fn read(source: Source, path: &str, faults: &mut Vec<Fault>) -> Option<(Entry, Vec<Text>)> {
    let source = Arc::new(source);
    let (node, body) =
        front_matter::parse(&source, faults).map_err(|fault| faults.push(fault)).ok()?;
    let has_front_matter = body.start > 0;
    let mut reader = Reader { source: &source, faults };
    let mut fields = reader.open_fields(&node, keys::ENTRY);
    let mut entry = reader.entry(&fields);
    if let Some(node) = fields.get("order") {
        entry.order = source.text.get(node.span.clone()).and_then(|typed| typed.parse().ok());
        // Any other value is another tool's.
        if entry.order.is_none() {
            fields.foreign.push(Text { text: "order".into(), span: node.span.clone() });
        }
    }
    entry.origin.source = Arc::clone(&source);
    entry.origin.folder = nfc(address::folder_of(path));

    let name = address::name_of(path);
    let span = trimmed(&source.text, body);
    let mut body = Text { text: source.text[span.clone()].to_owned(), span }.markdown();
    let has_keys = fields.get("errors").is_some() || fields.get("codes").is_some();
    let labelled = if has_keys { None } else { plain::labelled(&body, has_front_matter) };
    let is_plain = labelled.is_some();
    body.text = labelled.unwrap_or(body.text);
    if let Some(Heading { name, span, .. }) = title_heading(&body, &entry.title) {
        // Hidden parts above it make the place a little early.
        let in_file = |at: usize| source.text.floor_char_boundary(body.span.start + at);
        if entry.title.is_empty() {
            entry.title =
                Text { text: name.text.clone(), span: in_file(span.start)..in_file(span.end) };
        }
        if body[..span.start].trim().is_empty() && *entry.title == name.text {
            let rest = trimmed(&body, span.end..body.len());
            body = Text {
                text: body[rest.clone()].to_owned(),
                span: in_file(rest.start)..body.span.end,
            };
            entry.origin.title_heading = Some(name);
        }
    }
    entry.body = body;
    if entry.title.is_empty() {
        entry.title = name.clone().into();
    }
    if entry.id.is_empty() {
        entry.id = slug(&name).into();
    }
    if is_plain {
        plain::read(&mut entry, faults);
    }
    entry.url = address::entry_url(&entry.id);
    Some((entry, fields.foreign))
}

/// Without blank lines around it. The first line keeps its indent, which may make it code.
fn trimmed(text: &str, span: Span) -> Span {
    let part = text[span.clone()].trim_end();
    let blank = part.len() - part.trim_start().len();
    span.start + part[..blank].rfind('\n').map_or(0, |at| at + 1)..span.start + part.len()
}

/// The first heading, if it may give the entry its title or repeat the one that it has.
fn title_heading(body: &str, title: &str) -> Option<Heading> {
    let opening = body.split_once("\n\n").map_or(body, |(opening, _)| opening);
    let place = if title.is_empty() { body } else { opening };
    let mut all = headings::all(place);
    let first = all.next().filter(|first| !first.name.text.is_empty())?;
    // "Error" beside "Fix" opens a section.
    let label = |heading: &Heading| SectionKind::of(&heading.name.text);
    let is_sibling = |other: Heading| other.level == first.level && label(&other).is_some();
    (label(&first).is_none() || !all.any(is_sibling)).then_some(first)
}

/// Whether a list item is a map of `keys`, and not a line of text that has a colon in it.
fn is_map_of(node: &Node, keys: &[&str]) -> bool {
    let Value::Map(pairs) = &node.value else { return false };
    let [(key, value)] = &pairs[..] else { return true };
    let key = normal_key(key);
    // `test: failed` and `next: none` are messages, not slips for `text`.
    let is_slip =
        !["test", "next"].contains(&&*key) && nearest(&key, keys.iter().copied()).is_some();
    keys.contains(&&*key) || is_slip || matches!(value.value, Value::Map(_))
}

impl Reader<'_> {
    fn entry(&mut self, fields: &Fields) -> Entry {
        let get = |key| fields.get(key);
        let samples =
            get("samples").map(|node| self.fields(node, keys::SAMPLES)).unwrap_or_default();
        let id = self.word(get("id")).map(|id| Text { text: nfc(&id), ..id });
        Entry {
            id: id.unwrap_or_default(),
            title: self.line(get("title")).unwrap_or_default(),
            aliases: self.words(get("aliases")),
            summary: self.line(get("summary")),
            tags: self.comma_list(get("tags")),
            keywords: self.comma_list(get("keywords")),
            errors: self.messages(get("errors")),
            codes: self.comma_list(get("codes")),
            symptoms: self.markdown(get("symptoms")),
            cause: self.markdown(get("cause")),
            confirm: self.steps(get("confirm")),
            works: self.steps(get("works")),
            doesnt_work: self.steps(get("doesnt_work")),
            affects: self.conditions(get("affects")),
            fixed_in: (self
                .pairs(get("fixed_in"), "`fixed_in: {product: [4.0.6, 4.1.1]}`")
                .into_iter())
            .map(|(product, node)| {
                (
                    product.text.clone(),
                    items(Some(node)).filter_map(|v| self.version(Some(v))).collect(),
                )
            })
            .collect(),
            severity: self.choice(get("severity"), &Severity::NAMES),
            generic: self.flag(get("generic")),
            deprecated: get("deprecated").and_then(|node| self.deprecated(node)),
            verified: get("verified").map(|node| self.verified(node)),
            related: self.comma_list(get("related")),
            references: items(get("references")).filter_map(|node| self.reference(node)).collect(),
            documented_at: self.url(get("documented_at")),
            origin: Origin {
                reproduce: get("reproduce").and_then(|node| self.reproduce(node)),
                extra: self.extra(get("extra")),
                has_errors_key: get("errors").is_some(),
                draft: self.flag(get("draft")),
                samples: Samples {
                    must_match: self.words(samples.get("match")),
                    must_reject: self.words(samples.get("reject")),
                },
                ..Origin::default()
            },
            ..Entry::default()
        }
    }

    /// `tags: a, b` is a list that lost its brackets.
    fn comma_list(&mut self, node: Option<&Node>) -> Vec<Text> {
        let words = self.words(node);
        match (node.map(|node| &node.value), &words[..]) {
            (Some(Value::Scalar(..)), [all]) => (all.split(',').map(str::trim))
                .filter(|word| !word.is_empty())
                .map(|word| Text { text: word.to_owned(), span: all.span.clone() })
                .collect(),
            _ => words,
        }
    }

    /// Prose, where a YAML list is as good as a Markdown one.
    fn markdown(&mut self, node: Option<&Node>) -> Option<Text> {
        self.points(node).map(Text::markdown).filter(|text| !text.is_empty())
    }

    fn step_title(&mut self, node: Option<&Node>) -> Option<Text> {
        self.line(node).map(Text::inline_markdown).filter(|text| !text.is_empty())
    }

    fn points(&mut self, node: Option<&Node>) -> Option<Text> {
        let Some(Node { value: Value::List(points), span }) = node else { return self.text(node) };
        let points = points.iter().filter_map(|point| self.text(Some(point)));
        let points: Vec<_> =
            points.map(|point| format!("- {}", point.replace('\n', "\n  "))).collect();
        (!points.is_empty()).then(|| Text { text: points.join("\n"), span: span.clone() })
    }

    pub fn messages(&mut self, node: Option<&Node>) -> Vec<Message> {
        if let Some(extra) = items(node).nth(MESSAGES_PER_ENTRY) {
            let message =
                format!("this list has more messages than the limit of {MESSAGES_PER_ENTRY}");
            self.faults.push(
                self.source
                    .error("limit", &extra.span, message)
                    .help("use placeholders, or split the entry"),
            );
        }
        items(node).take(MESSAGES_PER_ENTRY).filter_map(|node| self.message(node)).collect()
    }

    fn message(&mut self, node: &Node) -> Option<Message> {
        let message = if is_map_of(node, keys::MESSAGE) {
            let help = "add `text:` with what the program prints";
            let fields = self.fields_with(node, keys::MESSAGE, "text", "this message", help)?;
            Message {
                text: self.text(fields.get("text"))?,
                with: self.lines(fields.get("with")),
                unless: self.lines(fields.get("unless")),
                literal: self.flag(fields.get("literal")),
                translations: Vec::new(),
            }
        } else {
            Message { text: self.text(Some(node))?, ..Message::default() }
        };
        if message.text.len() > MESSAGE_BYTES {
            let why = format!("this message is over the limit of {MESSAGE_BYTES} bytes");
            let fault = self.source.error("limit", &node.span, why);
            self.faults.push(fault.help("keep the lines that identify the problem"));
            return None;
        }
        Some(message)
    }

    fn steps(&mut self, node: Option<&Node>) -> Vec<Step> {
        let mut steps: Vec<_> = items(node).filter_map(|node| self.step(node)).collect();
        // A step is large, and spare room for more would be a quarter of a book's memory.
        steps.shrink_to_fit();
        steps
    }

    fn step(&mut self, node: &Node) -> Option<Step> {
        let span = node.span.clone();
        // No other key can be a step by itself, so `- Workaround: restart it` is a title.
        if !is_map_of(node, &["title", "run", "why"]) {
            return Some(Step {
                title: Some(self.step_title(Some(node))?),
                span,
                ..Step::default()
            });
        }
        let known = self.faults.len();
        let fields = self.fields(node, keys::STEP);
        let get = |key| fields.get(key);
        let step = Step {
            title: self.step_title(get("title")),
            why: self.markdown(get("why")),
            run: self.script(get("run")),
            lang: self.word(get("lang")),
            then: self.steps(get("then")),
            when: get("when").and_then(|node| match node.value {
                Value::Scalar(..) => self.line(Some(node)).map(When::Text),
                _ => Some(When::Versions(self.conditions(Some(node)))),
            }),
            workaround: self.flag(get("workaround")),
            danger: get("danger").and_then(|node| match as_flag(node) {
                Some(flag) => flag.then(|| Text::from("This step can do harm.".to_owned())),
                None => self.markdown(Some(node)),
            }),
            verified: get("verified").map(|node| self.verified(node)),
            source: self.url(get("source")),
            test: self.choice(get("test"), &[("instead", Test::Instead), ("before", Test::Before)]),
            fails_with: self.text(get("fails_with")),
            span,
            ..Step::default()
        };
        if step.label().is_empty() && step.why.is_none() && self.faults.len() == known {
            return self.error(
                &step.span,
                "this step says nothing",
                "give it a `title` or a `run`",
            );
        }
        Some(step)
    }

    /// Commands, as text or as a YAML list of lines. `[ -f x ]` is a command, not a list.
    fn script(&mut self, node: Option<&Node>) -> Option<Text> {
        match node? {
            Node { value: Value::List(lines), span }
                if !self.source.text.get(span.start..)?.starts_with("[ ") =>
            {
                let lines: Vec<_> = lines
                    .iter()
                    .filter_map(|line| self.text(Some(line)))
                    .map(String::from)
                    .collect();
                Some(Text { text: lines.join("\n"), span: span.clone() })
            }
            node => {
                if matches!(node.value, Value::Scalar(_, Style::Plain)) {
                    self.faults.extend(lost_text::joined_lines(self.source, &node.span));
                }
                self.text(Some(node))
            }
        }
    }

    fn deprecated(&mut self, node: &Node) -> Option<Deprecated> {
        if let Some(flag) = as_flag(node) {
            return flag.then(Deprecated::default);
        }
        let fields = self.fields(node, keys::DEPRECATED);
        Some(Deprecated {
            since: self.word(fields.get("since")),
            reason: self.markdown(fields.get("reason")),
            successor: self.url(fields.get("use")),
        })
    }

    fn verified(&mut self, node: &Node) -> Verified {
        let fields = self.fields(node, keys::VERIFIED);
        let with = self.pairs(fields.get("with"), "`with: {product: 4.1.4}`").into_iter();
        Verified {
            with: with
                .filter_map(|(key, node)| Some((key.text.clone(), self.version(Some(node))?.text)))
                .collect(),
            date: self.date(fields.get("date")),
            by: self.line(fields.get("by")),
        }
    }

    fn reproduce(&mut self, node: &Node) -> Option<Reproduce> {
        let help = "add `run:` with the command that fails";
        let fields = self.fields_with(node, keys::REPRODUCE, "run", "`reproduce`", help)?;
        Some(Reproduce {
            setup: self.script(fields.get("setup")),
            needs: self.comma_list(fields.get("needs")),
            values: self.test_values(fields.get("values")),
            timeout: self.number(fields.get("timeout")).unwrap_or(TEST_SECONDS),
            run: self.script(fields.get("run"))?,
        })
    }

    /// A name may be typed with its brackets.
    fn test_values(&mut self, node: Option<&Node>) -> IndexMap<String, Text> {
        let mut values = IndexMap::new();
        for (name, value) in self.pairs(node, "{url: \"http://127.0.0.1/\"}") {
            let name = name.trim_matches(['<', '>']).to_owned();
            values.extend(self.text(Some(value)).map(|value| (name, value)));
        }
        values
    }

    fn reference(&mut self, node: &Node) -> Option<Reference> {
        if !matches!(node.value, Value::Map(_)) {
            return Some(Reference { title: None, url: self.url(Some(node))? });
        }
        let fields = self.fields(node, keys::REFERENCE);
        if fields.get("url").is_none() {
            return self.error(
                &node.span,
                "this reference has no `url`",
                "write a URL, or `{title: …, url: …}`",
            );
        }
        Some(Reference { title: self.line(fields.get("title")), url: self.url(fields.get("url"))? })
    }
}
