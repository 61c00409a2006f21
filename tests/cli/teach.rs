//! `new --to`

use crate::support::*;

const OLD: &str = "kiln: the flue damper is jammed shut";
const NEW: &str = "error: the vent flap of the kiln will not open\n  its hinge has rusted through";

fn teach(book: &Book, error: &str) -> Run {
    book.pipe(&["new", "--to", "a"], error)
}

/// Whether all of `old` is in `new`, in order.
fn is_kept(old: &str, new: &str) -> bool {
    let mut rest = new.bytes();
    old.bytes().all(|byte| rest.any(|other| other == byte))
}

#[test]
fn every_way_to_write_an_entry_gains_the_message_and_keeps_its_bytes() {
    let yaml = [
        "errors: 'OLD'",
        "errors: OLD",
        "errors: |\n  OLD\n\n# Why.",
        "errors:\n  - 'OLD' # as printed",
        "errors:\n- |\n  OLD\n- text: another way to say the damper is stuck\n  literal: true",
        "errors:\n  text: 'OLD'\n  unless: fine",
        "errors: ['OLD',\n  ] # one",
        "errors: []\ncodes: damper",
        "errors:\ncodes: damper",
        "codes: damper",
    ];
    let plain = "# Té\n\n## Error\n\nERROR\n\n## Cause\n\nSoot.\n\n## Fix\n\nOil it.";
    let others = [
        "+++\ntitle = 'Té'\ncause = 'Soot.'\nerrors = 'OLD'\n+++\n".to_owned(),
        "+++\ntitle = 'Té'\ncause = 'Soot.'\nerrors = [\n 'OLD', # one\n]\n+++\n".into(),
        "+++\ntitle = 'Té'\ncause = 'Soot.'\n[[errors]]\ntext = 'OLD'\n[extra]\na = 1\n+++\n".into(),
        "+++\ntitle = 'Té'\ncause = 'Soot.'\ncodes = 'damper'\n[extra]\na = 1\n+++\n".into(),
        "---\n{\"title\": \"Té\", \"cause\": \"Soot.\", \"codes\": \"damper\"}\n---\n".into(),
        plain.replace("ERROR", "```\nOLD\n```"),
        plain.replace("ERROR", "OLD"),
        plain.replace("\n\nERROR", ": OLD"),
        plain.replace("ERROR", "OLD").replace("# ", "#"),
        "# Té\n\n**Error:** `OLD`\n\n**Cause:** Soot.\n".into(),
        "# Té\nError: OLD\nCause: Soot.\nFix: Oil it.\n".into(),
        "# Té\n\nIt prints this error:\n\n```\nOLD\n```\n\n## Cause\n\nSoot.\n\n## Fix\n\nOil it.\n".into(),
    ];
    let yaml =
        yaml.map(|keys| format!("---\ntitle: Té  # mine\n{keys}\ncause: Soot.\n---\nText.\n"));
    for text in yaml.into_iter().chain(others).map(|text| text.replace("OLD", OLD)) {
        for typed in [text.clone(), format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
            let book = Book::new().file("content/a.md", &typed);
            let run = teach(&book, NEW);
            assert!(run.stderr.contains("decides │ error: the vent flap"), "{typed}\n{run:?}");
            let now = book.read("content/a.md");
            assert!(is_kept(&typed, &now), "{now}");
            assert_eq!(
                now.contains("\r\n"),
                now.matches('\n').count() == now.matches("\r\n").count()
            );
            for error in [OLD, NEW] {
                book.run(&["lookup", error]).status(0).says("Té").says("Soot.");
            }
            teach(&book, NEW).status(0).says("nothing was written");
            assert_eq!(book.read("content/a.md"), now);
        }
    }
}

#[test]
fn a_secret_stays_out_and_an_alias_or_a_draft_can_be_taught() {
    let book = Book::new().entry("b", "aliases: a\ndraft: true");
    teach(&book, "error: the depot refused the delivery, password=hunter2xyz").status(0);
    assert_has(&book.read("content/b.md"), "password=<secret>");
}

#[test]
fn a_message_that_would_do_harm_is_refused_with_the_reason() {
    let book = Book::with("samples: {reject: fine.log}")
        .file("content/fine.log", "the night shift left the vent flap open\n")
        .entry("b", &format!("errors: '{OLD}'"))
        .entry("c", "errors: 'error: cannot read the glaze table: row 4 has no colour'")
        .file(
            "content/d.md",
            "---\nerrors: the shelf has cracked in two\nsamples: {match: d.log}\n---",
        )
        .file(
            "content/d.log",
            "the shelf has cracked in two\nerror: the firing was given up halfway\n",
        );
    let before = book.files("content");
    for (error, reason) in [
        (OLD, "already answered by content/b.md"),
        (
            "the night shift left the vent flap open",
            "`fine.log`, which the entry lists under `reject`",
        ),
        ("error: the firing was given up halfway", "`d.log`, a sample of content/d.md"),
        ("error: failed", "other programs print it too"),
        ("", "no error on stdin"),
    ] {
        teach(&book, error).status(2).says(reason);
    }
    book.pipe(&["new", "--to", "gone"], NEW).status(2).says("there is no entry `gone`");
    assert_same(&book.files("content"), &before);
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_and_a_file_keeps_its_mode() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let book = Book::new().file("kept/a.md", "# A\n").entry("b", "title: B");
    symlink("../kept/a.md", book.path("content/a.md")).unwrap();
    std::fs::set_permissions(book.path("kept/a.md"), PermissionsExt::from_mode(0o640)).unwrap();
    teach(&book, NEW).status(0);
    assert_has(&book.read("kept/a.md"), "vent flap");
    assert_eq!(book.path("content/a.md").metadata().unwrap().permissions().mode() & 0o777, 0o640);
    assert!(book.path("content/a.md").is_symlink());
}
