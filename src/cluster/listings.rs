//! Which kinds a plain dump lists whole, judged by what it holds.
//!
//! `kubectl get ns shop` gives a Namespace, and says nothing about the others. `kube-system` shows that all were asked for.

use rustc_hash::FxHashSet;

use super::Dump;
use crate::object::{Object, ResourceId};
use crate::source::Document;

/// Each whole list, as an identity with no name.
pub struct Listings(FxHashSet<ResourceId>);

impl Listings {
    pub fn of(dump: &Dump) -> Self {
        let has_several_namespaces = dump.of_kind("", "Namespace").nth(1).is_some();
        let shows_whole_list = |live: &&Document| match (live.group(), live.kind(), live.name()) {
            ("", "Namespace", name) => name == "kube-system" || (name == "default" && has_several_namespaces),
            ("", "ServiceAccount", name) | ("argoproj.io", "AppProject", name) => name == "default",
            ("scheduling.k8s.io", "PriorityClass", name) => name.starts_with("system-"),
            _ => true,
        };
        let witnesses = dump.documents().iter().filter(shows_whole_list);
        let lists: FxHashSet<_> = witnesses.map(|live| (live.group(), live.kind(), live.namespace())).collect();
        Self(lists.into_iter().map(|(group, kind, namespace)| ResourceId::new(group, kind, namespace, "")).collect())
    }

    pub fn has(&self, id: &ResourceId) -> bool {
        self.0.contains(&ResourceId::new(&id.group, &id.kind, &id.namespace, ""))
    }
}
