//! What a change of the rules means for the objects that are there: which would be refused, or lack something, afterwards.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use serde_json::Value;

use super::pod::{PRIORITY_CLASS, RUNTIME_CLASS};
use super::quota::QUOTA;
use super::request::Request;
use super::review::{Check, Refusal, Review};
use super::timeline::{Entry, Moment, Timeline};
use super::workload::{Workload, template_keys};
use super::{Change, Context, Ruling, crd_rules, needs, pod_security, policy};
use crate::kube::apply::{self, ApplyOptions, Mode};
use crate::kube::normalize::stored_form;
use crate::kube::schema::Registry;
use crate::object::{CRD_GROUP, CRD_KIND, Code, Lookup, ResourceId, Warning, words};

/// The objects that the changes may bear on.
#[derive(Default)]
struct Reach<'a> {
    /// Where a rule for Pods, or something that Pods need, changes. `""` is everywhere.
    pods_in: BTreeSet<&'a str>,
    /// Where the policies may apply in another way.
    policies_in: BTreeSet<&'a str>,
    routes: bool,
}

/// One object that a change, given by its index, would harm.
struct SideEffect {
    cause: usize,
    code: Code,
    /// What goes wrong, for those that share it.
    what: String,
    object: String,
    why: String,
}

pub fn find(context: &Context, rulings: &[Ruling]) -> Vec<(usize, Warning)> {
    let (timeline, mut reach) = (&context.timeline, Reach::default());
    let admitted = || timeline.changes.iter().enumerate().filter(|(index, _)| rulings[*index].rejected.is_none());
    admitted().for_each(|(_, change)| reach.add(timeline, change));
    let is_news = |entry: &&Entry| {
        let ruling = entry.change.map(|index| &rulings[index]);
        !entry.is_owned() && ruling.is_none_or(|it| it.rejected.is_none() && it.pods_rejected.is_none())
    };
    let reached: Vec<_> = reach.objects(timeline).into_iter().filter(is_news).collect();
    let mut effects: Vec<_> = reached.into_par_iter().flat_map_iter(|entry| effects_on(context, entry)).collect();
    for (index, change) in admitted().filter(|(_, change)| change.id.is_crd() && change.live.is_some()) {
        effects.extend(effects_of_crd(context, index, change).into_iter().flatten());
    }

    let mut grouped: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for SideEffect { cause, code, what, object, why } in effects {
        grouped.entry((cause, code, what)).or_default().push((object, why));
    }
    let warning = |((cause, code, what), objects): ((usize, Code, String), Vec<(String, String)>)| {
        let (change, names) = (&timeline.changes[cause], objects.iter().map(|(name, _)| name).collect::<Vec<_>>());
        let done = if change.stored.is_some() { "written" } else { "pruned" };
        let why = match &objects[..] {
            [(_, why), ..] if why.is_empty() => String::new(),
            [(_, why)] => format!(": {why}"),
            _ => format!("; for the first: {}", objects[0].1),
        };
        (
            cause,
            code.warn(format!("once {} is {done}, {} {what}{why}", change.id, words::some_of(&names)))
                .at(change.origin),
        )
    };
    grouped.into_iter().map(warning).collect()
}

impl<'a> Reach<'a> {
    fn add(&mut self, timeline: &Timeline, change: &'a Change) {
        let (id, is_pruned, end) = (change.id, change.stored.is_none(), timeline.at(Moment::End));
        let (group, kind) = (id.group.as_str(), id.kind.as_str());
        let loses_keys = || {
            let (old, new) =
                (change.live.map(|live| timeline.parse_document(live)).unwrap_or_default(), change.object());
            ["data", "binaryData"]
                .iter()
                .any(|section| old.entries(&[section]).any(|(key, _)| new.at(&[section, key]).is_none()))
        };
        let bears_on_pods = match (group, kind) {
            ("", "LimitRange" | QUOTA) => !is_pruned || kind == "LimitRange",
            ("", "ConfigMap" | "Secret") => is_pruned || loses_keys(),
            ("", "ServiceAccount" | "PersistentVolumeClaim") | PRIORITY_CLASS | RUNTIME_CLASS => is_pruned,
            _ => is_pruned && needs::makes_secrets(id),
        };
        self.pods_in.extend(bears_on_pods.then_some(id.namespace.as_str()));
        self.routes |= is_pruned && id.is("", "Service");
        if id.is("", "Namespace") && !is_pruned {
            let has_level =
                change.object().entries(&["metadata", "labels"]).any(|(key, _)| key.starts_with(pod_security::LABELS));
            self.pods_in.extend(has_level.then_some(id.name.as_str()));
            self.policies_in.insert(&id.name);
        }
        let is_policy = group == policy::GROUP && [policy::POLICY, policy::BINDING].contains(&kind) && !is_pruned;
        if is_policy || (!self.policies_in.contains("") && policy::takes_as_params(end, group, kind)) {
            self.policies_in.insert("");
        }
    }

    fn objects<'t, 'c>(&self, timeline: &'t Timeline<'c>) -> Vec<&'t Entry<'c>> {
        let (end, mut objects) = (timeline.at(Moment::End), Vec::new());
        if self.pods_in.is_empty() && self.policies_in.is_empty() && !self.routes {
            return objects;
        }
        let has_policy =
            |group, kind| !self.policies_in.is_empty() && policy::may_match(end, group, &timeline.plural(group, kind));
        for (group, kind) in timeline.kinds() {
            let has_pods = template_keys(group, kind).is_some() || (group, kind) == ("", "Pod");
            let mut namespaces = BTreeSet::new();
            namespaces.extend(self.pods_in.iter().filter(|_| has_pods));
            if has_policy(group, kind) || (has_pods && has_policy("", "Pod")) {
                namespaces.extend(&self.policies_in);
            }
            if namespaces.contains("") || (self.routes && needs::is_route(group, kind)) {
                objects.extend(end.list(group, kind, None));
            } else {
                objects.extend(namespaces.into_iter().flat_map(|namespace| end.list(group, kind, Some(namespace))));
            }
        }
        objects
    }
}

fn effects_on(context: &Context, entry: &Entry) -> Vec<SideEffect> {
    let timeline = &context.timeline;
    let mut object = timeline.parse(entry);
    super::request::mark_placeholders(&mut object, false);
    let title = || ResourceId::new("", entry.kind, entry.namespace, entry.name).to_string();
    let mut effects = Vec::new();

    let written = |moment| {
        let mut review = Review::new(context, timeline.at(moment));
        let mut admit = |old: Value| review.admit(&mut Request::new(timeline, object.clone(), old));
        admit(object.clone()).and_then(|()| admit(Value::Null))
    };
    let pods = |moment| {
        let workload = Workload::of(&object, &Value::Null, false);
        workload.map_or(Ok(()), |it| it.admit_pods(&mut Review::new(context, timeline.at(moment)), true).map(drop))
    };
    let newly = |check: &dyn Fn(Moment) -> Check| check(Moment::End).err().filter(|_| check(Moment::Live).is_ok());
    let refused = newly(&written).map(|refusal| (refusal, "would be refused at the next write"));
    if let Some((Refusal { rejection, causes, .. }, what)) =
        refused.or_else(|| Some((newly(&pods)?, "would get no new Pods")))
    {
        let effect = |cause: &usize| SideEffect {
            cause: *cause,
            code: Code::WouldBeRefused,
            what: what.to_owned(),
            object: title(),
            why: rejection.message,
        };
        effects.extend(causes.first().map(effect));
    }
    // What is written has been told of its own needs.
    for missing in needs::lacking(timeline.at(Moment::End), &object).into_iter().filter(|_| entry.change.is_none()) {
        let had_it = || needs::lacking(timeline.at(Moment::Live), &object).iter().all(|old| old.need != missing.need);
        let what = format!("would lack {}", if missing.need.key.is_some() { missing.what() } else { "it".to_owned() });
        let effect = |cause| SideEffect { cause, code: missing.code(), what, object: title(), why: String::new() };
        effects.extend(missing.cause.filter(|_| had_it()).map(effect));
    }
    effects
}

/// The live objects of a CRD's kind that its old version takes and its new one does not.
fn effects_of_crd(context: &Context, index: usize, change: &Change) -> Option<Vec<SideEffect>> {
    let timeline = &context.timeline;
    let [old, new] =
        [Moment::Live, Moment::End].map(|moment| timeline.at(moment).get(CRD_GROUP, CRD_KIND, "", &change.id.name));
    let (old, new) = (old?, new?);
    let spec = &timeline.value(new)["spec"];
    let objects = timeline.at(Moment::End).list(spec.text(&["group"]), spec.text(&["names", "kind"]), None);
    let objects =
        Some(objects.filter(|entry| entry.change.is_none()).collect::<Vec<_>>()).filter(|all| !all.is_empty())?;
    let registry_of = |crd| {
        let mut registry = Registry::default();
        registry.add_crd(timeline.value(crd)).ok().map(|()| registry)
    };
    let (old, new) = ((old, registry_of(old)?), (new, registry_of(new)?));
    let refusal = |(crd, registry): &(&Entry, Registry), entry: &Entry| {
        let object = stored_form(timeline.parse(entry), registry);
        let how = ApplyOptions { mode: Mode::Server, ..ApplyOptions::default() };
        let prediction = apply::predict(&apply::Request {
            registry,
            still_served: false,
            ..timeline.cluster.request(&object, None, &how)
        });
        let (mut review, request) =
            (Review::new(context, timeline.at(Moment::End)), Request::new(timeline, prediction.predicted, Value::Null));
        prediction.rejection.or_else(|| Some(crd_rules::check_against(&mut review, crd, &request).err()?.rejection))
    };
    let effect = |entry: &Entry| {
        let why = refusal(&new, entry).filter(|_| refusal(&old, entry).is_none())?.message;
        let object = ResourceId::new("", entry.kind, entry.namespace, entry.name).to_string();
        Some(SideEffect {
            cause: index,
            code: Code::WouldBeRefused,
            what: "could not be created again".to_owned(),
            object,
            why,
        })
    };
    Some(objects.into_par_iter().filter_map(effect).collect())
}
