//! `fixbook run`, without a terminal. `tests/programs/terminal.test.js` has one.

use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, ChildStdout, Stdio};
use std::sync::Arc;

use rustix::process::{Pid, Signal, kill_process, kill_process_group};
use serde_json::Value;

use crate::loopback::server;
use crate::support::*;

const ERROR: &str = "kiln: the damper d7 is jammed shut by soot";

fn book() -> Book {
    Book::with(
        "title: Jammed damper\nerrors: 'kiln: the damper <damper> is jammed shut by soot'\n\
         works: [{run: kiln force <damper>, danger: It may crack.}, kiln sweep, Wait]\n\
         doesnt_work: [{title: Restart, why: The soot stays.}]",
    )
    .entry(
        "warm",
        "title: Warm glaze\nseverity: harmless\nerrors: 'the glaze tank is slightly warm'",
    )
}

fn sh(book: &Book, options: &[&str], script: &str) -> Run {
    book.run(&[&["run"], options, &["--", "sh", "-c", script]].concat())
}

/// A script in which `fb` stands for `fixbook run --`.
fn around(book: &Book, script: &str) -> Run {
    let script = format!("fb() {{ \"$0\" run -- \"$@\"; }}; {script}");
    Run::of(book.program("bash").args(["-c", &script, BINARY]), "")
}

/// In a group of its own, once the script has printed its first line.
fn started(book: &Book, script: &str) -> (Child, BufReader<ChildStdout>) {
    // Tests that run in the background ignore these, and would pass that on. A handler is not passed on.
    for signal in [Signal::INT, Signal::HUP] {
        signal_hook::flag::register_conditional_default(signal.as_raw(), Arc::new(true.into()))
            .unwrap();
    }
    let mut command = book.command(&["run", "--", "bash", "-c", script]);
    command.process_group(0).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut stdout = BufReader::new(child.stdout.take().unwrap());
    stdout.read_line(&mut String::new()).unwrap();
    (child, stdout)
}

#[test]
fn a_failure_gets_the_best_fix_on_stderr_and_nothing_is_run_twice() {
    let book = book();
    let run = sh(&book, &[], &format!("echo >> runs; echo out; printf '{ERROR}' >&2; exit 3"));
    assert_eq!((run.code, &*run.stdout, &*book.read("runs")), (Some(3), "out\n", "\n"));
    let card = "fixbook: Jammed damper\n\nWhat works\n  ✓ \n    Danger: It may crack.\n      kiln force d7\n\n\
                What does not work\n  ✗ Restart\n\nThe whole entry, with 2 other ways: fixbook show a\n";
    assert_eq!(run.stderr, format!("{ERROR}\n\n{card}"));
}

#[test]
fn a_success_adds_nothing_unless_its_warnings_are_asked_for() {
    let script = "echo the glaze tank is slightly warm; echo 'error: the first try was lost'";
    assert_eq!(sh(&book(), &[], script).status(0).stderr, "");
    sh(&book(), &["--always"], script).status(0).says("Warm glaze").never_says("not in the book");
    assert_eq!(sh(&book(), &["--always"], "echo 'error: it was lost'").stderr, "");
}

#[test]
fn an_unknown_failure_or_a_missing_book_adds_one_line_at_most() {
    let script = "echo 'error: the wheel has no clay'; exit 1";
    let broken = book().file("fixbook.toml", "title = ");
    for (book, options, said) in [
        (book(), &[][..], "fixbook: this error is not in the book: error: the wheel has no clay"),
        (Book::bare(), &[], "fixbook: no answer: there is no book here"),
        (broken, &[], "fixbook: no answer: fixbook.toml:1"),
        (book().entry("b", "titel: x"), &[], "fixbook: no answer: content/b.md:2"),
        (book(), &["--site", "gone"], "fixbook: no answer: cannot use gone"),
    ] {
        let run = sh(&book, options, script).status(1).says(said);
        assert_eq!(run.stderr.lines().count(), 1, "{}", run.stderr);
        assert_eq!(sh(&book, options, "exit 1").status(1).stderr, "");
    }
}

#[test]
fn a_harmless_match_is_not_given_as_the_cause_of_a_crash() {
    let run = sh(&book(), &[], "echo the glaze tank is slightly warm; kill -SEGV $$");
    let said = "fixbook: this error is not in the book: Segmentation fault\nAlso seen: Warm glaze  fixbook show warm\n";
    assert_eq!((run.code, &*run.stderr), (None, said));
}

#[test]
fn each_byte_arrives_on_its_own_stream_and_binary_output_hides_no_error() {
    let mut random = fastrand::Rng::with_seed(1);
    let bytes = Vec::from_iter((0..3_000_000).map(|_| random.u8(..)));
    let book = book().file("data", &bytes);
    around(&book, "fb sh -c 'cat; cat data >&2' < data > out 2> err").status(0);
    assert!(["out", "err"].iter().all(|name| std::fs::read(book.path(name)).unwrap() == bytes));
    around(&book, "fb sh -c 'cat data; echo error: the disk is gone >&2; exit 2' > out")
        .status(2)
        .says("not in the book: error: the disk is gone");
}

#[cfg(target_os = "linux")]
#[test]
fn a_redirected_file_is_the_command_s_own_and_only_its_new_part_is_looked_up() {
    let book = book().file("log", "error: an older failure\n");
    let script = format!("test -f /dev/stdout && printf \"{ERROR}\"; exit 1");
    around(&book, &format!("fb sh -c '{script}' >> log")).status(1).says("kiln force d7");
    around(&book, "fb sh -c 'echo fine; exit 1' >> log").status(1).never_says("fixbook");
    around(&book, &format!("fb sh -c '{script}' > log 2>&1")).status(1);
    assert_has(&book.read("log"), &format!("{ERROR}\n\nfixbook: Jammed damper"));
}

#[test]
fn output_without_an_error_gets_no_guess_and_a_repeated_error_has_no_secret() {
    assert_eq!(sh(&book(), &[], "echo damper; exit 1").stderr, "");
    let run = sh(&book(), &[], "echo 'error: login refused, password=hunter2xyz'; exit 1");
    assert_has(&run.stderr, "not in the book: error: login refused, password=<secret>");
    let json: Value = sh(&Book::bare(), &["--json"], "exit 1").stderr.parse().unwrap();
    assert_has(text(&json["error"]), "there is no book here");
}

#[test]
fn killing_it_kills_the_command() {
    let book = book();
    let (mut child, _stdout) = started(&book, "echo $$ > pid; sleep 0.3; echo; exec sleep 600");
    child.kill().and_then(|()| child.wait()).unwrap();
    // One that nobody has waited for is dead too.
    let is_alive = "ps -o stat= -p $(cat pid) | grep -q '^[^Z]'";
    around(
        &book,
        &format!("for _ in {{1..200}}; do {is_alive} || exit 0; sleep 0.05; done; exit 1"),
    )
    .status(0);
}

#[test]
fn two_streams_to_one_place_keep_their_order() {
    let run = around(&book(), "fb sh -c 'for n in $(seq 500); do echo $n; echo $n >&2; done' 2>&1");
    assert_eq!(run.stdout, String::from_iter((1..=500).map(|n| format!("{n}\n{n}\n"))));
}

#[test]
fn output_arrives_before_the_command_goes_on() {
    let (mut child, mut stdout) = started(&book(), "echo; printf 'Name? '; read -r n; echo $n");
    stdout.read_exact(&mut [0; 6]).unwrap();
    child.stdin.take().unwrap().write_all(b"Ada\n").unwrap();
    assert_eq!(std::io::read_to_string(stdout).unwrap(), "Ada\n");
    assert!(child.wait().unwrap().success());
}

#[test]
fn an_error_in_the_middle_of_more_output_than_is_held_is_found() {
    let filler = "yes \"$(printf '%0999d' 0)\" | head -n 5000";
    let script = format!("{filler}; {filler}; echo {ERROR}; {filler}; exit 1");
    book().file("job", script).run(&["run", "sh", "job"]).status(1).says("kiln force d7");
}

#[test]
fn a_signal_reaches_the_command_once_whoever_it_is_sent_to() {
    let script = "trap 'echo caught' INT TERM USR1; echo; \
                  for _ in {1..600}; do sleep 0.05; test -e go && exit 5; done";
    for signal in [Signal::INT, Signal::TERM, Signal::USR1] {
        for send in [kill_process, kill_process_group] {
            let book = book();
            let (mut child, mut stdout) = started(&book, script);
            send(Pid::from_child(&child), signal).unwrap();
            stdout.read_exact(&mut [0; "caught\n".len()]).unwrap();
            // A second one would come in this time.
            std::thread::sleep(std::time::Duration::from_millis(200));
            book.write("go", "");
            assert_eq!(std::io::read_to_string(stdout).unwrap(), "");
            assert_eq!(child.wait().unwrap().code(), Some(5));
        }
    }
}

#[test]
fn it_dies_of_the_signal_that_the_command_dies_of_and_says_nothing() {
    for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
        let book = book();
        let (child, _stdout) = started(&book, &format!("echo {ERROR}; exec sleep 60"));
        kill_process(Pid::from_child(&child), signal).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.signal(), output.stderr), (Some(signal.as_raw()), Vec::new()));
    }
}

#[test]
fn what_the_caller_ignores_stays_ignored() {
    around(&book(), "trap '' HUP; fb sh -c 'kill -HUP $$ $PPID; echo alive'")
        .status(0)
        .says("alive");
}

#[test]
fn a_closed_pipe_breaks_the_command_and_a_full_disk_is_no_success() {
    let run = around(&book(), "fb yes | head -n 1; echo ${PIPESTATUS[0]}");
    assert_eq!([run.stdout, run.stderr], ["y\n141\n", ""]);
    let late = format!("fb sh -c 'echo y; sleep 0.3; echo {ERROR} >&2; exit 1' | head -n 1");
    around(&book(), &late).says("kiln force d7");
    if cfg!(target_os = "linux") {
        around(&book(), "fb echo kept > /dev/full").status(2).says("No space left");
    }
}

#[test]
fn a_daemon_neither_holds_it_up_nor_loses_its_output() {
    let daemon = "(until test -e go; do sleep 0.05; done; echo late; echo later >&2) &";
    let run = around(&book(), &format!("fb sh -c '{daemon}'; echo back; : > go")).status(0);
    assert_eq!([run.stdout, run.stderr], ["back\nlate\n", "later\n"]);
}

#[test]
fn a_command_starts_or_fails_to_as_in_a_shell() {
    let book = book().entry("b", "errors: 'kilnctl: command not found'\nworks: Load the module");
    book.run(&["run", "--", "kilnctl"]).status(127).says("Load the module");
    book.write("script", "echo \"$1\"");
    book.run(&["run", "--", "./script"]).status(126).says("Permission denied");
    std::fs::set_permissions(book.path("script"), PermissionsExt::from_mode(0o755)).unwrap();
    assert_eq!(book.run(&["run", "./script", "--help"]).status(0).stdout, "--help\n");
}

#[test]
fn annotations_and_json_stand_on_lines_of_their_own_on_stderr() {
    let script = format!("printf '{ERROR}' >&2; exit 1");
    let run = sh(&book(), &["--format", "github"], &script).status(1);
    assert_has(
        &run.stderr,
        "\n::error title=Known problem%3A Jammed damper::Line 1 of the output.",
    );
    let json = sh(&book(), &["--json"], &script).status(1);
    let answer: Value = serde_json::from_str(json.stderr.lines().nth(1).unwrap()).unwrap();
    assert_eq!((ids(&answer["matches"]), run.stdout + &json.stdout), (vec!["a".into()], "".into()));
}

#[test]
fn a_site_is_asked_only_after_a_failure_and_its_copy_serves_while_it_is_silent() {
    let json = book().page("entries.json");
    let answers = std::cell::Cell::new(format!(
        "HTTP/1.1 200 OK\r\nContent-Length: {}\r\n\r\n{json}",
        json.len()
    ));
    let (url, requests) = server(move |_| answers.take());
    let reader = Book::bare();
    sh(&reader, &["--site", &url], "echo fine").status(0);
    assert!(requests.try_recv().is_err());
    let fail = || sh(&reader, &["--site", &url], &format!("echo {ERROR}; exit 1")).status(1);
    fail().says(&format!("fixbook show a --site {url}")).never_says("its copy");
    fail().says("kiln force d7").says("limit of 3 seconds").says("Using its copy");
}
