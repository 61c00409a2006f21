//! Keeps a site's files until all are made. A large site would fill the memory, so after its first
//! megabytes it goes to a temporary file, which has no name and so cannot be left behind.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

const HELD_BYTES: usize = 24 << 20;

type SharedFile = Arc<Mutex<File>>;

#[derive(Default)]
pub struct SpillFile {
    kept: AtomicUsize,
    /// `None` if the system gives no temporary file.
    file: OnceLock<Option<SharedFile>>,
}

pub enum SiteFile {
    Held(Box<[u8]>),
    Spilled { file: SharedFile, start: u64, size: usize },
}

impl SpillFile {
    pub fn keep(&self, bytes: impl Into<Vec<u8>>) -> SiteFile {
        let bytes = bytes.into();
        let is_beyond_held =
            self.kept.fetch_add(bytes.len(), Ordering::Relaxed) + bytes.len() > HELD_BYTES;
        // A disk that is full or read-only only costs memory.
        let spilled = is_beyond_held.then(|| self.append(&bytes)).flatten();
        spilled.unwrap_or_else(|| SiteFile::Held(bytes.into()))
    }

    fn append(&self, bytes: &[u8]) -> Option<SiteFile> {
        let create = || tempfile::tempfile().ok().map(|file| Arc::new(Mutex::new(file)));
        let shared = self.file.get_or_init(create).as_ref()?;
        let mut file = shared.lock().unwrap_or_else(PoisonError::into_inner);
        let start = file.seek(SeekFrom::End(0)).ok()?;
        file.write_all(bytes).ok()?;
        Some(SiteFile::Spilled { file: Arc::clone(shared), start, size: bytes.len() })
    }
}

impl SiteFile {
    pub fn size(&self) -> usize {
        match self {
            Self::Held(bytes) => bytes.len(),
            Self::Spilled { size, .. } => *size,
        }
    }

    pub fn bytes(&self) -> io::Result<Cow<'_, [u8]>> {
        match self {
            Self::Held(bytes) => Ok(Cow::Borrowed(bytes)),
            Self::Spilled { file, start, size } => {
                let mut bytes = vec![0; *size];
                let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
                file.seek(SeekFrom::Start(*start))?;
                file.read_exact(&mut bytes)?;
                Ok(Cow::Owned(bytes))
            }
        }
    }
}
