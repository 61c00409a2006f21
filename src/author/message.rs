//! Finds the message in what a terminal printed, and drops what is not part of it.

use crate::diagnose::Unexplained;
use crate::limits::{NEW_LINE_BYTES, NEW_MESSAGE_BYTES};
use crate::lookup::Catalog;
use crate::output::alarm::is_alarming;
use crate::output::clean::{clean_text, process_label};
use crate::output::kinds::{Kind, sign};
use crate::scan::{self, Beside};
use crate::text::{is_rule, regex};

/// Output of more lines than this is a log with a message in it, not a message.
const WHOLE_LINES: usize = 30;
/// A message opens with its error, or with at most so many plain lines that lead to it.
const LEADING_LINES: usize = 1;

/// Without the stamps that launchers, CI systems, loggers and quoting put before a line.
pub fn without_prefix(mut line: &str) -> &str {
    let stamp = regex!(concat!(
        r"^(?: *>+(?: |$)|##\[[a-z]+\]|<std(?:out|err)>:|#[0-9]+ [0-9]+\.[0-9]+ |\[ *[0-9]+\.[0-9]+\] ?",
        r"|\[?[0-9]{2,4}[-/][0-9]{2}[-/][0-9]{2,4}[T ][0-9]{2}:[0-9]{2}[0-9:.,]*(?:Z| ?[+-][0-9:]{4,5}| UTC)?\]?:?(?: |$)",
        r"|\[?[0-9]{2}:[0-9]{2}:[0-9]{2}[0-9.,]*\]?:?(?: |$)",
        r"|[A-Z][a-z]{2} [ 0-9][0-9] [0-9]{2}:[0-9]{2}:[0-9]{2} \S+ \S+: )"
    ));
    loop {
        let unlabelled =
            process_label(line).and_then(|label| line.trim_start_matches(' ').strip_prefix(label));
        line = match (unlabelled, stamp.find(line)) {
            (Some(rest), _) => {
                rest.strip_prefix(": ").or(rest.strip_prefix([' ', ':'])).unwrap_or(rest)
            }
            (None, Some(stamp)) => &line[stamp.end()..],
            (None, None) => return line,
        };
    }
}

pub struct Extract {
    pub message: String,
    /// The output had more in it than the message.
    pub is_part: bool,
}

pub fn extract(output: &str) -> Extract {
    let cleaned = clean_text(output);
    // Every process prints the same, so where they repeat each other the first one speaks for all.
    let first_label = cleaned
        .lines()
        .filter(|line| is_alarming(line))
        .chain(cleaned.lines())
        .find_map(process_label);
    let of_first = |line: &&str| process_label(line).is_none_or(|label| Some(label) == first_label);
    let lines = cleaned.lines().filter(of_first).map(|line| without_prefix(line).trim_end());
    let is_prompt = |line: &&str| {
        regex!(r"^(?:\$|❯|\[?[\w.-]+@[\w.-]+[: ][^$#]*[$#]|PS [A-Z]:\S*>) ").is_match(line)
    };
    let lines: Vec<_> = lines.filter(|line| !is_prompt(line)).collect();

    let lines = without_surroundings(lines);

    let blocks: Vec<_> = lines
        .split(|line| is_rule(line))
        .filter(|block| block.iter().any(|line| !line.is_empty()))
        .collect();
    let is_long = lines.iter().filter(|line| !line.is_empty()).count() > WHOLE_LINES;
    let between_rules = lines.split(|line| is_rule(line)).skip(1).collect::<Vec<_>>();
    let ruled = between_rules.split_last().and_then(|(_, closed)| {
        closed.iter().find(|block| {
            blocks.contains(block) && (!is_long || block.iter().any(|line| is_alarming(line)))
        })
    });
    let is_log = is_long || lines.iter().any(|line| tells_of_a_job(line));
    let is_late = |error: &Unexplained| ruled.is_none() && follows_other_output(error, &lines);
    let cause = cause(output).filter(|error| is_log || is_late(error)).map(without_frames);
    let chosen = match (ruled, &cause) {
        (Some(block), None) => block.to_vec(),
        // An excerpt may be only the start of its block.
        (Some(block), Some(cause)) if cause.lines().all(|line| block.contains(&line)) => {
            block.to_vec()
        }
        (_, Some(cause)) => without_surroundings(cause.lines().collect()),
        (None, None) if is_long => {
            Vec::from_iter(lines.iter().copied().rfind(|line| !line.is_empty()))
        }
        (None, None) => blocks.concat(),
    };
    let is_part = chosen.iter().filter(|line| !line.is_empty()).count()
        < blocks.concat().iter().filter(|line| !line.is_empty()).count();

    let shortened: Vec<_> = chosen
        .iter()
        .filter(|line| !is_rule(line))
        .map(|line| whole_words(line, NEW_LINE_BYTES))
        .collect();
    let message = textwrap::dedent(&shortened.join("\n"));
    Extract { message: whole_words(message.trim(), NEW_MESSAGE_BYTES).to_owned(), is_part }
}

fn tells_of_a_job(line: &str) -> bool {
    matches!(sign(line), Kind::Step | Kind::Passed | Kind::JobFailed | Kind::Cleanup)
}

/// Lines with a label, such as `hint:`, are a part of the message that they precede.
fn follows_other_output(error: &Unexplained, lines: &[&str]) -> bool {
    let telling = error.text.lines().nth(error.position).unwrap_or_default().trim();
    let Some(at) = lines.iter().position(|line| line.trim() == telling) else { return false };
    let plain = lines[..at].iter().filter(|line| !regex!("^[A-Za-z]+: ").is_match(line));
    error.sign.is_strong() && plain.count() > LEADING_LINES
}

/// The excerpt that a lookup would show as the unknown error.
fn cause(log: &str) -> Option<Unexplained> {
    let scanned = scan::scan::<Catalog>(log.as_bytes(), &[], Beside::unexplained()).ok()?;
    scanned.unexplained.into_iter().next()
}

/// Python prints them above its error.
fn without_frames(error: Unexplained) -> String {
    let is_frame = |&(at, line): &(usize, &str)| {
        at < error.position && (line.starts_with(' ') || line.starts_with("Traceback"))
    };
    Vec::from_iter(error.text.lines().enumerate().skip_while(is_frame).map(|(_, line)| line))
        .join("\n")
}

/// Without what tools print around every error, or what is the user's own: stack frames, excerpts
/// of source, closing lines, and the command that a build echoed.
fn without_surroundings(mut lines: Vec<&str>) -> Vec<&str> {
    if let Some(start) = lines.iter().rposition(|line| line.starts_with("Traceback (most")) {
        let frames = lines[start + 1..].iter().take_while(|line| line.starts_with(' ')).count();
        lines.drain(..(start + 1 + frames).min(lines.len() - 1));
    }
    let surrounding = regex!(concat!(
        r"^\s*(?:[0-9]* +\|(?: |$)|--> \S+:[0-9]|#[0-9]+ +0x|\.\.\. [0-9]+ more$)|^\s+at (?:\S+ ?(?:\[.*\] )?\(.*\)|\S+:[0-9]+)",
        r"|^(?:collect2: error: ld returned|g?make(?:\[[0-9]+\])?: |ninja: build stopped|compilation terminated|[0-9]+ errors? generated",
        r"|error: (?:aborting due to|could not compile)|For more information about|npm (?:ERR!|error) A complete log|\S+: [Ii]n (?:member )?function)"
    ));
    if lines.iter().any(|line| is_alarming(line) && !surrounding.is_match(line)) {
        lines.retain(|line| !surrounding.is_match(line));
    }
    let first = lines.iter().position(|line| is_alarming(line) || is_rule(line));
    if let Some(first) = first.filter(|&first| {
        lines[..first].iter().all(|line| regex!(r"^[a-z/.]\S* (?:.* )?-").is_match(line))
    }) {
        lines.drain(..first);
    }
    lines
}

fn whole_words(text: &str, bytes: usize) -> &str {
    let cut = &text[..text.floor_char_boundary(bytes)];
    if cut.len() == text.len() {
        text
    } else {
        cut.rsplit_once(char::is_whitespace).map_or(cut, |(words, _)| words)
    }
}
