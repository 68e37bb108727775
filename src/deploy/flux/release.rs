//! How helm-controller syncs one HelmRelease: a Helm upgrade, and drift detection between upgrades.

use std::sync::Arc;

use jiff::Timestamp;
use serde_json::{Value, json};

use super::chart::{is_from_crds, release_name};
use super::ignore::IgnoreRules;
use super::{HELM_GROUP, Reconciler, has_switch, is_owned, stamp};
use crate::deploy::helm::{Release, ReleaseId, Upgrade};
use crate::deploy::{Gatekeeping, HealthRole, ImplicitWrite, MissingCrd, OnConflict, Pair, Treatment};
use crate::deploy::{UnitPolicy, WritePolicy};
use crate::diff::ignore::Rule;
use crate::object::{Action, Error, FieldPath, Lookup, Object, ResourceId, Result, Warning};
use crate::source::Document;

const MANAGER: &str = "helm-controller";

pub struct Policy<'a> {
    reconciler: Reconciler<'a>,
    release: Release<'a>,
    /// Or why they are malformed.
    rules: Result<IgnoreRules>,
    /// The part of the spec that counts next: `install` or `upgrade`.
    action: &'static str,
}

impl<'a> Policy<'a> {
    pub(super) fn new(reconciler: Reconciler<'a>) -> Self {
        let Reconciler { unit, definition, live, cluster, .. } = &reconciler;
        let mut dumped = cluster.dump.into_iter().flat_map(|dump| dump.documents());
        let is_installed =
            !live.items(&["status", "history"]).is_empty() || dumped.any(|it| is_owned(it, &definition.id));
        let action = if is_installed { "upgrade" } else { "install" };
        let options = &reconciler.spec()[action];
        let upgrade = Upgrade {
            field_manager: MANAGER.to_owned(),
            server_side: match (&options["serverSideApply"], is_installed) {
                (setting, false) => Some(*setting != false),
                (setting, true) => setting.as_str().filter(|it| *it != "auto").map(|it| it == "enabled"),
            },
            on_conflict: OnConflict::Force,
            takes_ownership: options["disableTakeOwnership"] != true,
            writes_crds: true,
            rules: Vec::new(),
        };
        let name = release_name(&definition.id, reconciler.spec());
        let id = ReleaseId { namespace: unit.destination.namespace.clone(), name };
        let release = Release::new(id, upgrade, unit, Arc::clone(cluster));
        let rules = IgnoreRules::of(definition, &["spec", "driftDetection", "ignore"]);
        Self { reconciler, release, rules, action }
    }

    fn options(&self) -> &Value {
        &self.reconciler.spec()[self.action]
    }

    /// For a CRD of the chart's `crds/`.
    fn writes_crd(&self, is_live: bool) -> bool {
        match self.options().text(&["crds"]) {
            "CreateReplace" => true,
            "Create" => !is_live,
            "" => !is_live && self.action == "install" && self.options()["skipCRDs"] != true,
            _ => false,
        }
    }
}

impl UnitPolicy for Policy<'_> {
    fn fault(&self) -> Option<&Error> {
        self.rules.as_ref().err()
    }

    fn gatekeeping(&self, _: Timestamp) -> Option<Gatekeeping> {
        self.reconciler.suspension().map(Gatekeeping::Waits)
    }

    fn prunes(&self, is_in_git: &dyn Fn(&ResourceId) -> bool) -> Result<Vec<ResourceId>> {
        self.release.prunes(is_in_git)
    }

    fn leaves_behind(&self, git: &Document, live: &Document) -> bool {
        self.release.leaves_behind(git, live)
    }

    fn is_tracking_field(&self, path: &FieldPath) -> bool {
        self.release.is_tracking_field(path)
    }

    fn write_policy(&self, id: &ResourceId, git: Option<&Document>, live: Option<&Document>) -> WritePolicy {
        let (mut policy, options) = (self.release.write_policy(id, git, live), self.options());
        let is_hook = matches!(policy.treatment, Treatment::Hook(_));
        if (is_hook && options["disableHooks"] == true)
            || (git.is_some_and(is_from_crds) && !self.writes_crd(live.is_some()))
        {
            (policy.treatment, policy.health, policy.refusal) = (Treatment::Skipped, HealthRole::Exempt, None);
        }
        let mode = self.reconciler.spec().text(&["driftDetection", "mode"]);
        let rules = self.rules.as_ref().ok().filter(|_| ["enabled", "warn"].contains(&mode)).zip(git);
        let is_exempt = git.into_iter().chain(live).any(|it| has_switch(it, HELM_GROUP, "driftDetection", "disabled"))
            || rules.is_some_and(|(rules, git)| rules.ignore_all_of(id, git));
        policy.rules.extend(rules.into_iter().flat_map(|(rules, git)| rules.rules(id, git)));
        policy.rules.extend(self.reconciler.flag_rules(id));
        policy.drift_stays = match (mode, is_exempt) {
            ("enabled", false) => None,
            ("enabled", true) => {
                Some("drift detection is off for this object, so its drift stays until the next upgrade")
            }
            _ => Some("spec.driftDetection.mode is not enabled, so the drift stays until the next upgrade"),
        };
        policy.is_awaited = git.is_some() && options["disableWait"] != true;
        policy.missing_crd = MissingCrd::Tolerated;
        self.reconciler.complete(id, git, policy)
    }

    fn prepare(&self, id: &ResourceId, manifest: &mut Value, live: Option<&Value>) -> Vec<Rule> {
        let mut manifests = self.reconciler.unit.known_manifests().iter();
        if id.is_crd() && manifests.any(|git| is_from_crds(git) && git.name() == id.name) {
            return Vec::new();
        }
        stamp(manifest, &self.reconciler.definition.id, self.reconciler.spec());
        self.release.prepare(id, manifest, live)
    }

    fn implicit_write(&self, pairs: &[Pair]) -> Option<ImplicitWrite> {
        let id = ResourceId::new("", "Namespace", "", &self.reconciler.unit.destination.namespace);
        let is_there = self.reconciler.cluster.live(&id).is_some() || pairs.iter().any(|pair| pair.id == id);
        let is_created = self.action == "install" && self.options()["createNamespace"] == true && !is_there;
        let labels = json!({"name": id.name, "kubernetes.io/metadata.name": id.name});
        let stored = json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": id.name, "labels": labels}});
        let (cause, stored) = ("spec.install.createNamespace", Some(stored.to_string()));
        is_created.then_some(ImplicitWrite { id, action: Action::Create, cause, stored })
    }

    fn rule_warnings(&self, pairs: &[Pair]) -> Vec<Warning> {
        // Helm takes all that is skipped for CRDs that were left alone.
        if self.options()["disableHooks"] == true { Vec::new() } else { self.release.rule_warnings(pairs) }
    }

    fn counts_missing(&self) -> bool {
        true
    }
}
