//! `driftcheck stage`

use crate::cli::checks::CheckArgs;
use crate::cli::context::Context;
use crate::cli::exit::Exit;
use crate::cli::judging::JudgingArgs;
use crate::cli::kargo::KargoArgs;
use crate::cli::reporting::OutputArgs;
use crate::object::{Error, Result};
use crate::output::text;
use crate::pipeline::{self, Report};
use crate::stage::StageHealth;

const DUMP_COMMAND: &str =
    "kubectl get stages.kargo.akuity.io,freight.kargo.akuity.io,applications.argoproj.io -A -o yaml";

/// Show the health of Kargo Stages, with reasons
///
/// Judges each Stage of a dump as Kargo would, and shows its verification and the Freight that it may take. With
/// --git or --app, an Application's health is computed from its resources, where the dump holds them. Exits with 1
/// when a Stage that has a health is not Healthy.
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
    /// Draw the Stages as a Mermaid flowchart, in place of the text
    #[arg(long)]
    mermaid: bool,
    #[command(flatten)]
    judging: JudgingArgs,
    #[command(flatten)]
    checks: CheckArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub fn run(&self, context: &Context) -> Result<Exit> {
        let has_desired_state = !self.judging.desired.git.is_empty() || self.judging.desired.has_applications();
        let report = if has_desired_state { self.computed(context)? } else { self.dumped(context)? };
        if report.stages.is_none() {
            return Err(Error::new(format!("--live holds no Stage; make a dump with: {DUMP_COMMAND}")));
        }
        let is_clean = report.worst_stage().is_none_or(|health| health == StageHealth::Healthy);
        self.output.emit(context.console, report, if self.mermaid { text::mermaid } else { text::stages }, is_clean)
    }

    fn computed(&self, context: &Context) -> Result<Report> {
        self.judging.judge(context, self.output.detail(), |run, report| {
            self.checks.add_health(context, run, report)?;
            pipeline::add_stages(run, report, self.kargo.release, self.checks.clock.now(run.inputs.clusters.own())?)
        })
    }

    fn dumped(&self, context: &Context) -> Result<Report> {
        let mut report = Report::default();
        let clusters = self.judging.live.load(context, &mut report.warnings)?;
        let now = self.checks.clock.now(clusters.own())?;
        pipeline::add_dumped_stages(&clusters, &mut report, self.kargo.release, now)?;
        Ok(report)
    }
}
