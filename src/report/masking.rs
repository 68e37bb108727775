//! Masks the values of Secrets. Whatever enters a report or is printed passes through here.

use std::ops::Deref;

use serde::Serialize;
use serde_json::Value;

use super::{Change, Differences, Explanation, FieldStory, Objects, Rename};
use crate::object::secret::{COPIES, PUBLIC_FIELDS, is_secret};
use crate::object::{FieldPath, Object, ResourceId, Step};

pub const MASK: &str = "***";
const MASK_BEFORE: &str = "*** (before)";
const MASK_AFTER: &str = "*** (after)";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Masking {
    #[default]
    MaskSecrets,
    ShowSecrets,
}

/// Something that holds values of an object.
pub trait HoldsValues {
    /// Masks them, taking the object for a Secret.
    fn mask(&mut self);
}

/// Values that may be shown. The only way to make one applies the masking policy, and it cannot be changed after.
#[derive(Debug, Serialize)]
#[serde(transparent)]
pub struct Reportable<T>(T);

impl<T: HoldsValues> Reportable<T> {
    /// `values` are those of the resource `id`.
    pub fn new(values: T, id: &ResourceId, masking: Masking) -> Self {
        let mut reportable = Self(values);
        if masking == Masking::MaskSecrets {
            reportable.mask(id);
        }
        reportable
    }

    pub(super) fn mask(&mut self, id: &ResourceId) {
        if is_secret(id) {
            self.0.mask();
        }
    }
}

impl Reportable<Differences> {
    pub(super) fn drop_objects(&mut self) {
        self.0.objects = None;
    }
}

impl<T> Deref for Reportable<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl HoldsValues for Differences {
    fn mask(&mut self) {
        let hidden = self.ignored.iter_mut().map(|ignored| &mut ignored.change);
        self.changes.iter_mut().chain(hidden).for_each(mask_change);
        self.unmanaged.iter_mut().for_each(|edit| mask_value(&mut edit.value, &edit.path));
        self.objects.iter_mut().chain(&mut self.compared).for_each(mask_objects);
        if !self.patch.is_empty() {
            self.patch = self.patch_of_objects();
        }
    }
}

impl HoldsValues for Rename {
    fn mask(&mut self) {
        self.changes.iter_mut().for_each(mask_change);
    }
}

impl HoldsValues for Explanation {
    fn mask(&mut self) {
        for FieldStory { path, git, last_applied, live, .. } in &mut self.fields {
            [git, last_applied, live].into_iter().flatten().for_each(|value| mask_value(value, path));
        }
    }
}

/// Masks `object` if it is a Secret.
pub fn mask_object(object: &mut Value) {
    if is_secret(&object.id()) {
        mask_value(object, &FieldPath::default());
    }
}

/// Masks `value`, which stands at `path` in a Secret.
fn mask_value(value: &mut Value, path: &FieldPath) {
    mask(value, &mut path.clone(), &|_, _| MASK);
}

fn mask_change(change: &mut Change) {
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
