//! Logs as they are kept: files, folders and archives, as named streams. Nothing is unpacked to disk.

mod allowance;
mod gzip;
mod names;
mod unpack;

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::text::printable;
pub use unpack::{in_file, in_stream};

/// Is given each log's name, and its bytes or why it cannot be read.
pub type Visit<'a> = dyn FnMut(&str, io::Result<&mut dyn Read>) + 'a;

pub struct LogFile {
    pub path: PathBuf,
    /// Why it, or the folder of that name, cannot be read.
    pub error: Option<String>,
}

impl LogFile {
    pub fn name(&self) -> String {
        printable(&self.path.to_string_lossy()).replace('\n', " ")
    }

    pub fn visit(&self, visit: &mut Visit) {
        let name = self.name();
        match &self.error {
            Some(error) => visit(&name, Err(io::Error::other(error.clone()))),
            None => in_file(&self.path, &name, visit),
        }
    }
}

/// The file itself, or those below a folder in the order of their names.
pub fn files(path: &Path) -> Vec<LogFile> {
    if !path.is_dir() {
        return vec![LogFile { path: path.to_owned(), error: None }];
    }
    let is_shown =
        |entry: &DirEntry| entry.depth() == 0 || !names::holds_no_logs(entry.file_name());
    let mut files = Vec::new();
    for entry in
        WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_shown)
    {
        let short = |path: &Path| path.strip_prefix(".").unwrap_or(path).to_owned();
        match entry {
            // To open a named pipe or a device would wait for ever.
            Ok(entry) if entry.file_type().is_file() => {
                files.push(LogFile { path: short(entry.path()), error: None })
            }
            Ok(_) => {}
            // Without an error of the system, it is a link back to a folder that is being read.
            Err(error) => files.extend(error.io_error().map(|cause| LogFile {
                path: short(error.path().unwrap_or(path)),
                error: Some(cause.to_string()),
            })),
        }
    }
    files.retain(|file| !names::is_litter(file.path.strip_prefix(path).unwrap_or(&file.path)));
    let jobs = names::Jobs::of(files.iter().map(|file| &*file.path));
    files.retain(|file| !jobs.have_step(&file.path));
    if files.is_empty() {
        files.push(LogFile {
            path: path.to_owned(),
            error: Some("the folder has no files".to_owned()),
        });
    }
    files
}
