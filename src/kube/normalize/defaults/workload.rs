//! Defaults of the kinds that run and scale Pods.

use serde_json::{Value, json};

use crate::kube::normalize::edit::{inherit, is_vacant, set, set_default};
use crate::object::Lookup;

const TEMPLATE_LABELS: &[&str] = &["spec", "template", "metadata", "labels"];

pub fn strategy(strategy: &mut Value) {
    if matches!(strategy.text(&["type"]), "" | "RollingUpdate") {
        set_default(strategy, &["rollingUpdate"], json!({}));
    } else if let Some(unused) = strategy.get_mut("rollingUpdate") {
        set_default(unused, &["maxSurge"], 0);
        set_default(unused, &["maxUnavailable"], 0);
    }
}

/// Unlike the others, a StatefulSet that spells out `type: RollingUpdate` gets no `rollingUpdate`.
pub fn stateful_strategy(strategy: &mut Value) {
    if strategy.at(&["type"]).is_none() {
        set_default(strategy, &["rollingUpdate"], json!({}));
    }
}

pub const JOB_FILLS: &[&str] = &[
    "metadata.labels",
    "spec.backoffLimit",
    "spec.completionMode",
    "spec.completions",
    "spec.manualSelector",
    "spec.parallelism",
    "spec.podReplacementPolicy",
    "spec.suspend",
];

/// These are a Job's and not its spec's: a CronJob's template gets none of them.
pub fn job(job: &mut Value) {
    set_default(job, &["spec"], json!({}));
    let Some(spec) = job.get_mut("spec") else { return };
    let [is_parallel, limits_each_index, has_failure_policy] =
        ["parallelism", "backoffLimitPerIndex", "podFailurePolicy"].map(|field| spec.at(&[field]).is_some());
    if !is_parallel {
        set_default(spec, &["completions"], 1);
    }
    set_default(spec, &["parallelism"], 1);
    set_default(spec, &["backoffLimit"], if limits_each_index { i32::MAX } else { 6 });
    set_default(spec, &["completionMode"], "NonIndexed");
    set_default(spec, &["manualSelector"], false);
    set_default(spec, &["podReplacementPolicy"], if has_failure_policy { "Failed" } else { "TerminatingOrFailed" });
    set_default(spec, &["suspend"], false);
    default_to_template_labels(job, &["metadata", "labels"]);
}

pub fn replication_controller(controller: &mut Value) {
    default_to_template_labels(controller, &["metadata", "labels"]);
    default_to_template_labels(controller, &["spec", "selector"]);
}

fn default_to_template_labels(object: &mut Value, keys: &[&str]) {
    if is_vacant(object, keys) {
        inherit(object, keys, TEMPLATE_LABELS);
    }
}

pub const BEHAVIOR_FILLS: &[&str] = &["scaleDown.policies", "scaleUp.policies", "scaleUp.stabilizationWindowSeconds"];

pub fn scaling_behavior(behavior: &mut Value) {
    let policy = |kind: &str, value: u32| json!({"type": kind, "value": value, "periodSeconds": 15});
    set_default(behavior, &["scaleUp", "stabilizationWindowSeconds"], 0);
    if is_vacant(behavior, &["scaleUp", "policies"]) {
        set(behavior, &["scaleUp", "policies"], [policy("Pods", 4), policy("Percent", 100)]);
    }
    if is_vacant(behavior, &["scaleDown", "policies"]) {
        set(behavior, &["scaleDown", "policies"], [policy("Percent", 100)]);
    }
}
