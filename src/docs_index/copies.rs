//! Which of a page's copies an answer should lead to: docs come in versions and languages.

use std::cmp::Reverse;

use super::place::Place;
use crate::other_docs::Page;
use crate::text::regex;

/// The least is the best copy.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Standing {
    is_other_language: bool,
    names_other_original: bool,
    release: Release,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Release {
    Current,
    Numbered(Reverse<Vec<u64>>),
    Unreleased,
}

impl Standing {
    /// `language` is the site's.
    pub fn of(page: &Page, language: &str) -> Self {
        let primary = |tag: &str| tag.split(['-', '_']).next().unwrap_or_default().to_lowercase();
        let is_own = |url: &String| Place::of(url).is_on_page_of(&Place::of(&page.path));
        Self {
            is_other_language: page
                .language
                .as_ref()
                .is_some_and(|tag| primary(tag) != primary(language)),
            names_other_original: !page.canonical.iter().all(is_own),
            release: folders(&page.path).find_map(release).unwrap_or(Release::Current),
        }
    }
}

/// An address that is the same in each release of the docs.
pub fn in_any_release(place: &str) -> String {
    let name = place.rsplit('/').next().unwrap_or_default();
    let kept = folders(place).filter(|folder| release(folder).is_none());
    Vec::from_iter(kept.chain([name])).join("/")
}

fn folders(path: &str) -> impl Iterator<Item = &str> {
    path.rsplit_once('/').into_iter().flat_map(|(folders, _)| folders.split('/'))
}

fn release(folder: &str) -> Option<Release> {
    match folder {
        "latest" | "stable" | "current" => Some(Release::Current),
        "next" | "nightly" | "unreleased" => Some(Release::Unreleased),
        _ if regex!(r"^(?:v[0-9]+|[0-9]+\.[0-9x]+)(?:\.[0-9x]+)*$").is_match(folder) => {
            let numbers = folder.trim_start_matches('v').split('.');
            Some(Release::Numbered(Reverse(
                numbers.map(|one| one.parse().unwrap_or(u64::MAX)).collect(),
            )))
        }
        _ => None,
    }
}
