//! Git's manifest with hand edits taken in, spelt as briefly as Git spells the rest.

use serde_json::{Map, Value};

use crate::kube::normalize::{minimal, stored_form};
use crate::kube::schema::Registry;
use crate::object::{FieldPath, ItemKey, Lookup, Step};

/// `manifest` with what `live`, which is normalized, has at each of `paths`.
pub fn with_edits(manifest: &Value, live: &Value, paths: &[FieldPath], registry: &Registry) -> Value {
    let normalized = stored_form(manifest.clone(), registry);
    let mut wanted = normalized.clone();
    // A list whose items have no keys is one value.
    paths.iter().for_each(|path| copy(&mut wanted, live, path.keyed_part().steps()));
    paths.iter().for_each(|path| drop_displaced_defaults(&mut wanted, manifest, live, &path.keyed_part()));
    let mut short = wanted.clone();
    minimal(&mut short, registry);
    respell(manifest, &normalized, &wanted, &short)
}

/// An edit can end a default beside it, as `type: Recreate` ends `rollingUpdate`. Live then lacks it, and so does Git.
fn drop_displaced_defaults(wanted: &mut Value, manifest: &Value, live: &Value, edited: &FieldPath) {
    let mut parent = edited.clone();
    parent.pop();
    let is_kept = |key: &str| [manifest, live].iter().any(|object| parent.field(key).find(object).is_some());
    if let Some(Value::Object(fields)) = parent.locate(wanted).and_then(|at| at.find_mut(wanted)) {
        fields.retain(|key, _| is_kept(key));
    }
}

/// Makes `target` agree with `live` at `steps`.
fn copy(target: &mut Value, live: &Value, steps: &[Step]) {
    let Some((step, rest)) = steps.split_first() else { return target.clone_from(live) };
    let source = step.find(live);
    match (step, &mut *target) {
        (Step::Field(name), Value::Object(map)) => {
            if source.is_some() && !map.contains_key(name) {
                let is_list = matches!(rest.first(), Some(Step::Item { .. }));
                map.insert(name.clone(), if is_list { Value::Array(Vec::new()) } else { Map::new().into() });
            }
            let Some(child) = map.get_mut(name) else { return };
            copy(child, source.unwrap_or(&Value::Null), rest);
            if source.is_none()
                && (rest.is_empty() || (child.entries(&[]).next().is_none() && child.items(&[]).is_empty()))
            {
                map.remove(name);
            }
        }
        (Step::Item { index, key }, Value::Array(items)) => match (key.position(*index, items), source) {
            (Some(place), None) => drop(items.remove(place)),
            (Some(place), Some(source)) => copy(&mut items[place], source, rest),
            (None, Some(source)) => {
                let before = &live.items(&[])[..key.position(*index, live.items(&[])).unwrap_or(0)];
                let after = before
                    .iter()
                    .rev()
                    .find_map(|earlier| items.iter().position(|item| is_same_item(item, earlier, step)));
                items.insert(after.map_or(0, |place| place + 1), source.clone());
            }
            (None, None) => {}
        },
        _ => {}
    }
}

/// Whether two items agree in the fields by which `step` knows its own.
fn is_same_item(a: &Value, b: &Value, step: &Step) -> bool {
    match step {
        Step::Item { key: ItemKey::Fields(fields), .. } => fields.iter().all(|(name, _)| a.get(name) == b.get(name)),
        _ => a == b,
    }
}

/// `wanted` in the words of `written`, whose normalized form is `normalized`. What is new is taken from `short`.
fn respell(written: &Value, normalized: &Value, wanted: &Value, short: &Value) -> Value {
    match (written, wanted) {
        _ if normalized == wanted => written.clone(),
        (Value::Object(own), Value::Object(fields)) => {
            let mut result = own.clone();
            result.retain(|key, _| fields.contains_key(key) || normalized.get(key).is_none());
            for (key, value) in fields.iter().filter(|(key, value)| normalized.get(*key) != Some(value)) {
                let new = match (own.get(key), short.get(key)) {
                    (Some(own), brief) => respell(own, &normalized[key], value, brief.unwrap_or(value)),
                    (None, Some(brief)) => brief.clone(),
                    // It is a default now, as it follows from another edit.
                    (None, None) => continue,
                };
                result.insert(key.clone(), new);
            }
            // What was a default may no longer be one, as the pull policy of an image that is now `latest`.
            for (key, value) in short.entries(&[]).filter(|(key, _)| !own.contains_key(*key)) {
                result.entry(key).or_insert_with(|| value.clone());
            }
            result.into()
        }
        (Value::Array(own), Value::Array(items)) if own.len() == normalized.items(&[]).len() => {
            let before = normalized.items(&[]);
            let item = |(index, item): (usize, &Value)| {
                let brief = short.get(index).unwrap_or(item);
                let by_name =
                    || ItemKey::Fields(vec![("name".to_owned(), item.get("name")?.clone())]).position(index, before);
                let by_place = || {
                    before
                        .get(index)
                        .filter(|old| old.get("name") == item.get("name") && !items.contains(old))
                        .map(|_| index)
                };
                match ItemKey::Value(item.clone()).position(index, before).or_else(by_name).or_else(by_place) {
                    Some(place) => respell(&own[place], &before[place], item, brief),
                    None => brief.clone(),
                }
            };
            items.iter().enumerate().map(item).collect()
        }
        _ => short.clone(),
    }
}
