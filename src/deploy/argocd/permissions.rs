//! What Argo CD refuses of one Application before it asks the cluster: an invalid spec, and single resources.

use std::sync::Arc;

use jiff::Timestamp;

use super::Application;
use super::project::{Catalog, Project, Target};
use crate::cluster::{Cluster, Presence};
use crate::deploy::Gatekeeping;
use crate::kube::apply::{Reason, RejectedBy, Rejection};
use crate::object::{FieldPath, ResourceId, Result};

/// The default permits everything, as for an Application whose project the files do not show.
#[derive(Default)]
pub struct Permissions {
    project: Option<Arc<Project>>,
    target: Target,
    /// Why Argo CD neither compares nor syncs the Application.
    pub invalid_spec: Option<String>,
    /// Why `CreateNamespace=true` fails the sync.
    namespace_denial: Option<String>,
}

impl Permissions {
    /// `home` is Argo CD's namespace, where that is more than a guess.
    pub fn new(application: &Application, catalog: &Catalog, home: Option<&str>, cluster: &Cluster) -> Result<Self> {
        let (project, target) =
            match (catalog.project_of(application, home)?.transpose(), catalog.target(&application.destination)) {
                (Ok(project), Ok(target)) => (project, target),
                (Err(why), _) | (_, Err(why)) => return Ok(Self { invalid_spec: Some(why), ..Self::default() }),
            };
        let invalid_spec = project.as_ref().and_then(|project| project.objection(application, &target));
        let namespace = ResourceId::new("", "Namespace", "", &application.destination.namespace);
        let writes_namespace = |_: &String| {
            application.sync_options.create_namespace
                && (application.managed_namespace_metadata().is_some()
                    || matches!(cluster.lookup(&namespace), Presence::Absent))
        };
        let denial = project.as_ref().and_then(|project| project.denial(&namespace, &target)).filter(writes_namespace);
        let namespace_denial =
            denial.map(|why| format!("needs CreateNamespace=true to write {namespace}, which {why}"));
        Ok(Self { project, target, invalid_spec, namespace_denial })
    }

    /// Argo CD is blind to a live object that the project does not permit: it is neither compared nor pruned.
    pub fn sees(&self, id: &ResourceId) -> bool {
        self.project.as_ref().is_none_or(|project| project.denial(id, &self.target).is_none())
    }

    /// Whether the project keeps out the whole kind, for which Argo CD shows the status Unknown.
    pub fn forbids_kind(&self, id: &ResourceId) -> bool {
        self.project.as_ref().is_some_and(|project| project.excluding_list(id).is_some())
    }

    pub fn refusal(&self, id: &ResourceId) -> Option<Rejection> {
        let why = self.project.as_ref()?.denial(id, &self.target).or_else(|| self.namespace_denial.clone())?;
        Some(Rejection::new(Reason::Invalid, FieldPath::default(), &why).by(RejectedBy::Project).early())
    }

    pub fn gatekeeping(&self, application: &Application, now: Timestamp) -> Option<Gatekeeping> {
        self.project.as_ref()?.gatekeeping(application, now)
    }
}
