//! `fixbook run`

use std::ffi::OsStr;
use std::io::{self, ErrorKind, Read};

use anyhow::{Context, Result, bail};

use super::Status;
use super::books::{Books, Wants};
use crate::cli::arguments::{Common, Run};
use crate::cli::print::{self, Format, brief, github, markdown};
use crate::cli::threads;
use crate::limits::BRIEF_SITE_SECONDS;
use crate::lookup::answer::{Answer, Match, Related};
use crate::lookup::{self, remote};
use crate::run::{self, Ending};
use crate::scan::{self, Beside};
use crate::text::shell_word;

const INPUT: &str = "the output";
/// What shells give.
const NOT_RUNNABLE: i32 = 126;
const NOT_FOUND: i32 = 127;

pub fn run(common: &Common, options: &Run) -> Result<Status> {
    let (program, arguments) = options.command.split_first().context("give a command")?;
    let mut running = match run::start(program, arguments) {
        Ok(running) => running,
        Err(error) => not_started(common, options, program, &error),
    };
    let is_asked = |ending: &Ending| options.always || ending.has_failed();
    // A program that reads the JSON wants it after a silent failure too.
    let may_be_asked = running.wait_briefly().is_none_or(is_asked)
        && (running.has_output() || common.format == Format::Json);
    let outcome = may_be_asked.then(|| look_up(common, options, &mut running));
    let ending = running.wait();
    if let Some(error) = &ending.lost_output {
        print::aside(&brief::line(&format!("cannot write the command's output: {error}")));
    } else if let Some(outcome) = outcome.filter(|_| is_asked(&ending)) {
        let is_own_failure = ending.has_failed() && !ending.was_cut_off;
        let text = outcome.and_then(|(books, answer)| {
            reply(
                common,
                options,
                &books,
                &if is_own_failure { answer } else { answer.only_matches() },
            )
        });
        let text = text.unwrap_or_else(|error| no_answer(common, &format!("{error:#}")));
        if ending.leaves_line_open && !text.is_empty() {
            print::raw_aside("\n");
        }
        print::raw_aside(&text);
    }
    ending.repeat()
}

fn no_answer(common: &Common, why: &str) -> String {
    let answer = Answer { input: INPUT.into(), error: Some(why.into()), ..Answer::default() };
    let json = print::json_line(&answer).ok().filter(|_| common.format == Format::Json);
    json.unwrap_or_else(|| print::defused(&brief::line(&format!("no answer: {why}"))))
}

/// A book may well know that a program is missing.
fn not_started(common: &Common, options: &Run, program: &OsStr, error: &io::Error) -> ! {
    let (reason, status) = match error.kind() {
        ErrorKind::NotFound => ("command not found".to_owned(), NOT_FOUND),
        _ => (error.to_string(), NOT_RUNNABLE),
    };
    let said = format!("{}: {reason}", program.display());
    print::aside(&brief::line(&said));
    if let Ok((books, answer)) = look_up(common, options, format!("{said}\n").as_bytes())
        && !answer.matches.is_empty()
    {
        print::raw_aside(
            &reply(common, options, &books, &answer.only_matches()).unwrap_or_default(),
        );
    }
    std::process::exit(status)
}

fn look_up(common: &Common, options: &Run, output: impl Read) -> Result<(Books, Answer)> {
    threads::start()?;
    let wants = Wants { seconds: BRIEF_SITE_SECONDS, ..Wants::ANSWERS };
    let mut books = Books::gather(common, &options.books.sites, wants);
    books.ensure_any()?;
    let versions = books.versions(&options.with)?;
    let scanned = scan::scan(output, &books.catalogs, Beside::unexplained())?;
    let mut answer = lookup::answer(&books.catalogs, INPUT, scanned, &versions)?;
    // `diff` and `grep` fail with no error at all, and their output is no question.
    if answer.unexplained.is_empty() {
        answer
            .related
            .retain(|related| matches!(related, Related::Likely(it) if it.grounds.is_some()));
    }
    Ok((books, answer))
}

/// All goes to stderr, since stdout is the command's.
fn reply(common: &Common, options: &Run, books: &Books, answer: &Answer) -> Result<String> {
    let has_cards = answer.cards().next().is_some();
    if common.format == Format::Json {
        return print::json_line(answer);
    }
    if let Some(trouble) = books.trouble().filter(|_| !has_cards) {
        bail!(trouble);
    }
    let mut lines = Vec::from_iter(match common.format {
        Format::Markdown => has_cards.then(|| markdown::comment(answer)),
        _ => brief::text(answer, |found| show_command(common, options, found)),
    });
    if has_cards {
        lines.extend(books.notes.iter().chain(&books.trouble()).map(|note| brief::line(note)));
    }
    let mut text = String::from_iter(lines.iter().map(|line| print::defused(line)));
    if common.format == Format::Github {
        text += &github::annotations(answer);
        github::add_summary(answer).unwrap_or_else(|error| print::error(&error));
    }
    Ok(text)
}

fn show_command(common: &Common, options: &Run, found: &Match) -> String {
    let site = options
        .books
        .sites
        .first()
        .map(|only| found.book.clone().unwrap_or(remote::without_password(only)));
    let book = site.map_or(common.root_option(), |site| format!(" --site {}", shell_word(&site)));
    format!("fixbook show {}{book}", shell_word(&found.id))
}
