//! `driftcheck compare`

use crate::argocd::Settings;
use crate::cli::context::Context;
use crate::cli::desired::{DesiredArgs, with_loader};
use crate::cli::exit::Exit;
use crate::cli::judging::ComparisonArgs;
use crate::cli::live::SettingsArgs;
use crate::cli::parse::assignment;
use crate::cli::reporting::DiffOutputArgs;
use crate::load::{Base, Clusters, DesiredRequest, Revisions};
use crate::object::{Error, Result};
use crate::pipeline::{self, Sets};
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
    comparison: ComparisonArgs,
    #[command(flatten)]
    output: DiffOutputArgs,
}

impl Args {
    pub fn run(&self, context: &Context) -> Result<Exit> {
        let (settings, _) = self.settings.load(context, None)?;
        let (revisions, crds) = (self.load(context, &settings)?, self.comparison.crds(context)?);
        context.console.passed_over(&[&revisions.base.passed_over[..], &revisions.head.passed_over].concat());
        let namespaces = self.map_namespace.iter().cloned().collect();
        let sets = Sets { revisions: &revisions, crds: &crds.documents, namespaces: &namespaces };
        let mut report = pipeline::compare(&sets, &self.comparison.options(context, self.output.detail()))?;
        report.warnings.extend(crds.warnings);
        self.output.emit(context.console, report)
    }

    fn load(&self, context: &Context, settings: &Settings) -> Result<Revisions> {
        let (request, clusters) = (self.desired.rendering(self.comparison.namespace.as_deref())?, Clusters::default());
        let has_inputs = !request.git.is_empty() || !request.apps.is_empty();
        let revision = match (Base::from(self.old.clone()), &self.new, self.new.clone().map(Base::from)) {
            (Base::Revision(_), _, Some(Base::Revision(new))) if has_inputs => Some(new),
            (_, None, _) if has_inputs => request.revision.clone(),
            (Base::Revision(_), ..) if has_inputs => {
                return Err(Error::new(format!("{} is no file; after a revision, name another or nothing", self.old)));
            }
            (_, Some(new), _) => {
                return with_loader(&request, context, settings, &clusters, |loader| loader.load_both(&self.old, new));
            }
            (_, None, _) => return Err(Error::new("name both OLD and NEW, or a revision with --app or --git")),
        };
        let (request, base) = (DesiredRequest { revision, ..request }, Base::from(self.old.clone()));
        with_loader(&request, context, settings, &clusters, |loader| loader.load(Some(&base)))
    }
}
