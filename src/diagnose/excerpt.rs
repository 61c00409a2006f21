//! The lines that belong to an error.

use super::weights::WEIGHTS;
use crate::limits::ERROR_LINES;
use crate::output::kinds::{Kind, ReadLine};
use crate::text::regex;

/// Python's last frame, its source and its marks stand within so many lines above the error.
const FRAME_LINES: usize = 3;

/// The positions of the first and the last line.
pub fn excerpt(lines: &[ReadLine], at: usize) -> [usize; 2] {
    let first = first_line(lines, at);
    let rule = first.checked_sub(1).map(|above| lines[above].text).filter(|text| is_rule(text));
    let is_closed = |rule| lines[at + 1..].iter().take(WEIGHTS.block_lines).any(|l| l.text == rule);
    let is_block = lines[at].sign != Kind::Test && rule.is_some_and(is_closed);
    let mut last = at;
    for next in at + 1..lines.len().min(first + ERROR_LINES) {
        if lines[next].sign == Kind::Blank {
            continue;
        }
        if is_rule(lines[next].text) || !(is_block || belongs(lines, next, at)) {
            break;
        }
        last = next;
    }
    [first, last]
}

/// A sentence may have begun above, and Python prints its frames before the error.
fn first_line(lines: &[ReadLine], at: usize) -> usize {
    let error = &lines[at];
    let has_frames =
        lines[at.saturating_sub(FRAME_LINES)..at].iter().any(is_frame) && !is_frame(error);
    let mut first = at;
    while first > 0 && at - first < WEIGHTS.lines_above {
        let above = &lines[first - 1];
        let is_trace = has_frames && (indent(above) > indent(error) || above.sign == Kind::Detail);
        if !is_trace && !is_wrapped(above, &lines[first]) {
            break;
        }
        first -= 1;
    }
    first
}

/// Whether the line at `next` goes on with the error at `at`.
fn belongs(lines: &[ReadLine], next: usize, at: usize) -> bool {
    let (line, error) = (&lines[next], &lines[at]);
    match line.sign {
        Kind::Step
        | Kind::JobFailed
        | Kind::JobPassed
        | Kind::Cleanup
        | Kind::Passed
        | Kind::Calm => return false,
        Kind::Detail => return !line.text.starts_with("Traceback"),
        _ => {}
    }
    let mark =
        ["E  ", "npm ERR!", "npm error"].into_iter().find(|mark| error.text.starts_with(mark));
    if let Some(mark) = mark.filter(|_| error.sign != Kind::Closing) {
        return line.text.starts_with(mark);
    }
    let is_led_to = next == at + 1 && error.text.ends_with(':') && line.sign != Kind::Closing;
    indent(line) > indent(error) || is_led_to || is_wrapped(&lines[next - 1], line)
}

fn is_wrapped(above: &ReadLine, line: &ReadLine) -> bool {
    !matches!(line.sign, Kind::Step | Kind::Closing) && is_one_sentence(above.text, line.text)
}

pub fn is_one_sentence(above: &str, below: &str) -> bool {
    above.chars().count() >= WEIGHTS.wrapped_characters
        && regex!("^[a-z']+[,.]?(?: |$)").is_match(below)
        && regex!("(?:^| )[A-Za-z']+,?$").is_match(above)
}

fn is_rule(text: &str) -> bool {
    text.len() >= 8 && text.bytes().all(|byte| b"-=*_#~".contains(&byte))
}

fn is_frame(line: &ReadLine) -> bool {
    line.text[indent(line)..].starts_with("File \"")
}

fn indent(line: &ReadLine) -> usize {
    line.text.len() - line.text.trim_start_matches([' ', '\t']).len()
}
