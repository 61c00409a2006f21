//! Any catalogue or code is read or refused, and any line can be linked to its strings.

#![no_main]

use fixbook::format_strings::link::Pick;
use fixbook::format_strings::{FileStrings, FormatStrings, Origin};
use fixbook::load::program::{catalogue, literals};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let catalogues = ["de.po", "de.mo"].map(|name| catalogue::read(bytes, name));
    let mut strings = literals::all(&text);
    strings.extend(catalogues.into_iter().flatten().flat_map(|catalogue| catalogue.strings));
    let file = FileStrings { path: "a".into(), origin: Origin::Code, language: None, strings };
    let strings = FormatStrings::new(vec![file]);
    text.lines().for_each(|line| drop(strings.link(line, Pick::Rival)));
});
