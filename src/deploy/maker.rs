//! Who accounts for a live object that no manifest names.

use crate::cluster::Dump;
use crate::kube::apply::{Actor, creator};
use crate::kube::fieldset::Ownership;
use crate::lang::Parts;
use crate::object::{Lookup, Object, Result};
use crate::source::Document;

/// Annotations by which deployers know their objects. Nothing copies them to an object that a person makes.
const TRACKING_ANNOTATIONS: [&str; 6] = [
    "argocd.argoproj.io/hook",
    "argocd.argoproj.io/tracking-id",
    "config.k8s.io/owning-inventory",
    "helm.sh/hook",
    "meta.helm.sh/release-name",
    "objectset.rio.cattle.io/id",
];

/// The same as labels, which `kubectl expose` and the like do copy.
const TRACKING_LABELS: [&str; 8] = [
    "addonmanager.kubernetes.io/mode",
    "app.kubernetes.io/instance",
    "app.kubernetes.io/managed-by",
    "applyset.kubernetes.io/part-of",
    "argocd.argoproj.io/instance",
    "helm.toolkit.fluxcd.io/name",
    "kapp.k14s.io/app",
    "kustomize.toolkit.fluxcd.io/name",
];

const CONTROL_PLANE: [&str; 4] = ["k3s", "kube-apiserver", "kube-controller-manager", "kubelet"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Maker {
    /// Another object, which makes it again when it is gone.
    Owner,
    Cluster,
    /// The field manager of a program that watches the cluster.
    Controller(String),
    Deployer,
    Person {
        manager: String,
        time: Option<String>,
    },
    /// Nothing marks it, and its manager, if the dump shows one, has a name that says nothing.
    Unknown {
        manager: Option<String>,
        time: Option<String>,
    },
}

impl Maker {
    pub fn of(live: &Document, dump: &Dump) -> Result<Self> {
        const METADATA: Parts = Parts::Only(&[("metadata", Parts::All)]);
        if !live.owners().is_empty() {
            return Ok(Self::Owner);
        } else if dump.is_made_by_cluster(live) {
            return Ok(Self::Cluster);
        } else if TRACKING_ANNOTATIONS.iter().any(|key| live.annotation(key).is_some()) {
            return Ok(Self::Deployer);
        }
        let object = live.parse_parts(METADATA)?;
        let ownership = Ownership::of(&object);
        let is_labelled = TRACKING_LABELS.iter().any(|key| live.label(key).is_some());
        let time = Some(object.text(&["metadata", "creationTimestamp"]).to_owned()).filter(|time| !time.is_empty());
        let Some(entry) = creator(&ownership) else {
            return Ok(if is_labelled { Self::Deployer } else { Self::Unknown { manager: None, time } });
        };
        let (manager, time) = (entry.manager.to_owned(), time.or_else(|| entry.written_at()));
        Ok(match Actor::of(entry, &ownership) {
            Actor::DeployTool => Self::Deployer,
            Actor::Controller if CONTROL_PLANE.contains(&entry.manager) => Self::Cluster,
            Actor::Controller => Self::Controller(manager),
            Actor::Editor => Self::Person { manager, time },
            Actor::Kubectl | Actor::Unknown if is_labelled && manager != "kubectl-create" => Self::Deployer,
            Actor::Kubectl => Self::Person { manager, time },
            Actor::Unknown => Self::Unknown { manager: Some(manager), time },
        })
    }
}
