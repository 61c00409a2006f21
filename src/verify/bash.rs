//! Finds the bash that tests are run with.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// Before version 4, bash has no hook for a command that is not found, and a test that calls one
/// could be confirmed. macOS comes with such a bash.
pub fn ensure_usable() -> Result<()> {
    let bash = find()?;
    let asked = Command::new(&bash).args(["-c", "((BASH_VERSINFO >= 4))"]).output();
    ensure!(
        asked.context("cannot start bash")?.status.success(),
        "`verify` needs bash 4 or newer, which {} is not\n\
         Put a newer one first on the PATH. On macOS, run `brew install bash`.",
        bash.display()
    );
    Ok(())
}

pub fn find() -> Result<PathBuf> {
    let on_path = which::which_all("bash").into_iter().flatten();
    if !cfg!(windows) {
        let why = "`verify` runs its tests with bash, and there is no bash on the PATH";
        return on_path.into_iter().next().context(why);
    }
    // Git for Windows puts only `git` on the PATH, one or two folders below the one that has `bin`.
    let git = which::which("git").ok();
    let beside_git = git.iter().flat_map(|git| git.ancestors().skip(2).take(2));
    let of_git = beside_git.map(|folder| folder.join("bin/bash.exe")).filter(|bash| bash.is_file());
    on_path.filter(|bash| !starts_wsl(bash)).chain(of_git).next().context(
        "`verify` runs its tests with Git's bash, and there is no bash but that of WSL, which sees other files and programs\n\
         Install Git for Windows, or run fixbook inside WSL.",
    )
}

fn starts_wsl(bash: &Path) -> bool {
    let folder = bash.parent().and_then(Path::file_name).unwrap_or_default();
    ["System32", "Sysnative", "WindowsApps"].iter().any(|name| folder.eq_ignore_ascii_case(name))
}
