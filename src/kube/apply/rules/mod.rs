//! What the server does to single kinds when it creates or updates them, beyond their defaults.
//!
//! A rule gets normalized objects and leaves one. What the server would allocate, such as an address or a UID, stays absent.

mod pod;
mod service;

use serde_json::{Value, json};

use crate::object::{Lookup, Object, object_at};

const FINALIZERS: &[&str] = &["metadata", "finalizers"];

/// `live` is `None` for a new object.
pub fn apply(object: &mut Value, live: Option<&Value>) {
    if let Some(live) = live {
        for field in ["namespace", "deletionTimestamp", "deletionGracePeriodSeconds"] {
            restore(object, live, &["metadata", field]);
        }
    }
    match (object.group(), object.kind(), live) {
        ("", "Namespace", None) => add_once(object, &["spec", "finalizers"], "kubernetes"),
        // Only the `finalize` subresource changes them.
        ("", "Namespace", Some(live)) => restore(object, live, &["spec", "finalizers"]),
        ("", "PersistentVolume", None) => add_once(object, FINALIZERS, "kubernetes.io/pv-protection"),
        ("", "PersistentVolumeClaim", None) => add_once(object, FINALIZERS, "kubernetes.io/pvc-protection"),
        ("", "Pod", None) => pod::create(object),
        ("", "Pod", Some(live)) => pod::update(object, live),
        ("", "Service", _) => service::apply(object, live),
        ("batch", "Job", None) => label_job_pods(object),
        ("certificates.k8s.io", "CertificateSigningRequest", Some(live)) => restore(object, live, &["spec"]),
        ("storage.k8s.io", "VolumeAttributesClass", None) => {
            add_once(object, FINALIZERS, "kubernetes.io/vac-protection")
        }
        _ => {}
    }
}

/// The selector that goes with these labels holds the Job's UID, so it is absent.
fn label_job_pods(job: &mut Value) {
    if job.at(&["spec", "manualSelector"]) == Some(&Value::Bool(true)) || job.name().is_empty() {
        return;
    }
    let name = json!(job.name());
    let pod_labels: &[&str] = &["spec", "template", "metadata", "labels"];
    // A Job with no labels of its own shares the map of its template's.
    let shares_labels = job.at(&["metadata", "labels"]) == job.at(pod_labels);
    for labels in [Some(pod_labels), shares_labels.then_some(&["metadata", "labels"])].into_iter().flatten() {
        let Some(labels) = object_at(job, labels) else { continue };
        for key in ["job-name", "batch.kubernetes.io/job-name"] {
            labels.entry(key).or_insert_with(|| name.clone());
        }
    }
}

/// Sets the value at `keys`, or with `None` removes it.
fn put(object: &mut Value, keys: &[&str], value: Option<Value>) {
    match (value, keys.split_last()) {
        (Some(value), Some((last, parents))) => {
            object_at(object, parents).map(|parent| parent.insert((*last).to_owned(), value));
        }
        _ => drop(object.remove_at(keys)),
    }
}

/// Makes the value at `keys` what it is in `live`.
fn restore(object: &mut Value, live: &Value, keys: &[&str]) {
    put(object, keys, live.at(keys).cloned());
}

/// Takes the value at `keys` from `live` where `object` has none.
fn keep(object: &mut Value, live: &Value, keys: &[&str]) {
    if object.at(keys).is_none() {
        restore(object, live, keys);
    }
}

fn add_once(object: &mut Value, keys: &[&str], item: impl Into<Value>) {
    let (item, mut items) = (item.into(), object.items(keys).to_vec());
    if !items.contains(&item) {
        items.push(item);
        put(object, keys, Some(items.into()));
    }
}
