//! The objects that units refer to: sources, ConfigMaps and Secrets. Git's copy beats the dump's.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::ptr;

use serde_json::Value;

use super::SOURCE_GROUP;
use super::fields::Unjudged;
use super::kustomization::is_skipped;
use super::manifest::{Key, destination};
use crate::cluster::{Cluster, Dump, Dumps, Presence};
use crate::object::secret::decode_text;
use crate::object::{Error, Lookup, Object, Result, hidden};
use crate::source::Document;
use crate::source::snapshot::is_placeholder;

pub const GENERATOR_GROUP: &str = "source.extensions.fluxcd.io";

/// The clusters as their dumps show them, by name.
pub struct Clusters<'a> {
    dumps: &'a Dumps,
    dumped: Vec<Cluster<'a>>,
}

impl<'a> Clusters<'a> {
    pub fn new(dumps: &'a Dumps) -> Result<Self> {
        Ok(Self { dumps, dumped: dumps.all().map(|dump| Cluster::new(Some(dump), &[], &[])).collect::<Result<_>>()? })
    }

    fn named(&self, name: &str) -> Option<&Cluster<'a>> {
        let dump = self.dumps.dump_for(&destination(name), false)?;
        self.dumped.iter().find(|cluster| cluster.dump.is_some_and(|own| ptr::eq(own, dump)))
    }

    pub fn documents(&self, name: &str) -> &'a [Document] {
        self.named(name).and_then(|cluster| cluster.dump).map_or(&[], Dump::documents)
    }

    pub fn has_kind(&self, name: &str, group: &str, kind: &str) -> bool {
        self.named(name).and_then(|cluster| cluster.dump).is_some_and(|dump| dump.of_kind(group, kind).next().is_some())
    }

    pub fn live(&self, key: &Key) -> Result<Option<Value>> {
        if let Presence::Present(live) = self.lookup(key) { live.parse().map(Some) } else { Ok(None) }
    }

    pub fn lookup(&self, key: &Key) -> Presence<'a> {
        self.named(&key.cluster).map_or(Presence::NotCovered, |cluster| cluster.lookup(&key.id))
    }
}

pub struct Catalog<'a> {
    clusters: &'a Clusters<'a>,
    in_git: BTreeMap<Key, Document>,
    /// How many look-ups Git could not answer.
    pub misses: Cell<usize>,
    /// Of the specs that were read since this was last emptied.
    pub unjudged: RefCell<Vec<Unjudged>>,
}

/// One value of a ConfigMap or a Secret. Where it is not known, both are a placeholder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub shown: String,
    pub real: String,
}

impl Entry {
    pub fn unknown(name: &str) -> Self {
        Self { shown: hidden::placeholder(name), real: hidden::placeholder(name) }
    }
}

pub enum Data {
    Known(BTreeMap<String, Entry>),
    /// The dump shows that there is no such object.
    Absent,
    NotCovered,
}

impl<'a> Catalog<'a> {
    pub fn new(clusters: &'a Clusters<'a>) -> Self {
        Self { clusters, in_git: BTreeMap::new(), misses: Cell::new(0), unjudged: RefCell::default() }
    }

    pub fn add(&mut self, documents: &[Document], cluster: &str) {
        let is_useful = |it: &&Document| {
            [SOURCE_GROUP, GENERATOR_GROUP].contains(&it.group()) || it.is("", "ConfigMap") || it.is("", "Secret")
        };
        self.in_git.extend(documents.iter().filter(is_useful).map(|it| (Key::of(it, cluster), it.clone())));
    }

    pub fn lookup(&self, key: &Key) -> Presence<'_> {
        let live = || {
            self.misses.set(self.misses.get() + 1);
            self.clusters.lookup(key)
        };
        let Some(in_git) = self.in_git.get(key) else { return live() };
        // What Flux only creates, or never applies, has the values that the cluster gave it.
        Presence::Present(match self.clusters.lookup(key) {
            Presence::Present(live) if is_skipped(Some(in_git), Some(live)) => live,
            _ => in_git,
        })
    }

    pub fn live(&self, key: &Key) -> Result<Option<Value>> {
        self.clusters.live(key)
    }

    /// The `spec` of a source that must be in the files.
    pub fn spec_of(&self, key: &Key) -> Result<Value> {
        let Presence::Present(source) = self.lookup(key) else {
            return Err(Error::new(format!("its source, {}, is neither in Git nor in the dump", key.id)));
        };
        let mut spec = source.parse()?["spec"].take();
        // `flux suspend` sets the field in the cluster, where it stays unless Git sets it too.
        if spec.is_object() && spec["suspend"].is_null() {
            spec["suspend"] = self.clusters.live(key)?.unwrap_or_default()["spec"]["suspend"].clone();
        }
        self.unjudged.borrow_mut().extend(Unjudged::all_in(&key.id, &spec, source.origin()));
        Ok(spec)
    }

    /// The ArtifactGenerators that could make the artifact `key`.
    pub fn generators(&self, key: &Key) -> Vec<Document> {
        let is_near = |other: &Key| other.cluster == key.cluster && other.id.namespace == key.id.namespace;
        let in_git = self.in_git.iter().filter(|(other, _)| other.id.group == GENERATOR_GROUP && is_near(other));
        let dump = self.clusters.named(&key.cluster).and_then(|cluster| cluster.dump);
        let live = dump.into_iter().flat_map(|dump| dump.of_kind(GENERATOR_GROUP, "ArtifactGenerator"));
        let live = live.filter(|live| {
            live.namespace() == key.id.namespace && !self.in_git.contains_key(&Key::of(live, &key.cluster))
        });
        in_git.map(|(_, document)| document).chain(live).cloned().collect()
    }

    /// The values of the ConfigMap or Secret that `user` names in `reference`.
    pub fn data(&self, user: &Key, reference: &Value) -> Result<(Key, Data)> {
        let kind = reference.text(&["kind"]);
        if !["ConfigMap", "Secret"].contains(&kind) {
            return Err(Error::new(format!("values come from a ConfigMap or a Secret, and not from {kind:?}")));
        }
        let key = user.follow("", kind, reference);
        let data = match self.lookup(&key) {
            Presence::Present(document) => Data::Known(entries(document)?),
            Presence::Absent if reference["optional"] == true => Data::Absent,
            Presence::Absent => {
                return Err(Error::new(format!("it needs {}, which is neither in Git nor live", key.id)));
            }
            Presence::NotCovered => Data::NotCovered,
        };
        Ok((key, data))
    }
}

fn entries(document: &Document) -> Result<BTreeMap<String, Entry>> {
    let (shown, is_secret) = (document.parse()?, document.kind() == "Secret");
    let real = document.revealed().unwrap_or(&shown);
    let mut entries = BTreeMap::new();
    for section in ["data", "stringData"] {
        for (name, value) in real.entries(&[section]) {
            let written = value.text(&[]);
            let text = if is_secret && section == "data" { decode_text(written) } else { Some(written.to_owned()) };
            let text = text.filter(|text| !text.contains("ENC[AES256_GCM,") && !is_placeholder(text.as_bytes()));
            let entry = text.map_or_else(
                || Entry::unknown(name),
                |real| match is_secret {
                    true => Entry { shown: hidden::placeholder(name), real },
                    false => Entry { shown: shown.text(&[section, name]).to_owned(), real },
                },
            );
            entries.insert(name.clone(), entry);
        }
    }
    Ok(entries)
}
