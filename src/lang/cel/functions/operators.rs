//! Operators, and the functions of optional values.

use std::cmp::Ordering;

use super::times::checked_timestamp;
use super::{Table, overloads};
use crate::lang::cel::compare::{contains, equal, order};
use crate::lang::cel::value::{List, Text};
use crate::lang::cel::{Budget, EvalResult, Stop, Val};

pub const FUNCTIONS: Table = &[
    ("_==_", overloads!(budget; [a, b] => equal(a, b, budget).map(Val::Bool))),
    ("_!=_", overloads!(budget; [a, b] => equal(a, b, budget).map(|same| Val::Bool(!same)))),
    ("_<_", |arguments, _| ordered(arguments, Ordering::is_lt)),
    ("_<=_", |arguments, _| ordered(arguments, Ordering::is_le)),
    ("_>_", |arguments, _| ordered(arguments, Ordering::is_gt)),
    ("_>=_", |arguments, _| ordered(arguments, Ordering::is_ge)),
    ("!_", overloads!(_; [Val::Bool(flag)] => Ok(Val::Bool(!flag)))),
    ("-_", negate),
    ("_+_", add),
    ("_-_", subtract),
    ("_*_", |arguments, _| arithmetic(arguments, i128::checked_mul, |a, b| a * b)),
    ("_/_", divide),
    ("_%_", remainder),
    ("@in", is_in),
    ("size", size),
    ("optional.of", overloads!(_; [value] => Val::optional(Some(value.clone())))),
    ("optional.ofNonZeroValue", overloads!(_; [value] => Val::optional((!is_zero(value)).then(|| value.clone())))),
    ("optional.none", overloads!(_; [] => Ok(Val::Optional(None)))),
    ("hasValue", overloads!(_; [Val::Optional(held)] => Ok(Val::Bool(held.is_some())))),
    ("value", value),
];

fn ordered<'a>(arguments: &[Val<'a>], holds: fn(Ordering) -> bool) -> EvalResult<'a> {
    let [a, b] = arguments else { return Err(Stop::overload()) };
    order(a, b).map(|order| Val::Bool(holds(order)))
}

fn overflow() -> Stop {
    Stop::error("integer overflow")
}

fn arithmetic<'a>(
    values: &[Val<'a>],
    whole: fn(i128, i128) -> Option<i128>,
    float: fn(f64, f64) -> f64,
) -> EvalResult<'a> {
    let result = match *values {
        [Val::Int(a), Val::Int(b)] => whole(a.into(), b.into()).and_then(|it| it.try_into().ok()).map(Val::Int),
        [Val::Uint(a), Val::Uint(b)] => whole(a.into(), b.into()).and_then(|it| it.try_into().ok()).map(Val::Uint),
        [Val::Double(a), Val::Double(b)] => Some(Val::Double(float(a, b))),
        _ => return Err(Stop::overload()),
    };
    result.ok_or_else(overflow)
}

fn negate<'a>(arguments: &[Val<'a>], _: &Budget) -> EvalResult<'a> {
    match arguments {
        [Val::Int(number)] => number.checked_neg().map(Val::Int).ok_or_else(overflow),
        [Val::Double(number)] => Ok(Val::Double(-number)),
        [Val::Duration(span)] => duration(span.checked_neg()),
        _ => Err(Stop::overload()),
    }
}

/// Go counts a duration in 64 bits of nanoseconds.
fn duration<'a>(span: Option<jiff::SignedDuration>) -> EvalResult<'a> {
    span.filter(|span| i64::try_from(span.as_nanos()).is_ok()).map(Val::Duration).ok_or_else(overflow)
}

pub fn add<'a>(arguments: &[Val<'a>], budget: &Budget) -> EvalResult<'a> {
    match arguments {
        [Val::Text(a), Val::Text(b)] => {
            budget.allocate(a.len() + b.len())?;
            Ok(Val::Text(Text::Built([&**a, &**b].concat().into())))
        }
        [Val::Bytes(a), Val::Bytes(b)] => {
            budget.allocate(a.len() + b.len())?;
            Ok(Val::Bytes([&**a, &**b].concat().into()))
        }
        [Val::List(a), Val::List(b)] if a.schema().is_unordered() => union(a, b, budget),
        [Val::List(a), Val::List(b)] => Val::list(a.iter().chain(b.iter()), budget),
        [Val::Duration(a), Val::Duration(b)] => duration(a.checked_add(*b)),
        [Val::Timestamp(time), Val::Duration(span)] | [Val::Duration(span), Val::Timestamp(time)] => {
            checked_timestamp(time.checked_add(*span).ok())
        }
        _ => arithmetic(arguments, i128::checked_add, |a, b| a + b),
    }
}

/// An item that is added to a set, or to a list with keys, takes the place of the one that it equals or shares keys with.
fn union<'a>(list: &List<'a>, added: &List<'a>, budget: &Budget) -> EvalResult<'a> {
    let keys = list.schema().item_keys();
    let identity = |item: Val<'a>| match &item {
        Val::Map(map) if !keys.is_empty() => Val::list(
            keys.iter().map(|key| map.field(key.as_str().unwrap_or_default()).unwrap_or(Ok(Val::Null))),
            budget,
        ),
        _ => Ok(item),
    };
    let mut items: Vec<(Val, Val)> = Vec::new();
    'items: for item in list.iter().chain(added.iter()) {
        let (id, item) = (identity(item.clone()?)?, item?);
        for (known, place) in &mut items {
            if equal(known, &id, budget)? {
                *place = item;
                continue 'items;
            }
        }
        items.push((id, item));
    }
    Val::list(items.into_iter().map(|(_, item)| Ok(item)), budget)
}

fn subtract<'a>(arguments: &[Val<'a>], _: &Budget) -> EvalResult<'a> {
    match arguments {
        [Val::Duration(a), Val::Duration(b)] => duration(a.checked_sub(*b)),
        [Val::Timestamp(a), Val::Timestamp(b)] => duration(Some(a.duration_since(*b))),
        [Val::Timestamp(time), Val::Duration(span)] => checked_timestamp(time.checked_sub(*span).ok()),
        _ => arithmetic(arguments, i128::checked_sub, |a, b| a - b),
    }
}

fn divide<'a>(arguments: &[Val<'a>], _: &Budget) -> EvalResult<'a> {
    match arguments {
        [_, Val::Int(0) | Val::Uint(0)] => Err(Stop::error("division by zero")),
        _ => arithmetic(arguments, i128::checked_div, |a, b| a / b),
    }
}

fn remainder<'a>(arguments: &[Val<'a>], _: &Budget) -> EvalResult<'a> {
    match arguments {
        [_, Val::Int(0) | Val::Uint(0)] => Err(Stop::error("modulus by zero")),
        [Val::Double(_), _] => Err(Stop::overload()),
        _ => arithmetic(arguments, i128::checked_rem, |a, b| a % b),
    }
}

fn is_in<'a>(arguments: &[Val<'a>], budget: &Budget) -> EvalResult<'a> {
    match arguments {
        [item, Val::List(list)] => contains(list, item, budget).map(Val::Bool),
        [key, Val::Map(map)] => Ok(Val::Bool(map.get(key).is_some())),
        _ => Err(Stop::overload()),
    }
}

fn size<'a>(arguments: &[Val<'a>], _: &Budget) -> EvalResult<'a> {
    let size = match arguments {
        [Val::Text(text)] => text.chars().count(),
        [Val::Bytes(bytes)] => bytes.len(),
        [Val::List(list)] => list.len(),
        [Val::Map(map)] => map.len(),
        _ => return Err(Stop::overload()),
    };
    Ok(Val::Int(size as i64))
}

fn is_zero(value: &Val) -> bool {
    match value {
        Val::Null | Val::Bool(false) | Val::Int(0) | Val::Uint(0) | Val::Double(0.0) => true,
        Val::Text(_) | Val::Bytes(_) => value.bytes() == 0,
        Val::List(list) => list.len() == 0,
        Val::Map(map) => map.len() == 0,
        Val::Duration(span) => span.is_zero(),
        _ => false,
    }
}

fn value<'a>(arguments: &[Val<'a>], _: &Budget) -> EvalResult<'a> {
    match arguments {
        [Val::Optional(Some(held))] => Ok(held.inner.clone()),
        [Val::Optional(None)] => Err(Stop::error("optional.none() dereference")),
        _ => Err(Stop::overload()),
    }
}
