//! Pastes as they come.

use serde_json::json;

use crate::support::*;

const MESSAGE: &str = "The runner couldn't attach volume \"<volume>\" to the build sandbox because\nanother sandbox still holds it:\n\n  Holder: <holder>";
const PASTE: &str = "The runner couldn't attach volume \"cache-3\" to the build sandbox because\nanother sandbox still holds it:\n\n  Holder: job-77\n";

fn prefixed(prefix: &str) -> String {
    PASTE.lines().map(|line| format!("{prefix}{line}\n")).collect()
}

#[test]
fn prefixes_debris_wrapping_and_encodings_change_neither_the_match_nor_its_values() {
    let book = Book::of_messages(&[("a", MESSAGE)]);
    let prefixes = [
        "12: ",
        "> ",
        "[1,3]<stderr>:",
        "2024-05-01T10:00:00.123Z ",
        "May  1 10:00:00 ci runner[9]: ",
        "web_1  | ",
        "[node4:1234] ",
    ];
    let texts = [
        PASTE.replace("attach", "\x1b[1;31mattach\x1b[0m").replace("still", "st\0ill"),
        PASTE.replace("attach", "^[[31mattach^[[0m"),
        format!("10%\r55%\r{PASTE}"),
        PASTE.replace('\n', "\r\n"),
        PASTE
            .replace("\"cache-3\"", "“cache-3”")
            .replace('\'', "’")
            .replace(" the ", "\u{a0}the\u{a0}"),
        PASTE.replace('\n', " "),
        PASTE.replace(" to the ", "\nto the\n"),
        PASTE.replace("sandbox because", "sand\nbox because"),
        json!({"log": PASTE, "stream": "stderr"}).to_string(),
    ];
    let bytes = [
        utf16(PASTE, u16::to_le_bytes),
        utf16(PASTE, u16::to_be_bytes),
        utf16(PASTE, u16::to_le_bytes)[2..].to_vec(),
        [b"caf\xe9 \xff\n", PASTE.as_bytes()].concat(),
    ];
    for paste in
        prefixes.map(prefixed).into_iter().chain(texts).map(String::into_bytes).chain(bytes)
    {
        let found = &book.look_up(&paste)["matches"][0];
        assert_eq!(
            found["values"],
            json!({"holder": "job-77", "volume": "cache-3"}),
            "{}",
            String::from_utf8_lossy(&paste)
        );
    }
}

#[test]
fn interleaved_ranks_are_each_counted() {
    let paste: String = PASTE
        .lines()
        .flat_map(|line| (0..3).map(move |rank| format!("2024-05-01T10:00:00.1Z {rank}: {line}\n")))
        .collect();
    let found = &Book::of_messages(&[("a", MESSAGE)]).look_up(paste)["matches"][0];
    assert_eq!(
        [&found["count"], &found["lines"], &found["values"]["holder"]],
        [&json!(3), &json!([1, 10]), &json!("job-77")]
    );
}

#[test]
fn a_message_is_counted_once_wherever_a_long_log_is_cut() {
    let block = format!("{}{PASTE}", "compiling one more unit\n".repeat(93));
    let found = &Book::of_messages(&[("a", MESSAGE)]).look_up(block.repeat(400))["matches"][0];
    assert_eq!([&found["count"], &found["lines"]], [&json!(400), &json!([94, 97])]);
}

#[test]
fn empty_and_binary_input_get_a_plain_message() {
    let book = Book::of_messages(&[("a", MESSAGE)]);
    book.pipe(&["lookup"], " \n").status(1).says("The input is empty.");
    let mut random = fastrand::Rng::with_seed(1);
    book.pipe(&["lookup"], Vec::from_iter((0..5000).map(|_| random.u8(..))))
        .status(2)
        .says("binary, not text");
}

#[test]
fn a_phrase_is_seen_fifty_lines_away_however_long_the_lines_are() {
    let book =
        Book::with("errors: {text: the mount was dropped by the server, unless: [planned outage]}");
    let filler = format!("{}\n", "word ".repeat(400));
    let block = format!(
        "planned outage\n{}the mount was dropped by the server\n{}",
        filler.repeat(45),
        filler.repeat(53)
    );
    assert_eq!(book.matches(block.repeat(12)), [""; 0]);
    assert_eq!(
        book.look_up(block.replace("planned", "sudden").repeat(12))["matches"][0]["count"],
        12
    );
}

#[test]
fn a_message_is_read_through_reports_journals_and_panels() {
    let book = Book::of_messages(&[("a", "cannot convert 'Crate<int>' for berth <berth>")]);
    let line = "cannot convert 'Crate<int>' for berth b7";
    for paste in [
        "<failure>\ncannot convert &apos;Crate&lt;int&gt;&#39; for berth b7\n\n</failure>"
            .to_owned(),
        json!({"MESSAGE": format!("\x1b[31m{line}\x1b[0m").as_bytes(), "_PID": "5"}).to_string(),
        line.replace("for", "\x1b[8mha:////4BQ1xw9v+LCAA=\x1b[0mfor"),
        format!("│ {line}      │"),
    ] {
        assert_eq!(book.look_up(&paste)["matches"][0]["values"], json!({"berth": "b7"}), "{paste}");
    }
}
