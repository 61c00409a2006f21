//! What one test runs, with its placeholders filled in.

use super::Trial;
use super::shell::STEP_IS_OVER;
use crate::book::records::Kind;
use crate::book::shell::commands;
use crate::book::version::Versions;
use crate::book::{Entry, Reproduce, Step, Test};
use crate::placeholder::{Values, fill, named};
use crate::text::regex;

#[derive(Clone)]
pub struct Script<'a> {
    pub kind: Kind,
    pub setup: String,
    pub fails_with: Option<&'a str>,
    pub error_has_status_127: bool,
    /// The failing command, if the test must first run that to learn its own values.
    pub first_fails: Option<String>,
    /// With the placeholders of `values` still in them.
    commands: String,
    /// Those that the commands take from the message.
    values: Values,
}

impl<'a> Script<'a> {
    pub fn reproducing(reproduce: &Reproduce) -> Self {
        let filled = |code: &str| fill(&commands(code, "sh"), &given(reproduce));
        Self {
            kind: Kind::Reproduce,
            setup: filled(reproduce.setup.as_deref().unwrap_or_default()),
            fails_with: None,
            commands: filled(&reproduce.run),
            values: Values::new(),
            error_has_status_127: false,
            first_fails: None,
        }
    }

    /// Or why the step cannot be run. `first` is the test that reproduced the error.
    pub fn testing(
        entry: &Entry,
        reproduce: &Reproduce,
        step: &'a Step,
        kind: Kind,
        first: &Trial,
        versions: &Versions,
    ) -> Result<Self, String> {
        let applies = |step: &&Step| step.applies(versions) != Some(false);
        let typed: Vec<_> =
            step.sequence().into_iter().filter(applies).filter_map(Step::commands).collect();
        let is_remark = |line: &str| line.trim().is_empty() || line.trim_start().starts_with('#');
        if typed.iter().flat_map(|commands| commands.lines()).all(is_remark) {
            return Err("the step has no shell command".into());
        }
        let typed = typed.join("\n");
        let given = given(reproduce);
        let is_known = |name: &&str| given.contains_key(*name) || first.values.contains_key(*name);
        let of_message =
            named(&typed, &entry.placeholder_names()).into_iter().map(|(_, name)| name);
        if let Some(name) = of_message.chain(blanks(&typed)).find(|name| !is_known(name)) {
            return Err(format!(
                "the error's output gave no usable value for <{name}>, so it is unfilled; give one in `reproduce.values`"
            ));
        }
        let mut values = first.values.clone();
        values.retain(|name, _| !given.contains_key(name) && typed.contains(&format!("<{name}>")));
        let reproducing = Self::reproducing(reproduce);
        let mut commands = fill(&typed, &given);
        if step.test == Some(Test::Before) {
            commands.extend(["\n", STEP_IS_OVER, &reproducing.commands]);
        }
        let fails_with = step.fails_with.as_deref();
        let error_has_status_127 = first.has_status_127;
        Ok(Self { kind, fails_with, error_has_status_127, commands, values, ..reproducing })
    }

    pub fn uses_values(&self) -> bool {
        !self.values.is_empty()
    }

    pub fn commands(&self) -> String {
        fill(&self.commands, &self.values)
    }

    /// Each run has a folder of its own, so a path from another run is moved to this one's.
    pub fn moved(&self, from: &str, to: &str) -> Self {
        let moved = |(name, value): (&String, &String)| (name.clone(), value.replace(from, to));
        Self { values: self.values.iter().map(moved).collect(), ..self.clone() }
    }

    /// With the values of another message, if that has them all.
    pub fn with_values(&self, now: &Values) -> Option<Self> {
        let value = |name: &String| Some((name.clone(), now.get(name)?.clone()));
        Some(Self { values: self.values.keys().map(value).collect::<Option<_>>()?, ..self.clone() })
    }

    /// A name whose value was filled in, and is another in the message `now`.
    pub fn stale_value(&self, now: &Values) -> Option<&str> {
        let is_stale =
            |(name, value): &(&String, &String)| now.get(*name).is_some_and(|now| now != *value);
        self.values.iter().find(is_stale).map(|(name, _)| name.as_str())
    }
}

fn given(reproduce: &Reproduce) -> Values {
    reproduce.values.iter().map(|(name, value)| (name.clone(), value.to_string())).collect()
}

/// The names in brackets that a reader would replace: not a tag, a type or a C++ header.
fn blanks(commands: &str) -> impl Iterator<Item = &str> {
    let found = regex!(r"(include *|[A-Za-z]{2})?<([a-z][a-z0-9_-]*)>").captures_iter(commands);
    let names = found.filter(|found| found.get(1).is_none()).filter_map(|found| found.get(2));
    names.map(|name| name.as_str()).filter(|name| !commands.contains(&format!("</{name}>")))
}
