//! What YAML and TOML both become: a tree with positions, in which scalars are kept as typed.
//!
//! Deserialising straight into the model would stop at the first fault and turn `1.10` into `1.1`.

use serde_json::Value as Json;

use crate::book::{Span, Text};

#[derive(Debug, Clone)]
pub struct Node {
    pub value: Value,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub enum Value {
    Empty,
    Scalar(String, Style),
    List(Vec<Node>),
    Map(Vec<(Text, Node)>),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Style {
    /// Unquoted YAML, which may be text, a number or a boolean.
    Plain,
    Quoted,
    /// A TOML number or boolean, which is not text.
    Typed,
}

impl Node {
    /// For `extra`, whose values have no declared type.
    pub fn to_json(&self) -> Json {
        match &self.value {
            Value::Empty => Json::Null,
            Value::Scalar(text, Style::Quoted) => Json::from(text.as_str()),
            // A number that would be written back differently, like `1.10`, stays text in YAML.
            Value::Scalar(text, style) => serde_json::from_str::<Json>(text)
                .ok()
                .filter(|json| json.is_number() || json.is_boolean() || json.is_null())
                .filter(|json| *style == Style::Typed || json.to_string().eq(text))
                .unwrap_or_else(|| Json::from(text.as_str())),
            Value::List(items) => items.iter().map(Node::to_json).collect(),
            Value::Map(pairs) => {
                pairs.iter().map(|(key, node)| (key.text.clone(), node.to_json())).collect()
            }
        }
    }

    /// The values in this tree, and the bytes of their text.
    pub fn size(&self) -> (usize, usize) {
        let add = |a: (usize, usize), b: (usize, usize)| (a.0 + b.0, a.1 + b.1);
        match &self.value {
            Value::Empty => (1, 0),
            Value::Scalar(text, _) => (1, text.len()),
            Value::List(items) => items.iter().map(Node::size).fold((1, 0), add),
            Value::Map(pairs) => {
                pairs.iter().map(|(key, node)| add((1, key.len()), node.size())).fold((1, 0), add)
            }
        }
    }

    pub fn depth(&self) -> usize {
        match &self.value {
            Value::Empty | Value::Scalar(..) => 0,
            Value::List(items) => 1 + items.iter().map(Node::depth).max().unwrap_or(0),
            Value::Map(pairs) => 1 + pairs.iter().map(|(_, node)| node.depth()).max().unwrap_or(0),
        }
    }
}
