//! A folder that Argo CD syncs, as `--argocd-cm` says, through an Application that the files do not show.

use std::sync::Arc;

use serde_json::Value;

use super::Installation;
use crate::deploy::{Pair, UnitPolicy, WritePolicy, kubectl};
use crate::diff::ignore::Rule;
use crate::object::{Destination, FieldPath, ResourceId, Result, Warning};
use crate::source::Document;

pub struct Folder<'a> {
    pub folder: kubectl::Folder<'a>,
    pub installation: Arc<Installation<'a>>,
}

impl UnitPolicy for Folder<'_> {
    fn exclusion(&self, id: &ResourceId) -> Option<Warning> {
        self.installation.exclusion(id, Destination::OWN_SERVER)
    }

    fn prunes(&self, is_in_git: &dyn Fn(&ResourceId) -> bool) -> Result<Vec<ResourceId>> {
        self.folder.prunes(is_in_git)
    }

    fn owner_of<'d>(&self, live: &'d Document) -> Option<&'d str> {
        self.folder.owner_of(live)
    }

    fn is_tracking_field(&self, path: &FieldPath) -> bool {
        self.folder.is_tracking_field(path)
    }

    fn write_policy(&self, id: &ResourceId, git: Option<&Document>, live: Option<&Document>) -> WritePolicy {
        self.installation.complete(self.folder.write_policy(id, git, live), id, live)
    }

    fn prepare(&self, id: &ResourceId, manifest: &mut Value, live: Option<&Value>) -> Vec<Rule> {
        let mut rules = self.folder.prepare(id, manifest, live);
        rules.extend(self.installation.aggregation_rule(id, manifest, live));
        rules
    }

    fn order_warnings(&self, pair: &Pair) -> Vec<Warning> {
        self.folder.order_warnings(pair)
    }

    fn counts_missing(&self) -> bool {
        self.folder.counts_missing()
    }
}
