//! The flags that every command that holds Git against live shares, and the request that they make.

use super::checks::CheckArgs;
use super::crds::CrdArgs;
use super::desired::DesiredArgs;
use super::live::{LiveArgs, SettingsArgs};
use super::selection::SelectionArgs;
use crate::cluster::Selection;
use crate::deploy::argocd::{NEWEST_RELEASE, TrackingMethod};
use crate::deploy::{Base, OnConflict, Options, argocd};
use crate::diff::ignore::{Rule, rule_of_flag};
use crate::engine::{Reporting, Request, Steps};
use crate::kube::apply::Mode;
use crate::object::{Error, Release, Result};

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
    /// The namespace for manifests that have none [default: default]
    #[arg(short, long, value_name = "NS")]
    pub namespace: Option<String>,
    #[command(flatten)]
    crds: CrdArgs,
    /// Ignore a field, as in Deployment/web:spec.replicas
    ///
    /// The form is `[[GROUP/]KIND[/NAME]:]FIELD`. FIELD is written as the report prints it, or as a JSON pointer, and *
    /// matches any key, item or text.
    #[arg(long, value_name = "RULE", value_parser = rule_of_flag)]
    ignore: Vec<Rule>,
    #[command(flatten)]
    selection: SelectionArgs,
}

impl ComparisonArgs {
    /// A request with these choices, and no inputs but the CRDs.
    pub fn request(&self) -> Request {
        let (namespace, ignore) = (self.namespace.clone(), self.ignore.clone());
        let options = Options { namespace, ignore, ..Options::default() };
        Request { crds: self.crds.crds.clone(), options, selection: self.selection.selection(), ..Request::default() }
    }
}

#[derive(clap::Args)]
pub struct JudgingArgs {
    #[command(flatten)]
    pub desired: DesiredArgs,
    /// The target branch: judge only what has changed since it
    ///
    /// It is a Git revision or any SRC. Drift that is older than the change is shown apart.
    #[arg(long, value_name = "SRC", help_heading = "Desired state")]
    base: Option<Base>,
    #[command(flatten)]
    pub live: LiveArgs,
    #[command(flatten)]
    comparison: ComparisonArgs,
    /// Client-side or server-side apply; `auto` follows the sync options, or else the live object
    #[arg(long, value_enum, default_value_t, value_name = "HOW", help_heading = "Comparison")]
    apply: Apply,
    /// What to predict when a server-side apply would change a field that another manager owns [default: reject for Helm, else warn]
    #[arg(long, value_enum, value_name = "HOW", help_heading = "Comparison")]
    conflicts: Option<OnConflict>,
    /// Predict a Helm upgrade that has --take-ownership, and so adopts live objects of others
    #[arg(long, help_heading = "Comparison")]
    take_ownership: bool,
    /// The field manager of server-side apply [default: the one that the live object shows]
    #[arg(long, value_name = "NAME", help_heading = "Comparison")]
    field_manager: Option<String>,
    #[command(flatten)]
    settings: SettingsArgs,
    /// How Argo CD marks the resources that it manages
    #[arg(long, value_enum, default_value_t, value_name = "METHOD")]
    tracking: Track,
    /// The version of Argo CD that you run
    #[arg(long, default_value_t = NEWEST_RELEASE, value_name = "X.Y")]
    pub argocd_version: Release,
    /// The namespace that Argo CD runs in [default: that of argocd-cm, else argocd]
    #[arg(long, value_name = "NS")]
    argocd_namespace: Option<String>,
}

impl JudgingArgs {
    pub fn request(&self, steps: Steps, checks: &CheckArgs, reporting: Reporting) -> Result<Request> {
        // A dump alone has drift and health, but no sync to plan and no change to gate.
        let needs_git = steps.plan || self.base.is_some() || !self.desired.repo.is_empty();
        Ok(Request {
            base: self.base.clone(),
            clock: checks.clock.clock(),
            steps,
            reporting,
            ..self.inputs(needs_git)?
        })
    }

    /// For a command that judges no health and makes no report.
    pub fn plain_request(&self) -> Result<Request> {
        self.inputs(false)
    }

    fn inputs(&self, needs_git: bool) -> Result<Request> {
        if !self.live.is_given() && !self.desired.print_missing {
            return Err(Error::new("name the live state with --live SRC, the output of kubectl get -o yaml"));
        }
        let Request { crds, options, selection, .. } = self.comparison.request();
        let namespace = self.comparison.namespace.as_deref();
        let mut desired =
            if needs_git { self.desired.request(namespace)? } else { self.desired.rendering(namespace)? };
        desired.argocd_release = Some(self.argocd_version);
        Ok(Request {
            desired,
            live: self.live.request(),
            crds,
            argocd_cm: self.settings.argocd_cm.clone(),
            argocd_namespace: self.argocd_namespace.clone(),
            options: self.options(options),
            selection,
            ..Request::default()
        })
    }

    pub fn selection(&self) -> Selection {
        self.comparison.selection.selection()
    }

    fn options(&self, common: Options) -> Options {
        Options {
            mode: match self.apply {
                Apply::Auto => Mode::Auto,
                Apply::Client => Mode::Client,
                Apply::Server => Mode::Server,
            },
            field_manager: self.field_manager.clone(),
            on_conflict: self.conflicts,
            takes_ownership: self.take_ownership,
            argocd: argocd::Options {
                tracking: match self.tracking {
                    Track::Auto => None,
                    Track::None => Some(TrackingMethod::None),
                    Track::Annotation => Some(TrackingMethod::Annotation),
                    Track::Label => Some(TrackingMethod::Label),
                    Track::AnnotationAndLabel => Some(TrackingMethod::AnnotationAndLabel),
                },
                release: self.argocd_version,
            },
            ..common
        }
    }
}
