//! Flux: Kustomizations and HelmReleases, from a cluster's root folder downward.
//!
//! `walk` finds them, `recipe` says what each is rendered from, and the two policies say how each is synced.

mod account;
mod artifact;
mod build;
mod catalog;
mod chart;
mod dependencies;
mod fields;
mod hiding;
mod ignore;
mod kustomization;
mod manifest;
mod oversights;
mod ready_expr;
mod recipe;
mod release;
mod removed;
mod search;
mod secret_values;
mod source;
mod source_ignore;
mod stand_ins;
mod survey;
mod values;
mod variables;
mod walk;

use std::sync::Arc;

pub use removed::note_removed_units;
pub use search::Search;
use serde_json::Value;
pub use survey::survey_roots;

use self::hiding::{hides_identity, hides_structure};
use super::{Definition, Options, Treatment, Unit, UnitPolicy, WritePolicy};
use crate::cluster::{Cluster, Dumps};
use crate::diff::ignore::Rule;
use crate::health::Kstatus;
use crate::kube::apply::{Reason, RejectedBy, Rejection};
use crate::object::{
    Code, FieldPath, GroupKind, Lookup, Object, ResourceId, Result, Warning, object_at, split_api_version,
};
use crate::source::Document;

const KUSTOMIZE_GROUP: &str = "kustomize.toolkit.fluxcd.io";
const HELM_GROUP: &str = "helm.toolkit.fluxcd.io";
const SOURCE_GROUP: &str = "source.toolkit.fluxcd.io";
const KUSTOMIZATION: &str = "Kustomization";
const HELM_RELEASE: &str = "HelmRelease";

/// Where `flux bootstrap` installs Flux, and what it names the cluster's own repository.
const FLUX_SYSTEM: &str = "flux-system";

/// Whether the object defines a unit.
pub fn is_definition(object: &impl Object) -> bool {
    object.is(KUSTOMIZE_GROUP, KUSTOMIZATION) || object.is(HELM_GROUP, HELM_RELEASE)
}

/// Whether it is the Flux Operator's template for other objects, which may define units.
pub fn is_resource_set(object: &Document) -> bool {
    object.is("fluxcd.controlplane.io", "ResourceSet")
}

pub fn policy_for<'a>(
    unit: &'a Unit,
    cluster: &Arc<Cluster<'a>>,
    dumps: &'a Dumps,
    options: &'a Options,
    warnings: &mut Vec<Warning>,
) -> Result<Box<dyn UnitPolicy + 'a>> {
    let definition = unit.definition.as_ref().expect("an object defines every unit of Flux");
    let is_remote = definition.object.at(&["spec", "kubeConfig"]).is_some();
    let home = if is_remote { dumps.own() } else { cluster.dump };
    let live = home.and_then(|dump| dump.get(&definition.id)).map(|live| live.parse()).transpose()?.unwrap_or_default();
    let reconciler = Reconciler { unit, definition, live, cluster: Arc::clone(cluster), options };
    warnings.extend(reconciler.warnings());
    Ok(match definition.id.kind.as_str() {
        KUSTOMIZATION => Box::new(kustomization::Policy::new(reconciler, warnings)?),
        _ => Box::new(release::Policy::new(reconciler)),
    })
}

/// What both of Flux's controllers know of a unit.
struct Reconciler<'a> {
    unit: &'a Unit,
    definition: &'a Definition,
    /// The definition as the dump has it, or null.
    live: Value,
    cluster: Arc<Cluster<'a>>,
    options: &'a Options,
}

impl Reconciler<'_> {
    fn spec(&self) -> &Value {
        &self.definition.object["spec"]
    }

    /// `flux suspend` sets the field in the cluster, where it stays unless Git sets it too.
    fn suspension(&self) -> Option<String> {
        let place = match (self.spec()["suspend"].as_bool(), self.live["spec"]["suspend"] == true) {
            (Some(true), _) => "in Git",
            (None, true) => "in the cluster",
            _ => return None,
        };
        Some(format!("{} is suspended {place}, so Flux applies nothing until it is resumed", self.definition.id))
    }

    fn flag_rules(&self, id: &ResourceId) -> impl Iterator<Item = Arc<Rule>> {
        self.options.ignore.iter().filter(|rule| rule.selector.matches(id)).cloned().map(Arc::new)
    }

    /// Whether a manifest whose name is not known could be that of `id`.
    fn may_be_hidden(&self, id: &ResourceId) -> bool {
        self.unit.known_manifests().iter().any(|git| git.is(&id.group, &id.kind) && hides_identity(git))
    }

    /// Adds to `policy` what holds for both controllers.
    fn complete(&self, id: &ResourceId, git: Option<&Document>, policy: WritePolicy) -> WritePolicy {
        let unknown = match git {
            Some(git) => hides_structure(git).then_some("its name or one of its keys has a value that no file shows"),
            None => self.may_be_hidden(id).then_some("a manifest whose name no file shows may be this object's"),
        };
        let is_written = git.is_some() && policy.treatment != Treatment::Skipped;
        let refusal = self.unit.outlook.refusal.as_ref().filter(|_| is_written).map(|complaint| {
            Box::new(
                Rejection::new(Reason::Invalid, FieldPath::default(), complaint).by(RejectedBy::MissingObject).early(),
            )
        });
        WritePolicy { unknown, refusal: refusal.or(policy.refusal), kstatus: Some(self.kstatus(id)), ..policy }
    }

    fn kstatus(&self, id: &ResourceId) -> Kstatus {
        let is_for_it = |entry: &&Value| {
            split_api_version(entry.text(&["apiVersion"])).0 == id.group
                && ["", &id.kind].contains(&entry.text(&["kind"]))
        };
        let expressions = self.spec().items(&["healthCheckExprs"]).iter().find(is_for_it).cloned();
        Kstatus { expressions: expressions.map(Box::new) }
    }

    fn warnings(&self) -> Vec<Warning> {
        let failure = ready_condition(&self.live).filter(|ready| ready["status"] == "False").map(|ready| {
            let reason = ready.text(&["reason"]);
            Code::NotReady.warn(format!("Flux reports that {} is not ready ({reason})", self.definition.id))
        });
        let all = self.suspension().map(|why| Code::Suspended.warn(why)).into_iter().chain(failure);
        all.map(|warning| warning.at(&self.definition.origin)).collect()
    }
}

fn ready_condition(object: &Value) -> Option<&Value> {
    object.items(&["status", "conditions"]).iter().find(|condition| condition["type"] == "Ready")
}

/// The labels by which a controller knows the objects of the unit `owner`.
fn owner_labels(owner: &ResourceId) -> [(String, &str); 2] {
    [(format!("{}/name", owner.group), &owner.name), (format!("{}/namespace", owner.group), &owner.namespace)]
}

fn is_owned(live: &impl Object, owner: &ResourceId) -> bool {
    owner_labels(owner).iter().all(|(key, value)| live.label(key) == Some(value))
}

/// Adds `commonMetadata` and the owner's labels.
fn stamp(manifest: &mut Value, owner: &ResourceId, spec: &Value) {
    for map in ["labels", "annotations"] {
        for (key, value) in spec.entries(&["commonMetadata", map]) {
            object_at(manifest, &["metadata", map]).map(|map| map.insert(key.clone(), value.clone()));
        }
    }
    if let Some(labels) = object_at(manifest, &["metadata", "labels"]) {
        labels.extend(owner_labels(owner).map(|(key, value)| (key, value.into())));
    }
}

/// Flux reads its switches from labels and annotations alike, in any case.
fn has_switch(object: &impl Object, group: &str, name: &str, value: &str) -> bool {
    let key = format!("{group}/{name}");
    [object.label(&key), object.annotation(&key)].into_iter().flatten().any(|set| set.eq_ignore_ascii_case(value))
}

/// The kinds of Flux's own that a dump needs for `manifests` to be judged. None unless Flux deploys one of them.
pub fn kinds_to_dump(manifests: &[Document]) -> Vec<GroupKind> {
    let keys = [KUSTOMIZE_GROUP, HELM_GROUP].map(|group| format!("{group}/name"));
    let is_used = manifests.iter().any(|manifest| keys.iter().any(|key| manifest.label(key).is_some()));
    let sources = ["Bucket", "GitRepository", "HelmRepository", "OCIRepository"].map(|kind| (SOURCE_GROUP, kind));
    let kinds = [(KUSTOMIZE_GROUP, KUSTOMIZATION), (HELM_GROUP, HELM_RELEASE)].into_iter().chain(sources);
    kinds.filter(|_| is_used).map(|(group, kind)| GroupKind::new(group, kind)).collect()
}
