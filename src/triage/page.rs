//! The report as one page. It is made to be passed around, so all that comes from logs is redacted.

use std::io::Read;

use anyhow::Result;
use serde_json::{Value, json};
use tera::{Context, Tera};

use super::group::ErrorGroup;
use super::{KnownProblem, Overview};
use crate::book::address::is_web;
use crate::redact::{self, Known, Placeholders};
use crate::text::{count, printable, shorten};

const SHOWN_VALUES: usize = 5;
const VALUE_CHARACTERS: usize = 60;

const TEMPLATE: &str = include_str!("page.html");

/// Whether a file opens as every report does.
pub fn is_report(mut file: impl Read) -> bool {
    let opening = TEMPLATE.split("{{").next().unwrap_or_default();
    let mut start = vec![0; opening.len()];
    file.read_exact(&mut start).is_ok() && start == opening.as_bytes()
}

pub fn html(overview: &Overview) -> Result<String> {
    let known = overview.known.iter().map(|known| &known.logs);
    let lists: Vec<_> = known.chain(overview.unknown.iter().map(|group| &group.logs)).collect();
    let all = lists.iter().copied().chain([&overview.no_error, &overview.unreadable]).flatten();
    let page = Page {
        folder: shared_folder(all),
        most: lists.iter().map(|logs| logs.len()).max().unwrap_or(0),
    };
    let context = json!({
        "logs": count(overview.logs, "log"),
        "share": overview.share_explained(),
        "has_errors": overview.share_explained().is_some(),
        "explained": overview.explained,
        "unexplained": overview.unexplained(),
        "known": overview.known.iter().map(|known| page.known(known)).collect::<Vec<_>>(),
        "unknown": overview.unknown.iter().map(|group| page.unknown(group)).collect::<Vec<_>>(),
        "no_error": page.names(&overview.no_error),
        "unreadable": page.names(&overview.unreadable),
        "unused": overview.unused,
    });
    Ok(Tera::one_off(TEMPLATE, &Context::from_serialize(&context)?, true)?)
}

struct Page<'a> {
    /// Where the logs are kept is nothing to the reader.
    folder: &'a str,
    /// The number of logs of the longest bar.
    most: usize,
}

impl Page<'_> {
    fn known(&self, known: &KnownProblem) -> Value {
        json!({
            "title": known.title,
            "url": Some(&known.url).filter(|url| is_web(url)).map(|url| crate::lookup::remote::without_password(url)),
            "book": known.book.as_deref().map(safe),
            "passing": (known.passing > 0).then(|| count(known.passing, "passing log")),
            "logs": self.names(&known.logs),
            "bar": self.bar(&known.logs),
        })
    }

    fn unknown(&self, group: &ErrorGroup) -> Value {
        let parts = group.parts.iter().map(|part| {
            let values = part.values.iter().filter(|value| !value.is_empty());
            let shown: Vec<_> = values.clone().take(SHOWN_VALUES).map(|value| shorten(&safe(value), VALUE_CHARACTERS)).collect();
            json!({ "text": printable(&part.text), "more": values.count() - shown.len(), "values": shown })
        });
        json!({
            "id": group.id,
            "parts": parts.collect::<Vec<_>>(),
            "text": printable(&group.text),
            "line": group.line,
            "logs": self.names(&group.logs),
            "bar": self.bar(&group.logs),
        })
    }

    fn names(&self, logs: &[String]) -> Vec<String> {
        logs.iter().map(|name| safe(name.strip_prefix(self.folder).unwrap_or(name))).collect()
    }

    /// In percent.
    fn bar(&self, logs: &[String]) -> usize {
        (100 * logs.len()).div_ceil(self.most.max(1))
    }
}

fn safe(text: &str) -> String {
    redact::private(&printable(text), &Known::default(), &mut Placeholders::default())
}

/// With its closing slash.
fn shared_folder<'a>(names: impl Iterator<Item = &'a String>) -> &'a str {
    let folder_of = |name: &'a str| name.trim_end_matches(|c| !std::path::is_separator(c));
    let shared = names.map(|name| folder_of(name)).reduce(|shared, other| {
        let same = shared.chars().zip(other.chars()).take_while(|(a, b)| a == b);
        folder_of(&shared[..same.map(|(c, _)| c.len_utf8()).sum()])
    });
    shared.unwrap_or_default()
}
