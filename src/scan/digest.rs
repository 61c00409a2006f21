//! The lines of a paste that the ranker reads: all of a report, and the last failures of a log.

use super::template;
use crate::limits::{RANKED_LINES, REPORT_LINES};
use crate::matcher::findings::Claim;
use crate::matcher::passage::PasteLine;
use crate::output::Reading;
use crate::output::kinds::Kind;
use crate::rank::InputLine;

/// A report says what it is about in its first lines.
const OPENING_LINES: usize = 10;

/// Adds a passage's lines, without what a match accounts for. `lines` has one for each line of the reading.
pub fn extend(
    digest: &mut Vec<InputLine>,
    reading: &Reading,
    lines: &[PasteLine],
    claims: &[Claim],
) {
    let is_report = lines.iter().all(|line| line.number <= REPORT_LINES);
    let mut is_failure = Vec::from_iter(reading.lines.iter().map(|line| line.kind.is_failure()));
    for statement in reading.statements.iter().filter(|one| one.kind.is_failure()) {
        is_failure[statement.telling] = true;
    }
    let is_template = if is_report { template::lines(&reading.lines) } else { Vec::new() };
    let is_wanted = |&at: &usize| {
        let PasteLine { number, own, .. } = lines[at];
        own && !matches!(reading.lines[at].kind, Kind::Blank | Kind::Rule)
            && if is_report { !is_template[at] } else { is_failure[at] }
            && !claims.iter().any(|claim| claim.touches([number; 2], 0))
    };
    let mut kept = Vec::from_iter((0..lines.len()).filter(is_wanted).enumerate());
    kept.sort_by_key(|&(place, at)| {
        (place >= OPENING_LINES || !is_report, !is_failure[at], usize::MAX - at)
    });
    kept.truncate(RANKED_LINES);
    kept.sort_unstable();
    let line = |(_, at): (usize, usize)| InputLine {
        number: lines[at].number,
        text: reading.lines[at].text.to_owned(),
        is_failure: is_failure[at],
    };
    digest.extend(kept.into_iter().map(line));
    digest.drain(..digest.len().saturating_sub(RANKED_LINES));
}
