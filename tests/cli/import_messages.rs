//! What `import` and `index` take for a program's message, and what they do not.

use crate::support::*;

const VALVE: &str = "the valve is stuck in the open position";

/// The messages of each answer. They are imported as pages of their own.
fn messages_of(answers: &[String]) -> Vec<Vec<String>> {
    let book = Book::new();
    for (number, answer) in answers.iter().enumerate() {
        let title = if answer.starts_with("# ") { "" } else { "# Trouble\n\n" };
        book.write(
            &format!("../docs/{number}.md"),
            format!("---\nweight: {number}\n---\n{title}{answer}\n"),
        );
    }
    book.run(&["import", "../docs"]);
    let texts = |entry: &serde_json::Value| {
        entry["errors"]
            .as_array()
            .unwrap()
            .iter()
            .map(|one| text(&one["text"]).to_owned())
            .collect()
    };
    book.all_published().iter().map(texts).collect()
}

#[track_caller]
fn assert_messages(cases: &[(&str, &[&str])]) {
    let filled = |text: &str| text.replace("VALVE", VALVE);
    let answers: Vec<_> = cases.iter().map(|(answer, _)| filled(answer)).collect();
    let found = messages_of(&answers);
    assert_eq!(found.len(), cases.len());
    for ((answer, expected), found) in cases.iter().zip(found) {
        assert_eq!(found, Vec::from_iter(expected.iter().map(|text| filled(text))), "{answer}");
    }
}

#[test]
fn messages_are_found_in_blocks_quotes_headings_and_sentences() {
    assert_messages(&[
        ("```hl_lines=\"1\"\nerror: VALVE\n```", &["error: VALVE"]),
        (
            "```sh\n# On the first host\nkiln start\nerror: VALVE\n\n# On the other\nkiln start\n```",
            &["error: VALVE"],
        ),
        (
            "```\nshed$ kiln fire\nkiln: cannot fire: VALVE\n...more lines...\n```",
            &["kiln: cannot fire: VALVE"],
        ),
        ("```js\nTypeError: VALVE\n```", &["TypeError: VALVE"]),
        ("1. Fire it.\n\n   ```\n   error: VALVE\n   ```", &["error: VALVE"]),
        ("It fails with this error:\n\n```\nVALVE\n```", &["VALVE"]),
        ("It fails with this error:\n\n> VALVE", &["VALVE"]),
        ("You may get the error *VALVE* at night.", &["VALVE"]),
        ("It says `kiln: cannot fire: VALVE` and stops.", &["kiln: cannot fire: VALVE"]),
        ("# How do I fix `VALVE`?", &["VALVE"]),
        ("# I get errors telling me “... VALVE”", &["VALVE"]),
        (
            "# The valve is not seated. Please reseat it",
            &["The valve is not seated. Please reseat it"],
        ),
        ("# On macOS, `library not found for -lKiln`", &["library not found for -lKiln"]),
        ("It may fail with `IOError(\"VALVE\")`.", &["VALVE"]),
        ("# Error: VALVE", &["Error: VALVE"]),
        (
            "# Valve <name> is not seated in its housing",
            &["Valve <name> is not seated in its housing"],
        ),
    ]);
}

#[test]
fn text_that_only_looks_like_a_message_needs_words_that_few_programs_have() {
    assert_messages(&[
        ("# Whoops, we can't glaze your crockery", &["Whoops, we can't glaze your crockery"]),
        ("# Kiln gives Failed to glaze crockery error", &["Failed to glaze crockery"]),
        ("# Crockery with incompatible glazes", &[]),
        (
            "## Symptom\n\n```\nGetting kiln signatures\nthe shelf gave a glazed response\n```",
            &["Getting kiln signatures\nthe shelf gave a glazed response"],
        ),
        ("# KilnValveFailure", &[]),
        ("# Cannot open the file", &[]),
        ("# Glaze cannot dry on crockery\n\n## Symptom\n\nIt drips.", &[]),
        (
            "# It fails to fire\n\nIt will return:\n\n```\nkiln shelves are unglazed\n```",
            &["kiln shelves are unglazed"],
        ),
        ("# It fails to fire\n\nIt will return:\n\n```\nthe file is open\n```", &[]),
        ("# Listing\n\nIt will return:\n\n```\nkiln shelves are unglazed\n```", &[]),
        ("I get the error `value not found` at times.", &[]),
    ]);
}

#[test]
fn a_heading_loses_its_quotes_and_remarks_and_keeps_its_blanks() {
    assert_messages(&[
        ("# \"KilnError: VALVE\"", &["KilnError: VALVE"]),
        (
            "# `KilnError`: 'Glazed shelves can't be fired!' (R8)",
            &["Glazed shelves can't be fired!"],
        ),
        (
            "# KilnStateException: \"Expected ... but was ...\"",
            &["KilnStateException: Expected ... but was ..."],
        ),
        (
            "```\nERROR: Several kilns answered\nERROR:  north     hot\nERROR:  south     cold\n```",
            &["ERROR: Several kilns answered"],
        ),
        ("# Error: VALVE (or similar)", &["Error: VALVE"]),
        (
            "# Warning: \"Treating [pot] as unglazed crockery\"",
            &["Treating <pot> as unglazed crockery"],
        ),
        (
            "# Pot already has glaze\n\n```\nerror: pot already has glaze, so use --force\n```",
            &["error: pot already has glaze, so use --force", "Pot already has glaze"],
        ),
    ]);
}

#[test]
fn a_languages_own_exception_needs_the_report_that_it_stands_in() {
    let exception = "  File \"racks.py\", line 6\n    print rack\nSyntaxError: Missing parentheses in call to 'print'";
    let log = format!("WARN RackMapper: Exception running /etc/racks.py\n{exception}");
    let book = Book::imported(
        "racks.md",
        format!("# Racks\n\nThe log has:\n\n```\n{log}\n```\n\nEdit it.\n"),
    );
    assert_eq!(book.matches(&log), ["racks"]);
    assert!(book.matches(exception).is_empty());
}

#[test]
fn a_comment_is_a_message_where_it_marks_code_or_names_its_linter() {
    const SAID: &str = "The valve is stuck in the open position.";
    let code = |comments: &str| format!("```js\nfire(kiln);\n{}\n```", comments.replace('$', SAID));
    assert_messages(&[
        (
            &code("~~~~\n// 1:1 - 1:5 $\n// The burner gave up early."),
            &[SAID, "The burner gave up early."],
        ),
        (&code("//^^^^ $"), &[SAID]),
        (&code("// $ eslint (no-valve)"), &[SAID]),
        (&code("// $"), &[]),
        (&code("~~~~\ncool(kiln);\n// $"), &[]),
        (&code("//^^^^ the kiln that gets fired"), &[]),
        (&code("//^^^^ This call opens the valve."), &[]),
    ]);
}

#[test]
fn further_wordings_of_an_error_are_taken_too() {
    assert_messages(&[
        (
            "It fails with this error:\n\n> VALVE\n\n> Burner Blocked: its nozzle has soot\n\n\
            > cannot prime the glaze pump\n\n> Potters love their kilns.",
            &["VALVE", "Burner Blocked: its nozzle has soot", "cannot prime the glaze pump"],
        ),
        (
            "It fails with the error *VALVE* (or *the burner gave up early*).",
            &["VALVE", "the burner gave up early"],
        ),
        (
            "# Could not find a glaze pump. (Kiln::PumpMissing)",
            &["Could not find a glaze pump. (Kiln::PumpMissing)"],
        ),
    ]);
}

#[test]
fn a_name_is_a_code_if_the_reader_is_said_to_get_it_or_it_tells_of_a_failure() {
    let page = "## Cracks\n\nGlaze may crack.\n\nWhen you get a `GlazeCrazed` error, wait.\n\n\
        ## Lists\n\nThey vary.\n\nIf you get a `GlazeListError` error, read it.\n\n\
        ## KilnValveFailure\n\nSee above.\n\n## KilnValveHandle\n\nSee above.\n";
    let entries = Book::imported("faq.md", page).all_published();
    let codes = Vec::from_iter(entries.iter().map(|entry| entry["codes"].to_string()));
    assert_eq!(codes, [r#"["GlazeCrazed"]"#, "[]", r#"["KilnValveFailure"]"#, "[]"]);
}

#[test]
fn the_lines_of_one_output_are_one_message_and_a_list_of_errors_is_several() {
    assert_messages(&[
        (
            "```\n$ kiln fire\nERROR VALVE\nError: the burner gave up\n```",
            &["ERROR VALVE\nError: the burner gave up"],
        ),
        (
            "```\nError: VALVE\n\nError: the burner gave up\n```",
            &["Error: VALVE", "Error: the burner gave up"],
        ),
        (
            "You see one of these errors:\n\n```\nError: VALVE\nError: the burner gave up\n```",
            &["Error: VALVE", "Error: the burner gave up"],
        ),
    ]);
}

#[test]
fn prose_commands_and_code_are_never_messages() {
    let answers = [
        "> [!TIP]\n> If the error says that the valve cannot be found, buy one.",
        "> We could not make this work on older kilns.",
        "People say \"it cannot fire my pots\" quite often.",
        "To fix this error, run:\n\n```\nkiln reset valve housing\n```",
        "```\ngrep -i 'valve error' /var/log/kiln.log\n```",
        "```\nraise KilnError(\"the valve cannot be opened\")\n```",
        "```python\nfire(kiln)  # error: the valve cannot be opened\n```",
        "```\n$ kiln test\nFired twelve pots with 0 errors\n```",
        "```\n# the valve cannot be opened without this\nvalve = manual\n```",
        "# `kiln fire shed slowly`",
        "If you see an error when the kiln starts, run:\n\n```sh\nbrew install valve-tools\n```",
        "# Why does the kiln fail to fire at night?",
        "```\nerror: permission denied\n```",
    ];
    assert_messages(&answers.map(|answer| (answer, &[][..])));
}

#[test]
fn a_wrapper_and_another_questions_error_are_left_out() {
    let section = |name: &str, error: &str, more: &str| {
        format!(
            "## {name}\n\n```\nerror: the build of `{name}` has failed\n  running steps\n  error: {error}\n```\n\n{more}\n\n"
        )
    };
    let errors = [VALVE, "the burner gave up early", "the glaze pump lost its charge"];
    let page = section("a", errors[0], "")
        + &section(
            "b",
            errors[1],
            &format!("### Solution\n\nIf you then get `error: {VALVE}`, see above."),
        )
        + &section("c", errors[2], "");
    for (entry, error) in Book::imported("faq.md", page).all_published().iter().zip(errors) {
        assert_eq!(entry["errors"].as_array().unwrap().len(), 1);
        assert_eq!(entry["errors"][0]["text"], format!("error: {error}"));
    }
}

#[test]
fn inside_the_pages_own_wrapper_a_terse_error_is_found_with_any_name() {
    let wrapped = |error: &str| format!("error: the kiln's helper has failed\n  {error}");
    let section =
        |title: &str, error: &str| format!("## {title}\n\n```\n{}\n```\n\n", wrapped(error));
    let missing = |name: &str| format!("ModuleNotFoundError: No module named '{name}'");
    let page = section("Reading a failure", &missing("clay"))
        + &section("A module is missing", &missing("glaze"))
        + &section("The module cones is gone", &missing("cones"))
        + &section("The valve", &format!("error: {VALVE}"));
    let book = Book::imported("faq.md", page);
    assert_eq!(book.matches(wrapped(&missing("enamel"))), ["a-module-is-missing"]);
    assert_eq!(book.matches(wrapped(&missing("cones")))[0], "the-module-cones-is-gone");
    assert!(book.matches(missing("enamel")).is_empty());
}

#[test]
fn each_row_of_a_table_of_messages_is_an_entry() {
    let page = "# Errors\n\n| Message | Solution |\n| --- | --- |\n| valve \\<x> seems stuck open | Close it. |\n\
        | `glaze a\\|b has dried out` | Add water. |\n\n| Option | Meaning |\n| - | - |\n| a | b |\n| c | d |\n";
    let book = Book::imported("errors.md", page);
    let entries = book.all_published();
    assert_eq!(entries.len(), 2);
    assert_eq!(entries[0]["works"][0]["title"], "Close it.");
    assert_eq!(book.matches("kiln: valve v7 seems stuck open"), [text(&entries[0]["id"])]);
    assert_eq!(entries[1]["errors"][0]["text"], "glaze a|b has dried out");
}

/// The messages and codes of each entry that a page of these headings gives.
fn taken_from(title: &str, headings: &[&str]) -> Vec<String> {
    let sections = headings.iter().map(|heading| format!("## {heading}\n\nOil the valve.\n\n"));
    let page = format!("# {title}\n\n{}", sections.collect::<String>());
    let taken = |entry: &serde_json::Value| {
        let messages = entry["errors"].as_array().unwrap().iter().map(|error| &error["text"]);
        let all = messages.chain(entry["codes"].as_array().unwrap()).map(text);
        all.collect::<Vec<_>>().join(" | ")
    };
    Book::imported("page.md", page).all_published().iter().map(taken).collect()
}

#[test]
fn a_heading_is_a_message_behind_an_emblem_a_system_or_a_question() {
    let headings = [
        "❌ error: the valve is stuck open",
        "macOS: error: the glaze pump lost its charge",
        "What does kiln door sensor not found mean?",
        "What does the manual say on glazes?",
    ];
    let expected = [
        "error: the valve is stuck open",
        "error: the glaze pump lost its charge",
        "kiln door sensor not found",
        "",
    ];
    assert_eq!(taken_from("Help", &headings), expected);
}

#[test]
fn a_name_in_a_heading_is_a_code_only_where_it_must_be_an_error() {
    let names = ["valve_stuck", "door_open"];
    assert_eq!(taken_from("Error codes", &names), names);
    assert_eq!(taken_from("Questions on settings", &names), ["", ""]);
    let classes = ["Firing ends with CrazedGlazeError", "It raises InvalidArgumentError"];
    assert_eq!(taken_from("Help", &classes), ["CrazedGlazeError", ""]);
    let constants = ["It stops with KILN_VALVE_NOT_FOUND", "What is KILN_LOG_ERRORS for?"];
    assert_eq!(taken_from("Help", &constants), ["KILN_VALVE_NOT_FOUND", ""]);
}
