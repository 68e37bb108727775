//! The objects that a workload's controller would create after a write: its Pods, and what stands between.

use serde_json::{Value, json};

use super::request::{RANDOM, Request, push, put};
use super::review::{Refusal, Review};
use super::timeline::{Found, Moment, Timeline};
use super::{limit_range, pod, policy};
use crate::kube::apply::{ApplyOptions, Mode, Reason, Rejection};
use crate::kube::normalize::normalize;
use crate::lang::cel::unknown_value;
use crate::object::{ARGO_GROUP, FieldPath, Lookup, Object};

const TEMPLATE: &[&str] = &["spec", "template"];
const JOB_TEMPLATE: &[&str] = &["spec", "jobTemplate", "spec", "template"];
const HASH: &str = "xxxxxxxxxx";

/// Where a kind has its Pod template.
pub fn template_keys(group: &str, kind: &str) -> Option<&'static [&'static str]> {
    match (group, kind) {
        ("apps", "Deployment" | "StatefulSet" | "DaemonSet" | "ReplicaSet")
        | ("", "ReplicationController")
        | ("batch", "Job")
        | (ARGO_GROUP, "Rollout") => Some(TEMPLATE),
        ("batch", "CronJob") => Some(JOB_TEMPLATE),
        _ => None,
    }
}

pub fn template_of(object: &Value) -> Option<&Value> {
    object.at(template_keys(object.group(), object.kind())?)
}

/// How a write changes the number of a workload's Pods.
#[derive(Clone, Copy, Default)]
pub struct Rollout {
    /// The Pods that there are, and that were asked for.
    pub running: i64,
    pub wanted_before: i64,
    pub wanted: i64,
    /// The running Pods give way to new ones.
    pub replaces: bool,
    /// A Pod may be made that is none of `wanted`: the controller goes on from where it was paused.
    resumes: bool,
    pub surge: i64,
    pub unavailable: i64,
    /// The Pods end by themselves, so one at a time is enough.
    pub is_batch: bool,
}

impl Rollout {
    pub fn makes_pods(&self) -> bool {
        self.wanted > 0 && (self.replaces || self.resumes || self.wanted > self.wanted_before)
    }
}

pub struct Workload<'w> {
    /// Null where it is deleted.
    new: &'w Value,
    /// Null where it is created.
    old: &'w Value,
    keys: &'static [&'static str],
    pub rollout: Rollout,
}

/// What a controller creates for one Pod.
#[derive(Default)]
pub struct Made {
    pub pod: Value,
    pub claims: Vec<Value>,
}

impl<'w> Workload<'w> {
    pub fn of(new: &'w Value, old: &'w Value, is_recreated: bool) -> Option<Self> {
        let any = if new.is_null() { old } else { new };
        let keys = template_keys(any.group(), any.kind()).filter(|keys| any.at(keys).is_some())?;
        let (spec, kind) = (&new["spec"], any.kind());
        let is_held = spec["paused"] == true || spec["updateStrategy"]["type"] == "OnDelete";
        let wanted = if old.is_null() && spec["paused"] == true && kind == "Deployment" { 0 } else { wanted_by(new) };
        let is_partitioned =
            spec["updateStrategy"]["rollingUpdate"]["partition"].as_i64().is_some_and(|it| it >= wanted);
        let rolls = !matches!(kind, "ReplicaSet" | "ReplicationController" | "Job") && !is_held && !is_partitioned;
        let (surge, unavailable) = if is_recreated { (0, i64::MAX) } else { surge_and_unavailable(new, wanted) };
        let rollout = Rollout {
            running: running(old),
            wanted_before: wanted_by(old),
            wanted,
            replaces: !new.is_null() && !old.is_null() && (is_recreated || (rolls && new.at(keys) != old.at(keys))),
            resumes: old["spec"]["paused"] == true && !is_held,
            surge,
            unavailable,
            is_batch: any.group() == "batch",
        };
        // A paused Deployment grows with the template that it had.
        let new = if spec["paused"] == true && !old.is_null() && !is_recreated { old } else { new };
        Some(Self { new, old, keys, rollout })
    }

    /// A Pod of the running template, with the defaults that it would get today.
    pub fn old_pod(&self, timeline: &Timeline) -> Value {
        let mut pod = pod_of(self.old, self.keys, self.old);
        normalize(&mut pod, &timeline.cluster.registry);
        limit_range::add_defaults(timeline.at(Moment::Live), &mut pod).ok();
        pod::add_overhead(timeline.at(Moment::Live), &mut pod);
        pod
    }

    /// Takes all that the controller creates through admission. `None` where it creates nothing.
    pub fn admit_pods(&self, review: &mut Review, is_opaque: bool) -> Result<Option<Made>, Refusal> {
        if !self.rollout.makes_pods() {
            return Ok(None);
        }
        let timeline = review.view.timeline;
        let mut create = |object: Value| {
            let mut request = Request::new(timeline, object, Value::Null);
            match review.admit(&mut request) {
                Ok(()) => Ok(request.object),
                Err(refusal) => Err(self.located(refusal, &request.id.kind)),
            }
        };
        let between = self.between();
        let is_watched = |it: &&Value| {
            policy::may_match(timeline.at(Moment::End), it.group(), &timeline.plural(it.group(), it.kind()))
        };
        between.iter().filter(is_watched).try_for_each(|between| create(between.clone()).map(drop))?;
        let is_growing = self.rollout.wanted > self.rollout.wanted_before;
        let claims = self.claims(timeline).filter(|_| is_growing).map(&mut create).collect::<Result<_, _>>()?;

        let manifest = pod_of(self.new, self.keys, between.as_ref().unwrap_or(self.new));
        let how = ApplyOptions { mode: Mode::Server, drop_unknown_fields: true, ..ApplyOptions::default() };
        let prediction = timeline.cluster.predict(&timeline.cluster.request(&manifest, None, &how));
        match prediction.rejection.filter(|rejection| !is_opaque && is_only_of_pods(rejection)) {
            Some(rejection) => Err(self.located(Refusal { rejection, causes: Vec::new(), is_invalid: true }, "Pod")),
            None => Ok(Some(Made { pod: create(with_unknown_uid(prediction.predicted))?, claims })),
        }
    }

    /// Gives a refusal its place in the workload.
    fn located(&self, mut refusal: Refusal, kind: &str) -> Refusal {
        let rejection = &mut refusal.rejection;
        let start =
            FieldPath::of(if kind == "PersistentVolumeClaim" { &["spec", "volumeClaimTemplates"] } else { self.keys });
        let steps = rejection.path.steps().iter().filter(|_| kind == "Pod");
        rejection.path = start.steps().iter().chain(steps).cloned().collect();
        if kind != "Pod" {
            rejection.message = format!("its {kind} cannot be created: {}", rejection.message);
        }
        refusal
    }

    /// The ReplicaSet of a Deployment, or the Job of a CronJob.
    fn between(&self) -> Option<Value> {
        let (new, spec) = (self.new, &self.new["spec"]);
        let (api_version, kind, suffix, mut metadata, spec) = match new.kind() {
            "Deployment" | "Rollout" => {
                let mut own = json!({"replicas": self.rollout.wanted, "selector": spec["selector"], "template": spec["template"]});
                put(&mut own, &["template", "metadata", "labels", "pod-template-hash"], HASH.into());
                let annotations = new.at(&["metadata", "annotations"]).cloned().unwrap_or_else(|| json!({}));
                let metadata = json!({"labels": own["template"]["metadata"]["labels"], "annotations": annotations});
                ("apps/v1", "ReplicaSet", HASH, metadata, own)
            }
            "CronJob" => {
                let mut metadata = spec["jobTemplate"]["metadata"].clone();
                put(
                    &mut metadata,
                    &["annotations", "batch.kubernetes.io/cronjob-scheduled-timestamp"],
                    unknown_value("a time"),
                );
                ("batch/v1", "Job", "00000000", metadata, spec["jobTemplate"]["spec"].clone())
            }
            _ => return None,
        };
        put(&mut metadata, &["name"], format!("{}-{suffix}", new.name()).into());
        put(&mut metadata, &["namespace"], new.namespace().into());
        put(&mut metadata, &["ownerReferences"], owned_by(new));
        Some(with_unknown_uid(json!({"apiVersion": api_version, "kind": kind, "metadata": metadata, "spec": spec})))
    }

    /// The claims of a StatefulSet's last Pod. One that is there already is used again.
    fn claims(&self, timeline: &'w Timeline) -> impl Iterator<Item = Value> {
        let (set, live) = (self.new, timeline.at(Moment::Live));
        set.items(&["spec", "volumeClaimTemplates"]).iter().filter_map(move |template| {
            let name = format!("{}-{}-{}", template.name(), set.name(), self.rollout.wanted - 1);
            let Found::Absent(_) = live.find("", "PersistentVolumeClaim", set.namespace(), &name) else {
                return None;
            };
            let mut claim = json!({"apiVersion": "v1", "kind": "PersistentVolumeClaim", "spec": template["spec"]});
            claim["metadata"] = template["metadata"].clone();
            for (key, value) in set.entries(&["spec", "selector", "matchLabels"]) {
                put(&mut claim, &["metadata", "labels", key], value.clone());
            }
            put(&mut claim, &["metadata", "name"], name.into());
            put(&mut claim, &["metadata", "namespace"], set.namespace().into());
            normalize(&mut claim, &timeline.cluster.registry);
            Some(claim)
        })
    }
}

/// Whether the fault is the template's own. The names that we make up for a Pod may be longer than the real ones.
fn is_only_of_pods(rejection: &Rejection) -> bool {
    rejection.path.starts_with(&["spec"]) && rejection.reason == Reason::Invalid
}

fn owned_by(owner: &Value) -> Value {
    json!([{
        "apiVersion": owner.api_version(), "kind": owner.kind(), "name": owner.name(), "uid": HASH,
        "controller": true, "blockOwnerDeletion": true,
    }])
}

fn with_unknown_uid(mut object: Value) -> Value {
    let owners = object.at_mut(&["metadata", "ownerReferences"]).and_then(Value::as_array_mut).into_iter().flatten();
    owners.for_each(|owner| put(owner, &["uid"], unknown_value("the uid of an owner")));
    object
}

/// `owner` is the workload, or what stands between it and its Pods.
fn pod_of(workload: &Value, keys: &[&str], owner: &Value) -> Value {
    let template = workload.at(keys).unwrap_or(&Value::Null);
    let prefix = format!("{}-", owner.name());
    let mut pod = json!({"apiVersion": "v1", "kind": "Pod", "spec": template["spec"], "metadata": {
        "name": format!("{}{RANDOM}", &prefix[..prefix.floor_char_boundary(58)]), "generateName": prefix,
        "namespace": workload.namespace(), "ownerReferences": owned_by(owner),
    }});
    for field in ["labels", "annotations", "finalizers"] {
        template
            .at(&["metadata", field])
            .into_iter()
            .for_each(|value| put(&mut pod, &["metadata", field], value.clone()));
    }
    let first = format!("{}-0", owner.name());
    let labels: &[(&str, &str)] = match workload.kind() {
        "Deployment" => &[("pod-template-hash", HASH)],
        "Rollout" => &[("rollouts-pod-template-hash", HASH)],
        "DaemonSet" => &[("controller-revision-hash", HASH), ("pod-template-generation", "1")],
        "StatefulSet" => &[
            ("controller-revision-hash", HASH),
            ("statefulset.kubernetes.io/pod-name", &first),
            ("apps.kubernetes.io/pod-index", "0"),
        ],
        "Job" | "CronJob" => &[
            ("job-name", owner.name()),
            ("batch.kubernetes.io/job-name", owner.name()),
            ("controller-uid", HASH),
            ("batch.kubernetes.io/controller-uid", HASH),
        ],
        _ => &[],
    };
    labels.iter().for_each(|(key, value)| put(&mut pod, &["metadata", "labels", key], (*value).into()));
    if workload.kind() == "StatefulSet" {
        put(&mut pod, &["metadata", "name"], first.as_str().into());
        for name in workload.items(&["spec", "volumeClaimTemplates"]).iter().map(Object::name) {
            if let Some(Value::Array(volumes)) = pod.at_mut(&["spec", "volumes"]) {
                volumes.retain(|volume| volume["name"] != name);
            }
            let claim = json!({"claimName": format!("{name}-{first}")});
            push(&mut pod, &["spec", "volumes"], json!({"name": name, "persistentVolumeClaim": claim}));
        }
    }
    pod
}

/// How many Pods a workload asks for. Only the cluster knows how many nodes a new DaemonSet will have.
fn wanted_by(workload: &Value) -> i64 {
    let spec = &workload["spec"];
    match workload.kind() {
        "" => 0,
        "DaemonSet" => workload["status"]["desiredNumberScheduled"].as_i64().unwrap_or(1).max(1),
        "Job" | "CronJob" => (spec["suspend"] != true && spec["parallelism"] != 0 && spec["completions"] != 0).into(),
        _ => spec["replicas"].as_i64().unwrap_or(1).clamp(0, i32::MAX.into()),
    }
}

/// An object that was written by hand has no status, and is taken to run as asked.
fn running(workload: &Value) -> i64 {
    let field = match workload.kind() {
        "DaemonSet" => "currentNumberScheduled",
        "Job" | "CronJob" => return workload["status"]["active"].as_i64().unwrap_or(0).clamp(0, i32::MAX.into()),
        _ => "replicas",
    };
    let counted = |status: &Value| status[field].as_i64().unwrap_or(0).clamp(0, i32::MAX.into());
    workload.at(&["status"]).map_or_else(|| wanted_by(workload), counted)
}

/// How many Pods there may be above `wanted` during a rollout, and how many below.
fn surge_and_unavailable(workload: &Value, wanted: i64) -> (i64, i64) {
    let (spec, is_daemon) = (&workload["spec"], workload.kind() == "DaemonSet");
    let strategy = spec.at(&["strategy"]).unwrap_or(&spec["updateStrategy"]);
    let rolling = strategy.at(&["rollingUpdate"]).unwrap_or(&strategy["canary"]);
    let share = |field, rounds_up: bool, default: i64| {
        let of_wanted =
            |percent: i64| wanted.saturating_mul(percent).saturating_add(if rounds_up { 99 } else { 0 }) / 100;
        let percent = rolling.text(&[field]).strip_suffix('%').and_then(|percent| percent.parse().ok());
        rolling[field].as_i64().unwrap_or_else(|| of_wanted(percent.unwrap_or(default))).clamp(0, i32::MAX.into())
    };
    let (surge, unavailable) = match workload.kind() {
        _ if strategy["type"] == "Recreate" => (0, i64::MAX),
        _ if strategy.at(&["blueGreen"]).is_some() => (wanted, 0),
        "Deployment" | "Rollout" => (share("maxSurge", true, 25), share("maxUnavailable", false, 25)),
        _ if is_daemon => (share("maxSurge", true, 0), share("maxUnavailable", true, 0)),
        _ => (0, 1),
    };
    (surge, if surge == 0 { unavailable.max(1) } else { unavailable })
}
