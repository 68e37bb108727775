//! A unit with its live objects beside its manifests.

use std::sync::Arc;

use super::{Treatment, Unit, UnitPolicy, WritePolicy};
use crate::cluster::Cluster;
use crate::object::ResourceId;
use crate::source::Document;

pub struct PairedUnit<'a> {
    pub unit: &'a Unit,
    pub parent: Option<&'a Unit>,
    /// Units of one cluster share it.
    pub cluster: Arc<Cluster<'a>>,
    pub policy: Box<dyn UnitPolicy + 'a>,
    /// Sorted by identity.
    pub pairs: Vec<Pair<'a>>,
    /// Why its manifests or its cluster are not known.
    pub unknown: Option<String>,
}

/// A resource: in Git, in the cluster, or both.
pub struct Pair<'a> {
    pub id: ResourceId,
    /// `None` for a prune.
    pub git: Option<&'a Document>,
    pub live: Option<&'a Document>,
    pub policy: WritePolicy,
}

impl<'a> Pair<'a> {
    /// Git's manifest, or the live object of a prune.
    pub fn document(&self) -> &'a Document {
        self.git.or(self.live).expect("a pair has at least one side")
    }

    /// Empty unless the server is to complete its name.
    pub fn generate_name(&self) -> &'a str {
        if self.id.name.is_empty() { self.document().generate_name() } else { "" }
    }

    /// The resource as messages name it.
    pub fn title(&self) -> String {
        self.id.title(self.generate_name())
    }

    /// Whether it counts toward sync status and health: it is no hook, and is not skipped.
    pub fn is_managed(&self) -> bool {
        self.policy.treatment == Treatment::Managed
    }
}

impl PairedUnit<'_> {
    /// Whether the dump has the resource, or would have it if it were live.
    pub fn is_covered(&self, pair: &Pair) -> bool {
        pair.live.is_some() || self.cluster.was_asked_for(&pair.id)
    }
}
