//! `driftcheck compare`

use std::path::PathBuf;

use jiff::Timestamp;

use crate::cli::context::Context;
use crate::cli::desired::{DesiredArgs, ReleaseArgs};
use crate::cli::exit::Ending;
use crate::cli::judging::ComparisonArgs;
use crate::cli::live::SettingsArgs;
use crate::cli::missing::print_script;
use crate::cli::parse::assignment;
use crate::cli::reporting::DiffOutputArgs;
use crate::engine::{Clock, CompareRequest, Mapping, NameRule, Request, Values};
use crate::object::Result;
use crate::source::Source;

/// Compare two sets of manifests, two dumps, or two revisions of a repository
///
/// Defaults, key order and the spelling of quantities do not count as differences. With --app or --git, OLD and NEW
/// may be Git revisions, at which those inputs are read and rendered. For two dumps, it leaves out what controllers and
/// the server add, and also compares health. Exits with 1 when the sets differ.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  driftcheck compare main:manifests manifests
  driftcheck compare envs/staging envs/prod --map-namespace staging=prod
  driftcheck compare monday.yaml friday.yaml
  driftcheck compare all.yaml --map-namespace staging=prod
  driftcheck compare charts/web --old-values staging.yaml --new-values prod.yaml
  driftcheck compare --app apps --repo . origin/main HEAD
  KUBECTL_EXTERNAL_DIFF='driftcheck compare' kubectl diff -f manifests")]
pub struct Args {
    /// The older manifests, dump or revision
    old: Source,
    /// The newer ones [default: the work tree if OLD is a revision, else OLD]
    new: Option<Source>,
    /// Pair what is in the namespace OLD with what is in NEW
    #[arg(long, value_name = "OLD=NEW", value_parser = assignment)]
    map_namespace: Vec<(String, String)>,
    /// Pair the object named OLD with NEW; both may hold one *, as in '*-staging=*-prod'
    #[arg(long, value_name = "OLD=NEW")]
    map_name: Vec<NameRule>,
    /// A values file for the older chart alone
    #[arg(long, value_name = "FILE")]
    old_values: Vec<PathBuf>,
    /// A values file for the newer chart alone
    #[arg(long, value_name = "FILE")]
    new_values: Vec<PathBuf>,
    /// A value for the older chart alone
    #[arg(long, value_name = "KEY=VALUE")]
    old_set: Vec<String>,
    /// A value for the newer chart alone
    #[arg(long, value_name = "KEY=VALUE")]
    new_set: Vec<String>,
    #[command(flatten)]
    desired: DesiredArgs,
    #[command(flatten)]
    settings: SettingsArgs,
    #[command(flatten)]
    release: ReleaseArgs,
    #[command(flatten)]
    comparison: ComparisonArgs,
    #[command(flatten)]
    pub(super) output: DiffOutputArgs,
}

impl Args {
    pub fn run(&self, context: &Context) -> Result<Ending> {
        let namespaces = self.map_namespace.iter().cloned().collect();
        let values = [(&self.old_values, &self.old_set), (&self.new_values, &self.new_set)];
        let sides = CompareRequest {
            old: self.old.clone(),
            new: self.new.clone(),
            mapping: Mapping { namespaces, names: self.map_name.clone() },
            values: values.map(|(files, set)| Values { files: files.clone(), set: set.clone() }),
        };
        let request = Request {
            desired: self.release.applied_to(self.desired.rendering(self.comparison.namespace.as_deref())?),
            argocd_cm: self.settings.argocd_cm.clone(),
            clock: Clock { present: Timestamp::now(), ..Clock::default() },
            reporting: self.output.reporting(),
            ..self.comparison.request()
        };
        if self.desired.print_missing {
            return print_script(&context.engine.missing_for_comparison(&sides, request)?, context).map(Ending::Done);
        }
        Ok(self.output.ending(context.engine.compare(&sides, &request)?))
    }
}
