//! A site's files, and the checks that only all of them together allow.

use std::collections::{BTreeMap, HashMap};

use super::spill_file::SiteFile;
use crate::book::{address, config};
use crate::fault::{Fault, Level};
use crate::limits::{HOST_FILE_BYTES, HOST_FILES, HOST_TOTAL_BYTES};

/// By path, with `/` between folders.
pub type Site = BTreeMap<String, SiteFile>;
/// The same for files that are still to be read or changed.
pub type Files = BTreeMap<String, Vec<u8>>;

/// Entries and aliases are checked where they are written; this is the net under all other files.
pub fn unportable_paths(site: &Site) -> Vec<Fault> {
    let folded: HashMap<_, _> = site.keys().map(|path| (path.to_lowercase(), path)).collect();
    let fault = |path: &String| {
        let lower = path.to_lowercase();
        let mut places = lower.match_indices('/').map(|(at, _)| &lower[..at]).chain([&*lower]);
        let twin = places.find_map(|place| folded.get(place).filter(|other| **other != path));
        let clash = || twin.map(|twin| format!("it clashes with `{twin}`"));
        let why = address::unportable(path).or_else(clash)?;
        let message = format!("the site cannot have a file `{path}`: {why}");
        let fault = Fault::in_file(Level::Error, "address", config::FILE, message);
        Some(fault.help("rename the file or alias that it comes from"))
    };
    site.keys().filter_map(fault).collect()
}

pub fn over_host_limits(site: &Site) -> Vec<Fault> {
    let mut messages = Vec::new();
    for (path, content) in site {
        if content.size() > HOST_FILE_BYTES {
            messages.push(format!("`{path}` is over {} MiB", HOST_FILE_BYTES >> 20));
        }
    }
    if site.len() > HOST_FILES {
        messages.push(format!("the site has {} files, over {HOST_FILES}", site.len()));
    }
    if site.values().map(SiteFile::size).sum::<usize>() > HOST_TOTAL_BYTES {
        messages.push("the site is over 1 GB".to_owned());
    }
    let warning = |message| {
        Fault::in_file(Level::Warning, "host-limit", config::FILE, message)
            .help("some static hosts refuse that; check yours, or split the book")
    };
    messages.into_iter().map(warning).collect()
}
