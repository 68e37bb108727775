//! The fields on which a server-side apply is refused unless it forces: it would change them, and another owns them.

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::topology::{Associative, child, is_granular};
use crate::kube::apply::Request;
use crate::kube::apply::managers::{ARGO_CD, KUBECTL_SERVER_SIDE};
use crate::kube::apply::method::Method;
use crate::kube::apply::trail::Trail;
use crate::kube::fieldset::{Entry, FieldSet, Operation};
use crate::kube::schema::{Field, Type};
use crate::object::{FieldPath, ItemKey, Lookup, Object};

/// Argo CD and Flux.
const ALWAYS_FORCE: [&str; 3] = [ARGO_CD, "helm-controller", "kustomize-controller"];

pub struct Conflict {
    pub path: FieldPath,
    pub owner: String,
}

/// None for a client-side apply, and for a manager that always forces.
pub fn conflicts(request: &Request) -> Vec<Conflict> {
    let method = Method::of(request);
    let is_assumed = request.field_manager.is_none() && method.applied_entry().is_none();
    let manager = if is_assumed { KUBECTL_SERVER_SIDE } else { method.manager };
    let Some(live) = request.live.filter(|_| method.server_side && !ALWAYS_FORCE.contains(&manager)) else {
        return Vec::new();
    };
    let is_other = |entry: &&Entry| {
        let is_own = entry.manager == manager && entry.is(Operation::Apply);
        !is_own && entry.subresource != "status" && live.api_version() == request.git.api_version()
    };
    let owners = method.ownership.entries().iter().filter(is_other).map(|entry| (entry.manager, entry.fields()));
    // kubectl takes over from client-side apply whatever still has the value that was last applied.
    let last_applied = method.last_applied.as_ref().filter(|_| manager == KUBECTL_SERVER_SIDE);
    let mut found = Vec::new();
    let root = Place { live, last_applied, ty: &method.root, field: None, owners: owners.collect() };
    root.visit(request.git, &Trail::Root, &mut found);
    found
}

struct Place<'a> {
    live: &'a Value,
    last_applied: Option<&'a Value>,
    ty: &'a Type,
    field: Option<&'a Field>,
    owners: Vec<(&'a str, &'a FieldSet<'a>)>,
}

impl<'a> Place<'a> {
    fn visit(&self, git: &Value, trail: &Trail, found: &mut Vec<Conflict>) {
        match (git, Associative::of(self.ty)) {
            _ if self.owners.is_empty() || git == self.live || git.is_null() => {}
            (Value::Object(fields), _) if is_granular(self.ty) => {
                for (key, wanted) in fields {
                    let Some(live) = self.live.get(key) else { continue };
                    let last_applied = self.last_applied.and_then(|last| last.get(key));
                    let (ty, field) = (child(self.ty, key), self.ty.field(key));
                    let owners = self.owners_of(|fields| fields.field(key));
                    Place { live, last_applied, ty, field, owners }.visit(wanted, &trail.field(key), found);
                }
            }
            (Value::Array(items), Some(list)) => {
                let by_key = |items: &'a Value| -> FxHashMap<_, _> {
                    items.items(&[]).iter().enumerate().map(|(index, item)| (list.key(item), (index, item))).collect()
                };
                let (live, last_applied) = (by_key(self.live), self.last_applied.map(by_key).unwrap_or_default());
                for wanted in items {
                    let key = list.key(wanted);
                    let Some(&(index, live)) = live.get(&key) else { continue };
                    let last_applied = last_applied.get(&key).map(|(_, item)| *item);
                    let owners = self.owners_of(|fields| fields.item(&key));
                    let merge_key = self.field.and_then(|field| field.patch.merge_key.as_ref());
                    let shown = merge_key.map_or(key, |name| ItemKey::of(live, &[name]));
                    let place = Place { live, last_applied, ty: list.item_type(), field: None, owners };
                    place.visit(wanted, &trail.item(index, &shown), found);
                }
            }
            _ if self.last_applied == Some(self.live) => {}
            _ => found.extend(
                self.owners.iter().map(|(owner, _)| Conflict { path: trail.path(), owner: (*owner).to_owned() }),
            ),
        }
    }

    fn owners_of(
        &self,
        part: impl Fn(&'a FieldSet<'a>) -> Option<&'a FieldSet<'a>>,
    ) -> Vec<(&'a str, &'a FieldSet<'a>)> {
        self.owners.iter().filter_map(|(owner, fields)| Some((*owner, part(fields)?))).collect()
    }
}
