//! Hooks and sync waves, in Argo CD's annotations and in Helm's.

use super::sync_options::comma_separated;
use crate::deploy::Pair;
use crate::object::{Code, Object, Warning};
use crate::report::{DeletePolicy, Hook, Phase};

const HOOK: &str = "argocd.argoproj.io/hook";
const WAVE: &str = "argocd.argoproj.io/sync-wave";
const DELETE_POLICY: &str = "argocd.argoproj.io/hook-delete-policy";
const HELM_HOOK: &str = "helm.sh/hook";

pub fn hook_of(object: &impl Object) -> Option<Hook> {
    let is_hook = match (object.annotation(HOOK), object.annotation(HELM_HOOK)) {
        (Some(_), _) => !is_skipped(object),
        (None, helm) => helm.is_some_and(|types| types != "crd-install"),
    };
    is_hook.then(|| Hook { phases: phases(object), delete_policies: delete_policies(object) })
}

/// Whether `Skip` alone keeps the manifest from ever being applied.
pub fn is_skipped(object: &impl Object) -> bool {
    comma_separated(object, HOOK).any(|name| name == "Skip")
        && !comma_separated(object, HOOK).any(|name| argo_phase(name).is_some())
}

pub fn sync_wave(object: &impl Object) -> i64 {
    let number = |annotation| object.annotation(annotation)?.parse().ok();
    number(WAVE).or_else(|| number("helm.sh/hook-weight")).unwrap_or(0)
}

/// Waves and hooks that Argo CD cannot read, and ignores without a word.
pub fn unread_annotations(pair: &Pair) -> Vec<Warning> {
    let Some(manifest) = pair.git else { return Vec::new() };
    let warning = |(key, value, expected)| {
        let message = format!("{}: Argo CD ignores {value:?} in {key}, which takes {expected}", pair.title());
        Code::SyncAnnotationIgnored.warn(message).at(manifest.origin())
    };
    unread_values(manifest).map(warning).collect()
}

/// Each value of Argo CD's own annotations that means nothing to it: the annotation, the value, and what it takes.
fn unread_values(object: &impl Object) -> impl Iterator<Item = (&'static str, &str, &'static str)> {
    let wave = object.annotation(WAVE).into_iter().filter(|wave| wave.parse::<i64>().is_err());
    let hooks = comma_separated(object, HOOK).filter(|name| *name != "Skip" && argo_phase(name).is_none());
    let policies = comma_separated(object, DELETE_POLICY).filter(|name| delete_policy(name).is_none());
    (wave.map(|wave| (WAVE, wave, "a whole number")))
        .chain(hooks.map(|name| (HOOK, name, "PreSync, Sync, PostSync, SyncFail, PreDelete, PostDelete or Skip")))
        .chain(policies.map(|name| (DELETE_POLICY, name, "BeforeHookCreation, HookSucceeded or HookFailed")))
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
    let names = comma_separated(object, DELETE_POLICY).chain(comma_separated(object, "helm.sh/hook-delete-policy"));
    let policies = sorted_set(names.filter_map(delete_policy));
    if policies.is_empty() { vec![DeletePolicy::BeforeHookCreation] } else { policies }
}

fn delete_policy(name: &str) -> Option<DeletePolicy> {
    match name {
        "BeforeHookCreation" | "before-hook-creation" => Some(DeletePolicy::BeforeHookCreation),
        "HookSucceeded" | "hook-succeeded" => Some(DeletePolicy::HookSucceeded),
        "HookFailed" | "hook-failed" => Some(DeletePolicy::HookFailed),
        _ => None,
    }
}

fn sorted_set<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    items.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}
