//! How a changed value is written, in any format that people read.

use std::borrow::Cow;

use serde_json::Value;

use super::text_diff::{self, Line};
use crate::lang::yaml;
use crate::pipeline::Change;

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
pub fn brief(value: &Value) -> String {
    let [text] = briefs([Some(value)]);
    text
}

/// Versions of one value, each on one line. Long ones are cut to where they begin to differ.
pub fn briefs<const N: usize>(versions: [Option<&Value>; N]) -> [String; N] {
    const LEAD_IN: usize = 24;
    let texts: Vec<_> = versions.iter().flatten().map(|value| value.to_string()).collect();
    let shared = |pair: &[String]| pair[0].chars().zip(pair[1].chars()).position(|(a, b)| a != b);
    let start = texts.windows(2).filter_map(shared).min().unwrap_or(0).saturating_sub(LEAD_IN);
    versions.map(|version| {
        short(version).unwrap_or_else(|| {
            let whole = version.map(Value::to_string).unwrap_or_default();
            let cut = |is_cut: bool| if is_cut { "…" } else { "" };
            let shown: String = whole.chars().skip(start).take(SHORT).collect();
            format!("{}{shown}{}", cut(start > 0), cut(whole.chars().nth(start + SHORT).is_some()))
        })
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
