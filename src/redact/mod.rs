//! Puts placeholders for what must not be published. The twins are in `web/engine/redact/`.
//!
//! A thing is private by its position (`looks.txt`), by its name (`labels`), or by looking `random`.

mod extent;
mod labels;
pub mod looks;
mod random;

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::LazyLock;

use indexmap::{IndexMap, IndexSet};

use crate::text::regex;

/// A shorter value, or a word of under twice the length, may stand elsewhere by chance.
const DISTINCT_BYTES: usize = 6;
/// Of a value that was cut or unescaped, parts of so many bytes are looked for.
const PART_BYTES: usize = 3;

/// The name of a placeholder's kind, and the place of its value.
type Found = (&'static str, Range<usize>);

/// The private values of a text as it was printed, for hiding in what is made of that text.
#[derive(Debug, Clone, Default)]
pub struct Known(IndexSet<(&'static str, String)>);

/// By value. One name for one value, so that steps can be filled from a reader's paste.
#[derive(Default)]
pub struct Placeholders(pub IndexMap<String, String>);

impl Known {
    pub fn learn(&mut self, printed: &str) {
        self.0
            .extend(find(printed).into_iter().map(|(kind, span)| (kind, printed[span].to_owned())));
    }

    /// Where they stand in `text`, though unescaping has changed them or a cut has left only their start.
    fn places(&self, text: &str) -> Vec<Found> {
        let mut places = Vec::new();
        let escape = regex!(r"\\+(?:u[0-9A-Fa-f]{4}|[nrt])?|&#?[A-Za-z0-9]+;|\n");
        for (kind, value) in &self.0 {
            let parts = Vec::from_iter(escape.split(value).map(str::trim));
            let is_word = value.bytes().all(|byte| byte.is_ascii_alphabetic());
            let is_distinct = value.len() >= DISTINCT_BYTES << usize::from(is_word);
            // Of a home folder, only the last part is private by itself.
            for part in parts.iter().skip(if *kind == "home" { parts.len() - 1 } else { 0 }) {
                if part.len() < PART_BYTES {
                    continue;
                }
                if parts.len() > 1 || is_distinct || text.lines().any(|line| line == *part) {
                    places.extend(
                        text.match_indices(part).map(|(at, _)| (*kind, at..at + part.len())),
                    );
                }
                let start = &part[..part.ceil_char_boundary(PART_BYTES)];
                let cut = |(at, _): (usize, &str)| {
                    let rest = text[at..].split('\n').next()?;
                    let is_cut = rest.len() < part.len() && part.starts_with(rest);
                    (is_cut && !text[..at].ends_with(char::is_alphanumeric))
                        .then(|| (*kind, at..at + rest.len()))
                };
                places.extend(text.match_indices(start).filter_map(cut));
            }
        }
        places
    }
}

impl Placeholders {
    /// The places are in order, and do not overlap.
    pub fn put(&mut self, text: &str, places: impl IntoIterator<Item = Found>) -> String {
        let mut general = String::new();
        let mut at = 0;
        for (kind, span) in places {
            let number = self.0.values().filter(|name| name.starts_with(kind)).count() + 1;
            let new = if number == 1 { kind.to_owned() } else { format!("{kind}{number}") };
            let name = self.0.entry(text[span.clone()].to_owned()).or_insert(new);
            let touches_word = text[..span.start].ends_with(char::is_alphanumeric);
            general.extend([
                &text[at..span.start],
                "<",
                if touches_word { "*" } else { name },
                ">",
            ]);
            at = span.end;
        }
        general + &text[at..]
    }
}

/// `known` comes from the lines that `text` was made of, before they were unescaped or cut.
pub fn private(text: &str, known: &Known, placeholders: &mut Placeholders) -> String {
    let mut known = known.clone();
    // A secret that was known by the words around it may stand elsewhere without them.
    known.learn(text);
    placeholders.put(text, merged([find(text), known.places(text)].concat()))
}

fn find(text: &str) -> Vec<Found> {
    let mut found = Vec::from_iter(labels::values(text).into_iter().map(|span| ("secret", span)));
    for kind in ["secret", "home", "email"] {
        let values =
            looks::all(kind).flat_map(|look| look.captures_iter(text)).filter_map(|one| one.get(1));
        let unless = format!("{kind}-unless");
        for value in values.filter(|value| !looks::fits(&unless, &text[value.start()..])) {
            let bare = value.as_str().trim_start_matches(['"', '\'']);
            let start = value.end() - bare.len();
            found.push((kind, start..start + bare.trim_end_matches(['"', '\'', '\\', '/']).len()));
        }
    }
    found.extend(own_home(text).map(|span| ("home", span)));
    found.extend(random::tokens(text).into_iter().map(|span| ("id", span)));
    found.retain(|(_, span)| !span.is_empty());
    // In `user:password@host.org`, no address ends with the host.
    let ends =
        IndexSet::<_>::from_iter(found.iter().filter(|one| one.0 == "secret").map(|one| one.1.end));
    found.retain(|(kind, span)| *kind != "email" || !span.clone().any(|at| ends.contains(&at)));
    merged(found)
}

/// Wherever this user's home is, it need not look like one.
fn own_home(text: &str) -> impl Iterator<Item = Range<usize>> {
    static HOME: LazyLock<Option<String>> = LazyLock::new(|| {
        let home = dirs::home_dir()?.to_string_lossy().into_owned();
        (home.len() > "/root".len()).then_some(home)
    });
    let places = HOME.iter().flat_map(|home| text.match_indices(home.as_str()));
    let spans = places.map(|(at, home)| at..at + home.len());
    spans.filter(|span| !text[span.end..].starts_with(char::is_alphanumeric))
}

/// In order. Of those that overlap, the one that starts first gives the kind.
fn merged(mut found: Vec<Found>) -> Vec<Found> {
    found.sort_by_key(|(_, span)| (span.start, Reverse(span.end)));
    found.dedup_by(|(_, next), (_, last)| {
        let overlaps = next.start < last.end;
        last.end = if overlaps { last.end.max(next.end) } else { last.end };
        overlaps
    });
    found
}
