//! How helm-controller syncs one HelmRelease: a Helm upgrade, and drift detection between upgrades.

use std::sync::Arc;

use jiff::Timestamp;
use serde_json::{Value, json};

use super::chart::{ChartFacts, is_from_crds, release_name};
use super::ignore::IgnoreRules;
use super::manifest::Manifest;
use super::{HELM_GROUP, Reconciler, has_switch, is_owned, stamp};
use crate::deploy::helm::{Release, ReleaseId, Upgrade};
use crate::deploy::{Gatekeeping, HealthRole, ImplicitWrite, MissingCrd, OnConflict, Pair, Treatment};
use crate::deploy::{UnitPolicy, WritePolicy, wording};
use crate::diff::ignore::Rule;
use crate::kube::apply::Mode;
use crate::object::{Action, Error, FieldPath, Lookup, Object, ResourceId, Result, Warning, hidden};
use crate::report::PrunePolicy;
use crate::source::Document;

const MANAGER: &str = "helm-controller";

pub struct Policy<'a> {
    reconciler: Reconciler<'a>,
    release: Release<'a>,
    /// Or why they are malformed.
    rules: Result<IgnoreRules>,
    /// The live objects of a release that it has made under another name, or that it uninstalls first.
    former: Vec<&'a Document>,
    /// The part of the spec that counts next: `install` or `upgrade`.
    action: &'static str,
}

impl<'a> Policy<'a> {
    pub(super) fn new(reconciler: Reconciler<'a>) -> Self {
        let Reconciler { unit, definition, live, cluster, .. } = &reconciler;
        let name = release_name(&definition.id, reconciler.spec());
        let id = ReleaseId { namespace: unit.destination.namespace.clone(), name };
        let dumped = cluster.dump.into_iter().flat_map(|dump| dump.documents());
        let mut former: Vec<_> = dumped.filter(|it| is_owned(*it, &definition.id)).collect();
        let is_installed =
            !unit.outlook.is_reinstalled && (!live.items(&["status", "history"]).is_empty() || !former.is_empty());
        former.retain(|it| ReleaseId::of(it).is_some_and(|own| own != id || unit.outlook.is_reinstalled));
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
        let release = Release::new(id, upgrade, unit, Arc::clone(cluster));
        let rules = IgnoreRules::of(definition, &["spec", "driftDetection", "ignore"]);
        Self { reconciler, release, rules, former, action }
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
        self.reconciler.unit.outlook.fault.as_ref().or(self.rules.as_ref().err())
    }

    fn gatekeeping(&self, _: Timestamp) -> Option<Gatekeeping> {
        self.reconciler.suspension().map(Gatekeeping::Waits)
    }

    fn prunes(&self, is_in_git: &dyn Fn(&ResourceId) -> bool) -> Result<Vec<ResourceId>> {
        let former = self.former.iter().map(|live| live.id()).filter(|id| !is_in_git(id));
        Ok(self.release.prunes(is_in_git)?.into_iter().chain(former).collect())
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
        let skips_job = id.is("batch", "Job") && options["disableWaitForJobs"] == true;
        policy.is_awaited = git.is_some() && options["disableWait"] != true && !skips_job;
        if policy.treatment == Treatment::Managed && git.is_some_and(|git| !is_from_crds(git)) {
            let is_uninstalled = self.reconciler.unit.outlook.is_reinstalled
                && policy.prune.policy != PrunePolicy::Keep
                && self.former.iter().any(|former| former.name() == id.name && former.id() == *id);
            // A server-side upgrade is never forced.
            let is_forced = options["force"] == true && policy.apply.mode != Mode::Server && live.is_some();
            (policy.force, policy.replace) = (is_uninstalled, is_uninstalled || is_forced);
            policy.refusal.take_if(|_| is_uninstalled);
        }
        policy.wording = &wording::HELM_RELEASE;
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

/// What differs from the release that `live`, its HelmRelease, has installed, so that Flux uninstalls that first.
pub fn changed_target(manifest: &Manifest, chart: Option<&ChartFacts>, live: &Value) -> Option<&'static str> {
    let (spec, id) = (manifest.revealed_spec(), &manifest.key.id);
    let last = live.items(&["status", "history"]).iter().max_by_key(|release| release["version"].as_i64())?;
    let storage = Some(spec.text(&["storageNamespace"])).filter(|it| !it.is_empty()).unwrap_or(&id.namespace);
    let chart = chart.filter(|_| spec["upgrade"]["chartNameChangeStrategy"] != "InPlaceUpdate");
    let targets = [
        ("storage namespace", live.text(&["status", "storageNamespace"]), storage),
        ("namespace", last.text(&["namespace"]), manifest.target_namespace()),
        ("name", last.text(&["name"]), &release_name(id, spec)),
        ("chart", last.text(&["chartName"]), chart.map_or("", |chart| &chart.name)),
    ];
    let is_known = |text: &str| !text.is_empty() && !hidden::occurs_in(text);
    targets.into_iter().find(|(_, old, new)| is_known(old) && is_known(new) && old != new).map(|(what, ..)| what)
}
