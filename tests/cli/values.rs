//! Values flow from a paste into steps, and versions decide what applies.

use serde_json::{Value, json};

use crate::support::*;

fn locked() -> Book {
    Book::with(
        "errors: 'the lock on <file> is held by process <pid>, so nothing was saved'\nworks:\n  - run: kill <pid> && rm <file> <other>\n    then: {run: touch <file>}\n  - {run: 'open(\"<file>\")', lang: python}",
    )
}

fn paste(file: &str) -> String {
    format!("the lock on {file} is held by process 42, so nothing was saved\n")
}

#[test]
fn values_fill_shell_steps_only() {
    let works = &locked().look_up(paste("/srv/a.db"))["matches"][0]["works"];
    assert_eq!(
        [&works[0]["run"], &works[0]["then"][0]["run"], &works[1]["run"]],
        ["kill 42 && rm /srv/a.db <other>", "touch /srv/a.db", "open(\"<file>\")"]
    );
}

#[test]
fn an_unsafe_value_fills_nothing() {
    let book = locked();
    for file in [
        "a;reboot",
        "$(id)",
        "`id`",
        "-rf",
        "../../etc",
        "my file",
        "http://x/y",
        "/",
        "*",
        "~",
        "é",
        &"x".repeat(201),
    ] {
        assert_eq!(
            book.look_up(paste(file))["matches"][0]["works"][0]["run"],
            "kill 42 && rm <file> <other>",
            "{file}"
        );
    }
}

#[test]
fn a_value_that_differs_between_occurrences_fills_nothing() {
    assert_eq!(
        locked().look_up(paste("a") + &paste("b"))["matches"][0]["values"],
        json!({"pid": "42"})
    );
}

#[test]
fn values_are_cut_out_of_the_text_that_touches_them() {
    let book =
        Book::of_messages(&[("a", "<tool>: peer <host>:<port> wants <size>MB of scratch space")]);
    assert_eq!(
        book.look_up("12:00:01 sync: peer db.example.org:5432 wants 96MB of scratch space")["matches"]
            [0]["values"],
        json!({"host": "db.example.org", "port": "5432", "size": "96", "tool": "sync"})
    );
}

#[test]
fn a_match_shows_where_it_differs_from_the_example() {
    let book = Book::of_messages(&[("a", "the adapter mlx4_0 on port 1 has lost its link")]);
    let paste = "the adapter mlx5_3 on port 1 has lost its link";
    assert_eq!(
        book.look_up(paste)["matches"][0]["differences"],
        json!([{"example": "mlx4_0", "paste": "mlx5_3"}])
    );
    book.pipe(&["lookup"], paste).says("mlx5_3 for mlx4_0");
}

#[test]
fn a_name_that_the_message_repeats_differs_once() {
    let message = "the adapter mlx4_0 has lost its link, so mlx4_0 will be left unused";
    let answer = Book::of_messages(&[("a", message)]).look_up(message.replace("mlx4_0", "mlx5_3"));
    assert_eq!(
        answer["matches"][0]["differences"],
        json!([{"example": "mlx4_0", "paste": "mlx5_3"}])
    );
}

#[test]
fn ranges_treat_a_partial_version_as_its_series() {
    let cases = [
        ("1.8.x", "1.8.1-3.fc33", json!(true)),
        ("1.8.x", "1.80", json!(false)),
        ("<=4.1", "4.1.9", json!(true)),
        (">4.1", "4.1.9", json!(false)),
        ("<5", "5.0.0rc1", json!(false)),
        (">=5.0.0", "5.0.0rc1", json!(false)),
        (">=5.0.0a2", "5.0.0b1", json!(true)),
        ("25.08", "25.8.2", json!(true)),
        (">=4.0, <4.0.6 || 4.1.0", "4.1.0", json!(true)),
        (">=4.0, <4.0.6 || 4.1.0", "4.0.6", json!(false)),
        (">1.9", "v1.10", json!(true)),
        ("*", "0.1", json!(true)),
        ("4.1.4", "4.1", Value::Null),
        (">=4.0.2", "4.1", json!(true)),
    ];
    for (range, version, applies) in cases {
        let book = Book::with(&format!("codes: X100\naffects: {{p: '{range}'}}"));
        assert_eq!(
            book.run(&["lookup", "--json", "X100", "--with", &format!("p={version}")]).json_lines()
                [0]["matches"][0]["applies"],
            applies,
            "{version} in {range}"
        );
    }
}

#[test]
fn a_range_that_could_be_misread_is_refused() {
    for range in ["^1.2", "4.0+", "4.0-4.1", "4.0, 4.1", ">=5, <4", "latest", "1 ||", "4.0 - 4.2"] {
        assert_eq!(
            Book::with(&format!("affects: {{p: '{range}'}}")).faults(),
            ["content/a.md:2 error value"],
            "{range}"
        );
    }
}

#[test]
fn versions_are_detected_and_what_does_not_apply_is_ranked_lower() {
    let book = Book::new()
        .file(
            "fixbook.toml",
            "[products.p]\nname = \"Press\"\ndetect = [\"Press v<version>\", \"press-<version>\"]",
        )
        .entry("new", "codes: X100\naffects: {p: '>=2', q: '1'}")
        .entry(
            "old",
            "codes: X100\naffects: [{p: '1'}, {p: '0.9'}]\nworks: {title: T, when: {p: '1.4'}}",
        );
    let standing = |paste: &str, with: &[&str]| {
        let answer =
            book.pipe(&[&["lookup", "--json"], with].concat(), paste).json_lines().remove(0);
        json!([
            answer["versions"],
            answer["matches"]
                .as_array()
                .unwrap()
                .iter()
                .map(|m| json!([m["id"], m["applies"]]))
                .collect::<Value>()
        ])
    };
    assert_eq!(
        standing("Press v1.4.2.\nX100", &[]),
        json!([{"p": "1.4.2"}, [["old", true], ["new", false]]])
    );
    assert_eq!(
        standing("Press v1.4.2\nX100", &["--with", "Press=2.0"]),
        json!([{"p": "2.0"}, [["new", null], ["old", false]]])
    );
    assert_eq!(
        standing("Press v1.4.2 /opt/press-2.1/bin express-3\nX100", &[]),
        json!([{}, [["new", null], ["old", null]]])
    );
    assert_eq!(book.look_up("press-1.5 X100")["matches"][0]["works"][0]["applies"], false);
}

#[test]
fn a_detected_version_has_a_suffix_only_if_that_makes_it_a_pre_release() {
    let book = Book::with("codes: X100\naffects: {p: '>=2.0.0'}")
        .file("fixbook.toml", "[products.p]\ndetect = ['tool-<version>']");
    for (typed, read, applies) in [
        ("2.0.0-prebuilt", "2.0.0", true),
        ("2.0.0-devel", "2.0.0", true),
        ("2.0.0-a3f9c1", "2.0.0", true),
        ("2.0.0-beta.3", "2.0.0-beta.3", false),
        ("2.0.0~RC1", "2.0.0~RC1", false),
        ("2.0.0b2", "2.0.0b2", false),
    ] {
        let answer = book.look_up(format!("tool-{typed} X100"));
        assert_eq!(
            [&answer["versions"]["p"], &answer["matches"][0]["applies"]],
            [&json!(read), &json!(applies)]
        );
    }
}
