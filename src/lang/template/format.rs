//! Values as Go's `fmt` prints them.

use std::fmt;

use super::Budget;
use super::value::Value;
use crate::object::{Error, Result};

/// `%v`
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nil => f.write_str("<nil>"),
            Self::Bool(flag) => flag.fmt(f),
            Self::Int(number) => number.fmt(f),
            Self::Float(number) => f.write_str(&go_float(*number)),
            Self::Text(text) => f.write_str(text),
            Self::List(items) => write!(f, "[{}]", items.iter().map(Self::to_string).collect::<Vec<_>>().join(" ")),
            Self::Map(map) if map.is_record => write!(f, "{}", map.get("String").unwrap_or_default()),
            Self::Map(map) => {
                let entries: Vec<_> =
                    map.entries.borrow().iter().map(|(key, value)| format!("{key}:{value}")).collect();
                write!(f, "map[{}]", entries.join(" "))
            }
        }
    }
}

/// A million is `1e+06`, which is how an account number in a generator's file comes out.
pub fn go_float(number: f64) -> String {
    let scientific = format!("{number:e}");
    match scientific.split_once('e').and_then(|(digits, exponent)| Some((digits, exponent.parse::<i32>().ok()?))) {
        Some((digits, exponent)) if !(-4..6).contains(&exponent) => format!("{digits}e{exponent:+03}"),
        _ => number.to_string(),
    }
}

/// `%q`
pub fn quote(text: &str) -> String {
    let escape = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        '\u{7}'..='\r' => format!("\\{}", &"abtnvfr"[c as usize - 7..][..1]),
        _ if c.is_ascii_control() => format!("\\x{:02x}", c as u32),
        _ if c.is_control() || (c.is_whitespace() && c != ' ') => format!("\\u{:04x}", c as u32),
        _ => c.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

/// `print` puts a space between two values unless one is a string.
pub fn print(values: &[Value]) -> String {
    let is_text = |value: &Value| matches!(value, Value::Text(_));
    let spaced = |place: usize| place > 0 && !is_text(&values[place - 1]) && !is_text(&values[place]);
    values.iter().enumerate().map(|(place, value)| format!("{}{value}", if spaced(place) { " " } else { "" })).collect()
}

/// Where Go would print a complaint such as `%!d(string=a)`, this fails.
pub fn printf(format: &str, values: &[Value], budget: &Budget) -> Result<String> {
    let (mut printed, mut rest, mut values) = (String::new(), format, values.iter());
    let misfit = || Error::new(format!("the format {format:?} does not fit its values, or is not supported"));
    while let Some((before, after)) = rest.split_once('%') {
        let (layout, after) = after.split_at(after.find(|c| !matches!(c, '0'..='9' | '.' | '-')).ok_or_else(misfit)?);
        let verb = after.chars().next().ok_or_else(misfit)?;
        let layout = Layout::parse(layout).ok_or_else(misfit)?;
        budget.spend(layout.width + layout.precision.unwrap_or(0))?;
        printed.push_str(before);
        match verb {
            '%' => printed.push('%'),
            _ => printed.push_str(&values.next().and_then(|value| layout.apply(verb, value)).ok_or_else(misfit)?),
        }
        rest = &after[verb.len_utf8()..];
    }
    if values.next().is_some() { Err(misfit()) } else { Ok(printed + rest) }
}

/// What stands between `%` and its verb.
struct Layout {
    is_left: bool,
    pads_with_zeros: bool,
    width: usize,
    precision: Option<usize>,
}

impl Layout {
    fn parse(text: &str) -> Option<Self> {
        let number =
            |digits: &str| if digits.is_empty() { Some(0) } else { digits.parse::<u16>().ok().map(usize::from) };
        let (flags, rest) = text.split_at(text.find(|c| !matches!(c, '0' | '-')).unwrap_or(text.len()));
        let (width, precision) = match rest.split_once('.') {
            Some((width, precision)) => (number(width)?, Some(number(precision)?)),
            None => (number(rest)?, None),
        };
        Some(Self { is_left: flags.contains('-'), pads_with_zeros: flags.contains('0'), width, precision })
    }

    fn apply(&self, verb: char, value: &Value) -> Option<String> {
        let text = match (verb, value, self.precision) {
            ('s' | 'v', Value::Text(text), Some(length)) => text.chars().take(length).collect(),
            ('f', Value::Float(number), places) => format!("{number:.*}", places.unwrap_or(6)),
            ('v', _, None) | ('s', Value::Text(_), None) | ('d', Value::Int(_), None) | ('t', Value::Bool(_), None) => {
                value.to_string()
            }
            ('q', Value::Text(text), None) => quote(text),
            ('x', Value::Int(number @ 0..), None) => format!("{number:x}"),
            ('x', Value::Text(text), None) => hex::encode(text.as_bytes()),
            _ => return None,
        };
        let padding = self.width.saturating_sub(text.chars().count());
        Some(match (self.is_left, self.pads_with_zeros, text.strip_prefix('-')) {
            (true, ..) => text + &" ".repeat(padding),
            (_, true, Some(digits)) if !matches!(value, Value::Text(_)) => format!("-{}{digits}", "0".repeat(padding)),
            (_, true, _) => "0".repeat(padding) + &text,
            _ => " ".repeat(padding) + &text,
        })
    }
}
