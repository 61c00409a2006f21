//! `index`: a lookup for docs that another generator has built.

use serde_json::json;

use crate::support::*;

const VALVE: &str = "error: the valve v7 is stuck in the open position";
const PUMP: &str = "error: the glaze pump lost its priming charge";

fn page(main: &str) -> String {
    format!(
        "<html lang=de><title>Kiln docs</title><nav><h2>Menu</h2><pre>error: the menu is not content</pre></nav><main>{main}</main>"
    )
}

/// Docs in `site`, beside folders that another generator calls by our names.
fn docs() -> Book {
    let help = format!(
        "<h1>Help</h1><h2 id=setup>Setup</h2><p>Plug it in.\
         <h2 id=valve>Valve</h2><pre>{VALVE}</pre><p>Get <a href='../oil.html#can'>oil</a>, as in <a href='#setup'>the setup</a>.\
         <h2 id='pump'>Pump</h2><pre>{PUMP}</pre><p>Prime it."
    );
    Book::bare()
        .file("content/post.md", "---\nseverity: none of ours\n---")
        .file("static/logo.png", "png")
        .file("site/index.html", page(&help))
        .file("site/print.html", page(&help))
        .file("site/guide/help.html", page(&help))
        .file(
            "site/news.html",
            page("<h1>Changelog</h1><pre>error: the old burner gave up early</pre>"),
        )
        .file("site/codes/e1.html", page("<h1>KILN_E1001</h1><p>No gas."))
}

#[test]
fn each_section_that_tells_of_an_error_answers_with_a_link_to_itself() {
    let book = docs();
    let before = book.files("");
    let run = book.run(&["index", "site", "--json"]).status(0);
    let places: Vec<_> = run.json_lines().iter().map(|row| row["documented_at"].clone()).collect();
    assert_eq!(
        json!(places),
        json!(["../codes/e1.html", "../guide/help.html#valve", "../guide/help.html#pump"])
    );
    run.says("3 sections with 2 messages and 1 code in 4 pages");
    let mut after = book.files("");
    after.retain(|path, _| !path.starts_with("site/lookup/"));
    assert_same(&after, &before);
    assert!(!book.has("site/lookup/logo.png"));
    assert_has(&book.read("site/lookup/index.html"), "<html lang=\"de\"");

    let run = book.run(&["lookup", "--site", "site/lookup", &VALVE.replace("v7", "v9")]).status(0);
    run.says("More: ../guide/help.html#valve").says("Get oil");
    // An older fixbook takes a result's address from its id.
    assert_has(&book.read("site/lookup/index.html"), "href=\"../guide/help.html#valve\"");
    assert!(!book.has("site/lookup/valve.html"));

    let written = book.files("site");
    book.run(&["index", "site", "--list"])
        .status(0)
        .says(&format!("Pump  ../guide/help.html#pump\n    {PUMP}"));
    assert_same(&book.files("site"), &written);
}

#[test]
fn pages_and_the_output_folder_can_be_chosen() {
    let book = docs();
    let run = book.run(&[
        "index", "site", "--only", "codes", "--only", "n*.html", "--output", "site/a/b", "--list",
    ]);
    run.status(0).says("KILN_E1001  ../../codes/e1.html").says("1 section with");
    book.run(&["index", "site", "--only", "gone/*"]).status(2).says("no page fits");
    book.run(&["index", "site", "--only", "news.html"]).status(1).says("Nothing was written");
    book.run(&["index", "site", "--output", "site/guide"]).status(2).says("did not write");
    book.run(&["index", "content"]).status(2).says("Build the docs first");
    assert!(!book.has("site/lookup"));
}

#[test]
fn a_books_entry_replaces_the_section_that_it_is_documented_at() {
    for url in ["https://example.org/v2/guide/help#valve", "../guide/help.html#valve"] {
        let book = docs().file("fixbook.toml", "content = 'book'");
        book.write("book/own.md", format!("---\nerrors: '{VALVE}'\ndocumented_at: {url}\n---\n"));
        book.run(&["index", "site"]).status(0).says("2 sections").says("the book's 1 entry");
        for (paste, id) in [(VALVE, "own"), (PUMP, "pump")] {
            let answer =
                book.run(&["lookup", "--json", "--site", "site/lookup", paste]).json_lines();
            assert_eq!(ids(&answer[0]["matches"]), [id]);
        }
    }
}

fn valve_page(head: &str, advice: &str) -> String {
    format!(
        "{head}<h1>Help</h1><h2 id=valve>Valve</h2><pre>{VALVE}</pre><p>{advice}<h2 id=more>More</h2><p>Words."
    )
}

/// Where the sections of a site with these pages lead.
fn places(pages: &[(&str, String)]) -> Vec<String> {
    let book = pages
        .iter()
        .fold(Book::bare(), |book, (path, html)| book.file(&format!("site/{path}"), html));
    let rows = book.run(&["index", "site", "--json"]).status(0).json_lines();
    rows.iter().map(|row| text(&row["documented_at"]).to_owned()).collect()
}

#[test]
fn of_a_section_s_copies_the_current_one_in_the_site_s_language_is_kept() {
    let plain = |advice| valve_page("", advice);
    let releases = [
        ("1.9/a.html", plain("Kick it.")),
        ("1.10/a.html", plain("Oil it.")),
        ("next/a.html", plain("Wait.")),
    ];
    assert_eq!(places(&releases), ["../1.10/a.html#valve"]);
    let named =
        valve_page("<link rel=canonical href='https://example.org/docs/new/a.html'>", "Oil it.");
    assert_eq!(
        places(&[("archive/a.html", named.clone()), ("new/a.html", named)]),
        ["../new/a.html#valve"]
    );
    let spoken = |language| valve_page(&format!("<html lang={language}>"), "Oil it.");
    assert_eq!(
        places(&[("de/a.html", spoken("de")), ("help.html", spoken("en-GB"))]),
        ["../help.html#valve"]
    );
}

#[test]
fn a_page_of_docs_may_be_called_search_or_print() {
    let pump = format!("<h1>Printing</h1><pre>{PUMP}</pre><p>Prime it.");
    let results =
        valve_page("<script src='../_static/searchtools.js'></script>", "Enable scripts.");
    let pages = [
        ("search.html", valve_page("", "Oil it.")),
        ("guide/print.html", pump),
        ("api/search.html", results),
    ];
    assert_eq!(places(&pages), ["../guide/print.html", "../search.html#valve"]);
}

#[test]
fn a_page_is_read_in_the_charset_that_it_declares() {
    let html = [
        b"<meta charset=windows-1251><h1>\xca\xf0\xe0\xed</h1><pre>",
        VALVE.as_bytes(),
        b"</pre><p>Oil it.",
    ]
    .concat();
    Book::bare().file("site/a.html", html).run(&["index", "site", "--list"]).status(0).says("Кран");
}

#[test]
fn a_page_whose_end_is_nested_too_deep_is_named() {
    let html = valve_page("", &"<div>more".repeat(150));
    Book::bare()
        .file("site/a.html", html)
        .run(&["index", "site"])
        .status(0)
        .says("a part of a.html");
}
