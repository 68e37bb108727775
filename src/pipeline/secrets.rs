//! Masks the values of Secrets. Whatever enters a report or is printed passes through here.

use serde_json::Value;

use super::{Change, Comparison, Objects, Report};
use crate::object::secret::{COPIES, PUBLIC_FIELDS, is_secret};
use crate::object::{FieldPath, Object, Step};

pub const MASK: &str = "***";
const MASK_BEFORE: &str = "*** (before)";
const MASK_AFTER: &str = "*** (after)";

/// Masks `object` if it is a Secret.
pub fn mask_object(object: &mut Value) {
    if is_secret(&object.id()) {
        mask_value(object, &FieldPath::default());
    }
}

/// Masks a report that was made with `--show-secrets`, for a format that is published and shows no patch.
pub fn mask_report(report: &mut Report) {
    for resource in report.resources.iter_mut().filter(|resource| is_secret(&resource.id)) {
        resource.comparison.iter_mut().for_each(mask_comparison);
    }
}

/// Masks `value`, which stands at `path` in a Secret.
pub fn mask_value(value: &mut Value, path: &FieldPath) {
    mask(value, &mut path.clone(), &|_, _| MASK);
}

/// Masks all of a Secret's comparison but its patch, which is to be made from the masked objects.
pub fn mask_comparison(comparison: &mut Comparison) {
    let hidden = comparison.ignored.iter_mut().map(|ignored| &mut ignored.change);
    let renamed = comparison.rename.iter_mut().flat_map(|rename| &mut rename.changes);
    comparison.changes.iter_mut().chain(hidden).chain(renamed).for_each(mask_change);
    for unmanaged in &mut comparison.unmanaged {
        mask_value(&mut unmanaged.value, &unmanaged.path);
    }
    comparison.objects.iter_mut().chain(&mut comparison.compared).for_each(mask_objects);
}

pub fn mask_change(change: &mut Change) {
    change.masked = is_private(&change.path);
    let labels = if change.from.is_some() && change.to.is_some() { [MASK_BEFORE, MASK_AFTER] } else { [MASK; 2] };
    for (side, label) in [&mut change.from, &mut change.to].into_iter().zip(labels) {
        side.iter_mut().for_each(|value| mask(value, &mut change.path.clone(), &|_, _| label));
    }
}

/// A value that differs gets two different masks, so that a diff of the masked objects still shows its key.
fn mask_objects(objects: &mut Objects) {
    let Objects { live, predicted } = objects.clone();
    for (side, other, label) in
        [(&mut objects.live, predicted, MASK_BEFORE), (&mut objects.predicted, live, MASK_AFTER)]
    {
        let differs = |path: &FieldPath, own: &Value| {
            other.as_ref().and_then(|other| path.find(other)).is_some_and(|theirs| theirs != own)
        };
        let choose = |path: &FieldPath, own: &Value| if differs(path, own) { label } else { MASK };
        side.iter_mut().for_each(|object| mask(object, &mut FieldPath::default(), &choose));
    }
}

/// Masks what is private in `value`, which stands at `path` in a Secret. The keys of `data` stay.
fn mask(value: &mut Value, path: &mut FieldPath, label: &dyn Fn(&FieldPath, &Value) -> &'static str) {
    let private = is_private(path);
    match value {
        Value::Object(map) if !private || path.steps().len() == 1 => {
            for (key, child) in map {
                path.push(Step::Field(key.clone()));
                mask(child, path, label);
                path.pop();
            }
        }
        _ if private => *value = label(path, value).into(),
        _ => {}
    }
}

fn is_private(path: &FieldPath) -> bool {
    let is_public = path.steps().is_empty() || PUBLIC_FIELDS.iter().any(|field| path.starts_with(&[field]));
    !is_public || COPIES.iter().any(|key| path.starts_with(&["metadata", "annotations", key]))
}
