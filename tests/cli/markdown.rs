//! Markdown reads on the site as it does on GitHub.

use crate::support::*;

fn book(markdown: &str) -> Book {
    Book::new().file("content/a.md", markdown)
}

#[test]
fn an_address_is_judged_alike_with_html_beside_it_and_inside_html() {
    let markdown = "[open](ssh://example.org/x) ![i](data:image/png;base64,AAAA)";
    let html = r#"<a href="ssh://example.org/x">open</a> <img src="data:image/png;base64,AAAA">"#;
    for text in [markdown, &format!("{markdown} <kbd>q</kbd>"), html] {
        let page = book(text).page("a.html");
        assert_has(&page, r#"href="ssh://example.org/x""#);
        assert_has(&page, r#"src="data:image/png;base64,AAAA""#);
    }
    for text in [
        "[x](data:image/svg+xml,a)",
        r#"<a href="data:image/svg+xml,a">x</a>"#,
        r#"<img srcset="javascript:alert 2x">"#,
    ] {
        assert_eq!(book(text).faults(), ["content/a.md:1 error link"], "{text}");
    }
}

#[test]
fn a_link_to_a_heading_called_results_leads_to_the_heading() {
    let book = book("# A\n\n[here](#results) [box](index.md#paste)\n\n## Results\n")
        .file("content/index.md", "Welcome.")
        .file("content/b.md", "[there](a.md#results)");
    for part in [r##"href="#results-1""##, r#"<h2 id="results-1">"#, r#"index.html#paste""#] {
        assert_has(&book.page("a.html"), part);
    }
    assert_has(&book.page("b.html"), r#"href="a.html#results-1""#);
}

#[test]
fn a_heading_takes_the_id_after_it_and_keeps_the_one_that_github_gives_it() {
    let book = book(
        "# Lock is held {#lock}\n\n## Open files {#many_files}\n\n## Set ${HOME}\n\n## Not `{#this}`\n\n\
         [a](#lock) [b](#many_files) [c](#lock-is-held-lock) [d](#open-files-many_files)",
    );
    assert!(book.faults().is_empty());
    assert_eq!(book.published()["title"], "Lock is held");
    let page = book.page("a.html");
    for part in [r#"<h2 id="many_files">"#, "Open files</h2>", "Set ${HOME}</h2>", "{#this}"] {
        assert_has(&page, part);
    }
    assert_lacks(&page, "{#many");
}

#[test]
fn a_picture_publishes_each_of_its_files_and_a_source_alone_is_a_word() {
    let picture = "<picture>\n<source media=\"(width > 9em)\" srcset=\"dark.png 1x, big.png 2x\">\n\
                   <img src=\"light.png\" alt=\"x\">\n</picture>\n\nRun cp <source> here.";
    let mut book = Book::new().file("content/t/a.md", picture);
    for name in ["dark", "big", "light"] {
        book = book.file(&format!("content/t/{name}.png"), "PNG");
    }
    let page = book.page("a.html");
    assert_has(&page, r#"srcset="t/dark.png 1x, t/big.png 2x">"#);
    assert_has(&page, "cp &lt;source&gt; here");
    assert!(book.has("public/t/big.png"));
}

#[test]
fn a_bare_web_address_is_a_link_outside_links_and_code() {
    let page = book(
        "See https://example.org/a_b_c?x=1&y=2. Or (www.example.org), not setup.py.\n\n\
         `https://example.org/code` [https://example.org/text](https://example.org/) \
         <code>https://example.org/html</code>",
    )
    .page("a.html");
    assert_has(&page, r#"<a href="https://example.org/a_b_c?x=1&amp;y=2">"#);
    assert_has(&page, r#"(<a href="http://www.example.org">www.example.org</a>), not setup.py."#);
    for name in ["code", "text", "html"] {
        assert_lacks(&page, &format!("href=\"https://example.org/{name}"));
    }
}

#[test]
fn a_word_with_soft_hyphens_is_found_whole_and_by_its_parts() {
    for hyphen in ["\u{ad}", "&shy;"] {
        let book = book(&format!("# Strom\n\nDas Hoch{hyphen}spannungs{hyphen}netzgerät piept."));
        for query in ["Hochspannungsnetzgerät", "Netzgerät"] {
            assert_eq!(book.first(query), "a", "{query} with {hyphen:?}");
        }
    }
}

/// A lone line of plain words skips the parser, and one with a paragraph after it does not.
#[test]
fn a_line_reads_the_same_alone_as_above_another_paragraph() {
    let pieces = ["a", "Bc", "1", " ", " ", "_", "_", "-", ".", ",", "www.", "org", "*", "&", "é"];
    let mut random = fastrand::Rng::with_seed(1);
    let mut line =
        || String::from_iter((0..random.usize(1..8)).filter_map(|_| random.choice(pieces)));
    let lines = Vec::from_iter((0..600).map(|_| format!("x{}", line()).trim_end().to_owned()));
    let reasons = |tail: &str| {
        let step = |line| serde_json::json!({"title": "T", "why": format!("{line}{tail}")});
        let book = lines.chunks(20).enumerate().fold(Book::new(), |book, (number, some)| {
            let steps = serde_json::Value::from_iter(some.iter().map(step));
            book.entry(&format!("e{number}"), &format!("title: E{number}\nworks: {steps}"))
        });
        let reason = regex::Regex::new(r#"<div class="why">(.*)\n"#).unwrap();
        let mut found = Vec::new();
        for (_, page) in book.site().iter().filter(|(path, _)| path.starts_with('e')) {
            let page = String::from_utf8_lossy(page);
            found.extend(reason.captures_iter(&page).map(|found| found[1].to_owned()));
        }
        found
    };
    let alone = reasons("");
    assert_eq!(alone.len(), lines.len());
    assert_eq!(alone, reasons("\n\nEnd."));
}
