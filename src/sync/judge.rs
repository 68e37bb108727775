//! What a sync would do to one resource.

use super::conflict::check_conflicts;
use super::deployer_view::add_deployer_view;
use super::opaque::has_encrypted_identity;
use super::predict_write::predict_write;
use super::recorded::judge_recorded;
use super::unchanged::judge_unchanged;
use super::update::judge_update;
use super::{Draft, Write};
use crate::deploy::{MissingCrd, Pair, PairedUnit, Treatment};
use crate::diff::ignore::Removal;
use crate::kube::apply::{Cause, Prediction, Reason, RejectedBy, Rejection};
use crate::kube::normalize::stored_form;
use crate::object::{Action, Code, FieldPath, Limits, Lookup, Object, Result, SyncStatus};
use crate::report::{Differences, Verdict};

/// Unless the report is to be `with_objects`, the draft of a resource in sync may lack them.
pub fn judge(unit: &PairedUnit, pair: &Pair, with_objects: bool, limits: &Limits) -> Result<Draft> {
    match (pair.git, &pair.policy.treatment, why_unseen(unit, pair)) {
        (_, Treatment::Skipped, _) => Ok(Draft::default()),
        (Some(git), Treatment::Hook(hook), unseen) => {
            let runs = !hook.phases.is_empty() && unseen.is_none();
            let created = if runs { judge_write(&Write::new(unit, pair, git, limits)?) } else { Draft::default() };
            let verdict = Verdict { sync: None, action: Action::Hook, hook: Some(hook.clone()), ..created.verdict };
            Ok(Draft { verdict, ..created })
        }
        (Some(_), _, _) if pair.policy.is_forbidden && unit.unknown.is_none() => {
            let mut draft = Draft::unknown("its project does not permit it, so it is not compared");
            draft.verdict.rejected = pair.policy.refusal.as_deref().cloned();
            Ok(draft)
        }
        (_, _, Some(why)) => Ok(Draft::unknown(why)),
        (Some(git), _, None) if !with_objects && let Some(draft) = judge_unchanged(unit, pair, git, limits)? => {
            Ok(draft)
        }
        (Some(git), _, None) => Ok(judge_write(&Write::new(unit, pair, git, limits)?)),
        (None, _, None) => judge_prune(unit, pair),
    }
}

/// Why the files cannot tell whether the resource exists, if they cannot.
pub fn why_unseen<'a>(unit: &'a PairedUnit, pair: &Pair) -> Option<&'a str> {
    let is_uncovered = pair.live.is_none() && unit.cluster.covers(&pair.id) == Some(false);
    let is_encrypted = pair.git.is_some_and(has_encrypted_identity).then_some(
        "SOPS encrypted its kind or name; pass it decrypted, or encrypt with --encrypted-regex '^(data|stringData)$'",
    );
    let is_uncovered = is_uncovered.then_some("the snapshot does not cover its kind and namespace");
    unit.unknown.as_deref().or(pair.policy.unknown).or(is_encrypted).or(is_uncovered)
}

pub fn judge_write(write: &Write) -> Draft {
    let mut draft = match write.live.as_ref().zip(write.record.as_ref()) {
        Some((live, record)) => judge_recorded(write, live, record),
        None => judge_manifest(write),
    };
    if write.live.as_ref().is_some_and(|live| !live.text(&["metadata", "deletionTimestamp"]).is_empty()) {
        let message = "the live object is being deleted; once it is gone, a sync has to create it again";
        draft.warnings.push(Code::BeingDeleted.warn(message));
    }
    draft
}

fn judge_manifest(write: &Write) -> Draft {
    let mut draft = judge_kept_part(write);
    draft.verdict.ineffective.extend(write.unit.policy.unsent(&write.manifest, &write.policy));
    if let Some(refusal) = write.policy.refusal.as_deref().filter(|it| it.is_early || !is_early(&draft.verdict)) {
        draft.verdict.rejected = Some(refusal.clone());
    }
    draft.verdict.recreated_by = write.policy.wording.force;
    add_deployer_view(write, &mut draft);
    let has_drift = draft.differences.changes.iter().any(|change| change.cause == Cause::Drift);
    draft.warnings.extend(write.policy.drift_stays.filter(|_| has_drift).map(|why| Code::DriftStays.warn(why)));
    if write.live.is_some() { draft.noting(write.not_compared.clone()) } else { draft }
}

fn is_early(verdict: &Verdict) -> bool {
    verdict.rejected.as_ref().is_some_and(|rejection| rejection.is_early)
}

/// Judges the manifest without what the deployer removes again.
fn judge_kept_part(write: &Write) -> Draft {
    let removed = write.unit.policy.removed_again(&write.manifest);
    if removed.is_empty() {
        return judge_sent(write);
    }
    let mut kept = write.clone();
    Removal::take_all(&mut kept.manifest, &removed.iter().map(|part| part.path.clone()).collect::<Vec<_>>());
    let mut draft = judge_sent(&kept);
    draft.verdict.ineffective.extend(removed);
    draft
}

fn judge_sent(write: &Write) -> Draft {
    if write.is_unchanged {
        return Draft::in_sync();
    }
    let predicted_write = predict_write(write, &write.manifest);
    let mut draft = match &write.live {
        // After an ignore rule that hit a limit, the files cannot tell.
        Some(live) => {
            judge_update(write, live, predicted_write).unwrap_or_else(|error| Draft::unknown(error.to_string()))
        }
        None => judge_create(write, predicted_write.prediction),
    };
    check_conflicts(write, &write.request(), &mut draft);
    // A deployer asks for every kind and version before it writes anything, unless it is told to skip that.
    for rejection in draft.verdict.rejected.iter_mut().filter(|_| write.policy.missing_crd != MissingCrd::Tolerated) {
        rejection.is_early |= ["apiVersion", "kind"].into_iter().any(|field| rejection.path.starts_with(&[field]));
    }
    draft
}

fn judge_create(write: &Write, prediction: Prediction) -> Draft {
    let Prediction { predicted, rejection, ineffective, warnings, .. } = prediction;
    let verdict = Verdict { rejected: rejection, ineffective, ..Verdict::new(SyncStatus::OutOfSync, Action::Create) };
    let mut draft = Draft { verdict, differences: Differences::of_objects(None, Some(predicted)), warnings };
    require_kind(write, &mut draft);
    if !write.pair.generate_name().is_empty() && write.pair.is_managed() && !write.policy.replace {
        let complaint = "works only on a hook, since an apply needs a name; set metadata.name, or make it a hook";
        let refusal = Rejection::new(Reason::Invalid, FieldPath::of(&["metadata", "generateName"]), complaint);
        draft.verdict.rejected = Some(refusal.by(RejectedBy::Deployer).early());
    }
    draft
}

fn require_kind(write: &Write, draft: &mut Draft) {
    let hint = write.policy.wording.crd_hint;
    let git = write.pair.document();
    let refusal = |complaint: &str| Rejection::new(Reason::Invalid, FieldPath::of(&["kind"]), complaint);
    if let Some(complaint) = write.cluster().why_no_such_kind(git) {
        draft.warnings.retain(|warning| warning.code != Code::NoCrd);
        return draft.verdict.reject(refusal(&complaint));
    }
    match (write.policy.missing_crd, write.cluster().knows_kind(git)) {
        (MissingCrd::Rejected | MissingCrd::FailsSync, Some(false)) => draft.verdict.reject(refusal(&format!(
            "{} has no CRD in the dump or in Git, which fails the whole sync; add the CRD{hint}",
            git.group_kind()
        ))),
        (MissingCrd::FailsSync, None) => draft.warnings.push(Code::CrdNotSeen.warn(format!(
            "if the cluster has no CRD for it, the whole sync fails; dump the CRDs to find out, or add the CRD{hint}"
        ))),
        _ => {}
    }
}

fn judge_prune(unit: &PairedUnit, pair: &Pair) -> Result<Draft> {
    let live = stored_form(pair.document().parse()?, &unit.cluster.registry);
    let verdict = Verdict { prune: Some(pair.policy.prune), ..Verdict::new(SyncStatus::OutOfSync, Action::Prune) };
    Ok(Draft::new(verdict, Differences::of_objects(Some(live), None)))
}
