//! Lists and sets.

use std::cmp::Ordering;

use super::{Table, operators, overloads, strings};
use crate::lang::cel::compare::{contains, equal, order};
use crate::lang::cel::value::List;
use crate::lang::cel::{Budget, EvalResult, Stop, Val};

pub const FUNCTIONS: Table = &[
    ("indexOf", |arguments, budget| position(arguments, false, budget)),
    ("lastIndexOf", |arguments, budget| position(arguments, true, budget)),
    ("isSorted", overloads!(budget; [Val::List(list)] => is_sorted(list, budget))),
    ("sum", overloads!(budget; [Val::List(list)] => sum(list, budget))),
    ("min", overloads!(budget; [Val::List(list)] => extreme(list, Ordering::Less, budget))),
    ("max", overloads!(budget; [Val::List(list)] => extreme(list, Ordering::Greater, budget))),
    ("first", overloads!(_; [Val::List(list)] => Val::optional(list.iter().next().transpose()?))),
    ("last", overloads!(_; [Val::List(list)] => Val::optional(list.iter().next_back().transpose()?))),
    ("reverse", overloads!(budget; [Val::List(list)] => Val::list(list.iter().rev(), budget))),
    ("distinct", overloads!(budget; [Val::List(list)] => distinct(list, budget))),
    ("sort", overloads!(budget; [Val::List(list)] => sort(list, budget))),
    ("slice", slice),
    ("flatten", flatten),
    ("lists.range", overloads!(budget; [Val::Int(end)] => Val::list((0..*end).map(|it| Ok(Val::Int(it))), budget))),
    ("optional.unwrap", overloads!(budget; [Val::List(list)] => unwrap(list, budget))),
    ("unwrapOpt", overloads!(budget; [Val::List(list)] => unwrap(list, budget))),
    ("sets.contains", overloads!(budget; [Val::List(a), Val::List(b)] => has_all(a, b, budget).map(Val::Bool))),
    ("sets.equivalent", equivalent),
    ("sets.intersects", intersects),
];

/// The items, each paid for.
fn items<'a>(list: &List<'a>, budget: &Budget) -> Result<Vec<Val<'a>>, Stop> {
    list.iter().map(|item| budget.spend(1 + item.as_ref().map_or(0, Val::bytes) / 16).and(item)).collect()
}

fn position<'a>(arguments: &[Val<'a>], is_last: bool, budget: &Budget) -> EvalResult<'a> {
    let [Val::List(list), wanted] = arguments else { return strings::position(arguments, is_last) };
    for step in 0..list.len() {
        let index = if is_last { list.len() - 1 - step } else { step };
        if equal(&list.get(index)?, wanted, budget)? {
            return Ok(Val::Int(index as i64));
        }
    }
    Ok(Val::Int(-1))
}

fn is_sorted<'a>(list: &List<'a>, budget: &Budget) -> EvalResult<'a> {
    for pair in items(list, budget)?.windows(2) {
        if order(&pair[0], &pair[1])?.is_gt() {
            return Ok(Val::Bool(false));
        }
    }
    Ok(Val::Bool(true))
}

fn sum<'a>(list: &List<'a>, budget: &Budget) -> EvalResult<'a> {
    let mut items = items(list, budget)?.into_iter();
    match items.next().unwrap_or(Val::Int(0)) {
        first @ (Val::Int(_) | Val::Uint(_) | Val::Double(_) | Val::Duration(_)) => {
            items.try_fold(first, |sum, item| operators::add(&[sum, item], budget))
        }
        _ => Err(Stop::overload()),
    }
}

fn extreme<'a>(list: &List<'a>, wanted: Ordering, budget: &Budget) -> EvalResult<'a> {
    let mut items = items(list, budget)?.into_iter();
    let name = if wanted.is_lt() { "min" } else { "max" };
    let first = items.next().ok_or_else(|| Stop::error(format!("{name} called on empty list")))?;
    items.try_fold(first, |best, item| Ok(if order(&item, &best)? == wanted { item } else { best }))
}

fn distinct<'a>(list: &List<'a>, budget: &Budget) -> EvalResult<'a> {
    let mut kept: Vec<Val> = Vec::new();
    'items: for item in items(list, budget)? {
        for known in &kept {
            if equal(known, &item, budget)? {
                continue 'items;
            }
        }
        kept.push(item);
    }
    Val::list(kept.into_iter().map(Ok), budget)
}

fn sort<'a>(list: &List<'a>, budget: &Budget) -> EvalResult<'a> {
    sorted_by_keys(items(list, budget)?.into_iter().map(|item| (item.clone(), item)).collect(), budget)
}

/// The second of each pair, in the order of the first.
pub fn sorted_by_keys<'a>(mut pairs: Vec<(Val<'a>, Val<'a>)>, budget: &Budget) -> EvalResult<'a> {
    for (key, _) in &pairs {
        budget.spend((1 + key.bytes() / 16) * (pairs.len().ilog2() as usize + 1))?;
        order(key, key)?;
        if key.type_name() != pairs[0].0.type_name() {
            return Err(Stop::error("list elements must have the same type"));
        }
    }
    pairs.sort_by(|(a, _), (b, _)| order(a, b).unwrap_or(Ordering::Equal));
    Val::list(pairs.into_iter().map(|(_, item)| Ok(item)), budget)
}

fn slice<'a>(arguments: &[Val<'a>], budget: &Budget) -> EvalResult<'a> {
    let [Val::List(list), Val::Int(start), Val::Int(end)] = arguments else { return Err(Stop::overload()) };
    if *start < 0 || start > end || *end > list.len() as i64 {
        return Err(Stop::error(format!("cannot slice({start}, {end}) a list of {}", list.len())));
    }
    Val::list((*start..*end).map(|index| list.get(index as usize)), budget)
}

fn flatten<'a>(arguments: &[Val<'a>], budget: &Budget) -> EvalResult<'a> {
    fn gather<'a>(list: &List<'a>, levels: i64, flat: &mut Vec<Val<'a>>, budget: &Budget) -> Result<(), Stop> {
        for item in items(list, budget)? {
            match item {
                Val::List(inner) if levels > 0 => gather(&inner, levels - 1, flat, budget)?,
                item => budget.allocate(size_of::<Val>()).map(|()| flat.push(item))?,
            }
        }
        Ok(())
    }
    let (list, levels) = match arguments {
        [Val::List(list)] => (list, 1),
        [Val::List(list), Val::Int(levels @ 0..)] => (list, *levels),
        _ => return Err(Stop::overload()),
    };
    let mut flat = Vec::new();
    gather(list, levels, &mut flat, budget)?;
    Val::list(flat.into_iter().map(Ok), budget)
}

fn unwrap<'a>(list: &List<'a>, budget: &Budget) -> EvalResult<'a> {
    let held = items(list, budget)?.into_iter().filter_map(|item| match item {
        Val::Optional(held) => held.map(|held| Ok(held.inner.clone())),
        _ => Some(Err(Stop::overload())),
    });
    Val::list(held, budget)
}

fn has_all<'a>(list: &List<'a>, wanted: &List<'a>, budget: &Budget) -> Result<bool, Stop> {
    items(wanted, budget)?.iter().try_fold(true, |so_far, item| Ok(so_far && contains(list, item, budget)?))
}

fn equivalent<'a>(arguments: &[Val<'a>], budget: &Budget) -> EvalResult<'a> {
    let [Val::List(a), Val::List(b)] = arguments else { return Err(Stop::overload()) };
    Ok(Val::Bool(has_all(a, b, budget)? && has_all(b, a, budget)?))
}

fn intersects<'a>(arguments: &[Val<'a>], budget: &Budget) -> EvalResult<'a> {
    let [Val::List(a), Val::List(b)] = arguments else { return Err(Stop::overload()) };
    items(a, budget)?.iter().try_fold(false, |so_far, item| Ok(so_far || contains(b, item, budget)?)).map(Val::Bool)
}
