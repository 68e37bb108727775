//! The values of a template. As in Go, maps are shared and can be changed in place.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::mem;
use std::rc::Rc;

use serde_json::Value as Json;

use super::MAX_DEPTH;
use super::budget::{Budget, STEP};
use crate::object::{Error, Result};

/// The key that marks a map of parameters as a `map[string]string`, which Sprig's functions of maps refuse.
pub const STRING_MAP: &str = "\0strings";

pub fn string_map(mut entries: serde_json::Map<String, Json>) -> Json {
    entries.insert(STRING_MAP.to_owned(), true.into());
    entries.into()
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    #[default]
    Nil,
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(Rc<str>),
    List(Rc<[Value]>),
    Map(Rc<Map>),
}

#[derive(Debug, Default, PartialEq)]
pub struct Map {
    pub entries: RefCell<BTreeMap<String, Value>>,
    /// Whether Go has it as a map of strings, in which the zero value is `""`.
    pub holds_strings: bool,
    /// Whether it stands for a Go struct, which prints as its `String` and has no other fields than these.
    pub is_record: bool,
}

impl Map {
    pub fn get(&self, key: &str) -> Option<Value> {
        self.entries.borrow().get(key).cloned()
    }

    pub fn zero(&self) -> Value {
        if self.holds_strings { "".into() } else { Value::Nil }
    }

    pub fn pairs(&self) -> Vec<(String, Value)> {
        self.entries.borrow().clone().into_iter().collect()
    }
}

/// `set` can chain maps to any depth, so they are taken apart without recursion.
impl Drop for Map {
    fn drop(&mut self) {
        let mut ahead: Vec<Value> = mem::take(self.entries.get_mut()).into_values().collect();
        while let Some(value) = ahead.pop() {
            match value {
                Value::Map(map) if Rc::strong_count(&map) == 1 => ahead.extend(map.entries.take().into_values()),
                Value::List(items) if Rc::strong_count(&items) == 1 => ahead.extend(items.iter().cloned()),
                _ => {}
            }
        }
    }
}

impl Value {
    pub fn map(entries: impl IntoIterator<Item = (String, Self)>) -> Self {
        Self::Map(Rc::new(Map {
            entries: RefCell::new(entries.into_iter().collect()),
            holds_strings: false,
            is_record: false,
        }))
    }

    pub fn record(fields: impl IntoIterator<Item = (String, Self)>) -> Self {
        Self::Map(Rc::new(Map {
            entries: RefCell::new(fields.into_iter().collect()),
            holds_strings: false,
            is_record: true,
        }))
    }

    pub fn list<T: Into<Self>>(items: impl IntoIterator<Item = T>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }

    /// Go reads every number of JSON as a float.
    pub fn from_json(json: &Json) -> Self {
        match json {
            Json::Null => Self::Nil,
            Json::Bool(flag) => Self::Bool(*flag),
            Json::Number(number) => Self::Float(number.as_f64().unwrap_or_default()),
            Json::String(text) => text.as_str().into(),
            Json::Array(items) => Self::list(items.iter().map(Self::from_json)),
            Json::Object(fields) => {
                let entries = fields.iter().filter(|(key, _)| *key != STRING_MAP);
                let entries = entries.map(|(key, field)| (key.clone(), Self::from_json(field)));
                let holds_strings = fields.contains_key(STRING_MAP);
                Self::Map(Rc::new(Map { entries: RefCell::new(entries.collect()), holds_strings, is_record: false }))
            }
        }
    }

    pub fn to_json(&self) -> Json {
        match self {
            Self::Nil => Json::Null,
            Self::Bool(flag) => (*flag).into(),
            Self::Int(number) => (*number).into(),
            Self::Float(number) if number.fract() == 0.0 && number.abs() < 9e18 => (*number as i64).into(),
            Self::Float(number) => (*number).into(),
            Self::Text(text) => Json::from(&**text),
            Self::List(items) => items.iter().map(Self::to_json).collect(),
            Self::Map(map) if map.is_record => self.to_string().into(),
            Self::Map(map) => map.entries.borrow().iter().map(|(key, value)| (key.clone(), value.to_json())).collect(),
        }
    }

    pub fn is_true(&self) -> bool {
        match self {
            Self::Nil => false,
            Self::Bool(flag) => *flag,
            Self::Int(number) => *number != 0,
            Self::Float(number) => *number != 0.0,
            Self::Text(text) => !text.is_empty(),
            Self::List(items) => !items.is_empty(),
            Self::Map(map) => !map.entries.borrow().is_empty(),
        }
    }

    /// As Go's `reflect` names it.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Nil => "invalid",
            Self::Bool(_) => "bool",
            Self::Int(_) => "int",
            Self::Float(_) => "float64",
            Self::Text(_) => "string",
            Self::List(_) => "slice",
            Self::Map(_) => "map",
        }
    }

    /// Pays for one pass over all of it. Any other walk is safe after this, which refuses a map that holds itself.
    pub fn weigh(&self, budget: &Budget) -> Result<()> {
        self.weigh_at(0, budget)
    }

    fn weigh_at(&self, depth: usize, budget: &Budget) -> Result<()> {
        if depth > MAX_DEPTH {
            return Err(Error::new(format!("a value is nested more than {MAX_DEPTH} deep")));
        }
        budget.spend(STEP)?;
        match self {
            Self::Text(text) => budget.spend(text.len()),
            Self::List(items) => items.iter().try_for_each(|item| item.weigh_at(depth + 1, budget)),
            Self::Map(map) => map.entries.borrow().iter().try_for_each(|(key, value)| {
                budget.spend(key.len())?;
                value.weigh_at(depth + 1, budget)
            }),
            _ => Ok(()),
        }
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Self::Bool(flag)
    }
}

impl From<i64> for Value {
    fn from(number: i64) -> Self {
        Self::Int(number)
    }
}
