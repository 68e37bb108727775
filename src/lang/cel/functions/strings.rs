//! Strings and regular expressions. Positions count characters.

use super::interpolation::{interpolate, quote};
use super::{Table, overloads};
use crate::lang::cel::value::List;
use crate::lang::cel::{Budget, EvalResult, Stop, Val, pattern};

pub const FUNCTIONS: Table = &[
    ("contains", overloads!(_; [Val::Text(text), Val::Text(part)] => Ok(Val::Bool(text.contains(&**part))))),
    ("startsWith", overloads!(_; [Val::Text(text), Val::Text(part)] => Ok(Val::Bool(text.starts_with(&**part))))),
    ("endsWith", overloads!(_; [Val::Text(text), Val::Text(part)] => Ok(Val::Bool(text.ends_with(&**part))))),
    ("lowerAscii", overloads!(budget; [Val::Text(text)] => Val::text(&text.to_ascii_lowercase(), budget))),
    ("upperAscii", overloads!(budget; [Val::Text(text)] => Val::text(&text.to_ascii_uppercase(), budget))),
    ("trim", overloads!(budget; [Val::Text(text)] => Val::text(text.trim(), budget))),
    ("strings.quote", overloads!(budget; [Val::Text(text)] => Val::text(&quote(text), budget))),
    ("format", overloads!(budget; [Val::Text(text), Val::List(values)] => interpolate(text, values, budget))),
    ("charAt", char_at),
    ("substring", substring),
    ("replace", replace),
    ("split", split),
    ("join", join),
    ("matches", matches),
    ("find", find),
    ("findAll", find_all),
];

/// The byte at which the character with this index begins. The end of the text counts as one.
fn offset(text: &str, index: i64) -> Result<usize, Stop> {
    let mut starts = text.char_indices().map(|(start, _)| start).chain([text.len()]);
    let found = usize::try_from(index).ok().and_then(|index| starts.nth(index));
    found.ok_or_else(|| Stop::error(format!("index out of range: {index}")))
}

/// An optional last argument that says how many at most. A negative one is no limit.
fn at_most(rest: &[Val]) -> Result<usize, Stop> {
    match rest {
        [] => Ok(usize::MAX),
        [Val::Int(most)] => Ok(usize::try_from(*most).unwrap_or(usize::MAX)),
        _ => Err(Stop::overload()),
    }
}

fn char_at<'a>(arguments: &[Val<'a>], budget: &Budget) -> EvalResult<'a> {
    let [Val::Text(text), Val::Int(index)] = arguments else { return Err(Stop::overload()) };
    Val::text(&text[offset(text, *index)?..].chars().take(1).collect::<String>(), budget)
}

fn substring<'a>(arguments: &[Val<'a>], budget: &Budget) -> EvalResult<'a> {
    match arguments {
        [Val::Text(text), Val::Int(start)] => Val::text(&text[offset(text, *start)?..], budget),
        [Val::Text(_), Val::Int(start), Val::Int(end)] if start > end => {
            Err(Stop::error(format!("invalid substring range. start: {start}, end: {end}")))
        }
        [Val::Text(text), Val::Int(start), Val::Int(end)] => {
            Val::text(&text[offset(text, *start)?..offset(text, *end)?], budget)
        }
        _ => Err(Stop::overload()),
    }
}

/// `indexOf`, or `lastIndexOf`.
pub fn position<'a>(arguments: &[Val<'a>], is_last: bool) -> EvalResult<'a> {
    let (text, part, from) = match arguments {
        [Val::Text(text), Val::Text(part)] => (text, part, None),
        [Val::Text(text), Val::Text(part), Val::Int(from)] => (text, part, Some(*from)),
        _ => return Err(Stop::overload()),
    };
    let from = match from.map(|from| (from, offset(text, from))) {
        Some((..0, Err(negative))) => return Err(negative),
        // Releases differ in whether this is an error.
        Some((_, Err(_))) => return Err(Stop::Unknown("a search that begins past the end of its string".to_owned())),
        from => from.and_then(|(_, offset)| offset.ok()),
    };
    let found = if is_last {
        let end = from.map_or(text.len(), |from| text.floor_char_boundary(from + part.len()));
        text[..end].rfind(&**part)
    } else {
        let start = from.unwrap_or(0);
        text[start..].find(&**part).map(|found| start + found)
    };
    Ok(Val::Int(found.map_or(-1, |found| text[..found].chars().count() as i64)))
}

fn replace<'a>(arguments: &[Val<'a>], budget: &Budget) -> EvalResult<'a> {
    let [Val::Text(text), Val::Text(old), Val::Text(new), rest @ ..] = arguments else { return Err(Stop::overload()) };
    let count = text.matches(&**old).take(at_most(rest)?).count();
    budget.allocate(count.saturating_mul(new.len()))?;
    Val::text(&text.replacen(&**old, new, count), budget)
}

fn split<'a>(arguments: &[Val<'a>], budget: &Budget) -> EvalResult<'a> {
    let [Val::Text(text), Val::Text(separator), rest @ ..] = arguments else { return Err(Stop::overload()) };
    let most = at_most(rest)?;
    if !separator.is_empty() {
        return Val::list(text.splitn(most, &**separator).map(|part| Val::text(part, budget)), budget);
    }
    let characters = text.char_indices().take(most).enumerate().map(|(index, (start, character))| {
        if index + 1 == most { &text[start..] } else { &text[start..start + character.len_utf8()] }
    });
    Val::list(characters.map(|part| Val::text(part, budget)), budget)
}

fn join<'a>(arguments: &[Val<'a>], budget: &Budget) -> EvalResult<'a> {
    let (list, separator): (&List, &str) = match arguments {
        [Val::List(list)] => (list, ""),
        [Val::List(list), Val::Text(separator)] => (list, separator),
        _ => return Err(Stop::overload()),
    };
    let mut joined = String::new();
    for (index, item) in list.iter().enumerate() {
        let Val::Text(text) = item? else { return Err(Stop::overload()) };
        budget.spend(1)?;
        budget.allocate(separator.len() + text.len())?;
        joined.extend([if index == 0 { "" } else { separator }, &text]);
    }
    Val::text(&joined, budget)
}

fn matches<'a>(arguments: &[Val<'a>], budget: &Budget) -> EvalResult<'a> {
    let [Val::Text(text), Val::Text(pattern)] = arguments else { return Err(Stop::overload()) };
    Ok(Val::Bool(pattern::compiled(pattern, text, budget)?.is_match(text)))
}

fn find<'a>(arguments: &[Val<'a>], budget: &Budget) -> EvalResult<'a> {
    let [Val::Text(text), Val::Text(pattern)] = arguments else { return Err(Stop::overload()) };
    Val::text(pattern::compiled(pattern, text, budget)?.find(text).map_or("", |found| found.as_str()), budget)
}

fn find_all<'a>(arguments: &[Val<'a>], budget: &Budget) -> EvalResult<'a> {
    let [Val::Text(text), Val::Text(pattern), rest @ ..] = arguments else { return Err(Stop::overload()) };
    let regex = pattern::compiled(pattern, text, budget)?;
    // Each search may read to the end of the text.
    let paid = |found: regex::Match| budget.read(text.len() - found.start()).and(Val::text(found.as_str(), budget));
    Val::list(regex.find_iter(text).take(at_most(rest)?).map(paid), budget)
}
