//! Tells a program's complaint from commands, code and prose that only mention an error.

use crate::output::alarm::{self, LabelKind};
use crate::text::regex;

/// Fewer words are a status or a setting.
pub const FEWEST_WORDS: usize = 3;

/// Whether a line has a label like `error:`, `[WARN]` or `TypeError:`.
pub fn announces(line: &str) -> bool {
    alarm::label(line).is_some_and(|label| {
        let word = &line[label.lead.len()..line.len() - label.rest.len()];
        let is_set_off = label.rest.starts_with([':', ']', '!']) || word.ends_with(']');
        let goes_on = label.kind == LabelKind::Error
            && label.opens_line()
            && regex!(r"^ \w+ing [^:]+: ?\S|^ [A-Z]*[0-9]+:").is_match(label.rest);
        let is_loud = word == word.to_uppercase() && label.kind != LabelKind::Exception;
        (is_set_off || goes_on || is_loud) && !is_source(line)
    })
}

/// Whether a line is a complaint by its form alone: it has a label, or names its source or its cause
/// beside a colon.
pub fn is_sure_complaint(line: &str) -> bool {
    announces(line) || (is_complaint(line) && regex!(r"\w['\x22)\]]? ?: +\S").is_match(line))
}

pub fn is_complaint(line: &str) -> bool {
    let line = line.trim();
    let counts_none = regex!(
        r"(?i)\b(?:0|no) (?:errors?|failed|failures?)\b|(?:errors?|failed|failures?)[:= ]+0\b"
    );
    let is_authors = regex!(r"\b(?:we|our|I'm)\b").is_match(line);
    let is_table_or_help = line.starts_with('-') || line.matches("   ").count() > 3;
    announces(line)
        || (alarm::tells_of_failure(line)
            && line.split_whitespace().count() >= FEWEST_WORDS
            && !counts_none.is_match(line)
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

/// Where an author left something out: `...`, `[more output]`.
pub fn is_ellipsis(line: &str) -> bool {
    regex!(r"^\s*(?:(?:\.\.\.|…)(?:.*(?:\.\.\.|…))?|[\[<(](?:\.\.\.|…|[a-z ]+ output)[\]>)])\s*$")
        .is_match(line)
}
