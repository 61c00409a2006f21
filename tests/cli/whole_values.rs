//! A value in a command is the true one or absent, however a log wraps and dresses its message.

use std::collections::BTreeMap;

use fastrand::Rng;
use serde_json::json;

use crate::support::*;

const MESSAGES: [(&str, &str); 7] = [
    ("last", "fatal: a stale journal was left behind in the folder <a>"),
    ("inner", "the lease on <a> is held by worker <b> and cannot be renewed"),
    ("first", "<a> refused the transfer because its spool has overflowed"),
    ("pair", "the relay could not reserve the endpoint <a>:<b>"),
    ("quoted", "no recipe could be derived for the artifact '<a>'"),
    ("sentence", "The snapshot catalogue points at a vanished volume <a>."),
    (
        "lines",
        "Too few lanes remain open to carry the <a>\nparcels that were booked by the job:\n\n  <b>",
    ),
];

/// Some end in words of the messages, so that a cut leaves a piece which reads as one.
const PARTS: [&str; 15] = [
    "release", "new", "tmp", "srv", "db", "42", "this", "Lock", "v1.2", "a-b", "x_y", "2026",
    "band", "refused", "parcels",
];

type Dress = fn(usize, &str) -> String;
const FORMATS: [Dress; 17] = [
    |_, line| line.to_owned(),
    |at, line| format!("2026-03-01 10:00:{at:02} {line}"),
    |at, line| format!("2026-03-01T10:00:{at:02}.1234567Z {line}"),
    |_, line| format!("ERROR:root:{line}"),
    |_, line| format!("job-4411.out:{line}"),
    |at, line| format!("{}{}{line}", at + 8, if at == 1 { ':' } else { '-' }),
    |_, line| format!("[1,3]<stderr>:{line}"),
    |_, line| format!("web_1  | {line}"),
    |_, line| format!("> {line}"),
    |_, line| format!("Mar  1 10:00:00 ci runner[9]: {line}"),
    |_, line| format!("level=error msg={} component=api", json!(line)),
    |_, line| json!({"log": line, "pid": "587"}).to_string(),
    |_, line| format!("│ {line:<130} │"),
    |at, line| format!("2026-03-01,ERROR,{line},worker1,{at}"),
    |_, line| format!("<S S=\"Error\">{line}_x000D__x000A_</S>"),
    |_, line| format!("b{:?}", format!("{line}\n")),
    |at, line| {
        let (start, rest) = line.split_at(line.len() / 2);
        format!(
            "2026-03-01T10:00:{at:02}.123456Z 01E {start}\n2026-03-01T10:00:{at:02}.123457Z 01E+{rest}"
        )
    },
];

struct Paste {
    text: String,
    id: &'static str,
    values: BTreeMap<&'static str, String>,
    is_wrapped: bool,
}

fn value(random: &mut Rng) -> String {
    let parts: Vec<_> =
        (0..random.usize(1..5)).map(|_| PARTS[random.usize(..PARTS.len())]).collect();
    match random.usize(..9) {
        0 => parts.join("\\"),
        1..5 => format!("/{}", parts.join("/")),
        _ => parts.join("."),
    }
}

fn wrapped(lines: &[String], width: usize) -> Vec<String> {
    let pieces = |line: &String| -> Vec<String> {
        let characters: Vec<_> = line.chars().collect();
        let pieces: Vec<_> = characters.chunks(width).map(String::from_iter).collect();
        if pieces.is_empty() { vec![String::new()] } else { pieces }
    };
    lines.iter().flat_map(pieces).collect()
}

fn pastes(random: &mut Rng) -> Vec<Paste> {
    let mut pastes = Vec::new();
    for (id, message) in MESSAGES {
        for dress in FORMATS {
            for width in (10..=130).chain([usize::MAX]) {
                let values = BTreeMap::from([("a", value(random)), ("b", value(random))]);
                let text = message.replace("<a>", &values["a"]).replace("<b>", &values["b"]);
                let text = format!("Starting now\n{text}\nLeaving now");
                let lines: Vec<_> = text.lines().map(str::to_owned).collect();
                let dressed = |lines: &[String]| -> Vec<String> {
                    lines.iter().enumerate().map(|(at, line)| dress(at, line)).collect()
                };
                // A terminal wraps the log's lines, or a program wraps its own before they are logged.
                let shown = match random.bool() {
                    true => wrapped(&dressed(&lines), width),
                    false => dressed(&wrapped(&lines, width)),
                };
                let is_wrapped = shown.len() > lines.len();
                pastes.push(Paste { text: shown.join("\n") + "\n", id, values, is_wrapped });
            }
        }
    }
    pastes
}

#[test]
fn a_value_is_the_true_one_or_absent_at_every_width_and_in_every_format() {
    let seed = std::env::var("SEED").map_or(1, |seed| seed.parse().unwrap());
    let pastes = pastes(&mut Rng::with_seed(seed));
    let book = Book::of_messages(&MESSAGES);
    let mut wrong = Vec::new();
    let mut filled = BTreeMap::new();
    // Windows takes a command line of 32,767 characters at most.
    for some in pastes.chunks(1000) {
        for (paste, answer) in
            some.iter().zip(book.look_up_all(some.iter().map(|paste| &paste.text)))
        {
            let found = answer["matches"].as_array().unwrap().iter().find(|m| m["id"] == paste.id);
            let values = found.map(|found| found["values"].as_object().unwrap().clone());
            let values = values.unwrap_or_default();
            if values.iter().any(|(name, value)| *value != paste.values[name.as_str()]) {
                wrong.push(format!("{values:?} for {:?} in:\n{}", paste.values, paste.text));
            }
            // No value with a backslash is safe in a shell, and a record's next field touches the last one.
            if paste.values.values().any(|value| value.contains('\\'))
                || paste.text.contains(",ERROR,")
            {
                continue;
            }
            let counts: &mut [usize; 2] = filled.entry((paste.id, paste.is_wrapped)).or_default();
            counts[0] += usize::from(!values.is_empty());
            counts[1] += 1;
        }
    }
    assert!(wrong.is_empty(), "{} wrong:\n{}", wrong.len(), wrong[..wrong.len().min(8)].join("\n"));

    // Never filling a value would pass the test above.
    for ((id, is_wrapped), [filled, all]) in filled {
        let least = match (id, is_wrapped) {
            // A prefix that touches a first value cannot be told from it.
            ("first", false) => 30,
            (_, false) => 90,
            (_, true) => 2,
        };
        assert!(
            filled * 100 >= all * least,
            "{id}, wrapped {is_wrapped}: {filled} of {all} filled"
        );
    }
}
