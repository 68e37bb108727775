//! `--redact`: further fields whose values a snapshot does not hold.

use std::fmt;
use std::str::FromStr;

use globset::{Glob, GlobMatcher};
use serde_json::Value;

use super::placeholder::{Placeholders, is_placeholder};
use crate::object::{Error, FieldPath, FieldTarget, ItemKey, ResourceId, Result, Step};

/// A token of the pointer that stands for every key or item.
const ANY: &str = "*";

#[derive(Clone, Debug)]
pub struct Redaction {
    target: FieldTarget,
    group: GlobMatcher,
    kind: GlobMatcher,
}

/// A value that was replaced.
pub struct Redacted {
    pub path: FieldPath,
    pub value: Value,
}

impl Redaction {
    pub fn applies_to(&self, id: &ResourceId) -> bool {
        self.kind.is_match(&id.kind)
            && self.group.is_match(&id.group)
            && self.target.name.as_ref().is_none_or(|name| *name == id.name)
    }

    /// Whether it reaches into the `data` or `stringData` of an object.
    pub fn is_about_data(&self) -> bool {
        matches!(self.target.field.tokens().first().map(String::as_str), Some("data" | "stringData"))
    }

    /// Replaces the strings and numbers under the pointer. Keys stay, and so do the names of list items.
    pub fn apply(&self, object: &mut Value, placeholders: &Placeholders) -> Vec<Redacted> {
        let mut walk = Walk { placeholders, path: FieldPath::default(), found: Vec::new() };
        walk.visit(object, self.target.field.tokens(), "");
        walk.found
    }
}

struct Walk<'a> {
    placeholders: &'a Placeholders,
    path: FieldPath,
    found: Vec<Redacted>,
}

impl Walk<'_> {
    /// `tokens` is what is left of the pointer, and `field` the nearest key above `value`.
    fn visit(&mut self, value: &mut Value, tokens: &[String], field: &str) {
        let (token, rest) = tokens.split_first().map_or((None, tokens), |(token, rest)| (Some(token.as_str()), rest));
        let is_item = matches!(self.path.steps().last(), Some(Step::Item { .. }));
        let placeholder = match value {
            Value::Object(map) => {
                let is_reached =
                    |key: &str| token.map_or(!(is_item && key == "name"), |token| token == ANY || token == key);
                for (key, child) in map.iter_mut().filter(|(key, _)| is_reached(key)) {
                    self.enter(Step::Field(key.clone()), child, rest, key);
                }
                return;
            }
            Value::Array(items) => {
                let is_reached = |index: usize| token.is_none_or(|token| token == ANY || token.parse() == Ok(index));
                for (index, item) in items.iter_mut().enumerate().filter(|(index, _)| is_reached(*index)) {
                    self.enter(Step::Item { index, key: ItemKey::of(item, &["name"]) }, item, rest, field);
                }
                return;
            }
            _ if token.is_some() => return,
            Value::String(text) if !text.is_empty() && !is_placeholder(text.as_bytes()) => {
                self.placeholders.text(field, text.as_bytes()).into()
            }
            Value::Number(number) if number.as_i64() != Some(0) => {
                self.placeholders.number(field, &number.to_string()).into()
            }
            _ => return,
        };
        self.found.push(Redacted { path: self.path.clone(), value: std::mem::replace(value, placeholder) });
    }

    fn enter(&mut self, step: Step, value: &mut Value, tokens: &[String], field: &str) {
        self.path.push(step);
        self.visit(value, tokens, field);
        self.path.pop();
    }
}

impl FromStr for Redaction {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let target: FieldTarget = text.parse()?;
        let tokens: Vec<_> = target.field.tokens().iter().map(String::as_str).collect();
        if matches!(tokens[..], ["apiVersion" | "kind" | "metadata" | ANY] | ["metadata", "name" | "namespace" | ANY]) {
            return Err(Error::new(format!(
                "{} holds what identifies the object; name a field inside it",
                target.field
            )));
        }
        let matcher = |pattern: &str| match Glob::new(pattern) {
            Ok(glob) => Ok(glob.compile_matcher()),
            Err(error) => Err(Error::new(format!("{pattern:?} is not a glob: {}", error.kind()))),
        };
        Ok(Self { group: matcher(&target.group)?, kind: matcher(&target.kind)?, target })
    }
}

impl fmt::Display for Redaction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.target.fmt(f)
    }
}
