//! Files in the user's cache folder. The cache is only ever a help: whatever is missing, damaged
//! or unwritable is passed over in silence.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// The most recently written files are kept.
const KEPT: usize = 16;

fn folder() -> Option<PathBuf> {
    std::env::var_os("FIXBOOK_CACHE")
        .map(PathBuf::from)
        .or_else(|| Some(dirs::cache_dir()?.join("fixbook")))
}

fn file(name: &str) -> Option<PathBuf> {
    Some(folder()?.join(format!("{:016x}.fixbook", xxh3_64(name.as_bytes()))))
}

/// What was stored under `name` with the same `fingerprint`.
pub fn read(name: &str, fingerprint: u64) -> Option<Vec<u8>> {
    let mut bytes = fs::read(file(name)?).ok()?;
    let (data, sum) = bytes.split_last_chunk()?;
    let length =
        (xxh3_64_with_seed(data, fingerprint) == u64::from_le_bytes(*sum)).then_some(data.len())?;
    bytes.truncate(length);
    Some(bytes)
}

pub fn write(name: &str, fingerprint: u64, data: &[u8]) -> Option<()> {
    let folder = folder()?;
    fs::create_dir_all(&folder).ok()?;
    let mut draft = tempfile::Builder::new().suffix(".fixbook").tempfile_in(&folder).ok()?;
    draft
        .write_all(data)
        .and_then(|()| draft.write_all(&xxh3_64_with_seed(data, fingerprint).to_le_bytes()))
        .ok()?;
    draft.persist(file(name)?).ok()?;

    let ours = fs::read_dir(&folder)
        .ok()?
        .flatten()
        .filter(|item| item.path().extension().is_some_and(|end| end == "fixbook"));
    let mut by_age: Vec<_> = ours
        .filter_map(|item| Some((item.metadata().ok()?.modified().ok()?, item.path())))
        .collect();
    by_age.sort();
    by_age.iter().rev().skip(KEPT).for_each(|(_, old)| drop(fs::remove_file(old)));
    Some(())
}
