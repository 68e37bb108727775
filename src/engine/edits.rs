//! `--base`: every difference between the two renders that the comparison with live leaves unsaid.
//!
//! This is what makes a passed gate mean that the change was looked at: whatever a sync does not show, shows here.

use std::collections::BTreeMap;
use std::ptr;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

use crate::cluster::{Cluster, Dumps, Selection};
use crate::deploy::{Desired, Treatment, Unit, counterparts};
use crate::diff;
use crate::kube::apply::Cause;
use crate::kube::normalize::{minimal, stored_form};
use crate::kube::schema::{Registry, Type};
use crate::object::{Action, FieldPath, ItemKey, Lookup, Object, Origin, ResourceId, Result, Step, SyncStatus};
use crate::report::{Change, Comparison, Edit, EditAction, Edited, Masking, Part, Reportable};
use crate::source::Document;
use crate::sync::{Assessment, JudgedUnit, ResourceKey, by_identity};

pub struct Edits<'a> {
    pub base: &'a Desired,
    pub head: &'a Desired,
    pub dumps: &'a Dumps,
    /// The user's choice for manifests that name none.
    pub namespace: Option<&'a str>,
    pub selection: &'a Selection,
    pub masking: Masking,
}

impl Edits<'_> {
    pub fn all(&self, assessment: &Assessment) -> Result<Vec<Edit>> {
        let older: FxHashMap<_, _> = self.base.units.iter().map(|unit| (unit.id(self.dumps), unit)).collect();
        let of_unit =
            |judged: &JudgedUnit| self.of_manifests(judged, older.get(&judged.paired.unit.id(self.dumps)).copied());
        let of_manifests: Vec<_> = assessment.units.par_iter().map(of_unit).collect();
        let mut edits: Vec<_> = of_manifests.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
        let definitions = self.of_definitions().into_iter().chain(self.of_other_roots()?);
        edits.extend(definitions.filter(|edit| self.selection.takes(&edit.id, [])));
        Ok(edits)
    }

    /// For a comparison with no cluster, in which nothing else would show them.
    pub fn of_undeployed(&self) -> Result<Vec<Edit>> {
        let ids: FxHashSet<_> = self.base.undeployed.iter().chain(&self.head.undeployed).map(Object::id).collect();
        let mut edits = if ids.is_empty() { Vec::new() } else { self.of_other_roots()? };
        edits.retain(|edit| ids.contains(&edit.id) && self.selection.takes(&edit.id, []));
        Ok(edits)
    }

    fn of_manifests(&self, judged: &JudgedUnit, before: Option<&Unit>) -> Result<Vec<Edit>> {
        let (unit, cluster) = (judged.paired.unit, &*judged.paired.cluster);
        if unit.is_untouched || unit.is_removed || unit.manifests.is_err() {
            return Ok(Vec::new());
        }
        let mut sides = BTreeMap::<ResourceKey, [Option<&Document>; 2]>::new();
        for (side, unit) in [before, Some(unit)].into_iter().enumerate().filter_map(|(side, unit)| Some((side, unit?)))
        {
            let namespace = unit.default_namespace(self.namespace);
            let identified =
                unit.known_manifests().iter().map(|manifest| (cluster.identify(manifest, namespace), manifest));
            for (key, manifest) in by_identity(identified, &mut Vec::new()) {
                sides.entry(key).or_default()[side] = Some(manifest);
            }
        }
        let named = judged.resources.iter().filter(|it| !it.pair.id.name.is_empty());
        let comparisons: FxHashMap<_, _> = named.map(|it| (&it.pair.id, &it.comparison)).collect();
        let is_base_known = before.is_none_or(|before| before.manifests.is_ok());

        let mut edits = Vec::new();
        for (ResourceKey { id, .. }, [old, new]) in sides {
            if old.zip(new).map(|(old, new)| old.same_as(new)).transpose()? == Some(true) {
                continue;
            }
            let Some(manifest) = new.or(old).filter(|_| self.selection.takes(&id, old.into_iter().chain(new))) else {
                continue;
            };
            let is_hook = |side: Option<&Document>| {
                side.is_some()
                    && matches!(judged.paired.policy.write_policy(&id, side, None).treatment, Treatment::Hook(_))
            };
            let of = if is_hook(old) || is_hook(new) { Edited::Hook } else { Edited::Manifest };
            let shown = comparisons.get(&id).copied().filter(|comparison| shows_a_change(comparison));
            let changes = match (old, new) {
                (Some(old), Some(new)) => not_shown(old.parse()?, new.parse()?, cluster, shown),
                _ if of == Edited::Manifest && (shown.is_some() || !is_base_known) => continue,
                _ => vec![whole(old.map(Document::parse).transpose()?, new.map(Document::parse).transpose()?)],
            };
            if shown.is_none() || !changes.is_empty() {
                edits.push(Edit {
                    generate_name: if id.name.is_empty() { manifest.generate_name().to_owned() } else { String::new() },
                    application: unit.name().map(str::to_owned),
                    cluster: unit.name().map(|_| unit.destination.to_string()),
                    ..self.edit(id, of, EditAction::between(&old, &new), manifest.origin(), changes)
                });
            }
        }
        Ok(edits)
    }

    /// Those that no parent has among its manifests: what `--app` names, and what a set generates.
    fn of_definitions(&self) -> Vec<Edit> {
        let rendered = [self.base, self.head].map(rendered_definitions);
        let may_be_hidden = self.head.units.iter().any(|unit| unit.manifests.is_err() && !unit.is_untouched);
        let edit = |units: [Option<&Unit>; 2]| {
            let (unit, [old, new]) = (units[1].or(units[0])?, units.map(|unit| unit?.definition.as_ref()));
            let definition = new.or(old).filter(|it| !it.is_failed_set)?;
            let is_rendered =
                |side: usize| units[side].is_none_or(|unit| rendered[side].contains(&ptr::from_ref(unit)));
            if (0..2).all(is_rendered) || new.is_none() && may_be_hidden {
                return None;
            }
            let [before, after] = [old, new].map(|it| it.map(|it| Value::clone(&it.object)));
            let changes = of_definition(before, after)?;
            let action = EditAction::between(&old, &new);
            let edit = self.edit(definition.id.clone(), Edited::Definition, action, &definition.origin, changes);
            Some(Edit { cluster: Some(unit.destination.to_string()), ..edit })
        };
        counterparts(&self.base.units, &self.head.units, self.dumps).into_iter().filter_map(edit).collect()
    }

    /// What else `--app` names, such as an ApplicationSet or an AppProject, unless a unit syncs it.
    fn of_other_roots(&self) -> Result<Vec<Edit>> {
        let units = || self.base.units.iter().chain(&self.head.units);
        let defining: FxHashSet<_> =
            units().filter_map(|unit| Some(unit.definition.as_ref()?.id.kind.as_str())).collect();
        let mut sides = BTreeMap::<ResourceId, [Vec<&Document>; 2]>::new();
        for (side, desired) in [self.base, self.head].into_iter().enumerate() {
            for root in desired.beside.iter().filter(|root| !defining.contains(root.kind())) {
                sides.entry(root.id()).or_default()[side].push(root);
            }
        }
        let mut edits = Vec::new();
        for (id, [older, newer]) in sides {
            for [old, new] in
                (0..older.len().max(newer.len())).map(|at| [older.get(at).copied(), newer.get(at).copied()])
            {
                let Some(root) = new.or(old) else { continue };
                let is_synced = || units().flat_map(Unit::known_manifests).any(|it| it.origin() == root.origin());
                if old.zip(new).map(|(old, new)| old.same_as(new)).transpose()? == Some(true) || is_synced() {
                    continue;
                }
                let changes =
                    of_definition(old.map(Document::parse).transpose()?, new.map(Document::parse).transpose()?);
                let action = EditAction::between(&old, &new);
                edits.extend(
                    changes.map(|changes| self.edit(id.clone(), Edited::Definition, action, root.origin(), changes)),
                );
            }
        }
        Ok(edits)
    }

    fn edit(&self, id: ResourceId, of: Edited, action: EditAction, source: &Origin, changes: Vec<Change>) -> Edit {
        let (changes, source) = (Reportable::new(changes, &id, self.masking), source.clone());
        Edit { id, generate_name: String::new(), application: None, cluster: None, source, of, action, changes }
    }
}

/// Whether the comparison with live names the resource as one that this change alters.
fn shows_a_change(comparison: &Comparison) -> bool {
    let is_out_of_sync = comparison.counted_status() == SyncStatus::OutOfSync && comparison.differs_in(Part::Current);
    is_out_of_sync || !comparison.edited_not_compared.is_empty()
}

/// The differences between two manifests, less those that are `shown`.
fn not_shown(old: Value, new: Value, cluster: &Cluster, shown: Option<&Comparison>) -> Vec<Change> {
    let ty = cluster.type_of(&new);
    // SOPS rewrites its own record on every edit.
    let [stored_old, stored_new] = [&old, &new].map(|manifest| {
        let mut stored = stored_form(manifest.clone(), &cluster.registry);
        stored.remove_at(&["sops"]);
        stored
    });
    let mut changes = in_git(&stored_old, &stored_new, ty);
    match shown {
        Some(comparison) if comparison.action == Action::Prune => {}
        Some(comparison) => {
            let paths =
                comparison.changes_in(Part::Current).map(|change| &change.path).chain(&comparison.edited_not_compared);
            let mut by_text: FxHashMap<_, Vec<_>> = FxHashMap::default();
            paths.for_each(|path| by_text.entry(path.to_string()).or_default().push(path));
            let is_shown = |path: &FieldPath| {
                by_text.contains_key(&path.to_string()) || by_text.values().flatten().any(|other| overlap(path, other))
            };
            changes.retain(|change| !is_shown(&change.path));
        }
        // It only spells out a default, say.
        None if changes.is_empty() => changes = in_git(&old, &new, ty),
        None => {}
    }
    changes
}

/// Whether one path lies within the other.
fn overlap(one: &FieldPath, other: &FieldPath) -> bool {
    one.steps().iter().zip(other.steps()).all(|steps| match steps {
        (Step::Item { key, .. }, Step::Item { key: other, .. }) if *key != ItemKey::Position => key == other,
        (one, other) => one == other,
    })
}

fn in_git(old: &Value, new: &Value, ty: &Type) -> Vec<Change> {
    diff::changes(old, new, ty).into_iter().map(|change| Change::new(change, Cause::Git, None)).collect()
}

fn whole(mut old: Option<Value>, mut new: Option<Value>) -> Change {
    old.iter_mut()
        .chain(&mut new)
        .filter(|it| it.at(&["metadata", "uid"]).is_some())
        .for_each(|it| _ = minimal(it, &Registry::default()));
    Change::of_whole(old, new)
}

/// `None` where they are the same.
fn of_definition(old: Option<Value>, new: Option<Value>) -> Option<Vec<Change>> {
    match (old, new) {
        (Some(old), Some(new)) => (old != new).then(|| in_git(&old, &new, Type::any())),
        (old, new) => Some(vec![whole(old, new)]),
    }
}

/// The units whose parents have their definitions as manifests.
fn rendered_definitions(desired: &Desired) -> FxHashSet<*const Unit> {
    let parents: FxHashSet<_> = desired.units.iter().filter_map(|unit| unit.parent).collect();
    let manifests =
        |parent: usize| desired.units[parent].known_manifests().iter().map(move |it| (parent, it.kind(), it.name()));
    let rendered: FxHashSet<_> = parents.into_iter().flat_map(manifests).collect();
    let is_rendered = |unit: &&Unit| {
        let place = unit.parent.zip(unit.definition.as_ref());
        place.is_some_and(|(parent, it)| rendered.contains(&(parent, it.id.kind.as_str(), it.id.name.as_str())))
    };
    desired.units.iter().filter(is_rendered).map(ptr::from_ref).collect()
}
