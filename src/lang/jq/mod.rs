//! `jqPathExpressions`: what `del(EXPR)` would delete from an object.
//!
//! Nearly every real expression is a path with a `select` or two. `direct` walks those over the object as it is. The
//! rest go to jaq in `engine`, which costs a thread and a copy of the object, and runs within a `budget`.

mod budget;
mod builtins;
mod direct;
mod engine;
mod metered;
mod place;
mod syntax;

use std::fmt;
use std::sync::OnceLock;

use direct::{Form, Stop};
use engine::Program;
use serde_json::Value;

use crate::object::{Error, Limits, Pointer, Result};

/// The parser recurses, so the length of an expression bounds the stack that it needs.
const MAX_EXPRESSION_BYTES: usize = 16 << 10;

/// A compiled expression, which all threads share.
pub struct Jq {
    expression: String,
    direct: Option<Form>,
    /// Compiled on first use where there is a direct form, which seldom gives up.
    program: OnceLock<Result<Program>>,
}

/// Why an expression has no result for an object. The text never quotes the object, which may be a Secret.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum JqFailure {
    /// An error in jq, such as iterating over null. Argo CD then leaves the object as it was.
    Failed(String),
    /// The expression was stopped, so nothing is known.
    Limit(String),
}

impl Jq {
    /// Compiles `del(expression)`.
    pub fn deleting(expression: &str) -> Result<Self> {
        if expression.len() > MAX_EXPRESSION_BYTES {
            return Err(Error::new(format!("a jq expression may have at most {MAX_EXPRESSION_BYTES} bytes")));
        }
        let refuse = |cause: &Error| Error::new(format!("{expression:?} is not a jq expression: {cause}"));
        let direct = syntax::read(expression, Form::of).map_err(|cause| refuse(&cause))?;
        let jq = Self { expression: expression.to_owned(), direct, program: OnceLock::new() };
        if jq.direct.is_none() {
            jq.program().map_err(refuse)?;
        }
        Ok(jq)
    }

    /// What would be deleted from `object`, in an order that is safe for removing one by one.
    pub fn paths(&self, object: &Value, limits: &Limits) -> Result<Vec<Pointer>, JqFailure> {
        let places = match self.direct.as_ref().map_or(Err(Stop::GaveUp), |form| form.places(object)) {
            Ok(places) => places,
            Err(Stop::Failed(cause)) => return Err(JqFailure::Failed(cause)),
            Err(Stop::GaveUp) => {
                self.program().map_err(|error| JqFailure::Limit(error.to_string()))?.places(object, limits)?
            }
        };
        Ok(place::removal_order(places, object))
    }

    fn program(&self) -> Result<&Program, &Error> {
        self.program.get_or_init(|| Program::compile(&self.expression)).as_ref()
    }
}

impl fmt::Display for Jq {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.expression)
    }
}

impl fmt::Debug for Jq {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Jq").field(&self.expression).finish()
    }
}
