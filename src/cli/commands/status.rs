//! `driftcheck status`

use crate::cli::checks::CheckArgs;
use crate::cli::context::Context;
use crate::cli::exit::Ending;
use crate::cli::judging::JudgingArgs;
use crate::cli::kargo::KargoArgs;
use crate::cli::reporting::OutputArgs;
use crate::engine::{Scope, Steps};
use crate::object::Result;
use crate::output;

/// Show sync and health, for each resource and Application
///
/// Draws one table, in which Applications that render Applications form a tree. Exits with 1 unless the overall result
/// is Synced and Healthy, and no sync has failed or is stuck; Kargo Stages count only with --fail-on.
///
/// With only --live, lists what is unhealthy, failed or stuck in the dump, worst first and each with its cause.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kubectl get applications,all,pvc,events -A -o yaml | driftcheck status --live -
  driftcheck status --git manifests --live live.yaml
  driftcheck status --app root.yaml --repo . --live live.yaml --argocd-cm argocd-cm.yaml")]
pub struct Args {
    #[command(flatten)]
    pub(super) judging: JudgingArgs,
    #[command(flatten)]
    pub(super) checks: CheckArgs,
    #[command(flatten)]
    kargo: KargoArgs,
    #[command(flatten)]
    pub(super) output: OutputArgs,
}

impl Args {
    pub fn run(&self, context: &Context) -> Result<Ending> {
        let steps = Steps { stages: Some(self.kargo.release), triage: Some(Scope::Resources), ..self.checks.steps() };
        let report = context.engine.run(&self.judging.request(steps, &self.checks, self.output.reporting())?)?;
        let is_clean = report.has_no_problem();
        Ok(Ending::of(report, output::text::status, is_clean))
    }
}
