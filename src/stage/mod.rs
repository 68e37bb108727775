//! Kargo Stages: their health, their verification, and the Freight that they may take.
//!
//! A Stage's health is not its Application's. Kargo asks whether the Application runs the revision that was promoted,
//! and whether its health is fresh; it never asks whether it is Synced.

mod argocd_update;
mod dead_ends;
mod freight;
mod freight_index;
mod health;
mod listing;
mod model;
mod next;
mod offer;
mod policy;
mod project;
mod promotions;
mod releases;
mod verification;

use std::collections::BTreeSet;

use argocd_update::ArgocdUpdate;
use jiff::Timestamp;
use model::Stage;
use next::{AutoPromotion, Pipeline};
use project::Project;
use rayon::prelude::*;
use releases::HealthTrust;
pub use releases::{NEWEST_KARGO, OLDEST_KARGO};
use serde_json::Value;

use crate::cluster::Dump;
use crate::health::Status;
use crate::lang::Parts;
use crate::object::{Code, Error, KARGO_GROUP, Object, Release, Result, SyncStatus, Warning};
use crate::report::stage::{Rule, StageFinding, StageHealth, StageReport};
use crate::source::Document;

pub struct Request<'a> {
    /// Holds the Stages, the Freight and the Applications.
    pub dump: &'a Dump,
    pub computed: &'a [Computed],
    pub release: Release,
    pub now: Timestamp,
    /// List all Freight for each Stage, which costs Stages times Freight, and not only the notable.
    pub with_all_freight: bool,
}

/// What an Application's own resources say of it, where the dump holds them.
pub struct Computed {
    pub namespace: String,
    pub name: String,
    pub sync: SyncStatus,
    pub health: Status,
    /// Whether these are all of its resources, and the dump would hold each that exists.
    pub saw_everything: bool,
}

/// Judges every Stage of the dump. They are sorted by project and name.
pub fn judge(request: &Request<'_>) -> Result<(Vec<StageReport>, Vec<Warning>)> {
    let mut documents: Vec<_> = request.dump.of_kind(KARGO_GROUP, "Stage").collect();
    if documents.is_empty() {
        return Ok(Default::default());
    }
    documents.sort_by_key(|stage| (stage.namespace(), stage.name()));

    let projects = Project::read_all(documents.iter().map(|stage| stage.namespace()), request)?;
    let argocd_update = ArgocdUpdate::new(request)?;
    let read = |document, object| read(document, object, &projects[document.namespace()], request.dump);
    let stages = parse_all(&documents, model::PARTS, read)?.into_iter().collect::<Result<Vec<_>>>()?;

    let by_project: Vec<_> = stages.chunk_by(|a, b| a.document.namespace() == b.document.namespace()).collect();
    let judge_project = |stages: &[ReadStage]| -> Vec<_> {
        let project = &projects[stages[0].document.namespace()];
        let all: Vec<_> = stages.iter().map(|read| &read.stage).collect();
        let (names, dead_ends) =
            (all.iter().map(|it| it.name.as_str()).collect(), dead_ends::find(&all, &project.listing));
        let judge = |read: &ReadStage| {
            let pipeline = Pipeline { stage: &read.stage, project, stages: &names, dead_ends: &dead_ends, request };
            judge_one(read, &pipeline, &argocd_update)
        };
        stages.par_iter().map(judge).collect()
    };
    let (reports, warnings): (Vec<_>, Vec<Vec<_>>) = by_project.into_par_iter().flat_map_iter(judge_project).unzip();
    let about_applications = argocd_update.warnings(stages.iter().map(|read| &read.stage).zip(&reports));
    Ok((reports, warnings.into_iter().flatten().chain(about_applications).collect()))
}

/// A Stage, with its status brought up to date.
struct ReadStage<'a> {
    document: &'a Document,
    stage: Stage,
    /// Why it cannot be read. `stage` is then empty.
    fault: Option<Error>,
}

fn read<'a>(document: &'a Document, object: Value, project: &Project, dump: &Dump) -> Result<ReadStage<'a>> {
    let (mut stage, fault) = model::view(object).map_or_else(|error| (Stage::default(), Some(error)), |it| (it, None));
    stage.name = document.name().to_owned();
    if !stage.is_control_flow() {
        // A verification that ends lets a Promotion start, and a Promotion that ends brings other Freight.
        verification::catch_up(&mut stage, document, dump)?;
        promotions::catch_up(&mut stage, &project.promotions_of(document.name()).read);
    }
    Ok(ReadStage { document, stage, fault })
}

fn judge_one(read: &ReadStage, pipeline: &Pipeline, argocd_update: &ArgocdUpdate) -> (StageReport, Vec<Warning>) {
    let (ReadStage { document, stage, fault }, project) = (read, pipeline.project);
    let name = (document.namespace(), document.name());
    let mut findings = if fault.is_none() { health::findings(stage, name, &[argocd_update]) } else { Vec::new() };
    let faults = fault.iter().chain(&project.promotions_of(&stage.name).unreadable).map(Error::to_string);
    let unreadable = |cause: String| StageFinding::new(Rule::Unreadable, format!("a field cannot be read: {cause}"));
    findings.extend(faults.chain(freight::unreadable_fields(stage, project.freight_index())).map(unreadable));

    let health = findings.iter().filter_map(|finding| finding.health).max();
    let is_stalled = health == Some(StageHealth::Healthy) && stage.reported_health() == Some("Unknown");
    let auto_promotion = match fault {
        None => pipeline.auto_promotion(document),
        Some(_) => AutoPromotion { refusals: vec!["the Stage cannot be read".to_owned()], ..AutoPromotion::default() },
    };
    let verification = match stage.is_control_flow() {
        true => verification::of_control_flow(auto_promotion.has_listed),
        false => verification::of(stage, health, project.freight_index()),
    };
    let (freight, freight_count) = offer::offered_freight(pipeline, &auto_promotion);
    let requests = &stage.spec.requested_freight;
    let issues = findings.iter().filter(|finding| finding.health > Some(StageHealth::Healthy));
    let report = StageReport {
        namespace: document.namespace().to_owned(),
        name: document.name().to_owned(),
        source: document.origin().clone(),
        health,
        reported: stage.reported_health().map(str::to_owned),
        issues: issues.map(|finding| finding.message.clone()).collect(),
        findings,
        stall: is_stalled
            .then(|| HealthTrust::of(pipeline.request.release).stall(document.namespace(), document.name())),
        verification: verification.state,
        verification_message: verification.message,
        failed_verification: verification.failure,
        promotion: promotions::notable(stage),
        next_promotions: auto_promotion.promotions,
        not_promoted: (!auto_promotion.refusals.is_empty()).then(|| auto_promotion.refusals.join("; ")),
        warehouses: distinct(requests.iter().filter(|asked| asked.sources.direct).map(|asked| &asked.origin.name)),
        upstream: distinct(requests.iter().flat_map(|asked| &asked.sources.stages)),
        freight,
        freight_count,
        authorizing: argocd_update.authorizing(name),
    };
    let warn = |cause| Code::EndlessWait.warn(format!("{} waits forever: {cause}", report.title())).at(&report.source);
    let warnings = auto_promotion.endless.iter().map(warn).collect();
    (report, warnings)
}

fn distinct<'a>(names: impl Iterator<Item = &'a String>) -> Vec<String> {
    names.collect::<BTreeSet<_>>().into_iter().cloned().collect()
}

/// Parses `documents` on all cores. Of several errors, the first in the files is the one returned.
fn parse_all<'a, T: Send>(
    documents: &[&'a Document],
    parts: Parts,
    read: impl Fn(&'a Document, Value) -> T + Sync,
) -> Result<Vec<T>> {
    let parsed: Vec<_> =
        documents.par_iter().map(|document| Ok(read(document, document.parse_parts(parts)?))).collect();
    parsed.into_iter().collect()
}
