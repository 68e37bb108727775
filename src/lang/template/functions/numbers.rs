//! Arithmetic. Sprig turns whatever it gets into a whole number, and what it cannot into 0.

use super::{Arguments, Entry, MANY};
use crate::lang::template::budget::STEP;
use crate::lang::template::value::Value;
use crate::object::{Error, Result};

pub const FUNCTIONS: &[Entry] = &[
    ("int", 1..=1, |a| Ok(whole(&a.values[0]).into())),
    ("int64", 1..=1, |a| Ok(whole(&a.values[0]).into())),
    ("atoi", 1..=1, |a| Ok(a.text(0)?.parse().unwrap_or(0_i64).into())),
    ("float64", 1..=1, |a| Ok(Value::Float(real(&a.values[0])))),
    ("floor", 1..=1, |a| Ok(Value::Float(real(&a.values[0]).floor()))),
    ("ceil", 1..=1, |a| Ok(Value::Float(real(&a.values[0]).ceil()))),
    ("add1", 1..=1, |a| Ok(whole(&a.values[0]).wrapping_add(1).into())),
    ("add", 0..=MANY, |a| Ok(fold(a, i64::wrapping_add))),
    ("sub", 2..=2, |a| Ok(fold(a, i64::wrapping_sub))),
    ("mul", 1..=MANY, |a| Ok(fold(a, i64::wrapping_mul))),
    ("max", 1..=MANY, |a| Ok(fold(a, i64::max))),
    ("min", 1..=MANY, |a| Ok(fold(a, i64::min))),
    ("maxf", 1..=MANY, |a| Ok(Value::Float(a.values.iter().map(real).fold(f64::MIN, f64::max)))),
    ("minf", 1..=MANY, |a| Ok(Value::Float(a.values.iter().map(real).fold(f64::MAX, f64::min)))),
    ("seq", 1..=3, sequence),
    ("div", 2..=2, |a| divide(a, i64::checked_div)),
    ("mod", 2..=2, |a| divide(a, i64::checked_rem)),
    ("until", 1..=1, |a| steps(a, 0, a.int(0)?, a.int(0)?.signum())),
    ("untilStep", 3..=3, |a| steps(a, a.int(0)?, a.int(1)?, a.int(2)?)),
];

fn whole(value: &Value) -> i64 {
    match value {
        Value::Int(number) => *number,
        Value::Float(number) => *number as i64,
        Value::Bool(flag) => i64::from(*flag),
        Value::Text(text) => {
            let digits = text.split_once('.').filter(|(_, zeros)| zeros.bytes().all(|digit| digit == b'0'));
            let digits = digits.map_or(&**text, |(digits, _)| digits);
            i64::from_str_radix(digits, if digits.starts_with('0') { 8 } else { 10 }).unwrap_or(0)
        }
        _ => 0,
    }
}

fn real(value: &Value) -> f64 {
    match value {
        Value::Float(number) => *number,
        Value::Text(text) => text.parse().unwrap_or(0.0),
        other => whole(other) as f64,
    }
}

fn fold(arguments: &Arguments, combine: fn(i64, i64) -> i64) -> Value {
    arguments.values.iter().map(whole).reduce(combine).unwrap_or(0).into()
}

fn divide(arguments: &Arguments, by: fn(i64, i64) -> Option<i64>) -> Result<Value> {
    by(whole(&arguments.values[0]), whole(&arguments.values[1]))
        .map(Value::Int)
        .ok_or_else(|| Error::new("division by zero"))
}

fn steps(arguments: &Arguments, start: i64, stop: i64, step: i64) -> Result<Value> {
    let mut numbers = Vec::new();
    let mut next = Some(start);
    while let Some(number) = next.filter(|number| (step > 0 && *number < stop) || (step < 0 && *number > stop)) {
        arguments.budget.spend(STEP)?;
        numbers.push(number);
        next = number.checked_add(step);
    }
    Ok(Value::list(numbers))
}

/// `[FIRST [STEP]] LAST`, as the program `seq` takes them.
fn sequence(arguments: &Arguments) -> Result<Value> {
    let last = arguments.int(arguments.last())?;
    let first = if arguments.last() > 0 { arguments.int(0)? } else { 1 };
    let direction = if last < first { -1 } else { 1 };
    let step = if arguments.last() == 2 { arguments.int(1)? } else { direction };
    Ok(steps(arguments, first, last.saturating_add(direction), step)?.to_string().trim_matches(['[', ']']).into())
}
