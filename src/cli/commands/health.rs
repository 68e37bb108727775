//! `driftcheck health`

use std::path::PathBuf;

use crate::cli::checks::CheckArgs;
use crate::cli::context::Context;
use crate::cli::exit::Ending;
use crate::cli::live::SettingsArgs;
use crate::cli::missing::print_script;
use crate::cli::reporting::OutputArgs;
use crate::cli::selection::SelectionArgs;
use crate::engine::HealthRequest;
use crate::health::{NEWEST_RELEASE, Options, Status};
use crate::object::{Release, Result};
use crate::output;
use crate::source::Source;

/// Show the health of live objects, with no manifests
///
/// Judges every object as Argo CD would, even one with no name, and shows the Pods that keep a workload from being
/// Healthy. Exits with 1 when an object has a status other than Healthy, or when only Argo CD has a check for it.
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
    /// The version of Argo CD that you run
    #[arg(long, default_value_t = NEWEST_RELEASE, value_name = "X.Y")]
    argocd_version: Release,
    /// Print the shell commands that fetch Argo CD's own scripts, if a kind needs them, and do nothing else
    #[arg(long)]
    print_missing: bool,
    #[command(flatten)]
    selection: SelectionArgs,
    #[command(flatten)]
    pub(super) output: OutputArgs,
}

impl Args {
    pub fn run(&self, context: &Context) -> Result<Ending> {
        let request = HealthRequest {
            sources: &self.sources,
            argocd_cm: &self.settings.argocd_cm,
            options: Options { script: self.script.clone(), ..self.checks.options() },
            release: self.argocd_version,
        };
        if self.print_missing {
            return print_script(&context.engine.missing_for_health(&request)?, context).map(Ending::Done);
        }
        let (clock, reporting) = (self.checks.clock.clock(), self.output.reporting());
        let report = context.engine.live_health(&request, clock, &self.selection.selection(), &reporting)?;
        let is_clean = report.health.is_none_or(|health| health == Status::Healthy) && !report.lacks_health_check();
        Ok(Ending::of(report, output::text::health, is_clean))
    }
}
