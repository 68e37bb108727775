//! The likely story behind one differing field.

use crate::kube::apply::{Actor, Cause};
use crate::kube::fieldset::Ownership;
use crate::object::{Object, Step};
use crate::report::{Change, Likely};
use crate::sync::Write;

pub fn likely(write: &Write, change: &Change, ownership: &Ownership, obstacle: Option<&str>) -> (Likely, String) {
    let ends_in = |name: &str| matches!(change.path.steps().last(), Some(Step::Field(field)) if field == name);
    let manager = change.manager.as_deref().or_else(|| ownership.managers(&change.path.keyed_part()).first().copied());
    let entry = ownership.entries().iter().rfind(|entry| Some(entry.manager) == manager);
    let is_by_hand = entry.is_some_and(|entry| matches!(Actor::of(entry, ownership), Actor::Editor | Actor::Kubectl));
    let by = manager.map(|manager| format!(" by {manager}")).unwrap_or_default();
    let is_replicas = change.path.starts_with(&["spec", "replicas"]);
    let autoscaler = is_replicas.then(|| write.cluster().autoscaler_of(&write.pair.id)).flatten();
    let scales =
        |manager: &str| ["kube-controller-manager", "keda", "autoscal"].iter().any(|name| manager.contains(name));
    match (change.cause, autoscaler) {
        _ if write.unit.policy.is_tracking_field(&change.path) => {
            (Likely::Tracking, "this Application does not track the live object yet; a sync adopts it".to_owned())
        }
        (Cause::Git, _) => match obstacle {
            Some(obstacle) => (Likely::Git, format!("Git changed, and {obstacle}")),
            None => (Likely::Git, "Git changed since the last sync; a sync applies it".to_owned()),
        },
        (_, Some(autoscaler)) => {
            (Likely::Autoscaler, format!("an autoscaler, {}, sets it and will again after a sync", autoscaler.id()))
        }
        _ if is_replicas && manager.is_some_and(scales) => {
            (Likely::Autoscaler, format!("an autoscaler: it was set{by}, and will be again after a sync"))
        }
        _ if ends_in("caBundle") && change.from.is_some() && !is_by_hand => {
            (Likely::CaBundle, format!("a CA bundle was injected{by}, and will be again after a sync"))
        }
        (Cause::Admission, _) => {
            (Likely::Admission, "an admission webhook changes it whenever it is applied".to_owned())
        }
        (Cause::Drift, _) if manager.is_none() && change.from.is_some() => {
            (Likely::HandEdit, "a hand edit or a controller; a dump with --show-managed-fields names which".to_owned())
        }
        (Cause::Drift, _) if is_by_hand || manager.is_none() => {
            (Likely::HandEdit, format!("a hand edit{by}; a sync reverts it"))
        }
        (Cause::Drift, _) => {
            (Likely::Controller, format!("it was written{by}, a controller that may write it again after a sync"))
        }
        (Cause::Unknown, _) => (Likely::Unknown, "the live object does not record what was last applied".to_owned()),
    }
}
