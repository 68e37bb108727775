//! Which Freight a Stage may be promoted to, and why the rest is held back.

use std::collections::{BTreeMap, BTreeSet};

use jiff::{SignedDuration, Timestamp};
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::model::{FreightOrigin, FreightSources, Stage, Strategy};
use crate::object::{Error, GoDuration, Lookup, Object, Result, typed};
use crate::report::stage::Availability;

/// The Freight of one project, indexed so that a Stage meets only what concerns it.
#[derive(Default)]
pub struct Stock<'a> {
    by_origin: FxHashMap<FreightOrigin, Vec<&'a Value>>,
    by_approved_stage: FxHashMap<&'a str, Vec<&'a Value>>,
}

impl<'a> Stock<'a> {
    pub fn add(&mut self, freight: &'a Value) {
        self.by_origin.entry(origin_of(freight)).or_default().push(freight);
        for (stage, _) in freight.entries(&["status", "approvedFor"]) {
            self.by_approved_stage.entry(stage).or_default().push(freight);
        }
    }

    /// The Freight that the Stage requests or is approved for, by name, and the fields that could not be read.
    pub fn offer(&self, name: &str, stage: &Stage, now: Timestamp) -> (Vec<Availability>, BTreeSet<String>) {
        let mut verdicts: BTreeMap<&str, (&Value, Verdict)> = BTreeMap::new();
        let mut unreadable = BTreeSet::new();
        for (index, request) in stage.spec.requested_freight.iter().enumerate() {
            let soak = required_soak(&request.sources, index);
            unreadable.extend(soak.as_ref().err().map(Error::to_string));
            for freight in self.by_origin.get(&request.origin).into_iter().flatten() {
                let verdict = judge(freight, name, &request.sources, &soak, now).unwrap_or_else(|error| {
                    unreadable.insert(error.to_string());
                    Verdict::Held(error.to_string())
                });
                if !matches!(verdicts.get(freight.name()), Some((_, Verdict::Available(_)))) {
                    verdicts.insert(freight.name(), (freight, verdict));
                }
            }
        }
        for freight in self.by_approved_stage.get(name).into_iter().flatten() {
            verdicts.entry(freight.name()).or_insert_with(|| {
                (
                    freight,
                    Verdict::Held(format!("approved, but the Stage requests nothing from {}", origin_of(freight))),
                )
            });
        }
        (verdicts.into_values().map(|(freight, verdict)| availability(freight, verdict, stage)).collect(), unreadable)
    }
}

enum Verdict {
    Available(String),
    /// Available at this time, if it stays where it is.
    Soaking(String, Timestamp),
    Held(String),
}

impl Verdict {
    /// Lower is nearer to available.
    fn distance(&self) -> (u8, Option<Timestamp>) {
        match self {
            Self::Available(_) => (0, None),
            Self::Soaking(_, until) => (1, Some(*until)),
            Self::Held(_) => (2, None),
        }
    }

    fn reason(&self) -> &str {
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

fn availability(freight: &Value, verdict: Verdict, stage: &Stage) -> Availability {
    let mut in_use = stage.current_freight().into_iter().flat_map(|current| current.items.values());
    Availability {
        name: freight.name().to_owned(),
        alias: freight.text(&["alias"]).to_owned(),
        available: matches!(verdict, Verdict::Available(_)),
        current: in_use.any(|reference| reference.name == freight.name()),
        reason: verdict.reason().to_owned(),
        available_from: verdict.distance().1,
    }
}

fn origin_of(freight: &Value) -> FreightOrigin {
    FreightOrigin {
        kind: freight.text(&["origin", "kind"]).to_owned(),
        name: freight.text(&["origin", "name"]).to_owned(),
    }
}

fn judge(
    freight: &Value,
    stage: &str,
    sources: &FreightSources,
    soak: &Result<SignedDuration>,
    now: Timestamp,
) -> Result<Verdict> {
    if is_listed(freight, "approvedFor", stage) {
        return Ok(Verdict::Available("approved for this Stage".to_owned()));
    }
    if sources.direct {
        return Ok(Verdict::Available(format!("direct from {}", origin_of(freight))));
    }
    let soak = soak.clone()?;
    let upstream = sources.stages.iter().map(|upstream| standing_in(upstream, freight, soak, now));
    let upstream = upstream.collect::<Result<Vec<_>>>()?;
    let decisive = match sources.availability_strategy {
        Strategy::OneOf => upstream.iter().min_by_key(|verdict| verdict.distance()),
        Strategy::All => upstream.iter().max_by_key(|verdict| verdict.distance()),
    };
    let Some(decisive) = decisive else {
        return Ok(Verdict::Held("the Stage names no upstream Stage, and does not take it directly".to_owned()));
    };
    let is_available = |verdict: &Verdict| matches!(verdict, Verdict::Available(_));
    let alike = upstream.iter().filter(|verdict| is_available(verdict) == is_available(decisive));
    Ok(decisive.because(alike.map(Verdict::reason).collect::<Vec<_>>().join("; ")))
}

/// How far the Freight has come in one upstream Stage.
fn standing_in(upstream: &str, freight: &Value, required: SignedDuration, now: Timestamp) -> Result<Verdict> {
    if !is_listed(freight, "verifiedIn", upstream) {
        return Ok(Verdict::Held(format!("not verified in {upstream}")));
    }
    if !required.is_positive() {
        return Ok(Verdict::Available(format!("verified in {upstream}")));
    }
    let longest = read(freight, &["status", "verifiedIn", upstream, "longestSoak"], duration)?.unwrap_or_default();
    let since: Option<Timestamp> = read(freight, &["status", "currentlyIn", upstream, "since"], typed)?;
    let soaked = since.map_or(longest, |since| now.duration_since(since).max(longest));
    let progress = format!("verified in {upstream} and soaked for {} of {}", seconds(soaked), GoDuration(required));
    Ok(match since.and_then(|since| since.checked_add(required).ok()) {
        _ if soaked >= required => Verdict::Available(progress),
        // Stays do not add up: this one alone has to last.
        Some(until) => {
            Verdict::Soaking(format!("{progress}: {} left, until {until}", seconds(until.duration_since(now))), until)
        }
        None => Verdict::Held(format!("{progress}: {} short, and no longer there", seconds(required - soaked))),
    })
}

fn is_listed(freight: &Value, list: &str, stage: &str) -> bool {
    freight.at(&["status", list]).is_some_and(|stages| stages.get(stage).is_some())
}

fn required_soak(sources: &FreightSources, index: usize) -> Result<SignedDuration> {
    let field = || format!("spec.requestedFreight[{index}].sources.requiredSoakTime");
    let soak = sources.required_soak_time.as_ref().map(duration).transpose();
    Ok(soak.map_err(|error| error.within(field()))?.unwrap_or_default())
}

fn read<'a, T>(freight: &'a Value, keys: &[&str], parse: impl Fn(&'a Value) -> Result<T>) -> Result<Option<T>> {
    let within = |error: Error| error.within(format!("Freight {}: {}", freight.name(), keys.join(".")));
    freight.at(keys).map(parse).transpose().map_err(within)
}

fn duration(value: &Value) -> Result<SignedDuration> {
    Ok(typed::<&str>(value)?.parse::<GoDuration>()?.0.max(SignedDuration::ZERO))
}

fn seconds(length: SignedDuration) -> GoDuration {
    GoDuration(SignedDuration::from_secs(length.as_secs()))
}
