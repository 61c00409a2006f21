//! The logs inside a file. Its kind is told by its first bytes, since downloads often lose their names.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::Path;

use bzip2::read::MultiBzDecoder;
use lzma_rust2::XzReader;
use zip::ZipArchive;

use super::allowance::{Allowance, Counted};
use super::{Visit, gzip, names};
use crate::limits::{ARCHIVE_DEPTH, INNER_ZIP_BYTES};
use crate::text::printable;

/// One block of a tar archive.
const START_BYTES: u64 = 512;

#[derive(Clone, Copy, PartialEq)]
enum Packing {
    None,
    Gzip,
    Zstd,
    Xz,
    Bzip2,
    Zip,
    Tar,
}

struct Unpacker<'a, 'b> {
    allowance: &'a Allowance<'b>,
    visit: &'a mut Visit<'a>,
}

pub fn in_file(path: &Path, name: &str, visit: &mut Visit) {
    let packed = path.metadata().ok().filter(|file| file.is_file()).map(|file| file.len());
    let fits = || {
        let allowance = Allowance::new(packed.unwrap_or(0), None);
        // Any other error is met again when the log is read.
        let mut drain = |_: &str, log: io::Result<&mut dyn Read>| {
            let _ = log.and_then(|log| io::copy(log, &mut io::sink()));
        };
        let _ = Unpacker { allowance: &allowance, visit: &mut drain }.file(path, name);
        !allowance.is_spent()
    };
    // A pipe cannot be read twice.
    let allowance = Allowance::new(packed.unwrap_or(0), packed.and(Some(&fits)));
    let mut unpacker = Unpacker { allowance: &allowance, visit };
    let result = unpacker.file(path, name);
    unpacker.report(name, result);
}

pub fn in_stream(input: &mut dyn Read, name: &str, visit: &mut Visit) {
    Unpacker { allowance: &Allowance::new(0, None), visit }.member(input, name, 0);
}

fn start_of(input: &mut dyn Read) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    input.take(START_BYTES).read_to_end(&mut start).map(|_| start)
}

fn packing(start: &[u8]) -> Packing {
    match start {
        [0x1f, 0x8b, ..] => Packing::Gzip,
        // pzstd opens with a frame that is to be skipped.
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50, 0x2a, 0x4d, 0x18, ..] => Packing::Zstd,
        [0xfd, b'7', b'z', b'X', b'Z', 0, ..] => Packing::Xz,
        [b'B', b'Z', b'h', b'1'..=b'9', 0x31 | 0x17, 0x41 | 0x72, ..] => Packing::Bzip2,
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Packing::Zip,
        _ if is_tar(start) => Packing::Tar,
        _ => Packing::None,
    }
}

/// The oldest kind has no mark, but every kind has a checksum.
fn is_tar(start: &[u8]) -> bool {
    start.len() as u64 == START_BYTES && start.contains(&0) && {
        let mut header = tar::Header::from_byte_slice(start).clone();
        let stated = header.cksum().ok();
        header.set_cksum();
        stated == header.cksum().ok()
    }
}

impl Unpacker<'_, '_> {
    fn file(&mut self, path: &Path, name: &str) -> io::Result<()> {
        let mut file = File::open(path)?;
        let start = start_of(&mut file)?;
        if packing(&start) == Packing::Zip && file.rewind().is_ok() {
            return self.zip(BufReader::new(file), name, 1);
        }
        self.unpack(&start, &mut file, name, 0)
    }

    fn member(&mut self, input: &mut dyn Read, name: &str, depth: usize) {
        let result = start_of(input).and_then(|start| self.unpack(&start, input, name, depth));
        self.report(name, result);
    }

    /// The output of a decoder draws on the allowance.
    fn decoded(&mut self, input: impl Read, name: &str, depth: usize) {
        self.member(&mut Counted { input, allowance: self.allowance }, name, depth);
    }

    fn report(&mut self, name: &str, result: io::Result<()>) {
        if let Err(error) = result {
            (self.visit)(name, Err(error));
        }
    }

    fn unpack(
        &mut self,
        start: &[u8],
        rest: &mut dyn Read,
        name: &str,
        depth: usize,
    ) -> io::Result<()> {
        // A terminal would wait again after the end of its input.
        let has_ended = (start.len() as u64) < START_BYTES;
        let mut input = start.chain(rest.take(if has_ended { 0 } else { u64::MAX }));
        match packing(start) {
            Packing::None => (self.visit)(name, Ok(&mut input)),
            _ if depth == ARCHIVE_DEPTH => {
                let why = format!(
                    "archives are nested past the limit of {ARCHIVE_DEPTH}; unpack the outer ones first"
                );
                return Err(io::Error::other(why));
            }
            Packing::Gzip => {
                self.decoded(gzip::Members::new(BufReader::new(input)), name, depth + 1)
            }
            Packing::Zstd => self.decoded(zstd::Decoder::new(input)?, name, depth + 1),
            Packing::Xz => {
                self.decoded(XzReader::new(BufReader::new(input), true), name, depth + 1)
            }
            Packing::Bzip2 => self.decoded(MultiBzDecoder::new(input), name, depth + 1),
            Packing::Zip => self.zip(in_memory(&mut input)?, name, depth + 1)?,
            Packing::Tar => self.tar(&mut input, name, depth + 1)?,
        }
        Ok(())
    }

    fn zip(&mut self, input: impl Read + Seek, name: &str, depth: usize) -> io::Result<()> {
        let mut archive = ZipArchive::new(input).map_err(|error| {
            io::Error::other(format!("the zip is damaged or cut short: {error}"))
        })?;
        self.allowance.add_members(archive.len())?;
        let paths = archive
            .file_names()
            .map(|path| path.map(String::from))
            .collect::<Result<Vec<_>, _>>()?;
        let mut logs = without_steps(&paths);
        if logs.is_empty() {
            return Err(no_logs());
        }
        logs.sort_by_key(|&(_, path)| path);
        for (position, path) in logs.into_iter().take_while(|_| !self.allowance.is_spent()) {
            let name = inside(name, path);
            match archive.by_index(position) {
                Ok(link) if link.is_symlink() => {}
                Ok(input) => self.decoded(input, &name, depth),
                Err(error) => self.report(&name, Err(error.into())),
            }
        }
        Ok(())
    }

    fn tar(&mut self, input: &mut dyn Read, name: &str, depth: usize) -> io::Result<()> {
        let mut has_logs = false;
        let mut archive = tar::Archive::new(input);
        // Archives may have been joined with `cat`.
        archive.set_ignore_zeros(true);
        for entry in archive.entries()? {
            let mut entry = entry?;
            self.allowance.add_members(1)?;
            let path = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
            let kind = entry.header().entry_type();
            if (kind.is_file() || kind.is_contiguous() || kind.is_gnu_sparse()) && is_log(&path) {
                has_logs = true;
                match kind.is_gnu_sparse() {
                    true => self.decoded(&mut entry, &inside(name, &path), depth),
                    false => self.member(&mut entry, &inside(name, &path), depth),
                }
            }
            if self.allowance.is_spent() {
                break;
            }
        }
        if has_logs { Ok(()) } else { Err(no_logs()) }
    }
}

fn in_memory(zip: &mut dyn Read) -> io::Result<Cursor<Vec<u8>>> {
    let mut bytes = Vec::new();
    if zip.take(INNER_ZIP_BYTES as u64 + 1).read_to_end(&mut bytes)? > INNER_ZIP_BYTES {
        let limit = INNER_ZIP_BYTES >> 20;
        return Err(io::Error::other(format!(
            "this zip is over the limit of {limit} MiB; give it as a file of its own"
        )));
    }
    Ok(Cursor::new(bytes))
}

/// The logs, with their positions.
fn without_steps(paths: &[String]) -> Vec<(usize, &str)> {
    let jobs = names::Jobs::of(paths.iter().map(Path::new));
    paths
        .iter()
        .map(String::as_str)
        .enumerate()
        .filter(|(_, path)| is_log(path) && !jobs.have_step(Path::new(path)))
        .collect()
}

fn is_log(path: &str) -> bool {
    !path.ends_with('/') && !names::is_litter(Path::new(path))
}

fn inside(archive: &str, path: &str) -> String {
    format!("{archive}/{}", printable(path.trim_start_matches("./")).replace('\n', " "))
}

fn no_logs() -> io::Error {
    io::Error::other("the archive has no files")
}
