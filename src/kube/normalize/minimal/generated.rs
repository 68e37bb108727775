//! What the cluster added to an object after it was applied: allocations, generated names and bookkeeping.

use serde_json::Value;

use crate::kube::fieldset::{Finder, Operation, Ownership};
use crate::kube::normalize::defaults::CONTAINER_LISTS;
use crate::kube::normalize::edit::item_paths;
use crate::kube::normalize::is_bookkeeping;
use crate::object::{FieldPath, LAST_APPLIED, Lookup, Object, Step};

const TRACKING_PREFIXES: [&str; 4] =
    ["argocd.argoproj.io/", "helm.toolkit.fluxcd.io/", "kustomize.toolkit.fluxcd.io/", "meta.helm.sh/"];
const TOKEN_VOLUME_PREFIX: &str = "kube-api-access-";
const DEFAULT_TOLERATIONS: [&str; 2] = ["node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable"];
const CONTROL_PLANE: [&str; 3] = ["k3s", "kube-controller-manager", "kube-scheduler"];

/// What people sometimes set, though the server or a controller would fill it in.
const SOMETIMES_CHOSEN: [&str; 4] = ["clusterIP", "healthCheckNodePort", "nodeName", "nodePort"];

/// Whether the object is from a server, and no manifest.
pub fn was_stored(object: &Value) -> bool {
    let stored = ["uid", "resourceVersion", "creationTimestamp", "managedFields"];
    stored.iter().any(|field| object.at(&["metadata", field]).is_some())
}

/// Those of `generated` that nothing in the object shows to be the server's own.
pub fn may_be_chosen(object: &Value, generated: &[FieldPath]) -> Vec<FieldPath> {
    let has_record = object.annotation(LAST_APPLIED).is_some() || object.at(&["metadata", "managedFields"]).is_some();
    let is_maybe_chosen = |path: &&FieldPath| {
        matches!(path.steps().last(), Some(Step::Field(name)) if SOMETIMES_CHOSEN.contains(&name.as_str()))
            && path.find(object).is_some()
    };
    generated.iter().filter(|_| !has_record).filter(is_maybe_chosen).cloned().collect()
}

/// The places of what was generated, list items in ascending order. None in an object that was never stored.
pub fn paths(object: &Value) -> Vec<FieldPath> {
    if !was_stored(object) {
        return Vec::new();
    }
    let last_applied = object.annotation(LAST_APPLIED).and_then(|text| serde_json::from_str(text).ok());
    let (last_applied, ownership) = (Finder::<Value>::new(last_applied.unwrap_or_default()), Ownership::of(object));
    let was_applied = |path: &FieldPath| {
        last_applied.find(path).is_some()
            || ownership.owners(path).iter().any(|entry| entry.operation == Operation::Apply)
    };
    // What the server allocates has no owner, so an owned address was somebody's choice.
    let was_chosen = |path: &FieldPath| {
        was_applied(path) || ownership.managers(path).iter().any(|name| !CONTROL_PLANE.contains(name))
    };

    let mut paths: Vec<_> = bookkeeping(object).filter(|path| is_tracking(path) || !was_applied(path)).collect();
    paths.extend(allocations(object).into_iter().filter(|path| !was_chosen(path)));
    if object.is("", "Pod") {
        paths.extend(default_tolerations(object));
        // `kubectl debug` adds these, and no Pod can be created with any.
        paths.push(FieldPath::of(&["spec", "ephemeralContainers"]));
    }
    paths
}

/// A deployer applies its tracking metadata along with the manifest, but that is not in Git.
fn is_tracking(path: &FieldPath) -> bool {
    matches!(path.steps().last(), Some(Step::Field(key)) if TRACKING_PREFIXES.iter().any(|prefix| key.starts_with(prefix)))
}

fn bookkeeping(object: &Value) -> impl Iterator<Item = FieldPath> {
    let maps: [&[&str]; 3] =
        [&["metadata", "labels"], &["metadata", "annotations"], &["spec", "template", "metadata", "annotations"]];
    let fields = ["deletionGracePeriodSeconds", "deletionTimestamp", "finalizers", "ownerReferences"];
    let generated_name = (!object.name().is_empty()).then_some("generateName");
    let fields = fields.into_iter().chain(generated_name).map(|field| FieldPath::of(&["metadata", field]));
    maps.into_iter().flat_map(|map| bookkeeping_keys(object, map)).chain(fields)
}

fn bookkeeping_keys(object: &Value, map: &[&str]) -> Vec<FieldPath> {
    object.entries(map).filter(|(key, _)| is_bookkeeping(key)).map(|(key, _)| FieldPath::of(map).field(key)).collect()
}

fn allocations(object: &Value) -> Vec<FieldPath> {
    let bound_by_controller = object.annotation("pv.kubernetes.io/bound-by-controller").is_some();
    match (object.group(), object.kind()) {
        ("", "Namespace") => fields(&["spec"], &["finalizers"]),
        ("", "PersistentVolume") if bound_by_controller => fields(&["spec"], &["claimRef"]),
        ("", "PersistentVolume") => fields(&["spec", "claimRef"], &["resourceVersion", "uid"]),
        ("", "PersistentVolumeClaim") if bound_by_controller => fields(&["spec"], &["volumeName"]),
        ("", "Pod") => pod(object),
        ("", "Secret") if object["type"] == "kubernetes.io/service-account-token" => {
            fields(&["data"], &["ca.crt", "namespace", "token"])
        }
        ("", "Service") => service(object),
        ("", "ServiceAccount") => {
            let token = format!("{}-token-", object.name());
            item_paths(object, &FieldPath::of(&["secrets"]), "name", |secret| {
                secret.text(&["name"]).starts_with(&token)
            })
        }
        ("batch", "Job") if object["spec"]["manualSelector"] != true => {
            let labels = bookkeeping_keys(object, &["spec", "template", "metadata", "labels"]);
            [labels, fields(&["spec"], &["selector"])].concat()
        }
        ("certificates.k8s.io", "CertificateSigningRequest") => {
            fields(&["spec"], &["extra", "groups", "uid", "username"])
        }
        ("rbac.authorization.k8s.io", "ClusterRole") if object.at(&["aggregationRule"]).is_some() => {
            fields(&[], &["rules"])
        }
        _ => Vec::new(),
    }
}

fn service(service: &Value) -> Vec<FieldPath> {
    let spec = &service["spec"];
    let is_headless = spec["clusterIP"] == "None";
    let default_policy =
        if is_headless && spec.at(&["selector"]).is_none() { "RequireDualStack" } else { "SingleStack" };
    let mut paths = fields(&["spec"], &["clusterIPs", "healthCheckNodePort", "ipFamilies"]);
    paths.extend((!is_headless).then(|| FieldPath::of(&["spec", "clusterIP"])));
    paths.extend((spec["ipFamilyPolicy"] == default_policy).then(|| FieldPath::of(&["spec", "ipFamilyPolicy"])));
    let ports = item_paths(service, &FieldPath::of(&["spec", "ports"]), "port", |_| true);
    paths.extend(ports.iter().map(|port| port.field("nodePort")));
    paths
}

fn pod(pod: &Value) -> Vec<FieldPath> {
    let spec = FieldPath::of(&["spec"]);
    let is_token = |item: &Value| item.text(&["name"]).starts_with(TOKEN_VOLUME_PREFIX);
    let mut paths = fields(&["spec"], &["nodeName", "preemptionPolicy", "priority"]);
    paths.extend(item_paths(pod, &spec.field("volumes"), "name", is_token));
    for list in CONTAINER_LISTS {
        for container in item_paths(pod, &spec.field(list), "name", |_| true) {
            paths.extend(item_paths(pod, &container.field("volumeMounts"), "mountPath", is_token));
        }
    }
    paths
}

/// Admission puts these back, and a list has one owner, so who wrote them does not matter.
fn default_tolerations(pod: &Value) -> Vec<FieldPath> {
    let is_default = |toleration: &Value| {
        DEFAULT_TOLERATIONS.contains(&toleration.text(&["key"])) && toleration["tolerationSeconds"] == 300
    };
    item_paths(pod, &FieldPath::of(&["spec", "tolerations"]), "key", is_default)
}

fn fields(parent: &[&str], names: &[&str]) -> Vec<FieldPath> {
    names.iter().map(|name| FieldPath::of(parent).field(name)).collect()
}
