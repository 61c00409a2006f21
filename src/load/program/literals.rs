//! The string literals of a file of code, by what most languages have in common. A literal ends on
//! its line unless it plainly goes on, so that a stray quote costs no more than that line.

use regex::Captures;

use crate::format_strings::InFile;
use crate::text::regex;

pub fn all(code: &str) -> Vec<InFile> {
    let literal = regex!(concat!(
        r#"(?s)"""(.*?)"""|'''(.*?)'''|r#"#,
        r##"#?"(.*?)"#|"##,
        r#""((?:[^"\\\n]|\\\r?.)*)"|`((?:[^`\\\n]|\\.)*)`(?-u:\B)|"#,
        // An apostrophe and a lifetime touch a word.
        r"(?:(?-u:\B)|(?-u:\b)[bfru]{1,2})'((?:[^'\\\n]|\\.)*)'(?-u:\B)|",
        // A comment has no text for us, though it may quote a message. `# define` starts none.
        r"(?:^|\s)(?:# +define|(?:#|//[/!]?) [^\n]*|/\*+\s.*?\*/)(?<comment>)"
    ));
    // Perl and PHP join with a dot. C's `"%" PRIu64 " bytes"` has a conversion between.
    let joint = regex!(r"^[\s\\]*(?:[+.]|(PRI[A-Za-z0-9]+))?[\s\\]*[Lbfru]{0,2}$");
    let mut strings: Vec<InFile> = Vec::new();
    let (mut end, mut line) = (0, 1);
    for found in literal.captures_iter(code).filter(|found| found.name("comment").is_none()) {
        let (whole, [text]) = found.extract();
        let between = &code[end..found.get_match().start()];
        line += between.matches('\n').count();
        match (strings.last_mut(), joint.captures(between)) {
            (Some(last), Some(joint)) => {
                last.text.extend(joint.get(1).map(|_| 'u'));
                last.text += &unescaped(text);
            }
            _ => strings.push(InFile {
                text: unescaped(text),
                line: Some(line),
                translations: Vec::new(),
            }),
        }
        line += whole.matches('\n').count();
        end = found.get_match().end();
    }
    // The rest are keys, paths and names.
    strings.retain(|string| string.text.trim().contains(' '));
    strings
}

fn unescaped(text: &str) -> String {
    let escape = regex!(r"\\\r?\n[ \t]*|\\(?:033|x1[bB]|e)\[[0-9;]*m|\\(.)");
    let meaning = |found: &Captures| match found.get(1).map_or("", |it| it.as_str()) {
        "n" | "r" => "\n".to_owned(),
        "t" => "\t".to_owned(),
        itself => itself.to_owned(),
    };
    escape.replace_all(text, meaning).into_owned()
}
