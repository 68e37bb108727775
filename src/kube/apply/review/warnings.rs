//! Where a prediction rests on a guess, or a sync does more than was meant.

use serde_json::Value;

use super::ineffective::duplicate_message;
use crate::kube::apply::applied::Applied;
use crate::kube::apply::method::Method;
use crate::kube::apply::{Mode, Request, patch};
use crate::object::{Code, LAST_APPLIED, Lookup, Object, Warning, words};

/// `has_leftovers` says that live has fields which are neither Git's, defaults nor routine.
pub fn warnings(request: &Request, method: &Method, applied: &Applied, has_leftovers: bool) -> Vec<Warning> {
    let duplicate_keys = applied.duplicate_keys.iter().filter(|_| applied.rejection.is_none());
    let duplicate_keys = duplicate_keys.map(|duplicate| {
        Code::DuplicateListKey.warn(format!("{}: {}", duplicate.path, duplicate_message(duplicate.kind)))
    });
    let gates = applied.gated.iter().map(|field| {
        Code::FeatureGate.warn(format!("the feature gate {} is assumed to be off, as it is by default", field.gate))
    });
    let guesses = [
        no_managed_fields(request, method, has_leftovers || applied.pruned),
        no_last_manifest(request, applied, has_leftovers),
        edit_may_stay(request, method, applied),
        no_crd(request, method, applied),
        version_conversion(request, applied),
        unreadable_last_applied(request, method),
        stale_resource_version(request),
    ];
    let mut warnings: Vec<_> = duplicate_keys.chain(gates).chain(guesses.into_iter().flatten()).collect();
    warnings.dedup();
    warnings
}

fn no_managed_fields(request: &Request, method: &Method, could_remove: bool) -> Option<Warning> {
    let may_be_server_side = method.server_side || (request.mode == Mode::Auto && method.last_applied.is_none());
    (method.ownership.is_empty() && may_be_server_side && could_remove).then(|| {
        Code::NoManagedFields.warn(
            "the dump has no managedFields, which decide whether server-side apply removes the fields that Git does \
             not set; dump with `kubectl get -o yaml --show-managed-fields`",
        )
    })
}

fn no_last_manifest(request: &Request, applied: &Applied, has_leftovers: bool) -> Option<Warning> {
    let is_unknown = request.lacks_last_manifest() && applied.live.is_some();
    (is_unknown && has_leftovers).then(|| {
        Code::NoReleaseRecord.warn(
            "an upgrade also removes the live fields that Git lacks if the last manifest had them, and the dump \
             does not say; add Helm's release Secret (`kubectl get secrets -l owner=helm -o yaml`)",
        )
    })
}

fn edit_may_stay(request: &Request, method: &Method, applied: &Applied) -> Option<Warning> {
    let is_custom = || !request.registry.is_built_in(request.git.group(), request.git.kind());
    let live = applied.live.as_ref().filter(|_| request.lacks_last_manifest() && is_custom())?;
    let paths = patch::uncertain_changes(request, method, live, &applied.predicted);
    let paths: Vec<_> = paths.iter().map(ToString::to_string).collect();
    (!paths.is_empty()).then(|| {
        Code::EditMayStay.warn(format!(
            "the dump cannot tell whether an upgrade changes {}, since Helm 3 sends a custom resource only what differs \
             from the last manifest; add Helm's release Secret (`kubectl get secrets -l owner=helm -o yaml`)",
            words::some_of(&paths)
        ))
    })
}

/// A schema could only matter to an object whose content changes.
fn no_crd(request: &Request, method: &Method, applied: &Applied) -> Option<Warning> {
    let git = request.git;
    if method.has_schema() || request.registry.is_built_in(git.group(), git.kind()) {
        return None;
    }
    let is_unchanged = applied.live.as_ref().is_some_and(|live| content(live).eq(content(&applied.predicted)));
    (!is_unchanged).then(|| {
        Code::NoCrd.warn(format!(
            "no CRD for {} {} was given, so a removed field may be one of its defaults, and a new value may be refused; \
             pass it with --crd, from `kubectl get crd -o yaml`",
            git.api_version(),
            git.kind()
        ))
    })
}

fn content(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.entries(&[]).filter(|(key, _)| *key != "metadata")
}

fn version_conversion(request: &Request, applied: &Applied) -> Option<Warning> {
    let (git, live) = (request.git, request.live.filter(|_| applied.is_conversion_guessed)?);
    Some(Code::VersionConversion.warn(format!(
        "Git has {} and the dump has {}, which are assumed to have the same fields; dump it with `kubectl get {}.{}.{}`",
        git.api_version(),
        live.api_version(),
        git.kind().to_lowercase(),
        git.version(),
        git.group()
    )))
}

fn unreadable_last_applied(request: &Request, method: &Method) -> Option<Warning> {
    let is_unreadable = !request.live?.annotation(LAST_APPLIED)?.is_empty() && method.last_applied.is_none();
    (is_unreadable && !method.server_side && request.mode != Mode::Patch).then(|| {
        Code::UnreadableLastApplied.warn(
            "its last-applied annotation is not a JSON object, so fields that were removed from Git cannot be found",
        )
    })
}

fn stale_resource_version(request: &Request) -> Option<Warning> {
    let keys = &["metadata", "resourceVersion"];
    let (wanted, stored) = (request.git.text(keys), request.live?.text(keys));
    (!wanted.is_empty() && !stored.is_empty() && wanted != stored).then(|| {
        Code::StaleResourceVersion
            .warn("Git has a metadata.resourceVersion that is not the live one, which makes an apply fail; remove it")
    })
}
