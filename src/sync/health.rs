//! The step that gives every resource and unit its health.

use rayon::prelude::*;

use super::awaited::awaited_outside;
use super::judge::why_unseen;
use super::{Assessment, Judged, JudgedUnit};
use crate::deploy::{HealthRole, Pair, PairedUnit};
use crate::health::{CheckSource, Checker, Health, Judgement, Member, Status, roll_up};
use crate::object::{Code, GroupKind, Result};
use crate::report::AppCondition;

/// Returns the kinds that have no check. `judged` is called once for each resource, from any thread.
pub fn add_health(
    assessment: &mut Assessment,
    checker: &Checker,
    judged: &(dyn Fn() + Sync),
) -> Result<Vec<GroupKind>> {
    let of_unit = |unit: &JudgedUnit| {
        unit.resources.par_iter().map(|it| judge(unit.paired, it.pair, checker)).inspect(|_| judged()).collect()
    };
    let judgements: Vec<Vec<Result<Judgement>>> = assessment.units.par_iter().map(of_unit).collect();
    for (unit, judgements) in assessment.units.iter_mut().zip(judgements) {
        for (resource, judgement) in unit.resources.iter_mut().zip(judgements) {
            let Judgement { health, warning, is_unchecked } = judgement?;
            (resource.health, resource.health_unchecked) = (Some(health), is_unchecked);
            assessment.warnings.extend(warning);
        }
        let mut members: Vec<_> = unit.resources.iter().filter_map(|it| member(unit.paired, it, checker)).collect();
        for (id, Health { status, message, .. }) in awaited_outside(unit.paired, checker)? {
            let Some(own) = unit.paired.unit.definition.as_ref().filter(|_| status != Status::Healthy) else {
                continue;
            };
            members.push(Member::Judged(status));
            let message = format!("{} waits for {id}, which is {status}: {message}", own.id);
            assessment.warnings.push(Code::NotReady.warn(message.trim_end_matches([':', ' '])).at(&own.origin));
        }
        let rolled_up = roll_up(&members, unit.paired.policy.counts_missing());
        unit.health = Some(if unit.paired.unknown.is_some() { Status::Unknown } else { rolled_up });
        unit.conditions.extend(comparison_error(&unit.resources));
    }
    let kind = |resource: &Judged| resource.pair.id.group_kind();
    let misnamed = checker.misnamed_scripts(assessment.resources().map(kind));
    assessment.warnings.extend(misnamed);
    let lacks_health = |it: &&Judged| it.known_health().is_none() && it.pair.policy.health != HealthRole::Exempt;
    Ok(checker.unchecked(assessment.resources().filter(lacks_health).map(kind)))
}

fn judge(unit: &PairedUnit, pair: &Pair, checker: &Checker) -> Result<Judgement> {
    if pair.policy.health == HealthRole::Exempt {
        return Ok(Judgement::default());
    }
    let Some((live, dump)) = pair.live.zip(unit.cluster.dump) else {
        let kind = pair.id.group_kind();
        let health = match why_unseen(unit, pair) {
            None => Some(Health::missing()),
            Some(_) if pair.policy.kstatus.is_none() && !checker.has_check(&kind) && !checker.lacks_check(&kind) => {
                None
            }
            Some(why) => Some(Health::new(Status::Unknown, why, CheckSource::BuiltIn)),
        };
        return Ok(health.into());
    };
    let mut judgement = match &pair.policy.kstatus {
        Some(kstatus) => checker.judge_by(kstatus, live, dump)?,
        None => checker.judge(live, dump)?,
    };
    if judgement.is_unchecked && pair.policy.health == HealthRole::Ignored {
        return Ok(Judgement::default());
    }
    judgement.health.iter_mut().for_each(|health| health.ignored = pair.policy.health == HealthRole::Ignored);
    Ok(judgement)
}

fn member(unit: &PairedUnit, resource: &Judged, checker: &Checker) -> Option<Member> {
    let pair = resource.pair;
    Some(match (pair.policy.health, resource.counted_health()) {
        (HealthRole::Exempt, _) => return None,
        _ if pair.live.is_none() && why_unseen(unit, pair).is_none() => Member::Absent {
            has_named_check: pair.policy.kstatus.is_some() || checker.has_named_check(&pair.id.group_kind()),
        },
        (_, None) => Member::Silent,
        (HealthRole::ChildUnit | HealthRole::Ignored, Some(status)) => Member::ChildApplication(status),
        (HealthRole::Counted, Some(status)) => Member::Judged(status),
    })
}

fn comparison_error(resources: &[Judged]) -> Option<AppCondition> {
    resources.iter().find_map(|resource| {
        let health = resource.known_health().filter(|health| health.failed && !health.ignored)?;
        let message = format!("the health check of {} failed: {}", resource.pair.title(), health.message);
        Some(AppCondition { kind: "ComparisonError", message })
    })
}
