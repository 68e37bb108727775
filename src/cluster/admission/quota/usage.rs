//! What one object counts for in a quota, and which quotas it is in the scope of.

use serde_json::Value;

use crate::cluster::admission::claims::class_of;
use crate::cluster::admission::resources::{self, Amounts, amount, amounts};
use crate::object::{Lookup, NANOS_PER_UNIT, Object};

/// The resources that a quota may count without `count/` before their name.
const COUNTED_BY_NAME: [&str; 7] =
    ["configmaps", "persistentvolumeclaims", "pods", "replicationcontrollers", "resourcequotas", "secrets", "services"];
const COMPUTE: [&str; 3] = ["cpu", "memory", "ephemeral-storage"];

#[derive(Default)]
pub struct Usage {
    pub amounts: Amounts,
    pub traits: Traits,
}

/// What the scopes of a quota ask about.
#[derive(Clone, Default)]
pub enum Traits {
    #[default]
    None,
    Pod {
        has_deadline: bool,
        is_best_effort: bool,
        priority_class: String,
        looks_across_namespaces: bool,
    },
    Claim {
        attributes_class: String,
    },
}

impl Usage {
    /// Nothing for null.
    pub fn of(object: &Value, plural: &str) -> Self {
        if object.is_null() {
            return Self::default();
        }
        let mut usage = Self { amounts: counts(object.group(), plural), traits: Traits::of(object) };
        match (object.group(), object.kind()) {
            ("", "Pod") if matches!(object.text(&["status", "phase"]), "Succeeded" | "Failed") => {
                usage.amounts.retain(|name, _| name != "pods")
            }
            ("", "Pod") => usage.amounts.extend(of_pod(object)),
            ("", "Service") => usage.amounts.extend(of_service(&object["spec"])),
            ("", "PersistentVolumeClaim") => usage.amounts.extend(of_claim(object)),
            _ => {}
        }
        usage
    }

    /// What it takes that `other` does not.
    pub fn beyond(&self, other: &Self) -> Self {
        let more = self
            .amounts
            .iter()
            .map(|(name, own)| (name.clone(), own.saturating_sub(*other.amounts.get(name).unwrap_or(&0))));
        Self { amounts: more.filter(|(_, more)| *more > 0).collect(), traits: self.traits.clone() }
    }
}

/// What any object of a resource counts for.
pub fn counts(group: &str, plural: &str) -> Amounts {
    let by_name = (group.is_empty() && COUNTED_BY_NAME.contains(&plural)).then(|| plural.to_owned());
    let counted = format!("count/{plural}.{group}").trim_end_matches('.').to_owned();
    by_name.into_iter().chain([counted]).map(|name| (name, NANOS_PER_UNIT)).collect()
}

fn of_pod(pod: &Value) -> Amounts {
    let (mut requests, mut limits) = (resources::of_pod(pod, "requests"), resources::of_pod(pod, "limits"));
    let mut overhead = amounts(pod, &["spec", "overhead"]);
    resources::add(&mut requests, &overhead);
    overhead.retain(|name, _| limits.contains_key(name));
    resources::add(&mut limits, &overhead);
    let mut usage = Amounts::new();
    for (name, amount) in requests {
        usage.insert(format!("requests.{name}"), amount);
        if COMPUTE.contains(&name.as_str()) || name.starts_with("hugepages-") {
            usage.insert(name, amount);
        }
    }
    let limits = limits.into_iter().filter(|(name, _)| COMPUTE.contains(&name.as_str()));
    usage.extend(limits.map(|(name, amount)| (format!("limits.{name}"), amount)));
    usage
}

fn of_service(spec: &Value) -> Amounts {
    let (is_balancer, ports) = (spec["type"] == "LoadBalancer", spec.items(&["ports"]));
    let node_ports = match spec.text(&["type"]) {
        "LoadBalancer" if spec["allocateLoadBalancerNodePorts"] == false => {
            ports.iter().filter(|port| port.at(&["nodePort"]).is_some()).count()
        }
        "LoadBalancer" | "NodePort" => ports.len(),
        _ => 0,
    };
    let counts = [("services.loadbalancers", is_balancer.into()), ("services.nodeports", node_ports)];
    counts.into_iter().map(|(name, count)| (name.to_owned(), count as i128 * NANOS_PER_UNIT)).collect()
}

fn of_claim(claim: &Value) -> Amounts {
    let size = |keys| claim.at(keys).and_then(amount);
    let size =
        size(&["spec", "resources", "requests", "storage"]).max(size(&["status", "allocatedResources", "storage"]));
    let mut usage: Amounts = size.map(|size| ("requests.storage".to_owned(), size)).into_iter().collect();
    let of_class = |name: &str| format!("{}.storageclass.storage.k8s.io/{name}", class_of(claim));
    usage.extend(size.map(|size| (of_class("requests.storage"), size)));
    usage.insert(of_class("persistentvolumeclaims"), NANOS_PER_UNIT);
    usage
}

impl Traits {
    pub fn of(object: &Value) -> Self {
        let spec = &object["spec"];
        match (object.group(), object.kind()) {
            ("", "Pod") => Self::Pod {
                has_deadline: spec.at(&["activeDeadlineSeconds"]).is_some(),
                is_best_effort: is_best_effort(object),
                priority_class: spec.text(&["priorityClassName"]).to_owned(),
                looks_across_namespaces: looks_across_namespaces(&spec["affinity"]),
            },
            ("", "PersistentVolumeClaim") => {
                Self::Claim { attributes_class: spec.text(&["volumeAttributesClassName"]).to_owned() }
            }
            _ => Self::None,
        }
    }

    pub fn are_in_scope(&self, quota: &Value) -> bool {
        let selected = |it: &Value| self.meet(it.text(&["scopeName"]), it.text(&["operator"]), it.items(&["values"]));
        quota.items(&["spec", "scopes"]).iter().all(|scope| self.meet(scope.text(&[]), "Exists", &[]))
            && quota.items(&["spec", "scopeSelector", "matchExpressions"]).iter().all(selected)
    }

    fn meet(&self, scope: &str, operator: &str, values: &[Value]) -> bool {
        match (self, scope) {
            (Self::Pod { has_deadline, .. }, "Terminating" | "NotTerminating") => {
                *has_deadline == (scope == "Terminating")
            }
            (Self::Pod { is_best_effort, .. }, "BestEffort" | "NotBestEffort") => {
                *is_best_effort == (scope == "BestEffort")
            }
            (Self::Pod { looks_across_namespaces, .. }, "CrossNamespacePodAffinity") => *looks_across_namespaces,
            (Self::Pod { priority_class: class, .. }, "PriorityClass")
            | (Self::Claim { attributes_class: class }, "VolumeAttributesClass") => match operator {
                "In" | "NotIn" => values.iter().any(|value| value == class) == (operator == "In"),
                _ => class.is_empty() == (operator == "DoesNotExist"),
            },
            _ => false,
        }
    }
}

fn is_best_effort(pod: &Value) -> bool {
    let mut all = ["requests", "limits"].into_iter().flat_map(|section| resources::of_pod(pod, section));
    all.all(|(name, amount)| amount == 0 || !["cpu", "memory"].contains(&name.as_str()))
}

fn looks_across_namespaces(affinity: &Value) -> bool {
    let terms = ["podAffinity", "podAntiAffinity"].into_iter().flat_map(|kind| {
        let preferred = affinity.items(&[kind, "preferredDuringSchedulingIgnoredDuringExecution"]).iter();
        let required = affinity.items(&[kind, "requiredDuringSchedulingIgnoredDuringExecution"]).iter();
        required.chain(preferred.map(|weighted| &weighted["podAffinityTerm"]))
    });
    terms.into_iter().any(|term| !term.items(&["namespaces"]).is_empty() || term.at(&["namespaceSelector"]).is_some())
}
