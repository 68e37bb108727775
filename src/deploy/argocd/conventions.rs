//! What Argo CD's annotations and tracking metadata say about a resource, with or without an Application.

use std::sync::Arc;

use super::application::APPLICATION;
use super::hook::{is_skipped, sync_wave};
use super::sync_options::ignores_extraneous;
use super::tracking::Tracking;
use super::{Settings, SyncOptions, TrackingMethod, hook_of};
use crate::deploy;
use crate::deploy::{HealthRole, MissingCrd, OnConflict, Treatment, WritePolicy};
use crate::diff::ignore::Rule;
pub use crate::health::NEWEST_RELEASE;
use crate::kube::apply::{ARGO_CD, ApplyOptions, Migration, Mode};
use crate::object::{ARGO_GROUP, Object, Release, ResourceId, Result};
use crate::report::{DeletePolicy, Prune};
use crate::source::Document;

/// The last release in which one missing resource made its Application Missing.
const LAST_TO_COUNT_MISSING: Release = Release(3, 3);
const IGNORE_HEALTH: &str = "argocd.argoproj.io/ignore-healthcheck";

/// What the user says about their Argo CD.
#[derive(Clone, Copy)]
pub struct Options {
    /// `None`: what argocd-cm says, else the default of the release.
    pub tracking: Option<TrackingMethod>,
    pub release: Release,
}

impl Default for Options {
    fn default() -> Self {
        Self { tracking: None, release: NEWEST_RELEASE }
    }
}

pub struct Conventions<'a> {
    pub tracking: Tracking,
    pub options: &'a deploy::Options,
    /// Those of the command line.
    rules: Vec<Arc<Rule>>,
}

impl<'a> Conventions<'a> {
    pub fn new(options: &'a deploy::Options, settings: &Settings) -> Result<Self> {
        let tracking = Tracking::new(options.argocd.tracking, settings, options.argocd.release)?;
        Ok(Self { tracking, options, rules: options.ignore.iter().cloned().map(Arc::new).collect() })
    }

    pub fn counts_missing(&self) -> bool {
        self.options.argocd.release <= LAST_TO_COUNT_MISSING
    }

    /// `inherited` are the sync options of the resource's Application.
    pub fn write_policy(
        &self,
        inherited: SyncOptions,
        id: &ResourceId,
        git: Option<&Document>,
        live: Option<&Document>,
    ) -> WritePolicy {
        let Some(document) = git.or(live) else { return WritePolicy::default() };
        let own = inherited.for_resource(document);
        // Argo CD also honours Replace and Force where only the live object has them.
        let SyncOptions { replace, force, .. } = live.map_or(own, |live| own.for_resource(live));
        let treatment = git.map_or(Treatment::Managed, treatment_of);
        WritePolicy {
            is_deleted_first: matches!(&treatment, Treatment::Hook(hook) if hook.delete_policies.contains(&DeletePolicy::BeforeHookCreation)),
            health: if treatment == Treatment::Managed { health_role(id, live) } else { HealthRole::Exempt },
            treatment,
            wave: sync_wave(document),
            apply: self.apply_options(own),
            replace,
            // Deleting one of these would take all that is in it along, so a replace only updates them.
            force: force && !(replace && (id.is_crd() || id.is("", "Namespace"))),
            only_if_out_of_sync: own.apply_out_of_sync_only,
            missing_crd: if own.skip_dry_run_on_missing_resource {
                MissingCrd::Tolerated
            } else {
                MissingCrd::Rejected
            },
            prune: Prune { policy: own.prune, ignore_extraneous: ignores_extraneous(document), kept_by: None },
            prune_last: own.prune_last,
            rules: Rule::matching(&self.rules, id).collect(),
            respect_ignore_differences: own.respect_ignore_differences,
            on_conflict: OnConflict::Force,
            ..WritePolicy::default()
        }
    }

    fn apply_options(&self, options: SyncOptions) -> ApplyOptions {
        // Only Argo CD reads the option, so it is the one that applies.
        let argo_applies = options.server_side == Some(true);
        ApplyOptions {
            previous: None,
            mode: match (self.options.mode, options.server_side) {
                (Mode::Auto, Some(true)) => Mode::Server,
                (Mode::Auto, Some(false)) => Mode::Client,
                (chosen, _) => chosen,
            },
            field_manager: self.options.field_manager.clone().or(argo_applies.then(|| ARGO_CD.to_owned())),
            // Switching Argo CD's migration off leaves that of the kubectl inside it.
            migration: if argo_applies && !options.skip_migration {
                Migration::BeforeApply
            } else {
                Migration::AfterApply
            },
            migrated_manager: None,
            drop_unknown_fields: options.skip_validation,
        }
    }
}

fn treatment_of(object: &Document) -> Treatment {
    if is_skipped(object) { Treatment::Skipped } else { hook_of(object).map_or(Treatment::Managed, Treatment::Hook) }
}

/// A live object that says that it is a hook has no health, whatever Git says.
fn health_role(id: &ResourceId, live: Option<&Document>) -> HealthRole {
    match live {
        Some(live) if treatment_of(live) != Treatment::Managed => HealthRole::Exempt,
        Some(live) if live.annotation(IGNORE_HEALTH) == Some("true") => HealthRole::Ignored,
        _ if id.is(ARGO_GROUP, APPLICATION) => HealthRole::ChildUnit,
        _ => HealthRole::Counted,
    }
}
