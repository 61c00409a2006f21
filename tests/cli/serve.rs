//! The preview server.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::Duration;

use crate::support::*;

struct Server {
    child: Child,
    address: String,
}

impl Server {
    fn start(book: &Book) -> Self {
        let mut child = book
            .command(&["serve", "--port", "0"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { address: line.split('/').nth(2).unwrap().to_owned(), child }
    }

    fn get_from(&self, host: &str, path: &str) -> String {
        let (mut stream, mut response) =
            (TcpStream::connect(&self.address).unwrap(), String::new());
        write!(stream, "GET {path} HTTP/1.0\r\nHost: {host}\r\n\r\n").unwrap();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    fn get(&self, path: &str) -> String {
        self.get_from(&self.address, path)
    }

    /// The page, once it passes `test`.
    #[track_caller]
    fn when(&self, path: &str, test: impl Fn(&str) -> bool) -> String {
        let pages =
            (0..3000).map(|_| (std::thread::sleep(Duration::from_millis(10)), self.get(path)).1);
        pages.into_iter().find(|page| test(page)).expect("the page never changed")
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}

#[test]
fn a_save_by_rename_is_noticed_and_the_output_folder_is_never_touched() {
    let book = Book::with("title: First");
    let built = book.site();
    let server = Server::start(&book);
    assert!(server.address.starts_with("127.0.0.1:"));
    book.write("content/.draft", "# Second");
    std::fs::rename(book.path("content/.draft"), book.path("content/a.md")).unwrap();
    server.when("/a.html", |page| page.contains("Second"));
    assert_has(&server.get("/entries.json"), "Second");
    drop(server);
    assert_same(&book.files("public"), &built);
}

#[test]
fn reading_litter_and_building_start_no_rebuild() {
    let book = Book::with("title: A");
    let server = Server::start(&book);
    // The page carries the number of its build.
    let before = server.get("/a.html").split_once("<!doctype").unwrap().1.to_owned();
    book.write("content/.a.md.swp", book.read("content/a.md"));
    book.site();
    std::thread::sleep(Duration::from_millis(300));
    assert!(server.get("/a.html").ends_with(&before));
}

#[test]
fn many_changes_at_once_never_leave_the_site_unserved() {
    let book = Book::with("title: Old");
    let server = Server::start(&book);
    (0..50).for_each(|n| book.write(&format!("../branch/e{n}.md"), "Text."));
    book.write("../branch/a.md", "# New");
    std::fs::rename(book.path("content"), book.path("../previous")).unwrap();
    std::fs::rename(book.path("../branch"), book.path("content")).unwrap();
    server.when("/a.html", |page| {
        assert_has(page, " 200 OK");
        page.contains("<h1 id=\"new\">")
    });
    assert_has(&server.get("/e49.html"), " 200 OK");
}

#[test]
fn a_fault_is_shown_over_the_last_good_site_until_it_is_mended() {
    let book = Book::with("title: Good");
    let server = Server::start(&book);
    book.write("content/a.md", "---\ntitle: Bad\ntgas: <x>\n---");
    let page = server.when("/a.html", |page| page.contains("tgas"));
    for part in ["<h1>Good</h1>", "content/a.md:3:1", "tgas: &lt;x&gt;"] {
        assert_has(&page, part);
    }
    book.write("content/a.md", "# Mended");
    assert_lacks(&server.when("/a.html", |page| page.contains("Mended")), "preview-faults");
}

#[test]
fn an_edit_that_breaks_another_page_is_taken_back() {
    let book =
        Book::new().file("content/a.md", "# A\n\n## Kept").file("content/b.md", "[x](a.md#kept)");
    let server = Server::start(&book);
    book.write("content/a.md", "# A\n\n## Renamed");
    assert_has(&server.when("/a.html", |page| page.contains("content/b.md:1")), "id=\"kept\"");
}

#[test]
fn a_book_that_starts_broken_shows_its_fault_and_recovers() {
    let book = Book::with("tgas: x");
    let server = Server::start(&book);
    assert_has(&server.get("/"), "unknown key `tgas`");
    book.write("content/a.md", "# Mended");
    server.when("/", |page| page.contains("Mended"));
}

#[test]
fn only_built_files_are_served_and_only_under_a_local_name() {
    let book = Book::with("title: A");
    let server = Server::start(&book);
    for path in [
        "/../fixbook.toml",
        "/%2e%2e/fixbook.toml",
        "/fixbook/../../content/a.md",
        "/content/a.md",
        "/x/y/z",
    ] {
        let response = server.get(path);
        for part in [" 404 ", "href=\"/fixbook/style.css"] {
            assert_has(&response, part);
        }
    }
    assert_has(&server.get_from("example.org", "/a.html"), " 403 ");
}

#[test]
fn a_busy_port_is_named() {
    let book = Book::with("title: A");
    let server = Server::start(&book);
    let port = server.address.rsplit(':').next().unwrap();
    book.run(&["serve", "--port", port]).status(2).says(&format!("port {port} is in use"));
}

#[test]
fn a_folder_without_its_slash_is_redirected_as_hosts_do() {
    let book = Book::with("aliases: [/faq/slots/]");
    let answer = Server::start(&book).get("/faq/slots");
    assert_has(&answer, " 302 ");
    assert_has(&answer, "location: ./slots/\r\n");
}

#[test]
fn a_book_that_never_built_claims_no_last_good_site() {
    let book = Book::with("severity: dire");
    let page = Server::start(&book).get("/");
    assert_has(&page, "The book has errors.");
    assert_lacks(&page, "last good");
}

#[test]
fn a_warning_shows_on_the_page_until_it_is_mended() {
    let book = Book::with("cause: see issue #4");
    let server = Server::start(&book);
    assert_has(&server.get("/a.html"), "YAML drops this as a comment");
    book.write("content/a.md", "Mended.");
    server.when("/a.html", |page| page.contains("Mended") && !page.contains("has warnings"));
}

#[test]
fn an_entry_that_is_saved_again_and_again_is_served_as_a_build_would_make_it() {
    let book = Book::with("title: First").entry("b", "title: Other");
    let server = Server::start(&book);
    let saves = [
        ("title: Second", "/a.html", "Second"),
        ("title: Third\naffects: {kiln: '<2'}", "/a.html", "kiln"),
        ("title: Fourth\nseverity: dire", "/a.html", "The book has errors"),
        ("title: Fifth", "/b.html", "Fifth"),
        ("title: Sixth\nid: c\naliases: a", "/c.html", "Sixth"),
    ];
    for (keys, path, text) in saves {
        book.write("content/a.md", format!("---\n{keys}\n---\n"));
        server.when(path, |page| page.contains(text));
    }
}
