//! What every render of one run shares.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use super::argocd::Settings;
use super::helm::ReleaseId;
use super::{DesiredRequest, capabilities};
use crate::cluster::Dumps;
use crate::generate::kustomize::BuildOptions;
use crate::generate::{Capabilities, Notes, Opened, Remotes, Repos, Target, Tools};
use crate::object::{Code, Destination, Result, Warning};
use crate::source::tree::File;
use crate::source::{Memo, Reader};

/// How the rendering of Applications is getting on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// So many more Applications are known.
    Found(usize),
    /// One of them is done.
    Done,
}

/// It is called from many threads.
pub type OnProgress<'a> = &'a (dyn Fn(Progress) + Sync);

pub struct Loader<'a> {
    pub(super) request: &'a DesiredRequest,
    pub(super) reader: &'a Reader,
    pub(super) settings: &'a Settings,
    pub(super) dumps: &'a Dumps,
    pub(super) progress: OnProgress<'a>,
    pub(super) tools: Tools,
    pub(super) repos: Repos,
    pub(super) notes: Notes,
    /// The files of `--values`.
    pub(super) values: Vec<File>,
    /// Whether an input of the command line has been a chart.
    pub(super) has_seen_chart: AtomicBool,
    /// The release that the dump shows the chart of `--git` to be installed as.
    pub(super) chart_release: OnceLock<ReleaseId>,
    capabilities: Memo<Option<String>, Arc<Capabilities>>,
}

impl<'a> Loader<'a> {
    pub fn new(
        request: &'a DesiredRequest,
        reader: &'a Reader,
        settings: &'a Settings,
        dumps: &'a Dumps,
        progress: OnProgress<'a>,
    ) -> Result<Self> {
        let tools = Tools::new(request.chart_cache.clone(), request.allow_plugins, reader.limits());
        let repos = Repos::new(&request.repos, reader.limits())?;
        let read = |path: &PathBuf| Ok(File { name: path.display().to_string(), content: reader.text(path)?.into() });
        let values = request.values.iter().map(read).collect::<Result<_>>()?;
        let (notes, has_seen_chart, capabilities) = Default::default();
        Ok(Self {
            request,
            reader,
            settings,
            dumps,
            progress,
            tools,
            repos,
            notes,
            values,
            has_seen_chart,
            chart_release: OnceLock::new(),
            capabilities,
        })
    }

    /// Those of the run as a whole, once it is done.
    pub(super) fn warnings(&self) -> impl Iterator<Item = Warning> {
        let is_for_chart =
            !self.values.is_empty() || !self.request.set.is_empty() || self.request.release_name.is_some();
        let unused = (is_for_chart && !self.has_seen_chart.load(Ordering::Relaxed)).then(|| {
            Code::ValuesUnused
                .warn("--values, --set and --release-name apply to a chart, but neither --git nor --app names one")
        });
        self.notes.take().into_iter().chain(self.repos.warnings()).chain(unused)
    }

    pub(super) fn open(&self, url: &str, target: Target, revision: Option<&str>) -> Result<Opened> {
        self.repos.open(url, target, revision, &self.tools, &self.notes)
    }

    /// For one render, with the main repository at `revision`.
    pub(super) fn remotes<'r>(&'r self, revision: Option<&'r str>) -> Remotes<'r> {
        Remotes::new(&self.repos, &self.tools, &self.notes, revision)
    }

    /// Those of a destination's cluster, or of the one that `--live` shows.
    pub(super) fn capabilities(&self, destination: Option<&Destination>) -> Arc<Capabilities> {
        self.capabilities.get(destination.map(|to| self.dumps.server_of(to).to_owned()), || {
            // If `--live` turns out not to be this cluster, the Application is not judged at all.
            let dump = destination.map_or_else(|| self.dumps.own(), |to| self.dumps.dump_for(to, true));
            Arc::new(capabilities::of_cluster(dump, self.request))
        })
    }

    /// The options that argocd-cm gives this `version` of Kustomize, or the default one, and those of the command line.
    pub(super) fn build_options(&self, version: &str) -> Result<BuildOptions> {
        let key = if version.is_empty() {
            "kustomize.buildOptions".into()
        } else {
            format!("kustomize.buildOptions.{version}")
        };
        let parse = |text| BuildOptions::parse(text, self.request.allow_plugins);
        let stated =
            parse(self.settings.get(&key).unwrap_or_default()).map_err(|error| self.settings.blame(&key, &error))?;
        Ok(stated.and(parse(&self.request.kustomize_options)?))
    }
}
