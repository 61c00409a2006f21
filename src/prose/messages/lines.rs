//! Tells a program's complaint from commands, code and prose that only mention an error.

use crate::output::kinds::Kind;
use crate::output::table::{self, has_word_of_failure};
use crate::text::regex;

/// Fewer words are a status or a setting.
pub const FEWEST_WORDS: usize = 3;

/// Whether a line has a label like `error:`, `[WARN]` or `TypeError:`.
pub fn announces(line: &str) -> bool {
    let kind = table::kind(table::unstamped(line));
    let is_labelled = match kind {
        Kind::Error | Kind::Logged | Kind::Cause | Kind::JobFailed => true,
        Kind::Warning | Kind::Crash | Kind::Assertion | Kind::Closing => line.contains([':', ']']),
        _ => false,
    };
    is_labelled && !is_source(line)
}

/// Whether a line is a complaint by its form alone: it has a label, or names its source or its cause
/// beside a colon.
pub fn is_sure_complaint(line: &str) -> bool {
    announces(line) || (is_complaint(line) && regex!(r"\w['\x22)\]]? ?: +\S").is_match(line))
}

pub fn is_complaint(line: &str) -> bool {
    let line = line.trim();
    let is_authors = regex!(r"\b(?:we|our|I'm)\b").is_match(line);
    let is_table_or_help = line.starts_with('-') || line.matches("   ").count() > 3;
    announces(line)
        || (has_word_of_failure(line)
            && line.split_whitespace().count() >= FEWEST_WORDS
            && table::kind(line) != Kind::Passed
            && !is_table_or_help
            && !is_authors
            && !is_command(line)
            && !is_source(line))
}

/// Whether a line without a prompt is still something to type.
pub fn is_command(line: &str) -> bool {
    let line = line.trim();
    let has_options = regex!(
        r"^(?:sudo |export |\./|[A-Z_]+=\S)|^[a-z][\w./-]*(?: [^\s:]+){0,4} (?:--?[A-Za-z]|\| |&& |>>? )"
    );
    let said = regex!(
        r"^[^\x22']*: |^(?:error|warning|cannot|could|failed|unable|invalid|unknown|no) |^[^\x22'-]* (?:not found|cannot|unable to) "
    );
    has_options.is_match(line) && !said.is_match(line)
}

/// Whether a line is from a program's source, its data or its configuration.
pub fn is_source(line: &str) -> bool {
    let opens = regex!(concat!(
        // A comment, a tag or data
        r#"^\s*(?:#[ !]|//|/\*|\* |<[!/]|<\w+(?: \w+=|><)|\{%|["'][^"']+["']\s*[:,]|\{\s*\S+:|\[['"]|"#,
        // An assignment or a call
        r#"[\w.\[\]-]+ ?[:+]?= |\w+: [^:]*= |\w+: \w+\[|[\w.-]*\(.*\)$|\w+ "[^"]*"$|"#,
        r"(?:raise|throw|except|catch|return|echo|printf?|def|class|import|from \S+ import|if|const|let|var)[ (]|",
        r"new [\w.]+\()"
    ));
    let ends = regex!(r#"(?:\) ?\{|\);|=> ?\{|[(\[\\]|["')}\]],)\s*$"#);
    let holds = regex!(r"^[^:]*\S\s+(?:#|//) |\[OPTIONS\]| [=!]== |^\S+ += ");
    opens.is_match(line) || ends.is_match(line) || holds.is_match(line)
}

/// Of a table. A stamp or a label may be padded too.
pub fn is_row(line: &str) -> bool {
    regex!(r"[^\s:\]] {3,}\S").is_match(line)
}

/// Where an author left something out: `...`, `[more output]`.
pub fn is_ellipsis(line: &str) -> bool {
    regex!(r"^\s*(?:(?:\.\.\.|…)(?:.*(?:\.\.\.|…))?|[\[<(](?:\.\.\.|…|[a-z ]+ output)[\]>)])\s*$")
        .is_match(line)
}
