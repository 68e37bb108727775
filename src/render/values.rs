//! How a changed value is written, in any format that people read.

use serde_json::Value;

use super::text_diff::{self, Line};
use crate::pipeline::Change;
use crate::source::yaml;

/// A value up to this long stays on its field's line.
const SHORT: usize = 60;
const ABSENT: &str = "(none)";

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
                (None, _) => "(secret value added)",
                (_, None) => "(secret value removed)",
                _ => "(secret value changed)",
            }),
            _ if change.reordered => Self::Inline(format!("order {}", order(from)), order(to)),
            (Some(from), Some(to)) => Self::Inline(from, to),
            _ => Self::Block(text_diff::lines(&long(from), &long(to))),
        }
    }
}

/// `value` on one line, cut short if need be.
pub fn brief(value: Option<&Value>) -> String {
    short(value).unwrap_or_else(|| {
        let start: String = value.map(Value::to_string).unwrap_or_default().chars().take(SHORT).collect();
        start + "…"
    })
}

fn short(value: Option<&Value>) -> Option<String> {
    let text = match value {
        None => ABSENT.to_owned(),
        Some(Value::String(text)) if text.trim_end_matches('\n').contains('\n') => return None,
        Some(Value::String(text)) if is_unmistakable(text) => text.clone(),
        Some(other) => other.to_string(),
    };
    (text.chars().nth(SHORT).is_none()).then_some(text)
}

/// Whether a string can go without quotes, which `"80"` and `""` cannot.
fn is_unmistakable(text: &str) -> bool {
    !text.is_empty()
        && text != ABSENT
        && text.trim() == text
        && !text.contains(['→', '\n'])
        && !text.starts_with(['"', '{', '['])
        && serde_json::from_str::<Value>(text).is_err()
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
        brief(key.or(Some(item)))
    };
    let more = if items.len() > NAMED { ", …" } else { "" };
    items.iter().take(NAMED).map(name).collect::<Vec<_>>().join(", ") + more
}
