//! One cluster's dump, indexed.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::events::Events;
use crate::object::{Object, ResourceId, Warning};
use crate::source::{Batch, Document, Snapshot, newer_copy};

/// The objects of one cluster. Of two with one identity, the newer counts.
#[derive(Default)]
pub struct Dump {
    documents: Vec<Document>,
    by_id: FxHashMap<ResourceId, usize>,
    /// By kind alone, so that a look-up borrows its key.
    by_kind: FxHashMap<String, Vec<usize>>,
    by_owner: OnceLock<FxHashMap<(String, String), Vec<usize>>>,
    snapshots: Vec<Snapshot>,
    replaced: Vec<Document>,
    events: OnceLock<Events>,
    by_deployment: OnceLock<FxHashMap<ResourceId, Vec<usize>>>,
}

impl Dump {
    pub fn new(batch: Batch, warnings: &mut Vec<Warning>) -> Self {
        warnings.extend(batch.warnings);
        let mut dump = Self { snapshots: batch.snapshots, ..Self::default() };
        dump.by_id.reserve(batch.documents.len());
        for document in batch.documents {
            let next = dump.documents.len();
            let place =
                if document.name().is_empty() { next } else { *dump.by_id.entry(document.id()).or_insert(next) };
            if place == next {
                dump.by_kind.entry(document.kind().to_owned()).or_default().push(next);
                dump.documents.push(document);
            } else {
                let copies = [dump.documents[place].clone(), document];
                let newer = newer_copy(&copies[0], &copies[1], warnings);
                let is_other = |copy: &&Document| copy.uid().is_empty() || copy.uid() != newer.uid();
                dump.replaced
                    .extend(copies.iter().filter(|copy| !std::ptr::eq(*copy, newer)).filter(is_other).cloned());
                dump.documents[place] = newer.clone();
            }
        }
        dump
    }

    pub fn get(&self, id: &ResourceId) -> Option<&Document> {
        self.by_id.get(id).map(|&place| &self.documents[place])
    }

    /// In the order of the files.
    pub fn documents(&self) -> &[Document] {
        &self.documents
    }

    /// The objects that lost their place to one of the same name, and may be those of another cluster.
    pub fn replaced(&self) -> &[Document] {
        &self.replaced
    }

    pub fn of_kind<'a>(&'a self, group: &str, kind: &str) -> impl Iterator<Item = &'a Document> {
        self.at(self.by_kind.get(kind)).filter(move |document| document.group() == group)
    }

    /// The objects whose `ownerReferences` name `owner`.
    pub fn owned_by<'a>(&'a self, owner: &Document) -> impl Iterator<Item = &'a Document> {
        let index = self.by_owner.get_or_init(|| {
            let mut index: FxHashMap<_, Vec<_>> = FxHashMap::default();
            for (place, document) in self.documents.iter().enumerate() {
                for reference in document.owners() {
                    let (namespace, name) = (document.namespace(), &reference.name);
                    index.entry((reference.kind.to_string(), format!("{namespace}/{name}"))).or_default().push(place);
                }
            }
            index
        });
        let key = (owner.kind().to_owned(), format!("{}/{}", owner.namespace(), owner.name()));
        // An earlier object of the same name may have left children behind.
        let is_this_one = move |uid: &str| uid.is_empty() || owner.uid().is_empty() || uid == owner.uid();
        self.at(index.get(&key)).filter(move |child| child.owners().iter().any(|reference| is_this_one(&reference.uid)))
    }

    /// The Pods of a Deployment whose ReplicaSets the dump lacks. Such a set is named after it, with the Pods' hash.
    pub fn pods_past_replica_sets<'a>(&'a self, deployment: &Document) -> impl Iterator<Item = &'a Document> {
        let index = self.by_deployment.get_or_init(|| {
            let mut index: FxHashMap<_, Vec<_>> = FxHashMap::default();
            for &place in self.by_kind.get("Pod").into_iter().flatten() {
                let pod = &self.documents[place];
                let lacks_its_set = self.owner_of(pod).is_none_or(|owner| owner.kind() != "ReplicaSet");
                let set = pod.owners().iter().find(|owner| &*owner.kind == "ReplicaSet" && lacks_its_set);
                let name =
                    set.and_then(|set| set.name.strip_suffix(pod.label("pod-template-hash")?)?.strip_suffix('-'));
                let id = name.map(|name| ResourceId::new("apps", "Deployment", pod.namespace(), name));
                id.into_iter().for_each(|id| index.entry(id).or_default().push(place));
            }
            index
        });
        self.at(index.get(&deployment.id()))
    }

    pub fn events(&self) -> &Events {
        self.events.get_or_init(|| Events::of(self))
    }

    pub fn snapshots(&self) -> &[Snapshot] {
        &self.snapshots
    }

    fn at<'a>(&'a self, places: Option<&'a Vec<usize>>) -> impl Iterator<Item = &'a Document> {
        places.into_iter().flatten().map(|&place| &self.documents[place])
    }
}
