//! Functions of lists and maps.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::{Arguments, Entry, MANY, MAP_OF_STRINGS};
use crate::lang::template::Budget;
use crate::lang::template::parser::check_depth;
use crate::lang::template::value::{Map, Value};
use crate::object::{Error, Result};

pub const FUNCTIONS: &[Entry] = &[
    ("len", 1..=1, length),
    ("index", 1..=MANY, |a| a.values[1..].iter().try_fold(a.values[0].clone(), |inside, key| index(&inside, key))),
    ("list", 0..=MANY, |a| Ok(listed(&a.values))),
    ("tuple", 0..=MANY, |a| Ok(listed(&a.values))),
    ("first", 1..=1, |a| Ok(a.list(0)?.first().cloned().unwrap_or_default())),
    ("last", 1..=1, |a| Ok(a.list(0)?.last().cloned().unwrap_or_default())),
    ("rest", 1..=1, |a| Ok(listed(a.list(0)?.iter().skip(1)))),
    ("initial", 1..=1, |a| Ok(listed(a.list(0)?.iter().rev().skip(1).rev()))),
    ("reverse", 1..=1, |a| Ok(listed(a.list(0)?.iter().rev()))),
    ("append", 2..=2, |a| Ok(listed(a.list(0)?.iter().chain(&a.values[1..])))),
    ("prepend", 2..=2, |a| Ok(listed(a.values[1..].iter().chain(a.list(0)?)))),
    ("concat", 0..=MANY, |a| Ok(listed(a.rest(0, Arguments::list)?.into_iter().flatten()))),
    ("compact", 1..=1, |a| Ok(listed(a.list(0)?.iter().filter(|item| item.is_true())))),
    ("uniq", 1..=1, |a| Ok(unseen(a.list(0)?, &[], true))),
    ("without", 1..=MANY, |a| Ok(unseen(a.list(0)?, &a.values[1..], false))),
    ("has", 2..=2, |a| Ok((a.values[1] != Value::Nil && a.list(1)?.contains(&a.values[0])).into())),
    ("chunk", 2..=2, |a| match a.count(0)? {
        0 => Err(Error::new("the size is 0")),
        size => Ok(Value::list(a.list(1)?.chunks(size).map(listed))),
    }),
    ("slice", 1..=3, slice),
    ("dict", 0..=MANY, |a| Ok(dictionary(&a.values))),
    ("get", 2..=2, |a| Ok(a.map(0)?.get(a.text(1)?).unwrap_or_else(|| "".into()))),
    ("hasKey", 2..=2, |a| Ok(a.map(0)?.get(a.text(1)?).is_some().into())),
    ("set", 3..=3, |a| put(a, Some(a.values[2].clone()))),
    ("unset", 2..=2, |a| put(a, None)),
    ("keys", 0..=MANY, |a| {
        Ok(Value::list(a.rest(0, Arguments::map)?.iter().flat_map(|m| m.pairs()).map(|pair| pair.0)))
    }),
    ("values", 1..=1, |a| Ok(Value::list(a.map(0)?.pairs().into_iter().map(|pair| pair.1)))),
    ("pick", 1..=MANY, |a| select(a, true)),
    ("omit", 1..=MANY, |a| select(a, false)),
    ("pluck", 1..=MANY, pluck),
    ("dig", 3..=MANY, dig),
    ("deepCopy", 1..=1, |a| Ok(deep_copy(&a.values[0]))),
    ("merge", 1..=MANY, |a| merge_all(a, false)),
    ("mergeOverwrite", 1..=MANY, |a| merge_all(a, true)),
];

fn listed<'a>(items: impl IntoIterator<Item = &'a Value>) -> Value {
    Value::list(items.into_iter().cloned())
}

fn length(arguments: &Arguments) -> Result<Value> {
    let length = match &arguments.values[0] {
        Value::Text(text) => text.len(),
        Value::Map(map) => map.entries.borrow().len(),
        _ => arguments.list(0)?.len(),
    };
    Ok(Value::Int(length as i64))
}

fn index(collection: &Value, key: &Value) -> Result<Value> {
    match (collection, key) {
        (Value::Map(map), Value::Text(key)) => Ok(map.get(key).unwrap_or_else(|| map.zero())),
        (Value::List(items), Value::Int(place)) => {
            let item = usize::try_from(*place).ok().and_then(|place| items.get(place));
            item.cloned().ok_or_else(|| Error::new(format!("{place} is out of range")))
        }
        (Value::Nil, _) => Err(Error::new("nil cannot be indexed")),
        _ => Err(Error::new(format!("a {} cannot be indexed by a {}", collection.kind(), key.kind()))),
    }
}

/// Those of `items` that are not `unwanted`, and with `once` only the first of each.
fn unseen(items: &[Value], unwanted: &[Value], once: bool) -> Value {
    let identity = |item: &Value| (item.kind(), item.to_json().to_string());
    let mut seen: BTreeSet<_> = unwanted.iter().map(identity).collect();
    listed(items.iter().filter(|item| if once { seen.insert(identity(item)) } else { !seen.contains(&identity(item)) }))
}

fn slice(arguments: &Arguments) -> Result<Value> {
    let (items, bounds) = (arguments.list(0)?, arguments.rest(1, Arguments::count)?);
    let range = bounds.first().copied().unwrap_or(0)..bounds.get(1).copied().unwrap_or(items.len());
    items.get(range).map(listed).ok_or_else(|| Error::new("the positions are out of range"))
}

fn dictionary(values: &[Value]) -> Value {
    Value::map(values.chunks(2).map(|pair| (pair[0].to_string(), pair.get(1).cloned().unwrap_or_else(|| "".into()))))
}

fn put(arguments: &Arguments, value: Option<Value>) -> Result<Value> {
    let (map, key) = (arguments.map(0)?, arguments.text(1)?);
    match value {
        Some(value) => map.entries.borrow_mut().insert(key.to_owned(), value),
        None => map.entries.borrow_mut().remove(key),
    };
    Ok(Value::Map(map))
}

fn select(arguments: &Arguments, keeps_named: bool) -> Result<Value> {
    let named: BTreeSet<&str> = arguments.rest(1, Arguments::text)?.into_iter().collect();
    Ok(Value::map(arguments.map(0)?.pairs().into_iter().filter(|(key, _)| named.contains(key.as_str()) == keeps_named)))
}

fn pluck(arguments: &Arguments) -> Result<Value> {
    let key = arguments.text(0)?;
    Ok(Value::list(arguments.rest(1, Arguments::map)?.iter().filter_map(|map| map.get(key))))
}

/// `KEY... FALLBACK MAP`
fn dig(arguments: &Arguments) -> Result<Value> {
    let fallback = arguments.last() - 1;
    let mut found = Value::Map(arguments.map(arguments.last())?);
    for place in 0..fallback {
        let Value::Map(map) = &found else { return Err(Error::new(format!("a {} has no keys", found.kind()))) };
        if map.holds_strings {
            return Err(Error::new(MAP_OF_STRINGS));
        }
        match map.get(arguments.text(place)?) {
            Some(inner) => found = inner,
            None => return Ok(arguments.values[fallback].clone()),
        }
    }
    Ok(found)
}

fn deep_copy(value: &Value) -> Value {
    match value {
        Value::List(items) => Value::list(items.iter().map(deep_copy)),
        Value::Map(map) => Value::map(map.pairs().into_iter().map(|(key, inner)| (key, deep_copy(&inner)))),
        other => other.clone(),
    }
}

fn merge_all(arguments: &Arguments, overwrites: bool) -> Result<Value> {
    let target = arguments.map(0)?;
    for source in arguments.rest(1, Arguments::map)? {
        merge(&target, &source, overwrites, 0, arguments.budget)?;
    }
    Ok(Value::Map(target))
}

/// Without `overwrites`, only what is absent or empty gives way.
fn merge(target: &Rc<Map>, source: &Rc<Map>, overwrites: bool, depth: usize, budget: &Budget) -> Result<()> {
    // The maps may share parts, so the source can grow while it is merged.
    check_depth(depth)?;
    Value::Map(Rc::clone(source)).weigh(budget)?;
    for (key, new) in source.pairs() {
        match (target.get(&key), &new) {
            (Some(Value::Map(old)), Value::Map(new)) => merge(&old, new, overwrites, depth + 1, budget)?,
            (Some(old), _) if old.is_true() && !overwrites => {}
            _ => drop(target.entries.borrow_mut().insert(key, new)),
        }
    }
    Ok(())
}
