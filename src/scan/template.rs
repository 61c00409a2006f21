//! The lines of an issue that every issue of its project has: the template's own, and a dump of the
//! reporter's environment.

use crate::output::Line;
use crate::text::regex;

/// So many lines in a row that each give a name a value are a dump.
const DUMP_LINES: usize = 3;

/// For each line, whether it is one of those. An error never is, and nor is the title.
pub fn lines(lines: &[Line]) -> Vec<bool> {
    let heading = regex!(r"^ *(?:#{1,6} |\*\*[^*].*\*\*(?::|[ :.?]*$))");
    let environment = regex!(r"(?i)environment|version|system|platform|setup|\binfo\b|\bos\b");
    let frame = regex!(r"^\s*(?:```|~~~|[-*] \[[ xX]\]|_No response_|</?(?:details|summary))");
    let (mut in_comment, mut in_fence, mut in_environment) = (false, false, false);
    let mut marks = Vec::new();
    for (at, Line { text, kind, .. }) in lines.iter().enumerate() {
        let is_comment = in_comment || (!in_fence && text.trim_start().starts_with("<!--"));
        in_comment = is_comment && !text.contains("-->");
        in_fence ^= !is_comment && regex!(r"^\s*(?:```|~~~)").is_match(text);
        let prompt = heading.find(text).filter(|_| at > 0 && !in_fence && !is_comment);
        if prompt.is_some() {
            in_environment = environment.is_match(text);
        }
        // A prompt in bold may have its answer on the same line.
        let is_prompt = prompt.is_some_and(|found| text.contains('#') || found.end() == text.len());
        let is_aside = is_prompt || (in_environment && !in_fence);
        marks.push(is_comment || frame.is_match(text) || (is_aside && !kind.is_strong()));
    }

    let setting =
        regex!(r"^\s*(?:\||[-*]? *[^\s:=][^:=]{0,40}(?::$|(?::\s|=)\s*\S+(?: \S+){0,5}$))");
    let is_setting =
        |line: &Line| !line.kind.is_failure() && setting.is_match(line.text.trim_end());
    let settings = Vec::from_iter(lines.iter().map(is_setting));
    for (at, run) in settings.windows(DUMP_LINES).enumerate() {
        if !run.contains(&false) {
            marks[at..at + DUMP_LINES].fill(true);
        }
    }
    marks
}
