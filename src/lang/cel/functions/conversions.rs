//! Conversions between types.

use super::{Table, overloads};
use crate::lang::cel::{Budget, EvalResult, Stop, Val};

pub const FUNCTIONS: Table = &[
    ("dyn", overloads!(_; [value] => Ok(value.clone()))),
    ("type", overloads!(_; [value] => Ok(Val::Type(value.type_name())))),
    ("int", |arguments, _| whole(arguments, "int")?.try_into().map(Val::Int).map_err(|_| out_of_range())),
    ("uint", |arguments, _| whole(arguments, "uint")?.try_into().map(Val::Uint).map_err(|_| out_of_range())),
    ("double", double),
    ("bool", boolean),
    ("bytes", bytes),
    ("string", overloads!(budget; [value] => Val::text(&text_of(value)?, budget))),
];

fn out_of_range() -> Stop {
    Stop::error("integer overflow")
}

pub fn not_convertible(to: &str) -> Stop {
    Stop::error(format!("type conversion error from 'string' to '{to}'"))
}

fn whole(arguments: &[Val], to: &str) -> Result<i128, Stop> {
    match arguments {
        [Val::Int(number)] => Ok((*number).into()),
        [Val::Uint(number)] => Ok((*number).into()),
        [Val::Double(number)] if number.is_finite() && (to == "int" || *number >= 0.0) => Ok(*number as i128),
        [Val::Double(_)] => Err(out_of_range()),
        [Val::Text(text)] if to == "int" || !text.starts_with(['+', '-']) => {
            text.parse().map_err(|_| not_convertible(to))
        }
        [Val::Timestamp(time)] if to == "int" => Ok(time.as_second().into()),
        [Val::Duration(span)] if to == "int" => Ok(span.as_nanos()),
        _ => Err(Stop::overload()),
    }
}

fn double<'a>(arguments: &[Val<'a>], _: &Budget) -> EvalResult<'a> {
    Ok(Val::Double(match arguments {
        [Val::Double(number)] => *number,
        [Val::Int(number)] => *number as f64,
        [Val::Uint(number)] => *number as f64,
        [Val::Text(text)] => text.parse().map_err(|_| not_convertible("double"))?,
        _ => return Err(Stop::overload()),
    }))
}

fn boolean<'a>(arguments: &[Val<'a>], _: &Budget) -> EvalResult<'a> {
    match arguments {
        [Val::Bool(flag)] => Ok(Val::Bool(*flag)),
        [Val::Text(text)] => match &**text {
            "1" | "t" | "T" | "true" | "True" | "TRUE" => Ok(Val::Bool(true)),
            "0" | "f" | "F" | "false" | "False" | "FALSE" => Ok(Val::Bool(false)),
            _ => Err(not_convertible("bool")),
        },
        _ => Err(Stop::overload()),
    }
}

fn bytes<'a>(arguments: &[Val<'a>], budget: &Budget) -> EvalResult<'a> {
    match arguments {
        [same @ Val::Bytes(_)] => Ok(same.clone()),
        [Val::Text(text)] => budget.allocate(text.len()).map(|()| Val::Bytes(text.as_bytes().into())),
        _ => Err(Stop::overload()),
    }
}

pub fn text_of(value: &Val) -> Result<String, Stop> {
    Ok(match value {
        Val::Text(text) => text.to_string(),
        Val::Bool(flag) => flag.to_string(),
        Val::Int(number) => number.to_string(),
        Val::Uint(number) => number.to_string(),
        Val::Double(number) => shortest(*number),
        Val::Bytes(bytes) => str::from_utf8(bytes).map_err(|_| Stop::error("invalid UTF-8 in bytes"))?.to_owned(),
        Val::Duration(span) => format!("{}s", span.as_secs_f64()),
        Val::Timestamp(time) => time.to_string(),
        Val::Ip(address) => address.to_string(),
        Val::Cidr(address, bits) => format!("{address}/{bits}"),
        _ => return Err(Stop::overload()),
    })
}

/// As Go's `%g` writes a number.
fn shortest(number: f64) -> String {
    let scientific = format!("{number:e}");
    match scientific.split_once('e').and_then(|(digits, power)| Some((digits, power.parse::<i32>().ok()?))) {
        Some((digits, power)) if !(-4..21).contains(&power) => format!("{digits}e{power:+03}"),
        Some(_) => number.to_string(),
        None if number.is_nan() => "NaN".to_owned(),
        None => format!("{}Inf", if number > 0.0 { '+' } else { '-' }),
    }
}
