//! How a changed value is written, in any format that people read.

use std::borrow::Cow;

use serde_json::Value;

use super::text_diff::{self, Line};
use crate::lang::yaml;
use crate::report::{Change, brief, short};

/// What to show of a change.
pub enum Shown {
    /// `from → to`
    Inline(String, String),
    /// A Secret's value, of which only this is said.
    Hidden(&'static str),
    Block(Vec<Line>),
}

impl Shown {
    pub fn of(change: &Change) -> Self {
        let (from, to) = (change.from.as_ref(), change.to.as_ref());
        match (short(from), short(to)) {
            _ if change.masked => Self::Hidden(match (from, to) {
                _ if change.lost => "(secret value set; applied value lost)",
                (None, _) => "(secret value added)",
                (_, None) => "(secret value removed)",
                _ => "(secret value changed)",
            }),
            _ if change.lost => Self::Inline(from.map(brief).unwrap_or_default(), "(applied value lost)".to_owned()),
            _ if change.reordered => Self::Inline(format!("order {}", order(from)), order(to)),
            (Some(from), Some(to)) => Self::Inline(from, to),
            _ => Self::Block(text_diff::lines(&long(from), &long(to))),
        }
    }
}

fn long(value: Option<&Value>) -> String {
    match value {
        None => String::new(),
        Some(Value::String(text)) => text.clone(),
        Some(other) => yaml::to_string(other),
    }
}

fn order(list: Option<&Value>) -> String {
    const NAMED: usize = 8;
    let items = list.and_then(Value::as_array).map_or(&[][..], Vec::as_slice);
    let name = |item: &Value| {
        let key = ["name", "mountPath", "containerPort", "port", "type", "key"].iter().find_map(|key| item.get(key));
        brief(key.unwrap_or(item))
    };
    let more = if items.len() > NAMED { ", …" } else { "" };
    items.iter().take(NAMED).map(name).collect::<Vec<_>>().join(", ") + more
}

/// A text of more than `longest` characters without its middle.
pub fn abridged(text: &str, longest: usize) -> Cow<'_, str> {
    let length = text.chars().count();
    if length <= longest {
        return text.into();
    }
    text.chars().take(longest / 2).chain(['…']).chain(text.chars().skip(length - longest / 2)).collect()
}
