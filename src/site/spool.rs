//! Keeps a site's files until all are made. A large site would fill the memory, so after its first
//! megabytes it goes to one temporary file, which has no name and so cannot be left behind.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

const HELD_BYTES: usize = 24 << 20;
const LARGE_FILE_BYTES: usize = 1 << 20;

type SharedFile = Arc<Mutex<File>>;

#[derive(Default)]
pub struct Spool {
    kept: AtomicUsize,
    /// `None` if the system gives no temporary file.
    file: OnceLock<Option<SharedFile>>,
}

pub enum SiteFile {
    Held(Box<[u8]>),
    Spooled { file: SharedFile, start: u64, size: usize },
}

impl Spool {
    pub fn keep(&self, bytes: impl Into<Vec<u8>>) -> SiteFile {
        let bytes = bytes.into();
        let is_full =
            self.kept.fetch_add(bytes.len(), Ordering::Relaxed) + bytes.len() > HELD_BYTES;
        // A disk that is full or read-only only costs memory.
        let spooled = is_full.then(|| self.append(&bytes)).flatten();
        spooled.unwrap_or_else(|| SiteFile::Held(bytes.into()))
    }

    fn append(&self, bytes: &[u8]) -> Option<SiteFile> {
        let create = || tempfile::tempfile().ok().map(|file| Arc::new(Mutex::new(file)));
        let shared = self.file.get_or_init(create).as_ref()?;
        let mut file = shared.lock().unwrap_or_else(PoisonError::into_inner);
        let start = file.seek(SeekFrom::End(0)).ok()?;
        file.write_all(bytes).ok()?;
        Some(SiteFile::Spooled { file: Arc::clone(shared), start, size: bytes.len() })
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
            Self::Spooled { file, start, size } if *size > LARGE_FILE_BYTES => {
                let file = lock_at(file, *start)?;
                io::copy(&mut (&*file).take(*size as u64), &mut File::create(path)?).map(drop)
            }
            _ => fs::write(path, self.bytes()?),
        }
    }

    pub fn bytes(&self) -> io::Result<Cow<'_, [u8]>> {
        match self {
            Self::Held(bytes) => Ok(Cow::Borrowed(bytes)),
            Self::Spooled { file, start, size } => {
                let mut bytes = vec![0; *size];
                lock_at(file, *start)?.read_exact(&mut bytes)?;
                Ok(Cow::Owned(bytes))
            }
        }
    }
}

fn lock_at(file: &SharedFile, start: u64) -> io::Result<MutexGuard<'_, File>> {
    let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
    file.seek(SeekFrom::Start(start))?;
    Ok(file)
}
