//! What is synced together: an Application, or a folder of manifests.

use std::sync::Arc;

use serde_json::Value;

use super::Deployer;
use crate::cluster::Dumps;
use crate::object::{Destination, Error, Lookup, Origin, ResourceId, Result};
use crate::source::Document;

/// What kubectl and Argo CD fall back on.
const DEFAULT_NAMESPACE: &str = "default";

#[derive(Clone)]
pub struct Unit {
    pub deployer: Deployer,
    /// `None` for a folder, which no object stands for.
    pub definition: Option<Definition>,
    pub destination: Destination,
    /// Or why they are not known.
    pub manifests: Result<Vec<Document>>,
    /// A second render, where one was made to show which values are random.
    pub rendered_again: Vec<Document>,
    /// The place, among the units of its revision, of the one whose manifests hold its definition.
    pub parent: Option<usize>,
    pub dependencies: Dependencies,
    pub outlook: Outlook,
    /// With a base: its definition is the same there, and so is every file that its render is known to read.
    pub is_untouched: bool,
    /// Only the base has it. It stays in the head with no manifests, so that all that it deployed shows as a prune.
    pub is_removed: bool,
}

/// The units that must be ready before one is synced.
#[derive(Clone, Default)]
pub struct Dependencies {
    /// Their definitions.
    pub on: Vec<ResourceId>,
    /// Those of them that it does not wait for, whatever becomes of their syncs.
    pub satisfied: Vec<ResourceId>,
    /// Why it would wait for good.
    pub obstacle: Option<String>,
    /// Why the files cannot tell whether it would start.
    pub unknown: Option<String>,
}

/// What the search for units found out about the next sync of one, for its policy.
#[derive(Clone, Default)]
pub struct Outlook {
    /// Why nothing can be predicted, although the manifests are rendered.
    pub fault: Option<Error>,
    /// Why every write is refused, as the rest of a sentence about the object.
    pub refusal: Option<String>,
    /// All that it deployed is deleted first.
    pub is_reinstalled: bool,
}

/// The object that defines a unit.
#[derive(Clone)]
pub struct Definition {
    /// With the namespace that the object has once it is applied.
    pub id: ResourceId,
    pub origin: Origin,
    pub object: Arc<Value>,
    /// It stands in for the units that a set would generate, which could not be expanded.
    pub is_failed_set: bool,
}

/// Which unit it is. The cluster is part of that, so two environments may share a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct UnitId<'a> {
    definition: Option<&'a ResourceId>,
    server: &'a str,
}

impl Unit {
    /// A folder for the cluster that `--live` shows, with no manifests yet.
    pub fn folder(deployer: Deployer) -> Self {
        let destination = Destination { server: Destination::OWN_SERVER.to_owned(), ..Destination::default() };
        Self {
            deployer,
            definition: None,
            destination,
            manifests: Ok(Vec::new()),
            rendered_again: Vec::new(),
            parent: None,
            dependencies: Dependencies::default(),
            outlook: Outlook::default(),
            is_untouched: false,
            is_removed: false,
        }
    }

    pub fn id<'a>(&'a self, dumps: &'a Dumps) -> UnitId<'a> {
        UnitId { definition: self.definition.as_ref().map(|it| &it.id), server: dumps.server_of(&self.destination) }
    }

    /// What its deployer calls it.
    pub fn noun(&self) -> &'static str {
        self.deployer.listed().noun(self.definition.as_ref().map_or("", |it| &it.id.kind))
    }

    pub fn name(&self) -> Option<&str> {
        Some(&self.definition.as_ref()?.id.name)
    }

    /// None where they are not known.
    pub fn known_manifests(&self) -> &[Document] {
        self.manifests.as_deref().unwrap_or_default()
    }

    /// The namespace of manifests that name none. `chosen` is the user's, which a destination's own beats.
    pub fn default_namespace<'a>(&'a self, chosen: Option<&'a str>) -> &'a str {
        let own = Some(self.destination.namespace.as_str()).filter(|namespace| !namespace.is_empty());
        own.or(chosen).unwrap_or(DEFAULT_NAMESPACE)
    }

    pub fn has_same_spec(&self, other: &Self) -> bool {
        self.field(&["spec"]) == other.field(&["spec"])
    }

    /// Whether their definitions agree in all that changes a verdict without changing a manifest.
    pub fn has_same_policy(&self, other: &Self) -> bool {
        self.deployer.policy_fields().iter().all(|path| self.field(path) == other.field(path))
    }

    fn field(&self, path: &[&str]) -> Option<&Value> {
        self.definition.as_ref()?.object.at(path)
    }
}
