//! Makes a site's home page work where a host serves it without a closing slash.

use anyhow::Result;

use super::{Site, SiteFile, scripts};
use crate::book::address::url_of;
use crate::book::strings::Strings;

const HOME: &str = "index.html";
const SCRIPT: &str = "base.js";

/// `folder` is the last name in the site's address. A strict policy refuses a script inside the page,
/// so the script stands in both places that one relative address can lead to.
pub fn allow(site: &mut Site, folder: &str) -> Result<()> {
    let Some(home) = site.get(HOME) else { return Ok(()) };
    let tag = format!("<head>\n<script src=\"{}/fixbook/{SCRIPT}\"></script>", url_of(folder));
    let home = crate::encoding::decode(&home.bytes()?).text.replacen("<head>", &tag, 1);
    site.insert(HOME.into(), SiteFile::Held(home.into_bytes().into()));
    let script = scripts::bundle(SCRIPT, Strings::english())?;
    for path in [format!("fixbook/{SCRIPT}"), format!("{folder}/fixbook/{SCRIPT}")] {
        site.insert(path, SiteFile::Held(script.as_bytes().into()));
    }
    Ok(())
}
