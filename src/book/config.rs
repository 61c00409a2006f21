//! The settings of `fixbook.toml`.

use std::sync::Arc;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::version::{Conditions, Versions};
use crate::limits;
use crate::source::Source;

pub const FILE: &str = "fixbook.toml";

#[derive(Debug, Clone)]
pub struct Config {
    pub title: String,
    pub description: Option<String>,
    pub language: String,
    /// Ends with `/`.
    pub base_url: Option<String>,
    pub content: String,
    pub output: String,
    pub edit_url: Option<String>,
    pub report_url: Option<String>,
    pub stale_after_days: u64,
    pub max_entry_bytes: usize,
    /// With those that only entries name, after the declared ones.
    pub products: Products,
    pub declared_products: Vec<String>,
    /// Each retired word, with its successor.
    pub retired: IndexMap<String, String>,
    pub theme: Theme,
    pub extra: serde_json::Map<String, serde_json::Value>,
    pub source: Arc<Source>,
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
            declared_products: Vec::new(),
            retired: IndexMap::new(),
            theme: Theme::default(),
            extra: serde_json::Map::new(),
            source: Arc::new(Source::new(FILE, "")),
        }
    }
}

#[derive(Debug, Clone, Default)]
pub struct Theme {
    /// A file in `static/`.
    pub logo: Option<super::Text>,
    /// `#rgb` or `#rrggbb`.
    pub color: Option<String>,
    /// Markdown.
    pub footer: Option<super::Text>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Product {
    pub name: String,
    pub versions: Vec<String>,
    /// Text around `<version>`, as programs print it.
    pub detect: Vec<String>,
    pub command: Option<String>,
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

    /// One phrase for each alternative: `Open MPI 4.0.0 to 4.0.2 with UCX 1.7`.
    pub fn describe(&self, conditions: &Conditions) -> Vec<String> {
        let describe = |ranges: &IndexMap<_, super::version::VersionRange>| {
            let parts = ranges.iter().map(|(key, range): (&String, _)| {
                format!("{} {}", self.name(key), range.describe())
            });
            parts.collect::<Vec<_>>().join(" with ")
        };
        conditions.0.iter().map(describe).collect()
    }

    /// `Open MPI 4.1.4 and UCX 1.13.1`.
    pub fn list(&self, versions: &Versions) -> String {
        let parts = versions.iter().map(|(key, version)| format!("{} {version}", self.name(key)));
        parts.collect::<Vec<_>>().join(" and ")
    }
}
