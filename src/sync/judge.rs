//! What a sync would do to one resource.

use super::conflict::check_conflicts;
use super::opaque::has_encrypted_identity;
use super::recorded::judge_recorded;
use super::update::judge_update;
use super::{Draft, Write};
use crate::deploy::{MissingCrd, Pair, PairedUnit, Treatment};
use crate::kube::apply::{Prediction, Reason, Rejection, Request};
use crate::kube::normalize::stored_form;
use crate::object::{Action, Code, FieldPath, Limits, Lookup, Object, Result, SyncStatus};
use crate::report::{Differences, Verdict};

pub fn judge(unit: &PairedUnit, pair: &Pair, limits: &Limits) -> Result<Draft> {
    match (pair.git, &pair.policy.treatment, why_unseen(unit, pair)) {
        (_, Treatment::Skipped, _) => Ok(Draft::default()),
        (Some(git), Treatment::Hook(hook), unseen) => {
            let runs = !hook.phases.is_empty() && unseen.is_none();
            let created = if runs { judge_write(&Write::new(unit, pair, git, limits)?) } else { Draft::default() };
            let verdict = Verdict { sync: None, action: Action::Hook, hook: Some(hook.clone()), ..created.verdict };
            Ok(Draft { verdict, ..created })
        }
        (_, _, Some(why)) => Ok(Draft::unknown(why)),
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
    unit.unknown.as_deref().or(is_encrypted).or(is_uncovered)
}

pub fn judge_write(write: &Write) -> Draft {
    if let Some((live, record)) = write.live.as_ref().zip(write.record.as_ref()) {
        return judge_recorded(write, live, record);
    }
    let request = write.request();
    let mut prediction = write.cluster().predict(&request);
    // A placeholder is no valid value, but neither is it what a sync would send.
    let is_opaque = |path: &FieldPath| write.not_compared.iter().any(|opaque| opaque.pointer() == path.pointer());
    prediction.rejection.take_if(|rejection| is_opaque(&rejection.path));

    let mut draft = match &write.live {
        // After an ignore rule that hit a limit, the files cannot tell.
        Some(live) => judge_update(write, live, prediction).unwrap_or_else(|error| Draft::unknown(error.to_string())),
        None => judge_create(write, prediction),
    };
    force(write, &request, &mut draft.verdict);
    check_conflicts(write, &request, &mut draft);
    if write.live.as_ref().is_some_and(|live| !live.text(&["metadata", "deletionTimestamp"]).is_empty()) {
        let message = "the live object is being deleted; once it is gone, a sync has to create it again";
        draft.warnings.push(Code::BeingDeleted.warn(message));
    }
    if write.live.is_some() { draft.noting(write.not_compared.clone()) } else { draft }
}

fn judge_create(write: &Write, prediction: Prediction) -> Draft {
    let Prediction { predicted, rejection, ineffective, warnings, .. } = prediction;
    let verdict = Verdict { rejected: rejection, ineffective, ..Verdict::new(SyncStatus::OutOfSync, Action::Create) };
    let mut draft = Draft { verdict, differences: Differences::of_objects(None, Some(predicted)), warnings };
    require_crd(write, &mut draft);
    draft
}

fn require_crd(write: &Write, draft: &mut Draft) {
    const WAY_OUT: &str = "add the CRD, or the sync option SkipDryRunOnMissingResource=true";
    let git = write.pair.document();
    match (write.policy.missing_crd, write.cluster().knows_kind(git)) {
        (MissingCrd::Rejected | MissingCrd::FailsSync, Some(false)) => {
            let complaint =
                format!("{} has no CRD in the dump or in Git, which fails the whole sync; {WAY_OUT}", git.group_kind());
            let rejection = || Rejection::new(Reason::Invalid, FieldPath::of(&["kind"]), &complaint);
            draft.verdict.rejected.get_or_insert_with(rejection);
        }
        (MissingCrd::FailsSync, None) => draft.warnings.push(Code::CrdNotSeen.warn(format!(
            "if the cluster has no CRD for it, the whole sync fails; dump the CRDs to settle it, or {WAY_OUT}"
        ))),
        _ => {}
    }
}

/// A forced write deletes and recreates an object whose update is refused, so only a refused create stands.
fn force(write: &Write, request: &Request, verdict: &mut Verdict) {
    if write.policy.force && request.live.is_some() && verdict.rejected.is_some() {
        verdict.rejected = write.cluster().predict(&Request { live: None, ..*request }).rejection;
        verdict.recreate = verdict.rejected.is_none();
    }
}

fn judge_prune(unit: &PairedUnit, pair: &Pair) -> Result<Draft> {
    let live = stored_form(pair.document().parse()?, &unit.cluster.registry);
    let verdict = Verdict { prune: Some(pair.policy.prune), ..Verdict::new(SyncStatus::OutOfSync, Action::Prune) };
    Ok(Draft::new(verdict, Differences::of_objects(Some(live), None)))
}
