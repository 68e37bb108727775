//! Which items of two lists are the same item.

use rustc_hash::FxHashMap;
use serde_json::Value;
use similar::{Algorithm, capture_diff_slices};

use crate::object::ItemKey;

/// Past this many comparisons, items are paired by their place, so that no list takes quadratic time.
const MOST_COMPARISONS: usize = 1 << 20;

/// An item's index in the old list, in the new one, or in both.
pub struct Match {
    pub old: Option<usize>,
    pub new: Option<usize>,
    pub key: ItemKey,
}

/// Pairs items by the fields `names`. `None` unless those tell all items of both lists apart.
pub fn by_key<S: AsRef<str>>(old: &[Value], new: &[Value], names: &[S]) -> Option<Vec<Match>> {
    by_identity(old, new, |item| Some(ItemKey::of(item, names)).filter(|key| *key != ItemKey::Position))
}

/// Pairs equal items. `None` where a list repeats one.
pub fn by_value(old: &[Value], new: &[Value]) -> Option<Vec<Match>> {
    by_identity(old, new, |item| Some(ItemKey::Value(item.clone())))
}

/// The old list's items in their order, then the added ones.
fn by_identity(old: &[Value], new: &[Value], key_of: impl Fn(&Value) -> Option<ItemKey>) -> Option<Vec<Match>> {
    let mut matches = Vec::with_capacity(old.len());
    let mut places = FxHashMap::default();
    for (index, item) in old.iter().enumerate() {
        let key = key_of(item)?;
        places.insert(key.clone(), index).is_none().then_some(())?;
        matches.push(Match { old: Some(index), new: None, key });
    }
    for (index, item) in new.iter().enumerate() {
        let place = *places.entry(key_of(item)?).or_insert_with_key(|key| {
            matches.push(Match { old: None, new: None, key: key.clone() });
            matches.len() - 1
        });
        matches[place].new.replace(index).is_none().then_some(())?;
    }
    Some(matches)
}

/// The items that differ in two lists without keys. Equal runs are skipped, so one insertion is one change.
pub fn by_sequence(old: &[Value], new: &[Value]) -> Vec<Match> {
    let head = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(|(a, b)| a == b).count();
    let (old, new) = (&old[head..old.len() - tail], &new[head..new.len() - tail]);
    let blocks = if old.len().saturating_mul(new.len()) > MOST_COMPARISONS {
        vec![(0..old.len(), 0..new.len())]
    } else {
        let operations = capture_diff_slices(Algorithm::Myers, old, new).into_iter();
        operations.filter(|op| op.tag() != similar::DiffTag::Equal).map(|op| (op.old_range(), op.new_range())).collect()
    };
    let mut matches = Vec::new();
    for (mut old, mut new) in blocks {
        for _ in 0..old.len().max(new.len()) {
            let shift = |index| index + head;
            matches.push(Match { old: old.next().map(shift), new: new.next().map(shift), key: ItemKey::Position });
        }
    }
    matches
}
