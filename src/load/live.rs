//! The live side: each cluster's dump, indexed.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use serde_json::Value;

use crate::object::secret::{decode_text, describes_a_cluster};
use crate::object::{Destination, Lookup, Object, ResourceId, Result};
use crate::source::{Batch, Document, Snapshot};

/// The objects of one cluster. Of two with one identity, the last counts.
#[derive(Default)]
pub struct Dump {
    documents: Vec<Document>,
    by_id: FxHashMap<ResourceId, usize>,
    /// By kind alone, so that a look-up borrows its key.
    by_kind: FxHashMap<String, Vec<usize>>,
    by_owner: OnceLock<FxHashMap<(String, String), Vec<usize>>>,
    snapshots: Vec<Snapshot>,
}

impl Dump {
    pub fn new(batch: Batch) -> Self {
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
                dump.documents[place] = document;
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

    pub fn snapshots(&self) -> &[Snapshot] {
        &self.snapshots
    }

    fn at<'a>(&'a self, places: Option<&'a Vec<usize>>) -> impl Iterator<Item = &'a Document> {
        places.into_iter().flatten().map(|&place| &self.documents[place])
    }
}

/// The dumps of all clusters.
#[derive(Default)]
pub struct Clusters {
    live: Option<Dump>,
    named: Vec<(String, Dump)>,
    /// The server URL of each cluster name that Argo CD's cluster Secrets define.
    servers: FxHashMap<String, String>,
}

impl Clusters {
    /// `live` is `--live`; each of `named` is a `--cluster`, by name or server URL.
    pub fn new(live: Option<Dump>, named: Vec<(String, Dump)>) -> Result<Self> {
        let mut clusters = Self { live, named, servers: FxHashMap::default() };
        clusters.servers.insert(Destination::OWN_NAME.to_owned(), Destination::OWN_SERVER.to_owned());
        let secrets = clusters.own().into_iter().flat_map(|dump| dump.of_kind("", "Secret"));
        let secrets = secrets.filter(|secret| describes_a_cluster(*secret));
        let secrets = secrets.map(Document::parse).collect::<Result<Vec<_>>>()?;
        let known = secrets.iter().filter_map(|secret| Some((decoded(secret, "name")?, decoded(secret, "server")?)));
        clusters.servers.extend(known);
        Ok(clusters)
    }

    /// The dump of the cluster that Argo CD runs in, which holds Applications and argocd-cm.
    pub fn own(&self) -> Option<&Dump> {
        self.live.as_ref().or_else(|| self.named_for(Destination::OWN_SERVER))
    }

    pub fn all(&self) -> impl Iterator<Item = &Dump> {
        self.live.iter().chain(self.named.iter().map(|(_, dump)| dump))
    }

    /// The one spelling of a destination's cluster: its URL where that is known, else its name.
    pub fn server_of<'a>(&'a self, destination: &'a Destination) -> &'a str {
        self.resolve(if destination.server.is_empty() { &destination.name } else { &destination.server })
    }

    /// The dump to judge a destination by. `--live` stands for a remote cluster only when nothing else could be meant.
    pub fn dump_for(&self, destination: &Destination, is_only_destination: bool) -> Option<&Dump> {
        let server = self.server_of(destination);
        let live_serves = server == Destination::OWN_SERVER || (is_only_destination && self.named.is_empty());
        let named = self.named_for(server).or_else(|| self.named_for(self.resolve(&destination.name)));
        named.or(self.live.as_ref().filter(|_| live_serves))
    }

    fn named_for(&self, server: &str) -> Option<&Dump> {
        self.named.iter().find(|(name, _)| self.resolve(name) == server).map(|(_, dump)| dump)
    }

    fn resolve<'a>(&'a self, name_or_server: &'a str) -> &'a str {
        self.servers.get(name_or_server).map_or(name_or_server, String::as_str).trim_end_matches('/')
    }
}

fn decoded(secret: &Value, key: &str) -> Option<String> {
    decode_text(secret.text(&["data", key])).filter(|text| !text.is_empty())
}
