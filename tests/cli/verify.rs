//! `verify`, with a made-up program that needs only bash.

use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;
use std::time::Duration;

use crate::support::*;

const KILN: &str = r#"#!/usr/bin/env bash
[ "$1" = --version ] && echo "kiln ${KILN_VERSION:-1.0}" && exit
if [ "$1" = --vent ] || [ -e vent ] || [ -n "$KILN_COOL" ]; then exit; fi
echo "the kiln is too hot at 900 degrees" >&2
exit 1
"#;

fn kiln(reproduce: &str, steps: &str) -> Book {
    let config = "[products.kiln]\nname = \"Kiln\"\ncommand = \"content/kiln --version\"\ndetect = \"kiln <version>\"";
    let book = Book::with(&format!("errors: the kiln is too hot at <heat> degrees\nreproduce:\n  run: ./kiln\n  {reproduce}\n{steps}")).file("fixbook.toml", config).file("content/kiln", KILN);
    std::fs::set_permissions(book.path("content/kiln"), std::fs::Permissions::from_mode(0o755))
        .unwrap();
    std::fs::create_dir(book.path("../tmp")).unwrap();
    book
}

fn verify(book: &Book, arguments: &[&str], settings: &[(&str, &str)]) -> Run {
    let run = Run::of(
        book.command(&["verify"])
            .args(arguments)
            .env("TMPDIR", book.path("../tmp"))
            .envs(settings.iter().copied()),
        "",
    );
    assert_eq!(
        std::fs::read_dir(book.path("../tmp")).unwrap().count(),
        0,
        "temporary files were left"
    );
    run
}

fn outcomes(book: &Book, status: i32) -> Vec<String> {
    verify(book, &["--json"], &[])
        .status(status)
        .json_lines()
        .iter()
        .map(|test| text(&test["outcome"]).to_owned())
        .collect()
}

const FIX: &str = "works: {title: Vent, run: ./kiln --vent, test: instead}";

#[test]
fn fixes_and_non_fixes_are_confirmed_with_values_sequences_and_transcripts() {
    let book = kiln(
        "",
        "works:\n- {run: 'test <heat> = 900; ./kiln --vent', test: instead}\n- {run: \"$ touch v\\noutput\", then: {run: mv v vent}, test: before}\n- {run: export KILN_COOL=1, test: before}\n- {run: untested}\ndoesnt_work: {run: ./kiln --pray, test: instead}",
    );
    let before = book.files("");
    assert_eq!(outcomes(&book, 0), ["confirmed"; 5]);
    let mut after = book.files("");
    assert!(after.remove("verified.toml").is_some());
    assert_same(&after, &before);
}

#[test]
fn each_other_outcome_is_told_with_its_command_and_output() {
    let book = kiln(
        "",
        "works:\n- {run: ./kiln --pray, test: instead}\n- {run: 'echo no such lever; false', test: instead}\n- {run: x, when: {kiln: '2'}, test: instead}\ndoesnt_work: {run: ./kiln --vent, test: instead}",
    );
    assert_eq!(
        outcomes(&book, 1),
        ["confirmed", "contradicted", "inconclusive", "skipped", "contradicted"]
    );
    verify(&book, &[], &[])
        .says("$ ./kiln --pray")
        .says("│ the kiln is too hot")
        .says("│ no such lever")
        .says("(3 attempts)")
        .says("1 confirmed, 2 contradicted, 1 inconclusive, 1 skipped.");
    verify(&book, &["--format", "github"], &[])
        .says("::error file=content/a.md,line=7,")
        .says("%0A./kiln --pray%0A");
}

#[test]
fn what_this_machine_cannot_run_is_skipped() {
    for book in [
        kiln("needs: no-such-program", FIX),
        kiln("setup: exit 77", FIX),
        kiln("", &format!("affects: {{kiln: '2'}}\n{FIX}")),
    ] {
        assert_eq!(outcomes(&book, 0), ["skipped"; 2]);
        assert!(!book.has("verified.toml"));
    }
}

#[test]
fn an_error_that_does_not_reproduce_proves_nothing() {
    assert_eq!(
        outcomes(&kiln("setup: ./kiln || touch vent", FIX), 1),
        ["contradicted", "inconclusive"]
    );
    verify(&kiln("setup: echo no clay; false", FIX), &[], &[])
        .status(1)
        .says("`setup` ended with status 1")
        .says("no clay");
    let unfilled = kiln(
        "setup: sed -i.old 's/900/many many/' kiln",
        "works: {run: echo <heat>, test: instead}",
    );
    verify(&unfilled, &[], &[]).status(1).says("no usable value for <heat>");
}

#[test]
fn an_inconclusive_run_is_tried_again() {
    let book = kiln(
        "",
        "works: {run: 'if mkdir \"$ONCE\"; then exit 3; fi; ./kiln --vent', test: instead}",
    );
    let run =
        verify(&book, &["--json"], &[("ONCE", book.path("../once").to_str().unwrap())]).status(0);
    assert_eq!(run.json_lines()[1]["attempts"], 2);
}

#[test]
fn records_are_kept_by_step_and_version_and_shown_to_readers() {
    let book = kiln("", FIX).entry(
        "b",
        "codes: B100\nreproduce: {run: echo B100}\ndoesnt_work: {run: 'true', test: before}",
    );
    verify(&book, &[], &[("KILN_VERSION", "2.0")]).status(0);
    verify(&book, &["a"], &[]).status(0);
    let records = book.read("verified.toml");
    let keys: Vec<_> = records
        .lines()
        .filter(|line| line.starts_with("entry") || line.starts_with("with"))
        .collect();
    assert_eq!(
        keys.concat(),
        r#"entry = "a"with = { kiln = "1.0" }entry = "a"with = { kiln = "2.0" }entry = "b"with = { kiln = "2.0" }"#
    );
    assert_has(&book.page("a.html"), "</time> with Kiln 2.0");
    book.run(&["lookup", "the kiln is too hot at 5 degrees"])
        .says("Ran on 2")
        .says(" with Kiln 1.0")
        .says(" with Kiln 2.0.");
}

#[test]
fn an_edit_voids_a_record_and_a_contradiction_replaces_a_confirmation() {
    let book = kiln("", "works: {title: Vent, run: './kiln $LEVER', test: instead}");
    verify(&book, &[], &[("LEVER", "--vent")]).status(0);
    book.write(
        "content/a.md",
        book.read("content/a.md").replace("title: Vent", "title: Open the vent"),
    );
    assert_has(&book.page("a.html"), "Ran on");

    verify(&book, &[], &[]).status(1);
    assert_eq!(book.read("verified.toml").matches("[[record]]").count(), 1);
    assert_has(&book.page("a.html"), "Contradicted by a run on");
    assert_eq!(book.faults(), ["content/a.md:6 warning contradicted"]);

    book.write("content/a.md", book.read("content/a.md").replace("$LEVER", "--vent"));
    assert_lacks(&book.page("a.html"), "class=\"proof");
}

/// A fix that starts a process which ignores polite requests, notes its id, and waits.
const HANGS: &str = "works: {run: 'mktemp; mkdir -p d/e; chmod 0 d; (trap \"\" TERM; exec sleep 600) & echo $! > \"$PID.new\"; mv \"$PID.new\" \"$PID\"; wait', test: instead}";

fn assert_has_ended(book: &Book) {
    let is_running = || {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", book.read("../pid").trim()));
        let exists =
            Run::of(book.program("bash").args(["-c", "kill -0 $(cat ../pid)"]), "").code == Some(0);
        exists && !stat.is_ok_and(|stat| stat.contains(") Z "))
    };
    assert!(
        (0..500).any(|_| (std::thread::sleep(Duration::from_millis(10)), !is_running()).1),
        "a process was left running"
    );
}

#[test]
fn a_time_out_ends_the_whole_process_group() {
    let book = kiln("timeout: 2", HANGS);
    verify(&book, &[], &[("PID", book.path("../pid").to_str().unwrap())])
        .status(1)
        .says("time-out of 2 s");
    assert_has_ended(&book);
}

#[test]
fn ctrl_c_ends_the_whole_process_group_and_keeps_what_had_finished() {
    let book =
        kiln("", &HANGS.replace("works: {", "works:\n- {run: touch vent, test: before}\n- {"));
    let mut command = book.command(&["verify"]);
    let mut child = command
        .env("TMPDIR", book.path("../tmp"))
        .env("PID", book.path("../pid"))
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    while !book.has("../pid") && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(10));
    }
    Run::of(book.program("bash").args(["-c", &format!("kill -INT {}", child.id())]), "").status(0);
    assert_eq!(child.wait().unwrap().code(), Some(2));
    assert_has_ended(&book);
    assert_eq!(std::fs::read_dir(book.path("../tmp")).unwrap().count(), 0);
    assert_has(&book.read("verified.toml"), "touch vent");
}

#[test]
fn a_message_is_found_in_a_flood_and_little_of_the_flood_is_shown() {
    let book = kiln(
        "",
        "works:\n- {run: './kiln || seq 200000', test: instead}\n- {run: 'seq 200000; cat; false', test: instead}",
    );
    let run =
        verify(&book, &[], &[]).status(1).says("1 contradicted, 1 inconclusive").says("│ 200000");
    assert!(run.stdout.len() < 2000);
}

#[test]
fn no_other_command_runs_anything() {
    let trap = "touch \"$FIXBOOK_CACHE.ran\"";
    let book = kiln(&format!("setup: {trap}"), FIX)
        .file("fixbook.toml", format!("[products.kiln]\ncommand = '{trap}'"));
    for command in [
        &["build"][..],
        &["check"],
        &["lookup", "the kiln is too hot at 5 degrees"],
        &["new", "Title"],
    ] {
        book.run(command).status(0);
    }
    assert!(!book.has("../cache.ran"));
    verify(&book, &[], &[]).status(0);
    assert!(book.has("../cache.ran"));
}

#[test]
fn a_missing_bash_and_an_unknown_id_are_named() {
    let book = kiln("", FIX);
    verify(&book, &[], &[("PATH", "/nonexistent")]).status(2).says("no bash");
    verify(&book, &["nope"], &[]).status(2).says("`nope`");
}

fn instead(run: &str) -> String {
    format!("- {{run: {}, test: instead}}\n", serde_json::json!(run))
}

#[test]
fn a_failure_before_a_pipe_confirms_nothing_but_a_closed_pipe_is_no_failure() {
    let runs = [
        "no-such-tool --fixed | tee out.log",
        "false | cat\n./kiln --vent",
        "f() { false | cat; true; }; f",
        "yes | ./kiln --vent",
        "seq 1000000 | head -n 1",
        "mkdir a && cd $_ && ../kiln --vent | cat",
    ];
    let book = kiln("", &format!("works:\n{}", runs.map(instead).concat()));
    assert_eq!(outcomes(&book, 1)[1..], [["inconclusive"; 3], ["confirmed"; 3]].concat());
}

#[test]
fn a_value_from_the_first_run_is_moved_to_the_next_or_found_stale() {
    let entry = |value: &str| {
        let run = format!(
            "if [ -e app.pid ]; then echo \"the kiln is locked by the file {value} today\"; exit 1; fi"
        );
        let book = Book::with(&format!(
            "errors: the kiln is locked by the file <lock> today\nreproduce: {{setup: touch app.pid, run: {}}}\nworks: {{run: rm -f <lock>, test: before}}",
            serde_json::json!(run)
        ));
        std::fs::create_dir(book.path("../tmp")).unwrap();
        book
    };
    assert_eq!(outcomes(&entry("$PWD/app.pid"), 0), ["confirmed"; 2]);
    assert_eq!(outcomes(&entry("app.$RANDOM$RANDOM.pid"), 1), ["confirmed", "inconclusive"]);
}

#[test]
fn a_placeholder_is_named_as_unfilled_until_it_is_given_a_value() {
    let runs = ["test '<url>' = a://b", "echo <url>", "echo '<b>#include <vector></b>'"];
    let steps = format!("works:\n{}", runs.map(instead).concat());
    let book = kiln("", &steps);
    assert_eq!(outcomes(&book, 1)[1..], ["inconclusive", "inconclusive", "confirmed"]);
    verify(&book, &[], &[]).says("<url>, so it is unfilled");
    assert_eq!(outcomes(&kiln("values: {url: 'a://b'}", &steps), 0), ["confirmed"; 4]);
}

#[test]
fn a_non_fix_is_confirmed_by_the_message_that_it_says_it_fails_with() {
    let step = |says: &str, status| {
        format!(
            "- {{run: 'echo {says}; exit {status}', test: instead, fails_with: cannot force kiln 7 while it is offline}}\n"
        )
    };
    let steps = [
        step("cannot force kiln 9 while it is offline", 1),
        step("the fuse has blown", 1),
        step("cannot force kiln 9 while it is offline", 0),
    ];
    let book = kiln("", &format!("doesnt_work:\n{}", steps.concat()));
    assert_eq!(outcomes(&book, 1)[1..], ["confirmed", "inconclusive", "contradicted"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_process_that_leaves_the_group_is_ended_too() {
    let book = kiln(
        "timeout: 1\n  setup: timeout 60 bash -c 'echo $$ > \"$NOTE\"; exec sleep 60'; true",
        "",
    );
    let note = book.path("../pid");
    verify(&book, &[], &[("NOTE", note.to_str().unwrap())]).status(1);
    let id = std::fs::read_to_string(note).unwrap();
    let command = std::fs::read(format!("/proc/{}/cmdline", id.trim())).unwrap_or_default();
    assert_eq!(String::from_utf8_lossy(&command), "");
}

#[test]
fn a_step_that_ends_the_shell_or_is_only_a_comment_confirms_nothing() {
    let steps = "works:\n  - {run: exec bash, test: before}\n  - {run: \"true\\nexit\", test: before}\n  \
        - {run: '# open the vent', test: instead}\n  - {run: touch vent, test: before}";
    let expected = ["confirmed", "inconclusive", "inconclusive", "inconclusive", "confirmed"];
    assert_eq!(outcomes(&kiln("", steps), 1), expected);
}

#[test]
fn a_value_that_is_new_in_each_run_comes_from_the_steps_own() {
    let reproduce = "{setup: 'T=T$RANDOM$RANDOM; touch $T', run: 'test ! -e $T || { echo \"ferry: the ticket $T is held by another crew\"; false; }'}";
    let book = Book::with(&format!(
        "errors: 'ferry: the ticket <id> is held by another crew'\nreproduce: {reproduce}\n\
         works: [{{run: rm <id>, test: instead}}, {{run: rm <id>, test: before}}]\ndoesnt_work: {{run: cat <id>, test: before}}"
    ));
    std::fs::create_dir(book.path("../tmp")).unwrap();
    assert_eq!(outcomes(&book, 0), ["confirmed"; 4]);
}

#[test]
fn a_bash_that_would_hide_a_missing_command_is_refused() {
    use std::os::unix::fs::PermissionsExt;
    let old = "#!/bin/bash\nexec /bin/bash \"${@//BASH_VERSINFO/3}\"\n";
    let book = kiln("", "").file("../old/bash", old);
    std::fs::set_permissions(book.path("../old/bash"), PermissionsExt::from_mode(0o755)).unwrap();
    let path = format!("{}:/usr/bin:/bin", book.path("../old").display());
    verify(&book, &[], &[("PATH", &path)]).status(2).says("brew install bash");
    assert!(!book.has("verified.toml"));
}

#[test]
fn a_command_that_is_not_found_proves_nothing_wherever_it_is_hidden() {
    let runs = [
        "(nosuch | tee log)",
        "nosuch &\nwait",
        "x=$(nosuch; echo hi)",
        "cat <(nosuch)",
        "export X=$(nosuch)",
        "nosuch && true\ntrue",
        "nosuch 2> /dev/null || true",
        "if nosuch; then true; fi",
        "f() { nosuch; true; }\nf && true",
        "bash -c 'nosuch; true' > /dev/null 2>&1",
        "sh -c 'nosuch; true'",
        "./nosuch 2> /dev/null || true",
        "sh -c 'env nosuch; true'",
        "x=$(echo a | xargs nosuch; true)",
        "nosuch || ./kiln",
        "find kiln -exec nosuch {} \\;",
    ];
    for list in ["works", "doesnt_work"] {
        let book = kiln("", &format!("{list}:\n{}", runs.map(instead).concat()));
        assert_eq!(outcomes(&book, 1)[1..], ["inconclusive"; 16]);
    }
    let book = kiln(
        "",
        &format!("works:\n{}", instead("echo 'clay: not found'; command -v nosuch || true")),
    );
    assert_eq!(outcomes(&book, 0), ["confirmed"; 2]);
}

#[test]
fn a_traced_step_that_looks_for_the_message_does_not_print_it() {
    let run = "set -x\n./kiln --vent > log\nif grep -q 'the kiln is too hot at 900 degrees' log; then exit 1; fi";
    assert_eq!(outcomes(&kiln("", &format!("works:\n{}", instead(run))), 0), ["confirmed"; 2]);
}

#[test]
fn an_entry_about_a_missing_command_can_be_verified() {
    let book = Book::with(
        "errors: 'glazier: command not found'\nreproduce: {run: glazier}\n\
         works: [{run: 'glazier() { true; }', test: before}, {run: 'true', test: before}]\n\
         doesnt_work: [{run: hash -r, test: before}, {run: nosuch || true, test: before}]",
    );
    std::fs::create_dir(book.path("../tmp")).unwrap();
    assert_eq!(
        outcomes(&book, 1),
        ["confirmed", "confirmed", "contradicted", "confirmed", "inconclusive"]
    );
}

#[test]
fn a_fix_that_now_fails_loses_its_badge_until_it_is_confirmed_again() {
    let book = kiln("", "works: {title: Vent, run: 'test -z \"$STUCK\"', test: instead}");
    verify(&book, &[], &[("STUCK", "1")]).status(1);
    assert!(!book.has("verified.toml"));
    verify(&book, &[], &[]).status(0);
    // The step is not even tried where the error is gone.
    verify(&book, &[], &[("KILN_COOL", "1")]).status(1);
    assert_has(&book.page("a.html"), "Ran on");

    verify(&book, &[], &[("STUCK", "1")]).status(1);
    for file in ["a.html", "llms-full.txt", "entries.json"] {
        assert_lacks(&book.page(file), "Ran on");
        assert_lacks(&book.page(file), "outcome");
    }
    assert_eq!(book.faults(), ["content/a.md:6 warning unconfirmed"]);
    verify(&book, &[], &[]).status(0);
    assert_has(&book.page("a.html"), "Ran on");
    assert_eq!(book.faults(), [""; 0]);
}

#[test]
fn a_failure_that_bash_goes_on_after_confirms_nothing_unless_it_is_a_choice() {
    let failures = [
        "ls  nothing && true\ntrue",
        "true && ls nothing && true\ntrue",
        "export X=$(ls nothing)",
        "cat <(ls nothing)",
        "echo `cat nothing`",
    ];
    let choices = [
        "[ -e nothing ] && false\ntrue",
        "ls nothing && false || true",
        "X=$(ls nothing || true); echo $(grep glaze kiln)",
        "X=$(ls nothing) || true",
        "if ls nothing && true; then false; fi",
    ];
    let book = kiln(
        "",
        &format!("works:\n{}{}", failures.map(instead).concat(), choices.map(instead).concat()),
    );
    assert_eq!(outcomes(&book, 1)[1..], [["inconclusive"; 5], ["confirmed"; 5]].concat());
}
