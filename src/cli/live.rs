//! The flags that name the live state and Argo CD's settings.

use std::ffi::OsStr;

use super::parse::assignment;
use crate::engine::LiveRequest;
use crate::source::Source;

#[derive(clap::Args)]
#[command(next_help_heading = "Live state")]
pub struct LiveArgs {
    /// The dump: the output of `kubectl get -o yaml`, or a snapshot
    #[arg(long, value_name = "SRC")]
    pub live: Vec<Source>,
    /// The dump of another cluster, by its name or server URL
    #[arg(long = "cluster", value_name = "NAME=SRC", value_parser = assignment)]
    clusters: Vec<(String, String)>,
}

impl LiveArgs {
    pub fn is_given(&self) -> bool {
        !self.live.is_empty() || !self.clusters.is_empty()
    }

    pub fn request(&self) -> LiveRequest {
        let cluster = |(name, source): &(String, String)| (name.clone(), Source::parse(OsStr::new(source)));
        LiveRequest { live: self.live.clone(), clusters: self.clusters.iter().map(cluster).collect() }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Argo CD")]
pub struct SettingsArgs {
    /// Argo CD's settings [default with --app: the argocd-cm in --live]
    #[arg(long, value_name = "SRC")]
    pub argocd_cm: Vec<Source>,
}
