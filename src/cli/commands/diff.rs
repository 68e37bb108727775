//! `driftcheck diff`

use crate::cli::checks::CheckArgs;
use crate::cli::context::Context;
use crate::cli::exit::Ending;
use crate::cli::judging::JudgingArgs;
use crate::cli::reporting::DiffOutputArgs;
use crate::engine::Steps;
use crate::object::Result;
use crate::report::Condition;

/// Show what a sync would change
///
/// Predicts the object that the API server would store if each manifest were applied to its live object, and
/// compares that with the live object. Exits with 1 when anything is OutOfSync or Unknown.
///
/// With only --live, shows how each object has drifted from what was last applied to it, by whom and when.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  driftcheck diff --git manifests --live live.yaml
  driftcheck diff --app apps --repo . --live live.yaml -o json
  helm template shop chart | driftcheck diff --git - --live live.yaml -n shop -u
  kubectl get all -A -o yaml --show-managed-fields | driftcheck diff --live -")]
pub struct Args {
    #[command(flatten)]
    pub(super) judging: JudgingArgs,
    #[command(flatten)]
    pub(super) checks: CheckArgs,
    #[command(flatten)]
    pub(super) output: DiffOutputArgs,
}

impl Args {
    pub(super) fn steps(&self) -> Steps {
        if self.output.fails_on(Condition::Degraded) { self.checks.steps() } else { Steps::default() }
    }

    pub fn run(&self, context: &Context) -> Result<Ending> {
        let steps = self.steps();
        let report = context.engine.run(&self.judging.request(steps, &self.checks, self.output.reporting())?)?;
        Ok(self.output.ending(report))
    }
}
