//! Versions and ranges as projects write them, which is not semver.
//! Mirrored by `web/engine/ranges.js`.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::strings::Strings;
use crate::limits::RANGE_BOUNDS;
use crate::text::regex;

/// The versions that a reader has, by product key.
pub type Versions = BTreeMap<String, String>;

/// The largest part. It is exact in JavaScript too.
const TOP: u64 = 999_999_999_999_999;
const STAGES: [(&str, u8); 7] =
    [("dev", 0), ("alpha", 1), ("a", 1), ("beta", 2), ("b", 2), ("pre", 3), ("rc", 4)];

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Version {
    parts: Vec<u64>,
    /// The stage and number of a pre-release.
    pre: Option<(u8, u64)>,
}

fn split_number(text: &str) -> Option<(u64, &str)> {
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let number = text[..digits].parse().map_or(TOP, |number: u64| number.min(TOP));
    (digits > 0).then(|| (number, &text[digits..]))
}

impl Version {
    pub fn parse(text: &str) -> Option<Self> {
        Self::split(&text.trim().to_ascii_lowercase()).map(|(version, _)| version)
    }

    /// A suffix is ignored, so a reader's `4,0,2` would pass for 4.
    pub fn is_well_typed(text: &str) -> bool {
        Self::parse(text).is_some()
            && !regex!(r"^[vV]?[0-9.]+(?:[,;:/ ]+|\.\.)[0-9]").is_match(text.trim())
    }

    /// The version at the start of lower-case `text`, and the suffix after it.
    fn split(text: &str) -> Option<(Self, &str)> {
        let (first, mut rest) = split_number(text.strip_prefix('v').unwrap_or(text))?;
        let mut parts = vec![first];
        while let Some((part, after)) = rest.strip_prefix('.').and_then(split_number) {
            parts.push(part);
            rest = after;
        }
        let suffix = rest.strip_prefix(['-', '.', '_', '~']).unwrap_or(rest);
        let letters = suffix.bytes().take_while(u8::is_ascii_alphabetic).count();
        let pre = STAGES.iter().find(|(name, _)| *name == &suffix[..letters]).map(|(_, stage)| {
            let number = suffix[letters..].trim_start_matches(['.', '-']);
            (*stage, split_number(number).map_or(0, |(number, _)| number))
        });
        Some((Self { parts, pre }, rest))
    }

    /// Compares with a bound. A partial bound is equal to its whole series.
    fn against(&self, bound: &Self) -> Ordering {
        let padded = self.parts.iter().copied().chain(std::iter::repeat(0));
        let numbers = padded.take(bound.parts.len()).cmp(bound.parts.iter().copied());
        let later_patch = self.parts.iter().skip(bound.parts.len()).any(|&part| part > 0);
        numbers.then(match (self.pre, bound.pre) {
            (_, Some(_)) if later_patch => Ordering::Greater,
            (Some(ours), Some(theirs)) => ours.cmp(&theirs),
            (None, Some(_)) => Ordering::Greater,
            (Some(_), None) if bound.parts.len() >= 3 && !later_patch => Ordering::Less,
            (_, None) => Ordering::Equal,
        })
    }

    fn last_of_series(&self) -> Self {
        Self { parts: [&self.parts[..], &[TOP]].concat(), pre: self.pre }
    }

    /// A key that sorts versions oldest first.
    pub fn sort_key(&self) -> (Vec<u64>, bool, Option<(u8, u64)>) {
        (self.parts.clone(), self.pre.is_none(), self.pre)
    }
}

#[derive(Debug, Clone, PartialEq)]
struct Bound {
    /// `<`, `<=`, `=`, `>=` or `>`.
    operator: &'static str,
    version: Version,
    typed: String,
}

impl Bound {
    fn admits(&self, version: &Version) -> bool {
        self.operator.contains(match version.against(&self.version) {
            Ordering::Less => '<',
            Ordering::Equal => '=',
            Ordering::Greater => '>',
        })
    }

    fn describe(&self, strings: &Strings) -> String {
        let name = match self.operator {
            "<" => "range_before",
            "<=" => "range_up_to",
            ">=" => "range_from",
            ">" => "range_after",
            _ => return self.typed.clone(),
        };
        strings.say(name, &[("version", &self.typed)])
    }
}

/// Alternatives, each a list of bounds that all hold.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct VersionRange {
    typed: String,
    alternatives: Vec<Vec<Bound>>,
}

impl TryFrom<String> for VersionRange {
    type Error = String;

    fn try_from(typed: String) -> Result<Self, String> {
        let alternatives = typed.split("||").map(parse_bounds).collect::<Result<_, _>>()?;
        Ok(Self { typed, alternatives })
    }
}

impl From<VersionRange> for String {
    fn from(range: VersionRange) -> Self {
        range.typed
    }
}

fn parse_bounds(text: &str) -> Result<Vec<Bound>, String> {
    let is_gap = |c: char| c == ',' || c.is_whitespace();
    let mut rest = text.trim_matches(is_gap);
    if rest.is_empty() {
        return Err("a version is missing".into());
    }
    let mut bounds = Vec::new();
    while !rest.is_empty() {
        let operators = ["<=", ">=", "==", "<", ">", "="];
        let operator = operators.into_iter().find(|sign| rest.starts_with(sign)).unwrap_or("");
        rest = rest[operator.len()..].trim_start();
        let (typed, after) = rest.split_once(is_gap).unwrap_or((rest, ""));
        rest = after.trim_start_matches(is_gap);
        if typed == "*" && operator.is_empty() {
            continue;
        }
        let lower = typed.to_ascii_lowercase();
        let (version, suffix) =
            Version::split(&lower).ok_or(format!("`{typed}` is not a version"))?;
        // Suffixes are ignored, so these would silently mean their first version alone.
        let second = suffix.trim_start_matches(['.', 'x']).trim_start_matches(['-', '–', '|']);
        let two = Version::split(second)
            .is_some_and(|(v, _)| v.parts.len() > 1 || suffix.starts_with(".."));
        if suffix == "+" || two || suffix.contains(['<', '>', '=']) {
            return Err(format!("`{typed}` is not one version"));
        }
        let operator = if matches!(operator, "" | "==") { "=" } else { operator };
        bounds.push(Bound { operator, version, typed: typed.to_owned() });
    }
    if bounds.len() > RANGE_BOUNDS {
        return Err(format!("more than {RANGE_BOUNDS} bounds stand together"));
    }
    if !is_satisfiable(&bounds) {
        return Err(format!("no version satisfies all of `{}`", text.trim()));
    }
    Ok(bounds)
}

fn is_satisfiable(bounds: &[Bound]) -> bool {
    let satisfies = |version: Version| bounds.iter().all(|bound| bound.admits(&version));
    bounds.is_empty() || bounds.iter().flat_map(|bound| neighbours(&bound.version)).any(satisfies)
}

/// A bound's version and those just around it: if any version is in a range, one of these is.
fn neighbours(version: &Version) -> [Version; 4] {
    let mut next = version.clone();
    match (&mut next.pre, next.parts.last_mut()) {
        (Some((_, number)), _) | (None, Some(number)) => *number += 1,
        (None, None) => {}
    }
    [version.clone(), version.last_of_series(), next, Version { parts: vec![0], pre: None }]
}

impl VersionRange {
    /// Unknown if `version` is not one, or names a series of which only part is in the range.
    pub fn admits(&self, version: &str) -> Option<bool> {
        let version = Version::parse(version)?;
        let holds = |version: &Version| {
            self.alternatives.iter().any(|bounds| bounds.iter().all(|b| b.admits(version)))
        };
        let answer = holds(&version);
        let inside = |bound: &&Version| {
            bound.parts.len() > version.parts.len() && bound.parts.starts_with(&version.parts)
        };
        let is_series = version.pre.is_none() && version.parts.len() < 3;
        let mut others = self.alternatives.iter().flatten().map(|b| &b.version).filter(inside);
        let divided = is_series
            && (holds(&version.last_of_series()) != answer || others.any(|v| holds(v) != answer));
        (!divided).then_some(answer)
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.alternatives.iter().any(|ours| {
            other.alternatives.iter().any(|theirs| is_satisfiable(&[&ours[..], theirs].concat()))
        })
    }

    /// The versions that the range names, as typed.
    pub fn named_versions(&self) -> impl Iterator<Item = &str> {
        self.alternatives.iter().flatten().map(|bound| bound.typed.as_str())
    }

    pub fn has_alternatives(&self) -> bool {
        self.alternatives.len() > 1
    }

    /// In words: `4.0.0 to 4.0.2`, `5 or later`.
    pub fn describe(&self, strings: &Strings) -> String {
        let describe = |bounds: &Vec<Bound>| match &bounds[..] {
            [] => strings.say("range_any", &[]),
            [from, to] if from.operator == ">=" && to.operator.starts_with('<') => {
                let name = if to.operator == "<" { "range_to_before" } else { "range_to" };
                strings.say(name, &[("first", &from.typed), ("last", &to.typed)])
            }
            _ => strings.join("both", bounds.iter().map(|bound| bound.describe(strings))),
        };
        strings.join("range_or", self.alternatives.iter().map(describe))
    }
}

/// Maps of product to range. Any map may hold, and within a map every range must.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Conditions(pub Vec<IndexMap<String, VersionRange>>);

impl Conditions {
    /// `None` is "unknown", which is also the answer when there are no conditions.
    pub fn hold(&self, versions: &Versions) -> Option<bool> {
        let answers: Vec<_> = self.0.iter().map(|ranges| all_hold(ranges, versions)).collect();
        if answers.contains(&Some(true)) {
            Some(true)
        } else {
            (!answers.is_empty() && !answers.contains(&None)).then_some(false)
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn products(&self) -> impl Iterator<Item = &String> {
        self.0.iter().flat_map(IndexMap::keys)
    }
}

pub fn all_hold(ranges: &IndexMap<String, VersionRange>, versions: &Versions) -> Option<bool> {
    let admits = |(product, range): (&String, &VersionRange)| range.admits(versions.get(product)?);
    let answers: Vec<_> = ranges.iter().map(admits).collect();
    if answers.contains(&Some(false)) {
        Some(false)
    } else {
        (!answers.contains(&None)).then_some(true)
    }
}
