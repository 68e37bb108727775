//! One cluster as the files show it. It never changes, so every step and both sides of `--base` can share it.

use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

use super::kinds::why_impossible;
use super::listings::Listings;
use super::{Dump, registry_for, server};
use crate::kube::apply::{self, ApplyOptions, Prediction, Request};
use crate::kube::schema::{KindSchema, Registry, Type};
use crate::lang::Parts;
use crate::object::{CRD_GROUP, CRD_KIND, Lookup, Object, Release, ResourceId, Result};
use crate::source::Document;

const AUTOSCALERS: [(&str, &str); 2] = [("autoscaling", "HorizontalPodAutoscaler"), ("keda.sh", "ScaledObject")];

/// What the files say about whether an object exists.
#[derive(Clone, Copy, Debug)]
pub enum Presence<'a> {
    Present(&'a Document),
    Absent,
    /// The dump lacks it, and would lack it if it existed too.
    NotCovered,
}

pub struct Cluster<'a> {
    /// `None` for a destination that no dump was given for.
    pub dump: Option<&'a Dump>,
    pub registry: Registry,
    /// The API versions and kinds that the dump holds.
    served: FxHashSet<(&'a str, &'a str)>,
    /// Whether each group and kind of the dump is namespaced.
    scopes: FxHashMap<(&'a str, &'a str), bool>,
    /// The dump has CRDs that Git does not, so it was not asked only for Git's own.
    lists_crds: bool,
    /// The CRDs of all inputs, weakest first.
    definitions: Vec<Document>,
    listings: OnceLock<Listings>,
    /// By target, whose group is left out.
    autoscalers: OnceLock<FxHashMap<ResourceId, Document>>,
}

impl<'a> Cluster<'a> {
    /// `manifests` are all that Git sends to this cluster. Git's CRDs beat `crds`, which beat the dump's.
    pub fn new(dump: Option<&'a Dump>, manifests: &[&Document], crds: &[Document]) -> Result<Self> {
        Self::in_release(None, dump, manifests, crds)
    }

    /// The same, as if it ran the release that is `asked` about.
    pub fn in_release(
        asked: Option<Release>,
        dump: Option<&'a Dump>,
        manifests: &[&Document],
        crds: &[Document],
    ) -> Result<Self> {
        let live_crds = || dump.into_iter().flat_map(|dump| dump.of_kind(CRD_GROUP, CRD_KIND));
        let given = crds.iter().chain(manifests.iter().copied()).filter(|given| given.is(CRD_GROUP, CRD_KIND));
        let definitions: Vec<_> = live_crds().chain(given).cloned().collect();
        let mut registry = registry_for(manifests.iter().copied(), definitions.iter())?;
        server::adapt(&mut registry, dump, manifests, asked)?;
        let (served, scopes) = Default::default();
        let in_git: FxHashSet<_> =
            manifests.iter().filter(|git| git.kind() == CRD_KIND).map(|git| git.name()).collect();
        let lists_crds = live_crds().any(|crd| !in_git.contains(crd.name()));
        let (listings, autoscalers) = Default::default();
        let mut cluster = Self { dump, registry, served, scopes, lists_crds, definitions, listings, autoscalers };
        for live in dump.map_or(&[][..], Dump::documents) {
            if cluster.served.insert((live.api_version(), live.kind())) {
                cluster.scopes.insert((live.group(), live.kind()), !live.namespace().is_empty());
            }
        }
        Ok(cluster)
    }

    /// The identity that a manifest has once it is applied.
    pub fn identify(&self, manifest: &Document, default_namespace: &str) -> ResourceId {
        let (group, kind) = (manifest.group(), manifest.kind());
        let namespace = match (self.scope_of(group, kind), manifest.namespace()) {
            (Some(false), _) => "",
            (_, "") => default_namespace,
            (_, named) => named,
        };
        ResourceId::new(group, kind, namespace, manifest.name())
    }

    /// `None` for a kind that the files do not show.
    pub fn is_namespaced(&self, id: &ResourceId) -> Option<bool> {
        self.scope_of(&id.group, &id.kind)
    }

    fn scope_of(&self, group: &str, kind: &str) -> Option<bool> {
        self.registry.is_namespaced(group, kind).or_else(|| self.scopes.get(&(group, kind)).copied())
    }

    /// Why the cluster cannot have the kind of `manifest`, as the rest of a sentence that begins with `kind`.
    pub fn why_no_such_kind(&self, manifest: &Document) -> Option<String> {
        let is_dumped = self.scopes.contains_key(&(manifest.group(), manifest.kind()));
        (!is_dumped).then(|| why_impossible(manifest, &self.registry))?
    }

    /// Absence needs evidence: a snapshot's declaration, or an object which shows that its kind was dumped whole.
    pub fn lookup(&self, id: &ResourceId) -> Presence<'a> {
        match self.live(id) {
            Some(live) => Presence::Present(live),
            None if self.covers(id).unwrap_or_else(|| self.is_listed(id)) => Presence::Absent,
            None => Presence::NotCovered,
        }
    }

    /// What the API server would be asked if `manifest` were applied over `live`.
    pub fn request<'r>(&'r self, manifest: &'r Value, live: Option<&'r Value>, how: &'r ApplyOptions) -> Request<'r> {
        let has_replicas = |object: &Value| object.at(&["spec", "replicas"]).is_some();
        let leaves_replicas = live.is_some_and(has_replicas) && !has_replicas(manifest);
        Request {
            git: manifest,
            live,
            registry: &self.registry,
            previous: how.previous.as_ref(),
            mode: how.mode,
            field_manager: how.field_manager.as_deref(),
            migration: how.migration,
            migrated_manager: how.migrated_manager.as_deref(),
            replace: false,
            drop_unknown_fields: how.drop_unknown_fields,
            still_served: self.serves(manifest),
            autoscaled: leaves_replicas && self.autoscaler_of(&manifest.id()).is_some(),
        }
    }

    /// What the cluster would store, or why it would refuse. It changes nothing.
    pub fn predict(&self, request: &Request) -> Prediction {
        apply::predict(request)
    }

    /// The type of the objects that have the API version and kind of `object`.
    pub fn type_of(&self, object: &impl Object) -> &Type {
        self.registry.kind(object.api_version(), object.kind()).map_or(Type::any(), KindSchema::root)
    }

    /// The release of Kubernetes whose rules apply.
    pub fn release(&self) -> Release {
        self.registry.release()
    }

    pub(super) fn definitions(&self) -> &[Document] {
        &self.definitions
    }

    /// Each group and kind that the dump holds.
    pub(super) fn live_kinds(&self) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.scopes.keys().copied()
    }

    pub fn live(&self, id: &ResourceId) -> Option<&'a Document> {
        self.dump?.get(id)
    }

    /// Whether the dump was asked for the kind at all. That is less than [`Self::lookup`] needs to call `id` absent.
    pub fn was_asked_for(&self, id: &ResourceId) -> bool {
        self.covers(id).unwrap_or_else(|| self.scopes.contains_key(&(id.group.as_str(), id.kind.as_str())))
    }

    fn is_listed(&self, id: &ResourceId) -> bool {
        self.dump.is_some_and(|dump| self.listings.get_or_init(|| Listings::of(dump)).has(id))
    }

    /// Whether the dump shows the API version of `manifest` in use.
    fn serves(&self, manifest: &Value) -> bool {
        self.served.contains(&(manifest.api_version(), manifest.kind()))
    }

    /// Whether the cluster will know the kind of `manifest`. `None` where the dump does not show its CRDs.
    pub fn knows_kind(&self, manifest: &Document) -> Option<bool> {
        let (group, kind) = (manifest.group(), manifest.kind());
        let listed = self.dump.and_then(Dump::server).and_then(|server| server.serves(manifest.api_version(), kind));
        if let Some(is_listed) = listed.filter(|_| self.registry.is_namespaced(group, kind).is_none()) {
            return Some(is_listed);
        }
        let api_service = || format!("{}.{group}", manifest.version());
        let is_known = self.registry.is_namespaced(group, kind).is_some()
            || self.scopes.keys().any(|(live_group, _)| *live_group == group)
            || self.live(&ResourceId::new("apiregistration.k8s.io", "APIService", "", &api_service())).is_some();
        (is_known || self.lists_crds).then_some(is_known)
    }

    /// Whether a snapshot declares that it would hold the resource. `None` where none says either way.
    pub fn covers(&self, id: &ResourceId) -> Option<bool> {
        self.dump?.snapshots().iter().filter_map(|snapshot| snapshot.covers(id)).max()
    }

    /// The autoscaler in the dump that has this resource as its target.
    pub fn autoscaler_of(&self, id: &ResourceId) -> Option<&Document> {
        const TARGET: Parts = Parts::Only(&[("spec", Parts::Only(&[("scaleTargetRef", Parts::All)]))]);
        let by_target = self.autoscalers.get_or_init(|| {
            let autoscalers = AUTOSCALERS.iter().filter_map(|(group, kind)| Some(self.dump?.of_kind(group, kind)));
            let entry = |autoscaler: &'a Document| {
                let target = autoscaler.parse_parts(TARGET).ok()?.remove_at(&["spec", "scaleTargetRef"])?;
                // KEDA lets the kind be left out.
                let kind = target.at(&["kind"]).and_then(Value::as_str).unwrap_or("Deployment");
                Some((ResourceId::new("", kind, autoscaler.namespace(), target.text(&["name"])), autoscaler.clone()))
            };
            autoscalers.flatten().filter_map(entry).collect()
        });
        by_target.get(&ResourceId { group: String::new(), ..id.clone() })
    }
}
