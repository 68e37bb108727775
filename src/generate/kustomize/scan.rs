//! Follows a kustomization to every file that it can read. It refuses those outside, and finds copies of remote ones.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::fields::{FILES, GENERATORS, OTHER_FILES, PATCHES, PLUGINS, RESOURCES, select, select_mut, texts};
use super::remote::{Remote, looks_like_git};
use super::{BuildOptions, kustomization_file};
use crate::generate::helm::{ChartAddress, Needs, archive};
use crate::generate::{Remotes, Tools};
use crate::lang::{versions, yaml};
use crate::object::{Error, Lookup, Object, Result};
use crate::source::tree::{File, Found, Visit, path};

/// Remote bases inside remote bases. More than a few are a cycle.
const MAX_REMOTE_DEPTH: usize = 8;

/// What a build needs beyond the files in its visit's footprint.
#[derive(Default)]
pub struct BuildNeeds {
    /// Charts where Kustomize would pull them to, copies of what is remote, and the kustomizations that name those.
    pub pulled: Vec<File>,
    pub runs_helm: bool,
    /// Whether a chart's version is a range.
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
        let local =
            this.configures.is_none().then(|| self.with_local_copies(file, kustomization, &mut checks)).flatten();
        self.needs
            .pulled
            .extend(local.iter().map(|local| File { name: file.to_owned(), content: local.to_string().into() }));
        let kustomization = local.as_ref().unwrap_or(kustomization);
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

    /// `kustomization` with copies in its own folder in place of what is remote. `None` if nothing is.
    fn with_local_copies(&mut self, file: &str, kustomization: &Value, checks: &mut Vec<Result<()>>) -> Option<Value> {
        let folder = path::parent(file);
        let is_file = |entry: &str| {
            matches!(path::join(folder, entry).and_then(|path| self.visit.find(&path)), Ok(Found::File(_)))
        };
        let resources = RESOURCES.iter().flat_map(|field| texts(kustomization, field));
        let resources = resources.filter(|entry| entry.contains("://") || (looks_like_git(entry) && !is_file(entry)));
        let files = FILES.iter().chain(&PATCHES).chain(&OTHER_FILES).flat_map(|field| texts(kustomization, field));
        let files = files.filter(|entry| entry.starts_with("http") && entry.contains("://"));
        let remote: BTreeMap<_, _> = (files.map(|entry| (entry, Remote::File(entry))))
            .chain(resources.filter_map(|entry| Some((entry, Remote::of_resource(entry)?))))
            .collect();

        let mut local = (!remote.is_empty()).then(|| kustomization.clone())?;
        for (number, (entry, remote)) in remote.into_iter().enumerate() {
            let mut name = format!(".remote-{number}");
            let place = path::child(folder, &name);
            checks.push(match remote {
                _ if self.visit.find(&place) != Ok(Found::Nothing) => {
                    Err(self.visit.error(&place, "the name is reserved"))
                }
                Remote::File(url) => {
                    self.remotes.file(url).map(|content| self.needs.pulled.push(File { name: place, content }))
                }
                Remote::Repository { url, path, revision } => path::join("", path).and_then(|inside| {
                    name = format!("{name}/{inside}");
                    self.copy_base(&url, revision, &inside, &place)
                        .map_err(|error| error.within(format!("{entry} is remote")))
                }),
            });
            replace_paths(&mut local, entry, &name);
        }
        Some(local)
    }

    /// Adds all that the kustomization at `inside` of another repository reads, with that repository's root at `place`.
    fn copy_base(&mut self, url: &str, revision: &str, inside: &str, place: &str) -> Result<()> {
        if self.depth == MAX_REMOTE_DEPTH {
            return Err(Error::new(format!("remote bases are nested more than {MAX_REMOTE_DEPTH} deep")));
        }
        let visit = self.remotes.repository(url, revision)?;
        let file = kustomization_file(&visit, inside)?.ok_or_else(|| visit.error(inside, "it has no kustomization"))?;
        let scan = Scan { depth: self.depth + 1, ..Scan::new(&visit, self.options, self.tools, self.remotes) };
        let needs = scan.run(&file, &visit.read_yaml(&file)?.unwrap_or_default())?;
        let files = visit.files_read_through_links()?.into_iter().chain(needs.pulled);
        self.needs.pulled.extend(files.map(|file| File { name: path::child(place, &file.name), ..file }));
        self.needs.floats |= needs.floats;
        self.needs.runs_helm |= needs.runs_helm;
        self.needs.runs_plugins |= needs.runs_plugins;
        Ok(())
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
        let remote = || Error::new(format!("{entry} is remote, and no copy can stand in for it here; vendor it"));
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

/// Puts `new` for `old` in every field that names a file.
fn replace_paths(kustomization: &mut Value, old: &str, new: &str) {
    for field in RESOURCES.iter().chain(&FILES).chain(&PATCHES).chain(&OTHER_FILES) {
        select_mut(kustomization, field)
            .into_iter()
            .filter(|entry| **entry == old)
            .for_each(|entry| *entry = new.into());
    }
}
