//! Whether a cluster that holds the older manifest would take the newer one.

use serde_json::Value;

use crate::deploy::{Pair, PairedUnit, Treatment, WritePolicy};
use crate::kube::apply::{ApplyOptions, Mode};
use crate::kube::normalize::stored_form;
use crate::object::{LAST_APPLIED, Limits, Result, object_at};
use crate::report::Verdict;
use crate::source::Document;
use crate::sync::{Write, judge_write, set_namespace};

/// Adds to `verdict` why the server would refuse the newer side. `is_successor` is false between two environments,
/// where the one is never applied over the other.
pub fn validate(
    unit: &PairedUnit,
    pair: &Pair,
    is_successor: bool,
    verdict: &mut Verdict,
    limits: &Limits,
) -> Result<()> {
    // What has a UID is from a dump, so a server has taken it.
    let Some(new) = pair.git.filter(|new| new.uid().is_empty() && is_sent(&pair.policy)) else { return Ok(()) };
    if pair.live.map(|old| old.same_as(new)).transpose()? == Some(true) {
        return Ok(());
    }
    let apply = |git, live| applied(unit, pair, git, live, limits);
    let old = pair.live.filter(|_| is_successor && pair.is_managed());
    let live = old.map(|old| as_stored(unit, pair, old)).transpose()?;
    let mut outcome = apply(new, live.as_ref())?;
    // A manifest that the server refuses was never live, so the change that repairs it is a create.
    if let Some(old) = old.filter(|_| outcome.rejected.is_some())
        && apply(old, None)?.rejected.is_some()
    {
        outcome = apply(new, None)?;
    }
    (verdict.rejected, verdict.recreate) = (outcome.rejected, outcome.recreate);
    verdict.recreated_by = outcome.recreated_by;
    Ok(())
}

fn is_sent(policy: &WritePolicy) -> bool {
    match &policy.treatment {
        Treatment::Managed => true,
        Treatment::Hook(hook) => !hook.phases.is_empty(),
        Treatment::Skipped => false,
    }
}

fn applied(
    unit: &PairedUnit,
    pair: &Pair,
    git: &Document,
    live: Option<&Document>,
    limits: &Limits,
) -> Result<Verdict> {
    let in_mode = |mode| -> Result<Verdict> {
        let policy = WritePolicy { apply: ApplyOptions { mode, ..pair.policy.apply.clone() }, ..pair.policy.clone() };
        let pair = Pair { id: pair.id.clone(), git: Some(git), live, policy };
        Ok(judge_write(&Write::new(unit, &pair, git, limits)?).verdict)
    };
    let (mode, verdict) = (pair.policy.apply.mode, in_mode(pair.policy.apply.mode)?);
    // Nothing here shows how a folder is applied, and a manifest too large for last-applied can go server-side.
    let is_in_annotations =
        verdict.rejected.as_ref().is_some_and(|why| why.path.starts_with(&["metadata", "annotations"]));
    if is_in_annotations && mode == Mode::Auto && unit.unit.definition.is_none() {
        in_mode(Mode::Server)
    } else {
        Ok(verdict)
    }
}

/// The object that applying `old` would have left. A dump holds that already.
fn as_stored(unit: &PairedUnit, pair: &Pair, old: &Document) -> Result<Document> {
    if !old.uid().is_empty() {
        return Ok(old.clone());
    }
    let mut manifest = old.parse()?;
    set_namespace(&mut manifest, &pair.id.namespace);
    let last_applied = Value::from(manifest.to_string());
    let mut stored = stored_form(manifest, &unit.cluster.registry);
    if let Some(annotations) = object_at(&mut stored, &["metadata", "annotations"]) {
        annotations.insert(LAST_APPLIED.to_owned(), last_applied);
    }
    Ok(Document::from_value(stored, old.origin().clone()))
}
