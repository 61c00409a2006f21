//! Entries that have headings in place of keys.

use serde_json::json;

use crate::support::*;

const ERROR: &str = "ferry: docking failed: the berth <berth> is closed for the night";
const PASTE: &str = "12:00:01 ferry: docking failed: the berth b7 is closed for the night";

fn entry(error: &str, fix: &str) -> String {
    format!(
        "# The berth is closed\n\n## Error\n\n{error}\n\n## Cause\n\nIt is late.\n\n## Fix\n\n{fix}\n\n\
         ## Does not work\n\n- Sounding the horn. Nobody is there.\n- Circling\n"
    )
}

#[test]
fn a_plain_file_has_the_keys_that_its_import_has() {
    let fix = "Open it:\n\n```sh\nferry open <berth>\n```";
    for error in [
        format!("```\n{ERROR}\n```"),
        format!("    {ERROR}"),
        format!("`{ERROR}`"),
        ERROR.to_owned(),
    ] {
        let text = entry(&error, fix);
        let books = [
            Book::new().file("content/berth.md", &text),
            Book::new().file("content/berth.md", format!("---\ntags: [night]\n---\n{text}")),
            Book::imported("berth.md", &text),
        ];
        for book in books {
            let found = &book.look_up(PASTE)["matches"][0];
            let in_vain = &found["doesnt_work"];
            assert_eq!(
                json!([
                    found["cause"],
                    found["works"][0]["run"],
                    in_vain[0]["why"],
                    in_vain[1]["title"],
                    found["body"]
                ]),
                json!(["It is late.", "ferry open b7", "Nobody is there.", "Circling", ""]),
                "{error}"
            );
            assert_eq!(book.faults(), [""; 0]);
        }
    }
}

#[test]
fn a_fix_that_is_more_than_a_step_is_shown_as_it_was_written() {
    let text = entry(&format!("```\n{ERROR}\n```"), "1. Wait for the day.\n2. Dock again.");
    let run = Book::new().file("content/a.md", text).run(&["lookup", PASTE]).status(0);
    run.says("It is late.").says("2. Dock again.\n\nDoes not work\n  - Sounding").never_says("✓");
}

#[test]
fn links_to_its_headings_still_work_and_a_broken_one_has_its_line() {
    let text = entry(ERROR, "Wait for [the day](gone.md).");
    let book = Book::new()
        .file("content/a.md", text)
        .file("content/b.md", "# B\n\n[a](a.md#fix), [b](a.md#cause)");
    assert_eq!(book.faults(), ["content/a.md:13 error link"]);
}

#[test]
fn an_error_that_says_too_little_is_named_and_the_key_overrules_the_text() {
    let terse = Book::new().file("content/a.md", entry("```\nerror: failed\n```", "Wait."));
    assert_eq!(terse.faults(), ["content/a.md:3 warning too-generic"]);
    let off = Book::new()
        .file("content/a.md", format!("---\nerrors: []\n---\n{}", entry(ERROR, "Wait.")));
    assert!(off.matches(PASTE).is_empty());
}

/// The terminal's answer from a plain file and from its import. `rest` stands below the error.
fn answers(rest: &str) -> [Run; 2] {
    let text = format!("# The berth is closed\n\n## Error\n\n```\n{ERROR}\n```\n{rest}\n");
    [Book::new().file("content/a.md", &text), Book::imported("a.md", &text)]
        .map(|book| book.run(&["lookup", PASTE]).status(0))
}

const FIX: &str = "## Fix\nOpen it:\n```sh\nferry force\n```";

#[test]
fn a_warning_is_in_the_answer_wherever_it_stands() {
    for rest in [
        format!("## Warning\nNobody may be on the pier.\n{FIX}"),
        format!("## Cause\nIt is late.\n## Warning\nNobody may be on the pier.\n{FIX}"),
        format!("> [!CAUTION]\n> Nobody may be on the pier.\n\n{FIX}"),
        format!("Back up first: the fix erases the pier.\n## Cause\nIt is late.\n{FIX}"),
        format!("{FIX}\n## Example\nThis destroys the pier."),
    ] {
        for run in answers(&rest) {
            run.says("the pier").says("ferry force");
        }
    }
}

#[test]
fn a_non_fix_is_shown_as_one_however_it_is_typed() {
    for rest in [
        format!("## What doesn't work\n- Sound the horn\n{FIX}"),
        format!("## Don't do this\nSound the horn\n{FIX}"),
        format!("{FIX}\nDoes not work: Sound the horn"),
        "**Fix:** Run `ferry force`\n**Does not work:** Sound the horn".to_owned(),
        "## Cause\nIt is late.\n## Does not work\n- Sound the horn".to_owned(),
    ] {
        for run in answers(&rest) {
            run.says("✗ Sound the horn");
        }
    }
    let notes = "## Fix 1\nSound it:\n```sh\nferry horn\n```\nThis did not work.\n";
    for run in answers(&format!("{notes}{FIX}")) {
        run.says("This did not work.").never_says("✓");
    }
}

#[test]
fn each_error_of_a_list_or_behind_an_or_is_a_message() {
    let other = "Gangway permissions for this quay are too open.";
    let listed = "ferry: the gangway cannot be lowered onto this quay";
    for (errors, second) in [
        (format!("- `{listed}`\n- `{ERROR}`"), listed),
        (format!("```\n{ERROR}\n```\nor\n```\n{other}\n```"), other),
    ] {
        let book = Book::new().file("content/a.md", entry(&errors, "Wait."));
        assert_eq!([book.matches(second), book.matches(PASTE)], [["a"], ["a"]]);
    }
}

#[test]
fn an_open_block_and_a_second_problem_are_named_and_a_label_is_no_title() {
    let faults = |text: String| Book::new().file("content/a.md", text).faults();
    assert_eq!(faults(entry(&format!("```\n{ERROR}"), "Wait.")), ["content/a.md:8 warning layout"]);
    let second = "## Error\n\n`ferry: the gangway cannot be lowered`\n\n## Fix\n\nOil it.\n";
    assert_eq!(faults(entry(ERROR, "Wait.") + second), ["content/a.md:19 warning layout"]);
    let untitled = Book::new().file("content/berth.md", format!("# Error\n{ERROR}\n# Fix\nWait."));
    assert_eq!(untitled.look_up(PASTE)["matches"][0]["title"], "berth");
}

#[test]
fn headings_that_were_typed_in_a_hurry_count() {
    let clean = entry(ERROR, "Wait for the day.");
    for text in [
        clean.replace("# ", "#"),
        clean.replace("# ", "#\u{a0}"),
        clean.replace("## Error\n\n", "## Error: "),
        format!(
            "# The berth is closed\nError:\n{ERROR}\nCause: It is late.\nFix: Wait for the day."
        ),
        format!(
            "# The berth is closed\n\nError: {ERROR}\n\nCause:\nIt is late.\n\nFix:\nWait for the day."
        ),
    ] {
        let book = Book::new().file("content/a.md", &text);
        let found = &book.look_up(PASTE)["matches"][0];
        assert_eq!(
            json!([found["title"], found["cause"], found["works"][0]["title"]]),
            json!(["The berth is closed", "It is late.", "Wait for the day."]),
            "{text}"
        );
        assert_eq!(book.faults(), [""; 0]);
    }
}

#[test]
fn a_program_s_own_label_and_a_hash_in_prose_stay_as_they_are() {
    let text = entry(&format!("Error: {ERROR}"), "Add this line:\n#include <berth.h>");
    let run = Book::new().file("content/a.md", text).run(&["lookup", PASTE]).status(0);
    run.says("#include <berth.h>");
}
