//! An entry in its long form. Its serde shape is the public `entries.json`.

use std::ops::{Deref, Range};
use std::sync::Arc;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::records::Record;
use super::version::{Conditions, Versions};
use crate::source::Source;
use crate::text::printable;

pub type Span = Range<usize>;

/// Text that remembers where it stands in its file.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(from = "String")]
pub struct Text {
    pub text: String,
    pub span: Span,
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        Self { text: printable(&text).into_owned(), span: 0..0 }
    }
}

impl From<Text> for String {
    fn from(text: Text) -> Self {
        text.text
    }
}

impl Serialize for Text {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self)
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl std::fmt::Display for Text {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.text.fmt(formatter)
    }
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Entry {
    pub id: Text,
    /// Relative to the site.
    pub url: String,
    pub title: Text,
    pub aliases: Vec<Text>,
    pub summary: Option<Text>,
    pub tags: Vec<Text>,
    pub keywords: Vec<Text>,
    pub errors: Vec<Message>,
    pub codes: Vec<Text>,
    pub symptoms: Option<Text>,
    pub cause: Option<Text>,
    pub confirm: Vec<Step>,
    pub works: Vec<Step>,
    pub doesnt_work: Vec<Step>,
    pub affects: Conditions,
    pub fixed_in: IndexMap<String, Vec<Text>>,
    pub severity: Option<Severity>,
    pub generic: bool,
    pub deprecated: Option<Deprecated>,
    pub verified: Option<Verified>,
    pub reproduce: Option<Reproduce>,
    pub related: Vec<Text>,
    pub references: Vec<Reference>,
    pub extra: serde_json::Map<String, serde_json::Value>,
    pub body: Text,
    #[serde(skip)]
    pub origin: Origin,
}

/// What only the book's own checkout knows. It is never published.
#[derive(Debug, Clone, Default)]
pub struct Origin {
    pub source: Arc<Source>,
    /// Below the content folder; empty at its top.
    pub folder: String,
    /// The heading that became the title, and so is left out of the body.
    pub title_heading: Option<String>,
    pub draft: bool,
    pub must_match: Vec<Text>,
    pub must_reject: Vec<Text>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Message {
    pub text: Text,
    pub with: Vec<Text>,
    pub unless: Vec<Text>,
    pub literal: bool,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Step {
    pub title: Option<Text>,
    pub why: Option<Text>,
    pub run: Option<Text>,
    pub lang: Option<Text>,
    pub then: Vec<Step>,
    pub when: Option<When>,
    pub workaround: bool,
    pub danger: Option<Text>,
    pub verified: Option<Verified>,
    pub source: Option<Text>,
    pub test: Option<Test>,
    /// The records of `verified.toml` that hold for the step as it now stands.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub evidence: Vec<Record>,
    #[serde(skip)]
    pub span: Span,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(untagged)]
pub enum When {
    Versions(Conditions),
    Text(Text),
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Test {
    Instead,
    Before,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Harmless,
    Warning,
    Error,
    Critical,
}

impl Severity {
    pub const NAMES: [(&str, Self); 4] = [
        ("harmless", Self::Harmless),
        ("warning", Self::Warning),
        ("error", Self::Error),
        ("critical", Self::Critical),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Deprecated {
    pub since: Option<Text>,
    pub reason: Option<Text>,
    /// An entry's id or a URL.
    #[serde(rename = "use")]
    pub successor: Option<Text>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Verified {
    /// `YYYY-MM-DD`, however it was typed.
    pub date: Option<Text>,
    pub by: Option<Text>,
    pub with: Versions,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Reproduce {
    pub setup: Option<Text>,
    pub run: Text,
    pub needs: Vec<Text>,
    /// Seconds.
    pub timeout: u64,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Reference {
    pub title: Option<Text>,
    pub url: Text,
}

impl Entry {
    pub fn source(&self) -> &Source {
        &self.origin.source
    }

    /// The keys of the products that it names, some more than once.
    pub fn products(&self) -> impl Iterator<Item = &String> {
        let in_steps = self.steps().filter_map(Step::conditions).flat_map(Conditions::products);
        self.affects.products().chain(self.fixed_in.keys()).chain(in_steps)
    }

    /// Every step, with those under `then`.
    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.confirm.iter().chain(&self.works).chain(&self.doesnt_work).flat_map(Step::sequence)
    }
}

impl Step {
    /// This step and those that belong to it, in the order in which they are taken.
    pub fn sequence(&self) -> Vec<&Step> {
        std::iter::once(self).chain(self.then.iter().flat_map(Step::sequence)).collect()
    }

    pub fn conditions(&self) -> Option<&Conditions> {
        match &self.when {
            Some(When::Versions(conditions)) => Some(conditions),
            _ => None,
        }
    }

    pub fn applies(&self, versions: &Versions) -> Option<bool> {
        self.conditions()?.hold(versions)
    }

    /// A name for messages and records: the title, else the command's first line.
    pub fn label(&self) -> &str {
        let text = self.title.as_deref().or(self.run.as_deref()).unwrap_or_default();
        text.lines().next().unwrap_or_default()
    }
}
