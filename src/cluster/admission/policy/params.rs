//! The objects that a binding gives its policy as `params`.

use serde_json::Value;

use crate::cluster::admission::request::mark_placeholders;
use crate::cluster::admission::timeline::{Entry, Found, View};
use crate::object::{CRD_GROUP, CRD_KIND, LabelSelector, Lookup, Object, ResourceId, split_api_version, typed};

pub enum NoParams {
    /// What the dump would have to hold.
    NotCovered(String),
    /// The server cannot set the policy up, in these words. With the change that is the cause, if one is.
    Broken(String, Option<usize>),
}

pub fn kind_of(policy: &Value) -> Option<(&str, &str)> {
    let kind = policy.at(&["spec", "paramKind"])?;
    Some((split_api_version(kind.api_version()).0, kind.kind()))
}

/// The policy runs once for each. `None` is no parameters at all.
pub fn collect<'t, 'a>(
    view: View<'t, 'a>,
    policy: &'t Entry<'a>,
    binding: &'t Entry<'a>,
    request_namespace: &str,
) -> Result<Vec<Option<&'t Entry<'a>>>, NoParams> {
    let Some((group, kind)) = kind_of(view.value(policy)) else { return Ok(vec![None]) };
    let broken = |words: &str| Err(NoParams::Broken(words.to_owned(), None));
    let is_namespaced = is_namespaced(view, group, kind);
    if is_namespaced.is_none() && view.covers(CRD_GROUP, CRD_KIND, "") {
        return broken(&format!("the cluster does not have its paramKind, {kind}"));
    }
    let Some(reference) = view.value(binding).at(&["spec", "paramRef"]) else { return Ok(vec![None]) };
    let namespace = match (is_namespaced, reference.text(&["namespace"])) {
        (None, _) => return Err(NoParams::NotCovered(format!("of the kind {kind}"))),
        (Some(false), "") => "",
        (Some(false), _) => return broken("paramRef has a namespace, and its kind has none"),
        (_, "") if request_namespace.is_empty() => {
            return broken("paramRef needs a namespace for an object that has none");
        }
        (_, "") => request_namespace,
        (_, named) => named,
    };
    let name = reference.text(&["name"]);
    let wanted = || ResourceId::new(group, kind, namespace, if name.is_empty() { "*" } else { name }).to_string();
    let (found, deleted_by) = if name.is_empty() {
        let selector: LabelSelector = typed(&reference["selector"]).unwrap_or_default();
        let selected = |it: &&'t Entry<'a>| selector.matches(|key| view.value(it).label(key));
        let found: Vec<_> = view.list(group, kind, Some(namespace)).filter(selected).map(Some).collect();
        if found.is_empty() && !view.covers(group, kind, namespace) {
            return Err(NoParams::NotCovered(wanted()));
        }
        (found, None)
    } else {
        match view.find(group, kind, namespace, name) {
            Found::Present(params) => (vec![Some(params)], None),
            Found::Absent(deleted_by) => (Vec::new(), deleted_by),
            Found::NotCovered => return Err(NoParams::NotCovered(wanted())),
        }
    };
    if found.is_empty() && reference["parameterNotFoundAction"] == "Deny" {
        return Err(NoParams::Broken(format!("its parameters, {}, do not exist", wanted()), deleted_by));
    }
    Ok(found)
}

/// `None` for a kind of which nothing is known.
fn is_namespaced(view: View, group: &str, kind: &str) -> Option<bool> {
    let timeline = view.timeline;
    let by_object = || timeline.versions(group, kind, None).next().map(|object| !object.namespace.is_empty());
    let by_definition =
        || timeline.definition(group, kind).map(|crd| timeline.value(crd)["spec"]["scope"] != "Cluster");
    timeline.cluster.registry.is_namespaced(group, kind).or_else(by_object).or_else(by_definition)
}

/// The object, with what a snapshot conceals marked as not known.
pub fn value<'t, 'a>(view: View<'t, 'a>, params: &'t Entry<'a>) -> &'t Value {
    let value = view.value(params);
    // These kinds have a compiled form of their own, and hold nothing to conceal.
    if value.group() == super::GROUP || value.id().is_crd() {
        return value;
    }
    view.timeline.compiled(params, |value| {
        let mut value = value.clone();
        mark_placeholders(&mut value, false);
        value
    })
}
