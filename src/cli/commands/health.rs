//! `driftcheck health`

use std::mem;
use std::path::PathBuf;

use crate::cli::checks::CheckArgs;
use crate::cli::context::Context;
use crate::cli::exit::Exit;
use crate::cli::live::SettingsArgs;
use crate::cli::reporting::OutputArgs;
use crate::health::{Options, Status};
use crate::load::Dump;
use crate::object::{Error, Result};
use crate::source::{Filter, Role, Source};
use crate::{output, pipeline};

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
    output: OutputArgs,
}

impl Args {
    pub fn run(&self, context: &Context) -> Result<Exit> {
        let mut batch = context.read(&self.sources, Role::Loose, &Filter::default())?;
        let is_folder = |source: &&Source| matches!(source, Source::Path(path) if path.is_dir());
        if let Some(folder) = self.sources.iter().find(is_folder).filter(|_| batch.documents.is_empty()) {
            return Err(Error::new(format!("{folder}: it holds no objects")));
        }
        // A dump keeps one object of each name, and a script's sample inputs often share theirs.
        let (documents, warnings) = (batch.documents.clone(), mem::take(&mut batch.warnings));
        let dump = Dump::new(batch);
        let (settings, settings_used) = self.settings.load(context, None)?;
        let options = Options { script: self.script.clone(), ..self.checks.options() };
        let checker = pipeline::checker(&options, &settings, self.checks.clock.now([&dump])?, &context.reader)?;

        let progress = context.console.progress("Checking health");
        progress.set_length(documents.len() as u64);
        let mut report = pipeline::live_health(documents, &dump, &checker, &|| progress.inc(1))?;
        drop(progress);
        report.settings = settings_used;
        report.warnings.extend(warnings);
        let is_clean = report.health.is_none_or(|health| health == Status::Healthy);
        self.output.emit(context.console, report, output::text::health, is_clean)
    }
}
