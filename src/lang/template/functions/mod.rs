//! The functions that templates can call, in tables of name, number of arguments and body.

mod collections;
mod encodings;
mod logic;
mod names;
mod numbers;
mod patterns;
mod strings;
mod urls;

use std::ops::RangeInclusive;
use std::rc::Rc;

pub use encodings::safe_for_html;
pub use names::normalize;

use super::Budget;
use super::value::{Map, Value};
use crate::object::{Error, Result};

/// No limit on the number of arguments.
const MANY: usize = usize::MAX;

const MAP_OF_STRINGS: &str = "Go refuses a map of strings here, such as a cluster's labels; index takes one";

type Entry = (&'static str, RangeInclusive<usize>, fn(&Arguments) -> Result<Value>);

#[derive(Clone, Copy)]
pub struct Function(&'static Entry);

/// Sprig's `mustAppend` is `append` that fails, as every function here does.
pub fn find(name: &str) -> Option<Function> {
    let tables = [
        logic::FUNCTIONS,
        strings::FUNCTIONS,
        names::FUNCTIONS,
        patterns::FUNCTIONS,
        numbers::FUNCTIONS,
        collections::FUNCTIONS,
        encodings::FUNCTIONS,
        urls::FUNCTIONS,
    ];
    let is_named =
        |known: &str| name.strip_prefix("must").map_or(name == known, |plain| plain.eq_ignore_ascii_case(known));
    tables.into_iter().flatten().find(|(known, ..)| is_named(known)).map(Function)
}

impl Function {
    pub fn call(self, arguments: &Arguments) -> Result<Value> {
        let (_, count, body) = self.0;
        if !count.contains(&arguments.values.len()) {
            return Err(Error::new(format!("wrong number of arguments: {}", arguments.values.len())));
        }
        body(arguments)
    }
}

/// They have been paid for once. A function whose work can be more than their size pays for that first.
pub struct Arguments<'a> {
    pub values: Vec<Value>,
    pub budget: &'a Budget,
}

impl Arguments<'_> {
    fn text(&self, place: usize) -> Result<&str> {
        match &self.values[place] {
            Value::Text(text) => Ok(text),
            _ => Err(self.wrong_type(place, "string")),
        }
    }

    fn int(&self, place: usize) -> Result<i64> {
        match self.values[place] {
            Value::Int(number) => Ok(number),
            _ => Err(self.wrong_type(place, "int")),
        }
    }

    fn count(&self, place: usize) -> Result<usize> {
        usize::try_from(self.int(place)?).map_err(|_| Error::new(format!("argument {} is negative", place + 1)))
    }

    fn flag(&self, place: usize) -> Result<bool> {
        match self.values[place] {
            Value::Bool(flag) => Ok(flag),
            _ => Err(self.wrong_type(place, "bool")),
        }
    }

    fn list(&self, place: usize) -> Result<&[Value]> {
        match &self.values[place] {
            Value::List(items) => Ok(items),
            _ => Err(self.wrong_type(place, "list")),
        }
    }

    /// Go takes nil for an empty map.
    fn map(&self, place: usize) -> Result<Rc<Map>> {
        match &self.values[place] {
            Value::Map(map) if map.holds_strings => Err(Error::new(MAP_OF_STRINGS)),
            Value::Map(map) => Ok(Rc::clone(map)),
            Value::Nil => Ok(Rc::default()),
            _ => Err(self.wrong_type(place, "map")),
        }
    }

    /// Each argument from `start` on, as `read` takes it.
    fn rest<'s, T>(&'s self, start: usize, read: impl Fn(&'s Self, usize) -> Result<T>) -> Result<Vec<T>> {
        (start..self.values.len()).map(|place| read(self, place)).collect()
    }

    fn last(&self) -> usize {
        self.values.len() - 1
    }

    fn wrong_type(&self, place: usize, wanted: &str) -> Error {
        let found = if self.values[place] == Value::Nil { "missing" } else { self.values[place].kind() };
        Error::new(format!("argument {} must be {wanted}, and is {found}", place + 1))
    }
}
