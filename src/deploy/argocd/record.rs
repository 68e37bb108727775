//! What Argo CD wrote in an Application's status: its last sync, its errors, and its resources.

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::hook::sync_wave;
use crate::health::Status;
use crate::lang::Parts;
use crate::object::{Destination, Lookup, Object, ResourceId, Result};
use crate::report::plan::Slot;
use crate::report::{Phase, Reported, ReportedCondition, ReportedSync};
use crate::source::Document;

const PARTS: Parts = Parts::Only(&[
    ("spec", Parts::Only(&[("destination", Parts::All)])),
    ("status", Parts::AllBut(&[("history", Parts::Nothing), ("summary", Parts::Nothing)])),
]);

pub struct Record {
    pub reported: Reported,
    pub destination: Destination,
    /// What it manages, hooks aside.
    pub resources: Vec<Member>,
    /// What a sync that has not succeeded did so far.
    pub results: Vec<SyncResult>,
}

pub struct Member {
    pub id: ResourceId,
    /// From 3.0, Argo CD writes it only where it is told to.
    pub health: Option<(Status, String)>,
    pub is_out_of_sync: bool,
}

pub struct SyncResult {
    pub id: ResourceId,
    pub state: ResultState,
    pub is_hook: bool,
    pub is_pruned: bool,
    pub message: String,
    phase: Phase,
    wave: Option<i64>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ResultState {
    /// It could not be applied.
    Refused,
    /// It was applied, and then failed or became Degraded.
    Failed,
    /// The sync waits for its health, its end or its deletion.
    Awaited,
    Done,
}

impl Record {
    pub fn read(application: &Document) -> Result<Self> {
        Ok(Self::of(&application.parse_parts(PARTS)?))
    }

    pub fn of(application: &Value) -> Self {
        let status = &application["status"];
        let reported = reported(status).unwrap_or_default();
        let listed = status.items(&["resources"]);
        let results = match reported.operation.as_ref().filter(|sync| sync.phase != "Succeeded") {
            Some(sync) => {
                let waves: FxHashMap<_, _> = listed.iter().map(|it| (id(it), it["syncWave"].as_i64())).collect();
                let results = status.items(&["operationState", "syncResult", "resources"]);
                results.iter().map(|it| result(it, sync, waves.get(&id(it)).copied().flatten())).collect()
            }
            None => Vec::new(),
        };
        let member = |entry: &Value| Member {
            id: id(entry),
            health: entry.text(&["health", "status"]).parse().ok().zip(Some(entry.text(&["health", "message"]).into())),
            is_out_of_sync: entry.text(&["status"]) == "OutOfSync",
        };
        let destination = |field| application.text(&["spec", "destination", field]).to_owned();
        Self {
            reported,
            destination: Destination {
                server: destination("server"),
                name: destination("name"),
                namespace: destination("namespace"),
            },
            resources: listed.iter().filter(|entry| entry["hook"] != true).map(member).collect(),
            results,
        }
    }
}

impl SyncResult {
    /// Argo CD records no wave for a hook, so that comes from the live object.
    pub fn slot(&self, live: Option<&Document>) -> Slot {
        Slot { phase: self.phase, wave: self.wave.or(live.map(sync_wave)).unwrap_or(0) }
    }
}

/// `None` where Argo CD has written nothing.
pub fn reported(status: &Value) -> Option<Reported> {
    let word = |part| status.at(&[part, "status"]).and_then(Value::as_str).map(str::to_owned);
    let results = || status.items(&["operationState", "syncResult", "resources"]).iter();
    let has_failed_secret = || results().any(|it| id(it).is("", "Secret") && it.text(&["status"]) == "SyncFailed");
    let message = |entry: &Value| safe(entry.text(&["message"]), has_failed_secret);
    let operation = status.at(&["operationState"]).map(|state| ReportedSync {
        phase: state.text(&["phase"]).to_owned(),
        message: message(state),
        started_at: state.text(&["startedAt"]).to_owned(),
    });
    let condition =
        |entry: &Value| ReportedCondition { kind: entry.text(&["type"]).to_owned(), message: message(entry) };
    let conditions = status.items(&["conditions"]).iter().map(condition).collect();
    let reported = Reported { sync: word("sync"), health: word("health"), operation, conditions };
    (reported != Reported::default()).then_some(reported)
}

/// The name of the Application whose mark `live` bears: `NAME`, or `NAMESPACE_NAME`.
pub fn tracking_name(live: &Document) -> Option<&str> {
    let annotated = live.annotation("argocd.argoproj.io/tracking-id").and_then(|id| Some(id.split_once(':')?.0));
    // Controllers copy both to what they make.
    annotated.or(live.label("app.kubernetes.io/instance")).filter(|_| live.owners().is_empty())
}

/// Whether the object has no say in its Application's health.
pub fn opts_out_of_health(live: &Document) -> bool {
    live.annotation("argocd.argoproj.io/ignore-healthcheck") == Some("true") || super::hook_of(live).is_some()
}

fn id(entry: &Value) -> ResourceId {
    ResourceId::new(entry.text(&["group"]), entry.text(&["kind"]), entry.text(&["namespace"]), entry.text(&["name"]))
}

fn result(entry: &Value, sync: &ReportedSync, wave: Option<i64>) -> SyncResult {
    let state = match (entry.text(&["status"]), entry.text(&["hookPhase"])) {
        ("SyncFailed", _) => ResultState::Refused,
        (_, "Failed" | "Error") => ResultState::Failed,
        ("Pruned", _) | (_, "Running" | "Terminating") if sync.is_running() => ResultState::Awaited,
        _ => ResultState::Done,
    };
    let phase = match entry.at(&["syncPhase"]).or(entry.at(&["hookType"])).and_then(Value::as_str) {
        Some("PreSync") => Phase::PreSync,
        Some("PostSync") => Phase::PostSync,
        Some("SyncFail") => Phase::SyncFail,
        _ => Phase::Sync,
    };
    let (id, is_hook) = (id(entry), !entry.text(&["hookType"]).is_empty());
    // kubectl names the temporary file that Argo CD gave it.
    let message = entry.text(&["message"]);
    let past_file = message.strip_prefix("error when ").and_then(|rest| Some(rest.split_once("\": ")?.1));
    let message = safe(past_file.unwrap_or(message), || id.is("", "Secret"));
    SyncResult { id, state, is_hook, is_pruned: entry.text(&["status"]) == "Pruned", message, phase, wave }
}

/// An apply that fails may quote a whole patch or object, with the reason after it. The quote is left out where it may
/// hold a Secret's values, and where it would bury that reason.
fn safe(message: &str, is_about_secret: impl Fn() -> bool) -> String {
    const LONGEST_QUOTE: usize = 200;
    let Some(start) = ["{", "map["].iter().filter_map(|start| message.find(start)).min() else { return message.into() };
    let (before, rest) = message.split_at(start);
    let is_whole = rest.matches(['{', '[']).count() == rest.matches(['}', ']']).count();
    let after = rest.rfind(['}', ']']).filter(|_| is_whole).map_or("", |end| &rest[end + 1..]);
    let is_long = is_whole && rest.len() - after.len() > LONGEST_QUOTE;
    if is_long || message.to_lowercase().contains("secret") || is_about_secret() {
        format!("{before}{{…}}{after}")
    } else {
        message.to_owned()
    }
}
