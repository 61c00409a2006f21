//! Front matter as people type it. A silent misread is the worst fault, and a refusal the next.

use serde_json::json;

use crate::support::*;

fn site_of(text: &str) -> Files {
    Book::new().file("content/a.md", text).site()
}

#[test]
fn fences_and_keys_may_be_typed_in_many_ways() {
    let clean = site_of("---\ntitle: x\ntags: [t]\ndoesnt_work: [Waiting]\n---\n");
    for text in [
        "\n\n---\ntitle: x\ntags: [t]\ndoesnt_work: [Waiting]\n---\n",
        "--- \ntitle: x\ntags: t\ndoesnt_work: Waiting\n---",
        "---\nTitle: x\nTAGS:\n- t\ndoesn't work:\n  - title: Waiting\n...\n",
        "---\ntitle: x\ntags: [t]\nDoesn’t-Work: Waiting\nsummary:\ncause: null\n---\n",
        "+++\ntitle = \"x\"\ntags = [\"t\"]\n[[doesnt_work]]\ntitle = \"Waiting\"\n+++\n",
        "---\ntitle = \"x\"\ntags = \"t\"\ndoesnt_work = \"Waiting\"\n---\n",
    ] {
        assert_same(&site_of(text), &clean);
    }
}

#[test]
fn a_broken_fence_is_an_error_and_never_text() {
    for text in
        ["---\ntitle: x\n", "+++\ntitle = \"x\"\n++++\n", "", " \n", "----\ntitle: x\n----\n"]
    {
        assert_eq!(
            Book::new().file("content/a.md", text).faults(),
            ["content/a.md:1 error front-matter"],
            "{text:?}"
        );
    }
}

#[test]
fn a_fence_inside_a_value_or_the_body_is_content() {
    let entry = Book::new()
        .file("content/a.md", "---\ncause: |\n  a\n  ---\n  b\n---\nc\n\n---\n\nd\n")
        .published();
    assert_eq!([&entry["cause"], &entry["body"]], ["a\n---\nb", "c\n\n---\n\nd"]);
}

#[test]
fn a_tab_in_yaml_is_named() {
    Book::with("tags:\n\t- a").run(&["build"]).status(1).says("a.md:3:").says("tab");
}

const HOSTILE: [&str; 20] = [
    "fatal: bad object",
    "error: open x: no such file",
    "`make` fails",
    "[node1] it broke",
    "[ERROR]",
    "*** An error occurred",
    "> quoted line",
    "! [rejected] main",
    "!important thing",
    "&x is not a pointer",
    "%s not found",
    "@foo is undefined",
    "{image} is missing",
    "'a' is not 'b'",
    "\"x\" was unexpected",
    "#error unsupported",
    "it ends with:",
    "| piped",
    "ls: cannot see #5",
    "é: à: b",
];

#[test]
fn a_message_that_is_hostile_to_yaml_is_read_as_typed() {
    let items: String = HOSTILE.iter().map(|message| format!("\n  - {message}")).collect();
    let entry = Book::with(&format!("errors:{items}\ntags: [after]")).published();
    let read: Vec<_> =
        entry["errors"].as_array().unwrap().iter().map(|message| text(&message["text"])).collect();
    assert_eq!(read, HOSTILE);
    assert_eq!(entry["tags"], json!(["after"]));
}

#[test]
fn each_hostile_line_is_read_as_typed_alone_as_a_title_and_as_a_command() {
    for typed in HOSTILE.into_iter().filter(|typed| *typed != "[ERROR]") {
        let entry = Book::with(&format!("title: {typed}")).published();
        assert_eq!(entry["title"], typed);
        let entry = Book::with(&format!("works:\n  - run: {typed}\n    why: after")).published();
        assert_eq!([&entry["works"][0]["run"], &entry["works"][0]["why"]], [typed, "after"]);
    }
}

#[test]
fn a_mended_value_gets_a_warning_with_its_quoted_form() {
    Book::with("title: error: it's gone")
        .run(&["build"])
        .status(0)
        .says("a.md:2:8")
        .says("'error: it''s gone'");
    assert!(Book::with("errors:\n  - fatal: bad object HEAD here").faults().is_empty());
}

#[test]
fn an_ambiguous_value_is_an_error_that_shows_the_remedy() {
    Book::with(r#"title: "C:\Users\x""#).run(&["build"]).status(1).says(r"'C:\Users\x'");
    Book::with("tags: [a, b\ntitle: x").run(&["build"]).status(1).says("invalid YAML");
    Book::with("errors:\n  - fatal: one\n    and: two").run(&["build"]).status(1).says("a.md:3:");
}

#[test]
fn text_that_yaml_would_lose_gets_a_warning() {
    Book::with("title: crash in frame #3").run(&["build"]).status(0).says("'crash in frame #3'");
    Book::with(r#"title: "C:\temp\new""#)
        .run(&["build"])
        .status(0)
        .says(r"use single quotes: 'C:\temp\new'");
    assert!(Book::with("title: A  # meant\nseverity: error # too\n# and this").faults().is_empty());
}

#[test]
fn text_that_looks_like_a_number_or_a_boolean_stays_as_typed() {
    let entry = Book::with("title: 404\ncodes: [0x80070005, 007]\ntags: [no, on, 1.10]\naffects: {x: 1.10}\nextra: {v: 1.10, n: 3}").file("fixbook.toml", "publish_extra = ['v', 'n']").published();
    assert_eq!(entry["title"], "404");
    assert_eq!(
        [&entry["codes"], &entry["tags"]],
        [&json!(["0x80070005", "007"]), &json!(["no", "on", "1.10"])]
    );
    assert_eq!(
        [&entry["affects"], &entry["extra"]],
        [&json!([{"x": "1.10"}]), &json!({"v": "1.10", "n": 3})]
    );
    Book::new()
        .file("content/a.md", "+++\ntitle = 1.10\n+++\n")
        .run(&["build"])
        .status(1)
        .says("put it in quotes: \"1.10\"");
}

#[test]
fn a_date_is_the_same_day_however_it_is_spelt() {
    for typed in [
        "2024-03-05",
        "'2024-03-05'",
        "2024-03-05T23:30:00-08:00",
        "2024/03/05",
        "5 March 2024",
        "March 5, 2024",
        "5th Mar 2024",
    ] {
        assert_eq!(
            Book::with(&format!("verified:\n  date: {typed}")).published()["verified"]["date"],
            "2024-03-05",
            "{typed}"
        );
    }
    let toml = Book::new()
        .file("content/a.md", "+++\n[verified]\ndate = 2024-03-05T00:10:00+09:00\n+++\n");
    assert_eq!(toml.published()["verified"]["date"], "2024-03-05");
}

#[test]
fn an_unclear_date_is_refused_with_the_accepted_form() {
    for typed in ["03/05/2024", "2024-02-30"] {
        Book::with(&format!("verified: {{date: {typed}}}"))
            .run(&["build"])
            .status(1)
            .says("2024-03-05");
    }
}

#[test]
fn a_repeated_key_names_both_lines() {
    Book::with("tags: a\ntitle: x\nTags: b")
        .run(&["build"])
        .status(1)
        .says("a.md:4:")
        .says("on line 2");
    Book::with("title: x")
        .file("fixbook.toml", "\ntitle = \"a\"\ntitle = \"b\"\n")
        .run(&["build"])
        .status(1)
        .says("fixbook.toml:3:")
        .says("on line 2");
}

#[test]
fn a_misspelt_key_is_an_error_that_offers_the_right_one() {
    Book::with("tgas: a").run(&["build"]).status(1).says("did you mean `tags`?");
    Book::with("works:\n  - titel: x").run(&["build"]).status(1).says("did you mean `title`?");
    Book::with("works:\n  - title: x\n    colour: y")
        .run(&["build"])
        .status(1)
        .says("unknown key `colour`");
    Book::with("title: x")
        .file("fixbook.toml", "base-ulr = \"x\"")
        .run(&["build"])
        .status(1)
        .says("did you mean `base_url`?");
}

#[test]
fn foreign_keys_are_one_warning_for_the_book() {
    let book = Book::with("weight: 1\ncreated: today").entry("b", "weight: 2\nlayout: x");
    assert_eq!(book.faults(), ["content/a.md:2 warning key"]);
    book.run(&["build"]).says("in 2 files: `created`, `layout`, `weight`");
}

#[test]
fn faults_give_true_lines_in_front_matter_and_body() {
    let book = Book::new().file(
        "content/a.md",
        "\n\n---\nseverity: ü\ncause: |\n  é\n  [x](gone.md)\n---\n\n[y](lost.md)\n",
    );
    assert_eq!(
        book.faults(),
        ["content/a.md:4 error value", "content/a.md:7 error link", "content/a.md:10 error link"]
    );
}

#[test]
fn a_title_falls_back_to_the_heading_and_then_the_file() {
    assert_eq!(
        Book::new().file("content/a.md", "```\n# no\n```\nThe `real` one\n===\n").published()["title"],
        "The real one"
    );
    assert_eq!(Book::new().file("content/Disk Full.md", "Text.").published()["title"], "Disk Full");
}

#[test]
fn a_heading_that_repeats_the_title_is_shown_once_however_it_is_typed() {
    let body = |text: &str| {
        let book = Book::new().file("content/a.md", format!("---\ntitle: Cold kiln\n---\n{text}"));
        book.published()["body"].clone()
    };
    for heading in ["# Cold kiln", "\n ## Cold kiln ##", "Cold kiln\n===", "Cold\nkiln\n - "] {
        assert_eq!(body(&format!("{heading}\n\nWait.")), "Wait.", "{heading}");
    }
    assert_eq!(body("Wait.\n\n# Cold kiln"), "Wait.\n\n# Cold kiln");
}

#[test]
fn a_newer_format_is_refused_by_name() {
    Book::with("title: x")
        .file("fixbook.toml", "format = 2\nfuture = 1")
        .run(&["build"])
        .status(1)
        .says("format 2")
        .never_says("future`");
    Book::with("title: x")
        .file("verified.toml", "format = 2")
        .run(&["build"])
        .status(1)
        .says("verified.toml:1:")
        .says("format 2");
}

#[test]
fn valid_yaml_that_changes_a_command_or_a_message_gets_a_warning() {
    let cases = [
        ("works:\n  - run:\n      cd x\n      make", 4),
        (r#"errors: "the loader cannot open .\bin\app""#, 2),
        ("errors:\n  - the loader crashed badly\n    #0 0x4005 in main", 4),
        ("errors: |\n  the loader crashed badly\n#0 0x4005 in main", 4),
    ];
    for (keys, line) in cases {
        assert_eq!(
            Book::with(keys).faults(),
            [format!("content/a.md:{line} warning quoting")],
            "{keys}"
        );
    }
    assert_eq!(
        Book::with("works:\n  - run: >\n      make\n      all\n  - run: \"echo a\\\\bc\"").faults(),
        [""; 0]
    );
}

#[test]
fn keys_that_a_fence_has_missed_are_an_error() {
    assert_eq!(
        Book::new().file("content/a.md", "title: x\ntags: y\n---\nText.").faults(),
        ["content/a.md:1 error front-matter"]
    );
    assert_eq!(
        Book::with("errors: |\n  one\n---\n  two\ncause: x").faults(),
        ["content/a.md:6 error front-matter"]
    );
}

#[test]
fn a_paste_that_is_wrongly_indented_is_told_so() {
    Book::with("errors: |\nTypeError: x is not a function")
        .run(&["build"])
        .status(1)
        .says("a.md:3:1")
        .says("not indented");
    Book::with("errors:\n  - |\n      foo = bar\n    SyntaxError: invalid")
        .run(&["build"])
        .status(1)
        .says("check the indentation");
}

#[test]
fn a_step_may_be_a_sentence_that_starts_like_a_key() {
    assert_eq!(
        Book::with("works:\n  - Workaround: restart it").published()["works"][0]["title"],
        "Workaround: restart it"
    );
}

#[test]
fn a_slip_that_shows_only_on_a_later_line_is_named_on_its_own() {
    for (typed, line, cause) in [
        ("title: x\ncause:\u{a0}It broke.\naffects: {node: \">=18\"}", 3, "no-break space"),
        ("title: x\ncause:\u{a0}It broke.", 3, "no-break space"),
        ("title:\u{a0}x", 2, "no-break space"),
        ("works:\n  - title:\u{a0}Wait", 3, "no-break space"),
        ("tags:\n  - a\n  -\u{a0}b\ntitle: x", 4, "no-break space"),
        ("tags: [a, b\ntitle: x\ncause: y", 2, "`[` is never closed"),
        ("title: x\ntags: [a,\n  b", 3, "`[` is never closed"),
        ("affects: {node: 18\ntitle: x", 2, "`{` is never closed"),
    ] {
        let run = Book::with(typed).run(&["check", "--strict"]).status(1);
        run.says(&format!("content/a.md:{line}:")).says(cause);
    }
}
