//! The Freight that Kargo lists for a Stage by itself: for auto-promotion, and for a control-flow Stage to verify.
//!
//! This is not the rule that admits a Promotion. The listing counts a soak in any Stage, upstream or not. So under
//! `OneOf` it can list Freight too early, and under `All`, where it wants exactly the upstream Stages, never.

use super::freight_index::{Age, Freight, FreightIndex};
use super::model::{FreightRequest, FreightSources, Strategy};
use super::releases::MATCH_UPSTREAM;
use crate::object::{Release, words};
use crate::source::Memo;

pub struct Listing {
    pub freight_index: FreightIndex,
    release: Release,
    /// Many Stages often ask the same of one upstream Stage.
    newest_verified: Memo<FreightRequest, Option<Age>>,
}

impl Listing {
    pub fn new(freight_index: FreightIndex, release: Release) -> Self {
        Self { freight_index, release, newest_verified: Memo::default() }
    }

    /// The Stage whose present Freight alone is listed, under the selection policy `MatchUpstream`.
    pub fn matched_upstream<'a>(&self, sources: &'a FreightSources) -> Option<&'a String> {
        sources
            .stages
            .first()
            .filter(|_| sources.matches_upstream() && !sources.direct && self.release >= MATCH_UPSTREAM)
    }

    /// The newest that is listed. Under `MatchUpstream` it is all that are, which is seldom more than one.
    pub fn candidates(&self, stage: &str, request: &FreightRequest) -> Vec<Age> {
        let (of_origin, sources) = (self.freight_index.of_origin(&request.origin), &request.sources);
        let passes = |age: &Age| self.passes(self.freight_index.get(*age), sources);
        if let Some(upstream) = self.matched_upstream(sources) {
            let is_listed = |age: &Age| self.freight_index.get(*age).approved_for.contains(stage) || passes(age);
            return of_origin.current.of(upstream).iter().copied().filter(is_listed).collect();
        }
        let wants_nothing = sources.availability_strategy == Strategy::All && sources.stages.is_empty();
        if sources.direct || (wants_nothing && self.release >= MATCH_UPSTREAM) {
            return Vec::from_iter(of_origin.all.first().copied());
        }
        let verified = self.newest_verified.get(request.clone(), || {
            sources
                .stages
                .iter()
                .filter_map(|upstream| of_origin.verified.of(upstream).iter().copied().find(passes))
                .min()
        });
        Vec::from_iter(of_origin.approved.of(stage).first().copied().into_iter().chain(verified).min())
    }

    /// Why Freight that a Promotion would be admitted for is not listed, and whether that is for good.
    pub fn omission(&self, freight: &Freight, sources: &FreightSources) -> (String, bool) {
        if let Some(upstream) = self.matched_upstream(sources).filter(|it| !freight.currently_in.contains(*it)) {
            return (format!("the policy is MatchUpstream, and {upstream} does not run it"), false);
        }
        let soak = sources.required_soak().ok().flatten().unwrap_or_default();
        let others: Vec<_> = freight.soaked_in(soak).filter(|stage| !sources.stages.contains(stage)).collect();
        if others.is_empty() {
            return ("Kargo does not list it for the Stage".to_owned(), false);
        }
        let why = format!(
            "it has also soaked in {}, and with availabilityStrategy All and a soak time Kargo lists only Freight \
             that has soaked in exactly the upstream Stages",
            words::some_of(&others)
        );
        (why, true)
    }

    fn passes(&self, freight: &Freight, sources: &FreightSources) -> bool {
        let Ok(soak) = sources.required_soak() else { return false };
        let is_verified = |upstream: &String| freight.verified_in.contains_key(upstream);
        match sources.availability_strategy {
            Strategy::OneOf => {
                sources.stages.iter().any(is_verified)
                    && soak.is_none_or(|soak| freight.soaked_in(soak).next().is_some())
            }
            Strategy::All => {
                let upstream = || sources.stages.iter().collect::<std::collections::BTreeSet<_>>();
                sources.stages.iter().all(is_verified) && soak.is_none_or(|soak| freight.soaked_in(soak).eq(upstream()))
            }
        }
    }
}
