//! Tables. One that Markdown cannot hold becomes its cells, one below another.

use scraper::ElementRef;

use super::content::is_chrome;
use super::inline::Inline;
use super::{Converter, code, selector};

/// No table for people has a cell that spans more.
const WIDEST_CELL: usize = 20;

impl Converter {
    pub fn table(&mut self, table: ElementRef) -> String {
        let groups = table.child_elements().filter(|part| part.value().name() != "caption");
        let rows: Vec<_> = groups.flat_map(|group| group.child_elements()).collect();
        let has_lines =
            table.select(selector!("pre")).any(|pre| code::text(pre).trim().contains('\n'));
        let is_nested = table.select(selector!("table, h1, h2, h3, h4")).next().is_some();
        if rows.len() < 2 || has_lines || is_nested {
            return self.blocks(table).join("\n\n");
        }
        let has_head = rows[0].child_elements().all(|cell| cell.value().name() == "th");
        let mut rows: Vec<_> = rows.into_iter().map(|row| self.row(row)).collect();
        let width = rows.iter().map(Vec::len).max().unwrap_or(0).max(1);
        if !has_head {
            rows.insert(0, Vec::new());
        }
        rows[0].resize(width, String::new());
        rows.insert(1, vec!["---".to_owned(); width]);
        let lines: Vec<_> = rows.iter().map(|cells| format!("| {} |", cells.join(" | "))).collect();
        let captions = table.child_elements().filter(|part| part.value().name() == "caption");
        let captions: String = captions.map(|caption| self.bold_line(caption) + "\n\n").collect();
        captions + &lines.join("\n")
    }

    fn row(&mut self, row: ElementRef) -> Vec<String> {
        let mut cells = Vec::new();
        for cell in row.child_elements().filter(|cell| !is_chrome(*cell)) {
            cells.push(self.one_line(cell, Inline::default()).replace('|', "\\|"));
            let span = cell.attr("colspan").and_then(|span| span.parse().ok()).unwrap_or(1usize);
            cells.resize(cells.len() + span.clamp(1, WIDEST_CELL) - 1, String::new());
        }
        cells
    }
}
