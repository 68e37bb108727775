//! The flags that name desired state.

use std::path::PathBuf;

use super::parse::assignment;
use crate::deploy::argocd::NEWEST_RELEASE;
use crate::deploy::{DesiredRequest, Shard};
use crate::generate::{Checkout, Generator};
use crate::object::{Error, Release, Result};
use crate::source::{Filter, Source};

#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Desired state")]
pub struct DesiredArgs {
    /// The manifests: a file, a folder, a chart or a kustomization
    #[arg(long, value_name = "SRC")]
    pub git: Vec<Source>,

    /// Argo CD Applications, or the root folder of a Flux cluster
    ///
    /// It takes Applications and ApplicationSets, or Kustomizations and HelmReleases. With --git, it names the one whose
    /// rules apply to those manifests.
    #[arg(long, value_name = "SRC")]
    pub app: Vec<Source>,

    /// Only the Applications with this name, NAMESPACE/NAME or glob
    #[arg(long, value_name = "NAME")]
    pub app_name: Vec<String>,

    /// The checkout that --app refers to; URL=DIR for another repository
    #[arg(long, value_name = "[URL=]DIR")]
    pub repo: Vec<Checkout>,

    /// Read the repository at this Git revision, not from its work tree
    #[arg(long, value_name = "REV")]
    pub revision: Option<String>,

    /// In a folder of manifests, read only the files that match
    #[arg(long, value_name = "GLOB")]
    pub include: Vec<String>,

    /// In a folder of manifests, skip the files that match
    #[arg(long, value_name = "GLOB")]
    pub exclude: Vec<String>,

    /// Skip the Applications that no change since this Git revision can affect
    #[arg(long, value_name = "REV", conflicts_with = "git")]
    pub changed_since: Option<String>,

    /// Split the Applications into N parts for parallel jobs, and take part K
    #[arg(long, value_name = "K/N", conflicts_with = "git")]
    pub shard: Option<Shard>,

    /// The folder that holds downloaded charts, other repositories and remote files
    #[arg(long, value_name = "DIR", help_heading = RENDERING)]
    pub chart_cache: Option<PathBuf>,

    /// Only print a shell script that fetches missing charts and repositories
    #[arg(long, help_heading = RENDERING)]
    pub print_missing: bool,

    /// A values file for a chart that --git or --app names
    #[arg(short = 'f', long, value_name = "FILE", help_heading = RENDERING)]
    pub values: Vec<PathBuf>,

    /// A value for that chart, as for helm --set; it overrides --values
    #[arg(long, value_name = "KEY=VALUE", help_heading = RENDERING)]
    pub set: Vec<String>,

    /// The release name for a chart that --git or --app names [default: the chart's name]
    #[arg(long, value_name = "NAME", help_heading = RENDERING)]
    pub release_name: Option<String>,

    /// The Kubernetes version: what charts see, and which API versions are served [default: that of the snapshot or the dump's Nodes]
    #[arg(long, value_name = "VERSION", help_heading = RENDERING)]
    pub kube_version: Option<String>,

    /// APIs that charts see, besides the built-in ones and the dump's CRDs
    #[arg(long, value_name = "GROUP/VERSION[/KIND]", value_delimiter = ',', help_heading = RENDERING)]
    pub api_versions: Vec<String>,

    /// Let kustomizations run the plugins that argocd-cm enables; only for a repository that you trust
    #[arg(long, help_heading = RENDERING)]
    pub allow_plugins: bool,

    /// Render the plugin NAME with helm, kustomize, jsonnet or directory; * is any plugin
    #[arg(long, value_name = "NAME=GENERATOR", value_parser = wrapped_generator, help_heading = RENDERING)]
    pub plugin: Vec<(String, Generator)>,

    /// Run this shell command for a plugin, with Argo CD's variables; only for a repository that you trust
    #[arg(long, value_name = "NAME=COMMAND", value_parser = assignment, help_heading = RENDERING)]
    pub plugin_command: Vec<(String, String)>,

    /// Let kustomizations use helmCharts, as kustomize.buildOptions of argocd-cm can
    #[arg(long, help_heading = RENDERING)]
    pub enable_helm: bool,

    /// Other flags of kustomize build, as kustomize.buildOptions of argocd-cm would give them
    #[arg(long, value_name = "FLAGS", allow_hyphen_values = true, help_heading = RENDERING)]
    pub kustomize_options: Option<String>,

    /// Render a repository that has symbolic links out of it, as Argo CD's repo server does with this flag
    #[arg(long, help_heading = RENDERING)]
    pub allow_oob_symlinks: bool,
}

const RENDERING: &str = "Rendering";

fn wrapped_generator(text: &str) -> Result<(String, Generator)> {
    let (name, generator) = text.split_once('=').ok_or_else(|| Error::new("expected NAME=GENERATOR"))?;
    Ok((name.to_owned(), generator.parse()?))
}

/// For the commands that render, and judge nothing by Argo CD's rules.
#[derive(clap::Args)]
#[command(next_help_heading = "Argo CD")]
pub struct ReleaseArgs {
    /// The version of Argo CD that you run
    #[arg(long, default_value_t = NEWEST_RELEASE, value_name = "X.Y")]
    argocd_version: Release,
}

impl ReleaseArgs {
    pub fn applied_to(&self, request: DesiredRequest) -> DesiredRequest {
        DesiredRequest { argocd_release: Some(self.argocd_version), ..request }
    }
}

impl DesiredArgs {
    pub fn has_applications(&self) -> bool {
        !self.app.is_empty()
    }

    /// `namespace` is the one for a chart that has no Application.
    pub fn request(&self, namespace: Option<&str>) -> Result<DesiredRequest> {
        if self.git.is_empty() && self.app.is_empty() {
            return Err(Error::new("name the desired state: --git SRC, or --app SRC --repo DIR"));
        }
        self.rendering(namespace)
    }

    /// The same, for a command that may name its inputs in another way.
    pub fn rendering(&self, namespace: Option<&str>) -> Result<DesiredRequest> {
        if self.app.is_empty() && !self.app_name.is_empty() {
            return Err(Error::new("--app-name needs --app"));
        }
        Ok(DesiredRequest {
            git: self.git.clone(),
            apps: self.app.clone(),
            app_names: self.app_name.clone(),
            repos: self.repo.clone(),
            revision: self.revision.clone(),
            filter: Filter::new(&self.include, &self.exclude)?,
            chart_cache: self.chart_cache.clone(),
            values: self.values.clone(),
            set: self.set.clone(),
            release_name: self.release_name.clone(),
            namespace: namespace.map(str::to_owned),
            kube_version: self.kube_version.clone(),
            api_versions: self.api_versions.clone(),
            allow_plugins: self.allow_plugins,
            plugins: self.plugin.iter().cloned().collect(),
            plugin_commands: self.plugin_command.iter().cloned().collect(),
            kustomize_options: [self.kustomize_options.as_deref(), self.enable_helm.then_some("--enable-helm")]
                .into_iter()
                .flatten()
                .collect::<Vec<_>>()
                .join(" "),
            allow_outside_links: self.allow_oob_symlinks,
            argocd_release: None,
            changed_since: self.changed_since.clone(),
            shard: self.shard,
        })
    }
}
