//! Input that does not end.

#![cfg(unix)]

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::support::*;

const KILN: &str = "the kiln is too hot again";
const GLAZE: &str = "the glaze has run off the shelf";

fn start(book: &Book, arguments: &[&str]) -> Child {
    book.command(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap()
}

#[test]
fn each_problem_is_printed_once_while_the_input_is_still_open() {
    let book = Book::of_messages(&[("a", KILN), ("b", GLAZE)]);
    let mut child = start(&book, &["lookup", "--follow", "--json"]);
    let mut stdin = child.stdin.take().unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut answers = lines.map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap());

    writeln!(stdin, "starting\n{KILN}").unwrap();
    assert_eq!(ids(&answers.next().unwrap()["matches"]), ["a"]);
    writeln!(stdin, "{KILN}\n{GLAZE}").unwrap();
    let second = answers.next().unwrap();
    assert_eq!(ids(&second["matches"]), ["b"]);
    assert_eq!(second["matches"][0]["lines"][0], 4);
    drop(stdin);
    assert_eq!(answers.count(), 0);
    assert!(child.wait().unwrap().success());
    book.run(&["lookup", "--follow", "some", "words"]).status(2).says("--follow reads stdin");
}

#[test]
fn ctrl_c_gives_what_was_found() {
    let book = Book::of_messages(&[("a", KILN)]);
    let mut child = start(&book, &["lookup", "--json"]);
    let mut stdin = child.stdin.take().unwrap();
    // More than the pipe and the reader hold, so that reading has begun when this returns.
    write!(stdin, "{KILN}\n{}", "waiting\n".repeat(100_000)).unwrap();
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let mut printed = String::new();
    child.stdout.take().unwrap().read_to_string(&mut printed).unwrap();
    assert_eq!(ids(&serde_json::from_str::<Value>(&printed).unwrap()["matches"]), ["a"]);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_pause_never_cuts_a_value_short() {
    let message = "there is no harbour chart in the folder <dir>";
    let book = Book::of_messages(&[("a", message)]);
    let line = message.replace("<dir>", "/srv/charts");
    for (before_pause, values) in
        [(line.clone(), json!({})), (line + "\nLeaving now", json!({"dir": "/srv/charts"}))]
    {
        let mut child = start(&book, &["lookup", "--follow", "--json"]);
        let mut stdin = child.stdin.take().unwrap();
        writeln!(stdin, "{before_pause}").unwrap();
        let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        assert_eq!(serde_json::from_str::<Value>(&first).unwrap()["matches"][0]["values"], values);
        drop(stdin);
        child.wait().unwrap();
    }
}
