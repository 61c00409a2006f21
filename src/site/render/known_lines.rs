//! Code repeats many of its lines, and a grammar that meets a line in the same state does the same.

use foldhash::HashMap;
use syntect::parsing::{ParseState, ParsingError, ScopeStackOp, SyntaxSet};
use xxhash_rust::xxh3::xxh3_128;

/// With so many lines, all are forgotten, which bounds the memory.
const LINES: usize = 50_000;
/// A line like `}` is met in any number of states.
const STATES_PER_LINE: usize = 4;

/// Each with its offset in the line.
type Changes = Vec<(usize, ScopeStackOp)>;

#[derive(Default)]
pub struct KnownLines {
    /// By a hash of the line. Most lines stand once, so the first reading is not kept.
    readings: HashMap<u128, Vec<Reading>>,
}

struct Reading {
    before: ParseState,
    changes: Changes,
    after: ParseState,
}

impl KnownLines {
    /// As `ParseState::parse_line`.
    pub fn parse(
        &mut self,
        state: &mut ParseState,
        line: &str,
        syntaxes: &SyntaxSet,
    ) -> Result<Changes, ParsingError> {
        if self.readings.len() >= LINES {
            self.readings.clear();
        }
        let key = xxh3_128(line.as_bytes());
        let Some(readings) = self.readings.get_mut(&key) else {
            self.readings.insert(key, Vec::new());
            return state.parse_line(line, syntaxes);
        };
        if let Some(known) = readings.iter().find(|known| known.before == *state) {
            state.clone_from(&known.after);
            return Ok(known.changes.clone());
        }
        let before = state.clone();
        let changes = state.parse_line(line, syntaxes)?;
        if readings.len() < STATES_PER_LINE {
            readings.push(Reading { before, changes: changes.clone(), after: state.clone() });
        }
        Ok(changes)
    }
}
