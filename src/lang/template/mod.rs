//! The part of Go's `text/template` and Sprig that ApplicationSets use. What it lacks is an error, never a guess.

mod budget;
mod eval;
mod format;
mod functions;
mod lexer;
mod parser;
mod value;

pub use budget::Budget;
pub use format::go_float;
pub use functions::{normalize, safe_for_html};
use value::Value;
pub use value::{STRING_MAP, string_map};

use crate::object::Result;

/// Levels of blocks, parentheses, template calls and values.
const MAX_DEPTH: usize = 100;

/// Go's `missingkey` option: what a key that a map lacks gives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MissingKey {
    #[default]
    Invalid,
    Zero,
    Error,
}

/// Renders templates with one set of parameters.
pub struct Engine<'a> {
    parameters: Value,
    missing_key: MissingKey,
    budget: &'a Budget,
}

impl<'a> Engine<'a> {
    pub fn new(parameters: &serde_json::Value, missing_key: MissingKey, budget: &'a Budget) -> Self {
        Self { parameters: Value::from_json(parameters), missing_key, budget }
    }

    pub fn render(&self, text: &str) -> Result<String> {
        self.budget.spend(text.len())?;
        eval::run(&parser::parse(text)?, &self.parameters, self.missing_key, self.budget)
    }
}
