//! Turns the working state of a run into the contents of its report.

use std::ptr;

use rustc_hash::FxHashMap;

use crate::deploy::Unit;
use crate::report::{ApplicationReport, Contents, Resource};
use crate::sync::{Assessment, Judged, JudgedUnit};

/// `rest` holds all that is not about one unit or resource.
pub fn contents(assessment: Assessment, mut rest: Contents) -> Contents {
    let listed = assessment.units.iter().map(|unit| unit.paired.unit).filter(|unit| unit.definition.is_some());
    let places: FxHashMap<_, _> = listed.map(ptr::from_ref).zip(0..).collect();
    let place_of = |unit: &Unit| places.get(&ptr::from_ref(unit)).copied();
    rest.resources.reserve(assessment.resources().count());
    for JudgedUnit { paired, resources, sync, deployer_sync, message, touched, health, conditions, .. } in
        assessment.units
    {
        let unit = paired.unit;
        rest.resources.extend(resources.into_iter().map(|judged| resource(judged, unit, place_of(unit))));
        rest.errors.extend(paired.policy.fault().cloned());
        let Some(definition) = &unit.definition else {
            rest.message = rest.message.or(message);
            continue;
        };
        rest.applications.push(ApplicationReport {
            deployer: unit.deployer.listed(),
            kind: unit.deployer.listed_kind(definition).to_owned(),
            namespace: definition.id.namespace.clone(),
            name: definition.id.name.clone(),
            cluster: unit.destination.to_string(),
            source: Some(definition.origin.clone()),
            parent: paired.parent.and_then(Unit::name).map(str::to_owned),
            parent_index: paired.parent.and_then(place_of),
            sync: Some(sync),
            deployer_sync,
            health,
            message,
            reported: paired.policy.reported(),
            conditions,
            touched,
            is_rendered: unit.manifests.is_ok(),
        });
    }
    rest.warnings.extend(assessment.warnings);
    rest
}

fn resource(judged: Judged, unit: &Unit, application_index: Option<usize>) -> Resource {
    let Judged { pair, comparison, rename, renamed_to, health, health_unchecked, explanation, .. } = judged;
    Resource {
        id: pair.id.clone(),
        generate_name: pair.generate_name().to_owned(),
        application: unit.name().map(str::to_owned),
        application_index,
        cluster: (application_index.is_some() || !unit.destination.name.is_empty())
            .then(|| unit.destination.to_string()),
        source: Some(pair.document().origin().clone()),
        comparison: Some(comparison),
        rename,
        renamed_to,
        health,
        health_unchecked,
        health_before: None,
        explanation,
    }
}
