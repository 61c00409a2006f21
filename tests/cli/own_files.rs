//! No file of the user's is replaced, and every file that we write is whole or absent.

use crate::support::*;

const ERROR: &str = "error: cannot open the tide ledger tonight";

/// Runs the binary with files limited to 8 blocks. Past that it is killed, unless `shell` says otherwise.
fn with_small_files(book: &Book, shell: &str, arguments: &str) -> Run {
    let script = format!("{shell}; ulimit -c 0 -f 8; exec \"$0\" {arguments}");
    Run::of(book.program("bash").args(["-c", &script, BINARY]), "")
}

#[test]
fn a_report_replaces_only_an_earlier_report_and_only_whole() {
    let book = Book::new().file("logs/1.html", ERROR).file("logs/2.html", ERROR);
    book.run(&["triage", "--html", "logs/1.html", "logs/2.html"])
        .status(2)
        .says("no earlier report");
    assert_eq!(book.read("logs/1.html"), ERROR);
    book.run(&["triage", "--html", "report", "logs/1.html"]).status(0);
    book.run(&["triage", "--html", "report", "logs"]).status(0);
    assert_has(&book.read("report"), "Triage of 2 logs");
    book.run(&["triage", "--html", "/dev/stdout", "logs"]).status(0).says("Triage of 2 logs");

    (0..100).for_each(|code| {
        book.write(&format!("logs/{code}"), format!("error[E{code:04}]: no clay"))
    });
    let before = book.files("");
    with_small_files(&book, "trap '' XFSZ", "triage logs --html report").status(2);
    assert_same(&book.files(""), &before);
}

#[test]
fn the_next_run_removes_what_a_killed_one_left() {
    let book = Book::new().file("../long.md", format!("# Long\n\n{}", "Some words. ".repeat(2000)));
    assert_eq!(with_small_files(&book, ":", "import ../long.md").code, None);
    assert!(
        matches!(&Vec::from_iter(book.files("content").into_keys())[..], [left] if left.starts_with('.'))
    );
    book.run(&["import", "../long.md"]).status(0);
    assert_eq!(Vec::from_iter(book.files("content").into_keys()), ["long.md"]);
}

#[test]
fn a_first_build_that_is_killed_leaves_no_part_of_a_page() {
    let book = Book::with("title: A");
    assert_eq!(with_small_files(&book, ":", "build").code, None);
    assert!(book.files("public").keys().all(|path| path.starts_with("fixbook/.")));
    assert_same(&book.site(), &Book::with("title: A").site());
}

#[test]
fn index_replaces_its_own_site_and_no_books() {
    let page =
        format!("<h1>Troubleshooting</h1><h2 id=a>It fails</h2><pre>{ERROR}</pre><p>Wait.</p>");
    let book =
        Book::with("title: A").file("docs/a.html", page).file("plain/a.html", "<p>Words.</p>");
    let site = book.site();
    book.run(&["index", "docs", "--output", "public"]).status(2).says("holds a book's site");
    assert_same(&book.files("public"), &site);
    for docs in ["plain", "plain", "docs", "docs"] {
        book.run(&["index", docs, "--output", "box"]).status(0);
    }
}
