//! The flags that every command that holds Git against live shares, and the run that they make.

use super::context::Context;
use super::crds::CrdArgs;
use super::desired::DesiredArgs;
use super::live::{LiveArgs, SettingsArgs};
use crate::argocd::ignore::{Rule, rule_of_flag};
use crate::argocd::{NEWEST_RELEASE, TrackingMethod};
use crate::kube::apply::Mode;
use crate::load::Base;
use crate::object::{Error, Release, Result};
use crate::pipeline::{self, Detail, Inputs, Options, Report, Run};
use crate::source::Batch;

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Apply {
    #[default]
    Auto,
    Client,
    Server,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Track {
    #[default]
    Auto,
    None,
    Annotation,
    Label,
    #[value(name = "annotation+label")]
    AnnotationAndLabel,
}

/// How manifests are read and compared, with or without a cluster.
#[derive(clap::Args)]
#[command(next_help_heading = "Comparison")]
pub struct ComparisonArgs {
    /// The namespace of manifests that name none [default: default]
    #[arg(short, long, value_name = "NS")]
    pub namespace: Option<String>,
    #[command(flatten)]
    crds: CrdArgs,
    /// Leave a field out of the comparison, as in Deployment/web:/spec/replicas
    #[arg(long, value_name = "[GROUP/]KIND[/NAME]:POINTER", value_parser = rule_of_flag)]
    ignore: Vec<Rule>,
}

impl ComparisonArgs {
    pub fn crds(&self, context: &Context) -> Result<Batch> {
        self.crds.read(context)
    }

    pub fn options(&self, context: &Context, detail: Detail) -> Options {
        let (namespace, ignore) = (self.namespace.clone(), self.ignore.clone());
        Options { namespace, ignore, limits: *context.reader.limits(), detail, ..Options::default() }
    }
}

#[derive(clap::Args)]
pub struct JudgingArgs {
    #[command(flatten)]
    pub desired: DesiredArgs,
    /// The target branch, REV or any SRC: shows and gates this change apart from older drift
    #[arg(long, value_name = "SRC", help_heading = "Desired state")]
    base: Option<Base>,
    #[command(flatten)]
    pub live: LiveArgs,
    #[command(flatten)]
    comparison: ComparisonArgs,
    /// How Git is applied; `auto` goes by sync options, else by what the live object shows
    #[arg(long, value_enum, default_value_t, value_name = "HOW")]
    apply: Apply,
    /// The field manager of server-side apply [default: the one that the live object shows]
    #[arg(long, value_name = "NAME")]
    field_manager: Option<String>,
    #[command(flatten)]
    settings: SettingsArgs,
    /// Which metadata the deployer adds to Git's manifests
    #[arg(long, value_enum, default_value_t, value_name = "METHOD")]
    tracking: Track,
    /// The release of Argo CD whose rules hold
    #[arg(long, default_value_t = NEWEST_RELEASE, value_name = "X.Y")]
    argocd_version: Release,
    /// The namespace that Argo CD runs in [default: that of argocd-cm, else argocd]
    #[arg(long, value_name = "NS")]
    argocd_namespace: Option<String>,
}

impl JudgingArgs {
    /// Reads the inputs, gives every resource its sync status, and lets `further` add its own steps.
    pub fn judge(
        &self,
        context: &Context,
        detail: Detail,
        further: impl FnOnce(&Run, &mut Report) -> Result<()>,
    ) -> Result<Report> {
        let (inputs, options) = (self.inputs(context)?, self.options(context, detail));
        let run = Run::new(&inputs, &options)?;
        let mut report = run.report();
        let progress = context.console.progress("Comparing");
        progress.set_length(run.pairs.len() as u64);
        pipeline::add_sync(&run, &mut report, &|| progress.inc(1))?;
        drop(progress);
        further(&run, &mut report)?;
        // The process is about to end, and freeing the index of a large dump would delay the answer.
        std::mem::forget(run);
        std::mem::forget(inputs);
        Ok(report)
    }

    fn inputs(&self, context: &Context) -> Result<Inputs> {
        if !self.live.is_given() {
            return Err(Error::new("name the live state with --live SRC, the output of kubectl get -o yaml"));
        }
        let Batch { documents: crds, mut warnings, .. } = self.comparison.crds(context)?;
        let clusters = self.live.load(context, &mut warnings)?;
        let (settings, settings_used) =
            self.settings.load(context, clusters.own().filter(|_| self.desired.has_applications()))?;
        let namespace = self.comparison.namespace.as_deref();
        let mut revisions =
            self.desired.load_with_base(self.base.as_ref(), context, &settings, &clusters, namespace)?;
        revisions.note_removed_applications();
        let base = self.base.as_ref().map(|_| revisions.base);
        Ok(Inputs { desired: revisions.head, base, clusters, crds, settings, settings_used, warnings })
    }

    fn options(&self, context: &Context, detail: Detail) -> Options {
        Options {
            mode: match self.apply {
                Apply::Auto => Mode::Auto,
                Apply::Client => Mode::Client,
                Apply::Server => Mode::Server,
            },
            field_manager: self.field_manager.clone(),
            tracking: match self.tracking {
                Track::Auto => None,
                Track::None => Some(TrackingMethod::None),
                Track::Annotation => Some(TrackingMethod::Annotation),
                Track::Label => Some(TrackingMethod::Label),
                Track::AnnotationAndLabel => Some(TrackingMethod::AnnotationAndLabel),
            },
            argocd_release: self.argocd_version,
            argocd_namespace: self.argocd_namespace.clone(),
            ..self.comparison.options(context, detail)
        }
    }
}
