//! Services that the changes leave selecting no Pods.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::timeline::{Entry, Moment, Timeline, View};
use super::workload::{template_keys, template_of};
use crate::kube::normalize::is_bookkeeping;
use crate::object::{Code, Lookup, Warning};

/// Labels that a controller adds to its Pods, beside those that are bookkeeping.
const ADDED_LABELS: [&str; 2] = ["statefulset.kubernetes.io/pod-name", "apps.kubernetes.io/pod-index"];

type Labels = BTreeMap<String, String>;

fn has_pods(group: &str, kind: &str) -> bool {
    (group, kind) == ("", "Pod") || template_keys(group, kind).is_some()
}

fn labels_at(object: &Value, keys: &[&str]) -> Labels {
    let own = object.entries(keys).filter(|(key, _)| !is_bookkeeping(key) && !ADDED_LABELS.contains(&key.as_str()));
    own.map(|(key, value)| (key.clone(), value.text(&[]).to_owned())).collect()
}

/// The labels of a workload's Pods, or the selector of a Service.
fn labels_of(object: &Value) -> Labels {
    match object["kind"].as_str() {
        Some("Service") if object["spec"]["type"] == "ExternalName" => Labels::new(),
        Some("Service") => labels_at(object, &["spec", "selector"]),
        _ => labels_at(template_of(object).unwrap_or(object), &["metadata", "labels"]),
    }
}

/// Each with the index of the change that is the cause.
pub fn left_without_pods(timeline: &Timeline) -> Vec<(usize, Warning)> {
    let matters = |index: &usize| {
        let change = &timeline.changes[*index];
        let differs = |live| labels_of(&timeline.parse_document(live)) != labels_of(&change.object());
        let is_service = change.id.is("", "Service");
        (is_service || has_pods(&change.id.group, &change.id.kind)) && change.live.map_or(is_service, differs)
    };
    let changed: Vec<_> = (0..timeline.changes.len()).into_par_iter().filter(matters).collect();
    let namespaces: BTreeSet<_> = changed.iter().map(|index| timeline.changes[*index].id.namespace.as_str()).collect();
    namespaces.into_par_iter().flat_map_iter(|namespace| in_namespace(timeline, namespace)).collect()
}

fn in_namespace(timeline: &Timeline, namespace: &str) -> Vec<(usize, Warning)> {
    let (live, end) = (timeline.at(Moment::Live), timeline.at(Moment::End));
    let (before, after) = (Pods::of(live, namespace), Pods::of(end, namespace));
    let cause = |service: &Entry| {
        let selector =
            Some(labels_of(&timeline.parse(service))).filter(|it| !it.is_empty() && after.selected_by(it).is_none())?;
        let old = live.get("", "Service", namespace, service.name).map(|old| labels_of(&timeline.parse(old)));
        let cause = match old.as_ref().map(|old| before.selected_by(old)) {
            Some(selected) if old.as_ref() == Some(&selector) => timeline.change_to(selected?)?,
            Some(Some(_)) => service.change?,
            // Without the Deployments, the dump cannot show that there are no such Pods.
            _ => service.change.filter(|_| !after.all.is_empty() && live.covers("apps", "Deployment", namespace))?,
        };
        let selector: Vec<_> = selector.iter().map(|(key, value)| format!("{key}={value}")).collect();
        let message =
            format!("Service {namespace}/{} would select no Pods: none has {}", service.name, selector.join(","));
        Some((cause, Code::ServiceSelectsNothing.warn(message).at(timeline.changes[cause].origin)))
    };
    end.list("", "Service", Some(namespace)).filter_map(cause).collect()
}

/// The Pods and Pod templates of a namespace, by their labels.
struct Pods<'t, 'a> {
    all: Vec<(&'t Entry<'a>, Labels)>,
    by_label: FxHashMap<(String, String), Vec<usize>>,
}

impl<'t, 'a> Pods<'t, 'a> {
    fn of(view: View<'t, 'a>, namespace: &str) -> Self {
        let kinds = view.timeline.kinds().into_iter().filter(|(group, kind)| has_pods(group, kind));
        // What a workload owns follows its template.
        let entries = kinds.flat_map(|(group, kind)| view.list(group, kind, Some(namespace)));
        let entries = entries.filter(|entry| {
            !entry.owner_kinds().any(|kind| {
                ["apps", "batch", "", "argoproj.io"].iter().any(|group| template_keys(group, kind).is_some())
            })
        });
        let all: Vec<_> = entries.map(|entry| (entry, labels_of(&view.timeline.parse(entry)))).collect();
        let mut by_label: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (place, (_, labels)) in all.iter().enumerate() {
            labels.clone().into_iter().for_each(|label| by_label.entry(label).or_default().push(place));
        }
        Self { all, by_label }
    }

    fn selected_by(&self, selector: &Labels) -> Option<&'t Entry<'a>> {
        let having = selector.clone().into_iter().map(|label| self.by_label.get(&label).map_or(&[][..], Vec::as_slice));
        let mut fewest = having.min_by_key(|places| places.len())?.iter().map(|place| &self.all[*place]);
        fewest
            .find(|(_, labels)| selector.iter().all(|(key, value)| labels.get(key) == Some(value)))
            .map(|(entry, _)| *entry)
    }
}
