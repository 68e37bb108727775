//! A Kustomization or a HelmRelease, as the walk comes upon it.

use std::sync::Arc;

use serde_json::Value;

use super::{FLUX_SYSTEM, KUSTOMIZATION};
use crate::deploy::{Definition, Deployer, Unit};
use crate::object::{Destination, Lookup, Object, ResourceId, Result};
use crate::source::Document;

/// An object in one of the clusters, which is named after its kubeconfig. Flux's own has no name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key {
    pub cluster: String,
    pub id: ResourceId,
}

impl Key {
    pub fn of(document: &Document, cluster: &str) -> Self {
        let namespace = Some(document.namespace()).filter(|it| !it.is_empty()).unwrap_or(FLUX_SYSTEM);
        Self { cluster: cluster.to_owned(), id: ResourceId { namespace: namespace.to_owned(), ..document.id() } }
    }

    /// The object that this one names in `reference`. It is in the same namespace unless that says otherwise.
    pub fn follow(&self, group: &str, kind: &str, reference: &Value) -> Self {
        let namespace = Some(reference.text(&["namespace"])).filter(|it| !it.is_empty()).unwrap_or(&self.id.namespace);
        Self { cluster: self.cluster.clone(), id: ResourceId::new(group, kind, namespace, reference.text(&["name"])) }
    }
}

pub fn destination(cluster: &str) -> Destination {
    let server = if cluster.is_empty() { Destination::OWN_SERVER } else { "" };
    Destination { server: server.to_owned(), name: cluster.to_owned(), namespace: String::new() }
}

#[derive(Clone)]
pub struct Manifest {
    pub key: Key,
    pub document: Document,
    /// With placeholders for secret values.
    pub object: Arc<Value>,
}

impl Manifest {
    pub fn read(document: &Document, cluster: &str) -> Result<Self> {
        Ok(Self { key: Key::of(document, cluster), document: document.clone(), object: Arc::new(document.parse()?) })
    }

    pub fn spec(&self) -> &Value {
        &self.object["spec"]
    }

    /// With the secret values that are known.
    pub fn revealed_spec(&self) -> &Value {
        self.document.revealed().map_or(self.spec(), |object| &object["spec"])
    }

    pub fn is_kustomization(&self) -> bool {
        self.key.id.kind == KUSTOMIZATION
    }

    /// False for a patch, which is written as an object of the same kind.
    pub fn names_a_source(&self) -> bool {
        [&["sourceRef"][..], &["chartRef"], &["chart", "spec", "sourceRef"]]
            .iter()
            .any(|at| self.spec().at(at).is_some())
    }

    /// The cluster that its objects go to.
    pub fn target_cluster(&self) -> &str {
        let names = ["secretRef", "configMapRef"].map(|reference| self.spec().text(&["kubeConfig", reference, "name"]));
        names.into_iter().find(|name| !name.is_empty()).unwrap_or(&self.key.cluster)
    }

    /// The namespace of its objects that name none. A Kustomization need not have one.
    pub fn target_namespace(&self) -> &str {
        match self.spec().text(&["targetNamespace"]) {
            "" if !self.is_kustomization() => &self.key.id.namespace,
            named => named,
        }
    }

    pub fn destination(&self) -> Destination {
        Destination { namespace: self.target_namespace().to_owned(), ..destination(self.target_cluster()) }
    }

    /// With no manifests yet.
    pub fn unit(&self) -> Unit {
        let (id, origin, object) = (self.key.id.clone(), self.document.origin().clone(), Arc::clone(&self.object));
        let definition = Some(Definition { id, origin, object, is_failed_set: false });
        Unit { definition, destination: self.destination(), ..Unit::folder(Deployer::Flux) }
    }
}
