//! Where the prediction differs from the object that Git alone would create.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use serde_json::{Map, Value};

use super::routine;
use crate::kube::apply::Request;
use crate::kube::apply::trail::Trail;
use crate::kube::fieldset::key_of;
use crate::kube::schema::{Field, ListType, Shape, Type};
use crate::object::{FieldPath, ItemKey, Lookup};

pub struct Deviation {
    pub path: FieldPath,
    pub kind: DeviationKind,
    /// The server or a controller usually sets this field.
    pub is_routine: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DeviationKind {
    /// Git does not name the field, and it holds something other than its default.
    Extra,
    /// Git names the field, and it does not hold what Git says.
    Unmet,
}

/// `fresh` is what Git alone would create.
pub fn find(predicted: &Value, fresh: &Value, request: &Request, ty: &Type) -> Vec<Deviation> {
    let mut search = Search { request, found: Vec::new() };
    let root = Place { git: Some(request.git), fresh: Some(fresh), ty, field: None, is_routine: false };
    search.visit(predicted, root, &Trail::Root);
    search.found
}

struct Search<'a> {
    request: &'a Request<'a>,
    found: Vec<Deviation>,
}

#[derive(Clone, Copy)]
struct Place<'a> {
    git: Option<&'a Value>,
    fresh: Option<&'a Value>,
    ty: &'a Type,
    field: Option<&'a Field>,
    is_routine: bool,
}

impl<'a> Place<'a> {
    /// Whether a map here is reported key by key even when Git lacks all of it. A probe, say, is reported whole.
    fn is_collection(&self, trail: &Trail) -> bool {
        matches!(self.ty.shape, Shape::Map(_))
            || self.ty.name == "meta/v1/ObjectMeta"
            || matches!(trail, Trail::Field(Trail::Root, "spec"))
    }

    /// The fields that tell the items of a list here apart: none for a set. `None` for a list that is one value.
    fn item_keys(&self) -> Option<&'a [String]> {
        match (&self.ty.list()?.list_type, self.field) {
            (ListType::Map(keys), _) => Some(keys),
            (ListType::Set, _) => Some(&[]),
            (ListType::Atomic, field) => field.filter(|field| field.patch.merge).map(Field::item_keys),
        }
    }
}

impl Search<'_> {
    fn visit(&mut self, predicted: &Value, place: Place, trail: &Trail) {
        match (predicted, place.item_keys()) {
            (Value::Object(map), _) if place.fresh.map_or(place.is_collection(trail), Value::is_object) => {
                self.visit_map(map, place, trail);
            }
            _ if place.fresh == Some(predicted) => {}
            (Value::Array(items), Some(keys)) => self.visit_items(items, keys, place, trail),
            _ => {
                // `annotations:` with nothing after it is no request to remove any.
                let is_named = place.git.is_some_and(|git| !(git.is_null() && predicted.is_object()));
                self.report(
                    if is_named { DeviationKind::Unmet } else { DeviationKind::Extra },
                    place.is_routine,
                    trail,
                );
            }
        }
    }

    fn visit_map(&mut self, predicted: &Map<String, Value>, place: Place, trail: &Trail) {
        let (git, fresh) = (place.git.unwrap_or(&Value::Null), place.fresh.unwrap_or(&Value::Null));
        for (key, value) in predicted {
            let fresh = fresh.get(key);
            if !value.is_object() && fresh == Some(value) {
                continue;
            }
            // A field that the schema lacks comes from a newer server, and may be one of its defaults.
            let Some(ty) = place.ty.child(key).or(place.ty.atomic.then(Type::any)) else { continue };
            if git.get(key).is_none() && routine::is_never_an_edit(place.ty, key, git, trail) {
                continue;
            }
            let git = git.get(key);
            let is_routine = place.is_routine || routine::is_routine(place.ty, key, value, self.request);
            self.visit(value, Place { git, fresh, ty, field: place.ty.field(key), is_routine }, &trail.field(key));
        }
        for (key, value) in fresh.entries(&[]) {
            if !predicted.contains_key(key) && git.at(&[key]).is_some() {
                self.report(
                    DeviationKind::Unmet,
                    routine::is_routine(place.ty, key, value, self.request),
                    &trail.field(key),
                );
            }
        }
    }

    fn visit_items(&mut self, predicted: &[Value], keys: &[String], place: Place, trail: &Trail) {
        // Normalizing keeps a list's items in their places, so one index serves Git and the fresh object.
        let fresh = place.fresh.and_then(Value::as_array).map_or(&[][..], Vec::as_slice);
        let mut unmatched: FxHashMap<ItemKey, VecDeque<usize>> = FxHashMap::default();
        for (index, item) in fresh.iter().enumerate() {
            unmatched.entry(key_of(item, keys)).or_default().push_back(index);
        }
        let ty = place.ty.item().unwrap_or(Type::any());
        for (index, item) in predicted.iter().enumerate() {
            let key = key_of(item, keys);
            let counterpart = unmatched.get_mut(&key).and_then(VecDeque::pop_front);
            let git = counterpart.and_then(|index| place.git?.get(index));
            let place = Place { git, fresh: counterpart.map(|index| &fresh[index]), ty, field: None, ..place };
            self.visit(item, place, &trail.item(index, &key));
        }
        let mut missing: Vec<_> = unmatched.into_values().flatten().collect();
        missing.sort_unstable();
        for index in missing {
            self.report(DeviationKind::Unmet, place.is_routine, &trail.item(index, &key_of(&fresh[index], keys)));
        }
    }

    fn report(&mut self, kind: DeviationKind, is_routine: bool, trail: &Trail) {
        self.found.push(Deviation { path: trail.path(), kind, is_routine });
    }
}
