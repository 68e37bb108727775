//! What one write leaves in the cluster, when the deployer may replace the object, or delete it and create it again.

use serde_json::Value;

use super::Write;
use crate::diff::Change;
use crate::kube::apply::{FORCE_HINT, Prediction, Reason, Rejection, Request};
use crate::kube::normalize::is_bookkeeping;
use crate::object::{FieldPath, Lookup, Step};

/// What the server allocates or binds for a new object.
const ALLOCATED: [&str; 6] = ["clusterIP", "clusterIPs", "healthCheckNodePort", "nodePort", "selector", "volumeName"];

pub struct PredictedWrite {
    pub prediction: Prediction,
    pub way: WriteMethod,
    /// The manifest itself is at fault, and not only the way in which it is sent.
    pub is_refused: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WriteMethod {
    Merged,
    Replaced,
    /// Deleted and created again, by `Force=true`.
    Recreated,
}

/// `manifest` is sent in the place of the write's own.
pub fn predict_write(write: &Write, manifest: &Value) -> PredictedWrite {
    let (request, policy) = (Request { git: manifest, ..write.request() }, &write.policy);
    let direct = predict(write, &request);
    let refusal = direct.rejection.as_ref().filter(|rejection| !rejection.dropped);
    let new =
        |prediction: Prediction, way| PredictedWrite { is_refused: prediction.rejection.is_some(), prediction, way };
    let anew = || Prediction { live: direct.live.clone(), ..predict(write, &Request { live: None, ..request }) };
    let is_rebound = |refusal: &Rejection| {
        refusal.reason == Reason::Immutable && policy.recreated_for.is_some_and(|it| refusal.path.starts_with(&[it]))
    };
    match refusal {
        _ if request.live.is_none() => new(direct, WriteMethod::Merged),
        // Nothing is deleted through an API version that is not served.
        Some(refusal) if refusal.path.starts_with(&["apiVersion"]) => new(direct, WriteMethod::Merged),
        Some(refusal) if is_rebound(refusal) => new(anew(), WriteMethod::Replaced),
        _ if policy.force && (policy.replace || refusal.is_some()) => {
            let mut created = anew();
            let result = if policy.replace { "it is then gone" } else { policy.wording.after_failed_force };
            for refusal in created.rejection.iter_mut().filter(|rejection| !rejection.dropped) {
                refusal.message += &format!("; {} deletes the live object first, and {result}", policy.wording.force);
            }
            new(created, WriteMethod::Recreated)
        }
        // What differs is then told by an apply, since the replace changes nothing.
        Some(refusal) if policy.replace => {
            let mut applied = new(predict(write, &Request { replace: false, ..request }), WriteMethod::Merged);
            let hint = format!("; {} sends the manifest alone", policy.wording.replace);
            let hint = if applied.is_refused { "" } else { &hint };
            applied.prediction.rejection =
                Some(Rejection { message: refusal.message.clone() + hint, ..refusal.clone() });
            applied
        }
        _ => new(direct, if policy.replace { WriteMethod::Replaced } else { WriteMethod::Merged }),
    }
}

fn predict(write: &Write, request: &Request) -> Prediction {
    let mut prediction = write.cluster().predict(request);
    let is_unknown_field = |rejection: &&Rejection| rejection.reason == Reason::UnknownField;
    if let Some(typo) = prediction.rejection.as_ref().filter(is_unknown_field).cloned()
        && write.policy.sends_unknown_fields
    {
        prediction = write.cluster().predict(&Request { drop_unknown_fields: true, ..*request });
        let message = format!("{} (the sync succeeds, and the server drops the field)", typo.message);
        prediction.rejection.get_or_insert(Rejection { dropped: true, message, ..typo });
    }
    if let Some(rejection) = &mut prediction.rejection {
        rejection.message = rejection.message.replace(FORCE_HINT, write.policy.wording.force_hint);
    }
    // A placeholder is no valid value, but neither is it what a sync would send.
    let is_opaque = |path: &FieldPath| write.not_compared.iter().any(|opaque| opaque.pointer() == path.pointer());
    prediction.rejection.take_if(|rejection| is_opaque(&rejection.path));
    prediction
}

impl PredictedWrite {
    /// Whether the change only removes what the server or a controller puts back at once.
    pub fn is_put_back(&self, change: &Change, kind: &str) -> bool {
        let (Some(from), None, false) = (&change.from, &change.to, self.way == WriteMethod::Merged) else {
            return false;
        };
        let is_protection = |finalizer: &Value| finalizer.text(&[]).starts_with("kubernetes.io/");
        let is_own_metadata = change.path.starts_with(&["metadata"]) || kind == "Job";
        match change.path.steps() {
            [Step::Field(_), Step::Field(list)] if list == "finalizers" => from.items(&[]).iter().all(is_protection),
            [.., Step::Field(map), Step::Field(key)] if map == "labels" || map == "annotations" => {
                is_own_metadata && is_bookkeeping(key)
            }
            steps => {
                let is_allocated = |step: &Step| match step {
                    Step::Field(name) => ALLOCATED.contains(&name.as_str()) && (name != "selector" || kind == "Job"),
                    Step::Item { .. } => false,
                };
                self.way == WriteMethod::Recreated && steps.iter().any(is_allocated)
            }
        }
    }
}
