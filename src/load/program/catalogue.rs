//! A gettext catalogue, as text or compiled.

use ferrocat_po::PoItem;

use super::mo;
use crate::book::config::language_tag;
use crate::encoding;
use crate::fault::{Fault, Level};
use crate::format_strings::InFile;
use crate::text::regex;

pub struct Catalogue {
    pub language: Option<String>,
    pub strings: Vec<InFile>,
}

/// A singular and its plural have the same translations, since languages count differently.
pub struct Item {
    pub originals: Vec<String>,
    pub translations: Vec<String>,
    pub line: Option<usize>,
}

pub fn read(bytes: &[u8], path: &str) -> Result<Catalogue, Fault> {
    let fault = |message: String| Fault::in_file(Level::Error, "catalogue", path, message);
    let damaged = |(line, why): (usize, String)| {
        Fault { line, ..fault(format!("this catalogue is damaged: {why}")) }
            .help("mend it or make it again; `msgfmt --check` and `msgunfmt` say more")
    };
    let is_compiled = path.to_lowercase().ends_with("mo");
    let (declared, items) = match is_compiled {
        true => mo::read(bytes).map_err(|why| damaged((1, why)))?,
        false => po(&encoding::of_catalogue(bytes).decode(bytes).0).map_err(damaged)?,
    };
    let mut strings = Vec::new();
    for Item { originals, mut translations, line } in items {
        translations.retain(|text| !text.trim().is_empty());
        let in_file = |text| InFile { text, line, translations: translations.clone() };
        strings.extend(originals.into_iter().map(in_file));
    }
    let language = language(&declared, path);
    if language.is_none() && strings.iter().any(|string| !string.translations.is_empty()) {
        return Err(fault("this catalogue does not say what language it is in".into())
            .help("give its header a line like \"Language: de\\n\", or name it like de.po"));
    }
    Ok(Catalogue { language, strings })
}

/// gettext goes by the folder. A header may be missing, or have a name in place of a code.
fn language(declared: &str, path: &str) -> Option<String> {
    let folder = regex!(r"([^/]+)/LC_MESSAGES/").captures(path).map(|it| it.extract::<1>().1[0]);
    let name = path.rsplit('/').next().unwrap_or_default();
    let is_code = |tag: &String| regex!("^[a-z]{2,3}(?:-[A-Za-z0-9]{2,8})*$").is_match(tag);
    folder.into_iter().chain([declared.trim(), name]).map(language_tag).find(is_code)
}

/// The language that it declares, and its items. An error has its line.
fn po(text: &str) -> Result<(String, Vec<Item>), (usize, String)> {
    let mut lines = Vec::new();
    for (line, number) in text.lines().flat_map(|line| line.split('\r')).zip(1..) {
        lines.extend(line.trim_start().starts_with("msgid ").then_some(number));
        // The parser would take a line that is cut off, and make room for any number of plural forms.
        let line = line.trim_start().trim_start_matches("#~").trim();
        let whole = regex!(r#"^(?:msg[a-z_]+(?:\[[0-9]{1,2}\])?[ \t]*)?".*"$"#);
        if (line.starts_with("msg") || line.starts_with('"')) && !whole.is_match(line) {
            return Err((number, "this line is not a keyword and a string in quotes".into()));
        }
    }
    // gettext joins two strings on a line, and the parser refuses them.
    let text = regex!(r#"(?m)^(msg[a-z_]+ +"(?:[^"\\\n]|\\.)*)" +""#).replace_all(text, "$1");
    // Nor does it know the earlier wording of an obsolete string, which `msgmerge --previous` notes.
    let text = text.replace("\n#~|", "\n#|");
    let file = ferrocat_po::parse_po(&text).map_err(|error| {
        (error.position().map_or(1, |at| at.line()), error.message().to_owned())
    })?;
    let header = file.headers.into_iter().find(|header| header.key == "Language");
    let item = |PoItem { msgid, msgid_plural, msgstr, flags, .. }| {
        let is_fuzzy = flags.iter().any(|flag| flag == "fuzzy");
        Item {
            originals: [msgid].into_iter().chain(msgid_plural).collect(),
            translations: if is_fuzzy { Vec::new() } else { msgstr.into_vec() },
            line: lines.pop(),
        }
    };
    // From the end, since the header has a `msgid` too.
    let mut items =
        Vec::from_iter(file.items.into_iter().rev().filter(|it| !it.obsolete).map(item));
    items.reverse();
    Ok((header.map(|header| header.value).unwrap_or_default(), items))
}
