//! The strategic merge of built-in kinds, in which the schema says which lists merge and by what key.
//!
//! kubectl computes a patch and the server applies it. Here both happen in one walk over the three versions.

use serde_json::{Map, Value};

use super::{keyed, scalars, without_nulls};
use crate::kube::apply::Rejection;
use crate::kube::apply::applied::{DuplicateKey, Merged};
use crate::kube::apply::trail::Trail;
use crate::kube::schema::{Patch, Type};

/// Whether kubectl's patch says anything about a value. It may do so and still change nothing.
pub type Patched = Result<bool, Rejection>;

/// The type of a value, and the patch strategy of the field that holds it.
#[derive(Clone, Copy)]
pub struct Rules<'a> {
    pub ty: &'a Type,
    pub patch: &'a Patch,
}

static NO_STRATEGY: Patch = Patch { merge: false, merge_key: None, retain_keys: false, replace: false };

impl<'a> Rules<'a> {
    fn of_field(self, name: &str) -> Self {
        match self.ty.field(name) {
            Some(field) => Self { ty: &field.ty, patch: &field.patch },
            None => Self { ty: self.ty.child(name).unwrap_or(Type::any()), patch: &NO_STRATEGY },
        }
    }

    pub fn of_item(self) -> Self {
        Self { ty: self.ty.item().unwrap_or(Type::any()), ..self }
    }
}

pub fn merge(merged: &mut Merged, last: Option<&Value>, git: &Value, root: &Type) {
    let rules = Rules { ty: root, patch: &NO_STRATEGY };
    merged.rejection =
        merge_value(&mut merged.object, last, git, rules, &Trail::Root, &mut merged.duplicate_keys).err();
}

/// Merges `git`, which has dropped nothing, and says whether that takes a patch.
pub fn patches(live: &mut Value, git: &Value, root: &Type) -> bool {
    let rules = Rules { ty: root, patch: &NO_STRATEGY };
    merge_value(live, None, git, rules, &Trail::Root, &mut Vec::new()).unwrap_or(true)
}

pub fn merge_value(
    live: &mut Value,
    last: Option<&Value>,
    git: &Value,
    rules: Rules,
    trail: &Trail,
    duplicate_keys: &mut Vec<DuplicateKey>,
) -> Patched {
    match (live, git) {
        (Value::Object(live), Value::Object(git)) if !rules.patch.replace => {
            merge_map(live, last.and_then(Value::as_object), git, rules, trail, duplicate_keys)
        }
        (Value::Array(live), Value::Array(git)) if rules.patch.merge => {
            let last = last.and_then(Value::as_array).map_or(&[][..], Vec::as_slice);
            match &rules.patch.merge_key {
                Some(_) if live == git && (last.is_empty() || last == git) => Ok(false),
                Some(key) => {
                    keyed::List { key, last, git, rules: rules.of_item(), trail }.merge_into(live, duplicate_keys)
                }
                None => Ok(scalars::merge(live, last, git)),
            }
        }
        (live, _) if live == git => Ok(false),
        (live, _) => {
            git.clone_into(live);
            Ok(true)
        }
    }
}

fn merge_map(
    live: &mut Map<String, Value>,
    last: Option<&Map<String, Value>>,
    git: &Map<String, Value>,
    rules: Rules,
    trail: &Trail,
    duplicate_keys: &mut Vec<DuplicateKey>,
) -> Patched {
    let mut patched = false;
    for dropped in last.into_iter().flat_map(Map::keys).filter(|key| !git.contains_key(*key)) {
        live.remove(dropped);
        patched = true;
    }
    // The fields of such a struct exclude each other, as the sources of a volume do.
    if rules.patch.retain_keys && !git.values().all(Value::is_null) {
        let before = live.len();
        live.retain(|key, _| git.contains_key(key));
        patched |= live.len() < before;
    }
    for (key, wanted) in git {
        patched |= match live.get_mut(key) {
            _ if wanted.is_null() => live.remove(key).is_none_or(|removed| !removed.is_null()),
            Some(value) if !value.is_null() => {
                let last = last.and_then(|last| last.get(key));
                merge_value(value, last, wanted, rules.of_field(key), &trail.field(key), duplicate_keys)?
            }
            _ => {
                live.insert(key.clone(), without_nulls(wanted));
                true
            }
        };
    }
    Ok(patched)
}

/// Whether a patch takes more than nulls to say what `git` has dropped since `last`.
pub fn needs_directive(last: &Value, git: &Value, rules: Rules) -> bool {
    match (last, git) {
        (Value::Object(_), Value::Object(_)) if rules.patch.retain_keys => drops_anything(last, git, rules),
        (Value::Object(last), Value::Object(git)) => git
            .iter()
            .any(|(key, git)| last.get(key).is_some_and(|last| needs_directive(last, git, rules.of_field(key)))),
        _ => rules.patch.merge && drops_anything(last, git, rules),
    }
}

/// Merged into itself, a value has something to patch only where it has dropped something.
fn drops_anything(last: &Value, git: &Value, rules: Rules) -> bool {
    let git = without_nulls(git);
    merge_value(&mut git.clone(), Some(last), &git, rules, &Trail::Root, &mut Vec::new()).unwrap_or(true)
}
