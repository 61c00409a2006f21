//! `init`, `new`, `schema` and `completions`.

use serde_json::Value;

use crate::support::*;

#[test]
fn init_makes_a_book_that_passes_and_a_workflow_that_never_verifies() {
    let book = Book::bare();
    book.run(&["init"]).status(0);
    book.run(&["check", "--strict"]).status(0).says("1 entry");
    let workflow = book.read(".github/workflows/fixbook.yml");
    assert_has(&workflow, concat!("@v", env!("CARGO_PKG_VERSION")));
    for part in ["verify", "https://"] {
        assert_lacks(&workflow, part);
    }
}

#[test]
fn init_never_overwrites_and_puts_the_workflow_where_github_reads_it() {
    let book = Book::bare()
        .file(".git/HEAD", "")
        .file("docs/kb/fixbook.toml", "title = \"Mine\"")
        .file("docs/kb/content/mine.md", "Mine.");
    book.run(&["init", "docs/kb"]).status(0).says("Kept");
    assert_eq!(
        (book.read("docs/kb/fixbook.toml"), book.files("docs/kb/content").len()),
        ("title = \"Mine\"".to_owned(), 1)
    );
    assert_has(&book.read(".github/workflows/fixbook.yml"), "root: \"docs/kb\"");
}

/// The message of the entry that `new` writes for this output, which must then be found.
fn message_for(output: &str) -> (String, Run) {
    let book = Book::new();
    let run = book.pipe(&["new", "Some title"], output).status(0);
    assert_eq!(
        (&run.stdout, book.matches(output)),
        (&native("content/some-title.md\n"), vec!["some-title".to_owned()])
    );
    assert_has(&book.read("content/some-title.md"), "id: some-title\n");
    assert_has(&book.read("content/some-title.md"), "# TODO");
    book.run(&["check", "--strict"]).status(0);
    (text(&book.published()["errors"][0]["text"]).to_owned(), run)
}

#[test]
fn new_drops_colours_prefixes_and_rules_and_says_what_became_a_placeholder() {
    let lines = [
        "------------",
        "\x1b[31mThe relay at 10.0.0.7 refused all 96 channels with status 3.\x1b[0m",
        "",
        "  Local host: gpu-b12",
        "------------",
    ];
    let output: String = lines
        .iter()
        .flat_map(|line| [3, 4].map(|rank| format!("2024-05-01T10:00:00Z {rank}: {line}\n")))
        .collect();
    let (message, run) = message_for(&output);
    assert_eq!(
        message,
        "The relay at <address> refused all <number> channels with status 3.\n\n  Local host: <host>"
    );
    run.says("<address> stands for 10.0.0.7").says("<number> stands for 96");
}

#[test]
fn new_leaves_out_tokens_passwords_and_home_folders() {
    let token = format!("ghp_{}", "a1B2".repeat(9));
    let secrets = [
        ("https://sam:hunter2@example.org/x", "hunter2"),
        ("password=hunter2", "hunter2"),
        ("--password hunter", "hunter"),
        ("\"api_key\": \"hunter\"", "hunter"),
        ("Authorization: Bearer abc123def456", "abc123"),
        (&token, "a1B2"),
        ("DB_PASSWORD: hunter", "hunter"),
        ("/home/sam/work/a.txt", "sam"),
        (r"C:\Users\Sam Doe\a.txt", "Doe"),
        ("sam@example.org", "sam"),
        ("q8Zr4Lw0Xv7Tn2Kb9Hd5Fs1Pm6Yc3GjAe", "q8Zr"),
    ];
    for (typed, secret) in secrets {
        let (message, run) =
            message_for(&format!("the relay turned down {typed} during the handshake"));
        assert_lacks(&message, secret);
        assert!(
            message.starts_with("the relay turned down ")
                && message.ends_with(" during the handshake"),
            "{message}"
        );
        run.never_says(secret);
    }
}

#[test]
fn new_takes_the_error_out_of_a_long_log() {
    let noise = "compiling one more unit\n".repeat(100);
    assert_eq!(
        message_for(&format!("{noise}error: the linker script has no entry point\n{noise}")).0,
        "error: the linker script has no entry point"
    );
}

#[test]
fn new_says_first_that_an_entry_matches_and_overwrites_nothing() {
    let book = Book::new().entry("the-kiln-is-too-hot-again", "errors: the kiln is too hot again");
    let before = book.read("content/the-kiln-is-too-hot-again.md");
    let run = book.pipe(&["new"], "ERROR: the kiln is too hot again").status(0);
    assert!(
        run.stderr.starts_with(
            "An entry already matches this error: content/the-kiln-is-too-hot-again.md"
        )
    );
    assert_eq!(
        (run.stdout, book.read("content/the-kiln-is-too-hot-again.md")),
        (native("content/the-kiln-is-too-hot-again-2.md\n"), before)
    );
}

#[test]
fn new_needs_an_error_or_a_title() {
    let book = Book::new();
    book.run(&["new"]).status(2).says("no error on stdin");
    book.run(&["new", "How", "do I: start?"]).status(0);
    assert_eq!(book.published()["title"], "How do I: start?");
}

#[test]
fn the_schemas_name_exactly_the_keys_that_are_read() {
    let schema = |of: &str| {
        serde_json::from_str::<Value>(&Book::bare().run(&["schema", of]).status(0).stdout).unwrap()
    };
    let keys =
        |schema: &Value| Vec::from_iter(schema["properties"].as_object().unwrap().keys().cloned());
    let (entry, config) = (schema("entry"), schema("config"));
    let book = Book::with(&keys(&entry).iter().map(|key| format!("{key}:\n")).collect::<String>());
    assert_eq!(book.faults(), [""; 0]);
    let mut published = Vec::from_iter(book.published().as_object().unwrap().keys().cloned());
    published.retain(|key| !keys(&entry).contains(key));
    assert_eq!(published, ["url", "body"]);

    // An unknown key is answered with the list of known ones.
    Book::with("works: {title: x, zzz: y}")
        .run(&["check"])
        .says(&keys(&entry["definitions"]["step"]["anyOf"][1]).join(", "));
    Book::with("title: A")
        .file("fixbook.toml", "[products.p]\nzzz = 1")
        .run(&["check"])
        .says(&keys(&config["properties"]["products"]["additionalProperties"]).join(", "));
    Book::with("title: A")
        .file(
            "fixbook.toml",
            keys(&config).iter().map(|key| format!("{key} = \"1\"\n")).collect::<String>(),
        )
        .run(&["check"])
        .never_says("unknown key");
}

#[test]
fn every_command_has_an_example_and_is_completed() {
    let book = Book::bare();
    let completions = book.run(&["completions", "bash"]).status(0).stdout;
    for command in [
        "init",
        "new",
        "import",
        "build",
        "check",
        "serve",
        "lookup",
        "verify",
        "schema",
        "completions",
    ] {
        book.run(&[command, "--help"]).status(0).says("Example");
        assert_has(&completions, command);
    }
}

#[test]
fn new_keeps_only_what_tells_this_error_from_the_same_tools_others() {
    let linker = "collect2: error: ld returned 1 exit status\n";
    let frames = "\tat com.a.App.run(App.java:12)\n\tat com.a.Main.main(Main.java:5)\n";
    let step = |command, code| {
        format!(
            "ERROR: failed to solve: process \"/bin/sh -c {command}\" did not complete successfully: exit code: {code}"
        )
    };
    let cases = [
        [format!("gcc -o a a.c\na.c:(.text+0x1a): undefined reference to `spawn'\n{linker}"), "b.c:(.text+0x9): undefined reference to `spawn'".into(), format!("ld: cannot find -lssl\n{linker}")],
        [format!("java.lang.OutOfMemoryError: Java heap space\n{frames}"), "java.lang.OutOfMemoryError: Java heap space".into(), format!("java.lang.OutOfMemoryError: Metaspace\n{frames}")],
        [
            "a.c:1:10: fatal error: Python.h: No such file or directory\n    1 | #include <Python.h>\n      |          ^~~\ncompilation terminated.".into(),
            "b.c:7:2: fatal error: Python.h: No such file or directory".into(),
            "a.c:1:10: fatal error: zlib.h: No such file or directory".into(),
        ],
        [step("npm ci", 137), step("make", 137), step("npm ci", 127)],
    ];
    for [output, same, other] in cases {
        let book = Book::new();
        book.pipe(&["new"], &output).status(0).never_says("gcc");
        assert_eq!([&same, &other].map(|paste| book.matches(paste).len()), [1, 0], "{output}");
    }
}

#[cfg(unix)]
#[test]
fn a_file_is_whole_or_absent_when_the_disk_is_full() {
    let answer = "A line of the answer.\n".repeat(600);
    let book = Book::new().file(
        "FAQ.md",
        format!("## Why does it stop?\n\n{answer}Last.\n\n## Where are the logs?\n\nHere.\n"),
    );
    // A cap on the size of files stands in for the disk.
    let capped = |blocks: u32, arguments: &str| {
        let script = format!("trap '' XFSZ; ulimit -f {blocks}; \"$0\" {arguments}");
        let mut shell = book.program("bash");
        Run::of(
            shell.args(["-c", &script, env!("CARGO_BIN_EXE_fixbook")]),
            "error: the cache rejected the token",
        )
    };
    capped(0, "new").status(2).says("cannot write");
    capped(8, "import FAQ.md").status(2).says("cannot write");
    assert!(
        book.files("content")
            .keys()
            .all(|path| path.ends_with("_index.md") || path.contains("logs"))
    );
    book.run(&["import", "FAQ.md"]).status(0);
    assert_has(&book.read("content/faq/why-does-it-stop.md"), "Last.");
}

#[test]
fn an_entry_that_is_still_as_new_wrote_it_gets_a_notice() {
    let book = Book::new();
    book.pipe(&["new", "kiln"], "error: the kiln is too hot again").status(0);
    book.run(&["check", "--strict"]).status(0).says("neither a cause nor a fix");
    book.write("content/kiln.md", book.read("content/kiln.md") + "Let it cool.");
    book.run(&["check"]).never_says("neither");
}

#[test]
fn new_takes_its_title_from_the_error_and_leaves_a_sample_address_as_it_is() {
    let book = Book::new();
    let output = "From ../shed\nhint: Write to you@example.com.\nfatal: refusing to merge unrelated glazes\n";
    book.pipe(&["new"], output).status(0).never_says("private");
    assert_has(&book.read("content/refusing-to-merge-unrelated-glazes.md"), "you@example.com");
}

#[test]
fn new_takes_a_time_or_a_fingerprint_whole_and_a_remote_for_no_address() {
    for (value, kept) in [
        ("Thu Dec 31 05:47:18 2026 UTC", "<time>"),
        ("7BC1 B400 90B5 3149 B0DA  3665 7DC3 FD1D A499 CDD4", "<fingerprint>"),
        ("MD5:16:27:ac:a5:76:28:2d:36:63:1b:56:4d:eb:df:a6:48", "MD5:<fingerprint>"),
        ("git@example.org: denied", "git@example.org: denied"),
    ] {
        let line = |value| format!("error: the shed refused our key, saying {value} and no more");
        assert_eq!(message_for(&line(value)).0, line(kept));
    }
}
