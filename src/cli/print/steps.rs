//! The steps of an answer, for a terminal.

use anstyle::Style;

use super::screen::Screen;
use super::{CYAN, DIM, RED, YELLOW, paint};
use crate::book::Products;
use crate::book::records::Verdict;
use crate::book::strings::Strings;
use crate::book::version::Versions;
use crate::lookup::answer::Advice;
use crate::markdown::plain;
use crate::text::{one_line, printable};

pub struct StepWriter<'a> {
    pub screen: &'a mut Screen,
    pub products: &'a Products,
}

impl StepWriter<'_> {
    /// Steps for other versions come last.
    pub fn list(&mut self, heading: &str, steps: &[Advice], mark: &str, style: Style) {
        if steps.is_empty() {
            return;
        }
        self.screen.heading(style, heading);
        let mut steps: Vec<_> = steps.iter().collect();
        steps.sort_by_key(|step| step.applies == Some(false));
        for step in steps {
            self.step(step, 2, &paint(style, mark));
        }
    }

    /// A line for each step that may be for these versions.
    pub fn names(&mut self, heading: &str, steps: &[Advice], mark: &str, style: Style) {
        for (at, step) in steps.iter().filter(|step| step.applies != Some(false)).enumerate() {
            if at == 0 {
                self.screen.heading(style, heading);
            }
            let name = step.title.as_deref().map(plain).or(step.run.clone()).unwrap_or_default();
            let labels = paint(YELLOW, labels(step, self.products));
            self.screen.line(format!(
                "  {} {}{labels}",
                paint(style, mark),
                printable(&one_line(&name))
            ));
            if let Some(danger) = &step.danger {
                self.screen.prose(4, RED, &format!("Danger: {}", plain(danger)));
            }
        }
    }

    fn step(&mut self, step: &Advice, indent: usize, mark: &str) {
        let dimmed_or = |style| if step.applies == Some(false) { DIM } else { style };
        let margin = " ".repeat(indent);
        let inner = indent + 2;
        let title = one_line(&plain(step.title.as_deref().unwrap_or_default()));
        let labels = paint(YELLOW, labels(step, self.products));
        self.screen
            .line(format!("{margin}{mark} {}{labels}", paint(dimmed_or(Style::new()), title)));

        if let Some(danger) = &step.danger {
            self.screen.prose(inner, RED, &format!("Danger: {}", plain(danger)));
        }
        for line in step.run.iter().flat_map(|run| run.lines()) {
            self.screen.line(format!("{margin}    {}", paint(dimmed_or(CYAN), line)));
        }
        if let Some(why) = &step.why {
            self.screen.markdown(inner, DIM, why);
        }
        self.evidence(step, inner);
        for (next, number) in step.then.iter().zip(2..) {
            self.step(next, inner, &format!("{number}."));
        }
    }

    fn evidence(&mut self, step: &Advice, indent: usize) {
        for runs in step.evidence.chunk_by(|a, b| a.date == b.date && a.outcome == b.outcome) {
            let versions: Vec<_> = runs.iter().map(|run| self.with(&run.with)).collect();
            let when = format!("on {}{}.", runs[0].date, versions.join(", and"));
            match runs[0].outcome {
                Verdict::Confirmed => self.screen.prose(indent, DIM, &format!("Ran {when}")),
                Verdict::Inconclusive => {}
                Verdict::Contradicted => {
                    self.screen.prose(indent, RED, &format!("Contradicted by a run {when}"));
                }
            }
        }
        if let Some(verified) = &step.verified {
            let by = verified.by.as_ref().map(|by| format!(" by {by}")).unwrap_or_default();
            let on = verified.date.as_ref().map(|date| format!(" on {date}")).unwrap_or_default();
            let with = self.with(&verified.with);
            self.screen.prose(indent, DIM, &format!("Vouched for{by}{on}{with}."));
        }
    }

    fn with(&self, versions: &Versions) -> String {
        if versions.is_empty() {
            String::new()
        } else {
            format!(" with {}", self.products.list(versions, Strings::english()))
        }
    }
}

/// Where a step holds, for the end of its title.
pub fn labels(step: &Advice, products: &Products) -> String {
    let when = step.when.iter().map(|when| products.describe_when(when, Strings::english()));
    let labels = when
        .chain((step.applies == Some(false)).then(|| "not your version".to_owned()))
        .chain(step.workaround.then(|| "workaround".to_owned()));
    labels.map(|label| format!(" [{label}]")).collect()
}
