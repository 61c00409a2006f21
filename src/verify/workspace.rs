//! A temporary folder for one run, which is gone afterwards whatever the run did to it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::load::walk::is_built_site;
use crate::real_path::RealPath;

pub struct Workspace(TempDir);

impl Workspace {
    pub fn empty() -> Result<Self> {
        let workspace = Self(
            tempfile::Builder::new()
                .prefix("fixbook-")
                .tempdir()
                .context("cannot make a temporary folder")?,
        );
        fs::create_dir(workspace.temporary())?;
        Ok(workspace)
    }

    /// A link is copied as the file that it leads to, so that no test can write through it into the book.
    pub fn copy_of(folder: &Path, root: &Path) -> Result<Self> {
        let workspace = Self::empty()?;
        let wanted = |item: &walkdir::DirEntry| {
            item.file_name() != ".git"
                && !is_built_site(item.path())
                && item.path() != workspace.0.path()
        };
        for item in WalkDir::new(folder).into_iter().filter_entry(wanted) {
            let item = item?;
            let copy = workspace.folder().join(item.path().strip_prefix(folder)?);
            let is_ours = !item.path_is_symlink()
                || item.path().real().is_ok_and(|real| real.starts_with(root));
            if item.file_type().is_dir() {
                fs::create_dir_all(&copy)?;
            } else if is_ours && item.path().is_file() {
                fs::copy(item.path(), &copy)
                    .with_context(|| format!("cannot copy {}", item.path().display()))?;
                allow(&copy, 0o200);
            }
        }
        Ok(workspace)
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    /// The one part of its path that no other workspace has.
    pub fn name(&self) -> String {
        self.0.path().file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn folder(&self) -> PathBuf {
        self.0.path().join("work")
    }

    /// The run's `TMPDIR`.
    pub fn temporary(&self) -> PathBuf {
        self.0.path().join("tmp")
    }

    pub fn script(&self) -> PathBuf {
        self.0.path().join("test.sh")
    }
}

impl Drop for Workspace {
    /// Tests of "permission denied" leave folders that could not be removed as they are.
    fn drop(&mut self) {
        let mut folders = vec![self.0.path().to_owned()];
        while let Some(folder) = folders.pop() {
            allow(&folder, 0o700);
            let items = fs::read_dir(folder).into_iter().flatten().flatten();
            folders.extend(
                items
                    .filter(|item| item.file_type().is_ok_and(|kind| kind.is_dir()))
                    .map(|item| item.path()),
            );
        }
    }
}

#[cfg(unix)]
fn allow(path: &Path, bits: u32) {
    use std::os::unix::fs::PermissionsExt;
    if let Ok(metadata) = path.metadata() {
        let _ = fs::set_permissions(
            path,
            fs::Permissions::from_mode(metadata.permissions().mode() | bits),
        );
    }
}

#[cfg(not(unix))]
fn allow(_path: &Path, _bits: u32) {}
