//! Quantities and semantic versions, which share the functions that compare.

use std::cmp::Ordering;

use semver::Version;

use super::{Table, overloads};
use crate::lang::cel::{Budget, EvalResult, Stop, Val};
use crate::object::{NANOS_PER_UNIT, Quantity};

pub const FUNCTIONS: Table = &[
    ("quantity", overloads!(_; [Val::Text(text)] => quantity(text))),
    ("isQuantity", overloads!(_; [Val::Text(text)] => Ok(Val::Bool(text.parse::<Quantity>().is_ok())))),
    ("sign", overloads!(_; [Val::Quantity(amount)] => Ok(Val::Int(amount.nanos.signum() as i64)))),
    ("isInteger", overloads!(_; [Val::Quantity(amount)] => Ok(Val::Bool(amount.integer().is_some())))),
    ("asInteger", as_integer),
    ("asApproximateFloat", overloads!(_; [Val::Quantity(amount)] => Ok(Val::Double(amount.nanos as f64 / 1e9)))),
    ("add", |arguments, _| combine(arguments, i128::checked_add)),
    ("sub", |arguments, _| combine(arguments, i128::checked_sub)),
    ("isLessThan", |arguments, _| compare(arguments).map(|order| Val::Bool(order.is_lt()))),
    ("isGreaterThan", |arguments, _| compare(arguments).map(|order| Val::Bool(order.is_gt()))),
    ("compareTo", |arguments, _| compare(arguments).map(|order| Val::Int(order as i64))),
    ("semver", semver),
    ("isSemver", |arguments, _| Ok(Val::Bool(version(arguments)?.is_some()))),
    ("major", overloads!(_; [Val::Semver(version)] => Ok(Val::Int(version.major as i64)))),
    ("minor", overloads!(_; [Val::Semver(version)] => Ok(Val::Int(version.minor as i64)))),
    ("patch", overloads!(_; [Val::Semver(version)] => Ok(Val::Int(version.patch as i64)))),
];

pub struct Amount {
    pub nanos: i128,
    /// The server goes by how a quantity was written: `1.5k` is an integer to it, and `1000m` and `1.5Gi` are not.
    is_held_as_integer: bool,
}

impl Amount {
    fn integer(&self) -> Option<i64> {
        self.is_held_as_integer.then(|| (self.nanos / NANOS_PER_UNIT).try_into().ok())?
    }
}

fn too_large() -> Stop {
    Stop::Unknown("a quantity of more than 29 digits".to_owned())
}

fn quantity<'a>(text: &str) -> EvalResult<'a> {
    let quantity = text.parse::<Quantity>().map_err(|_| Stop::error("the text is not a quantity"))?;
    let nanos = quantity.nanos().ok_or_else(too_large)?;
    Ok(Val::Quantity(Amount { nanos, is_held_as_integer: Quantity::is_held_as_integer(text) }.into()))
}

fn as_integer<'a>(arguments: &[Val<'a>], _: &Budget) -> EvalResult<'a> {
    let [Val::Quantity(amount)] = arguments else { return Err(Stop::overload()) };
    amount.integer().map(Val::Int).ok_or_else(|| Stop::error("cannot convert value to integer"))
}

fn combine<'a>(arguments: &[Val<'a>], operation: fn(i128, i128) -> Option<i128>) -> EvalResult<'a> {
    let (own, other, is_integer) = match arguments {
        [Val::Quantity(own), Val::Quantity(other)] => (own, other.nanos, other.is_held_as_integer),
        [Val::Quantity(own), Val::Int(other)] => (own, i128::from(*other) * NANOS_PER_UNIT, true),
        _ => return Err(Stop::overload()),
    };
    let nanos = operation(own.nanos, other).ok_or_else(too_large)?;
    Ok(Val::Quantity(Amount { nanos, is_held_as_integer: own.is_held_as_integer && is_integer }.into()))
}

fn compare(arguments: &[Val]) -> Result<Ordering, Stop> {
    match arguments {
        [Val::Quantity(a), Val::Quantity(b)] => Ok(a.nanos.cmp(&b.nanos)),
        [Val::Semver(a), Val::Semver(b)] => Ok(a.cmp_precedence(b)),
        _ => Err(Stop::overload()),
    }
}

fn semver<'a>(arguments: &[Val<'a>], _: &Budget) -> EvalResult<'a> {
    let version = version(arguments)?.ok_or_else(|| Stop::error("the text is not a semantic version"))?;
    Ok(Val::Semver(version.into()))
}

fn version(arguments: &[Val]) -> Result<Option<Version>, Stop> {
    match arguments {
        [Val::Text(text)] | [Val::Text(text), Val::Bool(false)] => Ok(text.parse().ok()),
        [Val::Text(text), Val::Bool(true)] => Ok(lenient_version(text)),
        _ => Err(Stop::overload()),
    }
}

/// Takes a leading `v`, leading zeros, and a missing minor or patch number.
fn lenient_version(text: &str) -> Option<Version> {
    let text = text.strip_prefix('v').unwrap_or(text);
    let (numbers, suffix) = text.split_at(text.find(['-', '+']).unwrap_or(text.len()));
    let numbers: Vec<u64> = numbers.split('.').map(|number| number.parse().ok()).collect::<Option<_>>()?;
    match numbers[..] {
        [major, minor, patch] => format!("{major}.{minor}.{patch}{suffix}").parse().ok(),
        [major, minor] if suffix.is_empty() => Some(Version::new(major, minor, 0)),
        [major] if suffix.is_empty() => Some(Version::new(major, 0, 0)),
        _ => None,
    }
}
