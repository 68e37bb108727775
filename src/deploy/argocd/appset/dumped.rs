//! The generators that ask a server. What they gave is known only from the Applications in a dump.

use serde_json::{Value, json};

use crate::cluster::Dump;
use crate::object::{ARGO_GROUP, Error, Lookup, Object, ResourceId, Result};
use crate::source::Document;

const KIND: &str = "ApplicationSet";
const ASK_A_SERVER: [&str; 4] = ["pullRequest", "scmProvider", "clusterDecisionResource", "plugin"];

/// The type of `generator`, or of one inside it, that asks a server.
pub fn asks_a_server(generator: &Value) -> Option<&'static str> {
    let mut inner = ["matrix", "merge"].into_iter().flat_map(|kind| generator.items(&[kind, "generators"]));
    ASK_A_SERVER.into_iter().find(|kind| generator.at(&[kind]).is_some()).or_else(|| inner.find_map(asks_a_server))
}

/// The Applications that `set`, which is in `namespace`, owns in `dump`.
pub fn in_dump(set: &Value, namespace: &str, dump: Option<&Dump>) -> Result<Vec<Value>> {
    let live = dump.and_then(|dump| dump.get(&ResourceId::new(ARGO_GROUP, KIND, namespace, set.name())));
    let dumped = || dump.into_iter().flat_map(|dump| dump.of_kind(ARGO_GROUP, "Application"));
    let is_owned = |application: &&Document| {
        application.namespace() == namespace
            && application.owners().iter().any(|owner| owner.kind == KIND && owner.name == set.name())
    };
    let owned: Vec<_> = dumped().filter(is_owned).collect();
    // That it owns none is known only from a dump that has both kinds.
    if owned.is_empty() && (live.is_none() || dumped().next().is_none()) {
        return Err(Error::new(
            "this generator cannot run offline; give --live a dump of the applicationsets and applications",
        ));
    }
    if live.map(Document::parse).transpose()?.is_some_and(|live| template_of(&live) != template_of(set)) {
        return Err(Error::new(
            "this generator cannot run offline, and the dump's Applications came from a different template",
        ));
    }
    owned.into_iter().map(|application| Ok(as_generated(&application.parse()?))).collect()
}

fn template_of(set: &Value) -> [Value; 2] {
    ["template", "templatePatch"].map(|field| without_empties(&set["spec"][field]))
}

/// A Go client that writes a set back adds and drops empty fields.
fn without_empties(value: &Value) -> Value {
    match value {
        Value::Object(fields) if !fields.is_empty() => {
            let kept = fields.iter().map(|(key, field)| (key.clone(), without_empties(field)));
            Some(kept.filter(|(_, field)| !field.is_null()).collect::<serde_json::Map<_, _>>())
                .filter(|kept| !kept.is_empty())
                .map_or(Value::Null, Value::Object)
        }
        Value::Array(items) if !items.is_empty() => items.iter().map(without_empties).collect(),
        Value::Object(_) | Value::Array(_) => Value::Null,
        _ if value == "" => Value::Null,
        _ => value.clone(),
    }
}

fn as_generated(live: &Value) -> Value {
    let kept = ["name", "namespace", "labels", "annotations", "finalizers"];
    let metadata = live.entries(&["metadata"]).filter(|(key, _)| kept.contains(&key.as_str()));
    let metadata: Value = metadata.map(|(key, value)| (key.clone(), value.clone())).collect();
    json!({"apiVersion": live["apiVersion"], "kind": live["kind"], "metadata": metadata, "spec": live["spec"]})
}
