//! Functions of strings.

use super::{Arguments, Entry, MANY};
use crate::lang::template::budget::STEP;
use crate::lang::template::format::{print, printf, quote};
use crate::lang::template::value::Value;
use crate::object::{Error, Result};

pub const FUNCTIONS: &[Entry] = &[
    ("print", 0..=MANY, |a| Ok(print(&a.values).into())),
    ("println", 0..=MANY, |a| Ok((a.values.iter().map(Value::to_string).collect::<Vec<_>>().join(" ") + "\n").into())),
    ("printf", 1..=MANY, |a| Ok(printf(a.text(0)?, &a.values[1..], a.budget)?.into())),
    ("toString", 1..=1, |a| Ok(a.values[0].to_string().into())),
    ("toStrings", 1..=1, |a| Ok(Value::list(strings(&a.values[0])))),
    ("cat", 0..=MANY, |a| Ok(each_given(a, str::to_owned))),
    ("quote", 0..=MANY, |a| Ok(each_given(a, quote))),
    ("squote", 0..=MANY, |a| Ok(each_given(a, |text| format!("'{text}'")))),
    ("upper", 1..=1, |a| Ok(a.text(0)?.to_uppercase().into())),
    ("lower", 1..=1, |a| Ok(a.text(0)?.to_lowercase().into())),
    ("title", 1..=1, |a| Ok(title(a.text(0)?).into())),
    ("initials", 1..=1, |a| {
        Ok(a.text(0)?.split_whitespace().filter_map(|word| word.chars().next()).collect::<String>().into())
    }),
    ("plural", 3..=3, |a| Ok(a.text(usize::from(a.int(2)? != 1))?.into())),
    ("abbrev", 2..=2, abbreviate),
    ("trim", 1..=1, |a| Ok(a.text(0)?.trim().into())),
    ("trimAll", 2..=2, trim_all),
    ("trimPrefix", 2..=2, |a| Ok(a.text(1)?.strip_prefix(a.text(0)?).unwrap_or(a.text(1)?).into())),
    ("trimSuffix", 2..=2, |a| Ok(a.text(1)?.strip_suffix(a.text(0)?).unwrap_or(a.text(1)?).into())),
    ("nospace", 1..=1, |a| Ok(a.text(0)?.replace(char::is_whitespace, "").into())),
    ("contains", 2..=2, |a| Ok(a.text(1)?.contains(a.text(0)?).into())),
    ("hasPrefix", 2..=2, |a| Ok(a.text(1)?.starts_with(a.text(0)?).into())),
    ("hasSuffix", 2..=2, |a| Ok(a.text(1)?.ends_with(a.text(0)?).into())),
    ("replace", 3..=3, |a| Ok(replace(a, a.text(2)?, a.text(0)?, a.text(1)?)?.into())),
    ("repeat", 2..=2, |a| Ok(repeat(a, a.text(1)?, a.count(0)?)?.into())),
    ("indent", 2..=2, |a| Ok(indent(a)?[1..].into())),
    ("nindent", 2..=2, |a| Ok(indent(a)?.into())),
    ("trunc", 2..=2, truncate),
    ("substr", 3..=3, substring),
    ("splitList", 2..=2, |a| Ok(Value::list(split(a, a.text(0)?, a.text(1)?, usize::MAX)?))),
    ("split", 2..=2, |a| Ok(numbered(split(a, a.text(0)?, a.text(1)?, usize::MAX)?))),
    ("splitn", 3..=3, |a| Ok(numbered(split(a, a.text(0)?, a.text(2)?, a.int(1)?.try_into().unwrap_or(usize::MAX))?))),
    ("join", 2..=2, join),
    ("sortAlpha", 1..=1, sort),
];

/// The items of a list, or a value alone, as strings. Nil counts for none.
fn strings(value: &Value) -> Vec<String> {
    let items = if let Value::List(items) = value { items } else { std::slice::from_ref(value) };
    items.iter().filter(|item| **item != Value::Nil).map(Value::to_string).collect()
}

fn each_given(arguments: &Arguments, dress: fn(&str) -> String) -> Value {
    let given = arguments.values.iter().filter(|value| **value != Value::Nil);
    given.map(|value| dress(&value.to_string())).collect::<Vec<_>>().join(" ").into()
}

fn title(text: &str) -> String {
    let starts = std::iter::once(' ').chain(text.chars()).map(|before| !before.is_alphanumeric() && before != '_');
    text.chars()
        .zip(starts)
        .map(|(c, starts_word)| if starts_word { c.to_uppercase().collect() } else { c.to_string() })
        .collect()
}

fn trim_all(arguments: &Arguments) -> Result<Value> {
    let unwanted: std::collections::BTreeSet<char> = arguments.text(0)?.chars().collect();
    Ok(arguments.text(1)?.trim_matches(|c| unwanted.contains(&c)).into())
}

fn replace(arguments: &Arguments, text: &str, old: &str, new: &str) -> Result<String> {
    arguments.budget.spend(text.matches(old).count().saturating_mul(new.len()))?;
    Ok(text.replace(old, new))
}

fn repeat(arguments: &Arguments, text: &str, count: usize) -> Result<String> {
    arguments.budget.spend(text.len().saturating_mul(count))?;
    Ok(text.repeat(count))
}

/// With a line break before it.
fn indent(arguments: &Arguments) -> Result<String> {
    let margin = format!("\n{}", repeat(arguments, " ", arguments.count(0)?)?);
    replace(arguments, &format!("\n{}", arguments.text(1)?), "\n", &margin)
}

/// Go cuts at bytes.
fn bytes(text: &str, start: usize, end: usize) -> Result<Value> {
    let cut = text.as_bytes().get(start..end).ok_or_else(|| Error::new("the positions are out of range"))?;
    Ok(String::from_utf8_lossy(cut).into_owned().into())
}

/// A negative length keeps the end.
fn truncate(arguments: &Arguments) -> Result<Value> {
    let (length, text) = (arguments.int(0)?, arguments.text(1)?);
    let kept = usize::try_from(length.unsigned_abs()).unwrap_or(usize::MAX).min(text.len());
    if length < 0 { bytes(text, text.len() - kept, text.len()) } else { bytes(text, 0, kept) }
}

fn abbreviate(arguments: &Arguments) -> Result<Value> {
    const MARK: &str = "...";
    let (width, text) = (usize::try_from(arguments.int(0)?).unwrap_or(0), arguments.text(1)?);
    if width <= MARK.len() || text.len() <= width {
        return Ok(text.into());
    }
    Ok(format!("{}{MARK}", bytes(text, 0, width - MARK.len())?).into())
}

fn substring(arguments: &Arguments) -> Result<Value> {
    let text = arguments.text(2)?;
    let end = usize::try_from(arguments.int(1)?).unwrap_or(usize::MAX).min(text.len());
    bytes(text, usize::try_from(arguments.int(0)?).unwrap_or(0), end)
}

fn split<'t>(arguments: &Arguments, separator: &str, text: &'t str, limit: usize) -> Result<Vec<&'t str>> {
    arguments.budget.spend(text.matches(separator).count().saturating_mul(STEP))?;
    if separator.is_empty() {
        return Ok(text.split_inclusive(|_| true).collect());
    }
    Ok(text.splitn(limit, separator).collect())
}

/// A map with the keys `_0`, `_1` and so on.
fn numbered(parts: Vec<&str>) -> Value {
    Value::map(parts.into_iter().enumerate().map(|(place, part)| (format!("_{place}"), part.into())))
}

fn join(arguments: &Arguments) -> Result<Value> {
    let (separator, parts) = (arguments.text(0)?, strings(&arguments.values[1]));
    arguments.budget.spend(separator.len().saturating_mul(parts.len()))?;
    Ok(parts.join(separator).into())
}

fn sort(arguments: &Arguments) -> Result<Value> {
    let mut items = strings(&arguments.values[0]);
    items.sort();
    Ok(Value::list(items))
}
