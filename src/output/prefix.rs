//! The start of a line that a tool or a log puts there: stamps, a level, a place in a file.

use std::ops::Range;

use crate::text::regex;

/// The length of the prefix of `line`.
pub fn length(line: &str) -> usize {
    let mut end = stamps(line);
    let in_file = regex!(r"^[^\s\x01]+\.[a-z]+:[0-9]+(?::[0-9]+)?:(?:in [`'][^']*':)? ");
    end += in_file.find(&line[end..]).map_or(0, |place| place.end());
    while let Some(label) = label(&line[end..]) {
        end += label;
    }
    let place = regex!(r"^(?:(?:near|at|on|in) )?line [0-9]+(?:, column [0-9]+)?: ");
    end + place.find(&line[end..]).map_or(0, |place| place.end())
}

/// What a system log writes: `Mar 04 10:11:12 host unit[41]: `, and Go's `W0304 … file.go:61] `.
fn stamps(line: &str) -> usize {
    let stamps = regex!(concat!(
        r"^(?:[A-Z][a-z]{2} +[0-9]+ [0-9:]{8} \S+ \S+: )?",
        r"(?:[IWEF][0-9]{4} [0-9:.]+ +[0-9]+ \S+\] )?"
    ));
    stamps.find(line).map_or(0, |found| found.end())
}

/// A level, with the tool's name or the file that stands before it: `psql:a.sql:3: ERROR: `,
/// `npm ERR! `, `Tool Error at a.txt:3 (step):`.
fn label(text: &str) -> Option<usize> {
    let label = regex!(concat!(
        r"^\s*(?:[^\s\x01]+:\s+)?(?i-u:error|fatal|fatal error|warning|panic):\s+",
        r#"|^[a-z][a-z0-9-]* [A-Z]{3,}! +|^Exception in thread "[^"]*" |^\s*Caused by: "#,
        r"|^[A-Z]\w* (?:Error|Warning)(?: \(\w+\))?(?: (?:at|in) [^\s\x01]+(?: \(\w+\))?)?:(?: |$)"
    ));
    label.find(text).map(|found| found.end())
}

/// The `java.lang.` of each exception's name, which many of a program's exceptions share.
pub fn packages(line: &str) -> impl Iterator<Item = Range<usize>> {
    let qualified = regex!(r"((?:[a-z_][a-z0-9_]*\.)+)[A-Z]\w*(?:Error|Exception|Warning)\b");
    // Few lines have one, and to look is cheaper than to capture.
    let all = qualified.is_match(line).then(|| qualified.captures_iter(line));
    all.into_iter().flatten().filter_map(|found| found.get(1)).map(|package| package.range())
}
