//! Writes `entries.json`: the whole book, for programs and for readers who have no sources.

use anyhow::Result;
use indexmap::IndexMap;
use rayon::prelude::*;
use serde::Serialize;

use super::spill_file::SpillFile;
use crate::book::{Book, Entry, FORMAT, Message, Products, Text};
use crate::limits::HOST_FILE_BYTES;
use crate::lookup::published::FILE;
use crate::site::files::Site;

/// Room for the keys beside `products`, `noise` and `entries`.
const HEAD_BYTES: usize = 4096;

#[derive(Serialize)]
struct Written<'a> {
    format: u64,
    base_url: &'a Option<String>,
    report_url: &'a Option<String>,
    language: &'a str,
    products: &'a Products,
    noise: &'a [Message],
    entries: Entries<'a>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    bodies: Vec<String>,
}

/// Common hosts refuse a large file. Past their limit the bodies move to files of their own, which
/// `bodies` lists: a lookup can do without them.
pub fn files(book: &Book, spill_file: &SpillFile) -> Result<Site> {
    let config = &book.config;
    let size_of = |entry| serde_json::to_vec(entry).map(|json| json.len() + 1);
    let size = book.entries.par_iter().map(size_of).sum::<Result<usize, _>>()?
        + serde_json::to_vec(&(&config.products, &config.noise))?.len()
        + HEAD_BYTES;
    let has_bodies = size <= HOST_FILE_BYTES;
    let mut site =
        if has_bodies { Site::new() } else { body_files(&book.entries, size, spill_file)? };
    let written = Written {
        format: FORMAT,
        base_url: &config.base_url,
        report_url: &config.report_url,
        language: &config.language,
        products: &config.products,
        noise: &config.noise,
        entries: Entries { entries: &book.entries, has_bodies },
        bodies: site.keys().cloned().collect(),
    };
    let mut file = Vec::with_capacity(size);
    serde_json::to_writer(&mut file, &written)?;
    site.insert(FILE.to_owned(), spill_file.keep(file));
    Ok(site)
}

/// Twice as many files as would just do, since bodies differ in size.
fn body_files(entries: &[Entry], size: usize, spill_file: &SpillFile) -> Result<Site> {
    let per_file = entries.len().div_ceil(2 * size.div_ceil(HOST_FILE_BYTES)).max(1);
    let mut site = Site::new();
    for (number, entries) in entries.chunks(per_file).enumerate() {
        let bodies: IndexMap<&str, &str> =
            entries.iter().map(|entry| (&*entry.id, &*entry.body)).collect();
        site.insert(
            format!("fixbook/bodies-{number}.json"),
            spill_file.keep(serde_json::to_vec(&bodies)?),
        );
    }
    Ok(site)
}

struct Entries<'a> {
    entries: &'a [Entry],
    has_bodies: bool,
}

impl Serialize for Entries<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.has_bodies {
            return self.entries.serialize(serializer);
        }
        let without_body = |entry: &Entry| Entry { body: Text::default(), ..entry.clone() };
        serializer.collect_seq(self.entries.iter().map(without_body))
    }
}
