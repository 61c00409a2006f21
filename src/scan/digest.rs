//! The lines of a paste that the ranker reads: all of a report, and the failures at the end of a log.

use super::template;
use crate::limits::{RANKED_LINES, REPORT_LINES};
use crate::matcher::findings::Claim;
use crate::matcher::passage::PasteLine;
use crate::matcher::rules::NUMBERS;
use crate::output::Reading;
use crate::output::kinds::Kind;
use crate::rank::InputLine;

/// A report says what it is about in its first lines.
const OPENING_LINES: usize = 10;

/// `lines` has one for each line of the reading, which ends the paste. What a match accounts for is left out.
pub fn lines(reading: &Reading, lines: &[PasteLine], claims: &[Claim]) -> Vec<InputLine> {
    let last = lines.iter().map(|line| line.number).max().unwrap_or(0);
    let is_report = last <= REPORT_LINES;
    let mut is_failure = Vec::from_iter(reading.lines.iter().map(|line| line.kind.is_failure()));
    for statement in reading.statements.iter().filter(|one| one.kind.is_failure()) {
        is_failure[statement.telling] = true;
    }
    let is_template = if is_report { template::lines(&reading.lines) } else { Vec::new() };
    let is_wanted = |&at: &usize| {
        let number = lines[at].number;
        // The last passage is sure to have no more of a log than that.
        let is_late = number + NUMBERS.paste.least_margin_lines > last;
        !matches!(reading.lines[at].kind, Kind::Blank | Kind::Rule)
            && if is_report { !is_template[at] } else { is_late && is_failure[at] }
            && !claims.iter().any(|claim| claim.touches([number; 2], 0))
    };
    let mut kept = Vec::from_iter((0..lines.len()).filter(is_wanted).enumerate());
    kept.sort_by_key(|&(place, at)| (place >= OPENING_LINES, !is_failure[at], usize::MAX - at));
    kept.truncate(RANKED_LINES);
    kept.sort_unstable();
    let line = |(_, at): (usize, usize)| InputLine {
        number: lines[at].number,
        text: reading.lines[at].text.to_owned(),
        is_failure: is_failure[at],
    };
    kept.into_iter().map(line).collect()
}
