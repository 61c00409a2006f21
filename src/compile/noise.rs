//! Lines that are the same whatever went wrong: commands, stack frames, source and closing lines.

use crate::output::alarm;
use crate::output::values::HOLE;
use crate::text::{captures, regex};

/// Whether the line at `at` is of a kind that never tells one problem from another.
pub fn is_scaffolding(lines: &[&str], at: usize) -> bool {
    let line = lines[at];
    let is_pointer = |at: usize| lines.get(at).is_some_and(|line| is_pointer(line));
    let follows_frame = at > 0 && line.starts_with(' ') && opens_source(lines[at - 1]);
    let is_source = (follows_frame || is_pointer(at + 1)) && alarm::label(line).is_none();
    // An author who puts a placeholder in a closing line cares for it.
    let is_closing = is_closing(line) && !line.contains(HOLE);
    is_command(line) || is_frame(line) || is_pointer(at) || is_source || is_closing
}

fn is_command(line: &str) -> bool {
    regex!(
        r"^\s*(?:[$%❯➜]|\++|>>>|PS [^>]*>|\w+=[#>]|(?:\(\S+\) )?\[?[\w.-]+@[\w.-]+[: ]\S* ?[$#%]) \S"
    )
    .is_match(line)
        || (line.starts_with("# ") && !alarm::is_alarming(line))
}

fn is_frame(line: &str) -> bool {
    opens_source(line)
        || is_traceback(line)
        || regex!(concat!(
            r"^\s*(?:at \S+(?: \[as \S+\])? ?\(.*\)|at .*:[0-9]+\)?|from \S+:[0-9]+.*|\S+:[0-9]+|",
            r"#[0-9]+ +0x.*|goroutine [0-9]+ .*|\.\.\.(?: [0-9]+ \w.*)?|--> .*|[0-9]* +\|(?: .*)?|",
            r"[\]})]|\S+: .*,)[ {]*$"
        ))
        .is_match(line)
}

/// A frame that is followed by its line of source.
fn opens_source(line: &str) -> bool {
    regex!(r#"^\s*[A-Z][a-z]+ "[^"]+", [a-z]+ [0-9]+"#).is_match(line)
}

fn is_pointer(line: &str) -> bool {
    regex!(r"^[\s|]*~*\^[\^~-]*\s*$").is_match(line)
}

pub fn is_traceback(text: &str) -> bool {
    text.contains("(most recent call last)")
}

/// A line that says only that the run is over, or where to read more.
pub fn is_closing(line: &str) -> bool {
    let after_status = captures(regex!(r"(?:code|status):? -?[0-9]+\)?: (.*)"), line);
    let gives_reason = after_status.is_some_and(|found| alarm::tells_of_failure(&found[1]));
    !gives_reason && regex!(concat!(
        r"(?i)\b(?:exit(?:ed|ing)?|returned|finished) (?:with )?(?:non-zero |a |error |exit )*",
        r"(?:code|status):? -?[0-9]|\b[0-9]+ exit status|\bexiting(?: now| with)|\bprevious errors?\b|",
        r"\berrors? (?:occurred!|generated)|\b(?:compilation|build) (?:terminated|failed|failure)\W*$|",
        r"^\S*make\S*: \*\*\* \[|^\W*see also\b|--help.*\bfor more\b"
    ))
    .is_match(line)
}
