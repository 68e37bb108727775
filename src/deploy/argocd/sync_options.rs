//! Sync options, from an Application and from a resource's annotation.

use serde_json::Value;

use crate::object::{Lookup, Object};
use crate::report::PrunePolicy;

pub(super) const ANNOTATION: &str = "argocd.argoproj.io/sync-options";
pub(super) const COMPARE_ANNOTATION: &str = "argocd.argoproj.io/compare-options";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SyncOptions {
    /// `None` where nothing says how to apply.
    pub server_side: Option<bool>,
    pub skip_migration: bool,
    pub replace: bool,
    pub force: bool,
    pub skip_validation: bool,
    pub prune: PrunePolicy,
    pub prune_last: bool,
    pub create_namespace: bool,
    pub skip_dry_run_on_missing_resource: bool,
    pub respect_ignore_differences: bool,
    pub apply_out_of_sync_only: bool,
    pub fail_on_shared_resource: bool,
}

impl SyncOptions {
    pub fn of_application(application: &Value) -> Self {
        // Argo CD reads Force from a resource alone.
        Self { force: false, ..listed_in(application).fold(Self::default(), Self::with) }
    }

    /// These options as they hold for one resource: Git's manifest, or the live object of a prune.
    pub fn for_resource(self, object: &impl Object) -> Self {
        let opts_out = comma_separated(object, ANNOTATION).any(|option| option == "ServerSideApply=false");
        let own = comma_separated(object, ANNOTATION).fold(self, Self::with);
        Self { server_side: if opts_out { Some(false) } else { own.server_side }, ..own }
    }

    fn with(mut self, option: &str) -> Self {
        match option {
            "ServerSideApply=true" => self.server_side = Some(true),
            "ServerSideApply=false" => self.server_side = Some(false),
            "ClientSideApplyMigration=false" => self.skip_migration = true,
            "Replace=true" => self.replace = true,
            "Force=true" => self.force = true,
            "Validate=false" => self.skip_validation = true,
            "Prune=true" => self.prune = PrunePolicy::Delete,
            "Prune=confirm" => self.prune = PrunePolicy::Confirm,
            "Prune=false" => self.prune = PrunePolicy::Keep,
            "PruneLast=true" => self.prune_last = true,
            "CreateNamespace=true" => self.create_namespace = true,
            "SkipDryRunOnMissingResource=true" => self.skip_dry_run_on_missing_resource = true,
            "RespectIgnoreDifferences=true" => self.respect_ignore_differences = true,
            "ApplyOutOfSyncOnly=true" => self.apply_out_of_sync_only = true,
            "FailOnSharedResource=true" => self.fail_on_shared_resource = true,
            _ => {}
        }
        self
    }
}

/// Whether a live object asks not to make its Application OutOfSync by being absent from Git.
pub fn ignores_extraneous(live: &impl Object) -> bool {
    comma_separated(live, COMPARE_ANNOTATION).any(|option| option == "IgnoreExtraneous")
}

pub(super) fn listed_in(application: &Value) -> impl Iterator<Item = &str> {
    application.items(&["spec", "syncPolicy", "syncOptions"]).iter().filter_map(Value::as_str)
}

pub(super) fn comma_separated<'a>(object: &'a impl Object, annotation: &str) -> impl Iterator<Item = &'a str> {
    object.annotation(annotation).unwrap_or_default().split(',').map(str::trim).filter(|item| !item.is_empty())
}
