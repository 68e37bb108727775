//! What `helm upgrade` does to one release.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::hook::{hook_of, weight};
use super::record::Record;
use super::{ReleaseId, lookup};
use crate::cluster::{Cluster, Presence};
use crate::deploy::{HealthRole, OnConflict, Pair, Treatment, Unit, UnitPolicy, WritePolicy};
use crate::diff::ignore::Rule;
use crate::kube::apply::{ApplyOptions, Migration, Mode, Reason, RejectedBy, Rejection};
use crate::kube::fieldset::{Operation, Ownership};
use crate::kube::normalize::normalize;
use crate::lang::Parts;
use crate::object::{Code, FieldPath, Object, ResourceId, Result, Warning, words};
use crate::report::{DeletePolicy, Hook, Prune, PrunePolicy};
use crate::source::Document;

/// The field manager of the `helm` command.
pub const HELM: &str = "helm";

/// The options of an upgrade.
#[derive(Clone, Default)]
pub struct Upgrade {
    pub field_manager: String,
    /// `None` goes on as the release was applied last.
    pub server_side: Option<bool>,
    pub on_conflict: OnConflict,
    /// It takes over a live object that is not the release's, as under `--take-ownership`.
    pub takes_ownership: bool,
    /// It also writes the CRDs of `crds/`, which the `helm` command never does.
    pub writes_crds: bool,
    pub rules: Vec<Arc<Rule>>,
}

pub struct Release<'a> {
    id: ReleaseId,
    upgrade: Upgrade,
    is_server_side: bool,
    /// The manifests of the revision that runs now, where the dump has Helm's record of it.
    previous: Option<FxHashMap<ResourceId, Document>>,
    /// The live objects that bear its marks.
    marked: Vec<&'a Document>,
    /// Both renders of each manifest, for a chart that uses `lookup` and random values.
    renders: FxHashMap<ResourceId, [&'a Document; 2]>,
    cluster: Arc<Cluster<'a>>,
}

impl<'a> Release<'a> {
    pub fn new(id: ReleaseId, upgrade: Upgrade, unit: &'a Unit, cluster: Arc<Cluster<'a>>) -> Self {
        let identify = |manifest: &Document| cluster.identify(manifest, &id.namespace);
        let record = cluster.dump.and_then(|dump| Record::of(&id, dump));
        let live = cluster.dump.into_iter().flat_map(|dump| dump.documents());
        let marked: Vec<_> = live.filter(|live| live.owners().is_empty() && id.lacking_mark(live).is_none()).collect();
        let was_server_side = || match &record {
            Some(record) => record.is_server_side,
            None => marked.iter().find_map(|live| applied_by(&upgrade.field_manager, live)) == Some(Operation::Apply),
        };
        let is_server_side = upgrade.server_side.unwrap_or_else(was_server_side);
        let previous = record.map(|record| record.manifests.into_iter().map(|old| (identify(&old), old)).collect());
        let renders = unit.known_manifests().iter().zip(&unit.rendered_again);
        let renders = renders.filter(|(a, b)| a.id() == b.id()).map(|(a, b)| (identify(a), [a, b])).collect();
        Self { id, upgrade, is_server_side, previous, marked, renders, cluster }
    }

    /// Helm installs the CRDs of `crds/` once, and they are no part of the release.
    fn is_outside_release(&self, id: &ResourceId, git: &Document, live: Option<&Document>) -> bool {
        let is_in = |folder: &str| git.origin().file.split('/').rev().skip(1).any(|part| part == folder);
        // The output of `helm template` in a file no longer tells where a CRD came from.
        let is_unmarked = || live.is_some_and(|live| ReleaseId::of(live).is_none());
        id.is_crd() && !is_in("templates") && (is_in("crds") || is_unmarked())
    }

    fn hook_policy(&self, hook: Hook, git: &Document, live: Option<&Document>) -> WritePolicy {
        let is_in_the_way = live.is_some()
            && !hook.phases.is_empty()
            && !hook.delete_policies.contains(&DeletePolicy::BeforeHookCreation)
            && !self.is_server_side;
        let complaint = "is taken by the hook's last run; add before-hook-creation to helm.sh/hook-delete-policy";
        WritePolicy {
            refusal: is_in_the_way.then(|| Box::new(refusal(&["metadata", "name"], complaint))),
            is_deleted_first: hook.delete_policies.contains(&DeletePolicy::BeforeHookCreation),
            treatment: Treatment::Hook(hook),
            wave: weight(git),
            health: HealthRole::Exempt,
            ..WritePolicy::default()
        }
    }

    /// Helm checks only what is new to the release, so an object of the last revision may lose its marks.
    fn adoption_refusal(&self, id: &ResourceId, live: &Document) -> Option<Rejection> {
        let was_in_release = match &self.previous {
            Some(previous) => previous.contains_key(id),
            None => ReleaseId::of(live).as_ref() == Some(&self.id),
        };
        let (section, key, value) = self.id.lacking_mark(live).filter(|_| !was_in_release)?;
        let complaint = format!(
            "must be {value:?} on the live object, or Helm refuses to take it into the release; --take-ownership overrides that"
        );
        (!self.upgrade.takes_ownership).then(|| refusal(&["metadata", section, key], &complaint).early())
    }
}

impl UnitPolicy for Release<'_> {
    fn prunes(&self, is_in_git: &dyn Fn(&ResourceId) -> bool) -> Result<Vec<ResourceId>> {
        let mut ids: Vec<_> = match &self.previous {
            Some(previous) => previous.keys().filter(|id| self.cluster.live(id).is_some()).cloned().collect(),
            None => self.marked.iter().filter(|live| hook_of(**live).is_none()).map(|live| live.id()).collect(),
        };
        ids.retain(|id| !is_in_git(id));
        Ok(ids)
    }

    fn is_tracking_field(&self, path: &FieldPath) -> bool {
        path.starts_with(&["metadata", "annotations", "meta.helm.sh/release-name"])
    }

    fn write_policy(&self, id: &ResourceId, git: Option<&Document>, live: Option<&Document>) -> WritePolicy {
        let is_outside = git.is_some_and(|git| self.is_outside_release(id, git, live));
        let own = match git.and_then(|git| Some((hook_of(git)?, git))) {
            Some((hook, git)) => self.hook_policy(hook, git, live),
            None if is_outside && !self.upgrade.writes_crds => {
                WritePolicy { treatment: Treatment::Skipped, health: HealthRole::Exempt, ..WritePolicy::default() }
            }
            None => {
                let refusal = git.and(live).filter(|_| !is_outside).and_then(|live| self.adoption_refusal(id, live));
                WritePolicy { refusal: refusal.map(Box::new), ..WritePolicy::default() }
            }
        };
        let is_kept = live.is_some_and(|live| live.annotation("helm.sh/resource-policy") == Some("keep"));
        let kept = Prune {
            policy: PrunePolicy::Keep,
            ignore_extraneous: true,
            kept_by: Some("kept: helm.sh/resource-policy=keep"),
        };
        WritePolicy {
            apply: ApplyOptions {
                mode: if self.is_server_side { Mode::Server } else { Mode::Patch },
                field_manager: Some(self.upgrade.field_manager.clone()),
                migration: Migration::Never,
                // What is new to the release has nothing to remove.
                previous: self
                    .previous
                    .as_ref()
                    .zip(git)
                    .map(|(previous, git)| previous.get(id).unwrap_or(git).clone()),
                ..ApplyOptions::default()
            },
            on_conflict: self.upgrade.on_conflict,
            sends_unknown_fields: !self.is_server_side,
            prune: if is_kept { kept } else { Prune::default() },
            prune_last: true,
            rules: Rule::matching(&self.upgrade.rules, id).collect(),
            ..own
        }
    }

    fn prepare(&self, id: &ResourceId, manifest: &mut Value, live: Option<&Value>) -> Vec<Rule> {
        let is_unmarked_crd =
            id.is_crd() && live.is_some_and(|live| live.annotation("meta.helm.sh/release-name").is_none());
        if hook_of(manifest).is_none() && !is_unmarked_crd {
            self.id.stamp(manifest);
        }
        match self.renders.get(id).filter(|_| live.is_some()).map(|renders| renders.map(Document::parse)) {
            Some([Ok(first), Ok(second)]) => lookup::rules(id, &first, &second),
            _ => Vec::new(),
        }
    }

    fn rule_warnings(&self, pairs: &[Pair]) -> Vec<Warning> {
        let schemas = |crd: &Document| {
            let mut crd = crd.parse().ok()?;
            normalize(&mut crd, &self.cluster.registry);
            Some(crd["spec"]["versions"].take())
        };
        let is_stale = |pair: &&Pair| {
            let is_comparable = pair.live.is_some() || matches!(self.cluster.lookup(&pair.id), Presence::Absent);
            pair.policy.treatment == Treatment::Skipped
                && is_comparable
                && pair.git.map(schemas) != pair.live.map(schemas)
        };
        let stale: Vec<_> = pairs.iter().filter(is_stale).map(|pair| &pair.id.name).collect();
        Vec::from_iter((!stale.is_empty()).then(|| {
            Code::CrdNotUpgraded.warn(format!(
                "an upgrade leaves the CRDs of crds/ alone, and the cluster lacks the chart's {}; apply that with kubectl",
                words::some_of(&stale)
            ))
        }))
    }
}

fn refusal(path: &[&str], complaint: &str) -> Rejection {
    Rejection::new(Reason::Invalid, FieldPath::of(path), complaint).by(RejectedBy::Deployer)
}

/// How `manager` last wrote the object, if it has.
fn applied_by(manager: &str, live: &Document) -> Option<Operation> {
    const MANAGERS: Parts = Parts::Only(&[("metadata", Parts::Only(&[("managedFields", Parts::All)]))]);
    let live = live.parse_parts(MANAGERS).ok()?;
    let ownership = Ownership::of(&live);
    let own = ownership.entries().iter().filter(|entry| entry.manager == manager && entry.subresource.is_empty());
    own.max_by_key(|entry| entry.time).map(|entry| entry.operation)
}
