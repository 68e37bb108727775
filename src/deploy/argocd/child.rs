//! An Application among another's manifests is what its parent's write and Argo CD itself leave of it.

use serde_json::Value;

use super::Application;
use super::application::APPLICATION;
use crate::kube::apply::Ineffective;
use crate::object::{ARGO_GROUP, FieldPath, Lookup, Object, drop_nulls};

/// Client-side apply sends no null, not even one that was to remove a chart's default.
pub fn drop_unsent_nulls(child: &mut Value, parent: &Application) {
    let options = parent.sync_options.for_resource(child);
    if options.server_side != Some(true) && !options.replace {
        child.get_mut("spec").into_iter().for_each(drop_nulls);
    }
}

/// The nulls among an Application's Helm values, which do not survive client-side apply.
pub fn unsent_nulls(manifest: &Value) -> Vec<Ineffective> {
    fn search(value: &Value, path: FieldPath, found: &mut Vec<Ineffective>) {
        if value.is_null() {
            let message = "is a null, which client-side apply drops, so the chart keeps its default; \
                           write it in helm.values, or apply the Application with ServerSideApply=true";
            return found.push(Ineffective { path, message: message.to_owned() });
        }
        value.entries(&[]).for_each(|(key, child)| search(child, path.field(key), found));
    }
    let mut found = Vec::new();
    for (path, source) in sources(manifest) {
        if let Some(values) = source.at(&["helm", "valuesObject"]) {
            search(values, path.field("helm").field("valuesObject"), &mut found);
        }
    }
    found
}

/// The blocks that say nothing but defaults, such as `directory: {recurse: false}`. Argo CD removes them after each write.
pub fn removed_blocks(manifest: &Value) -> Vec<Ineffective> {
    if !manifest.is(ARGO_GROUP, APPLICATION) {
        return Vec::new();
    }
    let is_empty = |keys: &[&str]| manifest.at(keys).is_some_and(|block| block.is_object() && says_nothing(block));
    // It leaves those of `sources` as they are, and an empty `automated` is not nothing.
    let blocks = ["directory", "helm", "kustomize"].map(|block| vec!["spec", "source", block]).into_iter();
    let policy = manifest.at(&["spec", "syncPolicy"]).filter(|policy| {
        ["automated", "retry", "managedNamespaceMetadata"].iter().all(|key| policy.at(&[key]).is_none())
    });
    let message = "holds only defaults, so Argo CD removes it again after every sync; leave it out of Git";
    (blocks.chain(policy.map(|_| vec!["spec", "syncPolicy"])).filter(|keys| is_empty(keys)))
        .map(|keys| Ineffective { path: FieldPath::of(&keys), message: message.to_owned() })
        .collect()
}

fn says_nothing(block: &Value) -> bool {
    block.entries(&[]).all(|(key, value)| match value {
        // An empty map of values is still something to Argo CD.
        Value::Object(_) => {
            key != "valuesObject" && value.entries(&[]).all(|(_, inner)| inner.as_array().is_some_and(Vec::is_empty))
        }
        Value::Array(items) => items.is_empty(),
        other => other.is_null() || *other == false || *other == "",
    })
}

fn sources(manifest: &Value) -> impl Iterator<Item = (FieldPath, &Value)> {
    let spec = if manifest.is(ARGO_GROUP, APPLICATION) { &manifest["spec"] } else { &Value::Null };
    let several = spec.items(&["sources"]).iter().enumerate();
    let several = several.map(|(place, source)| (FieldPath::of(&["spec", "sources"]).index(place), source));
    spec.at(&["source"]).map(|source| (FieldPath::of(&["spec", "source"]), source)).into_iter().chain(several)
}
