//! The answer between a match and a suggestion: "probably this".

use serde_json::{Value, json};

use crate::support::*;

const NEARLY: &str = "the ferry overshot its southern berth during thick fog at dock 7";

fn ferry() -> Book {
    Book::new().file(
        "content/a.md",
        "---\ntitle: A berth was missed\nsummary: Fog hides the lights.\nerrors: the ferry overshot its northern berth during thick fog at dock <dock>\nworks: {title: Light the dock, run: light <dock>}\n---\nWait for the fog to lift.\n",
    )
}

fn likely(answer: &Value) -> Vec<&str> {
    let related = answer["related"].as_array().unwrap().iter();
    related.filter(|entry| entry["likely"] == true).map(|entry| text(&entry["id"])).collect()
}

#[test]
fn a_likely_entry_has_every_field_of_a_match_but_no_values() {
    let book = ferry();
    let found = book.look_up(NEARLY.replace("southern", "northern"))["matches"][0].clone();
    assert_eq!(
        [&found["summary"], &found["body"], &found["values"]],
        [
            &json!("Fog hides the lights."),
            &json!("Wait for the fog to lift."),
            &json!({"dock": "7"})
        ]
    );
    let answer = book.look_up(NEARLY);
    let mut expected = found;
    expected["likely"] = json!(true);
    expected["values"] = json!({});
    expected["works"][0]["run"] = json!("light <dock>");
    expected["differences"] = json!([{"example": "northern", "paste": "southern"}]);
    assert_eq!([&answer["matches"], &answer["related"]], [&json!([]), &json!([expected])]);
}

#[test]
fn it_gets_a_whole_card_and_the_status_of_no_match() {
    let run = ferry().pipe(&["lookup"], NEARLY).status(1);
    assert_lacks(&run.stdout, "No known problem");
    run.says("Probably this: A berth was missed")
        .says("Yours has \"southern\" where the entry has \"northern\".")
        .says("light <dock>");
}

#[test]
fn its_annotation_is_a_notice_that_quotes_nothing() {
    let run = ferry().pipe(&["lookup", "--format", "github"], NEARLY).status(1);
    assert_has(&run.stdout, "::notice title=Probably this%3A A berth was missed::Line 1 of stdin.");
    assert_lacks(&run.stdout, "southern");
}

#[test]
fn a_place_has_one_likely_entry_and_none_if_a_match_explains_it() {
    let book = ferry()
        .entry("b", "errors: the ferry overshot its western berth during thin fog")
        .entry("c", "errors: the tide ledger lacks entries for the coming spring season");
    let other = "the tide ledger lacks entries for the coming winter season";
    assert_eq!(likely(&book.look_up(format!("{NEARLY}\n{other}"))), ["a", "c"]);
    let answer =
        book.look_up(format!("the ferry overshot its western berth during thin fog\n{other}"));
    assert_eq!((ids(&answer["matches"]), likely(&answer)), (vec!["b".to_owned()], vec!["c"]));
}

#[test]
fn a_log_that_shares_only_everyday_words_gets_no_suggestions() {
    let book = Book::of_messages(&[
        ("a", "the relay returned an unknown code for this address"),
        ("b", "the signal lamp of the northern harbour is dark"),
    ]);
    let crash = "*** Process received signal ***\nSignal code: Address not mapped (1)\nFailing at address: 0x8\n";
    assert_eq!(book.look_up(crash)["related"], json!([]));
    assert_eq!(book.look_up("Signal code: Address not mapped (1)")["related"], json!([]));
    assert_eq!(ids(&book.look_up("unknown code")["related"]), ["a"]);
}

#[test]
fn explain_names_the_words_and_the_signals_and_keeps_json_clean() {
    let book = ferry();
    book.pipe(&["lookup", "--explain"], NEARLY)
        .says("Why a is likely")
        .says("the ferry overshot its berth during thick fog at dock")
        .says("No rule makes it a match.")
        .says("Its error is there, but for one word");
    let run = book.pipe(&["lookup", "--explain", "--json"], NEARLY);
    assert_eq!(run.json_lines().len(), 1);
    assert_has(&run.stderr, "Its signals:");
}

#[test]
fn an_entry_without_a_message_is_likely_for_a_whole_issue_at_the_line_that_it_shares_most_with() {
    let book = ferry().entry(
        "b",
        "title: Bilge pump alarms\ncause: A stuck float switch sets them off.\nworks: {title: Free it, run: free <switch>}",
    );
    let issue = "Noise all night\n\n### What happened?\n\nThe bilge pump alarms go off, and the float switch is stuck.\n\n### Environment\n\nferry 3.1 during thick fog\n";
    let answer = book.look_up(issue);
    let found = &answer["related"][0];
    assert_eq!((likely(&answer), ids(&answer["related"]).len()), (vec!["b"], 1));
    assert_eq!(
        [&found["lines"], &found["differences"], &found["values"]],
        [&json!([5, 5]), &json!([]), &json!({})]
    );
    let run = book.pipe(&["lookup"], issue).status(1);
    assert_lacks(&run.stdout, "Yours");
    book.pipe(&["lookup", "--format", "markdown"], issue).says("It was found by its words");
    run.says("Probably this: Bilge pump alarms").says("free <switch>");
}

#[test]
fn a_suggestion_has_its_summary() {
    let suggestion = &ferry().look_up("fog horn price list")["related"][0];
    assert_eq!(
        [&suggestion["likely"], &suggestion["summary"]],
        [&Value::Null, &json!("Fog hides the lights.")]
    );
}

#[test]
fn a_reworded_error_far_up_in_a_log_still_leads_to_its_entry() {
    let noise = "step passed\n".repeat(9000);
    let log = format!("{noise}error: fog made the ferry miss a berth\n{noise}Finished: SUCCESS\n");
    assert_eq!(ids(&ferry().look_up(log)["related"]), ["a"]);
}
