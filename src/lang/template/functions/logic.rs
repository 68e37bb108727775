//! Conditions, comparisons and defaults.

use std::cmp::Ordering;

use super::{Arguments, Entry, MANY};
use crate::lang::template::value::Value;
use crate::object::{Error, Result};

pub const FUNCTIONS: &[Entry] = &[
    // The evaluator has already stopped at any earlier argument that settles these two.
    ("and", 1..=MANY, |a| Ok(a.values[a.last()].clone())),
    ("or", 1..=MANY, |a| Ok(a.values[a.last()].clone())),
    ("not", 1..=1, |a| Ok((!a.values[0].is_true()).into())),
    ("eq", 2..=MANY, |a| equals_any(a).map(Value::Bool)),
    ("ne", 2..=2, |a| Ok((!equals_any(a)?).into())),
    ("lt", 2..=2, |a| Ok(order(a)?.is_lt().into())),
    ("le", 2..=2, |a| Ok(order(a)?.is_le().into())),
    ("gt", 2..=2, |a| Ok(order(a)?.is_gt().into())),
    ("ge", 2..=2, |a| Ok(order(a)?.is_ge().into())),
    ("deepEqual", 2..=2, |a| Ok((a.values[0] == a.values[1]).into())),
    ("empty", 1..=1, |a| Ok((!a.values[0].is_true()).into())),
    ("default", 1..=MANY, |a| Ok(a.values.get(1).filter(|given| given.is_true()).unwrap_or(&a.values[0]).clone())),
    ("coalesce", 0..=MANY, |a| Ok(a.values.iter().find(|value| value.is_true()).cloned().unwrap_or_default())),
    ("all", 0..=MANY, |a| Ok(a.values.iter().all(Value::is_true).into())),
    ("any", 0..=MANY, |a| Ok(a.values.iter().any(Value::is_true).into())),
    ("ternary", 3..=3, |a| Ok(a.values[usize::from(!a.flag(2)?)].clone())),
    ("kindOf", 1..=1, |a| Ok(a.values[0].kind().into())),
    ("kindIs", 2..=2, |a| Ok((a.text(0)? == a.values[1].kind()).into())),
    ("fail", 1..=1, |a| Err(Error::new(a.text(0)?))),
];

fn equals_any(arguments: &Arguments) -> Result<bool> {
    let first = &arguments.values[0];
    for other in &arguments.values[1..] {
        let has_nil = [first, other].contains(&&Value::Nil);
        if !has_nil && (first.kind() != other.kind() || matches!(first, Value::List(_) | Value::Map(_))) {
            return Err(incomparable(first, other));
        }
        if first == other {
            return Ok(true);
        }
    }
    Ok(false)
}

fn order(arguments: &Arguments) -> Result<Ordering> {
    match (&arguments.values[0], &arguments.values[1]) {
        (Value::Int(a), Value::Int(b)) => Ok(a.cmp(b)),
        (Value::Float(a), Value::Float(b)) => Ok(a.total_cmp(b)),
        (Value::Text(a), Value::Text(b)) => Ok(a.cmp(b)),
        (a, b) => Err(incomparable(a, b)),
    }
}

fn incomparable(a: &Value, b: &Value) -> Error {
    Error::new(format!("incompatible types for comparison: {} and {}", a.kind(), b.kind()))
}
