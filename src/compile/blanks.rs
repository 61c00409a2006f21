//! The blanks that a manual leaves in a message, in ways other than our placeholders.

use std::ops::Range;

use crate::text::regex;

/// In order. A row of dots that ends a line is a program's own, and so is `List<T>`.
pub fn find(text: &str) -> impl Iterator<Item = Range<usize>> {
    let blank = regex!(concat!(
        r#"(?:^|[\s"'`(=:])(<[A-Za-z][A-Za-z _-]{2,}>|\{[A-Za-z_]+\}|\[(?:\.\.\.|…)\]|<\.\.\.>|(?:0x)?X{2,}\b|x{3,}\b|XYZ\b|\$?YOUR_\w+|"#,
        r"\([a-z /,]+etc\.?\))|[a-z,:] (\.\.\.|…|\*) [A-Za-z]"
    ));
    let found = blank.captures_iter(text).filter_map(|found| found.get(1).or(found.get(2)));
    found.map(|blank| blank.range())
}
