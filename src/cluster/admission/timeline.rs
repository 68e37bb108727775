//! The cluster at any moment of its syncs: the dump, with what has been written and deleted by then.

use std::any::Any;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::Change;
use crate::cluster::{Cluster, Presence};
use crate::kube::normalize::normalize;
use crate::object::{Error, Lookup, Object, Origin, ResourceId, Result};
use crate::source::Document;

/// Which changes have been made. The syncs of one cluster have no order among themselves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Moment {
    Live,
    /// Just before the change with this index, if the other syncs have not run.
    Before(usize),
    /// The same, if they have.
    AfterOthers(usize),
    End,
}

pub struct Timeline<'a> {
    pub cluster: &'a Cluster<'a>,
    pub changes: &'a [Change<'a>],
    /// By kind, and then for each group. One is filled when it is first asked for.
    by_kind: FxHashMap<&'a str, Vec<KindHistory<'a>>>,
    /// The CRDs of all inputs, by name.
    definitions: FxHashMap<&'a str, Entry<'a>>,
    failure: OnceLock<Error>,
}

struct KindHistory<'a> {
    group: &'a str,
    changes: Vec<usize>,
    by_namespace: OnceLock<BTreeMap<&'a str, BTreeMap<&'a str, History<'a>>>>,
}

#[derive(Default)]
struct History<'a> {
    live: Option<Entry<'a>>,
    /// The index of each change, and what it leaves.
    changes: Vec<(usize, Option<Entry<'a>>)>,
}

/// One version of an object.
pub struct Entry<'a> {
    pub kind: &'a str,
    pub namespace: &'a str,
    pub name: &'a str,
    pub origin: &'a Origin,
    /// The index of the change that wrote it.
    pub change: Option<usize>,
    document: Option<&'a Document>,
    tree: OnceLock<Box<Value>>,
    compiled: OnceLock<Box<dyn Any + Send + Sync>>,
}

pub enum Found<'t, 'a> {
    Present(&'t Entry<'a>),
    /// With the index of the change that deleted it, if one did.
    Absent(Option<usize>),
    NotCovered,
}

impl<'a> Entry<'a> {
    fn of_document(document: &'a Document) -> Self {
        let (kind, namespace, name) = (document.kind(), document.namespace(), document.name());
        let (tree, compiled) = Default::default();
        Self {
            kind,
            namespace,
            name,
            origin: document.origin(),
            change: None,
            document: Some(document),
            tree,
            compiled,
        }
    }

    fn of_change(index: usize, change: &'a Change) -> Self {
        let (ResourceId { kind, namespace, name, .. }, (tree, compiled)) = (change.id, Default::default());
        Self { kind, namespace, name, origin: change.origin, change: Some(index), document: None, tree, compiled }
    }

    pub fn owner_kinds(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.document.into_iter().flat_map(Document::owners).map(|owner| &*owner.kind)
    }

    /// Whether a controller made it.
    pub fn is_owned(&self) -> bool {
        self.owner_kinds().next().is_some()
    }
}

/// `LimitRange team (live.yaml:40)`
impl fmt::Display for Entry<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} ({})", self.kind, self.name, self.origin)
    }
}

impl<'a> Timeline<'a> {
    pub fn new(cluster: &'a Cluster<'a>, changes: &'a [Change<'a>]) -> Self {
        let mut by_kind: FxHashMap<&str, Vec<KindHistory>> = FxHashMap::default();
        let live = cluster.live_kinds().map(|(group, kind)| (group, kind, None));
        let changed =
            changes.iter().zip(0..).map(|(it, index)| (it.id.group.as_str(), it.id.kind.as_str(), Some(index)));
        for (group, kind, change) in live.chain(changed) {
            let of_kind = by_kind.entry(kind).or_default();
            let place = of_kind.iter().position(|kind_history| kind_history.group == group).unwrap_or_else(|| {
                of_kind.push(KindHistory { group, changes: Vec::new(), by_namespace: OnceLock::new() });
                of_kind.len() - 1
            });
            of_kind[place].changes.extend(change);
        }
        let definitions = cluster.definitions().iter().map(|crd| (crd.name(), Entry::of_document(crd))).collect();
        Self { cluster, changes, by_kind, definitions, failure: OnceLock::new() }
    }

    pub fn at(&self, moment: Moment) -> View<'_, 'a> {
        View { timeline: self, moment }
    }

    /// Every group and kind that has an object at some moment.
    pub fn kinds(&self) -> Vec<(&'a str, &'a str)> {
        let kinds = self
            .by_kind
            .iter()
            .flat_map(|(kind, by_kind)| by_kind.iter().map(|kind_history| (kind_history.group, *kind)));
        let mut kinds: Vec<_> = kinds.collect();
        kinds.sort_unstable();
        kinds
    }

    /// Every version of the objects of a kind, the live one first.
    pub fn versions(&self, group: &str, kind: &str, namespace: Option<&str>) -> impl Iterator<Item = &Entry<'a>> {
        self.histories(group, kind, namespace)
            .flat_map(|history| history.live.iter().chain(history.changes.iter().flat_map(|(_, left)| left)))
    }

    /// The index of the last change to a live object.
    pub fn change_to(&self, live: &Entry) -> Option<usize> {
        let history = self.namespaces(live.document?.group(), live.kind)?.get(live.namespace)?.get(live.name)?;
        history.changes.last().map(|(index, _)| *index)
    }

    /// The CRD of a kind: Git's, or else that of `--crd`, or else the dump's.
    pub fn definition(&self, group: &str, kind: &str) -> Option<&Entry<'a>> {
        if let Some(schema) = self.cluster.registry.versions(group, kind).first() {
            return self.definitions.get(format!("{}.{group}", schema.plural).as_str()).filter(|_| schema.custom);
        }
        let in_group = |crd: &&Entry| crd.name.split_once('.').is_some_and(|(_, own)| own == group);
        self.definitions.values().filter(in_group).find(|crd| self.value(crd).text(&["spec", "names", "kind"]) == kind)
    }

    /// The name of a kind in URLs, rules and quotas. Without its CRD, that is how such names are usually made.
    pub fn plural(&self, group: &str, kind: &str) -> String {
        if let Some(schema) = self.cluster.registry.versions(group, kind).first() {
            return schema.plural.clone();
        }
        let (defined, lower) =
            (self.definition(group, kind).and_then(|crd| crd.name.split_once('.')), kind.to_lowercase());
        match (defined, lower.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u']))) {
            (Some((plural, _)), _) => plural.to_owned(),
            (_, Some(stem)) => format!("{stem}ies"),
            _ if lower.ends_with(['s', 'x']) => format!("{lower}es"),
            _ => format!("{lower}s"),
        }
    }

    /// The object, built anew. For one that is read once.
    pub fn parse(&self, entry: &Entry) -> Value {
        match (entry.document, entry.change) {
            (Some(document), _) => self.parse_document(document),
            (_, change) => change.map(|index| self.changes[index].object()).unwrap_or_default(),
        }
    }

    /// The object, kept for the next reader.
    pub fn value<'e>(&self, entry: &'e Entry) -> &'e Value {
        entry.tree.get_or_init(|| self.parse(entry).into())
    }

    /// What `compile` makes of the object, kept for the next reader. Each kind has one such form.
    pub fn compiled<'e, T: Any + Send + Sync>(&self, entry: &'e Entry, compile: fn(&Value) -> T) -> &'e T {
        let compiled = entry.compiled.get_or_init(|| Box::new(compile(self.value(entry))));
        compiled.downcast_ref().expect("a kind is compiled into one type")
    }

    /// A document that cannot be read counts as empty, and fails the run at [`Self::finish`].
    pub fn parse_document(&self, document: &Document) -> Value {
        let mut object = document.parse().unwrap_or_else(|error| {
            self.failure.get_or_init(|| error);
            Value::Null
        });
        object.remove_at(&["metadata", "managedFields"]);
        if !document.id().is_crd() {
            normalize(&mut object, &self.cluster.registry);
        }
        object
    }

    pub fn finish(&self) -> Result<()> {
        self.failure.get().cloned().map_or(Ok(()), Err)
    }

    fn namespaces(&self, group: &str, kind: &str) -> Option<&BTreeMap<&'a str, BTreeMap<&'a str, History<'a>>>> {
        let kind_history = self.by_kind.get(kind)?.iter().find(|kind_history| kind_history.group == group)?;
        Some(kind_history.by_namespace.get_or_init(|| {
            let mut all: BTreeMap<_, BTreeMap<_, History>> = BTreeMap::new();
            for live in self.cluster.dump.into_iter().flat_map(|dump| dump.of_kind(group, kind)) {
                let history = all.entry(live.namespace()).or_default().entry(live.name()).or_default();
                history.live = Some(Entry::of_document(live));
            }
            for &index in &kind_history.changes {
                let change = &self.changes[index];
                let history = all.entry(change.id.namespace.as_str()).or_default().entry(change.id.name.as_str());
                history.or_default().changes.push((index, change.stored.map(|_| Entry::of_change(index, change))));
            }
            all
        }))
    }

    fn histories(
        &self,
        group: &str,
        kind: &str,
        namespace: Option<&str>,
    ) -> impl Iterator<Item = &History<'a>> + use<'_, 'a> {
        let all = self.namespaces(group, kind);
        let one = namespace.and_then(|namespace| all?.get(namespace));
        let every = all.filter(|_| namespace.is_none()).into_iter().flat_map(BTreeMap::values);
        one.into_iter().chain(every).flat_map(BTreeMap::values)
    }
}

#[derive(Clone, Copy)]
pub struct View<'t, 'a> {
    pub timeline: &'t Timeline<'a>,
    moment: Moment,
}

impl<'t, 'a> View<'t, 'a> {
    pub fn find(self, group: &str, kind: &str, namespace: &str, name: &str) -> Found<'t, 'a> {
        let history = self.timeline.namespaces(group, kind).and_then(|all| all.get(namespace)?.get(name));
        match history.map(|history| self.state(history)) {
            Some((Some(entry), _)) => Found::Present(entry),
            Some((None, deleted_by @ Some(_))) => Found::Absent(deleted_by),
            _ if self.would_show(&ResourceId::new(group, kind, namespace, name)) => Found::Absent(None),
            _ => Found::NotCovered,
        }
    }

    pub fn get(self, group: &str, kind: &str, namespace: &str, name: &str) -> Option<&'t Entry<'a>> {
        self.state(self.timeline.namespaces(group, kind)?.get(namespace)?.get(name)?).0
    }

    /// By namespace and name. `None` is every namespace.
    pub fn list(
        self,
        group: &str,
        kind: &str,
        namespace: Option<&str>,
    ) -> impl Iterator<Item = &'t Entry<'a>> + use<'t, 'a> {
        self.timeline.histories(group, kind, namespace).filter_map(move |history| self.state(history).0)
    }

    /// Whether [`Self::list`] gives all that there are.
    pub fn covers(self, group: &str, kind: &str, namespace: &str) -> bool {
        self.would_show(&ResourceId::new(group, kind, namespace, ""))
    }

    pub fn value(self, entry: &'t Entry<'a>) -> &'t Value {
        self.timeline.value(entry)
    }

    /// A Namespace that is known not to exist holds nothing.
    fn would_show(self, id: &ResourceId) -> bool {
        let is_absent = |id: &ResourceId| matches!(self.timeline.cluster.lookup(id), Presence::Absent);
        is_absent(id) || (!id.namespace.is_empty() && is_absent(&ResourceId::new("", "Namespace", "", &id.namespace)))
    }

    /// The object now, and the last change that was made to it.
    fn state(self, history: &'t History<'a>) -> (Option<&'t Entry<'a>>, Option<usize>) {
        let mut made = history.changes.iter().filter(|(index, _)| self.includes(*index));
        // What one sync prunes and another writes has moved, and stays.
        let last = made.clone().rfind(|(_, left)| left.is_some()).or_else(|| made.next());
        last.map_or((history.live.as_ref(), None), |(index, left)| (left.as_ref(), Some(*index)))
    }

    fn includes(self, index: usize) -> bool {
        let changes = self.timeline.changes;
        let other = &changes[index];
        match self.moment {
            Moment::Live => false,
            Moment::End => true,
            Moment::Before(own) | Moment::AfterOthers(own) if changes[own].sync == other.sync => index < own,
            Moment::AfterOthers(_) => true,
            // Nothing can be written into a Namespace before another sync has made it.
            Moment::Before(_) => other.live.is_none() && other.id.is("", "Namespace"),
        }
    }
}
