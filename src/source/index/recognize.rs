//! Tells objects from other YAML, and sound objects from broken ones.

use super::template;
use crate::object::split_api_version;
use crate::source::Role;
use crate::source::header::Header;

/// Groups whose documents look like objects, but are read by a program and never by a cluster.
const TOOL_GROUPS: [&str; 5] = ["kustomize.config.k8s.io", "kind.x-k8s.io", "k3d.io", "skaffold", "kpt.dev"];

pub fn configures_a_tool(header: &Header) -> bool {
    match (&*header.api_version, &*header.kind) {
        ("", "Kustomization" | "Component") | ("v1", "Config") => true,
        (api_version, _) => TOOL_GROUPS.contains(&split_api_version(api_version).0),
    }
}

/// One mark of an object proves nothing: `Chart.yaml` has an `apiVersion`, and a values file may have a `kind`.
pub fn is_foreign(header: &Header) -> bool {
    let marks =
        [!header.api_version.is_empty(), !header.kind.is_empty(), header.shape.has_metadata, header.shape.has_content];
    marks.into_iter().filter(|&mark| mark).count() < 2
}

/// For text that cannot be parsed.
pub fn mentions_an_object(text: &str) -> bool {
    ["apiVersion", "kind:", "\"kind\"", "metadata:"].iter().any(|word| text.contains(word))
}

/// Argo CD leaves out a file with this comment.
pub fn asks_to_be_skipped(text: &str) -> bool {
    memchr::memmem::find(text.as_bytes(), b"+argocd:skip-file-rendering").is_some()
}

/// Why the document is no object that can be used in this role.
pub fn problem(header: &Header, role: Role) -> Option<String> {
    let kind = &header.kind;
    let is_named = !header.name.is_empty() || role == Role::Manifests && !header.generate_name.is_empty();
    Some(if !header.shape.is_map {
        "expected a Kubernetes object, with apiVersion, kind and metadata, but found a list or plain text".to_owned()
    } else if let Some(path) = header.shape.not_a_string {
        format!("{} is not a string; quote it", path.join("."))
    } else if kind.is_empty() {
        "the object has no kind".to_owned()
    } else if let Some(map) = header.shape.not_a_map.filter(|_| role == Role::Dump) {
        format!("metadata.{map} is not a map; if ConvertTo-Json wrote the dump, give it -Depth 100")
    } else if role == Role::Loose {
        return None;
    } else if header.api_version.is_empty() {
        format!("the {kind} has no apiVersion")
    } else if !is_named {
        format!("the {kind} has no metadata.name")
    } else if [&header.name, &header.namespace].iter().any(|text| template::has_helm_action(text)) {
        template::UNRENDERED.to_owned()
    } else {
        return None;
    })
}
