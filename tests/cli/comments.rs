//! `lookup --format markdown`, and several books at once.

use serde_json::json;

use crate::support::*;

const KILN: &str = "the kiln is too hot again";

#[test]
fn a_comment_has_the_fix_and_nothing_of_the_paste() {
    let book = Book::with(
        "title: Kiln\nerrors: cannot heat the kiln at <place> any further\ncause: It is *full*.\n\
         works: {title: Empty it, run: kiln empty <place>}\ndoesnt_work: {title: Waiting, why: It stays full.}",
    );
    let run = book
        .pipe(&["lookup", "--format", "markdown"], "cannot heat the kiln at north-7 any further");
    assert_eq!(
        run.status(0).stdout,
        "### Known problem: Kiln\n\n**Fix:** Empty it\n\n```\nkiln empty <place>\n```\n\n**Cause:** It is *full*.\n\n\
         **Does not work:** Waiting\n\nIt stays full.\n\nMore: a.html\n"
    );
    let none = book.pipe(&["lookup", "--format", "markdown"], "error: the oven is cold").status(1);
    assert_eq!(none.stdout, "No known problem matches.\n");
    book.run(&["check", "--format", "markdown"]).status(2).says("only lookup");
}

#[test]
fn a_comment_mentions_nobody_and_has_no_html_or_picture() {
    let book = Book::with(&format!(
        "title: 'Ask @team about #12 <img src=x>'\nerrors: {KILN}\ncause: 'See ![this](https://example.org) <b>and</b> [@org/all](https://example.org).'\n\
         works: {{run: \"echo '```'\"}}"
    ));
    let comment = book.pipe(&["lookup", "--format", "markdown"], KILN).status(0).stdout;
    for live in ["@team", "@org", "#12", " <img", "![", "<b>"] {
        assert_lacks(&comment, live);
    }
    assert_has(&comment, "````\necho '```'\n````");
}

#[test]
fn a_comment_keeps_lists_code_and_links_and_leads_to_the_docs() {
    let body = "## Cause\n\nHeat.\n\n## Fix\n\n3. Set `KILN_FAN=1`:\n\n   ```sh\n   export KILN_FAN=1\n   ```\n\
        4. Follow [the\n   guide][g], [the other](b.md) or https://example.org/a_b#c.\n\n\
        > [!WARNING]\n> It is ~~quiet~~ loud.\n\n[g]: https://example.org/fan\n";
    let docs = "https://example.org/docs/t.html#hot";
    let book = Book::new()
        .file(
            "content/a.md",
            format!("---\ntitle: Hot\nerrors: {KILN}\ndocumented_at: {docs}\n---\n{body}"),
        )
        .file("content/b.md", "# Other\n\nText.");
    let comment = book.pipe(&["lookup", "--format", "markdown"], KILN).status(0).stdout;
    let expected = format!(
        "### Known problem: Hot\n\n#### Fix\n\n3. Set `KILN_FAN=1`:\n\n   ```sh\n   export KILN_FAN=1\n   ```\n\n\
         4. Follow [the guide](https://example.org/fan), [the other]({docs}) or https://example.org/a_b#c.\n\n\
         \x20> [!WARNING]\n > It is ~~quiet~~ loud.\n\n**Cause:** Heat.\n\nMore: <{docs}>\n"
    );
    assert_eq!(Vec::from_iter(comment.lines().map(str::trim_end)).join("\n") + "\n", expected);
    let card = book.pipe(&["lookup"], KILN);
    card.says("3. Set")
        .says("4. Follow the guide <https://example.org/fan>")
        .says("Warning: It is ~~quiet~~ loud.");
}

#[test]
fn a_step_keeps_its_condition_and_its_reason_in_a_comment_and_an_annotation() {
    let book = Book::with(&format!(
        "errors: {KILN}\nworks: [{{title: Open it, when: On a cold day, run: kiln open, why: Pots may crack.}}, Wait]"
    ));
    for format in ["markdown", "github"] {
        book.pipe(&["lookup", "--format", format], KILN)
            .says("On a cold day")
            .says("Pots may crack.");
    }
    book.pipe(&["lookup", "--format", "markdown"], KILN).says("The entry has 1 other way.");
}

#[test]
fn several_logs_get_one_comment_that_names_each_problem_once() {
    let book = Book::of_messages(&[("a", KILN)]).file("logs/1", KILN).file("logs/2", KILN);
    let comment = book.run(&["lookup", "--format", "markdown", "--file", "logs"]).status(0).stdout;
    assert_eq!(comment.matches("### ").count(), 1);
}

#[test]
fn each_of_several_books_judges_alone_and_is_named() {
    let books = [
        Book::of_messages(&[("a", KILN)]),
        Book::of_messages(&[("a", KILN), ("b", "error: the glaze has run off the shelf")]),
    ];
    let [one, two] = books.each_ref().map(|book| {
        book.site();
        book.path("public").display().to_string()
    });
    let log = format!("{KILN}\nerror: the glaze has run off the shelf\n");
    let reader = Book::bare().file("job.log", &log);
    let answer = reader
        .pipe(&["lookup", "--json", "--site", &one, "--site", &two], &log)
        .status(0)
        .json_lines()
        .remove(0);
    let found: Vec<_> = answer["matches"]
        .as_array()
        .unwrap()
        .iter()
        .map(|found| [text(&found["id"]), text(&found["book"])])
        .collect();
    assert_eq!(found, [["a", &one], ["a", &two], ["b", &two]]);
    assert_eq!(answer["unexplained"], json!([]));

    let alone = reader.pipe(&["lookup", "--json", "--site", &one], &log).json_lines().remove(0);
    assert!(alone["matches"][0].get("book").is_none());
    assert_eq!(alone["unexplained"][0]["line"], 2);

    let report = reader
        .run(&["triage", "--json", "--site", &one, "--site", &two, "job.log"])
        .status(0)
        .json_lines()
        .remove(0);
    assert_eq!([&report["known"][2]["book"], &report["unknown"]], [&json!(two), &json!([])]);

    reader.pipe(&["lookup", "--site", "gone", "--site", &one], KILN).status(0).says("gone");
    reader.pipe(&["lookup", "--site", "gone", "--site", &one], "all is well").status(2);
    reader
        .run(&["triage", "--site", "gone", "--site", &one, "job.log"])
        .status(2)
        .says("Known problems");
}
