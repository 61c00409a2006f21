//! `fixbook serve`

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;

use super::Status;
use crate::cli::arguments::{Common, Serve};
use crate::cli::print::faults::{self, Purpose};
use crate::cli::print::{self, Format};
use crate::fault::Level;
use crate::serve::rebuild::Rebuilder;
use crate::serve::{Preview, http};
use crate::text::count;

pub fn run(common: &Common, options: &Serve) -> Result<Status> {
    let root = common.find_root()?;
    let listener = http::listen(options.port)?;
    let url = format!("http://{}/", listener.local_addr()?);
    let preview = Arc::new(Preview::default());
    let explain = |entry: &_, readings: &_| {
        print::unstyled(print::reading::text(entry, readings, &[]).trim_start())
    };
    let mut rebuilder = Rebuilder::new(root.clone(), url.clone(), Arc::clone(&preview), explain);
    rebuild(&mut rebuilder, &root, common.format)?;

    http::start(listener, preview)?;
    print::result(&format!("Serving {url} (Ctrl-C stops it)"))?;
    if options.open && open::that_detached(&url).is_err() {
        print::note("No browser could be started; open that address yourself.");
    }
    loop {
        rebuilder.wait_for_change();
        rebuild(&mut rebuilder, &root, common.format)?;
    }
}

fn rebuild(rebuilder: &mut Rebuilder, root: &Path, format: Format) -> Result<()> {
    let started = Instant::now();
    let mut found = Vec::new();
    let entries =
        rebuilder.rebuild(&mut found, |all| faults::for_page(all, Level::Warning, root))?;
    faults::print(&found, root, format, Purpose::Aside)?;
    if let Some(entries) = entries {
        let seconds = started.elapsed().as_secs_f32();
        print::note(format!("Built {} in {seconds:.2} s.", count(entries, "entry")));
    } else {
        rebuilder.show_errors(faults::for_page(&found, Level::Error, root));
        print::note("The site is built again once these errors are mended.");
    }
    Ok(())
}
