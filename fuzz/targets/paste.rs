//! Cleaning leaves nothing that could drive a terminal, and any bytes can be scanned.

#![no_main]

use fixbook::{output::clean::clean_text, text::printable};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let cleaned = clean_text(&String::from_utf8_lossy(bytes));
    assert_eq!(printable(&cleaned), cleaned);
    fixbook_fuzz::look_up("<tool>: no slot 7 on '<host>':\n  <why>", bytes);
});
