//! The settings of `fixbook.toml`. The comments on them are what `fixbook schema config` prints.

use std::sync::Arc;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::schema::list;
use super::strings::{Strings, Wording};
use super::version::{Conditions, VersionRange, Versions};
use super::{Message, When};
use crate::limits;
use crate::source::Source;

pub const FILE: &str = "fixbook.toml";
pub const COLOR: &str = "^#(?:[0-9A-Fa-f]{3}){1,2}$";

#[derive(Debug, Clone, JsonSchema)]
#[schemars(title = "fixbook.toml", default, deny_unknown_fields)]
pub struct Config {
    /// The site's name.
    pub title: String,
    /// A sentence about the site.
    pub description: Option<String>,
    /// The language of the entries, and of the theme's words.
    pub language: String,
    /// Where the site is published; for the sitemap, canonical links, the 404 page and printed URLs.
    // Once read, it ends with `/`.
    pub base_url: Option<String>,
    /// The folder of entries.
    pub content: String,
    /// The folder that the site is written to.
    pub output: String,
    /// Where to edit an entry. `{path}` is its file, from the book's root.
    pub edit_url: Option<String>,
    /// Offered when nothing matches.
    pub report_url: Option<String>,
    /// The age at which a verification counts as stale.
    #[schemars(range(min = 1))]
    pub stale_after_days: u64,
    /// The limit on an entry's size.
    #[schemars(range(min = 1))]
    pub max_entry_bytes: usize,
    /// By the key that `affects` uses.
    // Once read, it also has those that only entries name, after the declared ones.
    #[schemars(with = "IndexMap<String, Product>")]
    pub products: Products,
    #[schemars(skip)]
    pub declared_products: Vec<String>,
    /// Messages that the book's program prints beside any failure, written as under an entry's `errors`.
    /// Their lines are never an unexplained error, and never carry a match.
    #[schemars(schema_with = "list::<Message>")]
    pub noise: Vec<Message>,
    /// Each retired word, with its successor.
    pub retired: IndexMap<String, String>,
    pub theme: Theme,
    /// Your own wording for any of the theme's words, by its name.
    pub strings: IndexMap<String, Wording>,
    /// Keys of your own, for templates.
    pub extra: serde_json::Map<String, serde_json::Value>,
    /// The keys of the entries' `extra` that `entries.json` may have.
    #[schemars(schema_with = "list::<String>")]
    pub publish_extra: Vec<String>,
    #[schemars(skip)]
    pub source: Arc<Source>,
}

/// As HTML and `Intl` want it: a locale's name, like `pt_BR.UTF-8`, becomes `pt-BR`.
pub fn language_tag(typed: &str) -> String {
    typed.split(['.', '@']).next().unwrap_or_default().replace('_', "-")
}

/// A `report_url` for a link that has nothing to fill in.
pub fn blank_report_url(url: &str) -> String {
    url.replace("{title}", "").replace("{body}", "")
}

impl Default for Config {
    fn default() -> Self {
        Self {
            title: "Troubleshooting".into(),
            description: None,
            language: "en".into(),
            base_url: None,
            content: "content".into(),
            output: "public".into(),
            edit_url: None,
            report_url: None,
            stale_after_days: 365,
            max_entry_bytes: limits::SOURCE_BYTES,
            products: Products::default(),
            noise: Vec::new(),
            declared_products: Vec::new(),
            retired: IndexMap::new(),
            theme: Theme::default(),
            strings: IndexMap::new(),
            extra: serde_json::Map::new(),
            publish_extra: Vec::new(),
            source: Arc::new(Source::new(FILE, "")),
        }
    }
}

#[derive(Debug, Clone, Default, JsonSchema)]
#[schemars(default, inline, deny_unknown_fields)]
pub struct Theme {
    /// A file in `static/`.
    pub logo: Option<super::Text>,
    /// Another file there, for the dark scheme.
    pub logo_dark: Option<super::Text>,
    /// The colour of links and highlights, as `#rgb` or `#rrggbb`.
    #[schemars(pattern(COLOR))]
    pub color: Option<String>,
    /// Markdown for the foot of each page.
    pub footer: Option<super::Text>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(inline, deny_unknown_fields)]
pub struct Product {
    /// As readers know it.
    pub name: String,
    /// The versions on the compatibility table's axis.
    #[schemars(schema_with = "list::<String>")]
    pub versions: Vec<String>,
    /// Text around `<version>`, as programs print it.
    #[schemars(schema_with = "list::<String>")]
    pub detect: Vec<String>,
    /// Prints the version. It is shown to readers, and only `verify` runs it.
    pub command: Option<String>,
    /// Files or folders that hold the program's messages: gettext catalogues, and its code.
    #[serde(skip)]
    #[schemars(!skip, schema_with = "list::<String>")]
    pub sources: Vec<super::Text>,
    /// The languages whose translations are taken from there. By default, all.
    #[serde(skip)]
    #[schemars(!skip, schema_with = "list::<String>")]
    pub languages: Vec<super::Text>,
}

/// By key, in the author's order.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Products(pub IndexMap<String, Product>);

impl Products {
    pub fn name<'a>(&'a self, key: &'a str) -> &'a str {
        self.0
            .get(key)
            .map(|product| product.name.as_str())
            .filter(|n| !n.is_empty())
            .unwrap_or(key)
    }

    /// `Open MPI 4.0.0 to 4.0.2 with UCX 1.7; or UCX 1.6`.
    pub fn describe(&self, conditions: &Conditions, strings: &Strings) -> String {
        let together = |ranges: &IndexMap<String, VersionRange>| {
            let parts = ranges.iter().map(|(key, range)| {
                let (name, versions) = (self.name(key), range.describe(strings));
                // Otherwise `with` would seem to belong to the nearest alternative alone.
                if ranges.len() > 1 && range.has_alternatives() {
                    format!("{name} ({versions})")
                } else {
                    format!("{name} {versions}")
                }
            });
            strings.join("products_with", parts)
        };
        strings.join("products_or", conditions.0.iter().map(together))
    }

    pub fn describe_when(&self, when: &When, strings: &Strings) -> String {
        match when {
            When::Versions(conditions) => self.describe(conditions, strings),
            When::Text(text) => text.to_string(),
        }
    }

    /// `Open MPI 4.1.4 and UCX 1.13.1`.
    pub fn list(&self, versions: &Versions, strings: &Strings) -> String {
        let parts = versions.iter().map(|(key, version)| format!("{} {version}", self.name(key)));
        strings.join("both", parts)
    }

    /// For each product: `Open MPI 4.0.6, 4.1.1`.
    pub fn fixes(&self, fixed_in: &IndexMap<String, Vec<super::Text>>) -> Vec<String> {
        let describe = |(product, versions): (&String, &Vec<super::Text>)| {
            let versions: Vec<_> = versions.iter().map(|version| &*version.text).collect();
            format!("{} {}", self.name(product), versions.join(", "))
        };
        fixed_in.iter().map(describe).collect()
    }
}
