//! Puts together what is said more than once.

use std::hash::Hash;

use rustc_hash::FxHashMap;

pub fn distinct<T: Clone + Eq + Hash>(items: impl Iterator<Item = T>) -> Vec<T> {
    grouped(items.map(|item| (item, ()))).into_iter().map(|(item, _)| item).collect()
}

/// Those with equal keys together, in the order in which the keys first occur.
pub fn grouped<K: Clone + Eq + Hash, V>(entries: impl Iterator<Item = (K, V)>) -> Vec<(K, Vec<V>)> {
    let (mut groups, mut places) = (Vec::new(), FxHashMap::default());
    for (key, value) in entries {
        let place = *places.entry(key).or_insert_with_key(|key| {
            groups.push((key.clone(), Vec::new()));
            groups.len() - 1
        });
        groups[place].1.push(value);
    }
    groups
}
