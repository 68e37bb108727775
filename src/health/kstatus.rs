//! Health as Flux judges it: by the conventions of kstatus, or by a Kustomization's `healthCheckExprs`.
//!
//! Current is Healthy, InProgress and Terminating are Progressing, and Failed is Degraded.

use serde_json::Value;

use super::Status::{Degraded, Healthy, Progressing, Unknown};
use super::{CheckSource, Health, Status, causes};
use crate::cluster::Dump;
use crate::lang::cel::{Budget, EvalResult, Program, Schema, Scope, Stop, Val};
use crate::object::{Limits, Lookup, Object, Result};
use crate::source::Document;

type Verdict = (Status, String);

#[derive(Clone, Debug)]
pub struct Kstatus {
    /// The entry of `healthCheckExprs` for the object's kind.
    pub expressions: Option<Box<Value>>,
}

impl Kstatus {
    pub fn judge(&self, live: &Document, dump: &Dump, limits: &Limits) -> Result<Health> {
        let object = live.parse()?;
        let generations =
            object["metadata"]["generation"].as_i64().zip(object["status"]["observedGeneration"].as_i64());
        let (status, message) = match &self.expressions {
            _ if live.is_being_deleted() => (Progressing, "it is being deleted".to_owned()),
            _ if generations.is_some_and(|(own, observed)| own != observed) => {
                waits("its controller to see the newest spec")
            }
            Some(expressions) => by_expressions(expressions, &object, limits),
            None => by_conventions(&object),
        };
        let mut health = Health::new(status, message, CheckSource::Kstatus);
        if matches!(status, Progressing | Degraded) {
            health.causes = causes::below(live, dump)?;
        }
        Ok(health)
    }
}

struct Fields<'a>(&'a Value);

impl<'a> Scope<'a> for Fields<'a> {
    fn variable(&self, name: &str) -> Option<EvalResult<'a>> {
        self.0.get(name).map(|field| Val::of(field, Schema::NONE))
    }
}

fn by_expressions(expressions: &Value, object: &Value, limits: &Limits) -> Verdict {
    for (name, status) in [("inProgress", Progressing), ("failed", Degraded), ("current", Healthy)] {
        let Some(source) = expressions[name].as_str().filter(|source| !source.is_empty()) else { continue };
        let program = Program::compile(source);
        match program.evaluate(&Fields(object), &Budget::new(limits)) {
            Ok(Val::Bool(true)) => return (status, format!("healthCheckExprs: {name} is true")),
            Ok(Val::Bool(false)) => {}
            Ok(_) => return (Unknown, format!("healthCheckExprs: {name} is neither true nor false")),
            Err(Stop::Error(why) | Stop::Unknown(why) | Stop::Limit(why)) => {
                return (Unknown, format!("healthCheckExprs: {name} cannot be evaluated: {why}"));
            }
        }
    }
    waits("an expression of healthCheckExprs to be true")
}

fn waits(what: &str) -> Verdict {
    (Progressing, format!("it waits for {what}"))
}

fn by_conventions(object: &Value) -> Verdict {
    let (spec, status) = (&object["spec"], &object["status"]);
    let conditions = || status.items(&["conditions"]).iter();
    let condition = |name: &str, state: &str| conditions().find(|it| it["type"] == name && it["status"] == state);
    let said = |status: Status, condition: &Value| {
        (status, condition.at(&["message"]).or(condition.at(&["reason"])).map_or("", |it| it.text(&[])).to_owned())
    };
    let unless = |holds: bool, what: &str| (!holds).then(|| waits(what));
    let count = |field: &str| status[field].as_i64().unwrap_or(0);
    let reach = |wanted: i64, fields: &[&str]| {
        let short = fields.iter().find(|field| count(field) < wanted)?;
        Some(waits(&format!("{short} to reach {wanted}, from {}", count(short))))
    };
    let wanted = spec["replicas"].as_i64().unwrap_or(1);
    let scaled =
        |fields: &[&str]| reach(wanted, fields).or_else(|| unless(count("replicas") <= wanted, "old Pods to end"));
    let has_reason = |reason: &str| conditions().find(|it| it["reason"] == reason);

    let standard = conditions().filter(|it| it["status"] == "True").find_map(|it| match it.text(&["type"]) {
        "Reconciling" => Some(said(Progressing, it)),
        "Stalled" => Some(said(Degraded, it)),
        _ => None,
    });
    let own = || match (object.group(), object.kind()) {
        ("apps", "Deployment") => has_reason("ProgressDeadlineExceeded")
            .map(|it| said(Degraded, it))
            .or_else(|| scaled(&["replicas", "updatedReplicas", "availableReplicas", "readyReplicas"]))
            .or_else(|| {
                let has_deadline = spec["progressDeadlineSeconds"].as_i64().is_some_and(|it| it != i64::from(i32::MAX));
                let is_done = !has_deadline || has_reason("NewReplicaSetAvailable").is_some();
                unless(is_done && condition("Available", "True").is_some(), "its new ReplicaSet to be available")
            }),
        ("apps", "StatefulSet") if spec["updateStrategy"]["type"] == "OnDelete" => None,
        ("apps", "StatefulSet") => {
            scaled(&["replicas", "readyReplicas"]).or_else(
                || match spec["updateStrategy"]["rollingUpdate"]["partition"].as_i64() {
                    Some(partition) => reach(wanted.saturating_sub(partition), &["updatedReplicas"]),
                    None => reach(wanted, &["currentReplicas"])
                        .or_else(|| unless(status["currentRevision"] == status["updateRevision"], "its new revision")),
                },
            )
        }
        ("apps", "DaemonSet") => {
            let fields = ["currentNumberScheduled", "updatedNumberScheduled", "numberAvailable", "numberReady"];
            let is_seen = status["observedGeneration"].is_number() && status["desiredNumberScheduled"].is_number();
            unless(is_seen, "its controller").or_else(|| reach(count("desiredNumberScheduled"), &fields))
        }
        ("apps", "ReplicaSet") => condition("ReplicaFailure", "True")
            .map(|it| said(Progressing, it))
            .or_else(|| scaled(&["fullyLabeledReplicas", "availableReplicas", "readyReplicas"])),
        ("batch", "Job") => condition("Failed", "True")
            .map(|it| said(Degraded, it))
            .or_else(|| unless(condition("Complete", "True").is_some(), "its Pods to complete")),
        ("", "PersistentVolumeClaim") => unless(status["phase"] == "Bound", "a volume"),
        ("", "Service") => {
            unless(spec["type"] != "LoadBalancer" || !spec.text(&["clusterIP"]).is_empty(), "an address")
        }
        ("", "Pod") if status["phase"] == "Succeeded" || condition("Ready", "True").is_some() => None,
        // kstatus calls a failed Pod Current, since it has ended. That is no reason to show it green.
        ("", "Pod") if status["phase"] == "Failed" => Some((Degraded, "it has failed".to_owned())),
        ("", "Pod") => {
            let crashes = |it: &Value| it["state"]["waiting"]["reason"] == "CrashLoopBackOff";
            let crash =
                status.items(&["containerStatuses"]).iter().find(|it| crashes(it)).map(|it| &it["state"]["waiting"]);
            Some(crash.or(has_reason("Unschedulable")).map_or_else(|| waits("its containers"), |it| said(Degraded, it)))
        }
        ("apiextensions.k8s.io", "CustomResourceDefinition") => condition("NamesAccepted", "False")
            .or(condition("Established", "False").filter(|it| it["reason"] != "Installing"))
            .map(|it| said(Degraded, it))
            .or_else(|| unless(condition("Established", "True").is_some(), "the server to establish it")),
        _ => condition("Ready", "False").or(condition("Ready", "Unknown")).map(|it| said(Progressing, it)),
    };
    standard.or_else(own).unwrap_or((Healthy, String::new()))
}
