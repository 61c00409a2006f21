//! `lookup --explain`: which words of which line counted, for and against, and which rule or
//! signals decided. `tools/fit_ranker.py` reads the signals here.

use super::answer::{quoted_line, sentence};
use super::screen::Screen;
use super::{BOLD, DIM, paint};
use crate::lookup::answer::Answer;
use crate::matcher::findings::{Grounds, Overruled};
use crate::matcher::quotes::Quote;
use crate::rank::Odds;
use crate::rank::model::MODEL;

pub fn text(answer: &Answer) -> String {
    let mut screen = Screen::default();
    for found in answer.cards() {
        let level = if found.likely { "likely" } else { "a match" };
        screen.heading(BOLD, &format!("Why {} is {level}", found.id));
        found.grounds.iter().for_each(|aligned| grounds(&mut screen, &found.quotes, aligned));
        found.odds.iter().for_each(|odds| signals(&mut screen, odds));
    }
    for suggestion in answer.suggestions() {
        screen.heading(BOLD, &format!("Why {} is only a suggestion", suggestion.id));
        suggestion.miss.iter().for_each(|miss| grounds(&mut screen, &miss.quotes, &miss.grounds));
        signals(&mut screen, &suggestion.odds);
    }
    if answer.matches.is_empty() && answer.related.is_empty() {
        screen.line(paint(DIM, "\nNo entry shares a stretch of words with the paste."));
    }
    screen.finish()
}

fn signals(screen: &mut Screen, Odds { probability, values }: &Odds) {
    screen.line(format!(
        "  Probability {probability:.2}; likely from {:.2}. Its signals:",
        MODEL.likely
    ));
    for (signal, value) in MODEL.with(values).filter(|(_, value)| *value != 0.0) {
        let product = format!("{value:6.3} × {:5.2}", signal.weight);
        screen.line(format!("    {:12} {product}  {}", signal.name, paint(DIM, signal.meaning)));
    }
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
        None => "No rule makes it a match.".to_owned(),
    });
    lines.extend(overruled.map(|overruled| match overruled {
        Overruled::Phrase => {
            "But a `with` phrase is missing, or an `unless` phrase is near.".into()
        }
        Overruled::Subject => "But the paste lacks a name that the entry is about.".into(),
        Overruled::Rival => "But another entry fits these lines better.".into(),
    }));
    for line in lines {
        screen.prose(2, anstyle::Style::new(), &line);
    }
}
