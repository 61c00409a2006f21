//! Writes the texts of one page, and gathers its ids, links to check, files and faults.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::PathBuf;

use super::grammars::Trouble;
use super::highlight::{Highlighted, Highlighter};
use super::links::{Links, Target};
use crate::book::strings::Strings;
use crate::book::{Span, address};
use crate::fault::{Fault, Level};
use crate::limits::{HIGHLIGHT_SECONDS, LINKS_PER_PAGE};
use crate::markdown::headings::HeadingName;
use crate::markdown::html::Used;
use crate::source::Source;

/// The theme's own ids are these two, and any that start with the prefix.
const THEME_IDS: [&str; 2] = ["paste", "results"];
const THEME_PREFIX: &str = "fb-";
/// As in `answer.html`.
const ANSWER_TITLE_LEVEL: usize = 3;

#[derive(Default)]
pub struct Gathered {
    pub faults: Vec<Fault>,
    /// Each linked file, with its path in the site.
    pub files: Vec<(String, PathBuf)>,
    pub fragments: Vec<FragmentLink>,
}

/// A link to a place in a page, which can be checked only once that page is rendered.
pub struct FragmentLink {
    pub page: String,
    pub fragment: String,
    pub if_missing: Fault,
}

pub struct PageWriter<'a> {
    pub source: &'a Source,
    path: String,
    links: &'a Links<'a>,
    highlighter: &'a Highlighter,
    pub strings: &'a Strings,
    /// The placeholders in commands that a paste can fill.
    pub names: BTreeSet<&'a str>,
    /// Each id in use, with the last number tried after it.
    ids: HashMap<String, usize>,
    link_count: usize,
    /// That of the heading above the text.
    pub title_level: usize,
    /// The text is from other docs, whose links are theirs to check.
    pub is_foreign: bool,
    /// Those of the addresses that were let through.
    pub schemes: HashSet<String>,
    pub gathered: Gathered,
}

impl<'a> PageWriter<'a> {
    pub fn new(
        path: String,
        source: &'a Source,
        links: &'a Links,
        highlighter: &'a Highlighter,
        strings: &'a Strings,
    ) -> Self {
        let ids = THEME_IDS.iter().map(|id| ((*id).to_owned(), 0)).collect();
        Self {
            source,
            path,
            links,
            highlighter,
            strings,
            names: BTreeSet::new(),
            ids,
            link_count: 0,
            title_level: 1,
            is_foreign: false,
            schemes: ["http", "https", "mailto"].map(String::from).into(),
            gathered: Gathered::default(),
        }
    }

    /// For a second showing of text that this page has, so its faults need not be gathered.
    pub fn for_answer(&self) -> Self {
        let Self { source, links, highlighter, strings, is_foreign, .. } = *self;
        let fresh = Self::new(self.path.clone(), source, links, highlighter, strings);
        Self { title_level: ANSWER_TITLE_LEVEL, is_foreign, names: self.names.clone(), ..fresh }
    }

    /// `wanted`, or if that is taken, with a number after it as on GitHub.
    pub fn unique_id(&mut self, wanted: &str) -> String {
        let wanted = match wanted {
            "" => "section",
            ours if ours.starts_with(THEME_PREFIX) => &format!("section-{ours}"),
            other => other,
        };
        let mut id = wanted.to_owned();
        while self.ids.contains_key(&id) {
            let number = self.ids.entry(wanted.to_owned()).or_default();
            *number += 1;
            id = format!("{wanted}-{number}");
        }
        self.ids.insert(id.clone(), 0);
        id
    }

    /// A heading's id. One that has an `{#id}` also answers to the id that GitHub gives it.
    pub fn heading_ids(&mut self, name: &HeadingName) -> (String, Option<String>) {
        let typed = self.unique_id(&name.id_on_github());
        match &name.given_id {
            Some(given) => (self.unique_id(given), Some(typed)),
            None => (typed, None),
        }
    }

    pub fn link(&mut self, typed: &str, near: &Span) -> String {
        self.address(typed, Used::AsLink, near)
    }

    /// The address on the site of one that stands in the source at or after `near`.
    pub fn address(&mut self, typed: &str, used: Used, near: &Span) -> String {
        self.link_count += 1;
        if self.link_count > LINKS_PER_PAGE {
            if self.link_count == LINKS_PER_PAGE + 1 {
                let message =
                    format!("this page has more links than the limit of {LINKS_PER_PAGE}");
                let fault = self.source.error("limit", near, message);
                self.gathered.faults.push(fault.help("split it into several entries"));
            }
            return String::new();
        }
        let (path, suffix) = typed.split_at(typed.find(['?', '#']).unwrap_or(typed.len()));
        let target = match path {
            _ if self.is_foreign && address::scheme(typed).is_none() => Ok(Target::Elsewhere),
            "" => Ok(Target::Page(self.path.clone())),
            _ => self.links.resolve(&self.source.path, path, used),
        };
        let fault =
            |message: String| self.source.error("link", &self.source.find(typed, near), message);
        let target = match target {
            Ok(target) => target,
            Err(broken) => {
                self.gathered.faults.push(fault(broken.why).help(broken.help));
                return String::new();
            }
        };
        self.schemes.extend(address::scheme(typed));
        let href = target.href(&address::root_from(&self.path)).filter(|_| !path.is_empty());
        // The heading had to give way to the theme, so it has a number after its id.
        let is_displaced =
            |page: &str, id: &str| THEME_IDS.contains(&id) && self.links.has_heading(page, id);
        let number = match (&target, suffix.split_once('#')) {
            (Target::Page(page), Some((_, id))) if is_displaced(page, id) => "-1",
            _ => "",
        };
        match (target, suffix.split_once('#')) {
            (Target::File(file, path), _) => self.gathered.files.push((path, file)),
            (Target::Page(page), Some((_, fragment)))
                if !["", "top"].contains(&fragment) && page.ends_with(".html") =>
            {
                let if_missing = fault(format!("`{typed}` names a heading that does not exist"));
                self.gathered.fragments.push(FragmentLink {
                    page,
                    fragment: address::decode(fragment),
                    if_missing,
                });
            }
            _ => {}
        }
        href.map_or(typed.to_owned(), |href| href + suffix) + number
    }

    /// Trouble with a grammar costs only the colours. It may come from a slow machine, so it fails nothing.
    pub fn code(&mut self, code: &str, language: &str, near: &Span) -> String {
        let Highlighted { html, trouble } = self.highlighter.block(code, language, &self.names);
        let (message, help) = match trouble {
            None => return html,
            Some(Trouble::UnknownLanguage) => {
                (format!("there is no grammar for `{language}`"), "it is shown as plain text")
            }
            Some(Trouble::Failed) => {
                (format!("the grammar for `{language}` failed on this block"), "tag it as `text`")
            }
            Some(Trouble::OutOfTime) => (
                format!("highlighting this block passed the limit of {HIGHLIGHT_SECONDS} seconds"),
                "tag it as `text`",
            ),
        };
        self.gathered
            .faults
            .push(self.source.fault(Level::Notice, "highlight", near, message).help(help));
        html
    }
}
