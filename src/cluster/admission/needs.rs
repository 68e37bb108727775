//! Objects that another one names and cannot work without. Something outside Git may make them, so a lack only warns.

use std::collections::BTreeSet;

use serde_json::Value;

use super::pod::is_name;
use super::timeline::{Found, View};
use super::workload::template_of;
use crate::object::{Code, Lookup, Object, ResourceId, Warning};

/// A reference in some part of a Pod: the kind that it names, the way to it, and its field that holds the name.
type Reference = (&'static str, &'static [&'static str], &'static str);

const IN_POD: [Reference; 1] = [("ServiceAccount", &[], "serviceAccountName")];
const IN_VOLUME: [Reference; 3] = [
    ("ConfigMap", &["configMap"], "name"),
    ("Secret", &["secret"], "secretName"),
    ("PersistentVolumeClaim", &["persistentVolumeClaim"], "claimName"),
];
const IN_PROJECTION: [Reference; 2] = [("ConfigMap", &["configMap"], "name"), ("Secret", &["secret"], "name")];
const IN_ENV: [Reference; 2] =
    [("ConfigMap", &["valueFrom", "configMapKeyRef"], "name"), ("Secret", &["valueFrom", "secretKeyRef"], "name")];
const IN_ENV_FROM: [Reference; 2] = [("ConfigMap", &["configMapRef"], "name"), ("Secret", &["secretRef"], "name")];

/// The kinds whose controllers make a Secret, and the field that names it. Without that, it has the object's own name.
const SECRET_MAKERS: [(&str, &str, &[&str]); 3] = [
    ("bitnami.com", "SealedSecret", &["spec", "template", "metadata", "name"]),
    ("cert-manager.io", "Certificate", &["spec", "secretName"]),
    ("external-secrets.io", "ExternalSecret", &["spec", "target", "name"]),
];
const GATEWAY_GROUP: &str = "gateway.networking.k8s.io";

/// An object, or one key of it.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Need {
    pub id: ResourceId,
    pub key: Option<String>,
}

pub struct MissingReference {
    pub need: Need,
    /// The change that took it away.
    pub cause: Option<usize>,
}

impl MissingReference {
    pub fn warning(&self) -> Warning {
        let state = match (&self.need.key, self.cause) {
            (None, Some(_)) => "which is pruned",
            (None, None) => "which neither the dump nor Git has",
            (Some(_), _) => "which it does not have",
        };
        self.code().warn(format!("it needs {}, {state}", self.what()))
    }

    pub fn code(&self) -> Code {
        if self.need.id.kind == "Service" { Code::BackendMissing } else { Code::ReferenceMissing }
    }

    pub fn what(&self) -> String {
        let Need { id, key } = &self.need;
        key.as_ref().map_or_else(|| id.to_string(), |key| format!("the key {key} of {id}"))
    }
}

/// What the Pods of `workload` require, which leaves out what is marked `optional`.
pub fn needed_by_pods(workload: &Value, namespace: &str) -> BTreeSet<Need> {
    let mut needed = BTreeSet::new();
    if workload.at(&["spec", "replicas"]).is_some_and(|replicas| replicas == 0) {
        return needed;
    }
    let pod = &template_of(workload).unwrap_or(workload)["spec"];
    let mut collect = |part: &Value, references: &[Reference]| {
        for (kind, way, field) in references {
            let Some(reference) = part.at(way).filter(|it| it["optional"] != true && is_name(it.text(&[field]))) else {
                continue;
            };
            let id = ResourceId::new("", kind, namespace, reference.text(&[field]));
            let keys = reference.items(&["items"]).iter().chain([reference]).filter_map(|it| it["key"].as_str());
            needed.extend(keys.map(|key| Some(key.to_owned())).chain([None]).map(|key| Need { id: id.clone(), key }));
        }
    };
    collect(pod, &IN_POD);
    let claimed = workload.items(&["spec", "volumeClaimTemplates"]);
    for volume in pod.items(&["volumes"]).iter().filter(|volume| claimed.iter().all(|it| volume["name"] != it.name())) {
        collect(volume, &IN_VOLUME);
        volume.items(&["projected", "sources"]).iter().for_each(|source| collect(source, &IN_PROJECTION));
    }
    for container in [pod.items(&["initContainers"]), pod.items(&["containers"])].into_iter().flatten() {
        container.items(&["env"]).iter().for_each(|variable| collect(variable, &IN_ENV));
        container.items(&["envFrom"]).iter().for_each(|source| collect(source, &IN_ENV_FROM));
    }
    // Every namespace gets these two from Kubernetes itself.
    let given = [("ServiceAccount", "default"), ("ConfigMap", "kube-root-ca.crt")];
    needed.retain(|need| !given.contains(&(need.id.kind.as_str(), need.id.name.as_str())));
    needed
}

pub fn is_route(group: &str, kind: &str) -> bool {
    matches!((group, kind), ("networking.k8s.io", "Ingress") | ("route.openshift.io", "Route"))
        || (group == GATEWAY_GROUP && kind.ends_with("Route"))
}

pub fn makes_secrets(id: &ResourceId) -> bool {
    SECRET_MAKERS.iter().any(|(group, kind, _)| id.is(group, kind))
}

fn backends(route: &Value) -> BTreeSet<Need> {
    let (spec, rules) = (&route["spec"], route.items(&["spec", "rules"]));
    let paths = rules.iter().flat_map(|rule| rule.items(&["http", "paths"])).map(|path| &path["backend"]);
    // To the load balancer controller of AWS, this port name means that an annotation is the backend.
    let of_ingress = paths
        .chain([&spec["defaultBackend"]])
        .map(|it| &it["service"])
        .filter(|it| it["port"]["name"] != "use-annotation");
    let of_route = rules.iter().flat_map(|rule| rule.items(&["backendRefs"])).chain(spec.items(&["alternateBackends"]));
    let services = of_ingress.chain(of_route).chain([&spec["to"]]).filter(|it| {
        it.text(&["group"]).is_empty() && ["", "Service"].contains(&it.text(&["kind"])) && is_name(it.text(&["name"]))
    });
    let id = |it: &Value| {
        ResourceId::new("", "Service", it["namespace"].as_str().unwrap_or(route.namespace()), it.text(&["name"]))
    };
    services.map(|service| Need { id: id(service), key: None }).collect()
}

/// What `object` needs and is known not to have. Its ServiceAccount is a matter of admission.
pub fn lacking(view: View, object: &Value) -> Vec<MissingReference> {
    let needs = match object {
        _ if is_route(object.group(), object.kind()) => backends(object),
        _ if object.is("", "Pod") || template_of(object).is_some() => needed_by_pods(object, object.namespace()),
        _ => return Vec::new(),
    };
    let missing = |need: Need| {
        let ResourceId { kind, namespace, name, .. } = &need.id;
        let cause = match (view.find("", kind, namespace, name), &need.key) {
            (Found::Absent(pruned), None) if kind != "ServiceAccount" => pruned,
            (Found::Present(holder), Some(key)) if !has_key(view.value(holder), key) => holder.change,
            _ => return None,
        };
        (kind != "Secret" || !is_made(view, &need.id)).then_some(MissingReference { need, cause })
    };
    needs.into_iter().filter_map(missing).collect()
}

/// A controller adds the keys of a ServiceAccount's token, and of what a label or annotation asks to have injected.
fn has_key(holder: &Value, key: &str) -> bool {
    let asks_for_injection = ["labels", "annotations"]
        .iter()
        .any(|map| holder.entries(&["metadata", map]).any(|(key, _)| key.contains("inject")));
    ["data", "binaryData", "stringData"].iter().any(|section| holder.at(&[section, key]).is_some())
        || holder["type"] == "kubernetes.io/service-account-token"
        || asks_for_injection
}

fn is_made(view: View, secret: &ResourceId) -> bool {
    SECRET_MAKERS.iter().any(|(group, kind, field)| {
        let mut makers = view.list(group, kind, Some(&secret.namespace));
        makers.any(|maker| view.value(maker).at(field).and_then(Value::as_str).unwrap_or(maker.name) == secret.name)
    })
}
