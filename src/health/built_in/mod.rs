//! The checks that Argo CD has compiled in. Each reads only the fields that it needs, as their Kubernetes types.

mod autoscaler;
mod fields;
mod others;
pub mod pod;
mod workloads;

use fields::Condition;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::Status;
use crate::kube::apply::wrong_type;
use crate::lang::Parts;
use crate::object::{Error, GroupKind, Release, Result, drop_nulls, typed};

/// A status and the reason for it.
pub type Verdict = (Status, String);

/// Fails on a field of the wrong type.
pub type Check = fn(&Value) -> Result<Verdict>;

/// All that any of the checks reads. Pod templates and `managedFields`, the bulk of a dump, are not among it.
pub const PARTS: Parts = Parts::Only(&[
    ("apiVersion", Parts::All),
    ("kind", Parts::All),
    (
        "metadata",
        Parts::Only(&[
            ("annotations", Parts::Only(&[(autoscaler::V1_CONDITIONS, Parts::All)])),
            ("deletionTimestamp", Parts::All),
            ("finalizers", Parts::All),
            ("generation", Parts::All),
        ]),
    ),
    (
        "spec",
        Parts::Only(&[
            ("paused", Parts::All),
            ("replicas", Parts::All),
            ("restartPolicy", Parts::All),
            ("type", Parts::All),
            ("updateStrategy", Parts::All),
        ]),
    ),
    ("status", Parts::All),
]);

/// The fields that they read are the same in every version of a kind.
pub fn check_for(kind: &GroupKind, release: Release) -> Option<Check> {
    Some(match (&*kind.group, &*kind.kind) {
        ("apps", "Deployment") => workloads::deployment,
        ("apps", "StatefulSet") => workloads::stateful_set,
        ("apps", "DaemonSet") => workloads::daemon_set,
        ("apps", "ReplicaSet") => workloads::replica_set,
        ("batch", "Job") => workloads::job,
        ("", "Pod") => pod::check,
        ("", "Service") => others::service,
        ("networking.k8s.io" | "extensions", "Ingress") => others::ingress,
        ("", "PersistentVolumeClaim") => others::volume_claim,
        ("autoscaling", "HorizontalPodAutoscaler") if release < Release(3, 5) => autoscaler::check_before_3_5,
        ("autoscaling", "HorizontalPodAutoscaler") => autoscaler::check,
        ("apiregistration.k8s.io", "APIService") => others::api_service,
        ("argoproj.io", "Workflow") => others::workflow,
        _ => return None,
    })
}

/// The value at `keys` as a `T`, or `T`'s default where it is absent.
pub fn field<T: DeserializeOwned + Default>(object: &Value, keys: &[&str]) -> Result<T> {
    let mut value = object;
    for (depth, key) in keys.iter().enumerate() {
        value = match value {
            Value::Null | Value::Object(_) => &value[key],
            _ => return Err(Error::new("expected a map").within(keys[..depth].join("."))),
        };
    }
    if value.is_null() {
        return Ok(T::default());
    }
    let mut value = value.clone();
    drop_nulls(&mut value);
    typed(&value).map_err(|error| if keys.is_empty() { error } else { error.within(keys.join(".")) })
}

/// Argo CD decodes the object first, so a wrong type fails its check even in a field that the check does not read.
pub fn run(check: Check, object: &Value) -> Result<Verdict> {
    let verdict = check(object)?;
    wrong_type(object).map_or(Ok(verdict), |rejection| Err(Error::new(rejection.message)))
}

fn conditions(object: &Value) -> Result<Vec<Condition>> {
    field(object, &["status", "conditions"])
}

fn status<T: DeserializeOwned + Default>(object: &Value) -> Result<T> {
    field(object, &["status"])
}

/// The verdict on an object whose status is about an older spec.
pub fn unobserved(object: &Value, observed: Option<i64>) -> Result<Option<Verdict>> {
    let generation: i64 = field(object, &["metadata", "generation"])?;
    let waiting = || (Status::Progressing, format!("the controller has not seen generation {generation} yet"));
    Ok((observed.unwrap_or(0) < generation).then(waiting))
}

/// A controller's own words, or else its reason, or else `fallback`.
pub fn explanation(message: Option<&str>, reason: Option<&str>, fallback: &str) -> String {
    [message, reason].into_iter().flatten().find(|text| !text.is_empty()).unwrap_or(fallback).to_owned()
}
