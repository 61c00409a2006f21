//! What `triage` writes: drafts, and the report as a page.

use serde_json::json;

use crate::support::*;
use crate::triage::{report, with_logs};

const TOKEN: &str = "ghp_a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8";

fn logs() -> Vec<String> {
    let pushes = [("ada", "one"), ("bo", "two")].map(|(user, host)| {
        format!("fatal: push of /home/{user}/app to https://{user}:{TOKEN}@{host}.example.org/app was declined\n  password=hunter22 <script>")
    });
    let quotas = [17, 2048, 5].map(|count| {
        format!("$ ./store\nerror: bucket 'b{count}' is over its quota by {count} objects\n")
    });
    [&pushes[..], &quotas, &["error: the wheel has stopped".to_owned()]].concat()
}

#[track_caller]
fn assert_no_secret(text: &str) {
    for secret in [TOKEN, "/home/ada", "/home/bo", "hunter22"] {
        assert_lacks(text, secret);
    }
}

#[test]
fn each_draft_once_published_claims_the_logs_of_its_group() {
    let book = with_logs(Book::new(), &logs());
    let before = report(&book, &["--drafts", "content/new"]);
    let drafts = book.files("content/new");
    assert_eq!(drafts.len(), 2);
    assert_eq!(report(&book, &[]), before);

    for (name, bytes) in drafts {
        let draft = String::from_utf8(bytes).unwrap();
        assert_no_secret(&draft);
        book.write(&format!("content/new/{name}"), draft.replace("draft: true\n", ""));
    }
    book.run(&["check", "--strict"]).status(0);
    let after = report(&book, &[]);
    for place in 0..2 {
        assert_eq!(after["known"][place]["logs"], before["unknown"][place]["logs"]);
    }
    assert_eq!(after["unknown"], json!([before["unknown"][2]]));
}

#[test]
fn a_draft_whose_match_would_be_doubtful_is_literal() {
    let log = |test: &str| {
        format!(
            "Running\nError:\nShelfTest#test_{test}_pots:\nArgumentError: Studio::KilnAdapters::Model3Kiln does not support firing twice\n\nFinished in 2s\n"
        )
    };
    let book = with_logs(
        Book::new(),
        &[log("firing_keeps_colour_including_handle_shape"), log("wide_blue")],
    );
    report(&book, &["--drafts", "content"]);
    for (name, bytes) in book.files("content") {
        book.write(
            &format!("content/{name}"),
            String::from_utf8(bytes).unwrap().replace("draft: true\n", ""),
        );
    }
    assert_eq!(report(&book, &[])["known"][0]["logs"], json!(["logs/0", "logs/1"].map(native)));
    assert_eq!(book.published()["errors"][0]["literal"], true);
}

#[test]
fn a_second_run_neither_replaces_nor_doubles_a_draft() {
    for (book, folder) in [(Book::bare(), "drafts"), (Book::new(), "content")] {
        let book = with_logs(book, &logs());
        report(&book, &["--drafts", folder]);
        for (name, bytes) in book.files(folder) {
            book.write(&format!("{folder}/{name}"), [&bytes[..], b"My notes.\n"].concat());
        }
        let edited = book.files(folder);
        book.run(&["triage", "logs", "--drafts", folder])
            .status(0)
            .says("Kept ")
            .never_says("Wrote ");
        assert_same(&book.files(folder), &edited);
    }
}

// Windows allows no `<` in a name.
#[cfg(unix)]
#[test]
fn the_page_marks_what_varies_and_has_no_secret_or_markup_of_a_log() {
    let book = with_logs(Book::bare(), &logs()).file("logs/<b>.log", "done");
    let folder = book.path("logs").display().to_string();
    book.run(&["triage", &folder, "--html", "out/report.html"]).status(0);
    let page = book.read("out/report.html");
    assert_no_secret(&page);
    assert_has(&page, "quota by <mark>&lt;number&gt;</mark> objects");
    assert_has(&page, "&lt;number&gt; is 17, 2048, 5");
    for unwanted in ["<script", "<b>", "src=", "book/logs", "book&#x2F;logs"] {
        assert_lacks(&page, unwanted);
    }
}

#[test]
fn the_page_replaces_no_log_and_is_not_read_as_one() {
    let book = with_logs(Book::bare(), &logs());
    book.run(&["triage", "--html", "logs/0", "logs/1"]).status(2).says("would replace logs/0");
    assert_eq!(book.read("logs/0"), logs()[0]);
    assert_eq!(
        report(&book, &["--html", "logs/report.html"]),
        report(&book, &["--html", "logs/report.html"])
    );
}

#[test]
fn a_password_on_a_command_line_is_in_no_page_draft_or_name() {
    for command in [
        "sshpass -p PTsDSuFEhb scp a b",
        "['docker', 'login', '--password', 'PTsDSuFEhb']",
        "['docker', 'login', '-u', 'ci', '-p', 'PTsDSuFEhb']",
        "mysql -u root -pPTsDSuFEhb shop",
        "docker login -u ci -p PTsDSuFEhb",
    ] {
        let log = format!("error: {command} was turned down");
        let book = with_logs(Book::bare(), &[&log, &log]);
        report(&book, &["--drafts", "out", "--html", "out/report.html"]);
        assert_eq!(book.files("out").len(), 2);
        for (name, bytes) in book.files("out") {
            assert_lacks(&(name + &String::from_utf8(bytes).unwrap()).to_lowercase(), "ptsdsufehb");
        }
    }
}
