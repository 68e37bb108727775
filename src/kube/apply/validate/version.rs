//! API versions that the server does not serve.

use serde_json::Value;

use super::{Reason, Rejection};
use crate::kube::schema::{Registry, introduced, retired};
use crate::object::{FieldPath, Object, Release};

/// `is_in_use` is whether the dump has objects in this version.
pub fn unserved(git: &Value, registry: &Registry, is_in_use: bool) -> Option<Rejection> {
    let (server, release) = (registry.server.as_ref(), registry.release());
    let mut listed = server.iter().flat_map(|server| &server.served);
    let listed = listed.find(|(api_version, kind, _)| api_version == git.api_version() && kind == git.kind());
    let by_release = || retirement(git, release).or_else(|| too_new(git, release));
    let why = match listed {
        Some((.., true)) => return None,
        Some((.., false)) => {
            by_release().unwrap_or_else(|| format!("is not served for {} by this cluster", git.kind()))
        }
        None if is_in_use => server.filter(|server| server.is_supposed).and_then(|_| by_release())?,
        None => by_release().or_else(|| not_served(git, registry))?,
    };
    Some(Rejection::new(Reason::Invalid, FieldPath::of(&["apiVersion"]), &format!("{:?} {why}", git.api_version())))
}

fn too_new(git: &Value, release: Release) -> Option<String> {
    let since = introduced(git.api_version(), git.kind()).filter(|since| release < *since)?;
    Some(format!("serves {} only from Kubernetes {since} on, and this is {release}", git.kind()))
}

fn retirement(git: &Value, release: Release) -> Option<String> {
    let retired = retired(git.api_version(), git.kind()).filter(|retired| !retired.is_served_by(release))?;
    let advice = retired.successor.map_or("the kind has no successor".to_owned(), |version| format!("use {version}"));
    Some(format!("has not served {} since Kubernetes {}; {advice}", git.kind(), retired.removed_in))
}

/// An alpha or beta of a built-in kind passes, since a cluster can switch those on.
fn not_served(git: &Value, registry: &Registry) -> Option<String> {
    let versions = registry.versions(git.group(), git.kind());
    let is_custom = versions.first()?.custom;
    let is_optional = !is_custom
        && (["alpha", "beta"].iter().any(|stage| git.version().contains(stage))
            || registry.release() > Release::KUBERNETES);
    let mut served = versions.iter().filter(|version| version.served);
    if is_optional || served.clone().any(|version| version.api_version == git.api_version()) {
        return None;
    }
    let advice = served.next().map(|version| format!("; use {}", version.api_version)).unwrap_or_default();
    let server = if is_custom { "by the CustomResourceDefinition of" } else { "for" };
    Some(format!("is not served {server} {}{advice}", git.kind()))
}
