//! Masks the values of Secrets and the credentials in URLs. Whatever enters a report or is printed passes through here.

use std::cell::RefCell;
use std::ops::Deref;

use rustc_hash::FxHashSet;
use serde::Serialize;
use serde_json::Value;

use super::{Change, Differences, Explanation, FieldExplanation, Objects, Rename};
use crate::object::secret::{COPIES, PUBLIC_FIELDS, is_secret, may_be_a_copy};
use crate::object::{FieldPath, Object, ResourceId, Step, credentials};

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

    /// For any other object. It comes before a value is cut or split into words, where a URL is no longer whole.
    fn mask_urls(&mut self);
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
        self.0.mask_urls();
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

    fn mask_urls(&mut self) {
        let hidden = self.ignored.iter_mut().map(|ignored| &mut ignored.change);
        self.changes
            .iter_mut()
            .chain(hidden)
            .for_each(|change| _ = mask_urls_of_both(&mut change.from, &mut change.to));
        self.unmanaged.iter_mut().for_each(|edit| mask_urls(&mut edit.value));
        let mut has_urls = false;
        for Objects { live, predicted } in self.objects.iter_mut().chain(&mut self.compared) {
            has_urls |= mask_urls_of_both(live, predicted);
        }
        if has_urls && !self.patch.is_empty() {
            self.patch = self.patch_of_objects();
        }
    }
}

impl HoldsValues for Vec<Change> {
    fn mask(&mut self) {
        self.iter_mut().for_each(mask_change);
    }

    fn mask_urls(&mut self) {
        self.iter_mut().for_each(|change| _ = mask_urls_of_both(&mut change.from, &mut change.to));
    }
}

impl HoldsValues for Rename {
    fn mask(&mut self) {
        self.changes.mask();
    }

    fn mask_urls(&mut self) {
        self.changes.mask_urls();
    }
}

impl HoldsValues for Explanation {
    fn mask(&mut self) {
        for FieldExplanation { path, git, last_applied, live, .. } in &mut self.fields {
            [git, last_applied, live].into_iter().flatten().for_each(|value| mask_value(value, path));
        }
    }

    fn mask_urls(&mut self) {
        for FieldExplanation { git, last_applied, live, .. } in &mut self.fields {
            [git, last_applied, live].into_iter().flatten().for_each(mask_urls);
        }
    }
}

pub fn mask_urls(value: &mut Value) {
    credentials::replace_under(value, &|_| MASK.to_owned());
}

/// Credentials that only one side has get a mask of that side, so that a new password still shows as a change.
/// Says whether there were any.
fn mask_urls_of_both(before: &mut Option<Value>, after: &mut Option<Value>) -> bool {
    let found_in = |side: &mut Option<Value>| {
        let found = RefCell::new(FxHashSet::default());
        let note = |text: &str| {
            found.borrow_mut().insert(text.to_owned());
            text.to_owned()
        };
        side.iter_mut().for_each(|value| credentials::replace_under(value, &note));
        found.into_inner()
    };
    let (old, new) = (found_in(before), found_in(after));
    if old.is_empty() && new.is_empty() {
        return false;
    }
    for (side, other, label) in [(before, new, "***before"), (after, old, "***after")] {
        let choose = |text: &str| if other.is_empty() || other.contains(text) { MASK } else { label }.to_owned();
        side.iter_mut().for_each(|value| credentials::replace_under(value, &choose));
    }
    true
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
    let is_copy = [&change.from, &change.to].into_iter().flatten().any(|value| is_copy(&change.path, value));
    change.masked = is_private(&change.path) || is_copy;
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
    let private = is_private(path) || is_copy(path, value);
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

fn is_copy(path: &FieldPath, value: &Value) -> bool {
    path.starts_with(&["metadata"]) && value.as_str().is_some_and(may_be_a_copy)
}
