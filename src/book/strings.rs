//! The theme's words in a book's language. Templates, scripts and Rust all take theirs from here.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use indexmap::IndexMap;
use intl_pluralrules::{PluralCategory, PluralRuleType, PluralRules};
use schemars::JsonSchema;
use serde::Deserialize;
use unic_langid::LanguageIdentifier;

use crate::text::regex;

const ENGLISH: &str = "en";
const CATALOGUES: [(&str, &str); 6] = [
    (ENGLISH, include_str!("../../strings/en.toml")),
    ("de", include_str!("../../strings/de.toml")),
    ("es", include_str!("../../strings/es.toml")),
    ("fr", include_str!("../../strings/fr.toml")),
    ("ja", include_str!("../../strings/ja.toml")),
    ("zh", include_str!("../../strings/zh.toml")),
];
/// Unicode's plural forms. Every language has the last.
pub const FORMS: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(untagged)]
#[schemars(inline)]
pub enum Wording {
    Fixed(String),
    /// By plural form: `zero`, `one`, `two`, `few`, `many` and `other`.
    Counted(BTreeMap<String, String>),
}

pub struct Phrase {
    pub wording: Wording,
    /// Whose plural rules choose its form. It is English for a word that had to fall back.
    pub language: String,
}

pub struct Strings {
    phrases: IndexMap<String, Phrase>,
    rules: BTreeMap<String, PluralRules>,
}

/// The names in braces.
pub fn blanks(text: &str) -> impl Iterator<Item = &str> {
    regex!(r"\{[A-Za-z_]+\}").find_iter(text).map(|found| found.as_str().trim_matches(['{', '}']))
}

fn rules_of(language: &str) -> Option<PluralRules> {
    PluralRules::create(language.parse::<LanguageIdentifier>().ok()?, PluralRuleType::CARDINAL).ok()
}

impl Strings {
    /// `own` is the book's `[strings]`.
    pub fn new(tag: &str, own: &IndexMap<String, Wording>) -> Self {
        let language = tag.split(['-', '_']).next().unwrap_or_default().to_lowercase();
        let language = if rules_of(&language).is_some() { &language } else { ENGLISH };
        let shipped = CATALOGUES.into_iter().find(|(name, _)| *name == language);
        let (shipped, catalogue) = shipped.unwrap_or(CATALOGUES[0]);
        let built_in: IndexMap<_, _> = toml::from_str(catalogue).expect("strings/ is valid");
        let mut phrases = IndexMap::new();
        let mut rules = BTreeMap::new();
        for (language, words) in [(shipped, built_in), (language, own.clone())] {
            let phrase = |wording| Phrase { wording, language: language.to_owned() };
            phrases.extend(words.into_iter().map(|(name, wording)| (name, phrase(wording))));
            rules.extend(rules_of(language).map(|found| (language.to_owned(), found)));
        }
        Self { phrases, rules }
    }

    /// For the terminal, and as the measure of what a book may replace.
    pub fn english() -> &'static Self {
        static STRINGS: LazyLock<Strings> =
            LazyLock::new(|| Strings::new(ENGLISH, &IndexMap::new()));
        &STRINGS
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.phrases.keys().map(String::as_str)
    }

    pub fn phrase(&self, name: &str) -> Option<&Phrase> {
        self.phrases.get(name)
    }

    /// With its blanks still open.
    pub fn text(&self, name: &str, count: Option<u64>) -> Option<&str> {
        let Phrase { wording, language } = self.phrases.get(name)?;
        let forms = match wording {
            Wording::Fixed(text) => return Some(text),
            Wording::Counted(forms) => forms,
        };
        let form = match count.and_then(|count| self.rules.get(language)?.select(count).ok()) {
            Some(PluralCategory::ZERO) => "zero",
            Some(PluralCategory::ONE) => "one",
            Some(PluralCategory::TWO) => "two",
            Some(PluralCategory::FEW) => "few",
            Some(PluralCategory::MANY) => "many",
            Some(PluralCategory::OTHER) | None => "other",
        };
        forms.get(form).or(forms.get("other")).map(String::as_str)
    }

    /// Whether its wording may depend on a number.
    pub fn is_counted(&self, name: &str) -> bool {
        matches!(self.phrase(name), Some(Phrase { wording: Wording::Counted(_), .. }))
            || self.text(name, None).is_some_and(|text| text.contains("{count}"))
    }

    pub fn say(&self, name: &str, values: &[(&str, &str)]) -> String {
        let value = |blank: &str| values.iter().find(|(known, _)| *known == blank);
        fill(self.text(name, None).unwrap_or(name), |blank| Some(value(blank)?.1.to_owned()))
    }

    /// `name` joins a `first` and a `second`.
    pub fn join(&self, name: &str, parts: impl IntoIterator<Item = String>) -> String {
        let pair = |a: String, b: String| self.say(name, &[("first", &a), ("second", &b)]);
        parts.into_iter().reduce(pair).unwrap_or_default()
    }
}

/// A value is never searched for blanks of its own.
pub fn fill(text: &str, value: impl Fn(&str) -> Option<String>) -> String {
    let mut pieces = text.split('{');
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.split_once('}').and_then(|(blank, rest)| Some((value(blank)?, rest))) {
            Some((value, rest)) => filled.extend([&value, rest]),
            None => filled.extend(["{", piece]),
        }
    }
    filled
}
