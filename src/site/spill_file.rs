//! Keeps a site's files until all are made. A large site would fill the memory, so after its first
//! megabytes it goes to temporary files, which have no name and so cannot be left behind.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

const HELD_BYTES: usize = 24 << 20;
/// Threads that share a tape wait for each other's writes.
const TAPES: usize = 8;
/// Writing whole blocks of this size takes a third of the time of a write for each small file.
const BLOCK_BYTES: usize = 1 << 18;

type SharedTape = Arc<Mutex<Tape>>;

#[derive(Default)]
pub struct SpillFile {
    kept: AtomicUsize,
    /// `None` if the system gives no temporary file.
    tapes: [OnceLock<Option<SharedTape>>; TAPES],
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

impl SpillFile {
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
        let own = rayon::current_thread_index().unwrap_or_default() % TAPES;
        let tape = self.tapes[own].get_or_init(create).as_ref()?;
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
            Self::Held(bytes) => fs::write(path, bytes),
            // Block by block, so that a large file neither fills the memory nor keeps the tape locked.
            Self::Spooled { tape, start, size } => {
                let mut file = File::create(path)?;
                (0..*size).step_by(BLOCK_BYTES).try_for_each(|at| {
                    let block = lock(tape).read(start + at as u64, BLOCK_BYTES.min(size - at))?;
                    file.write_all(&block)
                })
            }
        }
    }

    pub fn bytes(&self) -> io::Result<Cow<'_, [u8]>> {
        match self {
            Self::Held(bytes) => Ok(Cow::Borrowed(bytes)),
            Self::Spooled { tape, start, size } => lock(tape).read(*start, *size).map(Cow::Owned),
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

    fn read(&mut self, start: u64, size: usize) -> io::Result<Vec<u8>> {
        let in_file = self.written.saturating_sub(start);
        let in_tail = &self.tail[start.saturating_sub(self.written) as usize..];
        let mut bytes = vec![0; size];
        self.file.seek(SeekFrom::Start(start))?;
        (&self.file).take(in_file).chain(in_tail).read_exact(&mut bytes)?;
        Ok(bytes)
    }
}

fn lock(tape: &SharedTape) -> MutexGuard<'_, Tape> {
    tape.lock().unwrap_or_else(PoisonError::into_inner)
}
