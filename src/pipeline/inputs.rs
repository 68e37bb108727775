//! What a run is given: everything already read, and the user's choices.

use super::SettingsUsed;
use crate::argocd::ignore::Rule;
use crate::argocd::{NEWEST_RELEASE, Settings, TrackingMethod};
use crate::kube::apply::Mode;
use crate::load::{Clusters, Desired};
use crate::object::{Limits, Release, Warning};
use crate::source::Document;

pub struct Inputs {
    pub desired: Desired,
    /// The desired state before the change under review.
    pub base: Option<Desired>,
    pub clusters: Clusters,
    /// From `--crd`.
    pub crds: Vec<Document>,
    pub settings: Settings,
    pub settings_used: Option<SettingsUsed>,
    /// From reading all of these.
    pub warnings: Vec<Warning>,
}

#[derive(Clone)]
pub struct Options {
    /// For manifests that name none, where no Application does either.
    pub namespace: Option<String>,
    pub mode: Mode,
    pub field_manager: Option<String>,
    /// `None`: what argocd-cm says, else the default of the release.
    pub tracking: Option<TrackingMethod>,
    pub ignore: Vec<Rule>,
    pub argocd_release: Release,
    pub argocd_namespace: Option<String>,
    pub limits: Limits,
    pub detail: Detail,
}

/// How much of the objects themselves goes into the report.
#[derive(Clone, Copy, Debug, Default)]
pub struct Detail {
    /// Every live and predicted object.
    pub with_objects: bool,
    /// The compared objects of the resources that differ.
    pub with_compared: bool,
    pub show_secrets: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            namespace: None,
            mode: Mode::Auto,
            field_manager: None,
            tracking: None,
            ignore: Vec::new(),
            argocd_release: NEWEST_RELEASE,
            argocd_namespace: None,
            limits: Limits::default(),
            detail: Detail::default(),
        }
    }
}
