//! Follows a kustomization to every file that it can read, and refuses those that are remote or outside.

use std::collections::BTreeSet;

use serde_json::Value;

use super::fields::{FILES, GENERATORS, PATCHES, PLUGINS, RESOURCES, select, texts};
use super::{BuildOptions, kustomization_file};
use crate::generate::Tools;
use crate::generate::helm::{ChartAddress, Needs, archive};
use crate::lang::{versions, yaml};
use crate::object::{Error, Lookup, Object, Result};
use crate::source::tree::{File, Found, Visit, path};

/// What a build needs beyond the files in its visit's footprint.
#[derive(Default)]
pub struct BuildNeeds {
    /// The files of the charts that Kustomize would pull, where it would put them.
    pub pulled: Vec<File>,
    /// Whether such a chart's version is a range.
    pub floats: bool,
    pub runs_plugins: bool,
}

/// A kustomization still to be read.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Pending {
    folder: String,
    /// The kustomization whose plugins this one's resources configure.
    configures: Option<String>,
}

pub struct Scan<'a> {
    visit: &'a Visit,
    options: &'a BuildOptions,
    tools: &'a Tools,
    ahead: Vec<Pending>,
    needs: BuildNeeds,
    /// The scan goes on after it, to find all that is read and all that is missing.
    first_error: Option<Error>,
}

impl<'a> Scan<'a> {
    pub fn new(visit: &'a Visit, options: &'a BuildOptions, tools: &'a Tools) -> Self {
        Self { visit, options, tools, ahead: Vec::new(), needs: BuildNeeds::default(), first_error: None }
    }

    /// Starts from `kustomization`, which is the file `file` with any edits.
    pub fn run(mut self, file: &str, kustomization: &Value) -> Result<BuildNeeds> {
        let first = Pending { folder: path::parent(file).to_owned(), configures: None };
        self.kustomization(&first, file, kustomization);
        let mut seen = BTreeSet::from([first]);
        while let Some(next) = self.ahead.pop() {
            // Kustomize itself reports a cycle, or a folder with no kustomization.
            if seen.insert(next.clone())
                && let Some(file) = kustomization_file(self.visit, &next.folder)?
            {
                self.kustomization(&next, &file, &self.visit.read_yaml(&file)?.unwrap_or_default());
            }
        }
        self.first_error.map_or(Ok(self.needs), Err)
    }

    fn kustomization(&mut self, this: &Pending, file: &str, kustomization: &Value) {
        let folder = &this.folder;
        let mut checks = Vec::new();
        for entry in RESOURCES.iter().flat_map(|field| texts(kustomization, field)) {
            checks.push(self.resource(folder, entry, this.configures.as_deref()));
        }
        for entry in PLUGINS.iter().flat_map(|field| texts(kustomization, field)) {
            checks.push(match self.inline(entry) {
                Some(configurations) => configurations.iter().try_for_each(|inline| self.plugin(folder, inline)),
                None => self.resource(folder, entry, Some(folder)),
            });
        }
        let generators = GENERATORS.iter().flat_map(|field| select(kustomization, field));
        checks.extend(generators.chain([kustomization]).map(|settings| self.files(folder, settings)));
        if !select(kustomization, "helmChartInflationGenerator.*").is_empty() {
            checks.push(Err(Error::new("helmChartInflationGenerator cannot be rendered offline; helmCharts can")));
        }
        let globals = select(kustomization, "helmGlobals");
        checks
            .extend(select(kustomization, "helmCharts.*").into_iter().map(|chart| self.chart(folder, chart, &globals)));
        if let Some(error) = checks.into_iter().find_map(Result::err) {
            self.first_error.get_or_insert(error.or_at(&self.visit.origin(file)));
        }
    }

    /// The documents of an entry that is YAML rather than a path.
    fn inline(&self, entry: &str) -> Option<Vec<Value>> {
        let documents = yaml::parse_documents(entry, &self.visit.origin(""), &self.tools.limits).ok()?;
        let documents: Vec<Value> = documents.into_iter().map(|(document, _)| document).collect();
        // Kustomize falls back to reading the text as a path unless it holds whole objects.
        let is_object = |document: &Value| !document.kind().is_empty() && !document.name().is_empty();
        (!documents.is_empty() && documents.iter().all(is_object)).then_some(documents)
    }

    fn reference(&self, folder: &str, entry: &str) -> Result<Found> {
        let remote = || Error::new(format!("{entry} is remote, and nothing is fetched; vendor it, or use --git"));
        if entry.contains("://") {
            return Err(remote());
        }
        match self.visit.find(&path::join(folder, entry)?)? {
            Found::Folder(_) | Found::Nothing if looks_like_git(entry) => Err(remote()),
            found => Ok(found),
        }
    }

    fn resource(&mut self, folder: &str, entry: &str, configures: Option<&str>) -> Result<()> {
        match (self.reference(folder, entry)?, configures) {
            (Found::Folder(folder), _) => {
                if let Some(user) = configures {
                    self.depend_on_built_configuration(user, entry)?;
                }
                self.ahead.push(Pending { folder, configures: configures.map(str::to_owned) });
            }
            (Found::File(file), Some(user)) => {
                let text = self.visit.read(&file)?.unwrap_or_default();
                let origin = self.visit.origin(&file);
                for (document, _) in
                    yaml::parse_documents(&String::from_utf8_lossy(&text), &origin, &self.tools.limits)?
                {
                    self.plugin(user, &document)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Patches can change the paths in a configuration that a kustomization builds, so only Kustomize's own
    /// restriction keeps them in `user`'s folder.
    fn depend_on_built_configuration(&self, user: &str, entry: &str) -> Result<()> {
        if self.options.lifts_load_restrictions() || self.options.has("--enable-helm") {
            self.require_trust(&format!(
                "with these build options, the plugins that {entry} builds can read any file"
            ))?;
            self.visit.depend_on("");
        }
        self.visit.depend_on(user);
        Ok(())
    }

    fn require_trust(&self, why: &str) -> Result<()> {
        if self.tools.allow_plugins { Ok(()) } else { Err(Error::new(format!("{why}; --allow-plugins permits it"))) }
    }

    fn plugin(&mut self, folder: &str, configuration: &Value) -> Result<()> {
        let kind = configuration.kind();
        if kind.ends_with("List") && configuration.at(&["items"]).is_some() {
            return configuration.items(&["items"]).iter().try_for_each(|item| self.plugin(folder, item));
        }
        if configuration.api_version() != "builtin" {
            self.require_trust(&format!("{kind} {} is a plugin, which runs a program", configuration.name()))?;
            self.needs.runs_plugins = true;
            self.visit.depend_on("");
            return Ok(());
        }
        if kind == "HelmChartInflationGenerator" {
            return self.chart(folder, configuration, &[configuration]);
        }
        self.files(folder, configuration)
    }

    fn files(&self, folder: &str, settings: &Value) -> Result<()> {
        // A generator's file may be `KEY=PATH`.
        let keyed = texts(settings, "files.*").map(|entry| entry.split_once('=').map_or(entry, |(_, path)| path));
        let patches =
            PATCHES.iter().flat_map(|field| texts(settings, field)).filter(|entry| self.inline(entry).is_none());
        let mut entries = FILES.iter().flat_map(|field| texts(settings, field)).chain(keyed).chain(patches);
        entries.try_for_each(|entry| self.reference(folder, entry).map(drop))
    }

    fn chart(&mut self, folder: &str, chart: &Value, globals: &[&Value]) -> Result<()> {
        if !self.options.has("--enable-helm") {
            return Err(Error::new("helmCharts needs --enable-helm in kustomize.buildOptions of argocd-cm"));
        }
        let global = |field| only(globals.iter().flat_map(|globals| texts(globals, field)), field);
        if !global("configHome")?.is_empty() {
            self.require_trust("configHome lets Helm load plugins from the repository")?;
        }
        check_helm_arguments(chart)?;
        for values in texts(chart, "valuesFile").chain(texts(chart, "additionalValuesFiles.*")) {
            self.reference(folder, values)?;
        }
        let field = |name| only(texts(chart, name), name);
        let address = ChartAddress { repository: field("repo")?, name: field("name")?, version: field("version")? };
        let mut home =
            path::join(folder, Some(global("chartHome")?).filter(|home| !home.is_empty()).unwrap_or("charts"))?;
        if !address.repository.is_empty() && !address.version.is_empty() {
            home = path::join(&home, &format!("{}-{}", address.name, address.version))?;
        }
        let place = path::join(&home, address.name)?;
        let files = match self.visit.find(&place)? {
            Found::Folder(_) => self.visit.read_folder(&place)?,
            _ if address.repository.is_empty() => return Ok(()),
            _ => self.pull(address, &place)?,
        };
        if Needs::of(&files, &self.tools.limits)?.remote_schema {
            return Err(Error::new(format!(
                "a values.schema.json of the chart {} cannot be read offline",
                address.name
            )));
        }
        Ok(())
    }

    fn pull(&mut self, address: ChartAddress, place: &str) -> Result<Vec<File>> {
        let cached = self.tools.charts.find(address, &self.tools.downloads)?;
        let files = archive::unpack(&cached.read()?, &self.tools.limits)?;
        self.needs.floats |= !versions::is_exact(address.version);
        let placed =
            files.iter().map(|file| File { name: path::child(place, &file.name), content: file.content.clone() });
        self.needs.pulled.extend(placed);
        Ok(files)
    }
}

/// The one value of a field, or `""`. With two spellings of it, which of them Kustomize takes is not known.
fn only<'a>(mut values: impl Iterator<Item = &'a str>, field: &str) -> Result<&'a str> {
    match (values.next(), values.next()) {
        (value, None) => Ok(value.unwrap_or_default()),
        _ => Err(Error::new(format!("{field} is given twice"))),
    }
}

/// Kustomize hands these to Helm as they are.
fn check_helm_arguments(chart: &Value) -> Result<()> {
    let names = ["name", "releaseName", "nameTemplate", "namespace", "kubeVersion", "apiVersions.*"];
    let bad_name =
        names.iter().flat_map(|name| texts(chart, name)).find(|text| text.starts_with('-') || text.contains("{{"));
    let bad_file = || texts(chart, "additionalValuesFiles.*").find(|file| file.contains([',', '"', '\n']));
    bad_name
        .or_else(bad_file)
        .map_or(Ok(()), |text| Err(Error::new(format!("helmCharts: {text:?} is not safe to pass to Helm"))))
}

/// The spellings without a scheme that Kustomize takes for a Git repository.
fn looks_like_git(entry: &str) -> bool {
    let first = entry.split('/').next().unwrap_or_default().to_lowercase();
    first.starts_with("git::") || first.starts_with("github.com") || first.contains('@') || entry.contains("?ref=")
}
