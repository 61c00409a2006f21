//! A preview from memory. It never touches the output folder.

pub mod http;
pub mod watch;

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::site::Site;

/// What is served. The last good site stays while the book has errors.
#[derive(Default, Clone)]
pub struct State {
    /// Changes whenever an open page should reload.
    pub build: u64,
    pub pages: Arc<Site>,
    /// The index takes longer than the pages, so it follows them. `None` while it is being made.
    pub data: Option<Arc<Site>>,
    pub faults: Option<String>,
    /// While the rest is rendered: the page that was just edited, and the build that it will be part of.
    pub early: Option<(u64, Arc<Site>)>,
}

impl State {
    /// The build that a page or static file comes from, and its bytes.
    pub fn file(&self, path: &str) -> (u64, Option<&Vec<u8>>) {
        match &self.early {
            Some((build, site)) if site.contains_key(path) && path != "sitemap.xml" => {
                (*build, site.get(path))
            }
            _ => (self.build, self.pages.get(path)),
        }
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

    pub fn update(&self, change: impl FnOnce(&mut State)) {
        change(&mut self.lock());
        self.changed.notify_all();
    }

    /// The state once it is `ready`, or after a wait short enough for any browser or proxy.
    pub fn when(&self, ready: impl Fn(&State) -> bool) -> State {
        let waited =
            self.changed
                .wait_timeout_while(self.lock(), Duration::from_secs(20), |state| !ready(state));
        waited.unwrap_or_else(PoisonError::into_inner).0.clone()
    }
}
