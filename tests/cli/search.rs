//! Typed searches, by an entry's words.

use crate::support::*;

fn book(pages: &[(&str, &str)]) -> Book {
    pages.iter().fold(Book::new(), |book, (id, text)| book.file(&format!("content/{id}.md"), text))
}

#[track_caller]
fn assert_first(book: &Book, cases: &[(&str, &str)]) {
    cases.iter().for_each(|(query, id)| assert_eq!(book.first(query), *id, "{query}"));
}

#[test]
fn a_question_is_found_by_its_words_with_the_title_first() {
    let book = book(&[
        ("a", "# Logs\n\nTo rotate a key, rotate it. Rotate the key often."),
        ("b", "# Rotate a key\n\nSee the vault."),
        ("c", "# Other\n\nHow do I do it?"),
    ]);
    assert_first(&book, &[("how do I rotate a key?", "b")]);
    book.run(&["lookup", "vault opening hours"])
        .status(1)
        .says("No known problem matches")
        .says("See the vault.");
}

#[test]
fn stems_prefixes_and_one_typo_are_forgiven_but_not_in_a_code() {
    let book = book(&[("a", "Installing libraries."), ("b", "The scheduler says E0309.")]);
    assert_first(
        &book,
        &[
            ("installed library", "a"),
            ("sched", "b"),
            ("sched x9", ""),
            ("shceduler", "b"),
            ("xcheduler", "b"),
            ("E0308", ""),
        ],
    );
}

#[test]
fn punctuation_is_never_syntax() {
    let book = book(&[("a", "The widget was not found.")]);
    for query in [
        "widget: x",
        "(widget",
        "\"widget",
        "widget^",
        "widget *",
        "https://example.org/widget?a=b",
        "NOT widget",
        "-widget",
        "<b>widget</b> %",
    ] {
        assert_eq!(book.first(query), "a", "{query}");
    }
}

#[test]
fn flags_are_found_whole_and_accepted_as_arguments() {
    let book = book(&[
        ("a", "Pass `--no-verify` or `-lssl` to it."),
        ("b", "No verify step. The lssl file has no verify."),
    ]);
    for flag in ["--no-verify", "-lssl"] {
        assert_eq!(book.run(&["lookup", flag, "--json"]).json_lines()[0]["related"][0]["id"], "a");
    }
}

#[test]
fn identifiers_are_found_whole_and_by_part() {
    let long = "AVeryLongExceptionNameThatSomeFrameworkReallyThrowsAtItsUsers";
    let book = book(&[
        ("a", "Raise max_open_files now."),
        ("b", "The max of open files is the max open files."),
        ("c", "std::bad_alloc, java.io.IOException"),
        ("d", long),
    ]);
    assert_first(
        &book,
        &[
            ("max_open_files", "a"),
            ("bad_alloc", "c"),
            ("IOException", "c"),
            ("java.io.IOException", "c"),
            (long, "d"),
            ("framework", "d"),
        ],
    );
}

#[test]
fn names_with_symbols_stay_apart() {
    let book = book(&[
        ("e1", "About C here."),
        ("e2", "About C++ here."),
        ("e3", "About C# here."),
        ("e4", "About the net."),
        ("e5", "About the .NET runtime."),
    ]);
    assert_first(&book, &[("C", "e1"), ("c++", "e2"), ("C#", "e3"), (".NET", "e5")]);
}

#[test]
fn no_word_is_dropped_and_a_phrase_beats_scattered_words() {
    let book = book(&[
        ("e1", "It is a directory, or not."),
        ("e2", "It says not a directory, as it is."),
        ("e3", "Use if let here."),
        ("e4", "Let it go if so, let it, if you can."),
    ]);
    assert_first(&book, &[("not a directory", "e2"), ("is a directory", "e1"), ("if let", "e3")]);
}

#[test]
fn code_blocks_accents_and_unspaced_scripts_are_found() {
    let book = book(&[
        ("a", "```\nfrobnicator jammed\n```"),
        ("b", "Le répertoire est plein."),
        ("c", "无法连接到数据库服务器"),
        ("d", "数量和依据"),
    ]);
    assert_first(
        &book,
        &[("frobnicator", "a"), ("repertoire", "b"), ("re\u{301}pertoire", "b"), ("数据", "c")],
    );
}

#[test]
fn a_snippet_is_never_cut_inside_a_character() {
    for shift in 0..3 {
        let text = format!("{}{} needle {}", "x".repeat(shift), "─".repeat(90), "─".repeat(90));
        book(&[("a", &text)]).run(&["lookup", "needle"]).says("needle");
    }
}
