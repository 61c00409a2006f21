//! Puts placeholders for the values in a message that plainly vary.

use std::sync::LazyLock;

use regex::Regex;

use crate::redact::Placeholders;
use crate::text::compile;

/// In each rule, the group is the value. Earlier rules come first.
const VARYING: [(&str, &str); 12] = [
    (
        "time",
        r"\b((?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? )?(?:[0-9]{1,2} )?(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec) +[0-9]{1,4},?(?: [0-9]{4})?(?: [0-9]{1,2}:[0-9:.]{2,}[0-9](?: [AP]M)?)?(?: (?:[0-9]{4}|[+-][0-9]{4}|UTC|GMT|[A-Z]{1,3}T)\b){0,2})",
    ),
    (
        "fingerprint",
        r"\b((?:[0-9A-F]{4} {1,2}){3,}[0-9A-F]{4}\b|(?:[0-9A-Fa-f]{2}:){5,}[0-9A-Fa-f]{2}\b|[0-9A-F]{16,}\b)",
    ),
    (
        "time",
        r"\b([0-9]{4}[-/][0-9]{2}[-/][0-9]{2}[T ][0-9]{2}:[0-9]{2}[0-9:.]*(?:Z|[+-][0-9:]{4,5})?)",
    ),
    ("path", r#"(<home[0-9]*>[^\s'"`:,;)\]]*)[/\\]"#),
    ("url", r#"\b(https?://[^\s'"<>]*\?[^\s'"<>]+)"#),
    (
        "path",
        r#"(?:^|[\s'"`=(])((?:/tmp|/var/tmp|/var/folders|/scratch|/run/user|/builds|/workspace|~)/[^\s'"`:,;)\]]+)"#,
    ),
    ("address", r"(?:^|[^0-9A-Za-z.])((?:[0-9]{1,3}\.){3}[0-9]{1,3})\b"),
    (
        "id",
        r"\b([0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}|0x[0-9a-f]{9,}|[0-9a-f]{12,})\b",
    ),
    ("host", r"(?im)\b(?:host|hostname|node)(?: name)?: +([A-Za-z0-9][A-Za-z0-9.-]*)$"),
    ("host", r"\b(?:host|node) ([a-z][a-z.-]*[0-9][a-z0-9-]*)\b"),
    ("pid", r"(?i)\b(?:pid|process id)[:= ] *([0-9]+)\b"),
    ("number", r"(?m)(?:^|[A-Za-z]+:? +|\()([0-9]+)(?:$|[ ,)]|\.(?: |$))"),
];

/// After one of these, a number names the problem.
const CODE_WORDS: [&str; 9] =
    ["code", "status", "errno", "error", "signal", "http", "exit", "version", "returned"];

pub fn generalise(text: &str, placeholders: &mut Placeholders) -> String {
    static RULES: LazyLock<Vec<(&str, Regex)>> =
        LazyLock::new(|| VARYING.iter().map(|(kind, rule)| (*kind, compile(rule))).collect());
    // In a short message, a number is what identifies the problem.
    let is_short =
        text.split_whitespace().filter(|word| word.contains(char::is_alphabetic)).count() < 5;
    let rules = RULES.iter().filter(|(kind, _)| !(is_short && *kind == "number"));
    rules.fold(text.to_owned(), |text, (kind, rule)| {
        let value = |found: regex::Captures| {
            let value = found.get(1)?.range();
            let before = text[found.get_match().start()..value.start].trim_end_matches([' ', ':']);
            let is_code = *kind == "number" && CODE_WORDS.contains(&&*before.to_lowercase());
            (!is_code).then_some((*kind, value))
        };
        placeholders.put(&text, rule.captures_iter(&text).filter_map(value))
    })
}
