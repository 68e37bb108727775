//! Matches the units of two revisions.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;
use serde_json::Value;

use crate::cluster::Dumps;
use crate::deploy::{Definition, Desired, Revisions, Unit, counterparts};
use crate::object::Object;
use crate::source::Document;
use crate::sync::set_namespace;

/// One unit before and after.
pub struct Group<'a> {
    /// The newer of the two.
    pub unit: &'a Unit,
    pub parent: Option<&'a Unit>,
    /// The older first. Both are empty if either is not known.
    pub sides: [Side<'a>; 2],
    pub unknown: Option<String>,
}

#[derive(Default)]
pub struct Side<'a> {
    pub unit: Option<&'a Unit>,
    pub documents: Vec<Document>,
}

/// In the order of their names.
pub fn groups(revisions: &Revisions) -> Vec<Group<'_>> {
    let both = [&revisions.base, &revisions.head];
    let matched = counterparts(&revisions.base.units, &revisions.head.units, &Dumps::default());
    let facts = both.map(Facts::of);
    matched.into_iter().filter_map(|units| group(units, both, &facts)).collect()
}

/// What one revision says about units other than each one's own.
struct Facts<'a> {
    /// The kind and name of each definition that is among some unit's manifests.
    rendered: FxHashSet<(&'a str, &'a str)>,
    failed: BTreeSet<&'a str>,
    failed_set: Option<&'a str>,
}

impl<'a> Facts<'a> {
    fn of(desired: &'a Desired) -> Self {
        let definitions = desired.units.iter().filter_map(|unit| unit.definition.as_ref());
        let kinds: FxHashSet<_> = definitions.map(|it| (it.id.group.as_str(), it.id.kind.as_str())).collect();
        let manifests = desired.units.iter().flat_map(Unit::known_manifests);
        let rendered = manifests.filter(|manifest| kinds.contains(&(manifest.group(), manifest.kind())));
        let failures = || desired.units.iter().filter(|unit| unit.manifests.is_err());
        let is_set = |unit: &&Unit| unit.definition.as_ref().is_some_and(|definition| definition.is_failed_set);
        Self {
            rendered: rendered.map(|manifest| (manifest.kind(), manifest.name())).collect(),
            failed: failures().filter_map(Unit::name).collect(),
            failed_set: failures().filter(is_set).find_map(Unit::name),
        }
    }

    /// The failure here that may be all that hides a unit which the other revision has below `ancestors`.
    fn may_hide(&self, mut ancestors: impl Iterator<Item = &'a Unit>) -> Option<&'a str> {
        ancestors.find_map(|ancestor| self.failed.get(ancestor.name()?).copied()).or(self.failed_set)
    }
}

fn group<'a>(units: [Option<&'a Unit>; 2], both: [&'a Desired; 2], facts: &[Facts<'a>; 2]) -> Option<Group<'a>> {
    let (newest, unit) = [1, 0].into_iter().find_map(|side| Some((side, units[side]?)))?;
    let parent_of = |unit: &&Unit| unit.parent.map(|place| &both[newest].units[place]);
    let ancestors = || std::iter::successors(parent_of(&unit), parent_of);
    let why_unknown = |side: usize| {
        let when = if side == 0 { "before the change: " } else { "" };
        match units[side] {
            Some(unit) => unit.manifests.as_ref().err().map(|error| format!("{when}{error}")),
            None => facts[side].may_hide(ancestors()).map(|name| format!("{when}{name} failed, and may define it")),
        }
    };
    let unknown = why_unknown(1).or_else(|| why_unknown(0));
    // A unit's own definition is compared with its resources, unless its parent's resources show it.
    let shows_definition = unit.definition.as_ref().is_some_and(|Definition { id, .. }| {
        (0..2).any(|side| units[side].is_some() && !facts[side].rendered.contains(&(&id.kind, &id.name)))
    });
    let sides = units.map(|unit| unit.filter(|_| unknown.is_none()).map(|unit| side(unit, shows_definition)));
    Some(Group { unit, parent: parent_of(&unit), sides: sides.map(Option::unwrap_or_default), unknown })
}

fn side(unit: &Unit, shows_definition: bool) -> Side<'_> {
    let definition = unit.definition.as_ref().filter(|_| shows_definition).map(|definition| {
        let mut object = Value::clone(&definition.object);
        set_namespace(&mut object, &definition.id.namespace);
        Document::from_value(object, definition.origin.clone())
    });
    Side { unit: Some(unit), documents: definition.into_iter().chain(unit.known_manifests().iter().cloned()).collect() }
}
