//! The rows of `src/output/table.txt`, by the cases of `tests/output.json`, which has one for each row
//! in the table's order. The browser's tests read them too.

use fixbook::output::kinds::Kind;
use fixbook::output::table::{self, Section, Table};
use serde::Deserialize;

#[derive(Deserialize)]
struct Case {
    section: Section,
    hit: String,
    miss: String,
}

fn cases() -> Vec<Case> {
    serde_json::from_str(include_str!("../output.json")).unwrap()
}

fn fits(table: &mut Table, section: Section, line: &str) -> bool {
    let (stamps, _) = table.split(line);
    match section {
        Section::Stamp => !stamps.is_empty(),
        Section::Process => table.process(stamps).is_some(),
        Section::Prefix => !table.prefix(line).is_empty(),
        Section::Prompt => table.kinds(&[line]) == [Kind::Command],
        Section::Kind(kind) => table.kinds(&[line]) == [kind],
    }
}

#[test]
fn each_hit_fits_its_section_and_no_near_miss_does() {
    let mut table = Table::new(&table::rows());
    let mut wrong = Vec::new();
    for Case { section, hit, miss } in cases() {
        for (line, should_fit) in [(hit, true), (miss, false)] {
            if fits(&mut table, section, &line) != should_fit {
                wrong.push(format!("{section:?}: {line}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn each_row_has_a_hit_that_is_lost_without_it() {
    let (rows, cases) = (table::rows(), cases());
    assert_eq!(
        Vec::from_iter(cases.iter().map(|case| case.section)),
        Vec::from_iter(rows.iter().map(|row| row.0))
    );
    let is_spare = |&(at, case): &(usize, &Case)| {
        let others = [&rows[..at], &rows[at + 1..]].concat();
        fits(&mut Table::new(&others), case.section, &case.hit)
    };
    let spare = Vec::from_iter(cases.iter().enumerate().filter(is_spare).map(|(at, _)| rows[at].1));
    assert!(spare.is_empty(), "{spare:#?}");
}
