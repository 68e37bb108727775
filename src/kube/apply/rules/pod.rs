//! What the admission plugins that are on by default do to a Pod. The token volume has a random name, so it is absent.

use serde_json::{Value, json};

use super::{add_once, keep};
use crate::object::Lookup;

const TOLERATIONS: &[&str] = &["spec", "tolerations"];

/// Every Pod tolerates these for five minutes, unless it says otherwise.
const TOLERATED_TAINTS: [&str; 2] = ["node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable"];

pub fn create(pod: &mut Value) {
    let admitted = json!({"spec": {
        "serviceAccount": "default", "serviceAccountName": "default", "priority": 0, "preemptionPolicy": "PreemptLowerPriority",
    }});
    keep(pod, &admitted, &["spec", "serviceAccount"]);
    keep(pod, &admitted, &["spec", "serviceAccountName"]);
    // The priority of a named class is in another object.
    if pod.at(&["spec", "priorityClassName"]).is_none() {
        keep_priority(pod, &admitted);
    }
    TOLERATED_TAINTS.into_iter().for_each(|taint| tolerate(pod, taint));
}

pub fn update(pod: &mut Value, live: &Value) {
    keep_priority(pod, live);
    // The live Pod shows whether this cluster runs the plugin.
    TOLERATED_TAINTS.into_iter().filter(|taint| tolerates(live, taint)).for_each(|taint| tolerate(pod, taint));
}

fn keep_priority(pod: &mut Value, from: &Value) {
    keep(pod, from, &["spec", "priority"]);
    keep(pod, from, &["spec", "preemptionPolicy"]);
}

fn tolerate(pod: &mut Value, taint: &str) {
    if !tolerates(pod, taint) {
        let toleration = json!({"key": taint, "operator": "Exists", "effect": "NoExecute", "tolerationSeconds": 300});
        add_once(pod, TOLERATIONS, toleration);
    }
}

fn tolerates(pod: &Value, taint: &str) -> bool {
    let covers = |toleration: &Value| {
        ["", taint].contains(&toleration.text(&["key"])) && ["", "NoExecute"].contains(&toleration.text(&["effect"]))
    };
    pod.items(TOLERATIONS).iter().any(covers)
}
