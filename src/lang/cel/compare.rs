//! Equality and order.

use std::cmp::Ordering;

use super::value::{List, Map};
use super::{Budget, Stop, Val};

pub fn equal<'a>(a: &Val<'a>, b: &Val<'a>, budget: &Budget) -> Result<bool, Stop> {
    budget.spend(1)?;
    budget.read(a.bytes().min(b.bytes()))?;
    Ok(match (a, b) {
        (Val::Text(a), Val::Text(b)) => **a == **b,
        (Val::Null, Val::Null) | (Val::Optional(None), Val::Optional(None)) => true,
        (Val::List(a), Val::List(b)) => a.len() == b.len() && equal_lists(a, b, budget)?,
        (Val::Map(a), Val::Map(b)) => a.len() == b.len() && equal_maps(a, b, budget)?,
        (Val::Optional(Some(a)), Val::Optional(Some(b))) => equal(&a.inner, &b.inner, budget)?,
        (Val::Type(a), Val::Type(b)) => a == b,
        (Val::Quantity(a), Val::Quantity(b)) => a.nanos == b.nanos,
        (Val::Ip(a), Val::Ip(b)) => a == b,
        (Val::Cidr(a, a_bits), Val::Cidr(b, b_bits)) => (a, a_bits) == (b, b_bits),
        (Val::Url(a), Val::Url(b)) => a == b,
        (Val::Semver(a), Val::Semver(b)) => a.cmp_precedence(b).is_eq(),
        (Val::Format(a), Val::Format(b)) => std::ptr::eq(*a, *b),
        _ => order(a, b).is_ok_and(Ordering::is_eq),
    })
}

/// A difference anywhere settles it, even beside a value that is not known.
fn all_equal(results: impl Iterator<Item = Result<bool, Stop>>) -> Result<bool, Stop> {
    let mut overall = Ok(true);
    for result in results {
        match result {
            Ok(true) => {}
            Err(Stop::Unknown(_)) => overall = result,
            _ => return result,
        }
    }
    overall
}

fn equal_lists<'a>(a: &List<'a>, b: &List<'a>, budget: &Budget) -> Result<bool, Stop> {
    let in_order = all_equal(a.iter().zip(b.iter()).map(|(a, b)| equal(&a?, &b?, budget)));
    if in_order == Ok(false) && a.schema().is_unordered() {
        return all_equal(b.iter().map(|item| contains(a, &item?, budget)));
    }
    in_order
}

fn equal_maps<'a>(a: &Map<'a>, b: &Map<'a>, budget: &Budget) -> Result<bool, Stop> {
    // Selecting a field would read its name as escaped, and its null as absent.
    if let (Map::Json(..), Map::Json(other, schema)) = (a, b) {
        return all_equal(a.iter().map(|(key, own)| {
            let Val::Text(key) = key else { return Ok(false) };
            other.get(&*key).map_or(Ok(false), |other| equal(&own?, &Val::of(other, schema.entry(&key))?, budget))
        }));
    }
    all_equal(a.iter().map(|(key, own)| b.get(&key).map_or(Ok(false), |other| equal(&own?, &other?, budget))))
}

pub fn contains<'a>(list: &List<'a>, wanted: &Val<'a>, budget: &Budget) -> Result<bool, Stop> {
    all_equal(list.iter().map(|item| Ok(!equal(wanted, &item?, budget)?))).map(|all_differ| !all_differ)
}

pub fn order(a: &Val, b: &Val) -> Result<Ordering, Stop> {
    let whole = |value: &Val| match value {
        Val::Int(number) => Some(i128::from(*number)),
        Val::Uint(number) => Some(i128::from(*number)),
        _ => None,
    };
    let float = |value: &Val| match value {
        Val::Double(number) => Some(*number),
        _ => whole(value).map(|number| number as f64),
    };
    match (a, b) {
        (Val::Text(a), Val::Text(b)) => Ok((**a).cmp(b)),
        (Val::Bool(a), Val::Bool(b)) => Ok(a.cmp(b)),
        (Val::Bytes(a), Val::Bytes(b)) => Ok(a.cmp(b)),
        (Val::Duration(a), Val::Duration(b)) => Ok(a.cmp(b)),
        (Val::Timestamp(a), Val::Timestamp(b)) => Ok(a.cmp(b)),
        _ => match (whole(a).zip(whole(b)), float(a).zip(float(b))) {
            (Some((a, b)), _) => Ok(a.cmp(&b)),
            (_, Some((a, b))) => a.partial_cmp(&b).ok_or_else(|| Stop::error("NaN values cannot be ordered")),
            _ => Err(Stop::overload()),
        },
    }
}
