//! Which of many expressions is the first that fits, for each of many lines.
//!
//! Each byte of a line must wait for the state that the byte before it led to. Lines that are read
//! side by side share that wait, which `RegexSet` cannot do.

use regex_automata::hybrid::LazyStateID;
use regex_automata::hybrid::dfa::{Cache, DFA};
use regex_automata::nfa::thompson;
use regex_automata::util::{start, syntax};
use regex_automata::{MatchKind, PatternID};

const LANES: usize = 6;

#[derive(Clone)]
pub struct Automaton {
    dfa: DFA,
    cache: Cache,
}

/// How far one line has come.
#[derive(Clone, Copy)]
struct Lane {
    state: LazyStateID,
    first_fit: Option<PatternID>,
}

impl Automaton {
    /// The expressions are about bytes. `room` is for the states that the lines lead through, and must
    /// hold one for each byte of six lines.
    pub fn new(expressions: &[&str], room: usize) -> Self {
        // A cache that emptied itself would take the other lanes' states with it.
        let config = DFA::config().minimum_cache_clear_count(Some(0));
        let dfa = DFA::builder()
            .configure(config.match_kind(MatchKind::All).cache_capacity(room))
            .syntax(syntax::Config::new().unicode(false).utf8(false))
            .thompson(thompson::Config::new().utf8(false))
            .build_many(expressions)
            .expect("patterns in the source are valid");
        Self { cache: dfa.create_cache(), dfa }
    }

    /// For each line, the position of the first expression that fits it.
    pub fn first_fits(&mut self, lines: &[&str]) -> Vec<Option<usize>> {
        let mut by_length = Vec::from_iter(lines.iter().map(|line| line.len()).zip(0..));
        by_length.sort_unstable_by_key(|&(length, _)| length);
        let mut fits = vec![None; lines.len()];
        for some in by_length.chunks(LANES) {
            // Spare lanes repeat a line.
            let lines = std::array::from_fn(|lane| lines[some[lane % some.len()].1].as_bytes());
            let lanes = self.side_by_side(lines).or_else(|| {
                self.cache.reset(&self.dfa);
                self.side_by_side(lines)
            });
            for (&(_, at), lane) in some.iter().zip(lanes.iter().flatten()) {
                fits[at] = lane.first_fit.map(|id| id.as_usize());
            }
        }
        fits
    }

    /// `None` if the cache is full.
    fn side_by_side(&mut self, lines: [&[u8]; LANES]) -> Option<[Lane; LANES]> {
        let state = self.dfa.start_state(&mut self.cache, &start::Config::new()).ok()?;
        let mut lanes = [Lane { state, first_fit: None }; LANES];
        let shortest = lines.iter().map(|line| line.len()).min()?;
        for at in 0..shortest {
            for (lane, line) in lanes.iter_mut().zip(lines) {
                self.step(lane, Some(line[at]))?;
            }
            if lanes.iter().all(|lane| lane.state.is_dead()) {
                return Some(lanes);
            }
        }
        for (lane, line) in lanes.iter_mut().zip(lines) {
            line[shortest..].iter().try_for_each(|&byte| self.step(lane, Some(byte)))?;
            self.step(lane, None)?;
        }
        Some(lanes)
    }

    /// No byte stands for the end of the line.
    #[inline(always)]
    fn step(&mut self, lane: &mut Lane, byte: Option<u8>) -> Option<()> {
        lane.state = match byte {
            Some(byte) => self.dfa.next_state(&mut self.cache, lane.state, byte).ok()?,
            None => self.dfa.next_eoi_state(&mut self.cache, lane.state).ok()?,
        };
        if lane.state.is_match() {
            lane.first_fit = self.first_fit(*lane);
        }
        Some(())
    }

    #[cold]
    fn first_fit(&self, Lane { state, first_fit }: Lane) -> Option<PatternID> {
        let Self { dfa, cache } = self;
        let here = (0..dfa.match_len(cache, state)).map(|nth| dfa.match_pattern(cache, state, nth));
        here.chain(first_fit).min()
    }
}

#[cfg(test)]
mod tests {
    use super::Automaton;

    /// No log is sure to fill the cache, so this gives it little room and very many states.
    #[test]
    fn a_full_cache_changes_no_answer() {
        let expressions = ["^cc", "a[ab]{12}c", r"\bb+$", "^$"];
        let mut random = fastrand::Rng::with_seed(1);
        let mut line = || -> String {
            (0..random.usize(0..40))
                .filter_map(|_| random.choice(["a", "a", "b", "b", "ab", "ba", "c", " "]))
                .collect()
        };
        let lines = Vec::from_iter((0..2001).map(|_| line()));
        let lines = Vec::from_iter(lines.iter().map(String::as_str));
        let set = regex::RegexSet::new(expressions).expect("they are valid");
        let expected = Vec::from_iter(lines.iter().map(|line| set.matches(line).iter().next()));

        let mut automaton = Automaton::new(&expressions, 60_000);
        assert_eq!(automaton.first_fits(&lines), expected);
        let mut roomy = Automaton::new(&expressions, 1 << 24);
        assert_eq!(roomy.first_fits(&lines), expected);
        assert!(roomy.cache.memory_usage() > 2 * 60_000);
    }
}
