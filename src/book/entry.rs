//! An entry in its long form. Its serde shape is the public `entries.json`, and the comments on
//! its keys are the descriptions that `fixbook schema` prints.
//!
//! This is where it is decided what a site may hold. Whatever serde sees here is published, so what
//! no reader is shown is skipped, or stands in [`Origin`]. Markdown is made by [`Text::markdown`].

use std::borrow::Cow;
use std::ops::{Deref, Range};
use std::sync::Arc;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::address::entry_url;
use super::records::Record;
use super::schema::{list, lists_by_key, or_flag, or_text};
use super::version::{Conditions, Versions};
use crate::limits::TEST_SECONDS;
use crate::markdown::headings::HeadingName;
use crate::markdown::hidden;
use crate::source::Source;
use crate::text::printable;

pub type Span = Range<usize>;
pub type Extra = serde_json::Map<String, serde_json::Value>;

/// Text that remembers where it stands in its file.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(from = "String")]
pub struct Text {
    pub text: String,
    pub span: Span,
}

impl Text {
    /// Without the parts that no page shows, so that no other output can have them.
    pub fn markdown(self) -> Self {
        match hidden::removed(&self.text) {
            Cow::Borrowed(_) => self,
            Cow::Owned(text) => Self { text, ..self },
        }
    }

    pub fn inline_markdown(self) -> Self {
        Self { text: hidden::removed_from_line(&self.text), ..self }
    }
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

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(title = "fixbook entry", deny_unknown_fields)]
pub struct Entry {
    /// The page is `<id>.html`. By default, the id is the slug of the file's name.
    pub id: Text,
    /// Relative to the site.
    #[schemars(skip)]
    pub url: String,
    /// By default, the first heading, or else the file's name.
    pub title: Text,
    /// Former ids or site paths, which become redirects.
    #[schemars(schema_with = "list::<Text>")]
    pub aliases: Vec<Text>,
    /// A line for lists.
    pub summary: Option<Text>,
    /// Each tag gets a page.
    #[schemars(schema_with = "list::<Text>")]
    pub tags: Vec<Text>,
    /// More words to be found by.
    #[schemars(schema_with = "list::<Text>")]
    pub keywords: Vec<Text>,
    /// Messages, any one of which identifies the problem. Paste a real occurrence.
    #[schemars(schema_with = "list::<Message>")]
    pub errors: Vec<Message>,
    /// Exact identifiers, like E0308.
    #[schemars(schema_with = "list::<Text>")]
    pub codes: Vec<Text>,
    /// What people see, in Markdown.
    #[schemars(schema_with = "list::<Text>")]
    pub symptoms: Option<Text>,
    /// Why it happens, in Markdown.
    #[schemars(schema_with = "list::<Text>")]
    pub cause: Option<Text>,
    /// Steps that tell this problem from another with the same message.
    #[schemars(schema_with = "list::<Step>")]
    pub confirm: Vec<Step>,
    /// Fixes, best first.
    #[schemars(schema_with = "list::<Step>")]
    pub works: Vec<Step>,
    /// What people try in vain.
    #[schemars(schema_with = "list::<Step>")]
    pub doesnt_work: Vec<Step>,
    /// Ranges by product, all of which hold; or a list of those, any of which holds.
    pub affects: Conditions,
    /// By product, the first fixed version of each release branch.
    #[schemars(schema_with = "lists_by_key")]
    pub fixed_in: IndexMap<String, Vec<Text>>,
    pub severity: Option<Severity>,
    /// The message only follows another failure.
    pub generic: bool,
    /// The page stays, under a notice.
    pub deprecated: Option<Deprecated>,
    /// A person's word that the entry holds.
    pub verified: Option<Verified>,
    /// Ids of other entries.
    #[schemars(schema_with = "list::<Text>")]
    pub related: Vec<Text>,
    /// Where the facts come from.
    #[schemars(schema_with = "list::<Reference>")]
    pub references: Vec<Reference>,
    /// The address of the project's own page or section about the problem.
    pub documented_at: Option<Text>,
    /// Its place in lists. Entries without one follow, by title.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub order: Option<u64>,
    // Those keys of `origin.extra` that the book's `publish_extra` names.
    #[serde(rename = "extra", skip_serializing_if = "Extra::is_empty")]
    #[schemars(skip)]
    pub published_extra: Extra,
    #[schemars(skip)]
    pub body: Text,
    #[serde(skip)]
    #[schemars(!skip, flatten)]
    pub origin: Origin,
}

// What only the book's own checkout knows. It is never published.
#[derive(Debug, Clone, Default, JsonSchema)]
#[schemars(default)]
pub struct Origin {
    #[schemars(skip)]
    pub source: Arc<Source>,
    /// Below the content folder; empty at its top.
    #[schemars(skip)]
    pub folder: String,
    /// The heading that became the title, and so is left out of the body.
    #[schemars(skip)]
    pub title_heading: Option<HeadingName>,
    /// The headings whose sections became keys. Links to them still lead to the page.
    #[schemars(skip)]
    pub labels: Vec<HeadingName>,
    // Even an empty one.
    #[schemars(skip)]
    pub has_errors_key: bool,
    /// A draft is left out of the site.
    pub draft: bool,
    /// Log files beside the entry that `check` looks up.
    pub samples: Samples,
    /// How `verify` provokes the error.
    pub reproduce: Option<Reproduce>,
    /// Keys of your own, for templates.
    pub extra: Extra,
}

#[derive(Debug, Clone, Default, JsonSchema)]
#[schemars(default, inline, deny_unknown_fields)]
pub struct Samples {
    /// Logs that must find this entry.
    #[schemars(rename = "match", schema_with = "list::<Text>")]
    pub must_match: Vec<Text>,
    /// Logs that must not.
    #[schemars(rename = "reject", schema_with = "list::<Text>")]
    pub must_reject: Vec<Text>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(rename = "message", deny_unknown_fields, transform = or_text)]
#[schemars(extend("required" = ["text"]))]
pub struct Message {
    /// The message, as printed. A `<name>` stands for any value.
    pub text: Text,
    /// Phrases that must all stand within 50 lines of it.
    #[schemars(schema_with = "list::<Text>")]
    pub with: Vec<Text>,
    /// Phrases that must not stand within 50 lines of it.
    #[schemars(schema_with = "list::<Text>")]
    pub unless: Vec<Text>,
    /// Every word, number and name must be there.
    pub literal: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(skip)]
    pub translations: Vec<Translation>,
}

/// A message, or its deciding lines, as the program's own catalogue has it.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Translation {
    pub language: String,
    pub text: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub with: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unless: Vec<String>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(rename = "step", deny_unknown_fields, transform = or_text)]
pub struct Step {
    /// What to do, in one line of Markdown.
    pub title: Option<Text>,
    /// Why it works, or does not, in Markdown.
    #[schemars(schema_with = "list::<Text>")]
    pub why: Option<Text>,
    /// The command or snippet. A `<name>` from the message is filled in from the paste.
    #[schemars(schema_with = "list::<Text>")]
    pub run: Option<Text>,
    /// The language of `run`: shell by default, or `console` for a transcript.
    pub lang: Option<Text>,
    /// Further steps that belong to this one, in order.
    #[schemars(schema_with = "list::<Step>")]
    pub then: Vec<Step>,
    /// Where the step applies, as versions or as free text.
    pub when: Option<When>,
    /// It avoids the problem without curing it.
    pub workaround: bool,
    /// A warning, shown before the command.
    pub danger: Option<Text>,
    /// A person's word that the step holds.
    pub verified: Option<Verified>,
    /// The URL where the step was reported.
    pub source: Option<Text>,
    /// For `verify`: run it instead of the failing command, or before it.
    pub test: Option<Test>,
    /// For `verify`, under `doesnt_work`: another message that the step fails with.
    #[serde(skip)]
    #[schemars(!skip)]
    pub fails_with: Option<Text>,
    /// The records of `verified.toml` that hold for the step as it now stands.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(skip)]
    pub evidence: Vec<Record>,
    /// Those of runs in which it no longer showed what it once did.
    #[serde(skip)]
    pub lapses: Vec<Record>,
    #[serde(skip)]
    pub span: Span,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
#[schemars(inline)]
pub enum When {
    Versions(Conditions),
    Text(Text),
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
pub enum Test {
    Instead,
    Before,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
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

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(inline, deny_unknown_fields, transform = or_flag)]
pub struct Deprecated {
    pub since: Option<Text>,
    pub reason: Option<Text>,
    /// The successor's id, or a URL.
    #[serde(rename = "use")]
    pub successor: Option<Text>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(rename = "verified", deny_unknown_fields)]
pub struct Verified {
    /// Like 2024-03-05.
    pub date: Option<Text>,
    /// Who tried it.
    pub by: Option<Text>,
    /// The version of each product.
    #[schemars(with = "IndexMap<String, Text>")]
    pub with: Versions,
}

#[derive(Debug, Clone, Default, JsonSchema)]
#[schemars(default, inline, deny_unknown_fields, extend("required" = ["run"]))]
pub struct Reproduce {
    /// Commands that break things first. Status 77 skips the test.
    #[schemars(schema_with = "list::<Text>")]
    pub setup: Option<Text>,
    /// The command that fails.
    #[schemars(schema_with = "list::<Text>")]
    pub run: Text,
    /// Programs that must be installed.
    #[schemars(schema_with = "list::<Text>")]
    pub needs: Vec<Text>,
    /// What tests use for a `<name>` that the message does not give.
    pub values: IndexMap<String, Text>,
    /// In seconds.
    #[schemars(range(min = 1), extend("default" = TEST_SECONDS))]
    pub timeout: u64,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(rename = "reference", deny_unknown_fields, transform = or_text)]
#[schemars(extend("required" = ["url"]))]
pub struct Reference {
    pub title: Option<Text>,
    pub url: Text,
}

impl Entry {
    /// Whether its message leaves the cause of a failure open.
    pub fn is_minor(&self) -> bool {
        self.generic || matches!(self.severity, Some(Severity::Harmless | Severity::Warning))
    }

    pub fn source(&self) -> &Source {
        &self.origin.source
    }

    pub fn publish_extra(&mut self, keys: &[String]) {
        let named = self.origin.extra.iter().filter(|(key, _)| keys.contains(key));
        self.published_extra = named.map(|(key, value)| (key.clone(), value.clone())).collect();
    }

    /// Whether it is a section of other docs, and has no page of its own to read.
    pub fn is_elsewhere(&self) -> bool {
        self.documented_at.as_deref() == Some(&self.url) && self.url != entry_url(&self.id)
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
