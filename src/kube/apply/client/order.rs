//! The order of a merged list, which kubectl asks for with `$setElementOrder`.

use serde_json::Value;

/// An item of the merged list, and the first place of its key in each version.
pub struct Placed {
    pub item: Value,
    pub in_git: Option<usize>,
    pub in_live: Option<usize>,
}

/// Git's items take Git's order. Each of the others goes before the next of Git's items that followed it in live.
pub fn arrange(items: impl Iterator<Item = Placed>) -> Vec<Value> {
    let (mut ours, mut others): (Vec<_>, Vec<_>) = items.partition(|placed| placed.in_git.is_some());
    ours.sort_by_key(|placed| placed.in_git);
    others.sort_by_key(|placed| placed.in_live);
    let mut arranged = Vec::with_capacity(ours.len() + others.len());
    let mut others = others.into_iter().peekable();
    for placed in ours {
        while let Some(other) = others.next_if(|other| other.in_live < placed.in_live) {
            arranged.push(other.item);
        }
        arranged.push(placed.item);
    }
    arranged.extend(others.map(|other| other.item));
    arranged
}
