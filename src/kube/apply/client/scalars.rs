//! Lists of scalars that a strategic merge patch treats as sets, such as `finalizers`.

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

use super::order::{self, Placed};

/// True if kubectl's patch says anything about the list.
pub fn merge(live: &mut Vec<Value>, last: &[Value], git: &[Value]) -> bool {
    let wanted = counts(git);
    let dropped: FxHashSet<_> = surplus(&counts(last), &wanted).collect();
    let stored = counts(live);
    // kubectl sorts the live list before it looks whether the order has changed.
    if dropped.is_empty() && stored == wanted && git.is_sorted_by_key(Value::as_str) {
        return false;
    }
    // Repeated values go only when something is added.
    let adds = surplus(&wanted, &stored).next().is_some();
    let mut seen = FxHashSet::default();
    let merged = live.iter().chain(git.iter().filter(|_| adds));
    let kept = merged.filter(|item| !dropped.contains(item) && (!adds || seen.insert(*item)));
    let (git_places, live_places) = (places(git), places(live));
    let place = |item: &Value| Placed {
        item: item.clone(),
        in_git: git_places.get(item).copied(),
        in_live: live_places.get(item).copied(),
    };
    *live = order::arrange(kept.map(place));
    true
}

type Counts<'a> = FxHashMap<&'a Value, usize>;

fn counts(items: &[Value]) -> Counts<'_> {
    let mut counts = Counts::default();
    items.iter().for_each(|item| *counts.entry(item).or_default() += 1);
    counts
}

/// The values that are more often in `these` than in `those`.
fn surplus<'a>(these: &Counts<'a>, those: &Counts) -> impl Iterator<Item = &'a Value> {
    these.iter().filter(|(item, count)| those.get(*item) < Some(count)).map(|(item, _)| *item)
}

/// The first place of each value.
fn places(items: &[Value]) -> FxHashMap<&Value, usize> {
    items.iter().enumerate().rev().map(|(place, item)| (item, place)).collect()
}
