//! What a Stage takes next by itself, or why it takes nothing.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Request;
use super::freight::{Verdict, admit};
use super::freight_index::{Age, Freight};
use super::model::{FreightOrigin, FreightRequest, Promotion, Stage, detail};
use super::project::Project;
use super::releases::REVISED_PROMOTION;
use crate::report::stage::NextPromotion;
use crate::source::Document;

/// One Stage in its project.
pub struct Pipeline<'a> {
    pub stage: &'a Stage,
    pub project: &'a Project<'a>,
    /// The names of the project's Stages.
    pub stages: &'a FxHashSet<&'a str>,
    pub dead_ends: &'a FxHashMap<(&'a str, &'a FreightOrigin), String>,
    pub request: &'a Request<'a>,
}

#[derive(Default)]
pub struct AutoPromotion {
    pub promotions: Vec<NextPromotion>,
    /// Why an origin gives none.
    pub refusals: Vec<String>,
    /// The causes of waits that cannot end.
    pub endless: Vec<String>,
    /// The Freight that these are about.
    pub concerned: BTreeSet<Age>,
    /// Whether Kargo lists any Freight for the Stage.
    pub has_listed: bool,
}

impl Pipeline<'_> {
    pub fn auto_promotion(&self, document: &Document) -> AutoPromotion {
        let mut auto_promotion = AutoPromotion::default();
        let is_control_flow = self.stage.is_control_flow();
        let refusal = (!is_control_flow).then(|| self.project.refusal(document, self.stage)).flatten();
        if let Some(warehouse) = self.project.missing_warehouse(self.stage) {
            let cause = format!("Warehouse {warehouse} does not exist, so Kargo lists no Freight for the Stage at all");
            auto_promotion.refusals.extend(refusal.into_iter().chain([cause.clone()]));
            auto_promotion.endless.push(cause);
            return auto_promotion;
        }
        for request in &self.stage.spec.requested_freight {
            match self.choose(request, &mut auto_promotion) {
                Ok(promotion) => auto_promotion.promotions.push(promotion),
                Err(why) => auto_promotion.refusals.push(why),
            }
        }
        if is_control_flow {
            auto_promotion.promotions.clear();
            auto_promotion.refusals = vec!["a control-flow Stage is never promoted to".to_owned()];
        } else if let Some(refusal) = refusal {
            // Whoever promotes by hand waits for nothing.
            auto_promotion = AutoPromotion {
                refusals: vec![refusal],
                concerned: auto_promotion.concerned,
                ..AutoPromotion::default()
            };
        } else if self.stage.spec.requested_freight.is_empty() {
            auto_promotion.refusals.push("the Stage requests no Freight".to_owned());
        }
        auto_promotion
    }

    fn choose(&self, request: &FreightRequest, auto_promotion: &mut AutoPromotion) -> Result<NextPromotion, String> {
        let (listing, origin) = (&self.project.listing, request.origin.key());
        let candidates = listing.candidates(&self.stage.name, request);
        auto_promotion.concerned.extend(candidates.first());
        auto_promotion.has_listed |= !candidates.is_empty();
        let hold = self.stage.status.auto_promotion_holds.get(&origin);
        if let Some(hold) = hold.filter(|_| self.request.release >= REVISED_PROMOTION) {
            return Err(format!(
                "{} is on hold since the promotion {} chose {}; promoting its newest Freight lifts the hold",
                request.origin, hold.promotion_name, hold.freight_name
            ));
        }
        let age = match candidates[..] {
            [] => {
                let wait = self.dead_end(request, auto_promotion).or_else(|| self.wait(request, None, auto_promotion));
                return Err(wait.unwrap_or_else(|| format!("the dump has no Freight from {}", request.origin)));
            }
            [age] => age,
            _ => {
                return Err("the policy is MatchUpstream, and several pieces of Freight say that they run there".into());
            }
        };
        let freight = listing.freight_index.get(age);
        if self.stage.runs(&freight.name) || self.stage.is_control_flow() {
            let wait = self.wait(request, Some(age), auto_promotion);
            return Err(
                wait.unwrap_or_else(|| format!("it runs {}, the newest of {}", freight.title(), request.origin))
            );
        }
        if let Some(attempt) = self.earlier_attempt(freight, request) {
            return Err(attempt);
        }
        let verdict = self.admit(freight);
        if !verdict.is_available() {
            let why = self.dead_end(request, auto_promotion).unwrap_or_else(|| verdict.reason().to_owned());
            return Err(format!(
                "Kargo picks {} for its soak in another Stage, and then refuses it: {why}",
                freight.title()
            ));
        }
        let choice = match listing.matched_upstream(&request.sources) {
            Some(upstream) => format!("{upstream} runs it"),
            None => "the newest that is available".to_owned(),
        };
        Ok(NextPromotion { freight: freight.name.clone(), origin, reason: format!("{choice}: {}", verdict.reason()) })
    }

    pub fn admit(&self, freight: &Freight) -> Verdict {
        admit(freight, self.stage, self.request.release, self.request.now)
    }

    fn dead_end(&self, request: &FreightRequest, auto_promotion: &mut AutoPromotion) -> Option<String> {
        let cause = self.dead_ends.get(&(self.stage.name.as_str(), &request.origin))?;
        auto_promotion.endless.push(cause.clone());
        Some(format!("the wait will never end: {cause}"))
    }

    /// What holds back the Freight that is newer than `listed` and has come furthest.
    fn wait(
        &self,
        request: &FreightRequest,
        listed: Option<Age>,
        auto_promotion: &mut AutoPromotion,
    ) -> Option<String> {
        let (listing, sources) = (&self.project.listing, &request.sources);
        let of_origin = listing.freight_index.of_origin(&request.origin);
        let is_newer = |age: &&Age| listed.is_none_or(|listed| **age < listed);
        let verified = sources.stages.iter().filter_map(|upstream| of_origin.verified.of(upstream).first());
        let age = *verified.filter(is_newer).min().or(of_origin.all.first().filter(is_newer))?;
        auto_promotion.concerned.insert(age);
        let freight = listing.freight_index.get(age);
        if self.stage.runs(&freight.name) {
            return Some(format!("it runs {}, and nothing newer is available", freight.title()));
        }
        let verdict = self.admit(freight);
        if !verdict.is_available() {
            let absent = sources.stages.iter().find(|upstream| !self.stages.contains(upstream.as_str()));
            let absent = absent.map(|upstream| format!("; the dump has no Stage {upstream}")).unwrap_or_default();
            let why = || format!("{} is not available: {}{absent}", freight.title(), verdict.reason());
            return Some(self.dead_end(request, auto_promotion).unwrap_or_else(why));
        }
        let (why, is_permanent) = listing.omission(freight, sources);
        let message = format!("{} is available, but Kargo will not promote it automatically: {why}", freight.title());
        auto_promotion.endless.extend(is_permanent.then(|| message.clone()));
        Some(message)
    }

    /// Why a Promotion that already exists keeps Kargo from making another for `freight`.
    fn earlier_attempt(&self, freight: &Freight, request: &FreightRequest) -> Option<String> {
        let (status, title) = (&self.stage.status, freight.title());
        let are_dumped = self.project.has_promotions();
        let recorded = status.last_promotion.iter().filter(|_| !are_dumped);
        let known = recorded.chain(&self.project.promotions_of(&self.stage.name).read);
        let attempts: Vec<&Promotion> = known.filter(|promotion| promotion.freight.name == freight.name).collect();
        let current = status.current_promotion.as_ref().filter(|current| current.freight.name == freight.name);
        if let Some(open) = current.or(attempts.iter().copied().find(|promotion| !promotion.is_finished())) {
            return Some(format!("the promotion {} of {title} is already under way", open.name));
        }
        let repeats = self.request.release >= REVISED_PROMOTION
            || self.project.listing.matched_upstream(&request.sources).is_some();
        let ran_before = || status.freight_history.iter().any(|earlier| earlier.has(&freight.name));
        match attempts.last() {
            Some(last) if !last.has_succeeded() => Some(format!(
                "Kargo does not try {title} again: its promotion {} ended {}{}",
                last.name,
                last.status.phase,
                detail(&last.status.message)
            )),
            Some(last) if status.last_promotion.as_ref().is_none_or(|recorded| recorded.name < last.name) => Some(
                format!("the promotion {} of {title} has succeeded, and the Stage does not show it yet", last.name),
            ),
            last if !repeats && (last.is_some() || (!are_dumped && ran_before())) => Some(format!(
                "{title} was promoted before, and up to 1.10 Kargo does not repeat that while the Promotion exists"
            )),
            _ => None,
        }
    }
}
