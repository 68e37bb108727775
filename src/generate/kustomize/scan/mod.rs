//! Follows a kustomization to every file that it can read. It refuses those outside, and finds copies of remote ones.

mod copies;

use std::collections::BTreeSet;

use serde_json::Value;

use super::fields::{FILES, GENERATORS, PATCHES, PLUGINS, RESOURCES, select, texts};
use super::remote::looks_like_git;
use super::{BuildOptions, kustomization_file};
use crate::generate::helm::{ChartAddress, Needs, archive};
use crate::generate::{Remotes, Tools};
use crate::lang::{versions, yaml};
use crate::object::{Error, Lookup, Object, Origin, Result};
use crate::source::tree::{File, Found, Visit, path};

/// What a build needs beyond the files in its visit's footprint.
#[derive(Default)]
pub struct BuildNeeds {
    /// Charts where Kustomize would pull them to, copies of what is remote, and the kustomizations that name those.
    pub pulled: Vec<File>,
    pub runs_helm: bool,
    /// Whether a chart's version is a range.
    pub floats: bool,
    pub runs_plugins: bool,
    /// Those for [`User::Outer`].
    configurations: Vec<Value>,
}

/// A kustomization still to be read.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Pending {
    folder: String,
    /// The kustomization whose plugins this one's resources configure.
    configures: Option<User>,
}

/// A kustomization that has plugins. The paths in their configurations start from its folder.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum User {
    Folder(String),
    /// It is in the repository that names this one by URL, whose scan checks the configurations.
    Outer,
}

pub struct Scan<'a> {
    visit: &'a Visit,
    options: &'a BuildOptions,
    tools: &'a Tools,
    remotes: &'a Remotes<'a>,
    /// How many remote bases lead here.
    depth: usize,
    ahead: Vec<Pending>,
    needs: BuildNeeds,
    /// The scan goes on after it, to find all that is read and all that is missing.
    first_error: Option<Error>,
}

impl<'a> Scan<'a> {
    pub fn new(visit: &'a Visit, options: &'a BuildOptions, tools: &'a Tools, remotes: &'a Remotes<'a>) -> Self {
        let (ahead, needs) = Default::default();
        Self { visit, options, tools, remotes, depth: 0, ahead, needs, first_error: None }
    }

    /// Starts from `kustomization`, which is the file `file` with any edits.
    pub fn run(self, file: &str, kustomization: &Value) -> Result<BuildNeeds> {
        self.run_for(None, file, kustomization)
    }

    fn run_for(mut self, configures: Option<User>, file: &str, kustomization: &Value) -> Result<BuildNeeds> {
        let first = Pending { folder: path::parent(file).to_owned(), configures };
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
        let local = self.with_local_copies(this, kustomization, &mut checks);
        self.needs
            .pulled
            .extend(local.iter().map(|local| File { name: file.to_owned(), content: local.to_string().into() }));
        let kustomization = local.as_ref().unwrap_or(kustomization);
        for entry in RESOURCES.iter().flat_map(|field| texts(kustomization, field)) {
            checks.push(self.resource(folder, entry, this.configures.as_ref()));
        }
        for entry in PLUGINS.iter().flat_map(|field| texts(kustomization, field)) {
            checks.push(match self.inline(entry) {
                Some(configurations) => configurations.iter().try_for_each(|inline| self.plugin(folder, inline)),
                None => self.resource(folder, entry, Some(&User::Folder(folder.clone()))),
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
        let remote = || Error::new(format!("{entry} is remote, and cannot be read from the cache here; vendor it"));
        if entry.contains("://") {
            return Err(remote());
        }
        match self.visit.find(&path::join(folder, entry)?)? {
            Found::Folder(_) | Found::Nothing if looks_like_git(entry) => Err(remote()),
            found => Ok(found),
        }
    }

    fn resource(&mut self, folder: &str, entry: &str, configures: Option<&User>) -> Result<()> {
        match (self.reference(folder, entry)?, configures) {
            (Found::Folder(folder), _) => {
                self.depend_on_built_configuration(configures, entry)?;
                self.ahead.push(Pending { folder, configures: configures.cloned() });
                Ok(())
            }
            (Found::File(file), Some(user)) => {
                self.configure_from(user, &self.visit.read(&file)?.unwrap_or_default(), &self.visit.origin(&file))
            }
            _ => Ok(()),
        }
    }

    fn configure_from(&mut self, user: &User, text: &[u8], origin: &Origin) -> Result<()> {
        let documents = yaml::parse_documents(&String::from_utf8_lossy(text), origin, &self.tools.limits)?;
        documents.into_iter().try_for_each(|(configuration, _)| self.configure(user, configuration))
    }

    fn configure(&mut self, user: &User, configuration: Value) -> Result<()> {
        match user {
            User::Folder(folder) => self.plugin(folder, &configuration)?,
            User::Outer => self.needs.configurations.push(configuration),
        }
        Ok(())
    }

    /// Patches can change the paths in a configuration that a kustomization builds, so only Kustomize's own
    /// restriction keeps them in `user`'s folder.
    fn depend_on_built_configuration(&self, user: Option<&User>, entry: &str) -> Result<()> {
        let Some(User::Folder(user)) = user else { return Ok(()) };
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
            return Err(Error::new(
                "helmCharts needs --enable-helm, as a flag or in kustomize.buildOptions of argocd-cm",
            ));
        }
        self.needs.runs_helm = true;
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
