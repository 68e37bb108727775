//! HorizontalPodAutoscaler between autoscaling/v1 and v2.
//!
//! v1 has a field for CPU utilization only. It carries the other metrics, and the behavior, in annotations.

use serde_json::{Value, json};

use super::annotation;
use crate::kube::normalize::edit::{remove_keys, set};
use crate::object::{Lookup, Object};

pub const V1: &str = "autoscaling/v1";
pub const V2: &str = "autoscaling/v2";

pub const CONDITIONS: &str = "autoscaling.alpha.kubernetes.io/conditions";
pub const CURRENT_METRICS: &str = "autoscaling.alpha.kubernetes.io/current-metrics";
const BEHAVIOR: &str = "autoscaling.alpha.kubernetes.io/behavior";
const METRICS: &str = "autoscaling.alpha.kubernetes.io/metrics";

const CPU_TARGET: &[&str] = &["spec", "targetCPUUtilizationPercentage"];

/// A field of a metric source in v1, and its place in v2.
type Move = (&'static str, &'static [&'static str]);

const METRIC_NAME: Move = ("metricName", &["metric", "name"]);
const SELECTOR: Move = ("selector", &["metric", "selector"]);
const NAME: Move = ("name", &["name"]);
const VALUE: Move = ("targetValue", &["target", "value"]);
const AVERAGE: Move = ("targetAverageValue", &["target", "averageValue"]);
const UTILIZATION: Move = ("targetAverageUtilization", &["target", "averageUtilization"]);

const SOURCES: [(&str, &[Move]); 5] = [
    ("object", &[("target", &["describedObject"]), METRIC_NAME, SELECTOR, VALUE, ("averageValue", AVERAGE.1)]),
    ("pods", &[METRIC_NAME, SELECTOR, AVERAGE]),
    ("resource", &[NAME, UTILIZATION, AVERAGE]),
    ("containerResource", &[NAME, UTILIZATION, AVERAGE, ("container", &["container"])]),
    ("external", &[METRIC_NAME, ("metricSelector", SELECTOR.1), VALUE, AVERAGE]),
];

const RULE_FIELDS: [&str; 4] = ["stabilizationWindowSeconds", "selectPolicy", "policies", "tolerance"];

pub fn is_v1(object: &Value) -> bool {
    object.kind() == "HorizontalPodAutoscaler" && object.api_version() == V1
}

/// Runs `edit` on the v2 form of a v1 object, which is the form that the server stores. Its status stays as it is.
pub fn through_v2(object: &mut Value, edit: impl FnOnce(&mut Value)) {
    let places: [&[&str]; 3] =
        [&["status"], &["metadata", "annotations", CONDITIONS], &["metadata", "annotations", CURRENT_METRICS]];
    let status = places.map(|keys| (keys, object.remove_at(keys)));
    to_v2(object);
    edit(object);
    to_v1(object);
    for (keys, value) in status {
        if let Some(value) = value.filter(|value| !value.is_null()) {
            set(object, keys, value);
        }
    }
}

pub fn drop_v1_annotations(object: &mut Value) {
    if let Some(Value::Object(metadata)) = object.get_mut("metadata") {
        remove_keys(metadata, "annotations", |key| [BEHAVIOR, CONDITIONS, CURRENT_METRICS, METRICS].contains(&key));
    }
}

/// The conversion itself fills it in, so server-side apply across versions sees it.
const DEFAULT_CPU_TARGET: u8 = 80;

pub fn to_v2(object: &mut Value) {
    // The server ignores an annotation that it cannot read.
    let [others, behavior] = [METRICS, BEHAVIOR].map(|key| {
        object.annotation(key).and_then(|text| serde_json::from_str::<Value>(text).ok()).unwrap_or_default()
    });
    drop_v1_annotations(object);

    let mut metrics: Vec<Value> = others.items(&[]).iter().map(metric_to_v2).collect();
    let percent = object.remove_at(CPU_TARGET).filter(|percent| !percent.is_null());
    if let Some(percent) = percent.or_else(|| metrics.is_empty().then(|| DEFAULT_CPU_TARGET.into())) {
        let target = json!({"type": "Utilization", "averageUtilization": percent});
        metrics.push(json!({"type": "Resource", "resource": {"name": "cpu", "target": target}}));
    }
    set(object, &["spec", "metrics"], metrics);
    if behavior.entries(&[]).any(|(_, rules)| rules.is_object()) {
        set(object, &["spec", "behavior"], recased(&behavior, char::to_ascii_lowercase));
    }
    set(object, &["apiVersion"], V2);
}

pub fn to_v1(object: &mut Value) {
    drop_v1_annotations(object);
    let metrics = object.remove_at(&["spec", "metrics"]).unwrap_or_default();
    if let Some(percent) = metrics.items(&[]).iter().find_map(cpu_utilization) {
        set(object, CPU_TARGET, percent.clone());
    }
    let others = metrics.items(&[]).iter().filter(|metric| cpu_utilization(metric).is_none());
    let others: Vec<Value> = others.map(metric_to_v1).collect();
    if !others.is_empty() {
        set(object, &["metadata", "annotations", METRICS], annotation::text(&others.into()));
    }
    if let Some(behavior @ Value::Object(_)) = object.remove_at(&["spec", "behavior"]) {
        set(object, &["metadata", "annotations", BEHAVIOR], annotation::text(&behavior_to_v1(&behavior)));
    }
    set(object, &["apiVersion"], V1);
}

fn cpu_utilization(metric: &Value) -> Option<&Value> {
    let is_cpu = metric["type"] == "Resource" && metric["resource"]["name"] == "cpu";
    metric.at(&["resource", "target", "averageUtilization"]).filter(|_| is_cpu)
}

fn metric_to_v2(old: &Value) -> Value {
    let mut metric = json!({"type": old["type"]});
    for (name, moves) in SOURCES {
        let Some(old) = old.at(&[name]) else { continue };
        let mut source = json!({"target": {"type": target_type(name, old)}});
        for (field, place) in moves {
            if let Some(value) = old.at(&[field]) {
                set(&mut source, place, value.clone());
            }
        }
        metric[name] = source;
    }
    metric
}

/// v1 has no target type: it follows from which target is set.
fn target_type(name: &str, source: &Value) -> &'static str {
    let has = |field| source.at(&[field]).is_some();
    match name {
        "object" if !has("averageValue") => "Value",
        "external" if has(VALUE.0) => "Value",
        "resource" | "containerResource" if has(UTILIZATION.0) => "Utilization",
        _ => "AverageValue",
    }
}

fn metric_to_v1(new: &Value) -> Value {
    let mut metric = json!({"type": new["type"]});
    for (name, moves) in SOURCES {
        let Some(new) = new.at(&[name]) else { continue };
        // These two are no pointers in v1, so they are always written.
        metric[name] = match name {
            "object" => json!({VALUE.0: "0"}),
            "pods" => json!({AVERAGE.0: "0"}),
            _ => json!({}),
        };
        for (field, place) in moves {
            if let Some(value) = new.at(place) {
                metric[name][*field] = value.clone();
            }
        }
    }
    metric
}

/// The annotation is the server's internal struct: capitalized, with a null for each absent field.
fn behavior_to_v1(behavior: &Value) -> Value {
    let in_full = |rules: &Value| {
        let field = |name: &&str| {
            (with_initial(name, char::to_ascii_uppercase), recased(&rules[name], char::to_ascii_uppercase))
        };
        RULE_FIELDS.iter().map(field).collect::<Value>()
    };
    json!({"ScaleUp": behavior.at(&["scaleUp"]).map(in_full), "ScaleDown": behavior.at(&["scaleDown"]).map(in_full)})
}

/// `value` without its null fields, and with the first letter of every key in another case.
fn recased(value: &Value, case: fn(&char) -> char) -> Value {
    match value {
        Value::Array(items) => items.iter().map(|item| recased(item, case)).collect(),
        Value::Object(map) => {
            let fields = map.iter().filter(|(_, value)| !value.is_null());
            fields.map(|(key, value)| (with_initial(key, case), recased(value, case))).collect()
        }
        scalar => scalar.clone(),
    }
}

fn with_initial(word: &str, case: fn(&char) -> char) -> String {
    word.chars().take(1).map(|first| case(&first)).chain(word.chars().skip(1)).collect()
}
