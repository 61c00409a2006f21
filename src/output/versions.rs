//! Finds the versions of products in a paste.

use std::collections::BTreeMap;

use regex::Regex;
use serde::Serialize;

use crate::text::regex;

/// A suffix counts if `book::version` reads it as a pre-release, so `-prebuilt` does not.
const VERSION: &str = concat!(
    r"v?([0-9]+(?:\.[0-9]+)*(?:",
    r"[._~-]?(?:dev|alpha|beta|pre|rc|DEV|ALPHA|BETA|PRE|RC|Alpha|Beta)(?:[.-]?[0-9]+|\b)|",
    r"[._~-]?[ab][0-9]+\b)?)"
);

/// How one product prints its version.
#[derive(Serialize)]
pub struct DetectRule {
    product: String,
    /// A regular expression that means the same in Rust and in JavaScript.
    expression: String,
}

impl DetectRule {
    /// `None` unless `text` has `<version>` in it.
    pub fn new(product: &str, text: &str) -> Option<Self> {
        let (before, after) = text.split_once("<version>")?;
        let escape = |text: &str| {
            regex!(r"[\\.+*?()|\[\]{}^$]").replace_all(text, r"\$0").replace(' ', "[ \t]+")
        };
        let starts_with_sign = before.starts_with(|c: char| !c.is_ascii_alphanumeric());
        let boundary = if starts_with_sign { "" } else { r"\b" };
        let expression = format!("{boundary}{}{VERSION}{}", escape(before), escape(after));
        Some(Self { product: product.to_owned(), expression })
    }
}

#[derive(Default)]
pub struct Detector {
    expressions: Vec<(String, Regex)>,
}

/// Each product seen so far; `None` once it has shown two versions.
pub type Sightings = BTreeMap<String, Option<String>>;

impl Detector {
    pub fn new(rules: Vec<DetectRule>) -> Self {
        // Only a text too long to be any program's output can fail, so that it would never match.
        let compile = |rule: DetectRule| {
            let regex = Regex::new(&ascii_boundaries(&rule.expression)).ok()?;
            Some((rule.product, regex))
        };
        Self { expressions: rules.into_iter().filter_map(compile).collect() }
    }

    pub fn read(&self, text: &str, sightings: &mut Sightings) {
        for (product, regex) in &self.expressions {
            for found in regex.captures_iter(text) {
                let known =
                    sightings.entry(product.clone()).or_insert_with(|| Some(found[1].to_owned()));
                known.take_if(|version| *version != found[1]);
            }
        }
    }
}

/// JavaScript's `\b` knows only ASCII. A backslash of the product's own text is doubled.
fn ascii_boundaries(expression: &str) -> String {
    regex!(r"(\\\\)|\\b")
        .replace_all(expression, |found: &regex::Captures| {
            found.get(1).map_or(r"(?-u:\b)", |doubled| doubled.as_str()).to_owned()
        })
        .into_owned()
}

/// By product, for those that showed one version only.
pub fn versions(sightings: Sightings) -> BTreeMap<String, String> {
    sightings.into_iter().filter_map(|(product, version)| Some((product, version?))).collect()
}

/// For a product that has no rule: the first thing in `text` that reads as a version.
pub fn first_version(text: &str) -> Option<String> {
    let found = regex!(&format!(r"(?-u:\b){VERSION}")).captures_iter(text);
    found.map(|found| found[1].to_owned()).find(|version| version.contains('.'))
}
