//! Code repeats many of its lines, and a grammar that meets a line in the same state does the same.

use foldhash::HashMap;
use syntect::parsing::{ParseState, ParsingError, ScopeStackOp, SyntaxSet};
use xxhash_rust::xxh3::xxh3_128;

/// With so many lines or so many readings, all are forgotten.
const LINES: usize = 50_000;
/// A reading of deeply nested code takes about 20 kB.
const READINGS: usize = 4096;
/// A line like `}` is met in any number of states.
const STATES_PER_LINE: usize = 4;

/// Each with its offset in the line.
type Changes = Vec<(usize, ScopeStackOp)>;

#[derive(Default)]
pub struct KnownLines {
    /// By a hash of the line. Most lines stand once, so the first reading is not kept.
    readings: HashMap<u128, Vec<Reading>>,
    kept: usize,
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
        if self.readings.len() >= LINES || self.kept >= READINGS {
            *self = Self::default();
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
            self.kept += 1;
            readings.push(Reading { before, changes: changes.clone(), after: state.clone() });
        }
        Ok(changes)
    }
}

#[cfg(test)]
mod tests {
    use super::{KnownLines, ParseState, READINGS};

    /// Through the binary, it would take a very large book to see the memory grow.
    #[test]
    fn few_readings_are_kept_and_forgetting_them_changes_no_answer() {
        let syntaxes = two_face::syntax::extra_newlines();
        let start = ParseState::new(syntaxes.find_syntax_by_token("json").expect("it is known"));
        let (mut known, mut state, mut alone) = (KnownLines::default(), start.clone(), start);
        for line in (0..4 * READINGS).map(|number| format!("[{}]\n", number / 3)) {
            let expected = alone.parse_line(&line, &syntaxes).expect("it is JSON");
            assert_eq!(known.parse(&mut state, &line, &syntaxes).expect("it is JSON"), expected);
        }
        assert!((1..=READINGS).contains(&known.readings.values().flatten().count()));
    }
}
