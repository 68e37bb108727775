//! The older and the newer manifest of one resource against each other, both normalized.

use serde_json::Value;

use super::dumps::attribute;
use super::mapping::Renames;
use crate::cluster::Cluster;
use crate::deploy::Pair;
use crate::diff::ignore::IgnoreFilter;
use crate::kube::apply::{Cause, creator};
use crate::kube::fieldset::Ownership;
use crate::kube::normalize::{convert, stored_form, strip_generated};
use crate::object::{Action, FieldPath, Limits, Object, Result, Step, SyncStatus};
use crate::report::{Change, Differences, Ignored, Objects, Verdict};
use crate::source::Document;
use crate::sync::{Draft, set_namespace};

/// The older manifest stands in the place of the live object. `dumps` are both sides' clusters, if both are dumps.
pub fn compare(
    cluster: &Cluster,
    pair: &Pair,
    renames: &Renames,
    dumps: Option<&[Cluster]>,
    limits: &Limits,
) -> Result<Draft> {
    // The server keeps an object's node ports, so within one object a new one was somebody's doing.
    let is_one_object =
        pair.live.zip(pair.git).is_some_and(|(old, new)| !old.uid().is_empty() && old.uid() == new.uid());
    let is_kept = |path: &FieldPath| {
        is_one_object && matches!(path.steps().last(), Some(Step::Field(name)) if name == "nodePort")
    };
    let prepared = |side: usize, document: &Document| -> Result<Value> {
        let mut object = document.parse()?;
        if dumps.is_some() {
            strip_generated(&mut object, is_kept);
        }
        renames.apply(&mut object, side, &pair.id);
        set_namespace(&mut object, &pair.id.namespace);
        Ok(object)
    };
    let mut old = pair.live.map(|old| prepared(0, old)).transpose()?;
    let mut new = pair.git.map(|new| prepared(1, new)).transpose()?;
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
            differences(cluster, pair, old, new, dumps, limits)?
        }
        (Some(old), Some(new)) => {
            differences(cluster, pair, convert(old, new.api_version(), registry).object, new, dumps, limits)?
        }
        (old, None) => Draft::new(
            Verdict { prune: Some(pair.policy.prune), ..Verdict::new(SyncStatus::OutOfSync, Action::Prune) },
            Differences::of_objects(old, None),
        ),
        (None, new) => {
            let made_by = dumps.and(pair.git).map(maker).transpose()?.flatten();
            let verdict = Verdict { made_by, ..Verdict::new(SyncStatus::OutOfSync, Action::Create) };
            Draft::new(verdict, Differences::of_objects(None, new))
        }
    };
    Ok(draft.noting(not_compared))
}

fn differences(
    cluster: &Cluster,
    pair: &Pair,
    old: Value,
    new: Value,
    dumps: Option<&[Cluster]>,
    limits: &Limits,
) -> Result<Draft> {
    let filter = IgnoreFilter { rules: &pair.policy.rules, ty: cluster.type_of(&new), ownership: None, limits };
    let filtered = (old != new).then(|| filter.run(&old, &new)).transpose()?;
    let mut differences = Differences::of_objects(Some(old), Some(new));
    if let Some(filtered) = filtered {
        let in_git = |change| Change::new(change, Cause::Git, None);
        (differences.changes, differences.ignored) = match (dumps, pair.live, pair.git) {
            (Some(dumps), Some(old), Some(new)) => {
                attribute(pair, [&old.parse()?, &new.parse()?], dumps, filtered.visible)
            }
            _ => (filtered.visible.into_iter().map(in_git).collect(), Vec::new()),
        };
        let hidden = filtered.hidden.into_iter();
        differences
            .ignored
            .extend(hidden.map(|(change, rule)| Ignored { change: in_git(change), rule: rule.to_string() }));
        differences.compared = Some(Objects { live: Some(filtered.old), predicted: Some(filtered.new) });
    }
    let verdict = if differences.changes.is_empty() {
        Verdict::new(SyncStatus::Synced, Action::None)
    } else {
        Verdict::new(SyncStatus::OutOfSync, Action::Update)
    };
    Ok(Draft::new(verdict, differences))
}

/// The field manager that made a dumped object.
fn maker(live: &Document) -> Result<Option<String>> {
    Ok(creator(&Ownership::of(&live.parse()?)).map(|entry| entry.manager.to_owned()))
}
