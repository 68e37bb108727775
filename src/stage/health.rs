//! A Stage's health: the state of its promotions, then the checks that the last one recorded.

use serde_json::Value;

use super::model::{Promotion, RecordedCheck, Stage, detail};
use super::promotions;
use crate::object::Result;
use crate::report::stage::{Rule, StageFinding};

/// A project, and a Stage in it.
pub type StageName<'a> = (&'a str, &'a str);

/// A kind of health check that a promotion step can leave behind.
pub trait Check: Sync {
    /// The name that a recorded check `uses`.
    fn name(&self) -> &'static str;

    /// The error names the field of `config` that cannot be read.
    fn run(&self, config: &Value, stage: StageName) -> Result<Vec<StageFinding>>;
}

/// Why the Stage has the health that it has. Never empty.
pub fn findings(stage: &Stage, name: StageName, kinds: &[&dyn Check]) -> Vec<StageFinding> {
    let found: Vec<_> = match checks_in_force(stage) {
        Ok(checks) => checks.iter().enumerate().flat_map(|(index, check)| run(index, check, name, kinds)).collect(),
        Err((rule, message)) => vec![StageFinding::new(rule, message)],
    };
    if found.is_empty() {
        vec![StageFinding::new(Rule::NoChecks, "its last promotion left nothing to check")]
    } else {
        found
    }
}

/// The checks that decide the Stage's health, or the rule that comes before them.
pub fn checks_in_force(stage: &Stage) -> Result<&[RecordedCheck], (Rule, String)> {
    if stage.is_control_flow() {
        return Err((Rule::ControlFlow, "it has no promotion steps: it is control flow, and has no health".to_owned()));
    }
    let at = |it: &Promotion| promotions::step(it, stage).map(|step| format!(" at {step}")).unwrap_or_default();
    match (&stage.status.current_promotion, &stage.status.last_promotion) {
        (None, None) => Err((Rule::NeverPromoted, "it was never promoted, so it has no health".to_owned())),
        (Some(running), _) => {
            Err((Rule::PromotionRunning, format!("promotion {} is in progress{}", running.name, at(running))))
        }
        (None, Some(last)) if last.has_succeeded() => Ok(&last.status.health_checks),
        (None, Some(last)) => {
            let phase = if last.status.phase.is_empty() { "no phase" } else { &last.status.phase };
            let cause = at(last) + &detail(&last.status.message);
            Err((Rule::PromotionFailed, format!("its last promotion, {}, did not succeed ({phase}){cause}", last.name)))
        }
    }
}

fn run(index: usize, check: &RecordedCheck, stage: StageName, kinds: &[&dyn Check]) -> Vec<StageFinding> {
    let Some(kind) = kinds.iter().find(|kind| kind.name() == check.uses) else {
        return vec![StageFinding::new(
            Rule::UnknownCheck,
            format!("there is no health check of the kind {:?}", check.uses),
        )];
    };
    kind.run(&check.config, stage).unwrap_or_else(|error| {
        let field = format!("status.lastPromotion.status.healthChecks[{index}].config");
        vec![StageFinding::new(Rule::Unreadable, format!("{field} cannot be read: {error}"))]
    })
}
