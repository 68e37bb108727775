//! Applications that the change under review removes.

use rustc_hash::FxHashSet;

use super::{Revisions, Target};
use crate::argocd::{Application, RESOURCES_FINALIZER};
use crate::object::{Code, Lookup, words};

impl Revisions {
    /// Warns of each removed Application. One whose deletion cascades stays in the head with no manifests,
    /// so that all that it tracks shows as a prune.
    pub fn note_removed_applications(&mut self) {
        // Behind a failed render, an Application that seems gone may only be unseen.
        if self.head.targets.iter().any(|target| target.manifests.is_err() && !target.is_untouched) {
            return;
        }
        let names = self.head.targets.iter().filter_map(|target| Some(target.application.as_ref()?.name.clone()));
        let remaining: FxHashSet<_> = names.collect();
        for target in &self.base.targets {
            let Some(application) = target.application.as_ref().filter(|app| !remaining.contains(&app.name)) else {
                continue;
            };
            let resources =
                target.manifests.as_ref().map_or("resources".to_owned(), |all| words::count(all.len(), "resource"));
            let fate = if cascades(application) {
                self.head.destinations.push(application.destination.clone());
                let application = Some(application.clone());
                self.head.targets.push(Target {
                    application,
                    parent: None,
                    manifests: Ok(Vec::new()),
                    is_untouched: false,
                });
                format!("deleting it deletes its {resources}")
            } else {
                format!("it has no {RESOURCES_FINALIZER} in Git, so its {resources} would stay in the cluster")
            };
            self.head.warnings.push(
                Code::ApplicationRemoved
                    .warn(format!("this change removes the Application {}; {fate}", application.name)),
            );
        }
    }
}

fn cascades(application: &Application) -> bool {
    let finalizers = application.object.items(&["metadata", "finalizers"]);
    finalizers
        .iter()
        .filter_map(|finalizer| finalizer.as_str())
        .any(|finalizer| finalizer.starts_with(RESOURCES_FINALIZER))
}
