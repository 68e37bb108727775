//! How kustomize-controller syncs one Kustomization.

use jiff::Timestamp;
use rustc_hash::FxHashSet;
use serde_json::Value;

use super::ignore::IgnoreRules;
use super::{KUSTOMIZE_GROUP, Reconciler, has_switch, is_owned, stamp};
use crate::cluster::Presence;
use crate::deploy::{Gatekeeping, HealthRole, MissingCrd, Treatment, UnitPolicy, WritePolicy, wording};
use crate::diff::ignore::Rule;
use crate::health::Kstatus;
use crate::kube::apply::{ApplyOptions, Migration, Mode, Reason, RejectedBy, Rejection};
use crate::kube::fieldset::Ownership;
use crate::object::secret::{fold_string_data, is_secret};
use crate::object::{Code, Error, FieldPath, Lookup, Object, ResourceId, Result, Warning, split_api_version, words};
use crate::report::{Prune, PrunePolicy};
use crate::source::Document;

const MANAGER: &str = "kustomize-controller";

pub struct Policy<'a> {
    reconciler: Reconciler<'a>,
    /// Or why they are malformed.
    rules: Result<IgnoreRules>,
    /// The live objects that it has applied, and that are still its own.
    applied: Vec<&'a Document>,
    /// Whether it prunes objects that the dump does not cover.
    has_unseen_prunes: bool,
}

impl<'a> Policy<'a> {
    pub(super) fn new(reconciler: Reconciler<'a>, warnings: &mut Vec<Warning>) -> Result<Self> {
        let Reconciler { unit, definition, live, cluster, .. } = &reconciler;
        let (mut applied, mut unseen) = (Vec::new(), Vec::new());
        if live.at(&["status", "inventory"]).is_some() {
            for id in live.items(&["status", "inventory", "entries"]).iter().filter_map(inventory_id) {
                match cluster.lookup(&id) {
                    Presence::Present(live) => applied.extend(Some(live).filter(|it| is_owned(*it, &definition.id))),
                    Presence::NotCovered => unseen.push(id),
                    Presence::Absent => {}
                }
            }
        } else {
            let all = cluster.dump.into_iter().flat_map(|dump| dump.documents());
            for live in all.filter(|live| is_owned(*live, &definition.id)) {
                applied.extend(was_applied(live)?.then_some(live));
            }
        }
        let in_git: FxHashSet<_> = unit.known_manifests().iter().map(|git| cluster.identify(git, "")).collect();
        let prunes = unit.manifests.is_ok() && (unit.is_removed || reconciler.spec()["prune"] == true);
        let is_pruned = |id: &&ResourceId| prunes && !in_git.contains(id) && !reconciler.may_be_hidden(id);
        let unseen: Vec<_> = unseen.iter().filter(is_pruned).map(ToString::to_string).collect();
        warnings.extend(unseen.first().map(|_| {
            let (owner, names) = (&definition.id, words::some_of(&unseen));
            Code::RemovalNotInDump.warn(format!("{owner} prunes {names} if that is live, which the dump cannot show"))
        }));
        let rules = IgnoreRules::of(definition, &["spec", "ignore"]);
        Ok(Self { reconciler, rules, applied, has_unseen_prunes: !unseen.is_empty() })
    }

    fn refusal(&self, id: &ResourceId, git: &Document) -> Option<Rejection> {
        let is_encrypted = || {
            self.reconciler.spec().at(&["decryption"]).is_none()
                && !has_switch(git, KUSTOMIZE_GROUP, "decrypt", "disabled")
                && git.parse().is_ok_and(|secret| secret.at(&["sops"]).is_some())
        };
        let (path, complaint): (&[&str], _) = if is_secret(id) && is_encrypted() {
            (&["sops"], "shows that it is encrypted, and the Kustomization has no spec.decryption")
        } else if id.namespace.is_empty() && self.reconciler.cluster.is_namespaced(id) == Some(true) {
            (&["metadata", "namespace"], "is missing, and the Kustomization has no spec.targetNamespace")
        } else {
            return None;
        };
        Some(Rejection::new(Reason::Invalid, FieldPath::of(path), complaint).by(RejectedBy::Deployer).early())
    }

    fn prune(&self, live: Option<&Document>) -> Prune {
        let kept_by = if self.reconciler.spec()["prune"] != true && !self.reconciler.unit.is_removed {
            Some("kept: spec.prune is not true")
        } else {
            let is_kept = |live| has_switch(live, KUSTOMIZE_GROUP, "prune", "disabled") || is_excluded(live);
            live.is_some_and(is_kept).then_some("kept: its annotation tells Flux to leave it")
        };
        // What is kept drops out of the inventory, and Flux thinks no more of it.
        kept_by.map_or_else(Prune::default, |_| Prune { policy: PrunePolicy::Keep, ignore_extraneous: true, kept_by })
    }

    /// What `healthChecks` names. Flux does not look at that where `wait` is set.
    fn checked(&self) -> impl Iterator<Item = ResourceId> {
        let Reconciler { definition, cluster, .. } = &self.reconciler;
        let id_of = |check: &Value| {
            let group = check["apiVersion"].as_str().map_or("apps", |version| split_api_version(version).0);
            let id = ResourceId::new(group, check.text(&["kind"]), check.text(&["namespace"]), check.text(&["name"]));
            if cluster.is_namespaced(&id) == Some(false) { ResourceId { namespace: String::new(), ..id } } else { id }
        };
        let spec = self.reconciler.spec();
        spec.items(&["healthChecks"]).iter().map(id_of).filter(|id| spec["wait"] != true && *id != definition.id)
    }

    fn is_awaited(&self, id: &ResourceId) -> bool {
        let waits_for_all = self.reconciler.spec()["wait"] == true && *id != self.reconciler.definition.id;
        waits_for_all || self.checked().any(|checked| checked == *id)
    }
}

impl UnitPolicy for Policy<'_> {
    fn fault(&self) -> Option<&Error> {
        self.reconciler.unit.outlook.fault.as_ref().or(self.rules.as_ref().err())
    }

    fn gatekeeping(&self, _: Timestamp) -> Option<Gatekeeping> {
        self.reconciler.suspension().map(Gatekeeping::Waits)
    }

    fn has_default_namespace(&self) -> bool {
        !self.reconciler.unit.destination.namespace.is_empty()
    }

    fn own_difference(&self) -> Option<&'static str> {
        self.has_unseen_prunes.then_some("its inventory lists objects that Git lacks, and that the dump does not cover")
    }

    fn prunes(&self, is_in_git: &dyn Fn(&ResourceId) -> bool) -> Result<Vec<ResourceId>> {
        Ok(self.applied.iter().map(|live| live.id()).filter(|id| !is_in_git(id)).collect())
    }

    fn tracking_name(&self) -> Option<&str> {
        Some(&self.reconciler.definition.id.name)
    }

    fn owner_of<'d>(&self, live: &'d Document) -> Option<&'d str> {
        live.label("kustomize.toolkit.fluxcd.io/name")
    }

    fn is_tracking_field(&self, path: &FieldPath) -> bool {
        path.starts_with(&["metadata", "labels", "kustomize.toolkit.fluxcd.io/name"])
    }

    fn write_policy(&self, id: &ResourceId, git: Option<&Document>, live: Option<&Document>) -> WritePolicy {
        let either = |name, value| git.into_iter().chain(live).any(|it| has_switch(it, KUSTOMIZE_GROUP, name, value));
        let own_rules = self.rules.as_ref().ok().zip(git);
        let is_ignored = live.is_some() && own_rules.is_some_and(|(rules, git)| rules.ignore_all_of(id, git));
        let is_skipped = git.is_some() && (is_skipped(git, live) || is_ignored);
        let mut rules = own_rules.map(|(rules, git)| rules.rules(id, git)).unwrap_or_default();
        let respect_ignore_differences = !rules.is_empty();
        rules.extend(self.reconciler.flag_rules(id));
        let migration = if either("ssa", "merge") { Migration::Never } else { Migration::AllOfKubectl };
        let (mode, field_manager) = (Mode::Server, Some(MANAGER.to_owned()));
        self.reconciler.complete(
            id,
            git,
            WritePolicy {
                treatment: if is_skipped { Treatment::Skipped } else { Treatment::Managed },
                health: match () {
                    () if is_skipped => HealthRole::Exempt,
                    () if *id == self.reconciler.definition.id || git.is_none() => HealthRole::Ignored,
                    () => HealthRole::Counted,
                },
                wave: if git.is_some() { stage(id) } else { 0 },
                is_awaited: git.is_some() && self.is_awaited(id),
                apply: ApplyOptions { mode, field_manager, migration, ..ApplyOptions::default() },
                force: self.reconciler.spec()["force"] == true || either("force", "enabled"),
                refusal: git.filter(|_| !is_skipped).and_then(|git| self.refusal(id, git)).map(Box::new),
                missing_crd: MissingCrd::Tolerated,
                prune: self.prune(live),
                prune_after_writes: true,
                rules,
                respect_ignore_differences,
                wording: &wording::KUSTOMIZATION,
                ..WritePolicy::default()
            },
        )
    }

    /// Flux sends a built-in kind as its Go type has it, so a Secret has only `data`, and every port a `targetPort`.
    fn prepare(&self, id: &ResourceId, manifest: &mut Value, _: Option<&Value>) -> Vec<Rule> {
        stamp(manifest, &self.reconciler.definition.id, self.reconciler.spec());
        fold_string_data(manifest);
        let ports = manifest.at_mut(&["spec", "ports"]).and_then(Value::as_array_mut).filter(|_| id.is("", "Service"));
        for port in ports.into_iter().flatten().filter(|port| port["port"].is_number() && port["targetPort"].is_null())
        {
            port["targetPort"] = port["port"].clone();
        }
        Vec::new()
    }

    fn awaited(&self) -> Vec<(ResourceId, Kstatus)> {
        self.checked().map(|id| (id.clone(), self.reconciler.kstatus(&id))).collect()
    }

    fn counts_missing(&self) -> bool {
        true
    }
}

fn is_excluded(object: &Document) -> bool {
    has_switch(object, KUSTOMIZE_GROUP, "reconcile", "disabled") || has_switch(object, KUSTOMIZE_GROUP, "ssa", "ignore")
}

/// Whether Flux leaves the object as it is, whatever Git says.
pub fn is_skipped(git: Option<&Document>, live: Option<&Document>) -> bool {
    let is_only_created = git.is_some_and(|git| has_switch(git, KUSTOMIZE_GROUP, "ssa", "IfNotPresent"));
    git.into_iter().chain(live).any(is_excluded) || (is_only_created && live.is_some())
}

/// Definitions are applied and awaited first, then classes, then the rest.
fn stage(id: &ResourceId) -> i64 {
    match id.kind.as_str() {
        "CustomResourceDefinition" | "Namespace" | "ClusterRole" => -2,
        kind if kind.ends_with("Class") => -1,
        _ => 0,
    }
}

/// `NAMESPACE_NAME_GROUP_KIND`, with `__` for a colon in the name.
fn inventory_id(entry: &Value) -> Option<ResourceId> {
    let (namespace, rest) = entry.text(&["id"]).split_once('_')?;
    let (rest, kind) = rest.rsplit_once('_')?;
    let (name, group) = rest.rsplit_once('_')?;
    Some(ResourceId::new(group, kind, namespace, &name.replace("__", ":")))
}

/// Controllers copy labels onto what they make, so the labels alone do not show it.
fn was_applied(live: &Document) -> Result<bool> {
    let object = live.parse()?;
    let ownership = Ownership::of(&object);
    Ok(match ownership.is_empty() {
        true => live.owners().is_empty() && !live.is("", "Endpoints"),
        false => ownership.entries().iter().any(|entry| entry.manager == MANAGER),
    })
}
