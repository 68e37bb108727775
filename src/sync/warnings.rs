//! Warnings about a run as a whole: what the dump may lack, and what is claimed twice.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::JudgedUnit;
use crate::deploy::{Pair, PairedUnit};
use crate::object::{Action, Code, Object, Warning, words};

/// A resource to create, with its unit.
type Create<'a> = (&'a PairedUnit<'a>, &'a Pair<'a>);

/// `namespace` is the user's choice for manifests that name none.
pub fn warnings_about(units: &[JudgedUnit], namespace: Option<&str>) -> Vec<Warning> {
    let all = units.iter().flat_map(|unit| unit.resources.iter().map(|resource| (unit.paired, resource)));
    let creates = all.filter(|(_, resource)| resource.comparison.action == Action::Create);
    let creates: Vec<_> = creates.map(|(unit, resource)| (unit, resource.pair)).collect();
    let has_several_clusters = units.iter().any(|unit| !Arc::ptr_eq(&unit.paired.cluster, &units[0].paired.cluster));
    let mut warnings = kinds_not_in_dump(&creates, has_several_clusters);
    warnings.extend(namespace.map_or_else(|| assumed_namespace(&creates), |_| None));
    warnings.extend(shared_resources(units));
    warnings
}

fn kinds_not_in_dump(creates: &[Create], has_several_clusters: bool) -> Vec<Warning> {
    let mut by_cluster: FxHashMap<_, (&PairedUnit, Vec<&Pair>)> = FxHashMap::default();
    for &(unit, pair) in creates.iter().filter(|(unit, pair)| !unit.is_covered(pair)) {
        by_cluster.entry(Arc::as_ptr(&unit.cluster)).or_insert((unit, Vec::new())).1.push(pair);
    }
    by_cluster.values().map(|(unit, pairs)| kind_not_in_dump(unit, pairs, has_several_clusters)).collect()
}

fn kind_not_in_dump(unit: &PairedUnit, pairs: &[&Pair], is_one_of_several: bool) -> Warning {
    let registry = &unit.cluster.registry;
    let kinds: BTreeSet<_> = pairs.iter().map(|pair| pair.id.group_kind()).collect();
    let resources = kinds.iter().map(|kind| match registry.versions(&kind.group, &kind.kind).first() {
        Some(schema) => format!("{}.{}", schema.plural, kind.group).trim_end_matches('.').to_owned(),
        None => kind.kubectl_name(),
    });
    let resources = words::shell_word(&resources.collect::<Vec<_>>().join(","));
    let namespaces: BTreeSet<_> = pairs.iter().map(|pair| &pair.id.namespace).filter(|name| !name.is_empty()).collect();
    let scope = match Vec::from_iter(namespaces)[..] {
        [] => String::new(),
        [only] => format!(" -n {}", words::shell_word(only)),
        _ => " --all-namespaces".to_owned(),
    };
    let cluster = if is_one_of_several { format!(" of {}", unit.unit.destination) } else { String::new() };
    let names: Vec<_> = kinds.iter().map(|kind| kind.kind.as_str()).collect();
    Code::KindNotInDump.warn(format!(
        "the dump{cluster} has no {} at all, so {} may exist already; \
         to find out, add: kubectl get {resources}{scope} -o yaml --show-managed-fields",
        names.join(", "),
        words::count(pairs.len(), "resource") + " to create",
    ))
}

/// A forgotten `-n` turns every resource into a create.
fn assumed_namespace(creates: &[Create]) -> Option<Warning> {
    let is_assumed = |(unit, pair): &&Create| {
        let is_defaulted = !pair.id.namespace.is_empty() && pair.document().namespace() != pair.id.namespace;
        unit.unit.destination.namespace.is_empty() && is_defaulted
    };
    let assumed: Vec<_> = creates.iter().filter(is_assumed).collect();
    let (unit, first) = assumed.first()?;
    let wanted: FxHashSet<_> = assumed.iter().map(|(_, pair)| (pair.id.kind.as_str(), pair.id.name.as_str())).collect();
    let live = unit.cluster.dump?.documents().iter().find(|live| wanted.contains(&(live.kind(), live.name())))?;
    Some(Code::NamespaceAssumed.warn(format!(
        "manifests with no namespace were put in {}, but the dump has {}; pass -n {}",
        first.id.namespace,
        live.id(),
        words::shell_word(live.namespace())
    )))
}

fn shared_resources(units: &[JudgedUnit]) -> Vec<Warning> {
    let (mut claimed, mut warnings) = (FxHashMap::default(), Vec::new());
    for unit in units.iter().map(|unit| unit.paired).filter(|unit| unit.unknown.is_none()) {
        let Some(own) = unit.policy.tracking_name() else { continue };
        for pair in unit.pairs.iter().filter(|pair| pair.git.is_some() && !pair.id.name.is_empty()) {
            let in_git = claimed.insert((Arc::as_ptr(&unit.cluster), &pair.id), own);
            let in_cluster = pair.live.and_then(|live| unit.policy.owner_of(live)).filter(|owner| *owner != own);
            if let Some(other) = in_cluster.or(in_git).filter(|_| pair.is_managed()) {
                let message = format!("{} is part of the {}s {own} and {other}", pair.id, unit.unit.noun());
                warnings.push(Code::SharedResource.warn(message).at(pair.document().origin()));
            }
        }
    }
    warnings
}
