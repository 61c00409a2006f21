//! Tells whether files have changed, without reading them.

use std::fs::Metadata;
use std::hash::{BuildHasher, Hash, Hasher};
use std::path::Path;
use std::time::{Duration, SystemTime};

use rayon::prelude::*;
use xxhash_rust::xxh3::Xxh3DefaultBuilder;

/// Fewer files are looked at sooner than another thread wakes.
pub const FILES_PER_THREAD: usize = 256;

#[derive(PartialEq, Clone, Copy)]
pub struct Stamp {
    pub fingerprint: u64,
    /// False while a file is so new that another edit could leave its times as they are.
    pub settled: bool,
}

pub fn stamp<P: AsRef<Path> + Sync>(files: &[P]) -> Stamp {
    let now = SystemTime::now();
    let of_file = |file: &P| {
        let metadata = file.as_ref().metadata().ok();
        let mut hasher = Xxh3DefaultBuilder.build_hasher();
        file.as_ref().as_os_str().hash(&mut hasher);
        metadata
            .as_ref()
            .map(|metadata| (metadata.len(), metadata.modified().ok(), identity(metadata)))
            .hash(&mut hasher);
        let modified = metadata.and_then(|metadata| metadata.modified().ok());
        Stamp {
            fingerprint: hasher.finish(),
            settled: modified.is_none_or(|time| is_settled(time, now)),
        }
    };
    let join = |a: Stamp, b: Stamp| Stamp {
        fingerprint: a.fingerprint.wrapping_add(b.fingerprint),
        settled: a.settled && b.settled,
    };
    let none = || Stamp { fingerprint: 0, settled: true };
    files.par_iter().with_min_len(FILES_PER_THREAD).map(of_file).reduce(none, join)
}

fn is_settled(modified: SystemTime, now: SystemTime) -> bool {
    let in_whole_seconds =
        modified.duration_since(SystemTime::UNIX_EPOCH).is_ok_and(|time| time.subsec_nanos() == 0);
    let tick = Duration::from_millis(if in_whole_seconds { 2000 } else { 20 });
    now.duration_since(modified).unwrap_or_else(|future| future.duration()) > tick
}

/// The time of the last change of any kind, which no program can set back.
#[cfg(unix)]
fn identity(metadata: &Metadata) -> impl Hash + use<> {
    use std::os::unix::fs::MetadataExt;
    (metadata.ino(), metadata.ctime(), metadata.ctime_nsec())
}

#[cfg(not(unix))]
fn identity(metadata: &Metadata) -> impl Hash + use<> {
    metadata.created().ok()
}
