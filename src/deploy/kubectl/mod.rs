//! A folder of manifests that `kubectl apply` deploys.
//!
//! Such a folder is often synced by an Application that the files do not show, so Argo CD's annotations still count.

use std::sync::Arc;

use serde_json::Value;

use super::argocd::{Conventions, SyncOptions, hook_of, is_tracking_id, unread_annotations};
use super::{Desired, OnConflict, Pair, Unit, UnitPolicy, WritePolicy};
use crate::cluster::Cluster;
use crate::diff::ignore::Rule;
use crate::object::{FieldPath, ResourceId, Result, Warning};
use crate::source::Document;

pub struct Folder<'a> {
    conventions: Arc<Conventions<'a>>,
    /// Nothing tracks a folder's objects, so only the base tells which live ones came from it.
    formerly_in_git: Vec<ResourceId>,
    on_conflict: OnConflict,
}

impl<'a> Folder<'a> {
    /// `namespace` is that of manifests that name none.
    pub fn new(conventions: Arc<Conventions<'a>>, cluster: &Cluster, namespace: &str, base: Option<&Desired>) -> Self {
        let folders = base.iter().flat_map(|base| &base.units).filter(|unit| unit.definition.is_none());
        let ids = folders.flat_map(Unit::known_manifests).map(|manifest| cluster.identify(manifest, namespace));
        let formerly_in_git = ids.filter(|id| cluster.live(id).is_some_and(|live| hook_of(live).is_none())).collect();
        Self { conventions, formerly_in_git, on_conflict: OnConflict::Force }
    }

    /// Unlike Argo CD, kubectl forces only when it is told to.
    pub fn on_conflict(self, on_conflict: OnConflict) -> Self {
        Self { on_conflict, ..self }
    }
}

impl UnitPolicy for Folder<'_> {
    fn writes_in_given_order(&self) -> bool {
        true
    }

    fn prunes(&self, is_in_git: &dyn Fn(&ResourceId) -> bool) -> Result<Vec<ResourceId>> {
        Ok(self.formerly_in_git.iter().filter(|id| !is_in_git(id)).cloned().collect())
    }

    fn owner_of<'d>(&self, live: &'d Document) -> Option<&'d str> {
        self.conventions.tracking.owner(live)
    }

    fn is_tracking_field(&self, path: &FieldPath) -> bool {
        is_tracking_id(path)
    }

    fn write_policy(&self, id: &ResourceId, git: Option<&Document>, live: Option<&Document>) -> WritePolicy {
        let policy = self.conventions.write_policy(SyncOptions::default(), id, git, live);
        let is_argo_cds = live.is_some_and(|live| self.owner_of(live).is_some());
        if is_argo_cds { policy } else { WritePolicy { on_conflict: self.on_conflict, ..policy } }
    }

    fn prepare(&self, _: &ResourceId, manifest: &mut Value, live: Option<&Value>) -> Vec<Rule> {
        live.inspect(|live| self.conventions.tracking.inherit(manifest, *live));
        Vec::new()
    }

    fn order_warnings(&self, pair: &Pair) -> Vec<Warning> {
        unread_annotations(pair)
    }

    fn counts_missing(&self) -> bool {
        self.conventions.counts_missing()
    }
}
