//! The words that are one slip of the keyboard from a word, as an automaton for tantivy's dictionary.
//! With it, a search leaves each branch of the dictionary as soon as no such word can be there.

use levenshtein_automata::{DFA, Distance, LevenshteinAutomatonBuilder, SINK_STATE};
use tantivy_fst::Automaton;

pub struct Slips(DFA);

impl Slips {
    pub fn of(word: &str) -> Self {
        let swap_is_one_slip = true;
        Self(LevenshteinAutomatonBuilder::new(1, swap_is_one_slip).build_dfa(word))
    }
}

impl Automaton for Slips {
    type State = u32;

    fn start(&self) -> u32 {
        self.0.initial_state()
    }

    fn is_match(&self, state: &u32) -> bool {
        self.0.distance(*state) == Distance::Exact(1)
    }

    fn can_match(&self, state: &u32) -> bool {
        *state != SINK_STATE
    }

    fn accept(&self, state: &u32, byte: u8) -> u32 {
        self.0.transition(*state, byte)
    }
}
