//! Files that are whole or absent, under a full disk or a kill.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use tempfile::NamedTempFile;

const DRAFT: &str = ".fixbook-draft-";

/// Fails with `AlreadyExists` if something has that name.
pub fn create(file: &Path, bytes: &[u8]) -> io::Result<()> {
    draft_of(file, bytes)?.persist_noclobber(file).map(drop).map_err(|failed| failed.error)
}

pub fn replace(file: &Path, bytes: &[u8]) -> io::Result<()> {
    let draft = draft_of(file, bytes)?;
    if let Ok(old) = file.metadata() {
        // Some file systems have no permissions.
        let _ = draft.as_file().set_permissions(old.permissions());
    }
    draft.persist(file).map(drop).map_err(|failed| failed.error)
}

/// A hidden file beside `file` that holds `bytes`, to be given its name in one step. It is locked
/// for as long as its process lives.
fn draft_of(file: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let file = std::path::absolute(file)?;
    let folder = file.parent().ok_or(ErrorKind::InvalidInput)?;
    fs::create_dir_all(folder)?;
    remove_abandoned(folder);
    loop {
        // A temporary file of the usual kind could be read by its owner alone.
        let mut draft = tempfile::Builder::new()
            .prefix(DRAFT)
            .make_in(folder, |path| File::create_new(path))?;
        // Where nothing can be locked, nothing is taken for abandoned.
        let _ = draft.as_file().lock();
        // Another run may have removed it before it was locked.
        if draft.path().exists() {
            draft.as_file_mut().write_all(bytes)?;
            draft.as_file().sync_all()?;
            return Ok(draft);
        }
    }
}

/// What a run that was killed has left.
fn remove_abandoned(folder: &Path) {
    static TIDY: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if !TIDY.lock().unwrap_or_else(PoisonError::into_inner).insert(folder.to_owned()) {
        return;
    }
    let items = fs::read_dir(folder).into_iter().flatten().flatten();
    for item in items.filter(|item| item.file_name().to_string_lossy().starts_with(DRAFT)) {
        if let Ok(draft) = File::options().write(true).open(item.path())
            && draft.try_lock().is_ok()
        {
            let _ = fs::remove_file(item.path());
        }
    }
}
