//! The older and the newer manifest of one resource against each other, both normalized.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::cluster::Cluster;
use crate::deploy::Pair;
use crate::diff::ignore::IgnoreFilter;
use crate::kube::apply::Cause;
use crate::kube::normalize::{convert, stored_form};
use crate::object::{Action, Limits, Object, Result, SyncStatus};
use crate::report::{Change, Differences, Ignored, Objects, Verdict};
use crate::source::Document;
use crate::sync::{Draft, set_namespace};

/// The older manifest stands in the place of the live object.
pub fn compare(
    cluster: &Cluster,
    pair: &Pair,
    namespaces: &BTreeMap<String, String>,
    limits: &Limits,
) -> Result<Draft> {
    let prepared = |document: &Document| -> Result<Value> {
        let mut object = document.parse()?;
        set_namespace(&mut object, &pair.id.namespace);
        map_namespaces(&mut object, namespaces);
        Ok(object)
    };
    let (mut old, mut new) = (pair.live.map(prepared).transpose()?, pair.git.map(prepared).transpose()?);
    let mut not_compared = Vec::new();
    if let (Some(old_document), Some(new_document), Some(old), Some(new)) = (pair.live, pair.git, &mut old, &mut new) {
        not_compared = old_document.make_comparable(new, old)?;
        if not_compared.is_empty() {
            not_compared = new_document.make_comparable(old, new)?;
        }
    }
    let registry = &cluster.registry;
    let [old, new] = [old, new].map(|side| side.map(|object| stored_form(object, registry)));
    let draft = match (old, new) {
        (Some(old), Some(new)) if old.api_version() == new.api_version() => {
            differences(cluster, pair, old, new, limits)?
        }
        (Some(old), Some(new)) => {
            differences(cluster, pair, convert(old, new.api_version(), registry).object, new, limits)?
        }
        (old, None) => Draft::new(
            Verdict { prune: Some(pair.policy.prune), ..Verdict::new(SyncStatus::OutOfSync, Action::Prune) },
            Differences::of_objects(old, None),
        ),
        (None, new) => {
            Draft::new(Verdict::new(SyncStatus::OutOfSync, Action::Create), Differences::of_objects(None, new))
        }
    };
    Ok(draft.noting(not_compared))
}

fn differences(cluster: &Cluster, pair: &Pair, old: Value, new: Value, limits: &Limits) -> Result<Draft> {
    let filter = IgnoreFilter { rules: &pair.policy.rules, ty: cluster.type_of(&new), ownership: None, limits };
    let filtered = (old != new).then(|| filter.run(&old, &new)).transpose()?;
    let mut differences = Differences::of_objects(Some(old), Some(new));
    if let Some(filtered) = filtered {
        let in_git = |change| Change::new(change, Cause::Git, None);
        differences.changes = filtered.visible.into_iter().map(in_git).collect();
        let hidden = filtered.hidden.into_iter();
        differences.ignored =
            hidden.map(|(change, rule)| Ignored { change: in_git(change), rule: rule.to_string() }).collect();
        differences.compared = Some(Objects { live: Some(filtered.old), predicted: Some(filtered.new) });
    }
    let verdict = if differences.changes.is_empty() {
        Verdict::new(SyncStatus::Synced, Action::None)
    } else {
        Verdict::new(SyncStatus::OutOfSync, Action::Update)
    };
    Ok(Draft::new(verdict, differences))
}

/// Renames the namespaces that `object` refers to, as in a RoleBinding's subjects, and a Namespace itself.
fn map_namespaces(object: &mut Value, namespaces: &BTreeMap<String, String>) {
    fn rename(value: &mut Value, namespaces: &BTreeMap<String, String>) {
        if let Some(mapped) = value.as_str().and_then(|name| namespaces.get(name)) {
            *value = mapped.as_str().into();
        }
    }
    fn visit(value: &mut Value, namespaces: &BTreeMap<String, String>) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(|item| visit(item, namespaces)),
            Value::Object(map) => map.iter_mut().for_each(|(key, child)| match key.as_str() {
                "namespace" | "kubernetes.io/metadata.name" => rename(child, namespaces),
                "data" | "stringData" => {}
                _ => visit(child, namespaces),
            }),
            _ => {}
        }
    }
    if namespaces.is_empty() {
        return;
    }
    visit(object, namespaces);
    if object.is("", "Namespace") {
        object.pointer_mut("/metadata/name").into_iter().for_each(|name| rename(name, namespaces));
    }
}
