//! Deployments and the other controllers of long-running pods, and their disruption budgets.

use serde::Deserialize;

use super::Table;
use crate::kube::apply::validate::format::Format;
use crate::kube::apply::validate::node::{Check, Node};
use crate::kube::apply::validate::rule::Rule::*;
use crate::kube::apply::validate::rule::{Rules, at_least};
use crate::object::LabelSelector;

const LONG_RUNNING: Rules = &[
    Required(&["selector", "template"]),
    AtLeast("minReadySeconds", 0),
    OneOf("template.spec.restartPolicy", &["Always"]),
    Forbidden(&["template.spec.activeDeadlineSeconds"]),
];

const SELECTS_ITS_PODS: Rules =
    &[In("selector", &[AtLeastOne(&["matchLabels", "matchExpressions"])]), Custom(selector_matches_template)];

const ONLY_WHEN_ROLLING: Rules = &[Unless("type", &["RollingUpdate"], &[Forbidden(&["rollingUpdate"])])];

pub const RULES: Table = &[
    (
        "apps/v1/DeploymentSpec",
        &[
            All(LONG_RUNNING),
            All(SELECTS_ITS_PODS),
            AtLeast("replicas", 0),
            AtLeast("revisionHistoryLimit", 0),
            Custom(deadline_allows_readiness),
        ],
    ),
    ("apps/v1/DeploymentStrategy", ONLY_WHEN_ROLLING),
    ("apps/v1/RollingUpdateDeployment", &[Custom(deployment_can_roll)]),
    ("apps/v1/DaemonSetSpec", &[All(LONG_RUNNING), All(SELECTS_ITS_PODS), AtLeast("revisionHistoryLimit", 0)]),
    (
        "apps/v1/DaemonSetUpdateStrategy",
        &[When("type", &["RollingUpdate"], &[In("rollingUpdate", &[Custom(daemon_set_can_roll)])])],
    ),
    ("apps/v1/ReplicaSetSpec", &[All(LONG_RUNNING), All(SELECTS_ITS_PODS), AtLeast("replicas", 0)]),
    ("core/v1/ReplicationControllerSpec", &[All(LONG_RUNNING), AtLeast("replicas", 0), Custom(labels_match_template)]),
    (
        "apps/v1/StatefulSetSpec",
        &[
            All(LONG_RUNNING),
            All(SELECTS_ITS_PODS),
            AtLeast("replicas", 0),
            AtLeast("ordinals.start", 0),
            Text("serviceName", Format::DNS_LABEL),
            UncheckedOnUpdate("volumeClaimTemplates"),
        ],
    ),
    ("apps/v1/StatefulSetUpdateStrategy", &[All(ONLY_WHEN_ROLLING), AtLeast("rollingUpdate.partition", 0)]),
    (
        "apps/v1/StatefulSetPersistentVolumeClaimRetentionPolicy",
        &[OneOf("whenDeleted", &["Retain", "Delete"]), OneOf("whenScaled", &["Retain", "Delete"])],
    ),
    (
        "policy/v1/PodDisruptionBudgetSpec",
        &[
            AtMostOne(&["minAvailable", "maxUnavailable"]),
            Custom(|budget| share_of_pods(budget.get("minAvailable"))),
            Custom(|budget| share_of_pods(budget.get("maxUnavailable"))),
        ],
    ),
];

pub fn selector_matches_template(spec: Node) -> Check {
    let Ok(selector) = LabelSelector::deserialize(spec.get("selector").value) else { return Ok(()) };
    let labels = spec.get("template.metadata.labels").value;
    let matches = selector.matches(|key| labels.get(key)?.as_str());
    spec.get("selector").ensure(matches, "does not match the labels of the pod template")
}

fn labels_match_template(spec: Node) -> Check {
    let labels = spec.get("template.metadata.labels");
    let matches = spec.get("selector").entries().all(|(key, wanted)| labels.entry(key).value == wanted.value);
    spec.get("selector").ensure(matches, "does not match the labels of the pod template")
}

fn deadline_allows_readiness(spec: Node) -> Check {
    let (deadline, ready) = (spec.get("progressDeadlineSeconds"), spec.get("minReadySeconds").int().unwrap_or(0));
    deadline.must_be(deadline.int().is_none_or(|seconds| seconds > ready), "above minReadySeconds")
}

/// The number in `25%`.
fn percentage(amount: Node) -> Option<u64> {
    let digits = amount.text().strip_suffix('%')?;
    digits.parse().ok().filter(|_| !digits.starts_with('+'))
}

fn is_zero(amount: Node) -> bool {
    amount.int() == Some(0) || percentage(amount) == Some(0)
}

fn number_of_pods(amount: Node) -> Check {
    at_least(amount, 0)?;
    amount.must_be(!amount.value.is_string() || percentage(amount).is_some(), "a number or a percentage")
}

fn share_of_pods(amount: Node) -> Check {
    number_of_pods(amount)?;
    amount.must_be(percentage(amount).is_none_or(|percent| percent <= 100), "at most 100%")
}

fn deployment_can_roll(update: Node) -> Check {
    let (unavailable, surge) = (update.get("maxUnavailable"), update.get("maxSurge"));
    share_of_pods(unavailable).and(number_of_pods(surge))?;
    update.ensure(!(is_zero(unavailable) && is_zero(surge)), "has 0 for both maxUnavailable and maxSurge")
}

fn daemon_set_can_roll(update: Node) -> Check {
    let (unavailable, surge) = (update.get("maxUnavailable"), update.get("maxSurge"));
    share_of_pods(unavailable).and(share_of_pods(surge))?;
    update.ensure(is_zero(unavailable) != is_zero(surge), "must have 0 for exactly one of maxUnavailable and maxSurge")
}
