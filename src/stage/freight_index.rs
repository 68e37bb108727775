//! The Freight of one project, indexed so that a Stage meets only what concerns it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::model::FreightOrigin;
use super::releases::REVISED_PROMOTION;
use crate::object::{Error, GoDuration, Lookup, Object, Release, Result, typed};
use crate::report::stage::{Artifacts, Chart, Commit, Image};

pub struct Freight {
    pub name: String,
    pub alias: String,
    pub origin: FreightOrigin,
    discovered: Option<Timestamp>,
    /// By Stage. The error names the field that cannot be read.
    pub verified_in: BTreeMap<String, Result<Soak>>,
    pub approved_for: BTreeSet<String>,
    pub currently_in: BTreeSet<String>,
    pub artifacts: Arc<Artifacts>,
}

/// How long Freight has been in a Stage that verified it.
#[derive(Clone, Copy)]
pub struct Soak {
    /// The longest single stay, past or present. Stays do not add up.
    pub longest: SignedDuration,
    /// The start of the present stay.
    pub since: Option<Timestamp>,
}

impl Freight {
    pub fn read(object: &Value, release: Release, now: Timestamp) -> Self {
        let stages = |list| object.entries(&["status", list]).map(|(stage, _)| stage.clone()).collect::<BTreeSet<_>>();
        let time = |keys: &[&str]| object.text(keys).parse().ok();
        let discovered = time(&["discoveredAt"]).filter(|_| release >= REVISED_PROMOTION);
        let origin = |field| object.text(&["origin", field]).to_owned();
        Self {
            name: object.name().to_owned(),
            alias: object.text(&["alias"]).to_owned(),
            origin: FreightOrigin { kind: origin("kind"), name: origin("name") },
            discovered: discovered.or_else(|| time(&["metadata", "creationTimestamp"])),
            verified_in: stages("verifiedIn").into_iter().map(|it| (it.clone(), soak(object, &it, now))).collect(),
            approved_for: stages("approvedFor"),
            currently_in: stages("currentlyIn"),
            artifacts: Arc::new(artifacts(object)),
        }
    }

    /// The Stages in which it is verified, and has soaked for `required`.
    pub fn soaked_in(&self, required: SignedDuration) -> impl Iterator<Item = &String> {
        let has_soaked = move |soak: &Result<Soak>| soak.as_ref().is_ok_and(|soak| soak.longest >= required);
        self.verified_in.iter().filter(move |(_, soak)| has_soaked(soak)).map(|(stage, _)| stage)
    }

    /// `calm-otter`, or its name where it has no alias.
    pub fn title(&self) -> &str {
        if self.alias.is_empty() { &self.name } else { &self.alias }
    }
}

fn soak(freight: &Value, stage: &str, now: Timestamp) -> Result<Soak> {
    let longest = field(freight, &["status", "verifiedIn", stage, "longestSoak"], duration)?.unwrap_or_default();
    let since: Option<Timestamp> = field(freight, &["status", "currentlyIn", stage, "since"], typed)?;
    Ok(Soak { longest: since.map_or(longest, |since| now.duration_since(since).max(longest)), since })
}

fn field<'a, T>(freight: &'a Value, keys: &[&str], parse: impl Fn(&'a Value) -> Result<T>) -> Result<Option<T>> {
    let within = |error: Error| error.within(format!("Freight {}: {}", freight.name(), keys.join(".")));
    freight.at(keys).map(parse).transpose().map_err(within)
}

pub fn duration(value: &Value) -> Result<SignedDuration> {
    Ok(typed::<&str>(value)?.parse::<GoDuration>()?.0.max(SignedDuration::ZERO))
}

fn artifacts(freight: &Value) -> Artifacts {
    let text = |item: &Value, field| item.text(&[field]).to_owned();
    let commit = |it| Commit { repo_url: text(it, "repoURL"), id: text(it, "id"), tag: text(it, "tag") };
    let image = |it| Image { repo_url: text(it, "repoURL"), tag: text(it, "tag"), digest: text(it, "digest") };
    let chart = |it| Chart { repo_url: text(it, "repoURL"), name: text(it, "name"), version: text(it, "version") };
    Artifacts {
        commits: freight.items(&["commits"]).iter().map(commit).collect(),
        images: freight.items(&["images"]).iter().map(image).collect(),
        charts: freight.items(&["charts"]).iter().map(chart).collect(),
    }
}

/// A place in a [`FreightIndex`]. The lower of two is the newer Freight.
pub type Age = usize;

#[derive(Default)]
pub struct FreightIndex {
    freight: Vec<Freight>,
    by_name: FxHashMap<String, Age>,
    by_origin: FxHashMap<FreightOrigin, OriginFreight>,
    approved: ByStage<Age>,
    no_shelf: OriginFreight,
}

/// The Freight of one origin. Each list has the newest first.
#[derive(Default)]
pub struct OriginFreight {
    pub all: Vec<Age>,
    pub verified: ByStage<Age>,
    pub approved: ByStage<Age>,
    pub current: ByStage<Age>,
    /// Why a soak cannot be read.
    pub unreadable: ByStage<String>,
}

#[derive(Default)]
pub struct ByStage<T>(FxHashMap<String, Vec<T>>);

impl<T> ByStage<T> {
    pub fn of(&self, stage: &str) -> &[T] {
        self.0.get(stage).map_or(&[], Vec::as_slice)
    }

    fn add(&mut self, stage: &str, item: T) {
        self.0.entry(stage.to_owned()).or_default().push(item);
    }
}

impl FreightIndex {
    pub fn new(mut freight: Vec<Freight>) -> Self {
        freight.sort_by_cached_key(|freight| Reverse((freight.discovered, freight.name.clone())));
        let mut freight_index = Self::default();
        for (age, freight) in freight.iter().enumerate() {
            freight_index.by_name.insert(freight.name.clone(), age);
            let of_origin = freight_index.by_origin.entry(freight.origin.clone()).or_default();
            of_origin.all.push(age);
            for (stage, soak) in &freight.verified_in {
                of_origin.verified.add(stage, age);
                soak.as_ref().err().into_iter().for_each(|error| of_origin.unreadable.add(stage, error.to_string()));
            }
            for stage in &freight.approved_for {
                of_origin.approved.add(stage, age);
                freight_index.approved.add(stage, age);
            }
            freight.currently_in.iter().for_each(|stage| of_origin.current.add(stage, age));
        }
        Self { freight, ..freight_index }
    }

    pub fn get(&self, age: Age) -> &Freight {
        &self.freight[age]
    }

    pub fn age_of(&self, name: &str) -> Option<Age> {
        self.by_name.get(name).copied()
    }

    pub fn of_origin(&self, origin: &FreightOrigin) -> &OriginFreight {
        self.by_origin.get(origin).unwrap_or(&self.no_shelf)
    }

    /// Of every origin.
    pub fn approved_for(&self, stage: &str) -> &[Age] {
        self.approved.of(stage)
    }
}
