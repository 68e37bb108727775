//! The projects and clusters that one Argo CD knows, from Git and from the dump. Git's version of an object counts.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Glob, Place, Project};
use crate::cluster::{Cluster, ClusterSecret, Dumps, Presence};
use crate::deploy::Desired;
use crate::deploy::argocd::{Application, Settings};
use crate::object::secret::{decode_text, describes_a_cluster};
use crate::object::{ARGO_GROUP, Destination, LabelSelector, Lookup, Object, ResourceId, Result, words};
use crate::source::Document;

const PROJECT: &str = "AppProject";
const SECRET_TYPE: &str = "argocd.argoproj.io/secret-type";

/// The cluster that an Application goes to. `None` is what the files do not say.
#[derive(Default)]
pub struct Target {
    pub server: Option<String>,
    pub name: Option<String>,
    /// The project that the cluster is scoped to, or empty.
    pub project: Option<String>,
}

/// Or why the Application that names it is invalid. `None` where the files do not show it.
type Found = Option<Result<Arc<Project>, String>>;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct GlobalProject {
    project_name: String,
    #[serde(default)]
    label_selector: LabelSelector,
}

pub struct Catalog<'a> {
    dumps: &'a Dumps,
    /// By name. Of several with one name, the later counts.
    projects: FxHashMap<&'a str, Vec<&'a Document>>,
    globals: Vec<GlobalProject>,
    clusters: Vec<ClusterSecret>,
    /// The dump holds a cluster Secret, and so all of them.
    lists_clusters: bool,
    /// The project and the URL of each repository that is scoped to one. A snapshot conceals both.
    repositories: Vec<(Option<String>, Option<String>)>,
    /// By Argo CD's namespace and the project's name.
    found: Mutex<FxHashMap<(String, String), Found>>,
}

impl<'a> Catalog<'a> {
    pub fn new(desired: &'a Desired, dumps: &'a Dumps, settings: &Settings) -> Result<Self> {
        let dumped = |group, kind| dumps.own().into_iter().flat_map(move |dump| dump.of_kind(group, kind));
        let at_home = desired.units.iter().filter(|unit| dumps.server_of(&unit.destination) == Destination::OWN_SERVER);
        let in_git = desired.beside.iter().chain(at_home.flat_map(|unit| unit.known_manifests()));
        let (mut projects, mut secrets) = (FxHashMap::<_, Vec<_>>::default(), BTreeMap::new());
        for document in dumped(ARGO_GROUP, PROJECT).chain(dumped("", "Secret")).chain(in_git) {
            if document.is(ARGO_GROUP, PROJECT) {
                projects.entry(document.name()).or_default().push(document);
            } else if document.is("", "Secret") && document.label(SECRET_TYPE).is_some() {
                secrets.insert(document.name(), document);
            }
        }
        let of_type = |wanted| secrets.values().filter(move |secret| secret.label(SECRET_TYPE) == Some(wanted));
        let repositories = of_type("repository").map(|secret| secret.parse()).collect::<Result<Vec<_>>>()?;
        Ok(Self {
            dumps,
            projects,
            globals: settings.decode("globalProjects")?,
            clusters: of_type("cluster").map(|secret| ClusterSecret::read(secret)).collect::<Result<_>>()?,
            lists_clusters: dumped("", "Secret").any(describes_a_cluster),
            repositories: repositories.iter().filter_map(scoped_repository).collect(),
            found: Mutex::default(),
        })
    }

    /// The error says why Argo CD would call the destination invalid.
    pub fn target(&self, destination: &Destination) -> Result<Target, String> {
        let Destination { server, name, .. } = destination;
        let server = server.trim_end_matches('/');
        if !server.is_empty() && !name.is_empty() {
            return Err("spec.destination has both a server and a name; keep one".to_owned());
        }
        let is_meant = |it: &&ClusterSecret| {
            if name.is_empty() { it.server.trim_end_matches('/') == server } else { it.name == *name }
        };
        let known = |it: &ClusterSecret| Target {
            server: Some(it.server.trim_end_matches('/').to_owned()),
            name: Some(it.name.clone()),
            project: Some(it.project.clone()),
        };
        let given = |text: &str| (!text.is_empty()).then(|| text.to_owned());
        match self.clusters.iter().filter(is_meant).collect::<Vec<_>>()[..] {
            [first, ref others @ ..] if others.iter().all(|other| name.is_empty() || other.server == first.server) => {
                Ok(known(first))
            }
            [_, ..] => Err(format!("several clusters have the name {name:?}")),
            [] if is_meant(&&ClusterSecret::own()) => Ok(Target { project: None, ..known(&ClusterSecret::own()) }),
            [] if !self.lists_clusters || self.dumps.is_named(destination) || self.has_unread_cluster() => {
                Ok(Target { server: given(server), name: given(name), project: None })
            }
            [] => {
                let hint = words::did_you_mean(name, self.clusters.iter().map(|it| it.name.as_str()));
                Err(format!("no cluster Secret defines the destination {:?}{hint}", destination.cluster()))
            }
        }
    }

    /// One whose address is encrypted or concealed could be any.
    fn has_unread_cluster(&self) -> bool {
        self.clusters.iter().any(|cluster| !cluster.server.contains("://"))
    }

    /// The project of `application`. `home` is Argo CD's namespace, where that is more than a guess.
    pub fn project_of(&self, application: &Application, home: Option<&str>) -> Result<Found> {
        let name = Some(application.object.text(&["spec", "project"])).filter(|it| !it.is_empty()).unwrap_or("default");
        let key = (home.unwrap_or_default().to_owned(), name.to_owned());
        let mut found = self.found.lock().unwrap_or_else(PoisonError::into_inner);
        if !found.contains_key(&key) {
            let project = match self.document(name, home) {
                Some(document) => Some(Ok(Arc::new(self.assemble(document, home)?))),
                None => self.why_absent(name, home)?.map(Err),
            };
            found.insert(key.clone(), project);
        }
        Ok(found[&key].clone())
    }

    fn document(&self, name: &str, home: Option<&str>) -> Option<&'a Document> {
        let is_at_home = |it: &&&Document| it.namespace().is_empty() || home.is_none_or(|home| it.namespace() == home);
        self.projects.get(name)?.iter().rfind(is_at_home).copied()
    }

    /// A dump with no project at all may be that of a cluster which Argo CD only deploys to.
    fn why_absent(&self, name: &str, home: Option<&str>) -> Result<Option<String>> {
        let Some(dump) = self.dumps.own() else { return Ok(None) };
        let mut others = dump.of_kind(ARGO_GROUP, PROJECT).filter(|it| home.is_none_or(|home| it.namespace() == home));
        let Some(other) = others.next() else { return Ok(None) };
        let id = ResourceId::new(ARGO_GROUP, PROJECT, other.namespace(), name);
        Ok(matches!(Cluster::new(Some(dump), &[], &[])?.lookup(&id), Presence::Absent).then(|| {
            format!("the project {name:?} does not exist{}", words::did_you_mean(name, self.projects.keys().copied()))
        }))
    }

    /// With what the Secrets that are scoped to it and its global projects add.
    fn assemble(&self, document: &Document, home: Option<&str>) -> Result<Project> {
        let (object, name) = (document.parse()?, document.name());
        let spec = &object["spec"];
        let mut project = Project {
            name: name.to_owned(),
            namespace: home.unwrap_or(document.namespace()).to_owned(),
            source_namespaces: spec
                .items(&["sourceNamespaces"])
                .iter()
                .map(|it| Glob::of_namespace(it.text(&[])))
                .collect(),
            only_own_clusters: spec["permitOnlyProjectScopedClusters"] == true,
            ..Project::default()
        };
        project.absorb(spec);
        let repositories = self.repositories.iter().filter(|(owner, _)| owner.as_ref().is_none_or(|it| it == name));
        project.repositories.extend(repositories.map(|(_, url)| Glob::of_repository(url.as_deref().unwrap_or("*"))));
        let clusters = self.clusters.iter().filter(|cluster| cluster.project == name);
        project.destinations.extend(clusters.map(|it| Place::read(&json!({"server": it.server, "namespace": "*"}))));
        let applies =
            |it: &&GlobalProject| it.project_name != name && it.label_selector.matches(|key| document.label(key));
        for global in self.globals.iter().filter(applies).filter_map(|it| self.document(&it.project_name, home)) {
            project.absorb(&global.parse()?["spec"]);
        }
        Ok(project)
    }
}

fn scoped_repository(secret: &Value) -> Option<(Option<String>, Option<String>)> {
    let field = |key| match secret.at(&["stringData", key]) {
        Some(plain) => Some(plain.as_str().map(str::to_owned)),
        None => secret.at(&["data", key]).map(|encoded| decode_text(encoded.text(&[]))),
    };
    let (project, url) = (field("project")?, field("url")?.filter(|url| url.contains('.') && !url.starts_with("ENC[")));
    Some((project.filter(|_| url.is_some()), url))
}
