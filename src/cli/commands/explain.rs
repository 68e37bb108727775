//! `driftcheck explain`

use crate::cli::checks::CheckArgs;
use crate::cli::context::Context;
use crate::cli::exit::Ending;
use crate::cli::judging::JudgingArgs;
use crate::cli::kargo::KargoArgs;
use crate::cli::reporting::OutputArgs;
use crate::engine::{Explain, Scope, Selection, Steps};
use crate::object::Result;
use crate::output;

/// Say why something is OutOfSync or unhealthy, and how to fix it
///
/// Starts with the cause of what is unhealthy, failed or stuck, and the chain that leads to it; --live alone is enough
/// for that. For each field that differs, shows its Git, last-applied and live values, its owner and
/// the likely cause. A fix is offered only after the comparison was run again with it and gave Synced. Exits with 1
/// unless what it explains is Synced and Healthy, and no sync has failed or is stuck.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kubectl get applications,all,pvc,events -A -o yaml | driftcheck explain --live -
  driftcheck explain --git manifests --live live.yaml
  driftcheck explain Deployment/web --app apps --repo . --live live.yaml")]
pub struct Args {
    /// One resource, or Application/NAME [default: all that have a problem]
    #[arg(value_name = "KIND/NAME")]
    resource: Option<Selection>,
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
        let explain = Some(self.resource.clone().map_or(Explain::All, Explain::Only));
        let steps =
            Steps { explain, stages: Some(self.kargo.release), triage: Some(Scope::Resources), ..self.checks.steps() };
        let report = context.engine.run(&self.judging.request(steps, &self.checks, self.output.reporting())?)?;
        let is_clean = report.has_no_problem();
        Ok(Ending::of(report, output::text::explain, is_clean))
    }
}
