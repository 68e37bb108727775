//! What a sync would do to one resource.

use serde_json::Value;

use super::case::Case;
use super::run::{Pair, Run};
use super::update::judge_update;
use super::{Action, Comparison, Detail, Objects, Prune, SyncStatus, secrets};
use crate::argocd::{Hook, ignores_extraneous, is_skipped};
use crate::diff;
use crate::kube::apply::{Prediction, Reason, Rejection, Request, predict};
use crate::kube::normalize::{normalize, strip_server_fields};
use crate::kube::schema::Registry;
use crate::object::secret::is_secret;
use crate::object::{Code, FieldPath, Lookup, Object, ResourceId, Result, Warning};

/// Until it is [`Verdict::finish`]ed, its comparison holds both objects and the real values of a Secret.
pub struct Verdict {
    pub comparison: Comparison,
    /// They speak of "this object".
    pub warnings: Vec<Warning>,
}

impl From<Comparison> for Verdict {
    fn from(comparison: Comparison) -> Self {
        Self { comparison, warnings: Vec::new() }
    }
}

impl Verdict {
    /// Says which values took no part in it.
    pub fn noting(mut self, not_compared: Vec<FieldPath>) -> Self {
        let message =
            "values that are encrypted, templated or left out of the snapshot were not compared; their keys were";
        self.warnings.extend(not_compared.first().map(|_| Code::NotCompared.warn(message)));
        self.comparison.not_compared = not_compared;
        self
    }

    /// Makes it fit for the report: Secrets masked, the patch made, and objects that nobody asked for dropped.
    pub fn finish(mut self, id: &ResourceId, detail: Detail) -> Self {
        let comparison = &mut self.comparison;
        let differs = comparison.sync == Some(SyncStatus::OutOfSync);
        let needs_patch = differs && comparison.action == Action::Update;
        comparison.compared = (detail.with_compared && differs)
            .then(|| comparison.compared.take().or_else(|| comparison.objects.clone()))
            .flatten();
        comparison.objects.take_if(|_| !detail.with_objects && !needs_patch);
        if is_secret(id) && !detail.show_secrets {
            secrets::mask_comparison(comparison);
        }
        if let (true, Some(Objects { live: Some(live), predicted: Some(predicted) })) =
            (needs_patch, &comparison.objects)
        {
            comparison.patch = diff::patch(live, predicted);
        }
        comparison.objects.take_if(|_| !detail.with_objects);
        self
    }
}

pub fn judge(run: &Run, pair: &Pair) -> Result<Verdict> {
    let hook = pair.git.and_then(Hook::of);
    match (pair.git, run.why_unseen(pair)) {
        (Some(git), _) if is_skipped(git) => Ok(Comparison::default().into()),
        (Some(git), unseen) if hook.is_some() => {
            let runs = hook.as_ref().is_some_and(|hook| !hook.phases.is_empty());
            let created = if runs && unseen.is_none() {
                judge_case(&Case::new(run, pair, git)?)
            } else {
                Comparison::default().into()
            };
            Ok(Verdict {
                comparison: Comparison { sync: None, action: Action::Hook, hook, ..created.comparison },
                ..created
            })
        }
        (_, Some(why)) => Ok(Comparison::unknown(why).into()),
        (Some(git), None) => Ok(judge_case(&Case::new(run, pair, git)?)),
        (None, None) => judge_prune(run, pair).map(Verdict::from),
    }
}

pub fn judge_case(case: &Case) -> Verdict {
    let request = case.request();
    let mut prediction = predict(&request);
    // A placeholder is no valid value, but neither is it what a sync would send.
    let is_opaque = |path: &FieldPath| case.not_compared.iter().any(|opaque| opaque.pointer() == path.pointer());
    prediction.rejection.take_if(|rejection| is_opaque(&rejection.path));
    let mut verdict = match &case.live {
        // An ignore rule that hit a limit leaves no ground for a verdict.
        Some(live) => {
            judge_update(case, live, prediction).unwrap_or_else(|error| Comparison::unknown(error.to_string()).into())
        }
        None => judge_create(case, prediction),
    };
    force(case, &request, &mut verdict.comparison);
    if case.live.as_ref().is_some_and(|live| !live.text(&["metadata", "deletionTimestamp"]).is_empty()) {
        let message = "the live object is being deleted; once it is gone, a sync has to create it again";
        verdict.warnings.push(Code::BeingDeleted.warn(message));
    }
    if case.live.is_some() { verdict.noting(case.not_compared.clone()) } else { verdict }
}

fn judge_create(case: &Case, prediction: Prediction) -> Verdict {
    let Prediction { predicted, rejection, ineffective, warnings, .. } = prediction;
    let comparison = Comparison {
        rejected: rejection,
        ineffective,
        objects: Some(Objects { live: None, predicted: Some(predicted) }),
        ..Comparison::new(SyncStatus::OutOfSync, Action::Create)
    };
    let mut verdict = Verdict { comparison, warnings };
    if !case.sync_options.skip_dry_run_on_missing_resource {
        require_crd(case, &mut verdict);
    }
    verdict
}

fn require_crd(case: &Case, verdict: &mut Verdict) {
    const WAY_OUT: &str = "add the CRD, or the sync option SkipDryRunOnMissingResource=true";
    let git = case.pair.document();
    match case.run.site_of(case.pair).knows_kind(git) {
        Some(false) => {
            let complaint =
                format!("{} has no CRD in the dump or in Git, which fails the whole sync; {WAY_OUT}", git.group_kind());
            verdict
                .comparison
                .rejected
                .get_or_insert_with(|| Rejection::new(Reason::Invalid, FieldPath::of(&["kind"]), &complaint));
        }
        None if case.pair.app.is_some() => verdict.warnings.push(Code::CrdNotSeen.warn(format!(
            "if the cluster has no CRD for it, the whole sync fails; dump the CRDs to settle it, or {WAY_OUT}"
        ))),
        _ => {}
    }
}

/// `Force=true` deletes and recreates an object whose update is refused, so only a refused create stands.
fn force(case: &Case, request: &Request, comparison: &mut Comparison) {
    if case.sync_options.force && request.live.is_some() && comparison.rejected.is_some() {
        comparison.rejected = predict(&Request { live: None, ..*request }).rejection;
        comparison.recreate = comparison.rejected.is_none();
    }
}

fn judge_prune(run: &Run, pair: &Pair) -> Result<Comparison> {
    let live = pair.document();
    Ok(Comparison {
        prune: Some(Prune { policy: run.sync_options(pair).prune, ignore_extraneous: ignores_extraneous(live) }),
        objects: Some(Objects { live: Some(stored_form(live.parse()?, &run.site_of(pair).registry)), predicted: None }),
        ..Comparison::new(SyncStatus::OutOfSync, Action::Prune)
    })
}

/// The object as it is compared: normalized, without status and the server's bookkeeping.
pub fn stored_form(mut object: Value, registry: &Registry) -> Value {
    strip_server_fields(&mut object);
    normalize(&mut object, registry);
    object.remove_at(&["status"]);
    object
}
