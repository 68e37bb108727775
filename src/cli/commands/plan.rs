//! `driftcheck plan`

use crate::cli::checks::CheckArgs;
use crate::cli::context::Context;
use crate::cli::exit::Ending;
use crate::cli::judging::JudgingArgs;
use crate::cli::reporting::OutputArgs;
use crate::engine::{Scope, Steps};
use crate::object::Result;
use crate::output;

/// Show the order of a sync, and how far it would get
///
/// Lists phases, waves, hooks and prunes as Argo CD would run them, what each wave waits for, and the wave that a sync
/// would now wait on or fail at. Exits with 1 when a sync could not start, a step would be rejected, or
/// driftcheck cannot tell.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  driftcheck plan --git manifests --live live.yaml
  driftcheck plan --app root.yaml --repo . --live live.yaml --argocd-cm argocd-cm.yaml")]
pub struct Args {
    #[command(flatten)]
    pub(super) judging: JudgingArgs,
    #[command(flatten)]
    pub(super) checks: CheckArgs,
    #[command(flatten)]
    pub(super) output: OutputArgs,
}

impl Args {
    pub fn run(&self, context: &Context) -> Result<Ending> {
        let steps = Steps { plan: true, triage: Some(Scope::Resources), ..self.checks.steps() };
        let report = context.engine.run(&self.judging.request(steps, &self.checks, self.output.reporting())?)?;
        let is_clean = report.has_acceptable_plan();
        Ok(Ending::of(report, output::text::plan, is_clean))
    }
}
