//! Files in the user's cache folder, each a list of pieces that are read and checked one at a time.
//! The cache is only ever a help: whatever is missing, damaged or unwritable is passed over in silence.

use std::fs::{self, File};
use std::io::{BufWriter, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::sync::Mutex;

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// The most recently written files are kept.
const KEPT: usize = 16;
/// A file starts with a row for each piece: where it starts, its length and its checksum.
const ROW_BYTES: u64 = 24;

fn folder() -> Option<PathBuf> {
    std::env::var_os("FIXBOOK_CACHE")
        .map(PathBuf::from)
        .or_else(|| Some(dirs::cache_dir()?.join("fixbook")))
}

fn file(name: &str) -> Option<PathBuf> {
    Some(folder()?.join(format!("{:016x}.fixbook", xxh3_64(name.as_bytes()))))
}

/// The fingerprint is in every checksum, so a piece of an older book reads as damaged.
fn checksum(piece: &[u8], number: u64, fingerprint: u64) -> u64 {
    xxh3_64_with_seed(piece, fingerprint.wrapping_add(number))
}

pub struct Stored {
    file: Mutex<File>,
    fingerprint: u64,
}

impl Stored {
    pub fn open(name: &str, fingerprint: u64) -> Option<Self> {
        Some(Self { file: File::open(file(name)?).ok()?.into(), fingerprint })
    }

    pub fn piece(&self, number: usize) -> Option<Vec<u8>> {
        let (mut file, number) = (self.file.lock().ok()?, number as u64);
        let mut row = [[0; 8]; 3];
        file.seek(SeekFrom::Start(number * ROW_BYTES))
            .and_then(|_| file.read_exact(row.as_flattened_mut()))
            .ok()?;
        let [start, length, sum] = row.map(u64::from_le_bytes);
        let mut piece = Vec::with_capacity(length.min(file.metadata().ok()?.len()) as usize);
        file.seek(SeekFrom::Start(start))
            .and_then(|_| (&*file).take(length).read_to_end(&mut piece))
            .ok()?;
        (checksum(&piece, number, self.fingerprint) == sum).then_some(piece)
    }
}

pub fn write(name: &str, fingerprint: u64, pieces: &[Vec<u8>]) -> Option<()> {
    let folder = folder()?;
    fs::create_dir_all(&folder).ok()?;
    let mut draft =
        BufWriter::new(tempfile::Builder::new().suffix(".fixbook").tempfile_in(&folder).ok()?);
    let mut start = pieces.len() as u64 * ROW_BYTES;
    for (piece, number) in pieces.iter().zip(0..) {
        let row = [start, piece.len() as u64, checksum(piece, number, fingerprint)];
        draft.write_all(row.map(u64::to_le_bytes).as_flattened()).ok()?;
        start += piece.len() as u64;
    }
    pieces.iter().try_for_each(|piece| draft.write_all(piece)).ok()?;
    draft.into_inner().ok()?.persist(file(name)?).ok()?;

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
