//! Scans logs on all cores, and keeps of each only what the report needs.

use std::collections::HashSet;
use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use indicatif::ProgressBar;
use rayon::prelude::*;

use crate::diagnose::Unexplained;
use crate::diagnose::candidates::{ErrorCandidates, Shapes};
use crate::logs::{self, LogFile};
use crate::lookup::{BINARY, Catalog};
use crate::matcher::findings::Finding;
use crate::rank;
use crate::real_path::RealPath;
use crate::scan::{self, Beside, InBook, Scanned};

/// An archive gives up its members one by one, so small ones are gathered up to this size, to be
/// scanned side by side.
const BATCH_BYTES: usize = 8 << 20;

pub struct ScannedLog {
    pub name: String,
    pub contents: io::Result<LogContents>,
}

#[derive(Default)]
pub struct LogContents {
    pub hits: Vec<EntryAt>,
    pub likely: Vec<EntryAt>,
    /// The likely entry that may stand for `error`.
    pub nearest: Option<EntryAt>,
    /// The likeliest cause of the failure that no hit accounts for.
    pub error: Option<Unexplained>,
    pub is_not_utf8: bool,
}

/// An entry, by position.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct EntryAt {
    pub book: usize,
    pub entry: usize,
}

type Scan<'a> = dyn Fn(&mut dyn Read) -> io::Result<LogContents> + Sync + 'a;

/// The files below `paths` that are not yet `taken`, each once however it is reached.
pub fn distinct_files(paths: &[PathBuf], taken: &mut HashSet<PathBuf>) -> Vec<LogFile> {
    let files = paths.iter().flat_map(|path| logs::files(path));
    files.filter(|file| taken.insert(file.path.real().unwrap_or(file.path.clone()))).collect()
}

/// Also gives the shapes of all their lines.
pub fn passing(
    files: &[LogFile],
    books: &[Catalog],
    progress: &ProgressBar,
) -> (Vec<ScannedLog>, Shapes) {
    let shapes = Mutex::new(Shapes::new());
    let scan = |log: &mut dyn Read| {
        let mut scanned = scan::scan(log, books, Beside::Shapes(Shapes::new()))?;
        shapes.lock().unwrap_or_else(PoisonError::into_inner).extend(scanned.shapes.drain());
        unranked(&scanned)
    };
    let logs = in_files(files, &scan, progress);
    (logs, shapes.into_inner().unwrap_or_else(PoisonError::into_inner))
}

/// No line of a `usual` shape is their error.
pub fn failed(
    files: &[LogFile],
    books: &[Catalog],
    usual: &Shapes,
    progress: &ProgressBar,
) -> Vec<ScannedLog> {
    let scan = |log: &mut dyn Read| {
        let beside = Beside::Unexplained(Box::new(ErrorCandidates::without(usual)));
        contents(&scan::scan(log, books, beside)?, books)
    };
    in_files(files, &scan, progress)
}

/// Nothing likely is reported of a passing log, so it need not be ranked.
fn unranked(scanned: &Scanned) -> io::Result<LogContents> {
    if scanned.is_unreadable() {
        return Err(io::Error::other(BINARY));
    }
    let hits = scanned.books.iter().enumerate().flat_map(|(book, found)| {
        found.findings.claimed.keys().map(move |&entry| EntryAt { book, entry })
    });
    Ok(LogContents {
        hits: hits.collect(),
        error: scanned.unexplained.first().cloned(),
        is_not_utf8: scanned.is_not_utf8,
        ..LogContents::default()
    })
}

pub(super) fn contents(scanned: &Scanned, books: &[Catalog]) -> io::Result<LogContents> {
    let mut contents = unranked(scanned)?;
    for (book, (catalog, InBook { findings, .. })) in books.iter().zip(&scanned.books).enumerate() {
        let ranking = rank::rank(catalog, findings, &scanned.digest, &scanned.unexplained);
        for ranked in ranking.map_err(io::Error::other)?.entries.iter().filter(|it| it.is_likely) {
            let entry = EntryAt { book, entry: ranked.entry };
            let is_elsewhere = |(near, error): (&Finding, &Unexplained)| {
                near.shown.lines[1] < error.lines[0] || error.lines[1] < near.shown.lines[0]
            };
            if !ranked.near.as_ref().zip(contents.error.as_ref()).is_some_and(is_elsewhere) {
                contents.nearest.get_or_insert(entry);
            }
            contents.likely.push(entry);
        }
    }
    Ok(contents)
}

fn in_files(files: &[LogFile], scan: &Scan, progress: &ProgressBar) -> Vec<ScannedLog> {
    let in_file = |file: &LogFile| {
        let mut batch = Batch { scan, progress, waiting: Vec::new(), bytes: 0, done: Vec::new() };
        let own_name = file.name();
        file.visit(&mut |name, log| match log {
            Ok(member) if name != own_name => batch.add(name, member),
            log => batch.finish_with(name, log.and_then(scan)),
        });
        batch.scan_waiting();
        progress.inc(1);
        batch.done
    };
    // Files differ so much in size that each is a task of its own.
    files.par_iter().with_max_len(1).flat_map_iter(in_file).collect()
}

/// The logs of one file, in their order.
struct Batch<'a> {
    scan: &'a Scan<'a>,
    progress: &'a ProgressBar,
    waiting: Vec<(String, Vec<u8>)>,
    bytes: usize,
    done: Vec<ScannedLog>,
}

impl Batch<'_> {
    fn add(&mut self, name: &str, member: &mut dyn Read) {
        let mut start = Vec::new();
        match member.take(BATCH_BYTES as u64).read_to_end(&mut start) {
            Ok(BATCH_BYTES) => self.finish_with(name, (self.scan)(&mut start.chain(member))),
            Ok(bytes) => {
                self.waiting.push((name.to_owned(), start));
                self.bytes += bytes;
                self.progress.inc_length(1);
            }
            Err(error) => self.finish_with(name, Err(error)),
        }
        if self.bytes >= BATCH_BYTES {
            self.scan_waiting();
        }
    }

    fn finish_with(&mut self, name: &str, contents: io::Result<LogContents>) {
        self.scan_waiting();
        self.done.push(ScannedLog { name: name.to_owned(), contents });
    }

    fn scan_waiting(&mut self) {
        self.bytes = 0;
        self.done.par_extend(self.waiting.par_drain(..).map(|(name, bytes)| {
            let contents = (self.scan)(&mut &bytes[..]);
            self.progress.inc(1);
            ScannedLog { name, contents }
        }));
    }
}
