//! What is served, shared between the builds and the requests that wait for them.

use std::collections::HashMap;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::site::Site;

/// Short enough for any browser or proxy.
const LONGEST_WAIT: Duration = Duration::from_secs(20);

#[derive(Default, Clone)]
pub struct Edition {
    /// Changes whenever an open page should reload.
    pub build: u64,
    pub site: Arc<Site>,
    /// By an entry's page: how its messages are read.
    pub readings: Arc<HashMap<String, String>>,
}

#[derive(Default, Clone)]
pub struct State {
    /// The last good site, which stays while the book has errors.
    pub whole: Edition,
    /// While the rest is built: the page that was just edited.
    pub early: Option<Edition>,
    pub errors: Option<String>,
    /// Those of the last good site.
    pub warnings: String,
}

impl State {
    /// The edition that a path is served from.
    pub fn edition(&self, path: &str) -> &Edition {
        self.early.as_ref().filter(|early| early.site.contains_key(path)).unwrap_or(&self.whole)
    }
}

#[derive(Default)]
pub struct Preview {
    state: Mutex<State>,
    changed: Condvar,
}

impl Preview {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn show_early(&self, edition: Edition) {
        self.lock().early = Some(edition);
        self.changed.notify_all();
    }

    pub fn show(&self, mut whole: Edition, warnings: String) {
        let mut state = self.lock();
        // A page that came early has this build's number, and the warnings of the one before.
        whole.build += u64::from(warnings != state.warnings);
        *state = State { whole, early: None, errors: None, warnings };
        self.changed.notify_all();
    }

    /// Puts `errors` on every page of the last good site.
    pub fn show_errors(&self, build: u64, errors: String) {
        let mut state = self.lock();
        state.whole.build = build;
        state.early = None;
        state.errors = Some(errors);
        self.changed.notify_all();
    }

    /// The state once it is `ready`, or as it is after a long wait.
    pub fn when(&self, ready: impl Fn(&State) -> bool) -> State {
        let waited = self.changed.wait_timeout_while(self.lock(), LONGEST_WAIT, |now| !ready(now));
        waited.unwrap_or_else(PoisonError::into_inner).0.clone()
    }
}
