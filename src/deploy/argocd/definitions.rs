//! The Applications that some manifests define, themselves or through ApplicationSets.

use std::sync::Arc;

use serde_json::Value;

use super::application::USUAL_NAMESPACE;
use super::appset::{self, Generated, Surroundings};
use super::child::drop_unsent_nulls;
use super::{Application, NEWEST_RELEASE, Settings};
use crate::cluster::ClusterSecret;
use crate::deploy::Loader;
use crate::object::{ARGO_GROUP, Code, Destination, Error, Object, Origin, Release, ResourceId, Result, object_at};
use crate::source::Document;
use crate::source::tree::Tree;

/// Which Application it is.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    pub name: String,
    pub namespace: String,
    /// The one that it deploys to. Where each cluster has an Argo CD of its own, names repeat.
    pub cluster: String,
    /// Whether it only stands for an ApplicationSet that could not be expanded.
    pub is_set: bool,
}

pub struct Discovered {
    pub key: Key,
    pub application: Application,
    /// Why it cannot be rendered.
    pub failure: Option<Error>,
}

/// Whether Argo CD runs in `namespace`. Where nothing says where it does, the name must tell.
pub fn is_home(namespace: &str, settings: &Settings) -> bool {
    let seems_home = || ["argo", "gitops"].iter().any(|word| namespace.contains(word));
    namespace.is_empty() || settings.namespace().map_or_else(seems_home, |home| home == namespace)
}

/// `parent` rendered `documents`, and `roots` are those of `--app`.
pub fn read(
    documents: &[Document],
    parent: Option<&Application>,
    roots: &[Document],
    revision: Option<&str>,
    loader: &Loader,
) -> Result<Vec<Discovered>> {
    // One with only a `generateName` is a hook that comes and goes.
    let defines = |document: &&Document| {
        ["Application", "ApplicationSet"].iter().any(|kind| document.is(ARGO_GROUP, kind))
            && (parent.is_none() || !document.name().is_empty())
    };
    let parse = |document: &Document| Ok((document.parse()?, document.origin().clone()));
    let objects: Vec<(Value, Origin)> = documents.iter().filter(defines).map(parse).collect::<Result<_>>()?;
    if objects.is_empty() {
        return Ok(Vec::new());
    }
    loader.repos.learn_urls(objects.iter().map(|(object, _)| &object["spec"]), revision, &loader.notes);

    let mut definitions = Vec::new();
    for (mut object, origin) in objects {
        parent.into_iter().for_each(|parent| drop_unsent_nulls(&mut object, parent));
        let finder = Finder { loader, parent, roots, revision, origin };
        if object.kind() == "Application" {
            definitions.push(finder.define(object)?);
        } else {
            definitions.extend(finder.expand(object)?);
        }
        appset::check_count(definitions.len(), loader.reader.limits())?;
    }
    Ok(definitions)
}

/// Where an Application or ApplicationSet was found.
struct Finder<'a> {
    loader: &'a Loader<'a>,
    parent: Option<&'a Application>,
    roots: &'a [Document],
    revision: Option<&'a str>,
    origin: Origin,
}

impl Finder<'_> {
    fn define(&self, mut object: Value) -> Result<Discovered> {
        if let Some(parent) = self.parent.filter(|parent| !parent.destination.namespace.is_empty())
            && object.namespace().is_empty()
            && let Some(metadata) = object_at(&mut object, &["metadata"])
        {
            metadata.insert("namespace".to_owned(), parent.destination.namespace.as_str().into());
        }
        let mut application = Application::parse(object, self.origin.clone())?;
        // An Application that is deployed to another cluster belongs to the Argo CD there.
        let is_own = |destination: &Destination| self.loader.dumps.server_of(destination) == Destination::OWN_SERVER;
        if let Some(parent) =
            self.parent.filter(|parent| !is_own(&parent.destination) && is_own(&application.destination))
        {
            let namespace = application.destination.namespace;
            application.destination = Destination { namespace, ..parent.destination.clone() };
        }
        let ResourceId { name, namespace, .. } = application.id(self.loader.settings);
        let cluster = self.loader.dumps.server_of(&application.destination).to_owned();
        let key = Key { name, namespace, cluster, is_set: false };
        Ok(Discovered { key, failure: application.fault.clone(), application })
    }

    fn expand(&self, set: Value) -> Result<Vec<Discovered>> {
        let Generated { applications, failure } = appset::generate(&set, self, self.loader.reader.limits())
            .unwrap_or_else(|error| Generated { failure: Some(error), ..Generated::default() });
        let mut found = applications.into_iter().map(|it| self.define(it)).collect::<Result<Vec<_>>>()?;
        if let Some(error) = failure {
            let failure = error.within(format!("ApplicationSet {}", set.name())).or_at(&self.origin);
            let Discovered { key, application, .. } = self.define(set)?;
            let application = Application { fault: None, ..application };
            found.push(Discovered { key: Key { is_set: true, ..key }, application, failure: Some(failure) });
        } else if found.is_empty() {
            let message = format!("the ApplicationSet {} generates no Application", set.name());
            self.loader.notes.add(Code::NoApplications.warn(message).at(&self.origin));
        }
        Ok(found)
    }
}

impl Surroundings for Finder<'_> {
    fn repository(&self, url: &str, revision: &str) -> Result<Arc<Tree>> {
        Ok(self.loader.open(url, revision.into(), self.revision)?.tree)
    }

    fn release(&self) -> Release {
        self.loader.request.argocd_release.unwrap_or(NEWEST_RELEASE)
    }

    fn made_by(&self, set: &Value) -> Result<Vec<Value>> {
        let of_parent = self.parent.map(|parent| parent.destination.namespace.as_str());
        let namespaces = [Some(set.namespace()), of_parent, self.loader.settings.namespace()];
        let namespace = namespaces.into_iter().flatten().find(|name| !name.is_empty()).unwrap_or(USUAL_NAMESPACE);
        let applications = appset::in_dump(set, namespace, self.loader.dumps.own())?;
        let message = format!(
            "the ApplicationSet {} has a generator that needs a server, so its Applications were taken from the dump and may be out of date",
            set.name()
        );
        self.loader.notes.add(Code::ApplicationsFromDump.warn(message).at(&self.origin));
        Ok(applications)
    }

    fn clusters(&self, set: &Value, is_selective: bool) -> Result<Vec<ClusterSecret>> {
        let dumped = self.loader.dumps.own().into_iter().flat_map(|dump| dump.of_kind("", "Secret"));
        let settings = self.loader.settings;
        let counts = |secret: &&Document| {
            is_home(secret.namespace(), settings)
                || (settings.namespace().is_none() && secret.namespace() == set.namespace())
        };
        let clusters = ClusterSecret::all_among(dumped.chain(self.roots).filter(counts))?;
        if clusters.is_empty() {
            let fix = "give Argo CD's cluster Secrets with --app or --live";
            if is_selective {
                return Err(Error::new(format!("its selector has no clusters to choose from; {fix}")));
            }
            let message = format!("a cluster generator finds only {}; {fix}", Destination::OWN_NAME);
            self.loader.notes.add(Code::NoClusterSecrets.warn(message).at(&self.origin));
        }
        Ok(clusters)
    }
}
