//! `triage --issues`, and the entries that are only likely.

use serde_json::{Value, json};

use crate::support::*;

const KNOWN: &str = "kiln: the flue damper is jammed shut";

fn book() -> Book {
    Book::new()
        .entry(
            "damper",
            &format!("title: Jammed damper\nerrors: '{KNOWN}'\nworks: Oil **the hinge**"),
        )
        .file(
            "content/glaze.md",
            "# The glaze pump cannot draw from an empty tank\n\nFill the glaze tank.",
        )
}

fn address(number: usize) -> String {
    format!("https://example.org/kiln/issues/{number}")
}

/// As `gh` writes it. Each comment is its author and its text.
fn issue(number: usize, body: &str, comments: &[(&str, &str)]) -> Value {
    let comments =
        comments.iter().map(|(login, body)| json!({"author": {"login": login}, "body": body}));
    json!({"number": number, "title": "Help", "url": address(number), "body": body, "comments": Vec::from_iter(comments)})
}

fn fenced(text: &str) -> String {
    format!("It broke for me today.\r\n\r\n```\r\n{text}\r\n```\r\nRegards, Ada Byron")
}

fn replay(book: &Book, export: impl AsRef<[u8]>, more: &[&str]) -> Run {
    book.write("issues.json", export);
    book.run(&[&["triage", "--issues", "issues.json"], more].concat())
}

#[test]
fn it_opens_with_the_issues_that_would_have_been_answered_and_the_page_has_their_comment() {
    let book = book();
    let export = json!([
        issue(1, &fenced(KNOWN), &[]),
        issue(2, "It fails.", &[("keeper", "Any log?"), ("reporter", &format!("> {KNOWN}"))]),
        issue(3, "Can it fire at night?", &[]),
    ]);
    let run = replay(&book, export.to_string(), &["--html", "r.html"]).status(0);
    assert!(
        run.stdout.starts_with("This book would have answered 2 of these 3 issues. In 1 of them")
    );
    run.says(&address(1)).says(&address(2));
    let page = book.read("r.html");
    assert_has(&page, "<strong>Fix:</strong> Oil <strong>the hinge</strong>");
    assert_has(&page, "issues/2</a> (only by a comment)");
}

#[test]
fn what_bots_and_quoted_replies_repeat_is_left_out() {
    let quoted = format!("> Is it this?\n> {KNOWN}\n\nNo.");
    let asked = format!("Is it this?\n{KNOWN}");
    let marked = format!("{KNOWN}\n<!-- fixbook -->");
    let export = json!([
        issue(1, "It fails.", &[("github-actions", &asked), ("reporter", &quoted)]),
        issue(2, "It fails.", &[("helper[bot]", KNOWN), ("kiln-bot", KNOWN), ("keeper", &marked)]),
        issue(3, "It fails.", &[("talbot", KNOWN)]),
    ]);
    let report = replay(&book(), export.to_string(), &["--json"]).json_lines().remove(0);
    assert_eq!(report["known"][0]["logs"], json!([address(3)]));
}

#[test]
fn each_tracker_s_export_is_read_however_it_was_saved() {
    let gh = json!([issue(1, KNOWN, &[]), {"title": "Empty", "body": null, "url": address(2)}]);
    let api = json!([
        {"title": "A", "body": KNOWN, "html_url": address(1), "url": "https://api.example.org/1", "comments": 2},
        {"title": "B", "body": "", "html_url": address(2)},
        {"title": "C", "body": KNOWN, "html_url": address(3), "pull_request": {}},
    ]);
    let gitlab = |number, text: Value, secret| json!([{"iid": number, "title": "A", "description": text, "web_url": address(number), "confidential": secret}]);
    let pages = format!(
        "{}{}\n{}",
        gitlab(1, KNOWN.into(), false),
        gitlab(2, Value::Null, false),
        gitlab(3, KNOWN.into(), true)
    );
    let lines = format!("{}\n{}\n{}\n", gh[0], gh[1], gh[0]);
    let texts = [format!("{gh:#}"), format!("\u{feff}{gh}"), api.to_string(), pages, lines];
    for export in
        texts.map(String::into_bytes).into_iter().chain([utf16(&gh.to_string(), u16::to_le_bytes)])
    {
        replay(&book(), export, &[])
            .status(0)
            .says("answered 1 of these 2 issues.")
            .never_says(&address(3));
    }
}

#[test]
fn a_file_that_is_no_export_gets_the_command_that_makes_one() {
    for text in [
        "",
        "12\tOPEN\tHelp",
        r#"[{"title": "A", "url": "https://example.org/1"}]"#,
        r#"{"message": "Not Found"}"#,
        "[{",
    ] {
        replay(&book(), text, &[])
            .status(2)
            .says("cannot read issues.json: it is no export")
            .says("gh issue list --state all --limit 5000 --json number,title,body,url,comments")
            .never_says("would have answered");
    }
}

#[test]
fn a_draft_cites_its_threads_and_has_nobody_s_prose_or_name() {
    let error = "error: cannot balance the wheel in /srv/kwill/shop: the bearing is dry";
    let said = "I cannot get it to work, it fails for my whole team";
    let daily = "daily error in the log of the wheel";
    let book = book().file("job.log", error);
    let export = json!([
        issue(1, &fenced(error), &[("kwill", "Same here.")]),
        issue(
            2,
            &format!("{said}\n{error}\nand that failed for Ada Byron too"),
            &[("kwill", "Yes.")]
        ),
        issue(3, &format!("{said}\n\n{daily}"), &[]),
        issue(4, &format!("{said}\n\n{daily}"), &[]),
    ]);
    replay(&book, export.to_string(), &["--drafts", "drafts"]).status(0);
    let drafts =
        Vec::from_iter(book.files("drafts").into_values().map(|it| String::from_utf8(it).unwrap()));
    assert_eq!(drafts.len(), 1, "{drafts:?}");
    assert_has(&drafts[0], &format!("references:\n  - {}\n  - {}\n", address(1), address(2)));
    ["Ada", "kwill", "my whole", "broke"].iter().for_each(|part| assert_lacks(&drafts[0], part));
    replay(&book, export.to_string(), &["job.log"]).says("of these 4 issues").says("5 inputs");
}

#[cfg(unix)]
#[test]
fn an_unknown_error_names_its_nearest_entry_and_the_line_that_is_printed_teaches_it() {
    let error = |tank| {
        format!("error: glaze pump cannot draw from tank '{tank}': it's empty; $(touch pwned)")
    };
    let export =
        json!([issue(1, &fenced(&error("t1")), &[]), issue(2, &fenced(&error("t2")), &[])])
            .to_string();
    let book = book();
    let report = replay(&book, &export, &["--json"]).json_lines().remove(0);
    assert_eq!(report["likely"][0]["logs"], json!([address(1), address(2)]));
    let title = "The glaze pump cannot draw from an empty tank";
    assert_eq!(report["unknown"][0]["nearest"], json!({"id": "glaze", "title": title}));
    let text = replay(&book, &export, &[]).stdout;
    let line = text.lines().find(|line| line.contains("new --to")).unwrap();
    Run::of(book.program("sh").args(["-c", &line.replace("| fixbook", "| \"$0\""), BINARY]), "")
        .status(0);
    replay(&book, &export, &[]).says("answered 2 of these 2").never_says("Only likely");
    assert!(!book.has("pwned"));
}

#[test]
fn the_page_links_each_log_with_its_line_and_claims_no_share_without_a_book() {
    let book = Book::bare()
        .file("logs/a b.log", "error: the wheel has no clay\n")
        .file("logs/c.log", "starting\nerror: the wheel has no clay\n");
    book.run(&["triage", "logs", "--html", "report.html"]).status(0);
    let page = book.read("report.html").replace("&#x2F;", "/");
    assert_has(&page, "<a href=\"./logs/a%20b.log\">a b.log</a>, line 1");
    assert_has(&page, "c.log</a>, line 2");
    assert_lacks(&page, "0% of");
}
