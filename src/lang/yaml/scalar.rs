//! What an unquoted scalar means to kubectl, which follows YAML 1.1: `0644` is 420 and `yes` is true.

use std::borrow::Cow;

use serde_json::{Number, Value};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Plain {
    Null,
    Bool(bool),
    Integer(i64),
    Float(f64),
    Text,
}

impl Plain {
    #[inline]
    pub fn of(text: &str) -> Self {
        match text.as_bytes().first() {
            None => Self::Null,
            // The key of a set's own member in `managedFields`.
            Some(b'.') if text.len() == 1 => Self::Text,
            Some(b'0'..=b'9' | b'+' | b'-' | b'.') => number(text).unwrap_or(Self::Text),
            Some(_) if text.len() > "false".len() => Self::Text,
            Some(_) => match text {
                "~" | "null" | "Null" | "NULL" => Self::Null,
                "y" | "Y" | "yes" | "Yes" | "YES" | "true" | "True" | "TRUE" | "on" | "On" | "ON" => Self::Bool(true),
                "n" | "N" | "no" | "No" | "NO" | "false" | "False" | "FALSE" | "off" | "Off" | "OFF" => {
                    Self::Bool(false)
                }
                _ => Self::Text,
            },
        }
    }

    /// `None` for `.inf` and `.nan`, which JSON cannot hold.
    pub fn to_value(self, text: Cow<'_, str>) -> Option<Value> {
        Some(match self {
            Self::Null => Value::Null,
            Self::Bool(truth) => truth.into(),
            Self::Integer(integer) => integer.into(),
            Self::Float(float) => number_from_float(float)?.into(),
            Self::Text => text.into(),
        })
    }

    /// The string that it becomes as a key. `None` for null, which cannot be one.
    #[inline]
    pub fn to_key(self, text: Cow<'_, str>) -> Option<Cow<'_, str>> {
        Some(match self {
            Self::Null => return None,
            Self::Bool(truth) => truth.to_string().into(),
            Self::Integer(integer) => integer.to_string().into(),
            Self::Float(float) => float_key(float as f32).into(),
            Self::Text => text,
        })
    }
}

/// A float without a fraction reaches the server as an integer.
pub fn number_from_float(float: f64) -> Option<Number> {
    let whole = if float.fract() == 0.0 { float.to_string().parse::<i64>().ok() } else { None };
    whole.map(Number::from).or_else(|| Number::from_f64(float))
}

fn number(text: &str) -> Option<Plain> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    if matches!(unsigned, ".inf" | ".Inf" | ".INF") {
        return Some(Plain::Float(if text.starts_with('-') { f64::NEG_INFINITY } else { f64::INFINITY }));
    }
    if matches!(text, ".nan" | ".NaN" | ".NAN") {
        return Some(Plain::Float(f64::NAN));
    }
    let is_digits = |part: &str| part.ends_with(|c: char| c.is_ascii_digit());
    let starts_with_digit = |part: &str| part.starts_with(|c: char| c.is_ascii_digit());
    // After a leading point, an underscore counts only between two digits.
    let misplaced = |(at, _)| !(is_digits(&text[..at]) && starts_with_digit(&text[at + 1..]));
    if text.starts_with('.') && text.match_indices('_').any(misplaced) {
        return None;
    }
    let text: Cow<'_, str> = if text.contains('_') { text.replace('_', "").into() } else { text.into() };
    integer(&text).or_else(|| float(&text))
}

fn integer(text: &str) -> Option<Plain> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (radix, digits) = match unsigned.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &unsigned[2..]),
        [b'0', b'o' | b'O', ..] => (8, &unsigned[2..]),
        [b'0', b'b' | b'B', ..] => (2, &unsigned[2..]),
        [b'0', ..] => (8, unsigned),
        _ => (10, unsigned),
    };
    if digits.starts_with('+') {
        return None;
    }
    let magnitude = u64::from_str_radix(digits, radix).ok()?;
    let signed = if text.starts_with('-') { -i128::from(magnitude) } else { i128::from(magnitude) };
    match i64::try_from(signed) {
        Ok(integer) => Some(Plain::Integer(integer)),
        Err(_) => (unsigned == text).then_some(Plain::Float(magnitude as f64)),
    }
}

/// One that overflows, such as the commit `12e45678`, stays text.
fn float(text: &str) -> Option<Plain> {
    text.parse().ok().filter(|float: &f64| float.is_finite()).map(Plain::Float)
}

/// Go's shortest `%g` form.
fn float_key(float: f32) -> String {
    if !float.is_finite() {
        return float.to_string().to_lowercase().replace("inf", ".inf").replace("nan", ".nan");
    }
    let scientific = format!("{float:e}");
    match scientific.split_once('e').and_then(|(digits, exponent)| Some((digits, exponent.parse::<i32>().ok()?))) {
        Some((digits, exponent)) if !(-4..6).contains(&exponent) => format!("{digits}e{exponent:+03}"),
        _ => float.to_string(),
    }
}
