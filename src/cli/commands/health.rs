//! `driftcheck health`

use std::path::PathBuf;

use crate::cli::checks::CheckArgs;
use crate::cli::context::Context;
use crate::cli::exit::Exit;
use crate::cli::live::SettingsArgs;
use crate::cli::reporting::OutputArgs;
use crate::cli::selection::SelectionArgs;
use crate::health::{Options, Status};
use crate::object::Result;
use crate::output;
use crate::source::Source;

/// Show the health of live objects, with no manifests
///
/// Judges every object as Argo CD would, and shows the Pods that keep a workload from being Healthy. An object needs
/// no name. Exits with 1 when anything that has a health is not Healthy.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kubectl get deployments,replicasets,pods -n shop -o yaml | driftcheck health -
  driftcheck health live.yaml --argocd-cm argocd-cm.yaml
  driftcheck health --script health.lua testdata")]
pub struct Args {
    /// The output of `kubectl get -o yaml`, or a snapshot
    #[arg(required = true, value_name = "SRC")]
    sources: Vec<Source>,
    #[command(flatten)]
    checks: CheckArgs,
    /// Judge every object with this Lua script, whatever its kind
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    #[command(flatten)]
    settings: SettingsArgs,
    #[command(flatten)]
    selection: SelectionArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub fn run(&self, context: &Context) -> Result<Exit> {
        let options = Options { script: self.script.clone(), ..self.checks.options() };
        let (clock, reporting) = (self.checks.clock.clock(), self.output.reporting());
        let report = context.engine.live_health(
            &self.sources,
            &self.settings.argocd_cm,
            &options,
            clock,
            &self.selection.selection(),
            &reporting,
        )?;
        let is_clean = report.health.is_none_or(|health| health == Status::Healthy);
        self.output.emit(context.console, report, output::text::health, is_clean)
    }
}
