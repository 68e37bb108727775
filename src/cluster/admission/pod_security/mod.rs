//! Pod Security admission: the labels of a Namespace say which standard its Pods must meet.

mod standards;

use serde_json::Value;
use standards::{Level, violations};

use super::request::{Operation, Request};
use super::resources::containers;
use super::review::{Check, Refusal, Review};
use crate::kube::apply::{Reason, RejectedBy, Rejection};
use crate::object::{Code, FieldPath, Object, Release};

pub const LABELS: &str = "pod-security.kubernetes.io/";

pub fn check(review: &mut Review, request: &Request) -> Check {
    if request.is("", "Namespace") {
        return check_labels(request);
    }
    let images = |pod| containers(pod).map(|(.., container)| &container["image"]);
    // Of an update, only a new image is checked.
    let is_checked = || request.operation == Operation::Create || images(&request.object).ne(images(&request.old));
    if !request.is("", "Pod") || !is_checked() {
        return Ok(());
    }
    let Some(namespace) = review.view.get("", "Namespace", "", &request.id.namespace) else { return Ok(()) };
    let (labelled, server) = (review.view.value(namespace), review.view.timeline.cluster.release());
    if let Some((words, path)) = violation(labelled, "enforce", server, &request.object) {
        return Err(Refusal::from(namespace, RejectedBy::PodSecurity, words).at(path));
    }
    let warning = violation(labelled, "warn", server, &request.object);
    review
        .notes
        .warnings
        .extend(warning.map(|(words, _)| Code::AdmissionWarning.warn(format!("{namespace} warns: {words}"))));
    Ok(())
}

/// What the standard of one mode has against the Pod, and the first field at fault.
fn violation(namespace: &Value, mode: &str, server: Release, pod: &Value) -> Option<(String, FieldPath)> {
    let name = namespace.label(&format!("{LABELS}{mode}"))?;
    let pinned = namespace.label(&format!("{LABELS}{mode}-version")).and_then(version).flatten();
    // A label that cannot be read enforces the strictest level.
    let level = level(name).or((mode == "enforce").then_some(Level::Restricted))?;
    let found = violations(pod, level, pinned.map_or(server, |pinned| pinned.min(server)));
    let path = found.first()?.path.clone();
    let version = pinned.map_or("latest".to_owned(), |pinned| format!("v{pinned}"));
    let all: Vec<_> = found.iter().map(ToString::to_string).collect();
    Some((format!("it violates PodSecurity \"{name}:{version}\": {}", all.join(", ")), path))
}

fn level(name: &str) -> Option<Level> {
    match name {
        "privileged" => Some(Level::Privileged),
        "baseline" => Some(Level::Baseline),
        "restricted" => Some(Level::Restricted),
        _ => None,
    }
}

/// `Some(None)` is `latest`.
fn version(label: &str) -> Option<Option<Release>> {
    let pinned = || label.parse::<Release>().ok().filter(|it| it.0 == 1 && format!("v{it}") == label);
    if label == "latest" { Some(None) } else { pinned().map(Some) }
}

fn check_labels(request: &Request) -> Check {
    for mode in ["enforce", "audit", "warn"] {
        let of_level = (format!("{LABELS}{mode}"), "privileged, baseline or restricted");
        let of_version = (format!("{LABELS}{mode}-version"), "latest or a version such as v1.34");
        for ((key, expected), is_level) in [(of_level, true), (of_version, false)] {
            let is_valid = |value: &str| if is_level { level(value).is_some() } else { version(value).is_some() };
            let new = request.object.label(&key).filter(|value| request.old.label(&key) != Some(value));
            if let Some(value) = new.filter(|value| !is_valid(value)) {
                let (path, violation) =
                    (FieldPath::of(&["metadata", "labels", &key]), format!("is {value:?}, but must be {expected}"));
                let rejection = Rejection::new(Reason::Invalid, path, &violation).by(RejectedBy::PodSecurity);
                return Err(Refusal { rejection, causes: Vec::new(), is_invalid: false });
            }
        }
    }
    Ok(())
}
