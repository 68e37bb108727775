//! Why an object is unhealthy: what the dump shows to be wrong with it, and with the objects below it.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use serde::Serialize;
use serde_json::Value;

use super::built_in::pod;
use crate::cluster::{Dump, Event};
use crate::lang::Parts;
use crate::object::{Lookup, Object, ResourceId, Result};
use crate::source::Document;

const PARTS: Parts = Parts::Only(&[("spec", Parts::Only(&[("volumes", Parts::All)])), ("status", Parts::All)]);

/// One thing that keeps an object from being healthy.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Cause {
    /// The object at fault: mostly a Pod, and sometimes a volume claim or the unhealthy object itself.
    #[serde(flatten)]
    pub object: ResourceId,
    /// Such as `CrashLoopBackOff`, `Unschedulable` or `FailedCreate`.
    pub reason: String,
    pub message: String,
    /// How many more Pods of the workload have the same reason.
    pub others: usize,
    /// The Pod that needs the volume claim.
    #[serde(skip)]
    pub through: Option<ResourceId>,
    /// All the Pods that it stands for.
    #[serde(skip)]
    pub pods: Vec<ResourceId>,
}

impl Cause {
    fn new(object: &Document, reason: &str, message: &str) -> Self {
        let (reason, message) = (reason.to_owned(), message.to_owned());
        Self { object: object.id(), reason, message, others: 0, through: None, pods: Vec::new() }
    }

    /// The part of the message that is the same for all workloads which this cause holds up. `None` where it may well
    /// be this object's own, as a crash is.
    pub fn common_part(&self) -> Option<&str> {
        let message = self.message.as_str();
        match self.reason.as_str() {
            "FailedCreate" => {
                let (_, refusal) = message.split_once(" is forbidden: ").or(message.split_once("Error creating: "))?;
                // What follows is about the one Pod.
                [", requested: ", ": must specify ", "\": "].iter().filter_map(|end| refusal.split(end).next()).min()
            }
            "CreateContainerConfigError" | "ErrImagePull" | "ImagePullBackOff" => Some(message.split_once(": ")?.1),
            "Unschedulable" | "ProvisioningFailed" => Some(message),
            _ => None,
        }
    }
}

/// Of the Pods, one stands for each reason: the first by name.
pub fn below(object: &Document, dump: &Dump) -> Result<Vec<Cause>> {
    let (pods, owners) = family(object, dump);
    let mut by_reason = BTreeMap::<String, Cause>::new();
    for pod in pods.into_values() {
        let Some(cause) = of_pod(pod, dump, pod.id() == object.id())? else { continue };
        by_reason
            .entry(cause.reason.clone())
            .and_modify(|first| first.others += 1)
            .or_insert(cause)
            .pods
            .push(pod.id());
    }
    for owner in &owners {
        if let Some(cause) = replica_failure(owner)? {
            by_reason.entry(cause.reason.clone()).or_insert(cause);
        }
    }
    if by_reason.is_empty() {
        // A ReplicaSet's condition says whether its warnings still hold, and other kinds have only the warnings.
        let mut warned = owners.into_iter().filter(|owner| !owner.is("apps", "ReplicaSet"));
        return Ok(Vec::from_iter(warned.find_map(|owner| last_warning(owner, dump))));
    }
    Ok(by_reason.into_values().collect())
}

/// The Pods among `top` and all that it owns, and the others from the top down.
fn family<'a>(top: &'a Document, dump: &'a Dump) -> (BTreeMap<ResourceId, &'a Document>, Vec<&'a Document>) {
    /// Enough for an operator's object, its Deployment, a ReplicaSet and a Pod.
    const GENERATIONS: usize = 5;
    let (mut pods, mut others, mut seen, mut generation) = (BTreeMap::new(), vec![], FxHashSet::default(), vec![top]);
    for _ in 0..GENERATIONS {
        let unseen = generation.into_iter().filter(|member| seen.insert(member.id()));
        let (found, owners): (Vec<_>, Vec<_>) = unseen.partition(|member| member.is("", "Pod"));
        pods.extend(found.into_iter().map(|pod| (pod.id(), pod)));
        generation =
            owners.iter().flat_map(|owner| dump.owned_by(owner).chain(dump.pods_past_replica_sets(owner))).collect();
        others.extend(owners);
    }
    (pods, others)
}

/// With `is_top`, only what the Pod's own health does not say.
fn of_pod(pod: &Document, dump: &Dump, is_top: bool) -> Result<Option<Cause>> {
    let object = pod.parse_parts(PARTS)?;
    // A Pod whose status cannot be read explains nothing.
    let Ok(problem) = pod::problem(&object) else { return Ok(None) };
    let is_ready = condition(&object, "Ready").is_some() || object.text(&["status", "phase"]) == "Succeeded";
    let is_unscheduled = problem.as_ref().is_none_or(|problem| problem.reason == "Unschedulable");
    if is_ready {
        return Ok(None);
    } else if is_unscheduled && let Some(claim) = pending_claim(pod, &object, dump)? {
        return Ok(Some(claim));
    }
    let Some(problem) = problem else { return Ok(last_warning(pod, dump)) };
    // The status says that the kubelet backs off, and only an Event says from what.
    let explains = |event: &&Event| match problem.reason.as_str() {
        "ImagePullBackOff" => event.message.starts_with("Failed to pull image"),
        "CrashLoopBackOff" => ["Liveness probe", "Startup probe"].iter().any(|it| event.message.starts_with(it)),
        _ => false,
    };
    Ok(match dump.events().about(pod).find(explains) {
        Some(event) => Some(Cause::new(pod, &problem.reason, &format!("{}; {}", problem.message, event.message))),
        None => (!is_top).then(|| Cause::new(pod, &problem.reason, &problem.message)),
    })
}

fn pending_claim(pod: &Document, object: &Value, dump: &Dump) -> Result<Option<Cause>> {
    for volume in object.items(&["spec", "volumes"]) {
        let name = volume.text(&["persistentVolumeClaim", "claimName"]);
        let Some(claim) = dump.get(&ResourceId::new("", "PersistentVolumeClaim", pod.namespace(), name)) else {
            continue;
        };
        // Such a claim waits for its Pod, and not the other way round.
        let awaits_pod = dump.events().about(claim).next().is_some_and(|event| event.reason == "WaitForFirstConsumer");
        let blames_claims = object.items(&["status", "conditions"]).iter().all(|condition| {
            let message = condition.text(&["message"]);
            condition.text(&["type"]) != "PodScheduled" || message.is_empty() || message.contains("olume")
        });
        if claim.parse_parts(PARTS)?.text(&["status", "phase"]) == "Pending" && blames_claims && !awaits_pod {
            let unbound = || Cause::new(claim, "Pending", "no volume is bound to the claim yet");
            return Ok(Some(Cause { through: Some(pod.id()), ..last_warning(claim, dump).unwrap_or_else(unbound) }));
        }
    }
    Ok(None)
}

fn replica_failure(owner: &Document) -> Result<Option<Cause>> {
    let object = owner.parse_parts(PARTS)?;
    let cause = |failure: &Value| {
        let reason = Some(failure.text(&["reason"])).filter(|reason| !reason.is_empty());
        Cause::new(owner, reason.unwrap_or("ReplicaFailure"), failure.text(&["message"]))
    };
    Ok(condition(&object, "ReplicaFailure").map(cause))
}

/// The newest warning, unless a success has followed it or it only repeats a Job's condition.
fn last_warning(object: &Document, dump: &Dump) -> Option<Cause> {
    let is_success = |event: &Event| {
        ["Successful", "Scheduled", "Started", "Ensured"].iter().any(|word| event.reason.starts_with(word))
            || event.reason.ends_with("Succeeded")
    };
    let last = dump.events().about(object).find(|event| event.is_warning || is_success(event))?;
    let is_new = last.is_warning && !matches!(last.reason.as_str(), "BackoffLimitExceeded" | "DeadlineExceeded");
    is_new.then(|| Cause::new(object, &last.reason, &last.message))
}

/// The condition of this type, if it is true.
fn condition<'a>(object: &'a Value, name: &str) -> Option<&'a Value> {
    let mut conditions = object.items(&["status", "conditions"]).iter();
    conditions.find(|condition| condition.text(&["type"]) == name && condition.text(&["status"]) == "True")
}
