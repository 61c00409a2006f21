//! A stream that goes to a file. The command gets the file itself, and we read its part afterwards.
//! Through a pipe it could not seek, and `grep -r x . > found` would read its own output for ever.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::os::fd::{AsRawFd, BorrowedFd};
use std::os::unix::fs::FileExt;

use rustix::fs::{FileType, OFlags};

use crate::run::copy::{SAMPLE_BYTES, is_binary};

pub struct Redirected {
    file: File,
    start: u64,
}

impl Redirected {
    /// `None` for any other stream, and where the system cannot open it for reading.
    pub fn open(stream: BorrowedFd) -> Option<Self> {
        FileType::from_raw_mode(rustix::fs::fstat(stream).ok()?.st_mode).is_file().then_some(())?;
        let file = File::open(format!("/proc/self/fd/{}", stream.as_raw_fd())).ok()?;
        let start = match rustix::fs::fcntl_getfl(stream).ok()?.contains(OFlags::APPEND) {
            true => file.metadata().ok()?.len(),
            false => rustix::fs::tell(stream).ok()?,
        };
        Some(Self { file, start })
    }

    /// The text that has been added, if there is any, and whether its last line has no end.
    pub fn added(mut self) -> io::Result<(Option<Box<dyn Read + Send>>, bool)> {
        let end = self.file.metadata()?.len();
        if end <= self.start {
            return Ok((None, false));
        }
        let (mut sample, mut last) = ([0; SAMPLE_BYTES], [0]);
        let count = self.file.read_at(&mut sample, self.start)?;
        self.file.read_exact_at(&mut last, end - 1)?;
        self.file.seek(SeekFrom::Start(self.start))?;
        let is_open = last != *b"\n";
        let text = self.file.take(end - self.start).chain(if is_open { &b"\n"[..] } else { b"" });
        Ok(((!is_binary(&sample[..count])).then(|| Box::new(text) as _), is_open))
    }
}
