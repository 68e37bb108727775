//! `driftcheck compare`

use crate::cli::context::Context;
use crate::cli::desired::{DesiredArgs, ReleaseArgs};
use crate::cli::exit::Exit;
use crate::cli::judging::ComparisonArgs;
use crate::cli::live::SettingsArgs;
use crate::cli::missing::print_script;
use crate::cli::parse::assignment;
use crate::cli::reporting::DiffOutputArgs;
use crate::engine::{CompareRequest, Request};
use crate::object::Result;
use crate::source::Source;

/// Compare two sets of manifests, or two revisions of a repository, with no live state
///
/// Defaults, key order and the spelling of quantities are no difference. With --app or --git, OLD and NEW may be Git
/// revisions, at which those inputs are read and rendered. Exits with 1 when the sets differ.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  driftcheck compare main:manifests manifests
  driftcheck compare envs/staging envs/prod --map-namespace staging=prod
  driftcheck compare --app apps --repo . origin/main HEAD
  KUBECTL_EXTERNAL_DIFF='driftcheck compare' kubectl diff -f manifests")]
pub struct Args {
    /// The older manifests, or revision
    old: Source,
    /// The newer manifests, or revision [default with a revision: the work tree]
    new: Option<Source>,
    /// Pair what is in the namespace OLD with what is in NEW
    #[arg(long, value_name = "OLD=NEW", value_parser = assignment)]
    map_namespace: Vec<(String, String)>,
    #[command(flatten)]
    desired: DesiredArgs,
    #[command(flatten)]
    settings: SettingsArgs,
    #[command(flatten)]
    release: ReleaseArgs,
    #[command(flatten)]
    comparison: ComparisonArgs,
    #[command(flatten)]
    output: DiffOutputArgs,
}

impl Args {
    pub fn run(&self, context: &Context) -> Result<Exit> {
        let namespaces = self.map_namespace.iter().cloned().collect();
        let sides = CompareRequest { old: self.old.clone(), new: self.new.clone(), namespaces };
        let request = Request {
            desired: self.release.applied_to(self.desired.rendering(self.comparison.namespace.as_deref())?),
            argocd_cm: self.settings.argocd_cm.clone(),
            reporting: self.output.reporting(),
            ..self.comparison.request()
        };
        if self.desired.print_missing {
            return print_script(&context.engine.missing_for_comparison(&sides, request)?, context);
        }
        self.output.emit(context.console, context.engine.compare(&sides, &request)?)
    }
}
