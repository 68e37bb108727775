//! A chart's dependencies, and the lock file that pins them.

use serde::Serialize;
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::lang::template::safe_for_html;
use crate::object::Lookup;

/// Its fields are those that the lock file's digest covers, in their order.
#[derive(Clone, Serialize)]
pub struct Dependency {
    pub name: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub version: String,
    pub repository: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    condition: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tags: Vec<Value>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    enabled: bool,
    #[serde(rename = "import-values", skip_serializing_if = "Vec::is_empty")]
    import_values: Vec<Value>,
    #[serde(skip_serializing_if = "String::is_empty")]
    alias: String,
}

impl Dependency {
    /// Those that a `Chart.yaml`, a `requirements.yaml` or a lock file lists.
    pub fn all_in(file: &Value) -> Vec<Self> {
        file.items(&["dependencies"]).iter().map(Self::read).collect()
    }

    fn read(entry: &Value) -> Self {
        Self {
            name: scalar(entry, "name"),
            version: scalar(entry, "version"),
            repository: scalar(entry, "repository"),
            condition: scalar(entry, "condition"),
            tags: entry.items(&["tags"]).to_vec(),
            enabled: entry["enabled"] == true,
            import_values: entry.items(&["import-values"]).to_vec(),
            alias: scalar(entry, "alias"),
        }
    }
}

/// A field that Helm reads as a string, though YAML may make it a number.
pub fn scalar(object: &Value, field: &str) -> String {
    match object.at(&[field]) {
        Some(Value::Number(number)) => number.as_f64().unwrap_or_default().to_string(),
        Some(Value::Bool(flag)) => flag.to_string(),
        _ => object.text(&[field]).to_owned(),
    }
}

/// Whether `lock` was written for these dependencies.
pub fn is_current(lock: &Value, declared: &[Dependency]) -> bool {
    let locked = Dependency::all_in(lock);
    let mut resolved = declared.to_vec();
    // Helm puts the URL in place of a repository's alias first, and the lock file shows which that was.
    for (dependency, locked) in resolved.iter_mut().zip(&locked) {
        if dependency.repository.starts_with('@') || dependency.repository.starts_with("alias:") {
            dependency.repository.clone_from(&locked.repository);
        }
    }
    let of_helm_3 = serde_json::to_string(&[&resolved, &locked]);
    let of_helm_2 = serde_json::to_string(&resolved).map(|list| format!(r#"{{"dependencies":{list}}}"#));
    let digest = |json: String| format!("sha256:{}", hex::encode(Sha256::digest(safe_for_html(&json))));
    [of_helm_3, of_helm_2].into_iter().flatten().any(|json| digest(json) == lock.text(&["digest"]))
}
