//! What a snapshot declares that it holds. Only there does a missing object mean that the cluster has none.

use std::fmt;
use std::str::FromStr;

use crate::object::{Error, GroupKind, ResourceId, Result};

/// In `--kinds` and `--namespaces`: all of them.
pub const EVERY: &str = "*";

#[derive(Clone, Debug, Default)]
pub struct Coverage {
    /// Empty where none are declared.
    pub kinds: Vec<KindName>,
    /// Empty where none are declared, which stands for all.
    pub namespaces: Vec<String>,
}

impl Coverage {
    pub fn covers(&self, id: &ResourceId) -> Option<bool> {
        if !(id.namespace.is_empty() || self.has_all_namespaces() || self.namespaces.contains(&id.namespace)) {
            return Some(false);
        }
        (!self.kinds.is_empty()).then(|| self.kinds.iter().any(|kind| kind.names(&id.group, &id.kind)))
    }

    pub fn has_all_namespaces(&self) -> bool {
        self.namespaces.is_empty() || self.namespaces.iter().any(|namespace| namespace == EVERY)
    }
}

/// A kind as `kubectl get` takes it (`deploy`, `ingresses`, `Certificate.cert-manager.io`), or `GROUP/KIND`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct KindName {
    /// In lower case: the kind, or its plural.
    name: String,
    /// `None` for any. A built-in kind always has its own.
    group: Option<String>,
    /// It was given as `NAME.v1.example.com`, where kubectl takes `v1` for a version or for a part of the group.
    is_ambiguous: bool,
}

struct BuiltIn {
    group: &'static str,
    kind: &'static str,
    short_name: &'static str,
    usage: Usage,
}

#[derive(PartialEq)]
enum Usage {
    /// People keep it in Git, so a snapshot takes it unasked.
    Common,
    Other,
}

const fn common(group: &'static str, kind: &'static str, short_name: &'static str) -> BuiltIn {
    BuiltIn { group, kind, short_name, usage: Usage::Common }
}

const fn other(group: &'static str, kind: &'static str, short_name: &'static str) -> BuiltIn {
    BuiltIn { group, kind, short_name, usage: Usage::Other }
}

const BUILT_IN: &[BuiltIn] = &[
    common("", "ConfigMap", "cm"),
    common("", "LimitRange", "limits"),
    common("", "Namespace", "ns"),
    common("", "PersistentVolumeClaim", "pvc"),
    common("", "ResourceQuota", "quota"),
    common("", "Secret", ""),
    common("", "Service", "svc"),
    common("", "ServiceAccount", "sa"),
    other("", "Endpoints", "ep"),
    other("", "Event", "ev"),
    other("", "Node", "no"),
    other("", "PersistentVolume", "pv"),
    other("", "Pod", "po"),
    other("", "ReplicationController", "rc"),
    common("admissionregistration.k8s.io", "MutatingWebhookConfiguration", ""),
    common("admissionregistration.k8s.io", "ValidatingWebhookConfiguration", ""),
    common("apiextensions.k8s.io", "CustomResourceDefinition", "crd"),
    common("apps", "DaemonSet", "ds"),
    common("apps", "Deployment", "deploy"),
    common("apps", "StatefulSet", "sts"),
    other("apps", "ReplicaSet", "rs"),
    common("autoscaling", "HorizontalPodAutoscaler", "hpa"),
    common("batch", "CronJob", "cj"),
    common("batch", "Job", ""),
    common("networking.k8s.io", "Ingress", "ing"),
    common("networking.k8s.io", "IngressClass", ""),
    common("networking.k8s.io", "NetworkPolicy", "netpol"),
    common("policy", "PodDisruptionBudget", "pdb"),
    common("rbac.authorization.k8s.io", "ClusterRole", ""),
    common("rbac.authorization.k8s.io", "ClusterRoleBinding", ""),
    common("rbac.authorization.k8s.io", "Role", ""),
    common("rbac.authorization.k8s.io", "RoleBinding", ""),
    common("scheduling.k8s.io", "PriorityClass", "pc"),
    common("storage.k8s.io", "StorageClass", "sc"),
];

/// What `kubectl get all` lists.
const CATEGORY_ALL: [&str; 10] = ["po", "rc", "svc", "ds", "deploy", "rs", "sts", "hpa", "cj", "job"];

impl BuiltIn {
    fn is_called(&self, name: &str) -> bool {
        is_singular_or_plural(name, &self.kind.to_ascii_lowercase())
            || !self.short_name.is_empty() && is_singular_or_plural(name, self.short_name)
    }

    fn name(&self) -> KindName {
        KindName { name: self.kind.to_ascii_lowercase(), group: Some(self.group.to_owned()), is_ambiguous: false }
    }
}

impl KindName {
    pub fn common() -> impl Iterator<Item = Self> {
        BUILT_IN.iter().filter(|kind| kind.usage == Usage::Common).map(BuiltIn::name)
    }

    /// Its group and kind, if it is one that every cluster serves.
    pub fn well_known(&self) -> Option<(&'static str, &'static str)> {
        BUILT_IN.iter().find(|known| known.name() == *self).map(|known| (known.group, known.kind))
    }

    /// Those that have a say in admission, and that an older cluster may lack or Git rarely has. None is namespaced.
    pub fn of_admission() -> impl Iterator<Item = Self> {
        let policies = ["validating", "mutating"].into_iter().flat_map(|how| {
            ["", "binding"].map(|part| (format!("{how}admissionpolicy{part}"), "admissionregistration.k8s.io"))
        });
        let all = policies.chain([("runtimeclass".to_owned(), "node.k8s.io")]);
        all.map(|(name, group)| Self { name, group: Some(group.to_owned()), is_ambiguous: false })
    }

    /// A pattern of the shell for `NAME.GROUP`.
    pub fn pattern(&self) -> String {
        format!("{}.{}", self.name, self.group.as_deref().unwrap_or(EVERY))
    }

    /// Whether `other` is this kind, or one of those that it stands for.
    pub fn includes(&self, other: &Self) -> bool {
        self.names(other.group.as_deref().unwrap_or_default(), &other.name)
    }

    pub fn definitions() -> impl Iterator<Item = Self> {
        BUILT_IN.iter().filter(|kind| kind.is_called("crd")).map(BuiltIn::name)
    }

    pub fn for_kubectl(&self) -> String {
        match self.group.as_deref() {
            None | Some("") => self.name.clone(),
            Some(group) => format!("{}.{group}", self.name),
        }
    }

    pub fn is_wildcard(&self) -> bool {
        self.name == EVERY
    }

    pub fn names(&self, group: &str, kind: &str) -> bool {
        match (self.name.as_str(), &self.group) {
            ("all", None) => BUILT_IN.iter().any(|known| {
                (known.group, known.kind) == (group, kind) && CATEGORY_ALL.iter().any(|name| known.is_called(name))
            }),
            (name, own_group) => {
                own_group.as_ref().is_none_or(|own| own == group || self.is_ambiguous && without_version(own) == group)
                    && (name == EVERY || is_singular_or_plural(name, &kind.to_ascii_lowercase()))
            }
        }
    }
}

fn is_singular_or_plural(name: &str, kind: &str) -> bool {
    matches!(name.strip_prefix(kind), Some("" | "s" | "es"))
        || name.strip_suffix("ies").is_some_and(|stem| kind.strip_suffix('y') == Some(stem))
}

impl FromStr for KindName {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let lower = text.trim().to_ascii_lowercase();
        let (name, group) = match (lower.split_once('/'), lower.split_once('.')) {
            (Some((group, name)), _) => (name, Some(group)),
            (None, Some((name, group))) => (name, Some(group)),
            (None, None) => (lower.as_str(), None),
        };
        let is_word =
            |word: &str, more: &[u8]| word.bytes().all(|byte| byte.is_ascii_alphanumeric() || more.contains(&byte));
        let is_name = name == EVERY || name.starts_with(|c: char| c.is_ascii_alphabetic()) && is_word(name, b"-");
        if !is_name || !group.is_none_or(|group| is_word(group, b"-.")) {
            return Err(not_a_kind(text));
        }
        let is_ambiguous = !lower.contains('/') && group.is_some_and(|group| without_version(group) != group);
        let plain_group = if is_ambiguous { group.map(without_version) } else { group };
        let built_in =
            BUILT_IN.iter().find(|kind| kind.is_called(name) && plain_group.is_none_or(|group| group == kind.group));
        let other = || Self { name: name.to_owned(), group: group.map(str::to_owned), is_ambiguous };
        Ok(built_in.map_or_else(other, BuiltIn::name))
    }
}

fn not_a_kind(text: &str) -> Error {
    Error::new(format!("{text:?} is not a kind, such as configmaps or Deployment.apps"))
}

/// kubectl takes `deployments.v1.apps`.
fn without_version(group: &str) -> &str {
    match group.split_once('.') {
        Some((version, rest)) if matches!(version.as_bytes(), [b'v', b'0'..=b'9', ..]) => rest,
        _ => group,
    }
}

impl TryFrom<&GroupKind> for KindName {
    type Error = Error;

    fn try_from(kind: &GroupKind) -> Result<Self> {
        let text = format!("{}/{}", kind.group, kind.kind);
        text.parse().ok().filter(|name: &Self| !name.is_wildcard()).ok_or_else(|| not_a_kind(&text))
    }
}

/// In a form that reads back as the same kind.
impl fmt::Display for KindName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.group.as_deref() {
            Some(group) if !self.is_ambiguous && without_version(group) != group => write!(f, "{group}/{}", self.name),
            _ => f.write_str(&self.for_kubectl()),
        }
    }
}
