//! The files of a folder or an archive that are no logs, or that repeat another.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};

use crate::text::regex;

/// What version control and macOS add.
pub fn holds_no_logs(folder: &OsStr) -> bool {
    [".git", ".hg", ".svn", ".jj", "__MACOSX"].iter().any(|name| folder == *name)
}

/// Hidden files are mostly settings and caches, but some tools hide their logs, as in `.nextflow.log`.
pub fn is_litter(path: &Path) -> bool {
    let is_hidden =
        |part| matches!(part, Component::Normal(name) if name.as_encoded_bytes().starts_with(b"."));
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_named_as_log =
        regex!(r"(?i)\.(?:log|out|err)(?:\.|$)").is_match(&name) && !name.starts_with("._");
    path.iter().any(holds_no_logs) || (path.components().any(is_hidden) && !is_named_as_log)
}

/// GitHub Actions gives each job twice: whole as `0_build.txt`, and step by step as `build/1_Set up job.txt`.
pub struct Jobs(HashSet<PathBuf>);

impl Jobs {
    pub fn of<'a>(files: impl Iterator<Item = &'a Path>) -> Self {
        Self(files.filter_map(|file| Some(file.with_file_name(without_number(file)?))).collect())
    }

    pub fn have_step(&self, file: &Path) -> bool {
        let is_named_so = without_number(file).is_some() || file.ends_with("system.txt");
        is_named_so && file.parent().is_some_and(|folder| self.0.contains(folder))
    }
}

fn without_number(file: &Path) -> Option<&str> {
    let numbered = regex!(r"^(?:-[0-9]+|[0-9]{1,3})_(.+)\.txt$");
    Some(numbered.captures(file.file_name()?.to_str()?)?.get(1)?.as_str())
}
