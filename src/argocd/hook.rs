//! Hooks and sync waves, in Argo CD's annotations and in Helm's.

use serde::Serialize;

use super::sync_options::comma_separated;
use crate::object::Object;

const HOOK: &str = "argocd.argoproj.io/hook";
const HELM_HOOK: &str = "helm.sh/hook";

/// In the order in which they run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub enum Phase {
    PreSync,
    Sync,
    PostSync,
    SyncFail,
    PreDelete,
    PostDelete,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum DeletePolicy {
    BeforeHookCreation,
    HookSucceeded,
    HookFailed,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Hook {
    /// Empty for a hook that Argo CD never runs, such as a Helm test.
    pub phases: Vec<Phase>,
    pub delete_policies: Vec<DeletePolicy>,
}

impl Hook {
    pub fn of(object: &impl Object) -> Option<Self> {
        let is_hook = match (object.annotation(HOOK), object.annotation(HELM_HOOK)) {
            (Some(_), _) => !is_skipped(object),
            (None, helm) => helm.is_some_and(|types| types != "crd-install"),
        };
        is_hook.then(|| Self { phases: phases(object), delete_policies: delete_policies(object) })
    }
}

/// Whether `Skip` alone keeps the manifest from ever being applied.
pub fn is_skipped(object: &impl Object) -> bool {
    comma_separated(object, HOOK).any(|name| name == "Skip")
        && !comma_separated(object, HOOK).any(|name| argo_phase(name).is_some())
}

pub fn sync_wave(object: &impl Object) -> i64 {
    let number = |annotation| object.annotation(annotation)?.parse().ok();
    number("argocd.argoproj.io/sync-wave").or_else(|| number("helm.sh/hook-weight")).unwrap_or(0)
}

fn phases(object: &impl Object) -> Vec<Phase> {
    let own = sorted_set(comma_separated(object, HOOK).filter_map(argo_phase));
    if own.is_empty() { sorted_set(comma_separated(object, HELM_HOOK).filter_map(helm_phase)) } else { own }
}

fn argo_phase(name: &str) -> Option<Phase> {
    match name {
        "PreSync" => Some(Phase::PreSync),
        "Sync" => Some(Phase::Sync),
        "PostSync" => Some(Phase::PostSync),
        "SyncFail" => Some(Phase::SyncFail),
        "PreDelete" => Some(Phase::PreDelete),
        "PostDelete" => Some(Phase::PostDelete),
        _ => None,
    }
}

fn helm_phase(name: &str) -> Option<Phase> {
    match name {
        "pre-install" | "pre-upgrade" => Some(Phase::PreSync),
        "post-install" | "post-upgrade" => Some(Phase::PostSync),
        "pre-delete" => Some(Phase::PreDelete),
        "post-delete" => Some(Phase::PostDelete),
        _ => None,
    }
}

fn delete_policies(object: &impl Object) -> Vec<DeletePolicy> {
    let names = comma_separated(object, "argocd.argoproj.io/hook-delete-policy")
        .chain(comma_separated(object, "helm.sh/hook-delete-policy"));
    let policies = sorted_set(names.filter_map(|name| match name {
        "BeforeHookCreation" | "before-hook-creation" => Some(DeletePolicy::BeforeHookCreation),
        "HookSucceeded" | "hook-succeeded" => Some(DeletePolicy::HookSucceeded),
        "HookFailed" | "hook-failed" => Some(DeletePolicy::HookFailed),
        _ => None,
    }));
    if policies.is_empty() { vec![DeletePolicy::BeforeHookCreation] } else { policies }
}

fn sorted_set<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    items.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}
