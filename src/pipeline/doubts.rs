//! Warnings about a run as a whole: what the dump may lack, what is claimed twice, and settings that cannot work.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use super::run::{Pair, Run};
use super::{Action, Report};
use crate::argocd::ignore::lint;
use crate::argocd::{slips_in_annotations, slips_in_application};
use crate::object::{Code, Object, Warning, words};
use crate::source::Document;

pub fn about(run: &Run, report: &Report) -> Vec<Warning> {
    let judged = run.pairs.iter().zip(report.comparisons());
    let creates: Vec<_> =
        judged.filter(|(_, (_, verdict))| verdict.action == Action::Create).map(|(pair, _)| pair).collect();
    [
        kinds_not_in_dump(run, &creates),
        assumed_namespace(run, &creates),
        shared_resources(run),
        tracked_by_label(run),
        broken_rules(run),
        misspelt_options(run),
    ]
    .concat()
}

fn kinds_not_in_dump(run: &Run, creates: &[&Pair]) -> Vec<Warning> {
    let mut by_site: BTreeMap<usize, Vec<&Pair>> = BTreeMap::new();
    for pair in creates {
        let site = run.site_of(pair);
        if !site.would_show(&pair.id) {
            by_site.entry(pair.site).or_default().push(pair);
        }
    }
    by_site.values().map(|pairs| kind_not_in_dump(run, pairs)).collect()
}

fn kind_not_in_dump(run: &Run, pairs: &[&Pair]) -> Warning {
    let registry = &run.site_of(pairs[0]).registry;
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
    let cluster = run.app_of(pairs[0]).filter(|_| run.sites.len() > 1);
    let cluster = cluster.map(|app| format!(" of {}", app.application.destination)).unwrap_or_default();
    let names: Vec<_> = kinds.iter().map(|kind| kind.kind.as_str()).collect();
    Code::KindNotInDump.warn(format!(
        "the dump{cluster} has no {} at all, so {} may exist already; \
         to settle it, add: kubectl get {resources}{scope} -o yaml --show-managed-fields",
        names.join(", "),
        words::count(pairs.len(), "resource") + " to create",
    ))
}

/// A forgotten `-n` turns every resource into a create.
fn assumed_namespace(run: &Run, creates: &[&Pair]) -> Vec<Warning> {
    let is_assumed = |pair: &&&Pair| {
        let destination = run.app_of(pair).map_or("", |app| &app.application.destination.namespace);
        run.options.namespace.is_none() && destination.is_empty() && pair.document().namespace() != pair.id.namespace
    };
    let assumed: Vec<_> = creates.iter().filter(is_assumed).filter(|pair| !pair.id.namespace.is_empty()).collect();
    let Some(dump) = assumed.first().and_then(|pair| run.site_of(pair).dump) else { return Vec::new() };
    let wanted: FxHashSet<_> = assumed.iter().map(|pair| (pair.id.kind.as_str(), pair.id.name.as_str())).collect();
    let elsewhere = dump.documents().iter().find(|live| wanted.contains(&(live.kind(), live.name())));
    Vec::from_iter(elsewhere.map(|live| {
        Code::NamespaceAssumed.warn(format!(
            "manifests with no namespace were put in {}, but the dump has {}; pass -n {}",
            assumed[0].id.namespace,
            live.id(),
            words::shell_word(live.namespace())
        ))
    }))
}

fn shared_resources(run: &Run) -> Vec<Warning> {
    let mut claimed = FxHashMap::default();
    let mut warnings = Vec::new();
    for pair in run.pairs.iter().filter(|pair| pair.git.is_some() && !pair.id.name.is_empty()) {
        let Some(app) = run.app_of(pair).filter(|app| app.unknown.is_none()) else { continue };
        let in_git = claimed.insert((pair.site, &pair.id), app.instance.as_str());
        let in_cluster =
            pair.live.and_then(|live| run.policy.tracking.owner(live)).filter(|owner| *owner != app.instance);
        if let Some(other) = in_cluster.or(in_git).filter(|_| pair.is_managed()) {
            let message = format!("{} is part of the Applications {} and {other}", pair.id, app.instance);
            warnings.push(Code::SharedResource.warn(message).at(pair.document().origin()));
        }
    }
    warnings
}

/// Annotation tracking forgives a cluster that is tracked by label, and then finds none of its prunes.
fn tracked_by_label(run: &Run) -> Vec<Warning> {
    let tracking = &run.policy.tracking;
    let by_label = |pair: &'_ Pair| {
        let app = pair.app.filter(|&app| run.site_of(pair).tracked_by(&run.apps[app].instance).is_empty())?;
        let instance = run.apps[app].instance.as_str();
        (tracking.owner_if_by_label(pair.live?) == Some(instance)).then_some((pair.site, instance))
    };
    let suspects: FxHashSet<_> = run.pairs.iter().filter_map(by_label).collect();
    if suspects.is_empty() {
        return Vec::new();
    }
    let paired: FxHashSet<_> = run.pairs.iter().map(|pair| (pair.site, &pair.id)).collect();
    let mut missed = Vec::new();
    for (index, dump) in run.sites.iter().enumerate().filter_map(|(index, site)| Some((index, site.dump?))) {
        let is_suspect = |live: &&Document| {
            tracking.owner_if_by_label(*live).is_some_and(|owner| suspects.contains(&(index, owner)))
        };
        let unowned =
            dump.documents().iter().filter(is_suspect).filter(|live| live.owners().is_empty()).map(Document::id);
        missed.extend(
            unowned.filter(|id| !id.is("", "Endpoints") && !paired.contains(&(index, id))).map(|id| id.to_string()),
        );
    }
    Vec::from_iter((!missed.is_empty()).then(|| {
        Code::TrackingGuessed.warn(format!(
            "the cluster looks tracked by label, under which {} may be a prune; settle it with --tracking, --argocd-version or --argocd-cm",
            words::some_of(&missed)
        ))
    }))
}

fn broken_rules(run: &Run) -> Vec<Warning> {
    let ids: Vec<_> = run.pairs.iter().map(|pair| &pair.id).collect();
    let judged_apps = run.apps.iter().filter(|app| app.unknown.is_none());
    judged_apps.flat_map(|app| lint(&app.rules, &ids[app.pairs.clone()])).chain(lint(&run.policy.rules, &ids)).collect()
}

fn misspelt_options(run: &Run) -> Vec<Warning> {
    let of_apps = run.apps.iter().map(|app| app.application).flat_map(|application| {
        let warn = |slip: String| {
            Code::MisspeltOption.warn(format!("Application {}: {slip}", application.name)).at(&application.origin)
        };
        slips_in_application(application).into_iter().map(warn)
    });
    let of_manifests = run.pairs.iter().filter_map(|pair| Some((&pair.id, pair.git?))).flat_map(|(id, git)| {
        slips_in_annotations(git)
            .into_iter()
            .map(move |slip| Code::MisspeltOption.warn(format!("{id}: {slip}")).at(git.origin()))
    });
    of_apps.chain(of_manifests).collect()
}
