//! Kargo Stages: their health, their verification, and the Freight that they may take.
//!
//! A Stage's health is not its Application's. Kargo asks whether the Application runs the revision that was promoted,
//! and whether its health is fresh; it never asks whether it is Synced.

mod argocd_update;
mod era;
mod freight;
mod health;
mod model;
mod verification;

use std::collections::BTreeSet;

use argocd_update::ArgocdUpdate;
use era::Era;
pub use era::{NEWEST_KARGO, OLDEST_KARGO};
use freight::Stock;
use health::Check;
use jiff::Timestamp;
use model::Stage;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde_json::Value;

use crate::cluster::Dump;
use crate::health::Status;
use crate::lang::Parts;
use crate::object::{KARGO_GROUP, Object, Release, Result, SyncStatus, Warning};
use crate::report::stage::{Rule, StageFinding, StageHealth, StageReport};
use crate::source::Document;

pub struct Request<'a> {
    /// Holds the Stages, the Freight and the Applications.
    pub dump: &'a Dump,
    pub computed: &'a [Computed],
    pub release: Release,
    pub now: Timestamp,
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

    let freight: Vec<_> = request.dump.of_kind(KARGO_GROUP, "Freight").collect();
    let freight = parse_all(&freight, Parts::All, |_, object| object)?;
    let mut stocks: FxHashMap<&str, Stock<'_>> = FxHashMap::default();
    for freight in &freight {
        stocks.entry(freight.namespace()).or_default().add(freight);
    }

    let argocd_update = ArgocdUpdate::new(request)?;
    let no_stock = Stock::default();
    let stages = parse_all(&documents, model::PARTS, |document, object| {
        let stock = stocks.get(document.namespace()).unwrap_or(&no_stock);
        judge_one(document, object, stock, &[&argocd_update], request)
    })?;
    let warnings = argocd_update.warnings(&stages);
    Ok((stages.into_iter().map(|(_, report)| report).collect(), warnings))
}

fn judge_one(
    document: &Document,
    object: Value,
    stock: &Stock<'_>,
    checks: &[&dyn Check],
    request: &Request<'_>,
) -> (Stage, StageReport) {
    let unreadable = |cause: String| StageFinding::new(Rule::Unreadable, format!("a field cannot be read: {cause}"));
    let (stage, mut findings) = match model::view::<Stage>(object) {
        Ok(stage) => {
            let findings = health::findings(&stage, checks);
            (stage, findings)
        }
        Err(error) => (Stage::default(), vec![unreadable(error.to_string())]),
    };
    let (freight, bad_fields) = stock.offer(document.name(), &stage, request.now);
    findings.extend(bad_fields.into_iter().map(unreadable));

    let health = findings.iter().filter_map(|finding| finding.health).max();
    let is_stalled = health == Some(StageHealth::Healthy) && stage.reported_health() == Some("Unknown");
    let (verification, verification_message) = verification::state(&stage, health, &freight);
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
        stall: is_stalled.then(|| Era::of(request.release).stall(document.namespace(), document.name())),
        verification,
        verification_message,
        warehouses: distinct(requests.iter().filter(|asked| asked.sources.direct).map(|asked| &asked.origin.name)),
        upstream: distinct(requests.iter().flat_map(|asked| &asked.sources.stages)),
        freight,
    };
    (stage, report)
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
