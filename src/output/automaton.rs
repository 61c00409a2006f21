//! Which of many expressions is the first that fits, for each of many lines.
//!
//! Each byte of a line must wait for the state that the byte before it led to. Lines that are read
//! side by side share that wait, which `RegexSet` cannot do.

use regex_automata::MatchKind;
use regex_automata::hybrid::LazyStateID;
use regex_automata::hybrid::dfa::{Cache, DFA};
use regex_automata::nfa::thompson;
use regex_automata::util::{start, syntax};

const LANES: usize = 4;

#[derive(Clone)]
pub struct Automaton {
    dfa: DFA,
    cache: Cache,
}

/// How far one line has come.
#[derive(Clone, Copy)]
struct Lane<'a> {
    line: usize,
    rest: &'a [u8],
    state: LazyStateID,
}

impl Automaton {
    /// The expressions are about bytes. `room` is for the states that the lines lead through, and must
    /// hold one for each byte of a line.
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
        let mut fits = vec![None; lines.len()];
        if self.read(lines, &mut fits).is_some() {
            return fits;
        }
        self.cache.reset(&self.dfa);
        if lines.len() == 1 {
            return self.read(lines, &mut fits).map_or(vec![None], |()| fits);
        }
        let (first, second) = lines.split_at(lines.len() / 2);
        [self.first_fits(first), self.first_fits(second)].concat()
    }

    /// A lane takes the next line as soon as its own is decided. `None` if the cache is full.
    fn read(&mut self, lines: &[&str], fits: &mut [Option<usize>]) -> Option<()> {
        let state = self.dfa.start_state(&mut self.cache, &start::Config::new()).ok()?;
        let mut waiting =
            (0..).zip(lines).map(|(line, text)| Lane { line, rest: text.as_bytes(), state });
        let mut lanes = Vec::from_iter(waiting.by_ref().take(LANES));
        while let Ok(all) = <&mut [Lane; LANES]>::try_from(&mut lanes[..]) {
            self.skim(all);
            for at in (0..LANES).rev() {
                if self.step(&mut lanes[at], fits)? {
                    lanes.swap_remove(at);
                    lanes.extend(waiting.next());
                }
            }
        }
        for mut lane in lanes {
            while !self.step(&mut lane, fits)? {}
        }
        Some(())
    }

    /// Moves all lanes on, for as long as each only passes through states that are known and say nothing.
    fn skim(&self, lanes: &mut [Lane; LANES]) {
        let mut states = lanes.map(|lane| lane.state);
        let is_eventful = |states: &[LazyStateID]| states.iter().any(LazyStateID::is_tagged);
        if is_eventful(&states) {
            return;
        }
        let shortest = lanes.iter().map(|lane| lane.rest.len()).min().unwrap_or(0);
        let lines = lanes.map(|lane| &lane.rest[..shortest]);
        let mut at = 0;
        while at < shortest {
            let next = std::array::from_fn(|lane| {
                self.dfa.next_state_untagged(&self.cache, states[lane], lines[lane][at])
            });
            if is_eventful(&next) {
                break;
            }
            (states, at) = (next, at + 1);
        }
        for (lane, state) in lanes.iter_mut().zip(states) {
            (lane.state, lane.rest) = (state, &lane.rest[at..]);
        }
    }

    /// Reads one byte, or the end of the line. Gives whether the line is decided.
    #[inline(always)]
    fn step(&mut self, lane: &mut Lane, fits: &mut [Option<usize>]) -> Option<bool> {
        let Self { dfa, cache } = self;
        let byte = lane.rest.split_off_first();
        lane.state = match byte {
            Some(&byte) => dfa.next_state(cache, lane.state, byte).ok()?,
            None => dfa.next_eoi_state(cache, lane.state).ok()?,
        };
        if lane.state.is_match() {
            let nth = |nth| dfa.match_pattern(cache, lane.state, nth).as_usize();
            let here = (0..dfa.match_len(cache, lane.state)).map(nth);
            fits[lane.line] = here.chain(fits[lane.line]).min();
        }
        Some(byte.is_none() || lane.state.is_dead())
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
