//! What `helm upgrade` does to one release.

use std::sync::Arc;

use jiff::Timestamp;
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::hook::{hook_of, weight};
use super::record::{History, Manifests};
use super::{ReleaseId, crds, lookup};
use crate::cluster::Cluster;
use crate::deploy::{
    Desired, Gatekeeping, HealthRole, OnConflict, Pair, Treatment, Unit, UnitPolicy, WritePolicy, wording,
};
use crate::diff::ignore::Rule;
use crate::kube::apply::{ApplyOptions, LastManifest, Migration, Mode, Reason, RejectedBy, Rejection};
use crate::kube::fieldset::{Operation, Ownership};
use crate::lang::Parts;
use crate::object::{Code, FieldPath, GroupKind, Object, ResourceId, Result, Warning};
use crate::report::{DeletePolicy, Hook, Phase, Prune, PrunePolicy};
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
    history: History,
    /// The manifests from before the change under review.
    base: Manifests,
    hooks: FxHashMap<ResourceId, &'a Document>,
    /// The kinds whose CRDs the upgrade needs and does not create.
    missing_kinds: Vec<GroupKind>,
    /// The live objects that bear its marks.
    marked: Vec<&'a Document>,
    /// Both renders of each manifest, for a chart that uses `lookup` and random values.
    renders: FxHashMap<ResourceId, [&'a Document; 2]>,
    cluster: Arc<Cluster<'a>>,
}

impl<'a> Release<'a> {
    pub fn new(id: ReleaseId, upgrade: Upgrade, unit: &'a Unit, cluster: Arc<Cluster<'a>>) -> Self {
        let identify = |manifest: &Document| cluster.identify(manifest, &id.namespace);
        let history = History::of(&id, &cluster);
        let live = cluster.dump.into_iter().flat_map(|dump| dump.documents());
        let marked: Vec<_> = live.filter(|live| live.owners().is_empty() && id.lacking_mark(live).is_none()).collect();
        let by_managers = || marked.iter().find_map(|live| applied_by(&upgrade.field_manager, live));
        let is_server_side =
            upgrade.server_side.or(history.is_server_side).unwrap_or_else(|| by_managers() == Some(Operation::Apply));
        let hooks = unit.known_manifests().iter().filter(|git| hook_of(*git).is_some());
        let hooks = hooks.map(|hook| (identify(hook), hook)).collect();
        let missing_kinds =
            if upgrade.writes_crds { Vec::new() } else { crds::missing_kinds(unit.known_manifests(), &cluster) };
        let renders = unit.known_manifests().iter().zip(&unit.rendered_again);
        let renders = renders.filter(|(a, b)| a.id() == b.id()).map(|(a, b)| (identify(a), [a, b])).collect();
        let base = FxHashMap::default();
        Self { id, upgrade, is_server_side, history, base, hooks, missing_kinds, marked, renders, cluster }
    }

    /// `base` is the desired state before the change under review, which was most likely deployed last.
    pub fn after(mut self, base: Option<&Desired>) -> Self {
        let manifests = base.iter().flat_map(|base| &base.units).flat_map(Unit::known_manifests);
        let manifests = manifests.filter(|old| hook_of(*old).is_none());
        self.base = manifests.map(|old| (self.cluster.identify(old, &self.id.namespace), old.clone())).collect();
        self
    }

    fn was_in_release(&self, id: &ResourceId, live: &Document) -> bool {
        match &self.history.manifests {
            Some(previous) => previous.contains_key(id),
            None => ReleaseId::of(live).as_ref() == Some(&self.id) && hook_of(live).is_none(),
        }
    }

    fn last_manifest(&self, id: &ResourceId, git: &Document, live: &Document) -> Option<LastManifest> {
        // Helm takes the new manifest of an object that it adopts, marks and all, for the last one too.
        if !self.was_in_release(id, live) {
            let mut manifest = git.parse().ok()?;
            self.id.stamp(&mut manifest);
            return Some(LastManifest::Recorded(Document::from_value(manifest, git.origin().clone())));
        }
        match &self.history.manifests {
            Some(previous) => previous.get(id).cloned().map(LastManifest::Recorded),
            None => self.base.get(id).cloned().map(LastManifest::Likely),
        }
    }

    /// Helm asks the object as it is just before the deletion, and a `pre-upgrade` hook of its name has replaced it by then.
    fn is_kept(&self, id: &ResourceId, live: &Document) -> bool {
        let runs_first = |git: &&Document| hook_of(*git).is_some_and(|hook| hook.phases.contains(&Phase::PreSync));
        let object = self.hooks.get(id).copied().filter(runs_first).unwrap_or(live);
        object.annotation("helm.sh/resource-policy") == Some("keep")
    }

    fn hook_policy(&self, id: &ResourceId, hook: Hook, git: &Document, live: Option<&Document>) -> WritePolicy {
        let is_deleted_on = |policy| hook.delete_policies.contains(&policy);
        // A resource that becomes a hook leaves the release, and is deleted between the two phases.
        let is_pruned = live.is_some_and(|live| self.was_in_release(id, live) && !self.is_kept(id, live));
        let is_deleted_first =
            is_deleted_on(DeletePolicy::BeforeHookCreation) || (is_pruned && hook.phases == [Phase::PostSync]);
        let meets_itself = hook.phases.len() > 1 && !is_deleted_on(DeletePolicy::HookSucceeded);
        let is_in_the_way = !self.is_server_side
            && !is_deleted_first
            && !id.name.is_empty()
            && (meets_itself || (live.is_some() && !hook.phases.is_empty()));
        let complaint = if id.is_crd() {
            "is taken, and Helm deletes no CRD to make way for a hook; move it to crds/, or make it no hook"
        } else {
            "is taken when Helm creates the hook; add before-hook-creation to helm.sh/hook-delete-policy"
        };
        WritePolicy {
            refusal: is_in_the_way.then(|| Box::new(refusal(&["metadata", "name"], complaint))),
            is_deleted_first,
            treatment: Treatment::Hook(hook),
            wave: weight(git),
            is_ordered_by_name: true,
            // `--force-conflicts` does not reach hooks.
            on_conflict: OnConflict::Reject,
            health: HealthRole::Exempt,
            ..WritePolicy::default()
        }
    }

    fn resource_policy(&self, id: &ResourceId, git: &Document, live: Option<&Document>) -> WritePolicy {
        let own = WritePolicy { on_conflict: self.upgrade.on_conflict, ..WritePolicy::default() };
        if crds::is_outside_release(git, live) {
            let skipped = WritePolicy { treatment: Treatment::Skipped, health: HealthRole::Exempt, ..own.clone() };
            return if self.upgrade.writes_crds { own } else { skipped };
        }
        let refusal = match live {
            Some(live) => self.adoption_refusal(id, live),
            None => self.missing_kinds.contains(&id.group_kind()).then(|| {
                let complaint =
                    "has no CRD in the cluster, and an upgrade creates none of crds/; apply it with kubectl";
                refusal(&["kind"], complaint).early()
            }),
        };
        let previous = live.filter(|_| !self.is_server_side).and_then(|live| self.last_manifest(id, git, live));
        WritePolicy { refusal: refusal.map(Box::new), apply: ApplyOptions { previous, ..own.apply.clone() }, ..own }
    }

    /// Helm checks only what is new to the release, so an object of the last revision may lose its marks.
    fn adoption_refusal(&self, id: &ResourceId, live: &Document) -> Option<Rejection> {
        let (section, key, value) = self.id.lacking_mark(live).filter(|_| !self.was_in_release(id, live))?;
        let complaint = format!(
            "must be {value:?} on the live object, or Helm refuses to take it into the release; --take-ownership overrides that"
        );
        (!self.upgrade.takes_ownership).then(|| refusal(&["metadata", section, key], &complaint).early())
    }
}

impl UnitPolicy for Release<'_> {
    fn gatekeeping(&self, _: Timestamp) -> Option<Gatekeeping> {
        self.history.obstacle.map(|why| Gatekeeping::Blocks(why.to_owned()))
    }

    fn own_difference(&self) -> Option<&'static str> {
        self.history.obstacle
    }

    fn leaves_behind(&self, git: &Document, live: &Document) -> bool {
        hook_of(git).is_some() && self.was_in_release(&live.id(), live)
    }

    fn prunes(&self, is_in_git: &dyn Fn(&ResourceId) -> bool) -> Result<Vec<ResourceId>> {
        let mut ids: Vec<_> = match &self.history.manifests {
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
        let own = git.map(|git| match hook_of(git) {
            Some(hook) => self.hook_policy(id, hook, git, live),
            None => self.resource_policy(id, git, live),
        });
        let own = own.unwrap_or_default();
        let is_kept = live.is_some_and(|live| self.is_kept(id, live));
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
                ..own.apply
            },
            sends_unknown_fields: !self.is_server_side,
            prune: if is_kept { kept } else { Prune::default() },
            prune_after_writes: true,
            wording: &wording::HELM,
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
        let is_unclear = self.history.has_failed && self.history.manifests.is_none();
        let unclear = is_unclear.then(|| {
            Code::NoReleaseRecord.warn(format!(
                "the last revision of the release {} failed, and an upgrade may leave in place what that one wrote; \
                 only a dump with the content of Helm's release Secrets can tell",
                self.id
            ))
        });
        crds::not_upgraded(pairs, &self.cluster).into_iter().chain(unclear).collect()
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
