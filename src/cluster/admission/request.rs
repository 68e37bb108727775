//! One request to the API server, as admission sees it.

use serde_json::{Value, json};

use super::Change;
use super::timeline::{Timeline, View};
use crate::kube::normalize::convert;
use crate::lang::cel::unknown_value;
use crate::object::{LAST_APPLIED, Lookup, Object, ResourceId, object_at, secret};
use crate::source::snapshot::is_placeholder;

/// In the place of the five random characters that the server adds to a `generateName`.
pub const RANDOM: &str = "xxxxx";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operation {
    Create,
    Update,
    Delete,
}

impl Operation {
    pub fn name(self) -> &'static str {
        match self {
            Self::Create => "CREATE",
            Self::Update => "UPDATE",
            Self::Delete => "DELETE",
        }
    }
}

#[derive(Clone)]
pub struct Request {
    pub id: ResourceId,
    pub plural: String,
    pub operation: Operation,
    /// Null for a delete.
    pub object: Value,
    /// Null for a create.
    pub old: Value,
}

impl Request {
    /// `object` is what a prediction gives, to which this adds what the server has filled in by the time of admission.
    pub fn new(timeline: &Timeline, mut object: Value, mut old: Value) -> Self {
        let operation = match (object.is_null(), old.is_null()) {
            (true, _) => Operation::Delete,
            (false, true) => Operation::Create,
            (false, false) => Operation::Update,
        };
        match operation {
            Operation::Create => fill_new(&mut object, timeline),
            Operation::Update => fill_from_old(&mut object, &old),
            Operation::Delete => {}
        }
        for side in [&mut object, &mut old].into_iter().filter(|side| !side.is_null()) {
            put(side, &["metadata", "managedFields"], unknown_value("metadata.managedFields"));
        }
        let id = if object.is_null() { old.id() } else { object.id() };
        Self { plural: timeline.plural(&id.group, &id.kind), id, operation, object, old }
    }

    pub fn of_change(timeline: &Timeline, change: &Change, as_new: bool) -> Self {
        let mut object = change.object();
        let mut old = change.live.filter(|_| !as_new).map(|live| timeline.parse_document(live)).unwrap_or_default();
        if !old.is_null() && !object.is_null() && old.api_version() != change.api_version {
            let in_version = |side| convert(side, change.api_version, &timeline.cluster.registry).object;
            (object, old) = (in_version(object), in_version(old));
        }
        if change.keeps_last_applied && !object.is_null() {
            put(&mut object, &["metadata", "annotations", LAST_APPLIED], unknown_value("the last-applied annotation"));
        }
        let is_snapshot = timeline.cluster.dump.is_some_and(|dump| !dump.snapshots().is_empty());
        for side in [&mut object, &mut old] {
            for pointer in change.opaque.iter().filter_map(|path| path.locate(side)).collect::<Vec<_>>() {
                pointer.find_mut(side).into_iter().for_each(|value| *value = concealed());
            }
            if is_snapshot || !change.opaque.is_empty() {
                mark_placeholders(side, !change.opaque.is_empty() && change.id.is("", "Secret"));
            }
        }
        Self::new(timeline, object, old)
    }

    pub fn is(&self, group: &str, kind: &str) -> bool {
        self.id.is(group, kind)
    }

    /// The object, or for a delete the one that goes.
    pub fn subject(&self) -> &Value {
        if self.object.is_null() { &self.old } else { &self.object }
    }

    /// What the plugins that give a claim or an Ingress the cluster's default class do.
    pub fn take_default_class(&mut self, view: View) {
        let (group, kind, field, mark) = match (self.id.group.as_str(), self.id.kind.as_str(), self.operation) {
            ("", "PersistentVolumeClaim", Operation::Create) => {
                ("storage.k8s.io", "StorageClass", "storageClassName", "storageclass.kubernetes.io/is-default-class")
            }
            ("networking.k8s.io", "Ingress", Operation::Create) => {
                ("networking.k8s.io", "IngressClass", "ingressClassName", "ingressclass.kubernetes.io/is-default-class")
            }
            _ => return,
        };
        let older_ways = ["volume.beta.kubernetes.io/storage-class", "kubernetes.io/ingress.class"];
        if self.object.at(&["spec", field]).is_some()
            || older_ways.iter().any(|it| self.object.annotation(it).is_some())
        {
            return;
        }
        let defaults = view.list(group, kind, None).filter(|class| view.value(class).annotation(mark) == Some("true"));
        // Of several, the newest counts.
        let newest = defaults.min_by_key(|class| {
            std::cmp::Reverse((class.change.is_some(), view.value(class).text(&["metadata", "creationTimestamp"])))
        });
        match newest {
            Some(class) => put(&mut self.object, &["spec", field], class.name.into()),
            None if view.covers(group, kind, "") => {}
            None => put(&mut self.object, &["spec", field], unknown_value(&format!("the default {kind}"))),
        }
    }
}

pub fn put(object: &mut Value, keys: &[&str], value: Value) {
    if let Some((last, parents)) = keys.split_last() {
        object_at(object, parents).map(|parent| parent.insert((*last).to_owned(), value));
    }
}

pub fn put_if_absent(object: &mut Value, keys: &[&str], value: Value) {
    if object.at(keys).is_none() {
        put(object, keys, value);
    }
}

pub fn push(object: &mut Value, keys: &[&str], item: Value) {
    match object.at_mut(keys) {
        Some(Value::Array(items)) => items.push(item),
        _ => put(object, keys, json!([item])),
    }
}

fn concealed() -> Value {
    unknown_value("a value that is encrypted, templated or left out of the snapshot")
}

fn is_concealed(text: &str) -> bool {
    // In a Secret it is JSON in base64.
    is_placeholder(text.as_bytes())
        || (text.starts_with("eyJ") && secret::decode(text).is_some_and(|it| is_placeholder(&it)))
}

/// A Secret's `stringData` has become `data`, so with one opaque value all of them count as such.
pub fn mark_placeholders(value: &mut Value, is_opaque_secret: bool) {
    match value {
        Value::String(text) if is_concealed(text) => *value = concealed(),
        Value::Array(items) => items.iter_mut().for_each(|item| mark_placeholders(item, false)),
        Value::Object(map) => {
            let data = map.get_mut("data").and_then(Value::as_object_mut).filter(|_| is_opaque_secret);
            data.into_iter().flat_map(|data| data.values_mut()).for_each(|value| *value = concealed());
            map.values_mut().for_each(|field| mark_placeholders(field, false));
        }
        _ => {}
    }
}

fn fill_new(object: &mut Value, timeline: &Timeline) {
    let name = format!("{}{RANDOM}", object.text(&["metadata", "generateName"]));
    put_if_absent(object, &["metadata", "name"], name.into());
    for field in ["uid", "creationTimestamp"] {
        put(object, &["metadata", field], unknown_value(&format!("the new object's {field}")));
    }
    let schema = timeline.cluster.registry.kind(object.api_version(), object.kind());
    if !object.group().is_empty() && schema.is_none_or(|schema| schema.custom || schema.has_status) {
        put(object, &["metadata", "generation"], 1.into());
    }
    if schema.is_some_and(|schema| schema.has_status && !schema.custom) {
        put(object, &["status"], unknown_value("the new object's status"));
    }
    allocate(object);
}

fn fill_from_old(object: &mut Value, old: &Value) {
    for keys in
        [&["metadata", "uid"][..], &["metadata", "creationTimestamp"], &["metadata", "resourceVersion"], &["status"]]
    {
        old.at(keys).into_iter().for_each(|value| put(object, keys, value.clone()));
    }
    if let Some(generation) = old.at(&["metadata", "generation"]).and_then(Value::as_i64) {
        let next = generation.saturating_add((object.get("spec") != old.get("spec")).into());
        put(object, &["metadata", "generation"], next.into());
    }
    allocate(object);
}

/// A Service has its address and ports before it is admitted, and a Job its selector.
fn allocate(object: &mut Value) {
    let allocated = || unknown_value("a value that the server allocates");
    if object.is("batch", "Job") {
        put_if_absent(object, &["spec", "selector"], allocated());
    }
    let ty = object.text(&["spec", "type"]).to_owned();
    if !object.is("", "Service") || ty == "ExternalName" {
        return;
    }
    for field in ["clusterIP", "clusterIPs", "ipFamilies", "ipFamilyPolicy"] {
        put_if_absent(object, &["spec", field], allocated());
    }
    if ty == "NodePort" || (ty == "LoadBalancer" && object["spec"]["allocateLoadBalancerNodePorts"] != false) {
        let ports = object.at_mut(&["spec", "ports"]).and_then(Value::as_array_mut).into_iter().flatten();
        ports.for_each(|port| put_if_absent(port, &["nodePort"], allocated()));
    }
}
