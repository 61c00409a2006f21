//! `fixbook lookup`

use std::collections::HashSet;
use std::io::{self, ErrorKind, Read};

use anyhow::{Context, Result, anyhow, ensure};

use super::Status;
use super::books::{Books, Wants};
use super::inputs::{self, Input, STDIN};
use crate::book::version::Versions;
use crate::cli::arguments::{Common, Lookup};
use crate::cli::print::{self, BOLD, Format, github, markdown, paint};
use crate::cli::stdin::{self, Pauses};
use crate::encoding::NOT_UTF8;
use crate::lookup::answer::Answer;
use crate::lookup::{self, Catalog};
use crate::output::lines::LineReader;
use crate::scan::{self, Beside, Stream};

/// Answers one input after another.
struct Answering<'a> {
    books: &'a [Catalog],
    versions: Vec<Versions>,
    format: Format,
    explains: bool,
    /// The name of the only input, which needs no heading.
    only_input: Option<String>,
    has_printed: bool,
    has_match: bool,
    has_unreadable_input: bool,
    /// For `--format markdown`, whose one comment covers all inputs.
    comment: Answer,
}

pub fn run(common: &Common, options: &Lookup) -> Result<Status> {
    let mut books = Books::gather(common, &options.books.sites, Wants::ANSWERS).reported()?;
    let versions = books.versions(&options.with)?;
    books.notes.iter().for_each(print::note);
    let inputs = inputs::of(options);
    let mut answering = Answering {
        books: &books.catalogs,
        versions,
        format: common.format,
        explains: options.explain,
        only_input: inputs.first().filter(|_| inputs.len() == 1).map(Input::name),
        has_printed: false,
        has_match: false,
        has_unreadable_input: false,
        comment: Answer::default(),
    };
    if options.follow {
        ensure!(
            matches!(inputs[..], [Input::Stdin]),
            "--follow reads stdin, as in `tail -f job.log | fixbook lookup --follow`"
        );
        answering.follow()?;
    } else {
        let mut outcome = Ok(());
        for input in &inputs {
            input.visit(&mut |name, log| {
                if outcome.is_ok() {
                    outcome = answering.answer(name, log);
                }
            });
        }
        outcome?;
    }
    if common.format == Format::Markdown && answering.has_printed {
        print::result(&markdown::comment(&answering.comment))?;
    }
    Ok(if answering.has_unreadable_input || (!answering.has_match && books.are_incomplete()) {
        Status::Trouble
    } else if answering.has_match {
        Status::Success
    } else {
        Status::Failure
    })
}

impl Answering<'_> {
    fn answer(&mut self, name: &str, log: io::Result<&mut dyn Read>) -> Result<()> {
        let answer = match log.and_then(|log| scan::scan(log, self.books, Beside::unexplained())) {
            Ok(scanned) => lookup::answer(self.books, name, scanned, &self.versions)?,
            Err(error) => {
                let error = Some(format!("cannot read {name}: {error}"));
                Answer { input: name.to_owned(), error, ..Answer::default() }
            }
        };
        self.print(answer)
    }

    /// Prints each problem once: at a pause of the input, or at its end.
    fn follow(&mut self) -> Result<()> {
        stdin::announce();
        let mut lines =
            LineReader::new(stdin::endless(Pauses::Reported).context("cannot follow stdin")?);
        let mut stream = Stream::new(self.books, Beside::unexplained());
        let mut seen = HashSet::new();
        let mut keep_new = |answer: &mut Answer| {
            answer.matches.retain(|found| seen.insert((found.book.clone(), found.id.clone())));
        };
        while let Err(error) = stream.read(&mut lines) {
            ensure!(error.kind() == ErrorKind::WouldBlock, "cannot read stdin: {error}");
            let mut answer = lookup::answer(self.books, STDIN, stream.so_far()?, &self.versions)?;
            keep_new(&mut answer);
            if !answer.matches.is_empty() {
                self.print(Answer { related: Vec::new(), ..answer })?;
            }
        }
        let mut answer = lookup::answer(self.books, STDIN, stream.finish(&lines)?, &self.versions)?;
        keep_new(&mut answer);
        answer.follows_matches = self.has_match;
        if self.has_match {
            answer.related.retain(|related| related.is_likely());
        }
        let has_news = !(answer.matches.is_empty()
            && answer.related.is_empty()
            && answer.unexplained.is_empty());
        if has_news || !self.has_match {
            self.print(answer)?;
        }
        Ok(())
    }

    fn print(&mut self, answer: Answer) -> Result<()> {
        if let Some(error) = &answer.error {
            self.has_unreadable_input = true;
            print::error(&anyhow!("{error}"));
            return if self.format == Format::Json { print::json(&answer) } else { Ok(()) };
        }
        if answer.is_not_utf8 {
            print::note(format!("{}: {NOT_UTF8}", answer.input));
        }
        self.has_match |= !answer.matches.is_empty();
        let gap = if std::mem::replace(&mut self.has_printed, true) { "\n" } else { "" };
        match self.format {
            Format::Text => {
                let heading = match self.only_input.as_ref() == Some(&answer.input) {
                    true => String::new(),
                    false => paint(BOLD, format!("==> {} <==", answer.input)) + "\n\n",
                };
                print::result(&format!("{gap}{heading}{}", print::answer::text(&answer)))?;
            }
            Format::Json => {
                answer
                    .note
                    .iter()
                    .for_each(|note| print::note(format!("{}: {note}", answer.input)));
                print::json(&answer)?;
            }
            Format::Github => github::print(&answer)?,
            Format::Markdown => {}
        }
        if self.explains {
            print::explanation(&print::explain::text(&answer), self.format)?;
        }
        if self.format == Format::Markdown {
            self.comment.add_entries(answer);
        }
        Ok(())
    }
}
