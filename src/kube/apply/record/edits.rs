//! Hand edits to an object whose manifest is lost, as `managedFields` show them.
//!
//! Whoever changes a field takes it from its owner, so what a person owns was set by hand. Whether the manifest had
//! another value there, or none, shows only where the person made the list item or the map around it too.

use serde_json::Value;

use crate::kube::apply::managers::Actor;
use crate::kube::apply::review::routine::{is_never_an_edit, is_routine};
use crate::kube::apply::trail::Trail;
use crate::kube::apply::{Request, Unmanaged};
use crate::kube::fieldset::{Entry, FieldSet, Ownership, key_of};
use crate::kube::schema::{Field, Shape, Type};
use crate::object::{ItemKey, Object};

#[derive(Default)]
pub struct HandEdits {
    /// The manifest had nothing here.
    pub added: Vec<Unmanaged>,
    /// What the manifest had here, if anything, is lost.
    pub overwritten: Vec<Unmanaged>,
}

/// `stored` is the live object of `request`, normalized. `deployer` is the manager that deploys it.
pub fn hand_edits(request: &Request, stored: &Value, deployer: &str) -> HandEdits {
    let (mut edits, ownership) = (HandEdits::default(), Ownership::of(request.live.unwrap_or(stored)));
    let (own, others): (Vec<_>, Vec<_>) = ownership.entries().iter().partition(|entry| entry.manager == deployer);
    let deployed_at = own.iter().map(|entry| entry.time).max().unwrap_or_default();
    let is_by_hand = |entry: &&Entry| match Actor::of(entry, &ownership) {
        _ if entry.subresource == "status" => false,
        Actor::Editor => true,
        // What is older is what the deployer found, and took over.
        Actor::Kubectl | Actor::Unknown => entry.time >= deployed_at && entry.manager != "kubectl-create",
        Actor::DeployTool | Actor::Controller => false,
    };
    let mut by_hand = others.into_iter().filter(is_by_hand).peekable();
    if by_hand.peek().is_none() {
        return edits;
    }
    let mut deployed = FieldSet::default();
    own.iter().for_each(|entry| deployed.absorb(entry.fields().clone()));
    let schema = request.registry.alike(stored.api_version(), stored.kind());
    for entry in by_hand {
        let is_editor = Actor::of(entry, &ownership) == Actor::Editor;
        let ty = schema.map_or(Type::any(), |schema| schema.root());
        let root = Place { owned: entry.fields(), deployed: Some(&deployed), ty, field: None, is_new: false };
        Walk { request, entry, is_editor, edits: &mut edits }.visit(stored, root, &Trail::Root);
    }
    edits
}

struct Walk<'a, 'e> {
    request: &'a Request<'a>,
    entry: &'a Entry<'e>,
    is_editor: bool,
    edits: &'a mut HandEdits,
}

#[derive(Clone, Copy)]
struct Place<'a> {
    owned: &'a FieldSet<'a>,
    deployed: Option<&'a FieldSet<'a>>,
    ty: &'a Type,
    field: Option<&'a Field>,
    /// The person made the map or list around it.
    is_new: bool,
}

impl Walk<'_, '_> {
    fn visit(&mut self, value: &Value, mut place: Place, trail: &Trail) {
        let is_item = matches!(trail, Trail::Item { .. });
        place.is_new |= place.owned.is_member && place.deployed.is_none() && (is_item || place.owned.has_children());
        let is_collection = !matches!(place.ty.shape, Shape::Struct(_)) || place.ty.name == "meta/v1/ObjectMeta";
        match value {
            _ if place.is_new && (is_item || !is_collection) => self.report(value, true, trail),
            _ if !place.owned.has_children() => {
                // Of a map whose keys have gone to others, or gone, the person owns only that it is there.
                let is_hollow = matches!(place.ty.shape, Shape::Map(_)) && !place.ty.atomic;
                if place.deployed.is_none() && !is_hollow {
                    self.report(value, place.is_new, trail);
                }
            }
            Value::Array(items) => self.visit_items(items, place, trail),
            _ => self.visit_fields(value, place, trail),
        }
    }

    fn visit_fields(&mut self, value: &Value, place: Place, trail: &Trail) {
        for (key, child) in value.as_object().into_iter().flatten() {
            let Some(owned) = place.owned.field(key) else { continue };
            let is_routine = !self.is_editor && is_routine(place.ty, key, child, self.request);
            if !is_routine && !is_never_an_edit(place.ty, key, &Value::Null, trail) {
                let deployed = place.deployed.and_then(|deployed| deployed.field(key));
                let (ty, field) = (place.ty.child(key).unwrap_or(Type::any()), place.ty.field(key));
                self.visit(child, Place { owned, deployed, ty, field, ..place }, &trail.field(key));
            }
        }
    }

    fn visit_items(&mut self, items: &[Value], place: Place, trail: &Trail) {
        let ty = place.ty.item().unwrap_or(Type::any());
        let names = place.field.map(Field::item_keys).filter(|names| !names.is_empty());
        for (index, item) in items.iter().enumerate() {
            let key = key_of(item, place.owned.key_names());
            let Some(owned) = place.owned.item(&key) else { continue };
            let deployed = place.deployed.and_then(|deployed| deployed.item(&key));
            let shown = names.map_or(key, |names| ItemKey::of(item, names));
            self.visit(item, Place { owned, deployed, ty, field: None, ..place }, &trail.item(index, &shown));
        }
    }

    fn report(&mut self, value: &Value, is_new: bool, trail: &Trail) {
        let edits = if is_new { &mut self.edits.added } else { &mut self.edits.overwritten };
        edits.push(Unmanaged::new(trail.path(), value, Some(self.entry)));
    }
}
