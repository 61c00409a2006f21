//! What an error line is. Lookups, `new` and `import` all ask here.

use crate::text::{captures, regex};

/// Words that tell of a failure, in any case. The browser gets this expression with the index.
pub const FAILURE: &str = concat!(
    r"\b(?:erro?r?|errors|fail(?:ed|ure|s)?|fatal|panic(?:ked)?|can ?not|can't|could ?n[o']t|unable|",
    r"denied|refused|rejected|invalid|illegal|unrecogni[sz]ed|unsupported|undefined|unexpected|unknown [a-z]+|",
    r"abort(?:ed|ing)?|timed out|segmentation fault|no such|",
    r"not (?:found|permitted|allowed|supported|available|enough|exist|owned|writable))\b",
    r"|[a-z](?:error|exception)\b"
);

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum LabelKind {
    /// `error:`, `FATAL`, `ERRO[0000]`.
    Error,
    Warning,
    /// The name of an exception, which is also a part of its message.
    Exception,
}

/// The word by which a program announces a message.
pub struct Label<'a> {
    pub kind: LabelKind,
    /// The text before it: a program's name, a file and line, a time.
    pub lead: &'a str,
    /// The text after it, from its colon if it has one.
    pub rest: &'a str,
}

pub fn tells_of_failure(line: &str) -> bool {
    regex!(&format!("(?i-u){FAILURE}")).is_match(line)
}

/// Whether a line tells of a failure or gives a warning.
pub fn is_alarming(line: &str) -> bool {
    tells_of_failure(line) || label(line).is_some()
}

/// The first label in a line.
pub fn label(line: &str) -> Option<Label<'_>> {
    let label = regex!(concat!(
        r"(?i-u)(?:^|[\s\[\]])(?:(?<error>(?:fatal error|erro?r?|fatal|panic)(?:\[\w+\])?)",
        r"|(?<warning>warn(?:ing)?(?:\[\w+\])?))(?:[\s:!\]]|$)",
        r"|^\s*(?<exception>[\w.]+(?:error|exception))\b"
    ));
    let found = captures(label, line)?;
    let kinds = [
        ("error", LabelKind::Error),
        ("warning", LabelKind::Warning),
        ("exception", LabelKind::Exception),
    ];
    kinds.into_iter().find_map(|(group, kind)| {
        let word = found.name(group)?;
        Some(Label { kind, lead: &line[..word.start()], rest: &line[word.end()..] })
    })
}

impl Label<'_> {
    /// Whether nothing stands before it but perhaps one name, as in `gcc: error:`.
    pub fn opens_line(&self) -> bool {
        let lead = self.lead.trim();
        lead.is_empty() || (lead.ends_with(':') && !lead.contains(' '))
    }
}
