//! An AppProject: where its Applications may come from and go to, what they may touch, and when.

mod catalog;
mod glob;
mod window;

pub use catalog::{Catalog, Target};
use glob::Glob;
use jiff::Timestamp;
use serde_json::Value;
use window::Window;

use super::Application;
use crate::deploy::Gatekeeping;
use crate::object::{Lookup, ResourceId};

#[derive(Clone, Default)]
pub struct Project {
    pub name: String,
    /// Where it is, and so where Argo CD runs. Empty where its manifest does not say.
    namespace: String,
    repositories: Vec<Glob>,
    destinations: Vec<Place>,
    source_namespaces: Vec<Glob>,
    cluster_kinds: KindLists,
    namespaced_kinds: KindLists,
    only_own_clusters: bool,
    windows: Vec<Window>,
}

#[derive(Clone)]
struct Place {
    server: Glob,
    name: Glob,
    namespace: Glob,
}

#[derive(Clone, Default)]
struct KindLists {
    /// `None` where the project has no such list.
    allowed: Option<Vec<Kind>>,
    denied: Vec<Kind>,
}

#[derive(Clone)]
struct Kind {
    group: Glob,
    kind: Glob,
    name: Option<Glob>,
}

impl Project {
    /// Adds the lists of `spec`: first the project's own, and then those of its global projects.
    fn absorb(&mut self, spec: &Value) {
        let texts = |key| spec.items(&[key]).iter().filter_map(Value::as_str);
        self.repositories.extend(texts("sourceRepos").map(Glob::of_repository));
        self.destinations.extend(spec.items(&["destinations"]).iter().map(Place::read));
        self.cluster_kinds.absorb(spec, "clusterResource");
        self.namespaced_kinds.absorb(spec, "namespaceResource");
        self.windows.extend(spec.items(&["syncWindows"]).iter().cloned().map(Window));
    }

    /// Why Argo CD would call the Application's spec invalid.
    pub fn objection(&self, application: &Application, target: &Target) -> Option<String> {
        let (name, home) = (&self.name, &self.namespace);
        let own = application.namespace.as_str();
        if !(own.is_empty()
            || home.is_empty()
            || own == home
            || self.source_namespaces.iter().any(|it| it.matches(own)))
        {
            return Some(format!("the sourceNamespaces of the project {name} do not list the namespace {own}"));
        }
        if let Some(url) = repositories(&application.object["spec"]).find(|url| !self.permits_repository(url)) {
            return Some(format!("the sourceRepos of the project {name} do not permit {}", glob::without_user(url)));
        }
        let destination = &application.destination;
        (!self.permits_place(target, &destination.namespace)).then(|| {
            let namespace = &destination.namespace;
            format!("the destinations of the project {name} do not permit the namespace {namespace:?} on {destination}")
        })
    }

    /// Why Argo CD would neither see nor write the resource. `id` has a namespace if its kind has.
    pub fn denial(&self, id: &ResourceId, target: &Target) -> Option<String> {
        let name = &self.name;
        if let Some(list) = self.excluding_list(id) {
            return Some(format!("is not permitted by the {list} of the project {name}"));
        }
        (!id.namespace.is_empty() && !self.permits_place(target, &id.namespace)).then(|| {
            format!("is in the namespace {}, which the destinations of the project {name} do not permit", id.namespace)
        })
    }

    /// The list that keeps out the resource's kind.
    pub fn excluding_list(&self, id: &ResourceId) -> Option<&'static str> {
        let lists = |kinds: &[Kind]| kinds.iter().any(|kind| kind.names(id));
        let (cluster, namespaced) = (&self.cluster_kinds, &self.namespaced_kinds);
        match id.namespace.is_empty() {
            true if !cluster.allowed.as_deref().is_some_and(lists) => Some("clusterResourceWhitelist"),
            true => lists(&cluster.denied).then_some("clusterResourceBlacklist"),
            false if !namespaced.allowed.as_deref().is_none_or(lists) => Some("namespaceResourceWhitelist"),
            false => lists(&namespaced.denied).then_some("namespaceResourceBlacklist"),
        }
    }

    /// What its sync windows say to a sync that starts at `now`.
    pub fn gatekeeping(&self, application: &Application, now: Timestamp) -> Option<Gatekeeping> {
        window::gatekeeping(&self.windows, application, &self.name, now)
    }

    /// A denial that the URL escapes also counts as a permission.
    fn permits_repository(&self, url: &str) -> bool {
        let url = glob::normalized_url(url);
        let mut patterns = self.repositories.iter();
        patterns.clone().any(|it| it.matches(&url)) && patterns.all(|it| !it.is_denial || it.matches(&url))
    }

    fn permits_place(&self, target: &Target, namespace: &str) -> bool {
        let verdicts = || self.destinations.iter().filter_map(|place| place.verdict(target, namespace));
        let is_own = target.project.as_ref().is_none_or(|project| *project == self.name);
        verdicts().next().is_some() && verdicts().all(|permits| permits) && (is_own || !self.only_own_clusters)
    }
}

impl Place {
    fn read(entry: &Value) -> Self {
        let glob = |key| Glob::negatable(entry.text(&[key]));
        Self { server: glob("server"), name: glob("name"), namespace: glob("namespace") }
    }

    /// Whether it permits or denies the namespace on that cluster. `None` where it says nothing.
    fn verdict(&self, target: &Target, namespace: &str) -> Option<bool> {
        // What the files do not say of the cluster may be anything, so it could permit, and cannot deny.
        let fits =
            |glob: &Glob, text: &Option<String>| text.as_ref().map(|text| !text.is_empty() && glob.matches(text));
        let (name, server) = (fits(&self.name, &target.name), fits(&self.server, &target.server));
        let could_fit = name.unwrap_or(!self.name.is_empty()) || server.unwrap_or(!self.server.is_empty());
        let has_namespace = self.namespace.matches(namespace);
        let is_denied = (self.name.is_denial && name == Some(false))
            || (self.server.is_denial && server == Some(false) && has_namespace)
            || (self.namespace.is_denial && !has_namespace && server.unwrap_or(self.server.is_any()));
        if could_fit && has_namespace { Some(true) } else { is_denied.then_some(false) }
    }
}

impl KindLists {
    fn absorb(&mut self, spec: &Value, stem: &str) {
        let list = |suffix| spec.at(&[&format!("{stem}{suffix}")])?.as_array().map(|it| it.iter().map(Kind::read));
        if let Some(allowed) = list("Whitelist") {
            self.allowed.get_or_insert_default().extend(allowed);
        }
        self.denied.extend(list("Blacklist").into_iter().flatten());
    }
}

impl Kind {
    fn read(entry: &Value) -> Self {
        let name = Some(entry.text(&["name"])).filter(|name| !name.is_empty()).map(Glob::new);
        Self { group: Glob::new(entry.text(&["group"])), kind: Glob::new(entry.text(&["kind"])), name }
    }

    fn names(&self, id: &ResourceId) -> bool {
        let has_name = !id.namespace.is_empty() || self.name.as_ref().is_none_or(|name| name.matches(&id.name));
        self.kind.matches(&id.kind) && self.group.matches(&id.group) && has_name
    }
}

fn repositories(spec: &Value) -> impl Iterator<Item = &str> {
    let sources = match (spec.at(&["sourceHydrator", "drySource"]), spec.items(&["sources"])) {
        (Some(dry), _) => std::slice::from_ref(dry),
        (None, []) => spec.at(&["source"]).map_or(&[][..], std::slice::from_ref),
        (None, several) => several,
    };
    sources.iter().map(|source| source.text(&["repoURL"]))
}
