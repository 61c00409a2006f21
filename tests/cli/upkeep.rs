//! Renaming, merging and importing again lose nothing in silence.

use crate::support::*;

const LOCK: &str = "ferry: the harbour lock is held by another crew";
const BERTH: &str = "ferry: timed out waiting for the berth to clear";

#[cfg(unix)]
#[test]
fn records_follow_an_alias_and_the_next_run_renames_them() {
    let keys = format!(
        "errors: '{LOCK}'\nreproduce: {{run: 'echo {LOCK}; false'}}\nworks: [{{run: 'true', test: instead}}]"
    );
    // The last is the address as a browser copies it.
    for (old, alias) in [("old", "old"), ("old", "old.html"), ("gerät", "/ger%C3%A4t.html")] {
        let book = Book::new().entry(old, &keys);
        book.run(&["verify"]).status(0);
        std::fs::remove_file(book.path(&format!("content/{old}.md"))).unwrap();
        let book = book.entry("new", &format!("aliases: {alias}\n{keys}"));
        book.run(&["lookup", LOCK]).says("Ran on");
        book.run(&["verify"]).status(0);
        let records = book.read("verified.toml");
        assert_eq!(["new", old].map(|id| records.matches(&format!("\"{id}\"")).count()), [1, 0]);
    }
}

#[test]
fn a_published_message_that_is_no_longer_found_is_named() {
    let site = Book::of_messages(&[("lock", LOCK), ("berth", BERTH)]).page("entries.json");
    let check = |keys: &str| {
        let book = Book::new().entry("lock", keys).file("old/entries.json", &site);
        book.run(&["check", "--strict", "--against", "old"])
    };
    check(&format!("aliases: berth\nerrors: '{LOCK}'"))
        .status(1)
        .says("warning[lost-message]")
        .says(BERTH)
        .says("new --to lock")
        .never_says("harbour lock is held by another crew\", and");
    check(&format!(
        "aliases: berth\nerrors: ['{LOCK}', 'timed out waiting for the berth to clear']"
    ))
    .status(0);
}

#[test]
fn an_entry_that_is_about_an_error_and_has_no_message_is_named() {
    let book = Book::new()
        .file("content/a.md", "# The kiln cannot start\n\nLight it.")
        .file("content/b.md", "# Firing\n\nYou may get an error about soot.")
        .file("content/c.md", "# Where are the logs?\n\nIn the shed.")
        .entry("d", "title: The kiln fails at night\nerrors: []");
    assert_eq!(
        book.faults(),
        ["content/a.md:1 notice no-message", "content/b.md:1 notice no-message"]
    );
    let book = Book::new().file(
        "../faq.md",
        "# FAQ\n\n## The kiln cannot start\n\nLight it.\n\n## Where?\n\nHere.\n",
    );
    book.run(&["import", "../faq.md"])
        .status(0)
        .says("has no message")
        .says("the-kiln-cannot-start.md");
}

#[test]
fn importing_again_names_the_sections_that_changed_or_went_and_replaces_nothing() {
    let page = "# FAQ\n\n## Why slow?\n\nOld advice. Use a fan.\n\n## Where are logs?\n\nIn logs.\n\n## Who?\n\nA potter.\n";
    let book = Book::imported("faq.md", page)
        .file("../other.md", "# B\n\n## How?\n\nSo.\n\n## When?\n\nNow.\n");
    book.run(&["import", "../other.md"]).status(0).never_says("its section");
    book.write("content/faq/who.md", book.read("content/faq/who.md") + "\nOur own remark.\n");
    book.run(&["import", "../faq.md"]).status(0).never_says("its section");

    let before = book.files("content");
    book.write(
        "../faq.md",
        page.replace(" Use a fan.", "").replace("## Where are logs?\n\nIn logs.\n", ""),
    );
    let said = book
        .run(&["import", "../faq.md"])
        .status(0)
        .never_says("who.md")
        .never_says("how.md")
        .stdout;
    let about = |id| said.split("\n\n").find(|part| part.contains(id)).unwrap();
    assert_has(about("why-slow.md"), "has changed");
    assert_has(about("where-are-logs.md"), "is gone");
    assert_same(&book.files("content"), &before);

    // As an earlier release wrote it.
    let entry = book.read("content/faq/who.md");
    book.write(
        "content/faq/who.md",
        String::from_iter(entry.split_inclusive('\n').filter(|it| !it.starts_with("# Its text"))),
    );
    book.run(&["import", "../faq.md"]).never_says("who.md");
    book.write("../faq.md", page.replace("A potter", "A glazier"));
    book.run(&["import", "../faq.md"]).says("who.md");
}
