//! `driftcheck stage`

use crate::cli::checks::CheckArgs;
use crate::cli::context::Context;
use crate::cli::exit::Ending;
use crate::cli::judging::JudgingArgs;
use crate::cli::kargo::KargoArgs;
use crate::cli::reporting::OutputArgs;
use crate::engine::{Scope, Steps};
use crate::object::{Error, Result};
use crate::output::text;
use crate::report::stage::StageHealth;

const DUMP_COMMAND: &str = "kubectl get stages.kargo.akuity.io,freight,promotions,warehouses,projectconfigs,applications.argoproj.io -A -o yaml";

/// Show the health of Kargo Stages, with reasons
///
/// Judges each Stage of a dump as Kargo would. Shows its verification, its Promotion, what it promotes next and, if it
/// is not Healthy, the cause. Lists its current, next and newest Freight, or all Freight with -v. With --git or --app,
/// an Application's health is computed from its resources, if the dump holds them. Exits with 1 when a Stage has a
/// health other than Healthy.
#[derive(clap::Args)]
#[command(after_help = format!("\
Examples:
  {DUMP_COMMAND} > live.yaml
  driftcheck stage --live live.yaml --kargo-version 1.9
  driftcheck stage --live live.yaml --app apps --repo .
  driftcheck stage --live live.yaml --mermaid"))]
pub struct Args {
    #[command(flatten)]
    kargo: KargoArgs,
    /// Draw the Stages as a Mermaid flowchart, instead of text
    #[arg(long)]
    mermaid: bool,
    #[command(flatten)]
    pub(super) judging: JudgingArgs,
    #[command(flatten)]
    pub(super) checks: CheckArgs,
    #[command(flatten)]
    pub(super) output: OutputArgs,
}

impl Args {
    pub fn run(&self, context: &Context) -> Result<Ending> {
        let has_desired_state = !self.judging.desired.git.is_empty() || self.judging.desired.has_applications();
        let (release, mut reporting) = (self.kargo.release, self.output.reporting());
        reporting.detail.with_all_freight |= context.console.page().verbose;
        let report = if has_desired_state {
            let steps = Steps { stages: Some(release), triage: Some(Scope::Stages), ..self.checks.steps() };
            context.engine.run(&self.judging.request(steps, &self.checks, reporting)?)?
        } else {
            context.engine.dumped_stages(
                &self.judging.live.request(),
                release,
                (&self.checks.options(), self.judging.argocd_version),
                self.checks.clock.clock(),
                &self.judging.selection(),
                &reporting,
            )?
        };
        if report.stages.is_none() {
            return Err(Error::new(format!("--live holds no Stage; make a dump with: {DUMP_COMMAND}")));
        }
        let is_clean = report.worst_stage().is_none_or(|health| health == StageHealth::Healthy);
        Ok(Ending::of(report, if self.mermaid { text::mermaid } else { text::stages }, is_clean))
    }
}
