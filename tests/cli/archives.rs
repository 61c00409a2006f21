//! Logs as they are kept: many files, folders and archives.

use std::io::{Cursor, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::json;
use zip::write::SimpleFileOptions;

use crate::support::*;

const KILN: &str = "the kiln is too hot again";
const LOG: &[u8] = b"one\ntwo\nthe kiln is too hot again\n";

fn book() -> Book {
    Book::of_messages(&[("a", KILN)])
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn zstd(bytes: &[u8]) -> Vec<u8> {
    zstd::encode_all(bytes, 1).unwrap()
}

fn bzip2(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn xz(bytes: &[u8]) -> Vec<u8> {
    let mut encoder =
        lzma_rust2::XzWriter::new(Vec::new(), lzma_rust2::XzOptions::with_preset(0)).unwrap();
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// A stream without long repeats is the same in Deflate64, so only the method's number changes.
fn as_deflate64(mut zip: Vec<u8>) -> Vec<u8> {
    let listed = zip.windows(4).rposition(|mark| mark == b"PK\x01\x02").unwrap();
    (zip[8], zip[listed + 10]) = (9, 9);
    zip
}

fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn tar(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    for (name, bytes) in members {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        archive.append_data(&mut header, name, *bytes).unwrap();
    }
    archive.into_inner().unwrap()
}

/// Each input, with the line of its match or its error.
fn inputs(run: &Run) -> Vec<String> {
    let outcome = |answer: &serde_json::Value| match answer.get("error") {
        Some(_) => format!("{} unreadable", text(&answer["input"])),
        None => format!("{} {}", text(&answer["input"]), answer["matches"][0]["lines"][0]),
    };
    run.json_lines().iter().map(|answer| outcome(answer).replace(&native("/"), "/")).collect()
}

#[test]
fn every_packing_is_read_whatever_its_name_and_from_stdin_too() {
    let inner = gzip(&tar(&[("./in/job.log.zst", &zstd(LOG))]));
    for (bytes, member) in [
        (gzip(LOG), ""),
        ([gzip(&LOG[..4]), gzip(&LOG[4..])].concat(), ""),
        ([gzip(LOG), vec![0; 20_000]].concat(), ""),
        (zstd(LOG), ""),
        ([xz(&LOG[..4]), xz(&LOG[4..])].concat(), ""),
        ([bzip2(&LOG[..4]), bzip2(&LOG[4..])].concat(), ""),
        (xz(&tar(&[("job.log", LOG)])), "/job.log"),
        (as_deflate64(zip(&[("job.log", LOG)])), "/job.log"),
        (gzip(&utf16(str::from_utf8(LOG).unwrap(), u16::to_le_bytes)), ""),
        (zip(&[("job.log", LOG), ("__MACOSX/._job.log", b"\0\x05")]), "/job.log"),
        (gzip(&tar(&[("job.log", LOG)])), "/job.log"),
        (zip(&[("all.tgz", &inner)]), "/all.tgz/in/job.log.zst"),
    ] {
        let book = book().file("download", &bytes);
        let before = book.files("");
        assert_eq!(
            inputs(&book.run(&["lookup", "--json", "--file", "download"]).status(0)),
            [format!("download{member} 3")]
        );
        assert_eq!(
            inputs(&book.pipe(&["lookup", "--json"], &bytes).status(0)),
            [format!("stdin{member} 3")]
        );
        assert_same(&book.files(""), &before);
    }
}

#[test]
fn a_job_of_github_actions_is_read_once() {
    let run =
        zip(&[("build/2_Compile.txt", LOG), ("0_build.txt", LOG), ("lint/1_Check.txt", b"fine")]);
    let run = book().file("run.zip", run).run(&["lookup", "--json", "--file", "run.zip"]);
    assert_eq!(inputs(&run), ["run.zip/0_build.txt 3", "run.zip/lint/1_Check.txt null"]);
    let unpacked = book().file("run/build/2_Compile.txt", LOG).file("run/0_build.txt", LOG);
    assert_eq!(
        inputs(&unpacked.run(&["lookup", "--json", "--file", "run"])),
        ["run/0_build.txt 3"]
    );
}

#[test]
fn words_that_name_files_are_files_unless_alone_or_after_dashes() {
    let book = book().file("logs/a.log", "clean").file("logs/b.log", LOG).file("logs/.hidden", LOG);
    let look_up = |words: &[&str]| book.run(&[&["lookup", "--json"], words].concat());
    let both = ["logs/a.log null", "logs/b.log 3"];
    for words in [
        &["logs/a.log", "logs/b.log"][..],
        &["--file", "logs/a.log", "logs/b.log"],
        &["--file", "logs"],
    ] {
        assert_eq!(inputs(&look_up(words).status(0)), both);
    }
    assert_eq!(inputs(&look_up(&["logs/b.log"]).says("use --file logs/b.log")), ["text null"]);
    assert_eq!(inputs(&look_up(&["--", "logs/a.log", "logs/b.log"])), ["text null"]);
    assert_eq!(inputs(&look_up(&["logs/b.log", "is", "missing"])), ["text null"]);
}

#[test]
fn an_unreadable_log_is_named_and_does_not_stop_the_rest() {
    let mut random = fastrand::Rng::with_seed(1);
    let noise = Vec::from_iter((0..5000).map(|_| random.u8(..)));
    let whole = zip(&[("job.log", LOG)]);
    let book = book()
        .file("logs/1.gz", &gzip(&LOG.repeat(50))[..30])
        .file("logs/2.zip", &whole[..whole.len() - 30])
        .file("logs/3.zip", zip(&[("core", &noise), ("job.log", LOG)]))
        .file("logs/4.zip", zip(&[]));
    let run = book.run(&["lookup", "--json", "--file", "logs", "--file", "gone"]).status(2);
    let unreadable = ["logs/1.gz", "logs/2.zip", "logs/3.zip/core", "logs/4.zip", "gone"];
    let mut expected = unreadable.map(|name| format!("{name} unreadable")).to_vec();
    expected.insert(3, "logs/3.zip/job.log 3".into());
    assert_eq!(inputs(&run), expected);
    run.says("1.gz: it is cut short")
        .says("zip is damaged")
        .says("core: it is binary")
        .says("has no files");

    let report = book
        .run(&["triage", "--json", "logs", "gone"])
        .status(2)
        .says("1.gz: it is cut short")
        .json_lines()
        .remove(0);
    let in_folder = |name: &str| name.replace("logs/", &native("logs/"));
    assert_eq!(report["unreadable"], json!(unreadable.map(in_folder)));
    assert_eq!(report["known"][0]["logs"], json!([in_folder("logs/3.zip/job.log")]));
}

#[test]
fn an_archive_past_a_limit_is_refused_by_that_limit() {
    let nested = |levels| (0..levels).fold(LOG.to_vec(), |inner, _| gzip(&inner));
    let endless = zstd(&b"waiting\n".repeat(1 << 20)).repeat(200);
    let names: Vec<_> = (0..=100_000).map(|number| number.to_string()).collect();
    let mut crowded = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    names.iter().for_each(|name| crowded.start_file(name, stored).unwrap());
    for (bytes, status, message) in [
        (nested(6), 0, KILN),
        (nested(7), 2, "nested past the limit of 6"),
        (endless, 2, "expands past the limit of 1024 MiB"),
        (crowded.finish().unwrap().into_inner(), 2, "limit of 100000 members"),
    ] {
        book().file("logs", bytes).run(&["lookup", "--file", "logs"]).status(status).says(message);
    }
}

#[test]
fn carriage_returns_count_as_lines_only_where_there_are_no_line_feeds() {
    let book = book();
    for (paste, line) in
        [(format!("one\rtwo\r{KILN}\r"), 3), (format!("one\n10%\r90%\r{KILN}\n"), 2)]
    {
        assert_eq!(book.look_up(paste)["matches"][0]["lines"], json!([line, line]));
    }
}

#[test]
fn no_log_is_taken_for_litter_or_for_a_step_of_a_job() {
    let logs = [
        ".nextflow.log",
        ".npm/_logs/debug.log",
        "0_test/make.log",
        "build/1_make.txt",
        "test/make.log",
    ];
    let others = ["0_test.txt", "20260203_build.txt"];
    let litter = [".DS_Store", "._a.log", ".git/gc.log", ".cache/blob"];
    let members =
        Vec::from_iter(logs.iter().chain(&others).chain(&litter).map(|name| (*name, LOG)));
    let book =
        members.iter().fold(book(), |book, (name, _)| book.file(&format!("all/{name}"), LOG));
    let book = book.file("all.zip", zip(&members));
    for input in ["all", "all.zip"] {
        let mut found = inputs(&book.run(&["lookup", "--json", "--file", input]));
        let mut expected =
            Vec::from_iter(logs.iter().chain(&others).map(|name| format!("{input}/{name} 3")));
        found.sort();
        expected.sort();
        assert_eq!(found, expected);
    }
}

#[test]
fn tars_that_were_joined_are_all_read_and_so_is_the_oldest_kind() {
    let mut old = tar::Builder::new(Vec::new());
    let mut header = tar::Header::new_old();
    header.set_size(LOG.len() as u64);
    old.append_data(&mut header, "a.log", LOG).unwrap();
    let both = [gzip(&old.into_inner().unwrap()), gzip(&tar(&[("b.log", LOG)]))].concat();
    assert_eq!(
        inputs(&book().pipe(&["lookup", "--json"], both)),
        ["stdin/a.log 3", "stdin/b.log 3"]
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_sparse_member_of_a_tar_is_read() {
    let book = book();
    let pack = format!(
        "seq 2000 > a.log; truncate -s 1M a.log; printf '\\n{KILN}\\n' >> a.log; tar --format=gnu -Scf a.tar a.log"
    );
    Run::of(book.program("sh").args(["-c", &pack]), "").status(0);
    assert_eq!(inputs(&book.run(&["lookup", "--json", "--file", "a.tar"])), ["a.tar/a.log 2002"]);
}

#[test]
fn a_packed_log_that_is_cut_short_is_named() {
    for whole in [gzip(LOG), xz(LOG), bzip2(LOG)] {
        let run = book().pipe(&["lookup", "--json"], &whole[..whole.len() - 14]).status(2);
        assert_eq!(inputs(&run), ["stdin unreadable"]);
    }
}
