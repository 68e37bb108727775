//! CEL, with the libraries that an API server offers.
//!
//! The `cel` crate parses. The evaluator is our own, because it must borrow JSON, pay for every step, and tell an error,
//! which the server would meet too, from something that the files cannot tell.

mod budget;
mod compare;
mod eval;
mod functions;
mod lower;
mod pattern;
mod schema;
mod value;

use std::fmt;

pub use budget::Budget;
pub use eval::Scope;
use lower::Node;
pub use schema::Schema;
pub use value::{Val, unknown_value};

pub type EvalResult<'a> = Result<Val<'a>, Stop>;

/// Why an expression has no value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    /// It fails on the server too.
    Error(String),
    /// It needs this, which is not known offline.
    Unknown(String),
    /// It went past a limit. The text names the flag that raises it.
    Limit(String),
}

impl Stop {
    fn error(message: impl Into<String>) -> Self {
        Self::Error(message.into())
    }

    fn overload() -> Self {
        Self::error("no such overload")
    }
}

/// A compiled expression.
pub struct Program {
    source: String,
    root: Result<Node, Stop>,
}

impl Program {
    /// An expression that cannot be compiled still gives a program, which stops with the reason.
    pub fn compile(source: &str) -> Self {
        Self { source: source.trim().to_owned(), root: lower::compile(source) }
    }

    /// The expression on one line.
    pub fn source(&self) -> String {
        self.source.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    pub fn syntax_error(&self) -> Option<&str> {
        match &self.root {
            Err(Stop::Error(message)) => Some(message),
            _ => None,
        }
    }

    pub fn uses(&self, variable: &str) -> bool {
        self.root.as_ref().is_ok_and(|root| root.uses(variable))
    }

    /// A field that it selects from `variable`, or from an item of it, and that `schema` does not have.
    pub fn undefined_field(&self, variable: &str, schema: Schema) -> Option<&str> {
        schema::undefined_field(self.root.as_ref().ok()?, variable, schema)
    }

    pub fn evaluate<'a>(&'a self, scope: &dyn Scope<'a>, budget: &Budget) -> EvalResult<'a> {
        match &self.root {
            Ok(root) => budget.for_expression(|| eval::evaluate(root, scope, budget)),
            Err(Stop::Error(message)) => Err(Stop::Unknown(format!("an expression that cannot be read ({message})"))),
            Err(stop) => Err(stop.clone()),
        }
    }

    /// The text that a message expression gives, where the server would use it.
    pub fn message<'a>(&'a self, scope: &dyn Scope<'a>, budget: &Budget) -> Option<String> {
        const LONGEST: usize = 5 << 10;
        let Ok(Val::Text(text)) = self.evaluate(scope, budget) else { return None };
        let text = text.trim();
        (!text.is_empty() && text.len() <= LONGEST && !text.contains('\n')).then(|| text.to_owned())
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.source)
    }
}
