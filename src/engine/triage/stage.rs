//! From a Kargo Stage to the Applications that it waits for.

use super::graph::{Leaf, Node};
use super::{APPLICATION, Triage};
use crate::object::{ARGO_GROUP, KARGO_GROUP, Object, ResourceId, Result};
use crate::report::ProblemState;
use crate::report::stage::{Rule, StageFinding, StageHealth, StageReport};

impl Triage<'_> {
    /// Unless `is_in_scope`, the Stage is only put above Applications that were visited for their own sake.
    pub(super) fn stage(&mut self, stage: &StageReport, is_in_scope: bool) -> Result<()> {
        let id = ResourceId::new(KARGO_GROUP, "Stage", &stage.namespace, &stage.name);
        let (mut children, mut leaves, mut standing) = (Vec::new(), Vec::new(), None);
        let leaf = |state, message: &str| Leaf::new(state, message.into(), format!("{id} {message}"));
        for finding in stage.findings.iter().filter(|finding| finding.health > Some(StageHealth::Healthy)) {
            let named = finding.application.iter();
            let named = named
                .map(|it| (ResourceId::new(ARGO_GROUP, APPLICATION, &it.namespace, &it.name), it.document.as_ref()));
            let updated = stage.authorizing.iter().filter(|_| waits_for_argocd(stage, finding));
            let before = children.len();
            for (application, document) in named.chain(updated.map(|it| (it.id(), Some(it)))) {
                if is_in_scope || self.applications.contains_key(&application) {
                    let node = self.application(&application, document, 0)?;
                    children.extend(node.filter(|&node| self.graph.node(node).state > ProblemState::OutOfSync));
                }
            }
            if children.len() > before {
                standing.get_or_insert(&finding.message);
            } else {
                leaves.push(leaf(state_of(finding), &finding.message));
            }
        }
        let verification = stage.failed_verification.iter().map(|how| format!("its verification failed: {how}"));
        leaves.extend(verification.map(|message| leaf(ProblemState::Failed, &message)));
        leaves.retain(|_| is_in_scope);
        if !children.is_empty() || !leaves.is_empty() {
            let health = stage.health.iter().map(ToString::to_string);
            let message = health.chain(standing.cloned()).collect::<Vec<_>>().join(": ");
            self.graph.add(Node::new(id.clone(), message, Some(&stage.source)), &children, leaves);
        }
        Ok(())
    }
}

/// Whether the finding is about a Promotion that stands at a step of Argo CD's, or at one that the dump does not name.
fn waits_for_argocd(stage: &StageReport, finding: &StageFinding) -> bool {
    let step = stage.promotion.as_ref().and_then(|promotion| promotion.step.as_ref());
    matches!(finding.rule, Rule::PromotionRunning | Rule::PromotionFailed)
        && step.is_none_or(|step| step.uses.is_empty() || step.uses.starts_with("argocd-"))
}

fn state_of(finding: &StageFinding) -> ProblemState {
    match (finding.rule, finding.health) {
        (Rule::PromotionFailed, _) => ProblemState::Failed,
        (Rule::PromotionRunning | Rule::SyncUnfinished | Rule::HealthNotTrusted, _) => ProblemState::Progressing,
        (_, Some(StageHealth::Unhealthy)) => ProblemState::Degraded,
        (_, Some(StageHealth::Progressing)) => ProblemState::Progressing,
        _ => ProblemState::Unknown,
    }
}
