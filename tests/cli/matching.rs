//! When a message is claimed, and when it is not.

use serde_json::json;

use crate::support::*;

const NONE: [&str; 0] = [];

#[track_caller]
fn assert_claims(message: &str, claimed: &[&str], unclaimed: &[&str]) {
    let book = Book::of_messages(&[("a", message)]);
    claimed.iter().for_each(|paste| assert_eq!(book.matches(paste), ["a"], "{paste}"));
    unclaimed.iter().for_each(|paste| assert_eq!(book.matches(paste), NONE, "{paste}"));
}

#[test]
fn other_hosts_paths_numbers_and_names_still_match() {
    assert_claims(
        "cannot copy '/srv/a.db' to replica db-07 for user olga: 3 of 12 blocks were rejected",
        &[
            "cannot copy '/x/very/long/other/path/b.db' to replica 10.0.0.9 for user sam: 40 of 900 blocks were rejected",
            "cannot copy 'b' to replica backup for user u1: 1 of 2 blocks were rejected",
        ],
        &[],
    );
}

#[test]
fn a_replaced_word_or_a_negation_is_another_message() {
    assert_claims(
        "queue drained before the snapshot was taken",
        &["Queue drained before snapshot was taken."],
        &[
            "queue drained after the snapshot was taken",
            "queue not drained before the snapshot was taken",
            "queue drained before the snapshot was deleted",
        ],
    );
}

#[test]
fn a_word_may_be_inflected_or_contracted() {
    assert_claims(
        "the parser cannot merge 1 column into this table",
        &["the parser can't merge 4 columns into this table"],
        &["the parser can merge 4 columns into this table"],
    );
}

#[test]
fn words_scattered_over_a_log_are_no_message() {
    assert_claims(
        "lease renewal was refused by the coordinator",
        &[],
        &["lease renewal started\nthe upload was refused by the proxy\nasking the coordinator"],
    );
}

#[test]
fn the_last_clauses_of_a_chain_identify_it() {
    assert_claims(
        "Error: deploying service: preparing volume: quota ledger has no free extents",
        &["sync failed: step 4: quota ledger has no free extents"],
        &["Error: deploying service: preparing volume: driver plugin is too old"],
    );
}

#[test]
fn stock_text_of_the_system_proves_nothing() {
    assert_claims(
        "Error: rotating the audit journal: no space left on device",
        &[],
        &["cp: error writing 'x': No space left on device"],
    );
}

const LONG: &str = "The scheduler could not reserve a lane for this transfer.\nEvery lane of the gateway is held by an older transfer, and none\nwas released within the grace period.\n\n  Gateway: <name>\n\nAsk your operator to widen the gateway, or retry when traffic is lower.";

#[test]
fn a_headline_or_a_cut_paste_or_a_rewording_of_a_long_message_matches() {
    assert_claims(
        LONG,
        &[
            "The scheduler could not reserve a lane for this transfer.",
            "building\nThe scheduler could not reserve a lane for this transfer.\nexiting",
            "The scheduler could not reserve a lane for this transfer.\nEvery lane of the gatew",
            "was released within the grace period.\n\n  Gateway: west\n\nAsk your operator to widen the gateway, or retry when traffic is lower.",
            &LONG.replace("Ask your operator", "See the manual on how").replace("older", "earlier"),
        ],
        &[
            "The scheduler could not reserve a disk for this backup.",
            "The license server is down.\nAsk your operator to widen the gateway, or retry when traffic is lower.",
        ],
    );
}

#[test]
fn in_a_short_message_a_name_or_number_identifies_the_problem() {
    assert_claims(
        "No module named 'ucp'",
        &["ModuleNotFoundError: No module named 'ucp'"],
        &["No module named 'numpy'", "No module named 'ucp.core'"],
    );
    assert_claims(
        "exit code 137",
        &["job ended: exit code 137"],
        &["exit code 1", "exit code 1 after step 137 ran"],
    );
    assert_claims("No module named '<name>'", &["No module named 'numpy'"], &[]);
    assert_eq!(
        ids(&Book::of_messages(&[("a", "exit code 137")]).look_up("exit code 1")["related"]),
        ["a"]
    );
}

#[test]
fn placeholders_stand_for_any_value_and_type_parameters_do_not() {
    assert_claims(
        "%s lost contact with <*> after %lu tries",
        &["the agent lost contact with some far away peer after many tries"],
        &[],
    );
    assert_claims(
        "expected List<token> here",
        &["expected List<token> here"],
        &["expected List<other> here"],
    );
}

#[test]
fn a_literal_message_needs_every_word_number_and_name() {
    let book = Book::with(
        "errors: {text: 'driver 535 refused the <device> handle again today', literal: true}",
    );
    assert_eq!(book.matches("7: DRIVER 535 refused the\n7: device handle, again today"), ["a"]);
    for paste in [
        "driver 550 refused the <device> handle again today",
        "driver 535 refused the gpu handle again today",
        "driver 535 refused the old device handle again today",
    ] {
        assert_eq!(book.matches(paste), NONE, "{paste}");
    }
}

#[test]
fn a_code_matches_as_a_whole_word() {
    let book = Book::with("codes: [E0308, ORA-00942, TIMEOUT]");
    for paste in ["error[E0308]: x", "e0308", "got ORA-00942: table", "status=TIMEOUT"] {
        assert_eq!(book.matches(paste), ["a"], "{paste}");
    }
    for paste in ["E0309", "E03080", "MY_E0308", "ORA 00942", "a timeout here"] {
        assert_eq!(book.matches(paste), NONE, "{paste}");
    }
}

#[test]
fn phrases_within_fifty_lines_allow_or_veto_a_message() {
    let book = Book::with(
        "errors: {text: the mount was dropped by the server, with: [nfs v4], unless: [maintenance window]}",
    );
    let paste = |phrases: &str, lines| {
        format!("{phrases}{}the mount was dropped by the server", "\n".repeat(lines))
    };
    assert_eq!(book.matches(paste("using NFS v4", 50)), ["a"]);
    for vetoed in
        [paste("using NFS v4", 51), paste("using NFS v3", 1), paste("nfs v4 maintenance window", 3)]
    {
        let answer = book.look_up(vetoed);
        assert_eq!(
            (ids(&answer["matches"]).len(), ids(&answer["related"])),
            (0, vec!["a".to_owned()])
        );
    }
}

#[test]
fn several_problems_come_once_each_with_the_generic_one_last() {
    let book = Book::of_messages(&[
        ("late", "the archive checksum does not agree"),
        ("early", "the mirror list has gone stale"),
    ])
    .entry("abort", "errors: the pipeline stops after earlier trouble\ngeneric: true");
    let answer = book.look_up("the pipeline stops after earlier trouble\nthe mirror list\nhas gone stale\nthe archive checksum does not agree\nthe mirror list has gone stale\n");
    let summary: Vec<_> = answer["matches"]
        .as_array()
        .unwrap()
        .iter()
        .map(|m| json!([m["id"], m["lines"], m["count"]]))
        .collect();
    assert_eq!(
        summary,
        [json!(["early", [2, 3], 2]), json!(["late", [4, 4], 1]), json!(["abort", [1, 1], 1])]
    );
}

#[test]
fn entries_that_share_a_message_all_stay_and_a_better_match_explains_a_worse_one_away() {
    let book = Book::of_messages(&[
        ("short", "the relay closed the tunnel"),
        ("long", "the relay closed the tunnel: certificate has expired"),
    ])
    .entry(
        "twin",
        "errors: the relay closed the tunnel\nconfirm: {title: Ask the relay, run: relay status}",
    );
    assert_eq!(book.matches("the relay closed the tunnel: certificate has expired"), ["long"]);
    assert_eq!(book.matches("the relay closed the tunnel"), ["short", "twin"]);
    book.pipe(&["lookup"], "the relay closed the tunnel").says("relay status");
}

#[test]
fn a_value_that_agrees_breaks_a_tie() {
    let book = Book::of_messages(&[
        ("eight", "support was skipped because version 1.8.x was found"),
        ("six", "support was skipped because version 1.6.x was found"),
    ]);
    assert_eq!(book.matches("support was skipped because version 1.6.x was found"), ["six"]);
}
