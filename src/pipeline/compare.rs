//! Two sets of manifests against each other, both normalized, with no live state.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde_json::Value;

use super::case::set_namespace;
use super::compare_groups::{Group, Side, groups};
use super::judge::{Verdict, stored_form};
use super::renames::add_renames;
use super::run::{DEFAULT_NAMESPACE, repeated};
use super::schemas::registry_for;
use super::sifting::Sieve;
use super::sync::{record, worst};
use super::{Action, Change, Comparison, Ignored, Objects, Options, Prune, Report, Resource, SyncStatus};
use crate::argocd::PrunePolicy;
use crate::argocd::ignore::lint;
use crate::kube::apply::Cause;
use crate::kube::normalize::convert;
use crate::kube::schema::{KindSchema, Registry, Type};
use crate::load::Revisions;
use crate::object::{Object, ResourceId, Result, Warning};
use crate::source::Document;

pub struct Sets<'a> {
    pub revisions: &'a Revisions,
    pub crds: &'a [Document],
    /// Each old namespace and the new one that it stands for.
    pub namespaces: &'a BTreeMap<String, String>,
}

/// The old and the new manifest of one resource.
type Sides<'a> = [Option<&'a Document>; 2];

/// By the place of their group, their identity and their `generateName`.
type Pairs<'a> = BTreeMap<(usize, ResourceId, &'a str), Sides<'a>>;

pub fn compare(sets: &Sets, options: &Options) -> Result<Report> {
    let Revisions { base, head } = sets.revisions;
    let groups = groups(sets.revisions);
    let both = || (0..2).flat_map(|side| groups.iter().flat_map(move |group| &group.sides[side].documents));
    let registry = registry_for(both(), sets.crds.iter().chain(both()))?;
    let mut report = Report {
        is_comparison: true,
        applications: groups.iter().filter_map(Group::describe).collect(),
        skipped_applications: head.skipped,
        message: groups.iter().find(|group| group.application.is_none()).and_then(|group| group.unknown.clone()),
        warnings: [&base.warnings[..], &head.warnings].concat(),
        ..Report::default()
    };
    let pairs = pair_up(&groups, &registry, sets, options, &mut report.warnings);
    let judge = |((_, id, _), sides): (&(_, ResourceId, _), &Sides)| {
        Ok(compare_pair(id, *sides, &registry, sets, options)?.finish(id, options.detail))
    };
    let verdicts: Vec<Result<_>> = pairs.par_iter().map(judge).collect();
    report.warnings.extend(lint(&options.ignore, &pairs.keys().map(|(_, id, _)| id).collect::<Vec<_>>()));
    let documents: Vec<_> = pairs.values().filter_map(|[old, new]| new.or(*old)).collect();
    report.resources.extend(pairs.into_keys().zip(&documents).map(|((group, id, generated), document)| {
        let application = groups[group].application;
        Resource {
            id,
            generate_name: generated.to_owned(),
            application: application.map(|application| application.name.clone()),
            application_index: application.map(|_| group),
            cluster: application.map(|application| application.destination.to_string()),
            source: Some(document.origin().clone()),
            ..Resource::default()
        }
    }));
    record(&mut report, verdicts.into_iter().collect::<Result<_>>()?);
    roll_up(&mut report);
    add_renames(&mut report, options.detail, |index| documents[index], |_, _| None)?;
    Ok(report)
}

fn pair_up<'a>(
    groups: &'a [Group],
    registry: &Registry,
    sets: &Sets,
    options: &Options,
    warnings: &mut Vec<Warning>,
) -> Pairs<'a> {
    let mut pairs = Pairs::new();
    for (place, group) in groups.iter().enumerate() {
        for (side, Side { documents, namespace }) in group.sides.iter().enumerate() {
            let namespace = namespace.or(options.namespace.as_deref()).unwrap_or(DEFAULT_NAMESPACE);
            for document in documents {
                let id = identify(document, registry, sets, namespace);
                let generated = if id.name.is_empty() { document.generate_name() } else { "" };
                if let Some(earlier) = pairs.entry((place, id, generated)).or_default()[side].replace(document) {
                    warnings.push(repeated(document, earlier));
                }
            }
        }
    }
    pairs
}

fn roll_up(report: &mut Report) {
    let unless_failed =
        |message: &Option<String>| if message.is_some() { SyncStatus::Unknown } else { SyncStatus::Synced };
    report.applications.iter_mut().for_each(|application| application.sync = Some(unless_failed(&application.message)));
    for resources in report.resources.chunk_by(|a, b| a.application_index == b.application_index) {
        if let Some(index) = resources[0].application_index {
            report.applications[index].sync = Some(worst(resources));
        }
    }
    let of_applications = report.applications.iter().filter_map(|application| application.sync);
    report.sync = of_applications.chain([worst(&report.resources), unless_failed(&report.message)]).max();
}

fn identify(document: &Document, registry: &Registry, sets: &Sets, default_namespace: &str) -> ResourceId {
    let mut id = document.id();
    match registry.is_namespaced(&id.group, &id.kind) {
        Some(false) => id.namespace.clear(),
        _ if id.namespace.is_empty() => id.namespace = default_namespace.to_owned(),
        _ => {}
    }
    let namespace = if id.is("", "Namespace") { &mut id.name } else { &mut id.namespace };
    if let Some(mapped) = sets.namespaces.get(namespace) {
        namespace.clone_from(mapped);
    }
    id
}

fn compare_pair(id: &ResourceId, sides: Sides, registry: &Registry, sets: &Sets, options: &Options) -> Result<Verdict> {
    let prepared = |document: &Document| -> Result<Value> {
        let mut object = document.parse()?;
        set_namespace(&mut object, &id.namespace);
        map_namespaces(&mut object, sets.namespaces);
        Ok(object)
    };
    let (mut old, mut new) = (sides[0].map(prepared).transpose()?, sides[1].map(prepared).transpose()?);
    let mut not_compared = Vec::new();
    if let ([Some(old_document), Some(new_document)], Some(old), Some(new)) = (sides, &mut old, &mut new) {
        not_compared = old_document.make_comparable(new, old)?;
        if not_compared.is_empty() {
            not_compared = new_document.make_comparable(old, new)?;
        }
    }
    let [old, new] = [old, new].map(|side| side.map(|object| stored_form(object, registry)));
    let (mut comparison, old, new) = match (old, new) {
        (Some(old), Some(new)) => {
            let old = if old.api_version() == new.api_version() {
                old
            } else {
                convert(old, new.api_version(), registry).object
            };
            (differences(id, &old, &new, registry, options)?, Some(old), Some(new))
        }
        (old, None) => {
            let prune = Some(Prune { policy: PrunePolicy::Delete, ignore_extraneous: false });
            (Comparison { prune, ..Comparison::new(SyncStatus::OutOfSync, Action::Prune) }, old, None)
        }
        (None, new) => (Comparison::new(SyncStatus::OutOfSync, Action::Create), None, new),
    };
    comparison.objects = Some(Objects { live: old, predicted: new });
    Ok(Verdict::from(comparison).noting(not_compared))
}

fn differences(
    id: &ResourceId,
    old: &Value,
    new: &Value,
    registry: &Registry,
    options: &Options,
) -> Result<Comparison> {
    if old == new {
        return Ok(Comparison::new(SyncStatus::Synced, Action::None));
    }
    let rules: Vec<_> = options.ignore.iter().filter(|rule| rule.selector.matches(id)).collect();
    let ty = registry.kind(new.api_version(), new.kind()).map_or(Type::any(), KindSchema::root);
    let sifted = Sieve { rules: &rules, ty, ownership: None, limits: &options.limits }.sift(old, new)?;
    let (sync, action) = if sifted.visible.is_empty() {
        (SyncStatus::Synced, Action::None)
    } else {
        (SyncStatus::OutOfSync, Action::Update)
    };
    let in_git = |change| Change::new(change, Cause::Git, None);
    Ok(Comparison {
        changes: sifted.visible.into_iter().map(in_git).collect(),
        ignored: sifted
            .hidden
            .into_iter()
            .map(|(change, rule)| Ignored { change: in_git(change), rule: rule.to_string() })
            .collect(),
        compared: Some(Objects { live: Some(sifted.old), predicted: Some(sifted.new) }),
        ..Comparison::new(sync, action)
    })
}

/// Renames the namespaces that `object` refers to, as in a RoleBinding's subjects, and a Namespace itself.
fn map_namespaces(object: &mut Value, namespaces: &BTreeMap<String, String>) {
    fn rename(value: &mut Value, namespaces: &BTreeMap<String, String>) {
        if let Some(mapped) = value.as_str().and_then(|name| namespaces.get(name)) {
            *value = mapped.as_str().into();
        }
    }
    fn visit(value: &mut Value, namespaces: &BTreeMap<String, String>) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(|item| visit(item, namespaces)),
            Value::Object(map) => map.iter_mut().for_each(|(key, child)| match key.as_str() {
                "namespace" | "kubernetes.io/metadata.name" => rename(child, namespaces),
                "data" | "stringData" => {}
                _ => visit(child, namespaces),
            }),
            _ => {}
        }
    }
    if namespaces.is_empty() {
        return;
    }
    visit(object, namespaces);
    if object.is("", "Namespace") {
        object.pointer_mut("/metadata/name").into_iter().for_each(|name| rename(name, namespaces));
    }
}
