//! Files in the user's cache folder, each a list of pieces that are read and checked one at a time.
//! The cache is only ever a help: whatever is missing, damaged or unwritable is passed over in silence.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::limits::CACHED_BOOKS;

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
    /// It is closed at the first damage, since Windows replaces no file that is open.
    file: Mutex<Option<File>>,
    fingerprint: u64,
}

impl Stored {
    pub fn open(name: &str, fingerprint: u64) -> Option<Self> {
        Some(Self { file: Some(File::open(file(name)?).ok()?).into(), fingerprint })
    }

    /// `None` if the piece is damaged, or cannot be read.
    pub fn piece(&self, number: usize) -> Option<Vec<u8>> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        let piece = self.read(file.as_mut()?, number as u64).ok();
        file.take_if(|_| piece.is_none());
        piece
    }

    fn read(&self, file: &mut File, number: u64) -> io::Result<Vec<u8>> {
        let mut row = [[0; 8]; 3];
        file.seek(SeekFrom::Start(number * ROW_BYTES))?;
        file.read_exact(row.as_flattened_mut())?;
        let [start, length, sum] = row.map(u64::from_le_bytes);

        let mut piece = Vec::with_capacity(length.min(file.metadata()?.len()) as usize);
        file.seek(SeekFrom::Start(start))?;
        file.take(length).read_to_end(&mut piece)?;
        if checksum(&piece, number, self.fingerprint) != sum {
            return Err(io::ErrorKind::InvalidData.into());
        }
        Ok(piece)
    }
}

pub fn write(name: &str, fingerprint: u64, pieces: &[Vec<u8>]) {
    let (Some(folder), Some(file)) = (folder(), file(name)) else { return };
    // A lookup must work with a read-only or full disk, so a failure only costs the next one time.
    let _ = replace(&folder, &file, fingerprint, pieces).and_then(|()| remove_oldest(&folder));
}

fn replace(folder: &Path, file: &Path, fingerprint: u64, pieces: &[Vec<u8>]) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let mut draft =
        BufWriter::new(tempfile::Builder::new().suffix(".fixbook").tempfile_in(folder)?);
    let mut start = pieces.len() as u64 * ROW_BYTES;
    for (piece, number) in pieces.iter().zip(0..) {
        let row = [start, piece.len() as u64, checksum(piece, number, fingerprint)];
        draft.write_all(row.map(u64::to_le_bytes).as_flattened())?;
        start += piece.len() as u64;
    }
    for piece in pieces {
        draft.write_all(piece)?;
    }
    draft.into_inner()?.persist(file)?;
    Ok(())
}

fn remove_oldest(folder: &Path) -> io::Result<()> {
    let mut by_age = Vec::new();
    for item in fs::read_dir(folder)? {
        let path = item?.path();
        if path.extension().is_some_and(|end| end == "fixbook") {
            by_age.push((path.metadata()?.modified()?, path));
        }
    }
    by_age.sort();
    by_age.iter().rev().skip(CACHED_BOOKS).try_for_each(|(_, old)| fs::remove_file(old))
}
