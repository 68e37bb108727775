//! Lists that a strategic merge patch addresses by one key, and what becomes of items that share it.
//!
//! The server allows two `env` entries with one name, and port 53 for both TCP and UDP. A patch cannot tell them
//! apart: a removal takes all of them, and every change lands on the first.

use std::{mem, slice};

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::json;
use super::order::{self, Placed};
use super::strategic::{Patched, Rules, merge_value, needs_directive};
use crate::kube::apply::applied::{DuplicateEffect, DuplicateKey};
use crate::kube::apply::trail::Trail;
use crate::kube::apply::{Reason, Rejection};
use crate::object::{FieldPath, ItemKey};

pub struct List<'a> {
    pub key: &'a String,
    pub last: &'a [Value],
    pub git: &'a [Value],
    /// Those of an item.
    pub rules: Rules<'a>,
    pub trail: &'a Trail<'a>,
}

/// The places, in each version of the list, of the items with one key.
#[derive(Default)]
struct Group {
    last: Vec<usize>,
    git: Vec<usize>,
    live: Vec<usize>,
}

impl Group {
    fn is_deleted(&self) -> bool {
        self.last.len() > self.git.len()
    }

    fn has_duplicates(&self) -> bool {
        self.last.len().max(self.git.len()).max(self.live.len()) > 1
    }
}

/// What the patch did to the items of one group.
#[derive(Default)]
struct Effect {
    /// How many entries of the patch name the key, deletions aside.
    entries: usize,
    /// The item that the patch appends.
    added: Option<Value>,
}

impl List<'_> {
    pub fn merge_into(&self, live: &mut Vec<Value>, duplicate_keys: &mut Vec<DuplicateKey>) -> Patched {
        let groups = self.group(live)?;
        let mut effects = Vec::with_capacity(groups.len());
        for group in &groups {
            effects.push(if group.has_duplicates() {
                self.merge_duplicates(group, live, duplicate_keys)
            } else {
                self.merge_item(group, live, duplicate_keys)?
            });
        }
        let is_unchanged =
            |(group, effect): (&Group, &Effect)| effect.entries == 0 && !group.is_deleted() && group.live == group.git;
        if groups.iter().zip(&effects).all(is_unchanged) {
            return Ok(false);
        }
        self.check_order(&groups, &effects)?;
        *live = rebuild(mem::take(live), &groups, effects);
        Ok(true)
    }

    /// Those of Git come first, in Git's order.
    fn group(&self, live: &[Value]) -> Result<Vec<Group>, Rejection> {
        type Places = fn(&mut Group) -> &mut Vec<usize>;
        let versions: [(&[Value], Places, &str); 3] = [
            (self.git, |group| &mut group.git, "Git"),
            (live, |group| &mut group.live, "the live object"),
            (self.last, |group| &mut group.last, "the last-applied manifest"),
        ];
        let (mut groups, mut by_key) = (Vec::new(), FxHashMap::default());
        for (items, places, version) in versions {
            for (place, item) in items.iter().enumerate() {
                let Some(key) = item.get(self.key) else {
                    let complaint = format!("has no {} in {version}, so kubectl cannot merge the list", self.key);
                    return Err(Rejection::new(Reason::Invalid, self.trail.path().index(place), &complaint));
                };
                let id = *by_key.entry(key).or_insert_with(|| {
                    groups.push(Group::default());
                    groups.len() - 1
                });
                places(&mut groups[id]).push(place);
            }
        }
        Ok(groups)
    }

    fn merge_item(
        &self,
        group: &Group,
        live: &mut [Value],
        duplicate_keys: &mut Vec<DuplicateKey>,
    ) -> Result<Effect, Rejection> {
        let Some(&place) = group.git.first() else { return Ok(Effect::default()) };
        let git = &self.git[place];
        let last = group.last.first().map(|place| &self.last[*place]);
        let Some(&target) = group.live.first() else {
            let item = last.map_or_else(|| Ok(git.clone()), |last| self.restore(last, git, group))?;
            return Ok(Effect { entries: 1, added: Some(item) });
        };
        let key = self.key_of(git);
        let patched =
            merge_value(&mut live[target], last, git, self.rules, &self.trail.item(place, &key), duplicate_keys)?;
        Ok(Effect { entries: patched.into(), added: None })
    }

    /// An item that is gone from live comes back as the raw patch, with whatever says what Git has dropped from it.
    fn restore(&self, last: &Value, git: &Value, group: &Group) -> Result<Value, Rejection> {
        if needs_directive(last, git, self.rules) {
            let complaint = "is gone from the live object while Git removes a part of it, and the server refuses \
                             such a patch; sync the last-applied version first, or use server-side apply";
            return Err(Rejection::new(Reason::UnknownField, self.path_of(group), complaint));
        }
        Ok(with_nulls_for_dropped(last, git))
    }

    fn merge_duplicates(&self, group: &Group, live: &mut [Value], duplicate_keys: &mut Vec<DuplicateKey>) -> Effect {
        let entries = self.patch_entries(group, live);
        let mut effect = Effect { entries: entries.len(), added: None };
        let target = group.live.first().filter(|_| !group.is_deleted());
        for (_, entry) in &entries {
            let item = match target {
                Some(place) => &mut live[*place],
                None => effect.added.get_or_insert_default(),
            };
            json_patch::merge(item, entry);
        }
        let is_misdirected = |(rank, _): &(usize, Value)| *rank > 0 || group.live.len() != group.git.len();
        let kind = match group.git.first() {
            Some(_) if group.is_deleted() => Some(DuplicateEffect::DeletesDuplicates),
            Some(_) if entries.iter().any(is_misdirected) => Some(DuplicateEffect::MergesDuplicates),
            _ => None,
        };
        duplicate_keys.extend(kind.map(|kind| DuplicateKey { path: self.path_of(group), kind }));
        effect
    }

    /// The patch's entry for each of Git's duplicates that needs one, with its rank among them. The last comes first.
    fn patch_entries(&self, group: &Group, live: &[Value]) -> Vec<(usize, Value)> {
        let entry = |(rank, place): (usize, &usize)| {
            let git = &self.git[*place];
            // kubectl pairs duplicates from the end.
            let counterpart = |places: &[usize]| places.iter().copied().nth_back(group.git.len() - 1 - rank);
            let last = counterpart(&group.last).map(|place| &self.last[place]);
            // A deletion swallows the changes to its key, unless they come with the removal of a field.
            if group.is_deleted() && json::patch(Some(git), last, git).is_empty() {
                return None;
            }
            let mut entry = json::patch(counterpart(&group.live).map(|place| &live[place]), last, git);
            (!entry.is_empty()).then(|| {
                entry.insert(self.key.clone(), git[self.key].clone());
                (rank, Value::Object(entry))
            })
        };
        group.git.iter().enumerate().rev().filter_map(entry).collect()
    }

    /// The patch lists its entries key by key, and the server refuses it unless Git's items can be read in that order.
    fn check_order(&self, groups: &[Group], effects: &[Effect]) -> Result<(), Rejection> {
        let mut previous: Option<(&Group, usize)> = None;
        for (group, effect) in groups.iter().zip(effects).filter(|(_, effect)| effect.entries > 0) {
            let passed = previous.map_or(0, |(_, reached)| group.git.partition_point(|place| *place < reached));
            let Some(reached) = group.git.get(passed + effect.entries - 1) else {
                let culprit = previous.map_or(group, |(before, _)| before);
                let complaint = "appears twice with another changed item between, and the server refuses such a patch; \
                                 remove the duplicate, or use server-side apply";
                return Err(Rejection::new(Reason::Invalid, self.path_of(culprit), complaint));
            };
            previous = Some((group, *reached));
        }
        Ok(())
    }

    fn key_of(&self, item: &Value) -> ItemKey {
        ItemKey::of(item, slice::from_ref(self.key))
    }

    /// The first of a group's items in Git.
    fn path_of(&self, group: &Group) -> FieldPath {
        let place = group.git[0];
        self.trail.item(place, &self.key_of(&self.git[place])).path()
    }
}

/// Takes out what the patch deletes, puts in what it adds, and sets the order.
fn rebuild(mut live: Vec<Value>, groups: &[Group], effects: Vec<Effect>) -> Vec<Value> {
    // The server edits the live list in place before it reads the order from it. So as many new items as there were
    // deletions count as standing at its end.
    let deleted: usize = groups.iter().filter(|group| group.is_deleted()).map(|group| group.live.len()).sum();
    let mut vacancies = live.len()..live.len() + deleted;
    let mut items = Vec::with_capacity(live.len());
    for (group, effect) in groups.iter().zip(effects) {
        let in_git = group.git.first().copied();
        if let Some(item) = effect.added {
            items.push(Placed { item, in_git, in_live: vacancies.next() });
        } else if !group.is_deleted() {
            let in_live = group.live.first().copied();
            items.extend(group.live.iter().map(|place| Placed { item: live[*place].take(), in_git, in_live }));
        }
    }
    order::arrange(items.into_iter())
}

fn with_nulls_for_dropped(last: &Value, git: &Value) -> Value {
    let (Some(last), Some(git)) = (last.as_object(), git.as_object()) else { return git.clone() };
    let dropped = last.keys().map(|key| (key.clone(), Value::Null));
    let kept =
        git.iter().map(|(key, value)| (key.clone(), with_nulls_for_dropped(last.get(key).unwrap_or(value), value)));
    Value::Object(dropped.chain(kept).collect())
}
