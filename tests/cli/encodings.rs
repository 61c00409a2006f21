//! Files as editors and systems save them.

use crate::support::*;

const ENTRY: &str = "---\ntitle: Café crash\nerrors:\n  - |\n    the café is closed for the day\n---\n```sh\nmake\n\nmake check\n```\n";
const CONFIG: &str = "title = \"Café\"\n";
const TEMPLATE: &str =
    "{% extends \"fixbook/base.html\" %}\n{% block footer %}é\n{% endblock footer %}\n";

fn saved_as(save: impl Fn(&str) -> Vec<u8>) -> Book {
    let files =
        [("content/a.md", ENTRY), ("fixbook.toml", CONFIG), ("templates/base.html", TEMPLATE)];
    files.into_iter().fold(Book::bare(), |book, (path, text)| book.file(path, save(text)))
}

#[test]
fn every_usual_encoding_and_line_ending_gives_the_same_site() {
    let clean = saved_as(|text| text.into()).site();
    let ways: [fn(&str) -> Vec<u8>; 6] = [
        |text| format!("\u{feff}{text}").into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replacen('\n', "\r\n", 3).into(),
        |text| text.replace('\n', "\r").into(),
        |text| utf16(&text.replace('\n', "\r\n"), u16::to_le_bytes),
        |text| utf16(text, u16::to_be_bytes),
    ];
    for way in ways {
        let book = saved_as(way);
        book.run(&["build", "--strict"]).status(0);
        assert_same(&book.files("public"), &clean);
    }
}

#[test]
fn utf16_appended_to_utf8_is_refused_by_name() {
    let book = Book::with("title: A").file(
        "fixbook.toml",
        [b"title = \"A\"\n", &utf16("language = \"en\"\n", u16::to_le_bytes)[2..]].concat(),
    );
    book.run(&["build"]).status(1).says("fixbook.toml:2:").says("UTF-16");
}

#[test]
fn latin1_is_read_with_a_warning_at_its_line() {
    let book = Book::new().file("content/a.md", b"# A\n\n\n\n\n\ncaf\xe9\n");
    assert_has(&book.page("a.html"), "café");
    assert_eq!(book.faults(), ["content/a.md:7 warning encoding"]);
    book.run(&["build", "--strict"]).status(1);
}

#[test]
fn sample_logs_and_imported_pages_are_decoded_alike() {
    let book = Book::with("errors: the café is closed for the day\nsamples: {match: a.log}")
        .file("content/a.log", utf16("x\r\nthe café is closed for the day\r\n", u16::to_le_bytes))
        .file(
            "../faq.md",
            utf16("## Why é?\r\n\r\nBecause.\r\n\r\n## How?\r\n\r\nSo.\r\n", u16::to_le_bytes),
        );
    book.run(&["import", "../faq.md"]).status(0);
    assert_has(&book.read("content/faq/why-é.md"), "Because.\n");
    assert!(book.faults().is_empty());
}

#[test]
fn an_upper_case_extension_is_an_entry() {
    assert_eq!(Book::new().file("content/Fix.MD", "Text.").published()["id"], "fix");
}

#[test]
fn editor_litter_changes_nothing() {
    let book = Book::with("title: A");
    let clean = book.site();
    for name in [
        "content/.a.md.swp",
        "content/a.md~",
        "content/._a.md",
        "content/#a.md#",
        "static/.DS_Store",
        "templates/base.html~",
    ] {
        book.write(name, b"\0\xff{%");
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink("nobody@nowhere", book.path("content/.#a.md")).unwrap();
    assert_same(&book.site(), &clean);
}

#[cfg(unix)]
#[test]
fn only_a_link_to_a_file_inside_the_book_is_followed() {
    use std::os::unix::fs::symlink;
    let book =
        Book::with("title: A").file("notes/b.md", "Linked.").file("../private.md", "Private.");
    symlink("../notes/b.md", book.path("content/b.md")).unwrap();
    assert_has(&book.page("b.html"), "Linked.");
    for (name, target) in
        [("dangling.md", "gone.md"), ("loop", "."), ("out.md", "../../private.md")]
    {
        symlink(target, book.path("content").join(name)).unwrap();
    }
    assert_eq!(
        book.faults(),
        [
            "content/dangling.md:1 error file",
            "content/loop:1 error file",
            "content/out.md:1 error file"
        ]
    );
}

#[test]
fn control_characters_are_removed_everywhere() {
    let book = Book::new().file("content/a.md", "---\ntitle: \"A\\e[31mB\\vC\\u202e\"\nerrors: |\n  \x1b[1mdisk\x1b[0m is\0 on fire\n---\nx\x0by\n");
    let entry = book.published();
    assert_eq!(
        [&entry["title"], &entry["errors"][0]["text"], &entry["body"]],
        ["ABC", "disk is on fire", "xy"]
    );
}

#[test]
fn a_file_marked_as_utf8_stays_utf8_around_a_stray_byte() {
    let book = Book::new()
        .file("content/a.md", ["\u{feff}# Größe\n\nok ".as_bytes(), b"\x92s\n"].concat());
    assert_has(&book.page("a.html"), ">Größe</h1>");
    assert_eq!(book.faults(), ["content/a.md:3 warning encoding"]);
}

#[test]
fn a_log_that_is_not_utf8_gets_a_note() {
    let log = b"Fehler: Die Gezeiten\xfcbersicht l\xe4sst sich nicht \xf6ffnen\n";
    let book =
        Book::with("title: A").file("old.log", log).file("new.log", "Fehler: Übersicht fehlt");
    for arguments in [&["lookup"][..], &["lookup", "--json"], &["new"]] {
        book.pipe(arguments, log).says("stdin: it is not valid UTF-8");
    }
    book.run(&["triage", "old.log", "new.log"])
        .status(0)
        .says("old.log: it is not valid UTF-8")
        .never_says("new.log: it");
}
