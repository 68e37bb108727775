//! Where a kustomization or a built-in plugin's configuration names other files.

use serde_json::Value;

/// Each names a file of manifests or another kustomization.
pub const RESOURCES: [&str; 3] = ["resources.*", "bases.*", "components.*"];

/// Each names plugin configurations: inline, in a file, or built by another kustomization.
pub const PLUGINS: [&str; 3] = ["generators.*", "transformers.*", "validators.*"];

/// Each names a file, or is a patch itself.
pub const PATCHES: [&str; 2] = ["patchesStrategicMerge.*", "paths.*"];

/// Each names a file.
pub const FILES: [&str; 11] = [
    "crds.*",
    "configurations.*",
    "openapi.path",
    "patches.*",
    "patches.*.path",
    "patchesJson6902.*.path",
    "replacements.*.path",
    // Those of built-in plugins.
    "path",
    "targetFilePath",
    "envs.*",
    "env",
];

/// Each names a file whose own name does not show in the result.
pub const OTHER_FILES: [&str; 6] = [
    "configMapGenerator.*.envs.*",
    "configMapGenerator.*.env",
    "secretGenerator.*.envs.*",
    "secretGenerator.*.env",
    "helmCharts.*.valuesFile",
    "helmCharts.*.additionalValuesFiles.*",
];

/// Each names a file that becomes a key of a ConfigMap or a Secret.
pub const GENERATOR_FILES: [&str; 2] = ["configMapGenerator.*.files.*", "secretGenerator.*.files.*"];

/// Lists of ConfigMap and Secret generators.
pub const GENERATORS: [&str; 2] = ["configMapGenerator.*", "secretGenerator.*"];

/// Whether Kustomize reads `key` as the field `name`. As Go does, it folds case, and takes `ſ` for an `s`.
pub fn is_field(key: &str, name: &str) -> bool {
    let fold = |c: char| if c == 'ſ' { 's' } else { c.to_lowercase().next().unwrap_or(c) };
    key.chars().map(fold).eq(name.chars().map(fold))
}

/// All that `value` holds at the dotted `path`, in which `*` stands for every item of a list.
pub fn select<'a>(value: &'a Value, path: &str) -> Vec<&'a Value> {
    path.split('.').fold(vec![value], |values, step| {
        let inside = |value: &'a Value| match value {
            Value::Array(items) if step == "*" => items.iter().collect(),
            Value::Object(fields) => {
                fields.iter().filter(|(key, _)| is_field(key, step)).map(|field| field.1).collect()
            }
            _ => Vec::new(),
        };
        values.into_iter().flat_map(inside).collect()
    })
}

/// As [`select`], to change them.
pub fn select_mut<'a>(value: &'a mut Value, path: &str) -> Vec<&'a mut Value> {
    path.split('.').fold(vec![value], |values, step| {
        let inside = |value: &'a mut Value| match value {
            Value::Array(items) if step == "*" => items.iter_mut().collect(),
            Value::Object(fields) => {
                fields.iter_mut().filter(|(key, _)| is_field(key, step)).map(|field| field.1).collect()
            }
            _ => Vec::new(),
        };
        values.into_iter().flat_map(inside).collect()
    })
}

/// The strings at `path` that are not empty.
pub fn texts<'a>(value: &'a Value, path: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    select(value, path).into_iter().filter_map(Value::as_str).filter(|text| !text.is_empty())
}
