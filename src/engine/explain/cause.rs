//! The likely story behind one differing field.

use crate::deploy::fate_of_hand_edit;
use crate::kube::apply::{Actor, Cause};
use crate::kube::fieldset::Ownership;
use crate::object::{Code, Object, Step};
use crate::report::{Change, LikelyCause};
use crate::sync::{Draft, Write};

/// What the next sync does about the differences of one resource, as ends of sentences.
pub struct Outlook<'a> {
    /// Why Git's changes do not get through.
    obstacle: Option<&'a str>,
    hand_edit: &'a str,
}

impl<'a> Outlook<'a> {
    /// `obstacle` is why the unit's syncs do not get through.
    pub fn of(write: &Write, draft: &Draft, ownership: &Ownership, obstacle: Option<&'a str>) -> Self {
        let warns = |code: Code| draft.warnings.iter().any(|warning| warning.code == code);
        let refusal = match draft.verdict.refusal() {
            Some(_) => Some("a sync is rejected, so the live value stays"),
            None => warns(Code::ApplyConflict).then_some("a sync is rejected unless it has --force-conflicts"),
        };
        let id = &write.pair.id;
        let hand_edit = match &write.record {
            Some(record) => {
                fate_of_hand_edit(record, ownership, write.cluster().registry.is_built_in(&id.group, &id.kind))
            }
            None if warns(Code::EditMayStay) => "a sync reverts it only if Git's value has changed since the last one",
            None => refusal.or(write.policy.drift_stays).unwrap_or("a sync reverts it"),
        };
        Self { obstacle: obstacle.or(refusal), hand_edit }
    }
}

pub fn likely(write: &Write, change: &Change, ownership: &Ownership, outlook: &Outlook) -> (LikelyCause, String) {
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
            let (unit, next) = (write.unit.unit.noun(), outlook.obstacle.unwrap_or("a sync adopts it"));
            (LikelyCause::Tracking, format!("this {unit} does not track the live object yet; {next}"))
        }
        (Cause::Git, _) => match outlook.obstacle {
            Some(obstacle) => (LikelyCause::Git, format!("Git changed, and {obstacle}")),
            None => (LikelyCause::Git, "Git changed since the last sync; a sync applies it".to_owned()),
        },
        (_, Some(autoscaler)) => (
            LikelyCause::Autoscaler,
            format!("an autoscaler, {}, sets it and will again after a sync", autoscaler.id()),
        ),
        _ if is_replicas && manager.is_some_and(scales) => {
            (LikelyCause::Autoscaler, format!("an autoscaler: it was set{by}, and will be again after a sync"))
        }
        _ if ends_in("caBundle") && change.from.is_some() && !is_by_hand => {
            (LikelyCause::CaBundle, format!("a CA bundle was injected{by}, and will be again after a sync"))
        }
        (Cause::Admission, _) => {
            (LikelyCause::Admission, "an admission webhook changes it whenever it is applied".to_owned())
        }
        (Cause::Drift, _) if manager.is_none() && change.from.is_some() => (
            LikelyCause::HandEdit,
            "a hand edit or a controller; a dump with --show-managed-fields names which".to_owned(),
        ),
        (Cause::Drift, _) if is_by_hand || manager.is_none() => {
            (LikelyCause::HandEdit, format!("a hand edit{by}; {}", outlook.hand_edit))
        }
        (Cause::Drift, _) => {
            (LikelyCause::Controller, format!("it was written{by}, a controller that may write it again after a sync"))
        }
        (Cause::Unknown, _) => {
            (LikelyCause::Unknown, "the live object does not record what was last applied".to_owned())
        }
    }
}
