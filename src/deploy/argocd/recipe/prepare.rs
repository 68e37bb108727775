//! From an Application's sources to the steps that render them.

use std::rc::Rc;

use super::directory::Directory;
use super::files::Files;
use super::values::Roots;
use super::{Recipe, Step};
use crate::deploy::Loader;
use crate::deploy::argocd::Application;
use crate::deploy::argocd::definitions::is_home;
use crate::deploy::argocd::source::{AppSource, PluginOptions, Variables};
use crate::generate::helm::{CHART_FILE, Chart};
use crate::generate::kustomize::{self, Build, BuildOptions};
use crate::generate::plugin::PluginRun;
use crate::generate::{Capabilities, Generator, Remotes};
use crate::object::words::{shell_word, some_of};
use crate::object::{Code, Error, Result};
use crate::source::tree::{Found, Visit, path};

/// An Application's sources, each with its files or the reason why it has none.
struct Sources<'a> {
    application: &'a Application,
    /// The name that the repo server knows the Application by.
    instance: String,
    loader: &'a Loader<'a>,
    remotes: Remotes<'a>,
    all: Vec<(AppSource, Result<Files>)>,
}

impl Recipe {
    /// `revision` is that of the main repository.
    pub fn of(application: &Application, revision: Option<&str>, loader: &Loader) -> Self {
        let Application { name, namespace, object, .. } = application;
        let with_files = |source: AppSource| {
            let files = Files::open(&source, revision, loader);
            (source, files)
        };
        let all = match AppSource::all_of(&object["spec"]) {
            Ok(sources) => sources.into_iter().map(with_files).collect(),
            Err(error) => {
                return Self { steps: Err(error), visits: Vec::new(), reads_downloads: false, spec: String::new() };
            }
        };
        let instance = if is_home(namespace, loader.settings) { name.clone() } else { format!("{namespace}_{name}") };
        let sources = Sources { application, instance, loader, remotes: loader.remotes(revision), all };
        let steps = sources.steps().inspect_err(|_| sources.depend_on_named_paths());
        let files = sources.all.into_iter().filter_map(|(_, files)| files.ok());
        let visits = files.map(|files| (files.standing, files.visit)).chain(sources.remotes.visits()).collect();
        Self { steps, visits, reads_downloads: sources.remotes.floats(), spec: object["spec"].to_string() }
    }
}

impl Sources<'_> {
    fn rendered(&self) -> impl Iterator<Item = &(AppSource, Result<Files>)> {
        let has_list = self.application.object["spec"]["sources"].as_array().is_some_and(|listed| !listed.is_empty());
        self.all
            .iter()
            .filter(move |(source, _)| source.names_manifests() || (!has_list && source.reference.is_empty()))
    }

    fn steps(&self) -> Result<Vec<Step>> {
        // No source stops the next, so that all that is missing is known at once.
        let steps: Vec<_> =
            self.rendered().map(|(source, files)| self.step(source, files.as_ref().map_err(Error::clone)?)).collect();
        let mut opened = self.all.iter().filter_map(|(_, files)| files.as_ref().ok());
        let steps = steps.into_iter().collect::<Result<_>>()?;
        if !self.loader.request.allow_outside_links {
            opened.try_for_each(Files::check_links)?;
        }
        Ok(steps)
    }

    /// The best that can be said of what sources read when they cannot be rendered: their folders and value files.
    fn depend_on_named_paths(&self) {
        let visits = || self.all.iter().filter_map(|(_, files)| files.as_ref().ok());
        for (source, _) in self.rendered() {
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
        let capabilities: &Capabilities = &self.loader.capabilities(Some(&self.application.destination));
        let (application, revision) = (self.application, &|| files.revision());
        let variables = &Variables { application, instance: &self.instance, source: &source, capabilities, revision };
        let generator = source.stated_type()?.map_or_else(|| detect(visit, &folder), Ok)?;
        self.generated_by(generator, visit, &folder, variables)
    }

    fn generated_by(
        &self,
        generator: Generator,
        visit: &Rc<Visit>,
        folder: &str,
        variables: &Variables,
    ) -> Result<Step> {
        match generator {
            Generator::Helm => self.helm(visit, folder, variables),
            Generator::Kustomize => self.kustomize(visit, folder, variables),
            Generator::Directory | Generator::Jsonnet => {
                Directory::select(visit, folder, variables, generator == Generator::Jsonnet).map(Step::Directory)
            }
            Generator::Plugin => {
                self.plugin(&variables.source.plugin.clone().unwrap_or_default(), visit, folder, variables)
            }
        }
    }

    fn plugin(&self, plugin: &PluginOptions, visit: &Rc<Visit>, folder: &str, variables: &Variables) -> Result<Step> {
        let request = self.loader.request;
        if let Some(command) = plugin.among(&request.plugin_commands) {
            visit.depend_on("");
            let (command, environment) = (command.clone(), plugin.environment(variables)?);
            return Ok(Step::Plugin(Rc::clone(visit), PluginRun { command, folder: folder.to_owned(), environment }));
        }
        let name = shell_word(if plugin.name.is_empty() { "*" } else { &plugin.name });
        let generator = plugin.among(&request.plugins).ok_or_else(|| {
            Error::new(format!(
                "a plugin's source is not rendered; if the plugin only wraps a generator, say which with \
                 --plugin {name}=helm|kustomize|jsonnet|directory, or run it with --plugin-command {name}=COMMAND"
            ))
        })?;
        if !plugin.inputs().is_empty() {
            self.loader.notes.add(
                Code::PluginInputsUnused
                    .warn(format!(
                        "the plugin {name} is given {}, which --plugin cannot pass on; --plugin-command does",
                        some_of(&plugin.inputs())
                    ))
                    .at(&self.application.origin),
            );
        }
        self.generated_by(*generator, visit, folder, variables)
    }

    fn overridden(&self, source: &AppSource, visit: &Visit, folder: &str) -> Result<AppSource> {
        let mut source = source.clone();
        for name in AppSource::override_files(&self.instance) {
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
        let chart = Chart::gather(visit, folder, &self.loader.tools);
        let roots = Roots { visit, chart: folder, referenced: &referenced, variables, remotes: &self.remotes };
        let values = roots.value_files(options);
        let (chart, release) = (chart?, options.release(values?, roots.file_parameters(options)?, variables)?);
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
        let build = Build::prepare(
            visit,
            folder,
            edit,
            self.build_options(variables.source)?,
            &self.loader.tools,
            &self.remotes,
        )?;
        let capabilities = variables.capabilities.overridden(&options.kube_version, &options.api_versions);
        Ok(Step::Kustomize(Rc::clone(visit), build, capabilities))
    }

    fn build_options(&self, source: &AppSource) -> Result<BuildOptions> {
        let (settings, version) = (self.loader.settings, &source.kustomize.version);
        let is_registered =
            ["path", "version"].iter().any(|key| settings.get(&format!("kustomize.{key}.{version}")).is_some());
        if !version.is_empty() && settings.origin().is_some() && !is_registered {
            return Err(Error::new(format!(
                "argocd-cm has no kustomize.path.{version}, so Argo CD has no such Kustomize"
            )));
        }
        // Plugins that wrap Kustomize exist to give it this flag.
        let of_plugin = BuildOptions::parse(if source.plugin.is_some() { "--enable-helm" } else { "" }, false)?;
        Ok(self.loader.build_options(version)?.and(of_plugin))
    }
}

/// Argo CD goes by the last name that is a kustomization's, or that only ends in `Chart.yaml`.
fn detect(visit: &Visit, folder: &str) -> Result<Generator> {
    let usual = Generator::detect(visit, folder)?;
    let is_sign = |name: &&String| name.ends_with(CHART_FILE) || kustomize::FILE_NAMES.contains(&name.as_str());
    match visit.tree().file_names(folder)?.iter().rfind(is_sign) {
        Some(name) if name.ends_with(CHART_FILE) && usual != Generator::Helm => {
            let file = path::child(folder, name);
            visit.depend_on(&file);
            if visit.has_file(&path::child(folder, CHART_FILE))? {
                return Ok(Generator::Helm);
            }
            Err(visit.error(
                &file,
                format!("its name ends in {CHART_FILE}, so Argo CD treats the folder as a chart; rename it"),
            ))
        }
        _ => Ok(usual),
    }
}
