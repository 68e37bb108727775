//! LimitRanges: the defaults that they give a new Pod, and the bounds that they set on Pods and claims.

use serde_json::Value;

use super::request::{Operation, Request, put_if_absent};
use super::resources::{self, Amounts, amount, amounts, shown};
use super::review::{Check, Refusal};
use super::timeline::{Entry, View};
use crate::kube::apply::RejectedBy;
use crate::object::{FieldPath, Lookup, NANOS_PER_UNIT, Object};

fn items<'t, 'a>(
    view: View<'t, 'a>,
    namespace: &str,
) -> impl Iterator<Item = (&'t Entry<'a>, &'t Value)> + use<'t, 'a> {
    let ranges = view.list("", "LimitRange", Some(namespace));
    ranges.flat_map(move |range| view.value(range).items(&["spec", "limits"]).iter().map(move |item| (range, item)))
}

/// A default limit that is below what the container requests makes the Pod invalid.
pub fn add_defaults(view: View, pod: &mut Value) -> Check {
    let ranges: Vec<_> = items(view, pod.namespace()).filter(|(_, item)| item["type"] == "Container").collect();
    let mut result = Ok(());
    for list in ["initContainers", "containers"] {
        let containers = pod.at_mut(&["spec", list]).and_then(Value::as_array_mut).into_iter().flatten();
        for (index, container) in containers.enumerate() {
            for (range, item) in &ranges {
                for (section, defaults) in [("limits", "default"), ("requests", "defaultRequest")] {
                    for (name, value) in item.entries(&[defaults]) {
                        put_if_absent(container, &["resources", section, name], value.clone());
                    }
                }
                let path = || FieldPath::of(&["spec", list]).index(index).field("resources");
                let refusal = |words| Refusal::from(range, RejectedBy::LimitRange, words).at(path()).invalid(true);
                result = result.and(request_above_limit(container).map(refusal).map_or(Ok(()), Err));
            }
        }
    }
    result
}

fn request_above_limit(container: &Value) -> Option<String> {
    let limits = amounts(container, &["resources", "limits"]);
    amounts(container, &["resources", "requests"]).into_iter().find_map(|(name, request)| {
        let limit = shown(&name, *limits.get(&name).filter(|limit| request > **limit)?);
        let (container, request) = (container.text(&["name"]), shown(&name, request));
        Some(format!(
            "with its defaults, the container {container} requests {request} of {name}, above its limit of {limit}"
        ))
    })
}

pub fn check(view: View, request: &Request) -> Check {
    let object = &request.object;
    let is_pod = request.is("", "Pod") && request.operation == Operation::Create;
    let is_claim = request.is("", "PersistentVolumeClaim") && object.at(&["metadata", "deletionTimestamp"]).is_none();
    if !is_pod && !is_claim {
        return Ok(());
    }
    for (range, item) in items(view, &request.id.namespace) {
        let check = |path: FieldPath, requests: Amounts, limits: Option<Amounts>| {
            let words = Bounds { item, requests, limits }.violation();
            words.map_or(Ok(()), |words| Err(Refusal::from(range, RejectedBy::LimitRange, words).at(path)))
        };
        match item.text(&["type"]) {
            "Container" if is_pod => resources::containers(object).try_for_each(|(list, index, container)| {
                let of = |section| amounts(container, &["resources", section]);
                check(
                    FieldPath::of(&["spec", list]).index(index).field("resources"),
                    of("requests"),
                    Some(of("limits")),
                )
            })?,
            "Pod" if is_pod => {
                let of = |section| resources::of_pod(object, section);
                check(FieldPath::of(&["spec"]), of("requests"), Some(of("limits")))?;
            }
            "PersistentVolumeClaim" if is_claim => {
                let keys = ["spec", "resources", "requests"];
                check(FieldPath::of(&keys), amounts(object, &keys), None)?;
            }
            _ => {}
        }
    }
    Ok(())
}

struct Bounds<'i> {
    item: &'i Value,
    requests: Amounts,
    /// `None` for a claim, whose limits mean nothing.
    limits: Option<Amounts>,
}

impl Bounds<'_> {
    fn violation(&self) -> Option<String> {
        let ty = self.item.text(&["type"]);
        let each =
            |key: &str| self.item[key].entries(&[]).filter_map(|(name, bound)| Some((name.as_str(), amount(bound)?)));
        let minimum = each("min").map(|(name, least)| {
            let fault = self.fault(name, "request", |it| it < least)?;
            Some(format!("minimum {name} usage per {ty} is {}, but {fault}", shown(name, least)))
        });
        let maximum = each("max").map(|(name, most)| {
            let fault = self.fault(name, if self.limits.is_some() { "limit" } else { "request" }, |it| it > most)?;
            Some(format!("maximum {name} usage per {ty} is {}, but {fault}", shown(name, most)))
        });
        let ratio = each("maxLimitRequestRatio").map(|(name, most)| {
            let fault = self.ratio_fault(name, most)?;
            Some(format!("{name} max limit to request ratio per {ty} is {}, but {fault}", shown("", most)))
        });
        minimum.chain(maximum).chain(ratio).flatten().next()
    }

    /// `needed` is the one of request and limit that must be there. Neither may be beyond the bound.
    fn fault(&self, name: &str, needed: &str, is_beyond: impl Fn(i128) -> bool) -> Option<String> {
        let mut given =
            [("request", self.requests.get(name)), ("limit", self.limits.as_ref().and_then(|it| it.get(name)))];
        given.sort_by_key(|(word, _)| *word != needed);
        given.into_iter().find_map(|(word, amount)| match amount {
            None => (word == needed).then(|| format!("no {word} is specified")),
            Some(amount) => is_beyond(*amount).then(|| format!("{word} is {}", shown(name, *amount))),
        })
    }

    fn ratio_fault(&self, name: &str, most: i128) -> Option<String> {
        let positive = |amounts: &Amounts| amounts.get(name).copied().filter(|amount| *amount > 0);
        match (positive(&self.requests), positive(self.limits.as_ref()?)) {
            (None, _) => Some("no request is specified or request is 0".to_owned()),
            (_, None) => Some("no limit is specified or limit is 0".to_owned()),
            (Some(request), Some(limit)) => (limit.saturating_mul(NANOS_PER_UNIT) > most.saturating_mul(request))
                .then(|| format!("provided ratio is {:.2}", limit as f64 / request as f64)),
        }
    }
}
