//! One apply from end to end: merge, normalize, the kind's rules, validation.

use std::borrow::Cow;

use serde_json::{Map, Value};

use super::method::Method;
use super::server::Previous;
use super::{Migration, Rejection, Request, client, rules, server, validate};
use crate::kube::normalize::{
    Gated, convert, drop_gated_fields, drop_unknown_fields, normalize, stored_form, strip_server_fields,
};
use crate::object::{FieldPath, Lookup, Object};

/// An object as a merge leaves it, in Git's API version and not yet normalized.
#[derive(Default)]
pub struct Merged {
    pub object: Value,
    pub rejection: Option<Rejection>,
    pub duplicate_keys: Vec<DuplicateKey>,
    /// Server-side apply removed something.
    pub pruned: bool,
}

impl From<Value> for Merged {
    fn from(object: Value) -> Self {
        Self { object, ..Self::default() }
    }
}

/// List items with one key, which client-side apply does not treat as Git means.
pub struct DuplicateKey {
    pub path: FieldPath,
    pub kind: DuplicateEffect,
}

#[derive(Clone, Copy)]
pub enum DuplicateEffect {
    /// Git removes one, and all go.
    DeletesDuplicates,
    /// Git adds or changes one, and the first gets the change.
    MergesDuplicates,
}

/// What one apply stores or why it is rejected, with what `review` needs to explain it.
#[derive(Default)]
pub struct Applied {
    pub live: Option<Value>,
    pub predicted: Value,
    pub rejection: Option<Rejection>,
    pub duplicate_keys: Vec<DuplicateKey>,
    pub gated: Vec<Gated>,
    /// Server-side apply removed something.
    pub pruned: bool,
    /// Git and live are in API versions that may differ in more than their name.
    pub is_conversion_guessed: bool,
}

impl Applied {
    pub fn of(request: &Request, method: &Method) -> Self {
        let Some(dumped) = request.live else { return create(request, method) };
        let mut live = stored_form(without_status_and_managers(dumped), request.registry);
        // The prediction will get that default, so live needs it too, or it would show as a change.
        if has_default_status(&live, request) {
            normalize(&mut live, request.registry);
        }
        let applied = if request.replace {
            update(request, method, &live, |_| request.git.clone().into())
        } else if method.server_side {
            update_server_side(request, method, &live)
        } else {
            update(request, method, &live, |object| client::update(object, request, method))
        };
        Self { live: Some(live), ..applied }
    }
}

/// What the server would store if the object were new and every feature gate were on, in `api_version`.
pub fn as_created(request: &Request, method: &Method, api_version: &str) -> Value {
    let mut object =
        if method.server_side || request.replace { request.git.clone() } else { client::create(request.git) };
    strip(&mut object);
    settle(object, api_version, None, request)
}

fn create(request: &Request, method: &Method) -> Applied {
    let mut predicted = as_created(request, method, request.git.api_version());
    let gated = drop_gated(&mut predicted, None, request);
    let rejection = refused_null(request.git, request, method);
    let rejection = rejection.or_else(|| validate::object(&predicted, None, request.registry));
    Applied { predicted, rejection, gated, ..Applied::default() }
}

fn update_server_side(request: &Request, method: &Method, live: &Value) -> Applied {
    let apply = |live: &Value, previous: Previous| {
        update(request, method, live, |object| server::update(object, request, method, previous))
    };
    let mut moved = method.ownership.entries().iter().filter(|entry| method.migrates(entry, request.migration));
    match request.migration {
        // Argo CD moves only the named manager's fields first. It leaves its own to the kubectl inside it.
        Migration::BeforeApply if moved.clone().any(|entry| entry.manager == method.migrated_manager) => {
            apply(live, Previous::WithClientSide)
        }
        Migration::AllOfKubectl if moved.clone().next().is_some() => apply(live, Previous::WithClientSide),
        _ if moved.next().is_some() => {
            let first = apply(live, Previous::Own);
            // kubectl stops if its first apply fails, and only warns if its second does.
            let second = first.rejection.is_none().then(|| apply(&first.predicted, Previous::AfterOwnApply));
            second.filter(|second| second.rejection.is_none()).unwrap_or(first)
        }
        _ => apply(live, Previous::Own),
    }
}

/// `merge` is given `live` in Git's API version.
fn update(request: &Request, method: &Method, live: &Value, merge: impl FnOnce(Value) -> Merged) -> Applied {
    let converted = convert(live.clone(), request.git.api_version(), request.registry);
    let Merged { mut object, rejection, duplicate_keys, pruned } = merge(converted.object);
    let is_conversion_guessed = !converted.exact;
    let mut applied = Applied { rejection, duplicate_keys, pruned, is_conversion_guessed, ..Applied::default() };
    strip(&mut object);
    // Most objects are in sync, and most of those need no second look.
    if object == *live {
        return Applied { predicted: object, ..applied };
    }
    applied.rejection = applied.rejection.or_else(|| refused_null(&object, request, method));
    applied.predicted = settle(object, live.api_version(), Some(live), request);
    if applied.predicted == *live {
        return applied;
    }
    applied.gated = drop_gated(&mut applied.predicted, Some(live), request);
    if applied.rejection.is_none() && applied.predicted != *live {
        applied.rejection = validate::object(&applied.predicted, Some(&with_status(live, request)), request.registry);
    }
    applied
}

/// What the server makes of a merged object.
fn settle(object: Value, api_version: &str, live: Option<&Value>, request: &Request) -> Value {
    let mut object = convert(object, api_version, request.registry).object;
    if request.drop_unknown_fields {
        drop_unknown_fields(&mut object, request.registry);
    }
    normalize(&mut object, request.registry);
    rules::apply(&mut object, live);
    object
}

fn drop_gated(object: &mut Value, live: Option<&Value>, request: &Request) -> Vec<Gated> {
    let gated = drop_gated_fields(object, live, request.registry);
    if !gated.is_empty() {
        normalize(object, request.registry);
    }
    gated
}

fn refused_null(merged: &Value, request: &Request, method: &Method) -> Option<Rejection> {
    let schema = request.registry.kind(request.git.api_version(), request.git.kind())?;
    (method.server_side && schema.custom).then(|| server::refused_null(merged, request.git, schema.root()))?
}

fn strip(object: &mut Value) {
    strip_server_fields(object);
    object.remove_at(&["status"]);
}

/// A copy of the dumped object without its status and `managedFields`, which are often most of it.
fn without_status_and_managers(dumped: &Value) -> Value {
    let without = |value: &Value, unwanted: &[&str]| -> Map<String, Value> {
        let wanted = value.entries(&[]).filter(|(key, _)| !unwanted.contains(&key.as_str()));
        wanted.map(|(key, value)| (key.clone(), value.clone())).collect()
    };
    let mut fields = without(dumped, &["metadata", "status"]);
    fields.insert("metadata".to_owned(), without(&dumped["metadata"], &["managedFields"]).into());
    Value::Object(fields)
}

/// Whether `status` is an ordinary field of the kind, not a subresource, and has a default.
fn has_default_status(object: &Value, request: &Request) -> bool {
    let schema = request.registry.nearest(object.api_version(), object.kind()).filter(|schema| !schema.has_status);
    schema.and_then(|schema| schema.root().field("status")).is_some_and(|status| status.ty.has_default())
}

/// Some refusals depend on status, such as whether a claim is bound.
fn with_status<'a>(live: &'a Value, request: &Request) -> Cow<'a, Value> {
    let mut live = Cow::Borrowed(live);
    if let Some(status) = request.live.and_then(|dumped| dumped.at(&["status"])) {
        live.to_mut()["status"] = status.clone();
    }
    live
}
