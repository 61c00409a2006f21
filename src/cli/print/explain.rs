//! `lookup --explain`: which words of which line counted, for and against, and which rule decided.

use super::answer::{quoted_line, sentence};
use super::screen::Screen;
use super::{BOLD, DIM, paint};
use crate::lookup::answer::Answer;
use crate::matcher::findings::{Grounds, Overruled};
use crate::matcher::pattern::Need;
use crate::matcher::quotes::Quote;

pub fn text(answer: &Answer) -> String {
    let mut screen = Screen::default();
    for found in answer.matches.iter().chain(answer.likely()) {
        let level = if found.likely { "likely" } else { "a match" };
        screen.heading(BOLD, &format!("Why {} is {level}", found.id));
        grounds(&mut screen, &found.quotes, &found.grounds);
    }
    for suggestion in answer.suggestions() {
        screen.heading(BOLD, &format!("Why {} is only a suggestion", suggestion.id));
        match &suggestion.miss {
            Some(miss) => grounds(&mut screen, &miss.quotes, &miss.grounds),
            None => screen.prose(2, DIM, "It shares some words with the paste, but no message."),
        }
    }
    if answer.matches.is_empty() && answer.related.is_empty() {
        screen.line(paint(DIM, "\nNo entry shares a stretch of words with the paste."));
    }
    screen.finish()
}

fn grounds(screen: &mut Screen, quotes: &[Quote], grounds: &Grounds) {
    let Grounds { judgement, words, differences, overruled } = grounds;
    let digits = quotes.last().map_or(1, |quote| quote.number.to_string().len());
    for quote in quotes {
        screen.line(quoted_line(quote, digits));
    }
    let mut lines = vec![
        format!("For, {} of {}: {}", judgement.found, judgement.total, words.join(" ")),
        format!("Against, {}.", judgement.against),
    ];
    for difference in differences {
        lines[1] = format!("{} {}", lines[1], sentence(difference));
    }
    lines.push(match judgement.rule.map(|rule| rule.describe()) {
        Some((name, meaning)) => format!("Rule `{name}`: {meaning}."),
        None if judgement.lacks == Need::Subject => {
            "No rule holds: the paste lacks a name that the entry is about.".to_owned()
        }
        None => "No rule holds.".to_owned(),
    });
    lines.extend(overruled.map(|overruled| match overruled {
        Overruled::Phrase => {
            "But a `with` phrase is missing, or an `unless` phrase is near.".into()
        }
        Overruled::Rival => "But another entry fits these lines better.".into(),
    }));
    for line in lines {
        screen.prose(2, anstyle::Style::new(), &line);
    }
}
