//! The script that `<fixbook-lookup>` loads when it is first used, with what it must know of the site.

use anyhow::Result;
use serde_json::json;

use super::scripts;
use crate::book::Config;
use crate::book::strings::Strings;
use crate::text::regex;

pub const PATH: &str = "fixbook/element.js";

/// Styles travel in the script, because a content policy may refuse another host's style sheet.
/// `style` is the site's own, and `search` the script with the engine.
pub fn script(config: &Config, strings: &Strings, style: &str, search: &[u8]) -> Result<String> {
    let site = json!({
        "style": for_answers(style),
        "color": config.theme.color,
        "report": config.report_url,
        "staleAfter": config.stale_after_days,
        "assets": format!("{:08x}", xxhash_rust::xxh3::xxh3_64(search) as u32),
    });
    let script = scripts::bundle("element.js", strings)?;
    Ok(format!("\"use strict\";\n{{\nconst site = {site};\n{script}}}\n"))
}

/// Only for the answers, with nothing that depends on the page around them: other themes change the
/// size of a `rem`, and may refuse our icons.
fn for_answers(style: &str) -> String {
    let style =
        regex!(r"(?s)/\*.*?\*/|--icon: url\([^)]*\);|--brand: [^;]*;").replace_all(style, "");
    let style = regex!(r"([0-9.]+)rem\b").replace_all(&style, "calc($1 * 16px)");
    format!(".answers {{ {} }}", style.replace(":root", "&").replace("--brand", "--tint"))
}
