//! Keeps a site's files until all are made. A large site would fill the memory, so after its first
//! megabytes it goes to one temporary file, which has no name and so cannot be left behind.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Take, Write};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

const HELD_BYTES: usize = 24 << 20;
const LARGE_FILE_BYTES: usize = 1 << 20;
/// Writing whole blocks of this size takes a third of the time of a write for each small file.
const BLOCK_BYTES: usize = 1 << 18;

type SharedTape = Arc<Mutex<Tape>>;

#[derive(Default)]
pub struct Spool {
    kept: AtomicUsize,
    /// `None` if the system gives no temporary file.
    tape: OnceLock<Option<SharedTape>>,
}

pub enum SiteFile {
    Held(Box<[u8]>),
    Spooled { tape: SharedTape, start: u64, size: usize },
}

/// Files end to end: whole blocks in the temporary file, and the rest in `tail`.
pub struct Tape {
    file: File,
    written: u64,
    tail: Vec<u8>,
    /// After a write has failed, it takes no more.
    has_failed: bool,
}

impl Spool {
    pub fn keep(&self, bytes: impl Into<Vec<u8>>) -> SiteFile {
        let bytes = bytes.into();
        let is_beyond_held =
            self.kept.fetch_add(bytes.len(), Ordering::Relaxed) + bytes.len() > HELD_BYTES;
        // A disk that is full or read-only only costs memory.
        let spooled = is_beyond_held.then(|| self.append(&bytes)).flatten();
        spooled.unwrap_or_else(|| SiteFile::Held(bytes.into()))
    }

    fn append(&self, bytes: &[u8]) -> Option<SiteFile> {
        let create = || tempfile::tempfile().ok().map(|file| Arc::new(Mutex::new(Tape::new(file))));
        let tape = self.tape.get_or_init(create).as_ref()?;
        let start = lock(tape).append(bytes)?;
        Some(SiteFile::Spooled { tape: Arc::clone(tape), start, size: bytes.len() })
    }
}

impl SiteFile {
    pub fn size(&self) -> usize {
        match self {
            Self::Held(bytes) => bytes.len(),
            Self::Spooled { size, .. } => *size,
        }
    }

    pub fn write(&self, path: &Path) -> io::Result<()> {
        match self {
            // Other threads wait meanwhile, but it is not read into memory.
            Self::Spooled { tape, start, size } if *size > LARGE_FILE_BYTES => {
                let mut tape = lock(tape);
                let (mut in_file, in_tail) = tape.part(*start, *size)?;
                let mut file = File::create(path)?;
                io::copy(&mut in_file, &mut file)?;
                file.write_all(in_tail)
            }
            _ => fs::write(path, self.bytes()?),
        }
    }

    pub fn bytes(&self) -> io::Result<Cow<'_, [u8]>> {
        match self {
            Self::Held(bytes) => Ok(Cow::Borrowed(bytes)),
            Self::Spooled { tape, start, size } => {
                let mut bytes = vec![0; *size];
                let mut tape = lock(tape);
                let (in_file, in_tail) = tape.part(*start, *size)?;
                in_file.chain(in_tail).read_exact(&mut bytes)?;
                Ok(Cow::Owned(bytes))
            }
        }
    }
}

impl Tape {
    fn new(file: File) -> Self {
        Self { file, written: 0, tail: Vec::with_capacity(BLOCK_BYTES), has_failed: false }
    }

    /// Gives where the bytes start.
    fn append(&mut self, mut bytes: &[u8]) -> Option<u64> {
        let start = self.written + self.tail.len() as u64;
        while !self.has_failed {
            let Some((filling, rest)) = bytes.split_at_checked(BLOCK_BYTES - self.tail.len())
            else {
                self.tail.extend(bytes);
                return Some(start);
            };
            self.tail.extend(filling);
            self.has_failed = self.write_block().is_err();
            bytes = rest;
        }
        None
    }

    fn write_block(&mut self) -> io::Result<()> {
        self.file.seek(SeekFrom::Start(self.written))?;
        self.file.write_all(&self.tail)?;
        self.written += self.tail.len() as u64;
        self.tail.clear();
        Ok(())
    }

    /// What of a file is on the disk, and what is still in the tail.
    fn part(&mut self, start: u64, size: usize) -> io::Result<(Take<&File>, &[u8])> {
        let end = start + size as u64;
        let in_file = end.min(self.written) - start.min(self.written);
        let [from, to] = [start, end].map(|at| at.saturating_sub(self.written) as usize);
        self.file.seek(SeekFrom::Start(start))?;
        Ok(((&self.file).take(in_file), &self.tail[from..to]))
    }
}

fn lock(tape: &SharedTape) -> MutexGuard<'_, Tape> {
    tape.lock().unwrap_or_else(PoisonError::into_inner)
}
