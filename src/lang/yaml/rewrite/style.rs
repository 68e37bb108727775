//! New values, written the way in which a document writes its own.

use serde_json::{Map, Value, json};

use super::outline::{Form, Node};
use crate::lang::yaml::to_string;

#[derive(Clone, Copy)]
pub struct Style {
    /// How much deeper a map stands than its key.
    step: usize,
    /// The same for the dashes of a list.
    list_step: usize,
    pub is_json: bool,
}

pub fn column(text: &str, at: usize) -> usize {
    at - line_start(text, at)
}

pub fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |end| end + 1)
}

impl Style {
    pub fn of(text: &str, root: &Node) -> Self {
        let (mut step, mut list_step, mut pending) = (None, None, vec![root]);
        while let Some(node) = pending.pop() {
            let (Form::Map { is_flow: false, parts } | Form::List { is_flow: false, parts }) = &node.form else {
                continue;
            };
            for part in parts {
                let depth = column(text, part.value.range.start).saturating_sub(column(text, part.start));
                match (&node.form, &part.value.form) {
                    (Form::Map { .. }, Form::Map { is_flow: false, .. }) => step = step.or(Some(depth.max(1))),
                    (Form::Map { .. }, Form::List { is_flow: false, .. }) => list_step = list_step.or(Some(depth)),
                    _ => {}
                }
                pending.push(&part.value);
            }
        }
        let is_json = serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok();
        Self { step: step.unwrap_or(2), list_step: list_step.unwrap_or(0), is_json }
    }

    /// An entry, or with no key an item, whose first line the caller has indented to `column`.
    pub fn block_part(self, key: Option<&str>, value: &Value, column: usize) -> String {
        key.map_or_else(|| "-".to_owned(), |key| format!("{}:", plain(key)))
            + &self.after_opening(key.is_some(), value, column)
    }

    /// What follows the colon of an entry, or the dash of an item, that stands at `column`.
    pub fn after_opening(self, is_entry: bool, value: &Value, column: usize) -> String {
        let (parts, step): (Vec<_>, _) = match value {
            Value::Object(map) if !map.is_empty() => {
                (name_first(map).map(|(key, value)| (Some(key), value)).collect(), self.step)
            }
            Value::Array(items) if !items.is_empty() => {
                (items.iter().map(|item| (None, item)).collect(), self.list_step)
            }
            leaf => {
                let written = to_string(&json!({"k": leaf}));
                let indent =
                    |line: &str| if line.is_empty() { "\n".to_owned() } else { format!("\n{:column$}{line}", "") };
                let mut lines = written["k:".len()..].lines();
                return lines.next().unwrap_or_default().to_owned() + &lines.map(indent).collect::<String>();
            }
        };
        let inner = column + if is_entry { step } else { 2 };
        let break_line = format!("\n{:inner$}", "");
        let parts: Vec<_> = parts.into_iter().map(|(key, value)| self.block_part(key, value, inner)).collect();
        format!("{}{}", if is_entry { &break_line } else { " " }, parts.join(&break_line))
    }

    pub fn flow_part(self, key: Option<&str>, value: &Value) -> String {
        key.map(|key| format!("{}: ", self.flow(&key.into()))).unwrap_or_default() + &self.flow(value)
    }

    pub fn flow(self, value: &Value) -> String {
        match value {
            Value::Object(map) => {
                let entries: Vec<_> = name_first(map).map(|(key, value)| self.flow_part(Some(key), value)).collect();
                format!("{{{}}}", entries.join(", "))
            }
            Value::Array(items) => {
                format!("[{}]", items.iter().map(|item| self.flow(item)).collect::<Vec<_>>().join(", "))
            }
            Value::String(text) if !self.is_json && !text.contains([',', '[', ']', '{', '}', ':', '?']) => plain(text),
            other => other.to_string(),
        }
    }
}

/// A string on one line, in quotes only if it needs them.
fn plain(text: &str) -> String {
    to_string(&text.into()).trim_end_matches('\n').to_owned()
}

fn name_first(map: &Map<String, Value>) -> impl Iterator<Item = (&str, &Value)> {
    let others = map.iter().filter(|(key, _)| *key != "name");
    map.get_key_value("name").into_iter().chain(others).map(|(key, value)| (key.as_str(), value))
}
