//! Waits for the book to change.
//!
//! It polls. File events are lost on container and WSL mounts, and differ between systems in how
//! they report a save by rename, whereas a listing is the same everywhere.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use crate::book::{config, records};
use crate::load::stamp::{FILES_PER_THREAD, stamp};
use crate::load::{self, walk};
use crate::site::Site;

const SHORTEST_PAUSE: Duration = Duration::from_millis(25);
/// A pause is this many times as long as a look at the files, which bounds the idle load.
const PAUSE_FACTOR: u32 = 10;
/// Changes that come this close together are one, like those of a switch of branch.
const QUIET: Duration = Duration::from_millis(10);

#[derive(Default)]
pub struct Watcher {
    root: PathBuf,
    /// The folder of entries, as the config last gave it.
    pub content: String,
    /// Linked files, which may lie outside the watched folders.
    linked: Vec<PathBuf>,
    catalogues: Vec<PathBuf>,
    seen: Look,
    /// The file that was last saved alone, and so is likely to be saved again.
    edited: Option<PathBuf>,
}

/// Fingerprints, at one moment.
#[derive(Default, PartialEq)]
struct Look {
    files: Vec<(PathBuf, u64)>,
    linked: u64,
}

fn fingerprint(file: &Path) -> u64 {
    stamp(&[file]).fingerprint
}

impl Watcher {
    pub fn new(root: PathBuf) -> Self {
        // The first build reports what is wrong with the config.
        let content = load::config::read(&root, &mut Vec::new()).unwrap_or_default().content;
        let mut watcher = Self { root, content, ..Self::default() };
        watcher.seen = watcher.look();
        watcher
    }

    fn look(&self) -> Look {
        let mut files = vec![self.root.join(config::FILE), self.root.join(records::FILE)];
        let mut faults = Vec::new();
        for folder in [&*self.content, "templates", "static"] {
            files.extend(walk::files(&self.root, folder, &mut faults).into_iter().map(|f| f.file));
        }
        files.extend(faults.iter().map(|fault| self.root.join(&fault.file)));
        let prints: Vec<_> =
            files.par_iter().with_min_len(FILES_PER_THREAD).map(|file| fingerprint(file)).collect();
        Look { files: files.into_iter().zip(prints).collect(), linked: self.outside() }
    }

    fn outside(&self) -> u64 {
        stamp(&Vec::from_iter(self.linked.iter().chain(&self.catalogues))).fingerprint
    }

    /// That files join the watched ones does not count as a change.
    fn follow(&mut self, change: impl FnOnce(&mut Self)) {
        let unseen = self.seen.linked.wrapping_sub(self.outside());
        change(self);
        self.seen.linked = unseen.wrapping_add(self.outside());
    }

    pub fn follow_catalogues(&mut self, catalogues: &[PathBuf]) {
        if catalogues != self.catalogues {
            self.follow(|watcher| watcher.catalogues = catalogues.to_vec());
        }
    }

    /// From now on, watches the files that `site` took from outside the watched folders.
    pub fn follow_links(&mut self, site: &Site) {
        let paths = site.keys().filter_map(|path| path.strip_prefix("fixbook/files/"));
        let linked: Vec<_> = paths.map(|path| self.root.join(path)).collect();
        if linked != self.linked {
            self.follow(|watcher| watcher.linked = linked);
        }
    }

    pub fn wait_for_change(&mut self) {
        let mut before = None;
        loop {
            let started = Instant::now();
            let now = self.look();
            if now == self.seen {
                before = None;
                self.pause(SHORTEST_PAUSE.max(started.elapsed() * PAUSE_FACTOR));
            } else if before.as_ref() == Some(&now) {
                self.edited = now.only_change(&self.seen).map(Path::to_owned);
                self.seen = now;
                return;
            } else {
                before = Some(now);
                std::thread::sleep(QUIET);
            }
        }
    }

    /// The file of the last change, if that was to one file alone.
    pub fn edited(&self) -> Option<&Path> {
        self.edited.as_deref()
    }

    /// It ends early if the edited file is saved again.
    fn pause(&self, length: Duration) {
        let edited = self.seen.files.iter().find(|(file, _)| Some(&**file) == self.edited());
        let end = Instant::now() + length;
        while Instant::now() < end && edited.is_none_or(|(file, seen)| fingerprint(file) == *seen) {
            std::thread::sleep(QUIET);
        }
    }
}

impl Look {
    fn only_change(&self, before: &Self) -> Option<&Path> {
        let mut changed = self.files.iter().zip(&before.files).filter(|(now, then)| now != then);
        let ((file, _), (was, _)) = changed.next()?;
        let is_alone = changed.next().is_none() && self.files.len() == before.files.len();
        (is_alone && file == was && self.linked == before.linked).then_some(file)
    }
}
