//! How much one archive may still expand to.

use std::cell::Cell;
use std::io::{self, Read};

use crate::limits::{ARCHIVE_MEMBERS, EXPANDED_BYTES, EXPANSION};

/// Small archives may have any ratio.
const UNSUSPICIOUS_BYTES: u64 = 16 << 20;

pub struct Allowance<'a> {
    /// What an ordinary archive of this size stays below.
    ordinary: u64,
    expanded: Cell<u64>,
    members: Cell<usize>,
    /// Tells whether all of the archive is within the limit. To unpack is much quicker than to
    /// scan, so an archive with an odd ratio is measured first.
    fits: Cell<Option<&'a dyn Fn() -> bool>>,
}

/// The output of a decoder, which draws on an allowance.
pub struct Counted<'a, 'b, R> {
    pub input: R,
    pub allowance: &'a Allowance<'b>,
}

impl<'a> Allowance<'a> {
    pub fn new(packed_bytes: u64, fits: Option<&'a dyn Fn() -> bool>) -> Self {
        let ordinary = packed_bytes.saturating_mul(EXPANSION as u64);
        Self { ordinary, expanded: Cell::new(0), members: Cell::new(0), fits: Cell::new(fits) }
    }

    pub fn is_spent(&self) -> bool {
        self.expanded.get().saturating_sub(self.ordinary) > EXPANDED_BYTES as u64
    }

    pub fn add_members(&self, count: usize) -> io::Result<()> {
        self.members.set(self.members.get().saturating_add(count));
        if self.members.get() > ARCHIVE_MEMBERS {
            let why = format!(
                "it has more than the limit of {ARCHIVE_MEMBERS} members; unpack it, and give the folder"
            );
            return Err(io::Error::other(why));
        }
        Ok(())
    }

    fn spend(&self, bytes: usize) -> io::Result<()> {
        self.expanded.set(self.expanded.get().saturating_add(bytes as u64));
        let is_odd = self.expanded.get().saturating_sub(self.ordinary) > UNSUSPICIOUS_BYTES;
        if is_odd && self.fits.take().is_some_and(|fits| !fits()) {
            self.expanded.set(u64::MAX);
        }
        if self.is_spent() {
            return Err(io::Error::other(format!(
                "it expands past the limit of {} MiB and {EXPANSION} times its own size; if it is a real log, unpack it first",
                EXPANDED_BYTES >> 20
            )));
        }
        Ok(())
    }
}

impl<R: Read> Read for Counted<'_, '_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let damaged = |error: io::Error| match error.kind() {
            io::ErrorKind::UnexpectedEof => {
                io::Error::other("it is cut short; copy or download it again")
            }
            _ => error,
        };
        let count = self.input.read(buffer).map_err(damaged)?;
        self.allowance.spend(count).map(|()| count)
    }
}
