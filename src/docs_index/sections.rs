//! The sections of one page that tell of an error, each as an entry.

use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_128;

use crate::book::address::{self, folder_of, url_of};
use crate::book::sections::sections;
use crate::book::{Entry, Origin, Text};
use crate::markdown::html::Used;
use crate::markdown::links;
use crate::other_docs::Page;
use crate::other_docs::footnotes::Footnotes;
use crate::other_docs::messages::{self, Identifiers};
use crate::other_docs::questions::{self, Part, Splitting};
use crate::output::table::has_word_of_failure;
use crate::source::Source;
use crate::text::regex;

pub struct DocsSection {
    /// It has no id yet.
    pub entry: Entry,
    /// `None` if the section is its whole page.
    pub page_title: Option<String>,
    /// Its address, from the top of the docs.
    pub place: String,
    /// A hash of its title and text, without the links, which differ between copies of a page.
    pub words: u128,
}

/// `to_docs` is the way from our site to the top of the docs.
pub fn of(mut page: Page, to_docs: &str) -> Vec<DocsSection> {
    let parts = questions::split(&mut page, Splitting::Always);
    let title = parts.first().map_or("", |top| &top.title);
    if is_history(title) {
        return Vec::new();
    }
    let found = messages::of_page(&page.markdown, &parts);
    let page_title = (parts.len() > 1).then(|| title.to_owned());
    let is_about_trouble =
        regex!(r"(?i)troubleshoot|\b(?:errors?|faq|problems|issues|failures)\b|frequently")
            .is_match(&format!("{title} {}", page.path));
    let tells_of_error = |(part, found): &(&Part, Identifiers)| {
        let is_quoted = found.is_sure || (is_about_trouble && !found.messages.is_empty());
        let has_answer = || {
            let sections = sections(&page.markdown[part.body.clone()]);
            let labels = Vec::from_iter(sections.into_iter().filter_map(|one| one.label));
            labels.iter().any(|label| label.is_answer()) && (is_about_trouble || labels.len() > 1)
        };
        let opening =
            page.markdown[part.body.clone()].trim_start().split("\n\n").next().unwrap_or_default();
        let names_failure = is_about_trouble
            && part.topic.is_some()
            && (has_word_of_failure(&part.title) || has_word_of_failure(opening));
        !part.is_topic && !is_history(&part.title) && (is_quoted || names_failure || has_answer())
    };
    let chosen: Vec<_> = parts.iter().zip(found).filter(tells_of_error).collect();
    if chosen.is_empty() {
        return Vec::new();
    }
    let edits =
        links::change(&page.markdown, |_, url, used| rebased(url, used, &page.path, to_docs));
    let footnotes = Footnotes::of(&page.markdown);
    let section = |(part, found): (&Part, Identifiers)| {
        let fragment = part.anchor.iter().map(|id| format!("#{}", url_of(id))).collect::<String>();
        let place = url_of(&page.path) + &fragment;
        let url = format!("{to_docs}{place}");
        let (text, notes) = footnotes.split(&page.markdown, &edits, &part.body);
        let body = text.trim_matches('\n').to_owned() + &notes;
        let unlinked = regex!(r#"\]\([^)]*\)|(?:href|src)="[^"]*""#).replace_all(&body, "");
        let words = xxh3_128(format!("{}\n{unlinked}", part.title).as_bytes());
        let source = Arc::new(Source::new("", &body));
        let entry = Entry {
            title: part.title.clone().into(),
            errors: found.messages,
            codes: found.codes.into_iter().map(Text::from).collect(),
            documented_at: Some(url.clone().into()),
            url,
            body: body.into(),
            origin: Origin { source, ..Origin::default() },
            ..Entry::default()
        };
        DocsSection { entry, page_title: page_title.clone(), place, words }
    };
    chosen.into_iter().map(section).collect()
}

/// A changelog quotes errors that are gone, and says nothing of what to do.
fn is_history(title: &str) -> bool {
    regex!(concat!(
        r"(?i)\b(?:change ?log|^changes\b|(?:change|release|version) history|release notes|what.s new)\b",
        r"|^(?:version |release |v|[\w-]+-)?[0-9]+\.[0-9]+[\w.]*(?:$|:| [(-])"
    ))
    .is_match(title)
}

/// An address in the page at `path`, as it must be typed in our site.
fn rebased(url: &str, used: Used, path: &str, to_docs: &str) -> Option<String> {
    if address::forbidden_scheme(url, used).is_some() {
        return None;
    }
    Some(match url.chars().next() {
        _ if address::scheme(url).is_some() => url.to_owned(),
        Some('/') => url.to_owned(),
        Some('#' | '?') | None => format!("{to_docs}{}{url}", url_of(path)),
        _ if folder_of(path).is_empty() => format!("{to_docs}{url}"),
        _ => format!("{to_docs}{}/{url}", url_of(folder_of(path))),
    })
}
