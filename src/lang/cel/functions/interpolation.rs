//! `'%s has %d'.format([…])` and `strings.quote`.

use super::conversions::text_of;
use crate::lang::cel::value::List;
use crate::lang::cel::{Budget, EvalResult, Stop, Val};

pub fn interpolate<'a>(template: &str, values: &List<'a>, budget: &Budget) -> EvalResult<'a> {
    let (mut out, mut rest, mut values) = (String::new(), template, values.iter());
    while let Some((before, clause)) = rest.split_once('%') {
        out.push_str(before);
        if let Some(after) = clause.strip_prefix('%') {
            out.push('%');
            rest = after;
            continue;
        }
        let after = clause.strip_prefix('.').map_or(clause, |it| it.trim_start_matches(|c: char| c.is_ascii_digit()));
        let precision = clause[..clause.len() - after.len()].get(1..).and_then(|digits| digits.parse::<u8>().ok());
        let verb = after.chars().next().ok_or_else(|| Stop::error("unexpected end of string"))?;
        let value = values.next().ok_or_else(|| Stop::error("too few values to format"))??;
        let text = formatted(verb, precision.unwrap_or(6).into(), &value, budget)?;
        budget.allocate(text.len())?;
        out.push_str(&text);
        rest = &after[verb.len_utf8()..];
    }
    Val::text(&(out + rest), budget)
}

fn formatted(verb: char, precision: usize, value: &Val, budget: &Budget) -> Result<String, Stop> {
    let whole = match value {
        Val::Int(number) => Some(i128::from(*number)),
        Val::Uint(number) => Some(i128::from(*number)),
        _ => None,
    };
    let signed = whole.map(|number| (if number < 0 { "-" } else { "" }, number.unsigned_abs()));
    Ok(match (verb, value, signed) {
        ('s', ..) => shown(value, false, budget)?,
        ('d', _, Some((sign, number))) => format!("{sign}{number}"),
        ('b', _, Some((sign, number))) => format!("{sign}{number:b}"),
        ('o', _, Some((sign, number))) => format!("{sign}{number:o}"),
        ('x', _, Some((sign, number))) => format!("{sign}{number:x}"),
        ('b', Val::Bool(flag), _) => u8::from(*flag).to_string(),
        ('x', Val::Text(text), _) => hex::encode(text.as_bytes()),
        ('x', Val::Bytes(bytes), _) => hex::encode(bytes),
        ('X', ..) => formatted('x', precision, value, budget)?.to_ascii_uppercase(),
        // Beyond this, the server groups the digits.
        ('f', Val::Double(number), _) if number.abs() < 999.0 => format!("{number:.precision$}"),
        _ => return Err(Stop::Unknown(format!("%{verb} with a value of the type {}", value.type_name()))),
    })
}

fn shown(value: &Val, is_nested: bool, budget: &Budget) -> Result<String, Stop> {
    let text = match value {
        Val::Null => "null".to_owned(),
        Val::Type(name) => (*name).to_owned(),
        Val::Text(text) if is_nested => quote(text),
        Val::Double(number) if is_nested => format!("{number:.6}"),
        Val::List(list) => {
            let items: Result<Vec<_>, _> = list.iter().map(|item| shown(&item?, true, budget)).collect();
            format!("[{}]", items?.join(", "))
        }
        Val::Map(map) => {
            let entry = |(key, value): (Val, EvalResult)| {
                Ok(format!("{}:{}", shown(&key, true, budget)?, shown(&value?, true, budget)?))
            };
            let entries: Result<Vec<_>, Stop> = map.iter().map(entry).collect();
            format!("{{{}}}", entries?.join(", "))
        }
        _ => text_of(value)?,
    };
    budget.spend(1)?;
    budget.allocate(text.len()).map(|()| text)
}

pub fn quote(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        match "\x07\x08\x0c\n\r\t\x0b\\\"".find(character) {
            Some(index) => quoted.extend(['\\', char::from(b"abfnrtv\\\""[index])]),
            None => quoted.push(character),
        }
    }
    quoted + "\""
}
