//! Paths with their links resolved, in the form that people and other programs use.

use std::io;
use std::path::{Path, PathBuf};

pub trait RealPath {
    fn real(&self) -> io::Result<PathBuf>;
}

impl RealPath for Path {
    /// On Windows, `canonicalize` would put `\\?\` before the drive.
    fn real(&self) -> io::Result<PathBuf> {
        dunce::canonicalize(self)
    }
}
