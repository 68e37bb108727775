//! Amounts of CPU, memory and the like: requests and limits, LimitRanges and quotas.

use super::Table;
use super::metadata::VALUES_FIT_OPERATOR;
use crate::kube::apply::validate::format::Format;
use crate::kube::apply::validate::node::{Check, Node};
use crate::kube::apply::validate::rule::Rule::*;

const CONTAINER_RESOURCE: Format =
    Format::new("cpu, memory, ephemeral-storage, hugepages-SIZE or a name such as \"example.com/gpu\"", |name| {
        (is_compute(name) || name.contains('/')) && Format::QUALIFIED_NAME.accepts(name)
    });

const POD_RESOURCE: Format =
    Format::new("cpu, memory or hugepages-SIZE", |name| is_compute(name) && name != "ephemeral-storage");

const ANY_RESOURCE: Format = Format::new("a resource such as \"storage\"", |name| {
    let amount = name.strip_prefix("requests.").or(name.strip_prefix("limits.")).unwrap_or(name);
    let is_standard = is_compute(amount) || matches!(name, "storage" | "requests.storage") || COUNTS.contains(&name);
    (is_standard || name.contains('/')) && Format::QUALIFIED_NAME.accepts(name)
});

const QUOTA_RESOURCE: Format =
    Format::new("a resource such as \"pods\", \"requests.cpu\" or \"count/jobs.batch\"", |name| {
        name != "storage" && ANY_RESOURCE.accepts(name)
    });

const COUNTS: [&str; 9] = [
    "configmaps",
    "persistentvolumeclaims",
    "pods",
    "replicationcontrollers",
    "resourcequotas",
    "secrets",
    "services",
    "services.loadbalancers",
    "services.nodeports",
];

/// The bounds of a LimitRange, each no greater than the next.
const BOUNDS: [&str; 4] = ["min", "defaultRequest", "default", "max"];

pub const RULES: Table = &[
    (
        "core/v1/ResourceRequirements",
        &[
            Custom(|resources| of_container(resources.get("limits"))),
            Custom(|resources| of_container(resources.get("requests"))),
            Custom(|resources| at_most(resources, "requests", "limits")),
            Custom(|resources| not_overcommitted(resources, "requests", "limits")),
            Custom(huge_pages_have_cpu_or_memory),
            Unique("claims", &["name", "request"]),
        ],
    ),
    ("core/v1/LimitRangeSpec", &[Unique("limits", &["type"])]),
    (
        "core/v1/LimitRangeItem",
        &[
            Needs("type", LIMITED_THING),
            When("type", &["Pod"], &[Forbidden(&["default", "defaultRequest"])]),
            When("type", &["PersistentVolumeClaim"], &[AtLeastOne(&["min.storage", "max.storage"])]),
            Custom(bounds_are_in_order),
            Custom(ratios_are_at_least_one),
        ],
    ),
    (
        "core/v1/ResourceQuotaSpec",
        &[Keys("hard", QUOTA_RESOURCE), Custom(|quota| amounts(quota.get("hard"))), Custom(scopes_fit_resources)],
    ),
    (
        "core/v1/ScopedResourceSelectorRequirement",
        &[
            All(VALUES_FIT_OPERATOR),
            Unless("scopeName", &["PriorityClass", "VolumeAttributesClass"], &[OneOf("operator", &["Exists"])]),
        ],
    ),
];

const LIMITED_THING: Format = Format::new("\"Pod\", \"Container\" or \"PersistentVolumeClaim\"", |name| {
    matches!(name, "Pod" | "Container" | "PersistentVolumeClaim")
        || name.contains('/') && Format::QUALIFIED_NAME.accepts(name)
});

fn is_compute(name: &str) -> bool {
    matches!(name, "cpu" | "memory" | "ephemeral-storage") || is_huge_pages(name)
}

fn is_huge_pages(name: &str) -> bool {
    name.starts_with("hugepages-")
}

/// A device or another countable thing that Kubernetes itself does not define.
fn is_extended(name: &str) -> bool {
    name.contains('/') && !name.contains("kubernetes.io/") && !name.starts_with("requests.")
}

pub fn of_container(list: Node) -> Check {
    CONTAINER_RESOURCE.check_keys(list).and(amounts(list))
}

pub fn pod_level(pod: Node) -> Check {
    let resources = pod.get("resources");
    resources.get("claims").forbidden()?;
    POD_RESOURCE.check_keys(resources.get("limits"))?;
    POD_RESOURCE.check_keys(resources.get("requests"))?;
    of_container(pod.get("overhead"))?;
    for container in pod.get("containers").items().filter(|_| resources.is_set()) {
        for side in ["limits", "requests"] {
            none_above(container.get("resources").get(side), resources.get(side), "that of the whole pod")?;
        }
    }
    Ok(())
}

fn amounts(list: Node) -> Check {
    list.entries().try_for_each(|(name, amount)| {
        let Some(quantity) = amount.quantity() else { return Ok(()) };
        amount.must_be(!quantity.is_negative(), "at least 0")?;
        amount.must_be(quantity.is_whole() || !(is_extended(name) || COUNTS.contains(&name)), "a whole number")
    })
}

fn at_most(owner: Node, low: &'static str, high: &'static str) -> Check {
    none_above(owner.get(low), owner.get(high), &format!("that in {high}"))
}

fn none_above(amounts: Node, bounds: Node, bound_name: &str) -> Check {
    amounts.entries().try_for_each(|(name, amount)| match amount.quantity().zip(bounds.entry(name).quantity()) {
        Some((quantity, bound)) => amount.must_be(quantity <= bound, format_args!("at most {bound_name}, {bound}")),
        None => Ok(()),
    })
}

/// Devices and huge pages cannot be shared, so a request for them must be the limit.
fn not_overcommitted(owner: Node, requests: &'static str, limits: &'static str) -> Check {
    let mut exclusive = owner.get(requests).entries().filter(|(name, _)| is_extended(name) || is_huge_pages(name));
    exclusive.try_for_each(|(name, request)| {
        let limit = owner.get(limits).entry(name);
        request.must_be(request.quantity() == limit.quantity(), format_args!("the same in {limits}"))
    })
}

fn huge_pages_have_cpu_or_memory(resources: Node) -> Check {
    let names =
        || ["limits", "requests"].into_iter().flat_map(|side| resources.get(side).entries()).map(|(name, _)| name);
    let holds = !names().any(is_huge_pages) || names().any(|name| matches!(name, "cpu" | "memory"));
    resources.ensure(holds, "asks for huge pages, which needs cpu or memory too")
}

fn bounds_are_in_order(item: Node) -> Check {
    let is_compute = item.get("type").is("Pod") || item.get("type").is("Container");
    let names = if is_compute { CONTAINER_RESOURCE } else { ANY_RESOURCE };
    names.check_keys(item.get("maxLimitRequestRatio"))?;
    BOUNDS.iter().enumerate().try_for_each(|(position, low)| {
        names.check_keys(item.get(low))?;
        BOUNDS[position + 1..].iter().try_for_each(|high| at_most(item, low, high))
    })
}

fn ratios_are_at_least_one(item: Node) -> Check {
    let one = "1".parse().ok();
    item.get("maxLimitRequestRatio")
        .entries()
        .try_for_each(|(_, ratio)| ratio.must_be(ratio.quantity() >= one, "at least 1"))
}

fn scopes_fit_resources(quota: Node) -> Check {
    let selected = quota.get("scopeSelector.matchExpressions").items().map(|requirement| requirement.get("scopeName"));
    let scopes = quota.get("scopes").items().chain(selected);
    let limited = || quota.get("hard").entries().filter(|(name, _)| !name.contains('/'));
    // There are only a few scopes, and any beyond them are refused anyway.
    for scope in scopes.take(16) {
        if let Some((_, amount)) = limited().find(|(name, _)| !is_in_scope(name, scope.text())) {
            return Err(amount.violation(format!("cannot be limited in the scope {}", scope.quoted())));
        }
    }
    let listed = quota.get("scopes");
    let clash = |pair: &[&str; 2]| pair.iter().all(|scope| listed.contains(scope));
    let opposites = [["BestEffort", "NotBestEffort"], ["Terminating", "NotTerminating"]];
    listed.ensure(!opposites.iter().any(clash), "has two scopes that exclude each other")
}

pub fn above_zero(amount: Node) -> Check {
    amount.must_be(amount.quantity().is_none_or(|amount| !amount.is_negative() && !amount.is_zero()), "above 0")
}

fn is_in_scope(resource: &str, scope: &str) -> bool {
    match scope {
        "BestEffort" => resource == "pods",
        "VolumeAttributesClass" => matches!(resource, "persistentvolumeclaims" | "requests.storage"),
        _ => matches!(resource.rsplit('.').next(), Some("pods" | "cpu" | "memory")),
    }
}
