//! Any range is read or refused, and one that is read holds some version.

#![no_main]

use fixbook::book::strings::Strings;
use fixbook::book::version::VersionRange;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (range, version) = text.split_once('\n').unwrap_or((text, "1"));
    if let Ok(range) = VersionRange::try_from(range.to_owned()) {
        let _ = range.admits(version);
        assert!(range.overlaps(&range) && !range.describe(Strings::english()).is_empty());
    }
});
