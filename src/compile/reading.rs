//! How a message was read, for its author. It is taken from the patterns, so it is what a lookup uses.

use super::roles::Role;
use crate::matcher::pattern::{Example, Gap, Need, Pattern, PatternKind};
use crate::output::tokens::tokens;
use crate::output::values::HOLE;

#[derive(Default)]
pub struct MessageReading {
    /// Those that have any text.
    pub lines: Vec<(Role, String)>,
    /// The words that are taken for values, and whether a paste must have the same.
    pub values: Vec<(String, Need)>,
    pub is_literal: bool,
}

/// Of an entry that has these patterns, and so many messages.
pub fn all(patterns: &[Pattern], messages: usize) -> Vec<MessageReading> {
    (0..messages).map(|source| of(patterns, source)).collect()
}

fn of(patterns: &[Pattern], source: usize) -> MessageReading {
    let mut own = patterns.iter().filter(|it| it.source == source && it.translated.is_none());
    let Some(message) = own.next() else { return MessageReading::default() };
    let whole = own.find(|pattern| pattern.kind == PatternKind::Transcript).unwrap_or(message);
    let mut said = lines(message).into_iter().peekable();
    let with_role = |(_, text): (Role, String)| {
        said.next_if(|(_, next)| next.trim() == text.trim()).unwrap_or((Role::Noise, text))
    };
    let values = message.gaps.iter().flat_map(|gap| {
        gap.examples.iter().filter_map(|example| Some((as_typed(example, gap)?, example.need)))
    });
    MessageReading {
        lines: lines(whole).into_iter().map(with_role).collect(),
        values: values.collect(),
        is_literal: message.kind == PatternKind::Literal,
    }
}

/// With `<name>` for each placeholder.
pub fn lines(pattern: &Pattern) -> Vec<(Role, String)> {
    let mut lines = Vec::new();
    let mut line = (Role::Detail, String::new());
    for (at, gap) in pattern.gaps.iter().enumerate() {
        let mut names = gap.holes.iter().map(|name| if name.is_empty() { "*" } else { name });
        for c in gap.text.chars() {
            match c {
                '\n' => lines.push(std::mem::replace(&mut line, (Role::Detail, String::new()))),
                HOLE => line.1.extend(["<", names.next().unwrap_or("*"), ">"]),
                _ => line.1.push(c),
            }
        }
        line.1.extend(pattern.words.get(at).map(|word| &*word.text));
        if pattern.kind == PatternKind::Literal || pattern.deciding().any(|it| it.contains(&at)) {
            line.0 = Role::Deciding;
        }
    }
    lines.push(line);
    lines.retain(|(_, text)| !text.trim().is_empty());
    lines
}

fn as_typed(example: &Example, gap: &Gap) -> Option<String> {
    let tokens = tokens(&gap.text);
    let mut runs = tokens.windows(example.ids.len().max(1));
    let run = runs.find(|run| run.iter().map(|token| &token.id).eq(&example.ids))?;
    let before = gap.text[..run.first()?.span().start].trim_end_matches(['/', '.', '~', '-']);
    Some(gap.text[before.len()..run.last()?.span().end].to_owned())
}
