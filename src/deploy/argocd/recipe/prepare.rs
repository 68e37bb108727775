//! From an Application's sources to the steps that render them.

use std::rc::Rc;

use super::values::Roots;
use super::{Recipe, Step, directory};
use crate::deploy::Loader;
use crate::deploy::argocd::Application;
use crate::deploy::argocd::source::{AppSource, Variables};
use crate::generate::helm::{Chart, ChartAddress};
use crate::generate::kustomize::Build;
use crate::generate::{Capabilities, Generator, Opened, Standing, Target};
use crate::lang::versions;
use crate::object::{Error, Result};
use crate::source::tree::{Found, Visit, path};

/// The files of one source.
struct Files<'a> {
    visit: Rc<Visit>,
    standing: Standing,
    revision: Revision<'a>,
}

enum Revision<'a> {
    Git(Opened<'a>),
    ChartVersion(String),
}

/// An Application's sources, each with its files or the reason why it has none.
struct Sources<'a> {
    application: &'a Application,
    loader: &'a Loader<'a>,
    all: Vec<(AppSource, Result<Files<'a>>)>,
}

impl Recipe {
    /// `revision` is that of the main repository.
    pub fn of(application: &Application, revision: Option<&str>, loader: &Loader) -> Self {
        let spec = &application.object["spec"];
        let with_files = |source: AppSource| {
            let files = Files::open(&source, revision, loader);
            (source, files)
        };
        let all = match AppSource::all_of(spec) {
            Ok(sources) => sources.into_iter().map(with_files).collect(),
            Err(error) => return Self { steps: Err(error), visits: Vec::new(), spec: String::new() },
        };
        let sources = Sources { application, loader, all };
        let steps = sources.steps().inspect_err(|_| sources.depend_on_named_paths());
        let files = sources.all.into_iter().filter_map(|(_, files)| files.ok());
        Self { steps, visits: files.map(|files| (files.standing, files.visit)).collect(), spec: spec.to_string() }
    }
}

impl<'a> Files<'a> {
    fn open(source: &AppSource, revision: Option<&str>, loader: &'a Loader) -> Result<Self> {
        let version = &source.target_revision;
        let from_oci = source.repo_url.strip_prefix("oci://").filter(|_| source.chart.is_empty());
        let (repository, name) =
            from_oci.and_then(|url| url.rsplit_once('/')).unwrap_or((&source.repo_url, &source.chart));
        if name.is_empty() {
            let opened = loader.open(
                &source.repo_url,
                Target { revision: version, tag_prefix: &source.tag_prefix },
                revision,
            )?;
            let (visit, standing) = (Rc::new(Visit::new(&opened.tree)), opened.standing);
            return Ok(Self { visit, standing, revision: Revision::Git(opened) });
        }
        let cached = loader.tools.charts.find(ChartAddress { repository, name, version }, &loader.tools.downloads)?;
        Ok(Self {
            visit: Rc::new(Visit::new(&loader.tools.charts.unpack(&cached)?)),
            standing: if versions::is_exact(version) { Standing::Pinned } else { Standing::Floating },
            revision: Revision::ChartVersion(cached.version),
        })
    }

    fn revision(&self) -> Result<String> {
        match &self.revision {
            Revision::ChartVersion(version) => Ok(version.clone()),
            Revision::Git(opened) => {
                // Any change makes another commit.
                self.visit.depend_on("");
                opened.commit().map_err(|error| error.within("$ARGOCD_APP_REVISION"))
            }
        }
    }
}

impl Sources<'_> {
    fn steps(&self) -> Result<Vec<Step>> {
        let rendered = self.all.iter().filter(|(source, _)| !source.is_only_a_reference());
        // No source stops the next, so that all that is missing is known at once.
        let steps: Vec<_> =
            rendered.map(|(source, files)| self.step(source, files.as_ref().map_err(Error::clone)?)).collect();
        steps.into_iter().collect()
    }

    /// The best that can be said of what sources read when they cannot be rendered: their folders and value files.
    fn depend_on_named_paths(&self) {
        let visits = || self.all.iter().filter_map(|(_, files)| files.as_ref().ok());
        for (source, _) in self.all.iter().filter(|(source, _)| !source.is_only_a_reference()) {
            let folder = source.chart.is_empty().then(|| path::join("", &source.path));
            let values = source.helm.value_files.iter().map(|written| match written.split_once('/') {
                Some((first, rest)) if first.is_empty() || first.starts_with('$') => path::join("", rest),
                _ => path::join(&source.path, written),
            });
            for named in folder.into_iter().chain(values).flatten() {
                let fixed = named.find(['$', '*', '?', '[']).map_or(&*named, |at| path::parent(&named[..at]));
                visits().for_each(|files| files.visit.depend_on(fixed));
            }
        }
    }

    fn step(&self, source: &AppSource, files: &Files) -> Result<Step> {
        let visit = &files.visit;
        let folder = visit.folder(&path::join("", if source.chart.is_empty() { &source.path } else { "" })?)?;
        let source = self.overridden(source, visit, &folder)?;
        let source_type = source.stated_type()?.map_or_else(|| Generator::detect(visit, &folder), Ok)?;
        let prepare = match source_type {
            Generator::Helm => Self::helm,
            Generator::Kustomize => Self::kustomize,
            Generator::Directory => {
                return Ok(Step::Directory(Rc::clone(visit), directory::select(visit, &folder, &source.directory)?));
            }
            Generator::Plugin => {
                return Err(Error::new(
                    "a plugin's source is not rendered; run the plugin, and pass its output with --git",
                ));
            }
        };
        let capabilities: &Capabilities = &self.loader.capabilities(Some(&self.application.destination));
        let revision = &|| files.revision();
        prepare(
            self,
            visit,
            &folder,
            &Variables { application: self.application, source: &source, capabilities, revision },
        )
    }

    fn overridden(&self, source: &AppSource, visit: &Visit, folder: &str) -> Result<AppSource> {
        let mut source = source.clone();
        for name in AppSource::override_files(&self.application.name) {
            let file = path::join(folder, &name)?;
            if let Some(patch) = visit.read_yaml(&file)? {
                source = source.overridden_by(patch).map_err(|error| error.or_at(&visit.origin(&file)))?;
            }
        }
        Ok(source)
    }

    fn helm(&self, visit: &Rc<Visit>, folder: &str, variables: &Variables) -> Result<Step> {
        let options = &variables.source.helm;
        let referenced = |name: &str| {
            let (_, files) = self.all.iter().find(|(source, _)| !name.is_empty() && source.reference == name)?;
            Some(files.as_ref().map(|files| &*files.visit).map_err(Error::clone))
        };
        let chart = Chart::gather(visit, folder, &self.loader.tools)?;
        let roots = Roots { visit, chart: folder, referenced: &referenced, variables };
        let release = options.release(roots.value_files(options)?, roots.file_parameters(options)?, variables)?;
        Ok(Step::Helm(chart, release))
    }

    fn kustomize(&self, visit: &Rc<Visit>, folder: &str, variables: &Variables) -> Result<Step> {
        let options = &variables.source.kustomize;
        let is_absent =
            |component: &str| path::join(folder, component).and_then(|path| visit.find(&path)) == Ok(Found::Nothing);
        let components = options.components.iter().map(String::as_str);
        let components: Vec<_> =
            components.filter(|component| !(options.ignore_missing_components && is_absent(component))).collect();
        let edit = |kustomization: &mut _| options.edit(kustomization, &components, variables);
        let build =
            Build::prepare(visit, folder, edit, self.loader.build_options(&options.version)?, &self.loader.tools)?;
        let capabilities = variables.capabilities.overridden(&options.kube_version, &options.api_versions);
        Ok(Step::Kustomize(Rc::clone(visit), build, capabilities))
    }
}
