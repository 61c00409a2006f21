//! The fitted weights of `weights.txt`, and the probabilities that they give.

use std::sync::LazyLock;

use serde::Serialize;

/// An entry is likely from this probability on.
const LIKELY: f64 = 0.46;
/// Below this, its words alone must speak for it.
const SLIGHT: f64 = 0.02;

/// The browser gets it with the index.
#[derive(Serialize)]
pub struct Model {
    pub likely: f64,
    pub slight: f64,
    pub signals: Vec<Signal>,
}

#[derive(Serialize)]
pub struct Signal {
    pub name: &'static str,
    pub weight: f64,
    #[serde(skip)]
    pub meaning: &'static str,
}

/// The value of each signal, by its name.
pub type Values = Vec<(&'static str, f64)>;

pub static MODEL: LazyLock<Model> = LazyLock::new(|| {
    let signal = |row: &'static str| {
        let (name, rest) = row.split_once(' ')?;
        let (weight, meaning) = rest.trim_start().split_once(' ')?;
        Some(Signal { name, weight: weight.parse().ok()?, meaning: meaning.trim_start() })
    };
    Model {
        likely: LIKELY,
        slight: SLIGHT,
        signals: include_str!("weights.txt").lines().filter_map(signal).collect(),
    }
});

impl Model {
    /// Each signal, with its value among `values`.
    pub fn with<'a>(&'a self, values: &'a Values) -> impl Iterator<Item = (&'a Signal, f64)> {
        let value = |signal: &Signal| values.iter().find(|(name, _)| *name == signal.name);
        self.signals.iter().filter_map(move |signal| Some((signal, value(signal)?.1)))
    }

    /// Against "none of them".
    pub fn odds(&self, values: &Values) -> f64 {
        self.with(values).map(|(signal, value)| signal.weight * value).sum::<f64>().exp()
    }
}
