//! A built site's `entries.json`, from a folder or a URL. Nothing else is read, and nothing is sent.

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::download::{self, Download, Missing, Unreachable};
use super::{Catalog, cache};
use crate::book::{Config, Entry, address};
use crate::limits::{SITE_BYTES, SITE_SECONDS};
use crate::lookup::published::{self, FILE, Published};
use crate::text::{count, regex};

/// A download that was read whole, and when the server last gave or confirmed it.
#[derive(Serialize, Deserialize)]
struct Kept {
    download: Download,
    unix_time: i64,
}

/// Where the server cannot be reached, an earlier copy will do, and `notes` gets a word on that.
pub fn catalog(site: &str, seconds: u64, notes: &mut Vec<String>) -> Result<Catalog> {
    let Published { base_url, report_url, language, products, noise, entries } =
        open(site, seconds, Some(notes))?;
    let config = Config { base_url, report_url, language, products, noise, ..Config::default() };
    Ok(Catalog::new(entries, &config))
}

/// As it is now.
pub fn read(site: &str) -> Result<Published> {
    open(site, SITE_SECONDS, None)
}

fn open(site: &str, seconds: u64, mut notes: Option<&mut Vec<String>>) -> Result<Published> {
    if !address::is_web(site) {
        let path = Path::new(site);
        let file = if path.is_file() { path.to_owned() } else { path.join(FILE) };
        let bytes = crate::source::read_bytes(&file, site, SITE_BYTES)
            .map_err(|fault| anyhow!(fault.message));
        let published = bytes.and_then(|bytes| published::read(&bytes));
        return published
            .with_context(|| format!("cannot use {} as a built site's {FILE}", file.display()));
    }
    // People give the address that their browser shows, which may be that of any page.
    let mut guesses = guesses(site);
    guesses.sort_by_cached_key(|guess| cache::Stored::open(&guess.url(), 0).is_none());
    let mut failure = None;
    for guess in &guesses {
        match fetch(&guess.url(), seconds, notes.as_deref_mut()) {
            Ok(published) if has_page(&published, &guess.page) => {
                return Ok(Published {
                    base_url: Some(without_password(&guess.base)),
                    ..published
                });
            }
            Ok(_) => {}
            Err(error) => {
                // Some hosts answer for any missing file with a page of their own.
                let is_elsewhere = error.is::<Missing>()
                    || error
                        .downcast_ref::<serde_json::Error>()
                        .is_some_and(|error| error.is_syntax());
                failure.get_or_insert(
                    error.context(format!("cannot use {}", without_password(&guess.url()))),
                );
                if !is_elsewhere {
                    break;
                }
            }
        }
    }
    Err(failure.unwrap_or_else(|| anyhow!("{} is no page of a site", without_password(site))))
}

/// An address, cut into where a site may start and the path of a page in it.
struct Guess {
    base: String,
    page: String,
}

impl Guess {
    fn url(&self) -> String {
        format!("{}{FILE}", self.base)
    }
}

/// The longest base first.
fn guesses(site: &str) -> Vec<Guess> {
    let url = site.split(['#', '?']).next().unwrap_or(site).trim_end_matches('/');
    let names_file =
        url.matches('/').count() > 2 && (url.ends_with(".html") || url.ends_with(FILE));
    let url = if names_file { url.to_owned() } else { format!("{url}/") };
    // The first two slashes follow the scheme.
    let cuts: Vec<_> = url.match_indices('/').skip(2).map(|(at, _)| url.split_at(at + 1)).collect();
    let guess = |(base, page): (&str, &str)| Guess { base: base.into(), page: page.into() };
    cuts.into_iter().rev().map(guess).collect()
}

/// A mistyped address must not lead to another book further up on the same host.
fn has_page(site: &Published, page: &str) -> bool {
    let page = address::decode(page);
    let name = page.trim_end_matches('/').trim_end_matches(".html");
    let is_entry = |entry: &Entry| {
        let mut aliases = entry.aliases.iter().map(|alias| address::alias_path(alias));
        *entry.id == *name || aliases.any(|path| path == address::alias_path(&page))
    };
    ["", FILE].contains(&name)
        || address::RESERVED_IDS.contains(&name)
        || ["topics/", "tags/"].iter().any(|folder| page.starts_with(folder))
        || site.entries.iter().any(is_entry)
}

/// A password in an address must not reach a log.
pub fn without_password(url: &str) -> String {
    regex!(r"//[^/@]*@").replace(url, "//").into_owned()
}

/// The server is always asked. The cache saves the download, and stands in while the server is down.
fn fetch(url: &str, seconds: u64, notes: Option<&mut Vec<String>>) -> Result<Published> {
    let stored = cache::Stored::open(url, 0).and_then(|stored| stored.piece(0));
    let kept = stored.and_then(|bytes| postcard::from_bytes::<Kept>(&bytes).ok());
    let now = Timestamp::now().as_second();
    let answer = download::get(url, seconds, kept.as_ref().map(|kept| &kept.download));
    if let (Err(error), Some(kept), Some(notes)) = (&answer, &kept, notes)
        && error.is::<Unreachable>()
    {
        let age = age(now - kept.unix_time);
        notes.push(format!("The site cannot be reached ({error}). Using its copy from {age} ago."));
        return published::read(&kept.download.body);
    }
    let download = answer?.or(kept.map(|kept| kept.download)).context("the server sent nothing")?;
    // Read first, so that a download which was cut short is not kept.
    let published = published::read(&download.body)?;
    cache::write(url, 0, &[postcard::to_stdvec(&Kept { download, unix_time: now })?]);
    Ok(published)
}

fn age(seconds: i64) -> String {
    let units = [(86_400, "day"), (3_600, "hour"), (60, "minute")];
    let (length, unit) =
        units.into_iter().find(|(length, _)| seconds >= *length).unwrap_or((1, "second"));
    count((seconds / length).max(0) as usize, unit)
}
