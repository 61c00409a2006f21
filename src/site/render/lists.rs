//! Links and entries as the templates of lists see them.

use serde::Serialize;

use crate::book::address::{page_path, url_of};
use crate::book::topics::List;
use crate::book::{Entry, Message};
use crate::markdown::plain;
use crate::output::tokens::ids;
use crate::text::{one_line, shorten, without_rules};

pub const PAGE_LENGTH: usize = 50;

/// `url` is from the site's root, unless it is a web address.
#[derive(Serialize, Clone)]
pub struct Link {
    pub title: String,
    pub url: String,
}

impl Link {
    pub fn to_list(title: &str, stem: &str) -> Self {
        Self { title: title.to_owned(), url: url_of(&page_path(stem, 1)) }
    }

    pub fn to_entry(entry: &Entry) -> Self {
        Self { title: entry.title.to_string(), url: entry.url.clone() }
    }

    pub fn to(list: &List) -> Self {
        Self::to_list(&list.title, &list.stem)
    }
}

/// An entry in a list.
#[derive(Serialize)]
pub struct Item {
    pub title: String,
    pub url: String,
    pub summary: String,
    pub severity: Option<&'static str>,
    pub deprecated: bool,
    pub conditions: Option<String>,
}

impl Item {
    pub fn new(entry: &Entry) -> Self {
        Self {
            title: entry.title.to_string(),
            url: entry.url.clone(),
            summary: summary(entry),
            severity: entry.severity.map(|severity| severity.name()),
            deprecated: entry.deprecated.is_some(),
            conditions: super::entry::conditions(&entry.affects),
        }
    }
}

/// The author's line, else the start of the message or of the prose.
pub fn summary(entry: &Entry) -> String {
    let adds_to_title =
        |message: &&Message| entry.body.is_empty() || !message.stands_in(&ids(&entry.title));
    let message =
        || entry.errors.first().filter(adds_to_title).map(|message| without_rules(&message.text));
    let prose = || {
        let text = entry.symptoms.as_ref().or(entry.cause.as_ref()).unwrap_or(&entry.body);
        let start = &text[..text.floor_char_boundary(2000)];
        let paragraph =
            start.split("\n\n").find(|block| !block.trim_start().starts_with(['#', '!', '<', '`']));
        plain(paragraph.unwrap_or_default())
    };
    entry.summary.as_ref().map_or_else(
        || shorten(&one_line(&message().unwrap_or_else(prose)), 160),
        |summary| summary.to_string(),
    )
}
