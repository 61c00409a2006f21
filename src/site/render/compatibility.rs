//! Which known problems each version, and each pair of versions, has.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::json;

use super::entry::conditions;
use crate::book::strings::Strings;
use crate::book::topics::sort_key;
use crate::book::version::{Conditions, Version, VersionRange, Versions, all_hold};
use crate::book::{Book, Entry, Severity};
use crate::limits::{AXIS_VERSIONS, CELL_PROBLEMS};

type Ranges = IndexMap<String, VersionRange>;
/// The `affects` maps that name some products, each with its entry.
type Claims<'a> = Vec<(&'a Entry, &'a Ranges)>;

#[derive(Serialize)]
pub struct Compatibility<'a> {
    grids: Vec<Grid<'a>>,
    singles: Vec<Single<'a>>,
    /// For the script that answers about any versions.
    problems: Vec<Affecting<'a>>,
}

#[derive(Serialize)]
struct EntryLink<'a> {
    title: &'a str,
    url: &'a str,
    severity: Option<&'static str>,
}

impl<'a> EntryLink<'a> {
    fn new(entry: &'a Entry) -> Self {
        Self { title: &entry.title, url: &entry.url, severity: entry.severity.map(Severity::name) }
    }
}

#[derive(Serialize)]
struct Affecting<'a> {
    #[serde(flatten)]
    entry: EntryLink<'a>,
    conditions: Option<String>,
}

/// The problems of one product alone.
#[derive(Serialize)]
struct Single<'a> {
    name: &'a str,
    columns: Vec<Column<'a>>,
    problems: Vec<Spanning<'a>>,
}

#[derive(Serialize)]
struct Column<'a> {
    version: &'a str,
    /// As in a cell.
    conditions: String,
}

#[derive(Serialize)]
struct Spanning<'a> {
    #[serde(flatten)]
    entry: EntryLink<'a>,
    versions: String,
    stretches: Vec<Stretch>,
}

/// Neighbouring versions of the axis, for which the same is true.
#[derive(Serialize)]
struct Stretch {
    count: usize,
    is_affected: Option<bool>,
}

#[derive(Serialize)]
struct Grid<'a> {
    down: &'a str,
    across: &'a str,
    /// Older versions were left out.
    is_cut: bool,
    columns: Vec<&'a str>,
    rows: Vec<Row<'a>>,
}

#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    cells: Vec<Cell<'a>>,
}

#[derive(Serialize)]
struct Cell<'a> {
    /// As JSON, so that the reader's own cell can be marked.
    conditions: String,
    count: usize,
    problems: Vec<Listed<'a>>,
}

#[derive(Serialize)]
struct Listed<'a> {
    #[serde(flatten)]
    entry: EntryLink<'a>,
    /// It needs a third product's version too, or only some releases of a series.
    partly: bool,
}

pub fn view<'a>(book: &'a Book, strings: &Strings) -> Compatibility<'a> {
    let mut entries: Vec<_> =
        book.entries.iter().filter(|entry| !entry.affects.is_empty()).collect();
    entries.sort_by_cached_key(|entry| sort_key(&entry.title));
    let products = &book.config.products;
    let keys: Vec<_> = products.0.keys().map(String::as_str).collect();
    let mut alone: BTreeMap<usize, Claims> = BTreeMap::new();
    let mut paired: BTreeMap<(usize, usize), Claims> = BTreeMap::new();
    for (entry, ranges) in
        entries.iter().flat_map(|&entry| entry.affects.0.iter().map(move |ranges| (entry, ranges)))
    {
        let named: Vec<_> = ranges.keys().filter_map(|key| products.0.get_index_of(key)).collect();
        if let [only] = named[..] {
            alone.entry(only).or_default().push((entry, ranges));
        }
        for pair in
            named.iter().flat_map(|&a| named.iter().map(move |&b| (a, b))).filter(|(a, b)| a < b)
        {
            paired.entry(pair).or_default().push((entry, ranges));
        }
    }
    let axes: Vec<_> = keys.iter().map(|key| axis(book, key)).collect();
    // A pair is not free of problems if one of the two loses data by itself.
    for ((down, across), claims) in &mut paired {
        let of_either =
            [down, across].into_iter().filter_map(|product| alone.get(product)).flatten();
        claims.extend(of_either.filter(|(entry, _)| entry.severity == Some(Severity::Critical)));
    }
    let newest: Vec<_> = axes.iter().map(|axis| newest(axis)).collect();
    let grids = paired.into_iter().map(|((down, across), claims)| Grid {
        down: products.name(keys[down]),
        across: products.name(keys[across]),
        is_cut: [down, across].into_iter().any(|at| newest[at].len() < axes[at].len()),
        columns: newest[across].clone(),
        rows: (newest[down].iter())
            .map(|&name| Row {
                name,
                cells: newest[across]
                    .iter()
                    .map(|&other| cell(&claims, &[(keys[down], name), (keys[across], other)]))
                    .collect(),
            })
            .collect(),
    });
    let singles = alone.iter().map(|(&product, claims)| Single {
        name: products.name(keys[product]),
        columns: (axes[product].iter())
            .map(|&version| Column {
                version,
                conditions: json!([{ keys[product]: version }]).to_string(),
            })
            .collect(),
        problems: (claims.chunk_by(|a, b| std::ptr::eq(a.0, b.0)))
            .map(|of_entry| spanning(book, of_entry, keys[product], &axes[product], strings))
            .collect(),
    });
    let problems = entries.iter().map(|entry| Affecting {
        entry: EntryLink::new(entry),
        conditions: conditions(&entry.affects),
    });
    Compatibility {
        grids: grids.collect(),
        singles: singles.collect(),
        problems: problems.collect(),
    }
}

/// `claims` are one entry's.
fn spanning<'a>(
    book: &Book,
    claims: &[(&'a Entry, &Ranges)],
    product: &str,
    axis: &[&str],
    strings: &Strings,
) -> Spanning<'a> {
    let (entry, _) = claims[0];
    let affects = Conditions(claims.iter().map(|&(_, ranges)| ranges.clone()).collect());
    let is_affected = |&version: &&str| match version {
        "*" => Some(true),
        _ => affects.hold(&Versions::from([(product.to_owned(), version.to_owned())])),
    };
    let answers: Vec<_> = axis.iter().map(is_affected).collect();
    let stretch = |same: &[Option<bool>]| Stretch { count: same.len(), is_affected: same[0] };
    Spanning {
        entry: EntryLink::new(entry),
        versions: book.config.products.describe(&affects, strings),
        stretches: answers.chunk_by(|a, b| a == b).map(stretch).collect(),
    }
}

/// The declared versions, else those that the book names.
fn axis<'a>(book: &'a Book, product: &str) -> Vec<&'a str> {
    let declared = book.config.products.0.get(product).map(|product| &product.versions);
    if let Some(versions) = declared.filter(|versions| !versions.is_empty()) {
        return versions.iter().map(String::as_str).collect();
    }
    let ranges = book
        .entries
        .iter()
        .flat_map(|entry| &entry.affects.0)
        .filter_map(|ranges| ranges.get(product));
    let fixes = book.entries.iter().filter_map(|entry| entry.fixed_in.get(product)).flatten();
    let named =
        ranges.flat_map(VersionRange::named_versions).chain(fixes.map(|version| &*version.text));
    let sorted: BTreeMap<_, _> =
        named.filter_map(|typed| Some((Version::parse(typed)?.sort_key(), typed))).collect();
    let skipped = sorted.len().saturating_sub(AXIS_VERSIONS);
    if sorted.is_empty() { vec!["*"] } else { sorted.into_values().skip(skipped).collect() }
}

/// In their order. A grid grows with the square of its axes.
fn newest<'a>(axis: &[&'a str]) -> Vec<&'a str> {
    let mut places: Vec<_> = (0..axis.len()).collect();
    places.sort_by_cached_key(|&at| Version::parse(axis[at]).map(|version| version.sort_key()));
    let mut kept = places.split_off(axis.len().saturating_sub(AXIS_VERSIONS));
    kept.sort_unstable();
    kept.into_iter().map(|at| axis[at]).collect()
}

fn cell<'a>(claims: &Claims<'a>, chosen: &[(&str, &str)]) -> Cell<'a> {
    let versions: Versions =
        chosen.iter().map(|(key, version)| ((*key).to_owned(), (*version).to_owned())).collect();
    let mut problems: IndexMap<&str, Listed> = IndexMap::new();
    for (entry, ranges) in claims {
        let holds = all_hold(ranges, &versions);
        if holds != Some(false) {
            let new = Listed { entry: EntryLink::new(entry), partly: true };
            problems.entry(&entry.id).or_insert(new).partly &=
                holds.is_none() && !chosen.iter().all(|(_, version)| *version == "*");
        }
    }
    Cell {
        conditions: json!([versions]).to_string(),
        count: problems.len(),
        problems: problems.into_values().take(CELL_PROBLEMS).collect(),
    }
}
