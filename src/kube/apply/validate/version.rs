//! API versions that the server does not serve.

use serde_json::Value;

use super::{Reason, Rejection};
use crate::kube::schema::{Registry, retired};
use crate::object::{FieldPath, Object};

pub fn unserved(git: &Value, registry: &Registry) -> Option<Rejection> {
    let why = retirement(git).or_else(|| not_served(git, registry))?;
    Some(Rejection::new(Reason::Invalid, FieldPath::of(&["apiVersion"]), &format!("{:?} {why}", git.api_version())))
}

fn retirement(git: &Value) -> Option<String> {
    let retired = retired(git.api_version(), git.kind())?;
    let way_out = retired.successor.map_or("the kind has no successor".to_owned(), |version| format!("use {version}"));
    Some(format!("has not served {} since Kubernetes {}; {way_out}", git.kind(), retired.removed_in))
}

/// An alpha or beta of a built-in kind passes, since a cluster can switch those on.
fn not_served(git: &Value, registry: &Registry) -> Option<String> {
    let versions = registry.versions(git.group(), git.kind());
    let is_custom = versions.first()?.custom;
    let is_optional = !is_custom && ["alpha", "beta"].iter().any(|stage| git.version().contains(stage));
    let mut served = versions.iter().filter(|version| version.served);
    if is_optional || served.clone().any(|version| version.api_version == git.api_version()) {
        return None;
    }
    let way_out = served.next().map(|version| format!("; use {}", version.api_version)).unwrap_or_default();
    let server = if is_custom { "by the CustomResourceDefinition of" } else { "for" };
    Some(format!("is not served {server} {}{way_out}", git.kind()))
}
