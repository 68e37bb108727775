//! The Namespace that `CreateNamespace=true` writes.

use serde_json::{Value, json};

use crate::object::{Lookup, object_at};
use crate::source::Document;

/// What the server would store, as JSON. `metadata` is `managedNamespaceMetadata`.
pub fn stored(name: &str, live: Option<&Document>, metadata: Option<&Value>) -> String {
    let new = || json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name, "labels": {"kubernetes.io/metadata.name": name}}});
    let mut namespace = live.and_then(|live| live.parse().ok()).unwrap_or_else(new);
    for map in ["labels", "annotations"] {
        for (key, value) in metadata.iter().flat_map(|metadata| metadata.entries(&[map]).collect::<Vec<_>>()) {
            object_at(&mut namespace, &["metadata", map]).map(|entries| entries.insert(key.clone(), value.clone()));
        }
    }
    namespace.to_string()
}
