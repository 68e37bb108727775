//! The rule that admits a Promotion: which Freight is available to a Stage, and why the rest is held back.

use std::collections::BTreeSet;

use jiff::{SignedDuration, Timestamp};

use super::freight_index::{Freight, FreightIndex};
use super::model::{FreightSources, Stage, Strategy};
use super::releases::REVISED_PROMOTION;
use crate::object::{GoDuration, Release, Result};

pub enum Verdict {
    Available(String),
    /// Available at this time, if it stays where it is.
    Soaking(String, Timestamp),
    Held(String),
}

impl Verdict {
    pub fn is_available(&self) -> bool {
        matches!(self, Self::Available(_))
    }

    /// Lower is nearer to available.
    fn distance(&self) -> (u8, Option<Timestamp>) {
        match self {
            Self::Available(_) => (0, None),
            Self::Soaking(_, until) => (1, Some(*until)),
            Self::Held(_) => (2, None),
        }
    }

    pub fn available_from(&self) -> Option<Timestamp> {
        self.distance().1
    }

    pub fn reason(&self) -> &str {
        let (Self::Available(reason) | Self::Soaking(reason, _) | Self::Held(reason)) = self;
        reason
    }

    fn because(&self, reason: String) -> Self {
        match self {
            Self::Available(_) => Self::Available(reason),
            Self::Soaking(_, until) => Self::Soaking(reason, *until),
            Self::Held(_) => Self::Held(reason),
        }
    }
}

pub fn admit(freight: &Freight, stage: &Stage, release: Release, now: Timestamp) -> Verdict {
    let requests = stage.spec.requested_freight.iter().filter(|request| request.origin == freight.origin);
    let is_requested = requests.clone().next().is_some();
    let unrequested = || format!("the Stage requests nothing from {}", freight.origin);
    if freight.approved_for.contains(&stage.name) {
        return match is_requested || release < REVISED_PROMOTION {
            true => Verdict::Available("approved for this Stage".to_owned()),
            false => Verdict::Held(format!("approved, but {}", unrequested())),
        };
    }
    let verdict = |sources| by_sources(freight, sources, now).unwrap_or_else(|error| Verdict::Held(error.to_string()));
    let verdicts = requests.map(|request| verdict(&request.sources));
    verdicts.min_by_key(Verdict::distance).unwrap_or_else(|| Verdict::Held(unrequested()))
}

/// The soak times that the Stage's verdicts need, and that cannot be read.
pub fn unreadable_fields(stage: &Stage, freight_index: &FreightIndex) -> BTreeSet<String> {
    let mut fields = BTreeSet::new();
    for (index, request) in stage.spec.requested_freight.iter().enumerate() {
        match request.sources.required_soak() {
            Err(error) => {
                fields.insert(
                    error.within(format!("spec.requestedFreight[{index}].sources.requiredSoakTime")).to_string(),
                );
            }
            Ok(Some(soak)) if soak.is_positive() && !request.sources.direct => {
                let unreadable = &freight_index.of_origin(&request.origin).unreadable;
                fields.extend(request.sources.stages.iter().flat_map(|upstream| unreadable.of(upstream)).cloned());
            }
            Ok(_) => {}
        }
    }
    fields
}

fn by_sources(freight: &Freight, sources: &FreightSources, now: Timestamp) -> Result<Verdict> {
    if sources.direct {
        return Ok(Verdict::Available(format!("direct from {}", freight.origin)));
    }
    let soak = sources.required_soak()?.unwrap_or_default();
    let upstream = sources.stages.iter().map(|upstream| standing_in(upstream, freight, soak, now));
    let upstream = upstream.collect::<Result<Vec<_>>>()?;
    let decisive = match sources.availability_strategy {
        Strategy::OneOf => upstream.iter().min_by_key(|verdict| verdict.distance()),
        Strategy::All if upstream.is_empty() => {
            return Ok(Verdict::Available("the strategy is All, and no upstream Stage is named".to_owned()));
        }
        Strategy::All => upstream.iter().max_by_key(|verdict| verdict.distance()),
    };
    let Some(decisive) = decisive else {
        return Ok(Verdict::Held("the Stage names no upstream Stage, and does not take it directly".to_owned()));
    };
    let alike = upstream.iter().filter(|verdict| verdict.is_available() == decisive.is_available());
    Ok(decisive.because(alike.map(Verdict::reason).collect::<Vec<_>>().join("; ")))
}

/// How far the Freight has come in one upstream Stage.
fn standing_in(upstream: &str, freight: &Freight, required: SignedDuration, now: Timestamp) -> Result<Verdict> {
    let Some(soak) = freight.verified_in.get(upstream) else {
        return Ok(Verdict::Held(format!("not verified in {upstream}")));
    };
    if !required.is_positive() {
        return Ok(Verdict::Available(format!("verified in {upstream}")));
    }
    let soak = soak.clone()?;
    let progress =
        format!("verified in {upstream} and soaked for {} of {}", seconds(soak.longest), GoDuration(required));
    Ok(match soak.since.and_then(|since| since.checked_add(required).ok()) {
        _ if soak.longest >= required => Verdict::Available(progress),
        // Stays do not add up: this one alone has to last.
        Some(until) => {
            Verdict::Soaking(format!("{progress}: {} left, until {until}", seconds(until.duration_since(now))), until)
        }
        None => Verdict::Held(format!("{progress}: {} short, and no longer there", seconds(required - soak.longest))),
    })
}

fn seconds(length: SignedDuration) -> GoDuration {
    GoDuration(SignedDuration::from_secs(length.as_secs()))
}
