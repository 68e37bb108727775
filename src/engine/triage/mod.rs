//! The step that follows what is unhealthy, failed or stuck down to its cause:
//! Stage, Application, child Application, wave, workload, Pod, reason.

mod application;
mod graph;
mod object;
mod stage;
mod sync;

use std::collections::BTreeMap;
use std::sync::OnceLock;
use std::{mem, ptr};

pub use graph::Graph;
use graph::NodeId;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::cluster::{Dump, Dumps};
use crate::deploy::argocd::record::{Record, tracking_name};
use crate::health::{Checker, Health, Status};
use crate::object::{ARGO_GROUP, Object, ResourceId, Result, SyncStatus};
use crate::report::stage::StageReport;
use crate::report::{ApplicationReport, Contents, Problem};
use crate::source::Document;
use crate::sync::{Judged, JudgedUnit};

const APPLICATION: &str = "Application";

/// Where the search starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// At the resources of the report, and at their Applications.
    Resources,
    /// At the Stages that are not Healthy.
    Stages,
}

/// A live object. Two clusters may each have one of a name.
type Key = *const Document;

fn key(live: &Document) -> Key {
    ptr::from_ref(live)
}

pub struct Triage<'a> {
    dumps: &'a Dumps,
    checker: &'a Checker,
    /// What Git gives each Application.
    claimed: BTreeMap<ResourceId, Claim<'a>>,
    /// The resources of the report that are not Healthy.
    unhealthy: Vec<(&'a Document, &'a Dump, &'a Health)>,
    reported: FxHashMap<Key, &'a Health>,
    /// The live objects by the tracking name that they bear.
    tracked: OnceLock<FxHashMap<&'a str, Vec<(&'a Document, &'a Dump)>>>,
    graph: Graph,
    objects: FxHashMap<Key, NodeId>,
    /// `None` for one that is well, or is being visited.
    applications: FxHashMap<ResourceId, Option<NodeId>>,
}

struct Claim<'a> {
    unit: &'a JudgedUnit<'a>,
    /// All of the unit's for an Application, and for a folder those that the Application tracks.
    resources: Vec<&'a Judged<'a>>,
}

impl<'a> Triage<'a> {
    /// `home` is the namespace that Argo CD runs in.
    pub fn new(units: &'a [JudgedUnit<'a>], dumps: &'a Dumps, checker: &'a Checker, home: Option<&str>) -> Self {
        let mut unhealthy = Vec::new();
        for unit in units {
            for resource in &unit.resources {
                let health = resource.known_health().filter(|it| it.counted().is_some_and(|it| it != Status::Healthy));
                let found = resource.pair.live.zip(unit.paired.cluster.dump).zip(health);
                unhealthy.extend(found.map(|((live, dump), health)| (live, dump, health)));
            }
        }
        Self {
            dumps,
            checker,
            claimed: claims(units, dumps, home),
            reported: unhealthy.iter().map(|(live, _, health)| (key(live), *health)).collect(),
            unhealthy,
            tracked: OnceLock::new(),
            graph: Graph::default(),
            objects: FxHashMap::default(),
            applications: FxHashMap::default(),
        }
    }

    /// With `is_dump_alone`, every Application of the dump is in scope.
    pub fn run(mut self, scope: Scope, stages: &[StageReport], is_dump_alone: bool) -> Result<Graph> {
        if scope == Scope::Resources {
            let dumped = dumped_applications(self.dumps).filter(|_| is_dump_alone).map(Object::id);
            for id in self.claimed.keys().cloned().chain(dumped).collect::<Vec<_>>() {
                self.application(&id, None, 0)?;
            }
            self.remaining_resources();
        }
        stages.iter().try_for_each(|stage| self.stage(stage, scope == Scope::Stages || is_dump_alone))?;
        Ok(self.graph)
    }

    /// Those that no Application has led to, and that no other resource accounts for.
    fn remaining_resources(&mut self) {
        let unhealthy = mem::take(&mut self.unhealthy);
        let owners = unhealthy.iter().filter(|(live, ..)| !live.is("", "Pod"));
        let pods =
            owners.flat_map(|(_, dump, health)| health.causes.iter().flat_map(|it| &it.pods).map(|it| dump.get(it)));
        let pods: FxHashSet<_> = pods.flatten().map(key).collect();
        for (live, dump, health) in unhealthy {
            let is_visited =
                live.is(ARGO_GROUP, APPLICATION) && matches!(self.applications.get(&live.id()), Some(Some(_)));
            let is_told = is_visited && !live.is_being_deleted();
            if !is_told && !pods.contains(&key(live)) && health.status != Status::Suspended {
                self.object(live, dump, health);
            }
        }
    }

    /// The live objects that bear the mark of the Application.
    fn tracked_by(&self, id: &ResourceId) -> Vec<(&'a Document, &'a Dump)> {
        let index = self.tracked.get_or_init(|| {
            let mut index: FxHashMap<_, Vec<_>> = FxHashMap::default();
            for (live, dump) in self.dumps.all().flat_map(|dump| dump.documents().iter().map(move |it| (it, dump))) {
                tracking_name(live).into_iter().for_each(|name| index.entry(name).or_default().push((live, dump)));
            }
            index
        });
        let qualified = format!("{}_{}", id.namespace, id.name);
        index.get(qualified.as_str()).or(index.get(id.name.as_str())).cloned().unwrap_or_default()
    }
}

fn dumped_applications(dumps: &Dumps) -> impl Iterator<Item = &Document> {
    dumps.own().into_iter().flat_map(|dump| dump.of_kind(ARGO_GROUP, APPLICATION))
}

fn claims<'a>(units: &'a [JudgedUnit<'a>], dumps: &Dumps, home: Option<&str>) -> BTreeMap<ResourceId, Claim<'a>> {
    let mut by_tracking_name = FxHashMap::default();
    if units.iter().any(|unit| unit.paired.unit.definition.is_none()) {
        for application in dumped_applications(dumps) {
            by_tracking_name.insert(format!("{}_{}", application.namespace(), application.name()), application);
            if home.is_none_or(|home| home == application.namespace()) {
                by_tracking_name.insert(application.name().to_owned(), application);
            }
        }
    }
    let mut claimed = BTreeMap::new();
    for unit in units {
        match &unit.paired.unit.definition {
            Some(definition) => {
                claimed.insert(definition.id.clone(), Claim { unit, resources: unit.resources.iter().collect() });
            }
            None if by_tracking_name.is_empty() => {}
            None => {
                for resource in &unit.resources {
                    let name = resource.pair.live.and_then(|live| unit.paired.policy.owner_of(live));
                    let Some(application) = name.and_then(|name| by_tracking_name.get(name)) else { continue };
                    claimed
                        .entry(application.id())
                        .or_insert(Claim { unit, resources: vec![] })
                        .resources
                        .push(resource);
                }
            }
        }
    }
    claimed
}

/// `contents` has its Stages by now, if it is to list them.
pub fn add_problems(contents: &mut Contents, mut problems: Vec<Problem>, scope: Scope) {
    // What is wrong today is not the fault of a change under review, and listed Stages have findings of their own.
    let are_findings = scope == Scope::Resources && !contents.has_base;
    for problem in &mut problems {
        problem.is_finding &= are_findings && !(problem.is_of_stage() && contents.stages.is_some());
    }
    contents.problems = Some(problems);
}

/// With no Git, the Applications of the dump are taken at their word, and count toward the status of the whole.
pub fn add_dumped_applications(contents: &mut Contents, dumps: &Dumps) -> Result<()> {
    let mut documents: Vec<_> = dumped_applications(dumps).collect();
    documents.sort_by_key(|application| (application.namespace(), application.name()));
    for document in documents {
        let Record { reported, destination, .. } = Record::read(document)?;
        let health = reported.health.as_ref().and_then(|health| health.parse().ok());
        let sync = [SyncStatus::Synced, SyncStatus::OutOfSync, SyncStatus::Unknown]
            .into_iter()
            .find(|status| reported.sync == Some(status.to_string()));
        (contents.sync, contents.health) = (contents.sync.max(sync), contents.health.max(health));
        contents.applications.push(ApplicationReport {
            namespace: document.namespace().to_owned(),
            name: document.name().to_owned(),
            cluster: destination.to_string(),
            source: Some(document.origin().clone()),
            sync,
            health,
            reported: Some(reported),
            ..ApplicationReport::default()
        });
    }
    Ok(())
}
