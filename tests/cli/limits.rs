//! Past a limit, the refusal names it. Below it, odd input still gets its answer.

use crate::support::*;

#[test]
fn aliases_work_until_they_multiply() {
    assert_eq!(Book::with("tags: &t [x]\nkeywords: *t").published()["keywords"][0], "x");
    let lines = (1..=9)
        .map(|n| format!("\n  a{n}: &a{n} [{}]", vec![format!("*a{}", n - 1); 9].join(", ")));
    Book::with(&format!("extra:\n  a0: &a0 x{}", lines.collect::<String>()))
        .run(&["build"])
        .status(1)
        .says("limit of 10000 values");
}

#[test]
fn deep_front_matter_is_refused() {
    let brackets = "[".repeat(10_000);
    for text in [
        format!("---\nextra: {brackets}\n---"),
        format!("---\nerrors: {brackets}\n---"),
        format!("+++\nextra = {brackets}\n+++"),
        format!("---\nextra:\n{}x\n---", "- ".repeat(10_000)),
    ] {
        Book::new().file("content/a.md", text).run(&["build"]).status(1).says("more than 32 deep");
    }
    Book::new()
        .file("content/a.md", format!("+++\n{}b = 1\n+++", "a.".repeat(10_000)))
        .run(&["build"])
        .status(1)
        .says("more than 32 deep");
}

#[test]
fn deep_markdown_is_refused_and_unclosed_links_are_text() {
    for body in [">".repeat(10_000) + " x", "<div>".repeat(10_000) + "</div>"] {
        Book::new().file("content/a.md", body).run(&["build"]).status(1).says("more than 100 deep");
    }
    assert_has(&Book::new().file("content/a.md", "[a](".repeat(50_000)).page("a.html"), "[a]([a](");
}

#[test]
fn a_large_entry_is_refused_unless_the_limit_is_raised() {
    let book = Book::new().file("content/a.md", "x");
    std::fs::File::options()
        .write(true)
        .open(book.path("content/a.md"))
        .unwrap()
        .set_len(100 << 20)
        .unwrap();
    book.run(&["build"]).status(1).says("limit of 2097152").says("max_entry_bytes");
    let book = book
        .file("content/a.md", format!("x{}y", " ".repeat(3 << 20)))
        .file("fixbook.toml", "max_entry_bytes = 4_000_000");
    book.run(&["build"]).status(0);
}

#[cfg(unix)]
#[test]
fn a_named_pipe_is_refused_without_being_opened() {
    let book = Book::with("title: A");
    Run::of(book.program("mkfifo").arg("content/b.md"), "").status(0);
    assert_eq!(book.faults(), ["content/b.md:1 error file"]);
}

#[test]
fn too_many_links_or_messages_are_refused() {
    Book::new()
        .file("content/a.md", "[a](a.md) ".repeat(50_000))
        .run(&["build"])
        .status(1)
        .says("limit of 10000");
    Book::with(&format!("errors:{}", "\n- it broke".repeat(201)))
        .run(&["build"])
        .status(1)
        .says("limit of 200");
}

#[test]
fn a_message_of_one_word_repeated_is_judged_in_bounded_memory() {
    assert_eq!(
        Book::with(&format!("errors: {}", "ab ab cd ".repeat(600))).faults(),
        ["content/a.md:2 error unfindable"]
    );
}

#[test]
fn every_message_of_a_flattened_log_is_counted() {
    let book = Book::of_messages(&[("a", "<who> could not seal the ledger before <when>")]);
    assert_eq!(
        book.look_up("x: clerk could not seal the ledger before noon. ".repeat(5000))["matches"][0]
            ["count"],
        5000
    );
}

#[test]
fn a_long_message_is_refused() {
    Book::with(&format!("errors: {}", "word ".repeat(4000)))
        .run(&["build"])
        .status(1)
        .says("limit of 16384 bytes");
}

#[test]
fn a_site_past_hosts_limits_gets_a_warning() {
    let book = Book::with("title: A").file("static/large.bin", vec![0; 26 << 20]);
    book.run(&["check"]).status(0).says("`large.bin` is over 25 MiB");
    let aliases = (0..20_000).map(|n| format!("old{n}")).collect::<Vec<_>>().join(",\n ");
    Book::with(&format!("aliases: [{aliases}]")).run(&["check"]).status(0).says("over 20000");
}

#[test]
fn a_monotonous_paste_still_gets_its_answer() {
    let message = "the ledger could not be sealed before midnight";
    let book = Book::of_messages(&[("a", message)]);
    for filler in [
        "a".repeat(1 << 20),
        "ledger ".repeat(100_000),
        "the ledger could not be opened at noon\n".repeat(10_000),
        "\\".repeat(200_000),
        "`[".repeat(100_000),
    ] {
        assert_eq!(book.matches(&filler), [""; 0]);
        assert_eq!(book.matches(format!("{filler}\n{message}\n{filler}")), ["a"]);
    }
}

#[test]
fn a_table_of_two_products_keeps_their_newest_versions() {
    let versions: Vec<_> = (1..=100).rev().map(|major| format!("{major}.0")).collect();
    let config = format!("products.a.versions = {versions:?}\nproducts.b.versions = {versions:?}");
    let book = Book::with("affects: {a: '>=2', b: '<99'}").file("fixbook.toml", config);
    let page = book.page("compatibility.html");
    assert_eq!(page.matches("data-yours").count(), 24 * 24);
    for part in [">a 100.0<", ">b 77.0<", "Only the newest"] {
        assert_has(&page, part);
    }
}

#[test]
fn a_page_of_deep_html_is_refused() {
    let page = format!("<h1>Troubleshooting</h1>{}", "<ul><li>x".repeat(100_000));
    let book = Book::new().file("../docs/a.html", page);
    book.run(&["index", "../docs"])
        .status(1)
        .says("a.html: its elements are nested past the limit of 1000");
    book.run(&["import", "../docs"]).status(2).says("limit of 1000");
}

#[test]
fn each_of_a_crowd_of_entries_with_one_message_is_told_so() {
    let book = (0..100).fold(Book::new(), |book, number| {
        book.entry(
            &format!("e{number}"),
            &format!(
                "errors: cannot open the tide ledger /a/{}/b because it is locked",
                number % 30
            ),
        )
    });
    let faults = book.faults();
    assert_eq!(
        faults.iter().filter(|fault| fault.ends_with("warning shared-message")).count(),
        100
    );
}
