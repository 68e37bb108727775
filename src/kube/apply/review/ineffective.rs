//! Edits in Git that a sync does not carry out, and why.

use rustc_hash::FxHashSet;
use serde_json::Value;

use super::routine::is_aggregated;
use crate::kube::apply::applied::{Applied, DuplicateEffect};
use crate::kube::apply::method::Method;
use crate::kube::apply::{Ineffective, Request};
use crate::kube::fieldset::{FieldSet, Finder};
use crate::object::{FieldPath, Lookup, Object, Step, words};

/// What the merge itself has found.
pub fn of_merge(request: &Request, applied: &Applied) -> Vec<Ineffective> {
    let duplicate_keys =
        applied.duplicate_keys.iter().map(|duplicate| at(duplicate.path.clone(), duplicate_message(duplicate.kind)));
    let gated = applied.gated.iter().map(|field| {
        at(field.path.clone(), &format!("the server drops this field unless the feature gate {} is on", field.gate))
    });
    let (git, predicted) = (request.git, &applied.predicted);
    let of_kind = applied.live.as_ref().and_then(|live| aggregated_rules(git, live, predicted));
    duplicate_keys.chain(gated).chain(of_kind).chain(unenforced_egress(git, predicted)).collect()
}

fn aggregated_rules(git: &Value, live: &Value, predicted: &Value) -> Option<Ineffective> {
    let overwrites =
        is_aggregated(git) && git.get("rules").is_some() && live.at(&["rules"]) != predicted.at(&["rules"]);
    let message = "a controller rewrites the rules of an aggregated ClusterRole; remove `rules` from Git";
    overwrites.then(|| at(FieldPath::of(&["rules"]), message))
}

/// `policyTypes` is defaulted once, from the rules that the policy was created with.
pub fn unenforced_egress(git: &Value, predicted: &Value) -> Option<Ineffective> {
    let (types, egress) = (&["spec", "policyTypes"], &["spec", "egress"]);
    let is_unenforced = git.is("networking.k8s.io", "NetworkPolicy")
        && git.at(types).is_none()
        && !git.items(egress).is_empty()
        && !predicted.items(types).contains(&"Egress".into());
    let message = "these rules are not enforced, as the live `policyTypes` lacks Egress and stays; set it in Git";
    is_unenforced.then(|| at(FieldPath::of(egress), message))
}

pub fn duplicate_message(kind: DuplicateEffect) -> &'static str {
    match kind {
        DuplicateEffect::DeletesDuplicates => {
            "client-side apply deletes every item with this key, though Git keeps one; a second sync puts it back"
        }
        DuplicateEffect::MergesDuplicates => {
            "client-side apply cannot tell the items with this key apart and writes every change into the first; \
             use server-side apply, or Replace=true"
        }
    }
}

/// The parts of the object for which there is already a better explanation than "Git's value is not stored".
pub struct Explained(FxHashSet<Vec<String>>);

impl Explained {
    /// What is said of an item explains its whole list.
    pub fn by(found: &[Ineffective]) -> Self {
        Self(found.iter().map(|found| field_names(&found.path)).collect())
    }

    pub fn covers(&self, path: &FieldPath) -> bool {
        !self.0.is_empty() && {
            let names = field_names(path);
            (1..=names.len()).any(|length| self.0.contains(&names[..length]))
        }
    }
}

fn field_names(path: &FieldPath) -> Vec<String> {
    let name = |step: &Step| if let Step::Field(name) = step { Some(name.clone()) } else { None };
    path.steps().iter().filter_map(name).collect()
}

pub fn unmet(path: &FieldPath) -> Ineffective {
    let reason = match last_field(path) {
        "serviceAccount" => "this deprecated field is overridden by the live `serviceAccountName`; set that instead",
        "serviceAccountName" => SERVICE_ACCOUNT_STAYS,
        _ => "a sync does not store what Git has here",
    };
    at(path.clone(), reason)
}

/// Whether Git set the field at the last sync, under this name or one that the server turns into it.
pub fn was_applied(path: &FieldPath, last_fields: &FieldSet, live: &Finder<&Value>) -> bool {
    let has = |path: &FieldPath| {
        live.along(path).try_fold(last_fields, |set, (step, value)| set.child(step, value)).is_some()
    };
    has(path) || other_spelling(path).is_some_and(|path| has(&path))
}

fn other_spelling(path: &FieldPath) -> Option<FieldPath> {
    match path.steps() {
        [Step::Field(data), Step::Field(key)] if data == "data" => Some(FieldPath::of(&["stringData", key])),
        [parents @ .., Step::Field(name)] if name == "serviceAccountName" => {
            Some(parents.iter().cloned().collect::<FieldPath>().field("serviceAccount"))
        }
        _ => None,
    }
}

const SERVICE_ACCOUNT_STAYS: &str =
    "the server restores it from the deprecated `serviceAccount`; set `serviceAccountName: default` instead";

/// For a field that Git has dropped and that stays.
pub fn not_removed(path: FieldPath, method: &Method) -> Ineffective {
    let others = method.ownership.owners(&path).into_iter().filter(|entry| entry.manager != method.manager);
    let others: Vec<_> = others.filter(|_| method.server_side).map(|entry| entry.manager).collect();
    let reason = match last_field(&path) {
        _ if !others.is_empty() => &format!("it is also owned by {}", words::some_of(&others)),
        _ if path.starts_with(&["data"]) => {
            "a key of `stringData` is stored in `data`; sync it as a key of `data` once, then remove it"
        }
        "serviceAccountName" => SERVICE_ACCOUNT_STAYS,
        _ => "the server keeps the value that it has",
    };
    let message = format!("Git no longer sets this, but a sync does not remove it: {reason}");
    Ineffective { path, message }
}

fn last_field(path: &FieldPath) -> &str {
    if let Some(Step::Field(name)) = path.steps().last() { name } else { "" }
}

fn at(path: FieldPath, message: &str) -> Ineffective {
    Ineffective { path, message: message.to_owned() }
}
