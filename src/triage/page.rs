//! The report as one page. It is made to be passed around, so all that comes from logs is redacted.

use std::cmp::Reverse;
use std::io::Read;
use std::path::Path;

use anyhow::Result;
use indexmap::IndexMap;
use serde_json::{Value, json};
use tera::{Context, Tera};
use url::Url;

use super::group::ErrorGroup;
use super::issues::Reply;
use super::{KnownProblem, Overview};
use crate::book::address::{decode, is_web};
use crate::lookup::remote::without_password;
use crate::markdown::{parser, plain};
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

/// `file` is where it will be kept, for its links to the logs.
pub fn html(overview: &Overview, file: &Path) -> Result<String> {
    let known = overview.known.iter().chain(&overview.likely).map(|known| &known.logs);
    let lists: Vec<_> = known.chain(overview.unknown.iter().map(|group| &group.logs)).collect();
    let all = lists.iter().copied().chain([&overview.no_error, &overview.unreadable]).flatten();
    let page = Page {
        folder: shared_folder(all.filter(|name| !is_web(name))),
        address: file_url(file),
        most: lists.iter().map(|logs| logs.len()).max().unwrap_or(0),
    };
    let context = json!({
        "logs": count(overview.logs, overview.noun()),
        "noun": overview.noun(),
        "verdict": overview.verdict(),
        "replies": replies(&overview.replies),
        "has_book": overview.has_book(),
        "likely": overview.likely.iter().map(|likely| page.known(likely)).collect::<Vec<_>>(),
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
    let mut tera = Tera::default();
    tera.add_raw_templates([("parts.html", include_str!("parts.html")), ("page.html", TEMPLATE)])?;
    Ok(tera.render("page.html", &Context::from_serialize(&context)?)?)
}

struct Page<'a> {
    /// Where the logs are kept is nothing to the reader.
    folder: &'a str,
    address: Option<Url>,
    /// The number of logs of the longest bar.
    most: usize,
}

impl Page<'_> {
    fn known(&self, known: &KnownProblem) -> Value {
        json!({
            "title": known.title,
            "url": Some(&known.url).filter(|url| is_web(url)).map(|url| without_password(url)),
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
            "logs": Vec::from_iter(group.logs.iter().zip(&group.lines).map(|(log, &line)| self.name(log, Some(line)))),
            "nearest": group.nearest,
            "teaching": group.teaching("").as_deref().map(printable),
            "bar": self.bar(&group.logs),
        })
    }

    fn names(&self, logs: &[String]) -> Vec<Value> {
        logs.iter().map(|name| self.name(name, None)).collect()
    }

    fn name(&self, name: &str, line: Option<u64>) -> Value {
        if is_web(name) {
            let address = without_password(name);
            return json!({"text": address, "href": address, "line": null});
        }
        // A log in an archive has no address, and one in a home folder must not show it.
        let log = Some(Path::new(name)).filter(|log| log.is_file()).and_then(file_url);
        let href = self.address.as_ref().zip(log).and_then(|(page, log)| page.make_relative(&log));
        let href =
            href.map(|href| format!("./{href}")).filter(|href| safe(&decode(href)) == decode(href));
        json!({"text": safe(name.strip_prefix(self.folder).unwrap_or(name)), "href": href, "line": line})
    }

    /// In percent.
    fn bar(&self, logs: &[String]) -> usize {
        (100 * logs.len()).div_ceil(self.most.max(1))
    }
}

fn file_url(file: &Path) -> Option<Url> {
    Url::from_file_path(std::path::absolute(file).ok()?).ok()
}

/// Each comment once, with the issues that get it. The commonest comes first.
fn replies(replies: &[Reply]) -> Vec<Value> {
    let mut by_comment: IndexMap<&str, Vec<Value>> = IndexMap::new();
    for Reply { address, comment, needs_comments } in replies {
        let issue = json!({"href": without_password(address), "needs_comments": needs_comments});
        by_comment.entry(comment).or_default().push(issue);
    }
    by_comment.sort_by_key(|_, issues| Reverse(issues.len()));
    let reply = |(comment, issues): (&str, _)| {
        let mut html = String::new();
        pulldown_cmark::html::push_html(&mut html, parser(comment));
        json!({"title": plain(comment.lines().next().unwrap_or_default()), "html": ammonia::clean(&html), "issues": issues})
    };
    by_comment.into_iter().map(reply).collect()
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
