//! A chart with its dependencies, gathered and looked over before Helm sees it.

use std::collections::BTreeSet;
use std::path::PathBuf;

use memchr::memmem;
use serde_json::Value;

use super::ignore::without_ignored;
use super::lock::{self, Dependency};
use super::{ChartAddress, archive};
use crate::generate::Tools;
use crate::lang::versions::{self, VersionRange};
use crate::lang::yaml;
use crate::object::{Error, Limits, Lookup, Origin, Result};
use crate::source::tree::{File, Visit, path};

pub const CHART_FILE: &str = "Chart.yaml";

pub struct Chart {
    /// Its folder, as the user would name it.
    pub(super) name: String,
    pub(super) files: Vec<File>,
    /// Where Helm can read just these files with no copy.
    pub(super) in_place: Option<PathBuf>,
    /// Whether a dependency is a range, which tomorrow may mean another version.
    pub floats: bool,
}

/// What a chart needs from outside its files.
#[derive(Default)]
pub struct Needs {
    pub kube_version: bool,
    pub api_versions: bool,
    /// A values schema that refers to a URL or another file, which Helm would fetch.
    pub remote_schema: bool,
    /// A template calls a function whose result differs each time.
    pub random: bool,
    pub lookup: bool,
    pub revision: bool,
}

impl Chart {
    /// The chart in `folder`, with the dependencies that `helm dependency build` would add.
    pub fn gather(visit: &Visit, folder: &str, tools: &Tools) -> Result<Self> {
        if !visit.has_file(&path::child(folder, CHART_FILE))? {
            return Err(visit.error(folder, format!("it is not a chart: it has no {CHART_FILE}")));
        }
        // Helm would offer the files in `.git` to templates.
        let in_place = visit.tree().on_disk().map(|root| root.join(folder)).filter(|path| !path.join(".git").exists());
        let mut chart =
            Self { name: visit.tree().name(folder), files: visit.read_folder(folder)?, in_place, floats: false };

        let declared = chart.first_of(&["requirements.yaml", CHART_FILE], &tools.limits)?;
        let declared = declared.map(|(_, file)| Dependency::all_in(&file)).unwrap_or_default();
        if !declared.is_empty() {
            let vendored = chart.vendored(&tools.limits)?;
            // Helm looks at names alone, and only a name that is lacking leads to a build.
            if declared.iter().any(|dependency| !vendored.contains(&dependency.name)) {
                chart.build(&declared, visit, folder, tools).map_err(|error| error.or_at(&chart.origin(CHART_FILE)))?;
            }
        }
        Ok(chart)
    }

    /// Replaces every packaged subchart by what the lock file, or else `declared`, asks for.
    fn build(&mut self, declared: &[Dependency], visit: &Visit, folder: &str, tools: &Tools) -> Result<()> {
        let wanted = match self.first_of(&["Chart.lock", "requirements.lock"], &tools.limits)? {
            Some((_, lock)) if lock::is_current(&lock, declared) => Dependency::all_in(&lock),
            Some((name, _)) => {
                let cause = "it is out of sync with the chart's dependencies; helm dependency update regenerates it";
                return Err(Error::at(&self.origin(name), cause));
            }
            None => declared.to_vec(),
        };
        // One with no repository should be a folder in `charts/`, and Helm says so.
        let fetched = wanted.iter().filter(|dependency| !dependency.repository.is_empty());
        // Every one is tried, so that all missing charts are known at once.
        let packages: Vec<_> = fetched.map(|dependency| self.package(dependency, visit, folder, tools)).collect();
        self.files.retain(|file| path::parent(&file.name) != "charts" || !file.name.ends_with(".tgz"));
        self.files.extend(packages.into_iter().collect::<Result<Vec<_>>>()?);
        self.in_place = None;
        Ok(())
    }

    /// The chart in an archive as `helm package` makes it, which holds its dependencies.
    pub fn unpack(archive: &File, limits: &Limits) -> Result<Self> {
        let files = archive::unpack(archive, limits)?;
        if files.iter().all(|file| file.name != CHART_FILE) {
            return Err(Error::new(format!("{} is not a packaged chart: it has no {CHART_FILE}", archive.name)));
        }
        Ok(Self { name: archive.name.clone(), files, in_place: None, floats: false })
    }

    /// The name that it gives itself.
    pub fn own_name(&self, limits: &Limits) -> Result<String> {
        let about = self.files.iter().find(|file| file.name == CHART_FILE).map(|file| self.parse(file, limits));
        Ok(about.transpose()?.unwrap_or_default().text(&["name"]).to_owned())
    }

    pub(super) fn origin(&self, file: &str) -> Origin {
        Origin::file(if self.name == "." { file.to_owned() } else { format!("{}/{file}", self.name) })
    }

    fn parse(&self, file: &File, limits: &Limits) -> Result<Value> {
        yaml::parse_value(&String::from_utf8_lossy(&file.content), &self.origin(&file.name), limits)
    }

    /// The first of the files `names` that the chart has, parsed.
    fn first_of<'n>(&self, names: &[&'n str], limits: &Limits) -> Result<Option<(&'n str, Value)>> {
        let found = names.iter().find_map(|name| Some((*name, self.files.iter().find(|file| file.name == *name)?)));
        found.map(|(name, file)| Ok((name, self.parse(file, limits)?))).transpose()
    }

    /// The names of the charts in `charts/`.
    fn vendored(&self, limits: &Limits) -> Result<BTreeSet<String>> {
        let mut names = BTreeSet::new();
        for file in &self.files {
            match file.name.split('/').collect::<Vec<_>>()[..] {
                ["charts", _, CHART_FILE] => names.extend([self.parse(file, limits)?.text(&["name"]).to_owned()]),
                ["charts", packaged] if packaged.ends_with(".tgz") => {
                    for inner in archive::unpack(file, limits)?.iter().filter(|inner| inner.name == CHART_FILE) {
                        names.insert(self.parse(inner, limits)?.text(&["name"]).to_owned());
                    }
                }
                _ => {}
            }
        }
        Ok(names)
    }

    fn package(&mut self, dependency: &Dependency, visit: &Visit, folder: &str, tools: &Tools) -> Result<File> {
        let Dependency { name, version, repository, .. } = dependency;
        let (version, content) = match repository.strip_prefix("file://") {
            Some(relative) => local_package(dependency, visit, &visit.folder(&path::join(folder, relative)?)?)?,
            None => {
                self.floats |= !versions::is_exact(version);
                let cached = tools.charts.find(ChartAddress { repository, name, version }, &tools.downloads)?;
                (cached.version.clone(), cached.read()?.content)
            }
        };
        let file = format!("{}-{version}.tgz", path::file_name(name));
        Ok(File { name: path::join("charts", path::file_name(&file))?, content })
    }

    /// Puts `file` in the place of the one of its name.
    pub fn replace(&mut self, file: File) {
        self.files.retain(|own| own.name != file.name);
        self.files.push(file);
        self.in_place = None;
    }

    pub fn remove(&mut self, name: &str) {
        self.files.retain(|own| own.name != name);
        self.in_place = None;
    }

    pub fn files(&self) -> &[File] {
        &self.files
    }
}

/// The version of the chart in `folder`, and that chart packaged.
fn local_package(dependency: &Dependency, visit: &Visit, folder: &str) -> Result<(String, Vec<u8>)> {
    let about = visit.read_yaml(&path::child(folder, CHART_FILE))?;
    let about = about.ok_or_else(|| visit.error(folder, format!("it is not a chart: it has no {CHART_FILE}")))?;
    let (version, Dependency { name, version: wanted, .. }) = (lock::scalar(&about, "version"), dependency);
    if VersionRange::parse(wanted).and_then(|range| range.best([(version.as_str(), ())])).is_none() {
        let found = visit.tree().name(folder);
        return Err(Error::new(format!(
            "the dependency {name} must have the version {wanted:?}, and {found} has {version}"
        )));
    }
    let files = without_ignored(visit.read_folder(folder)?).map_err(|error| error.or_at(&visit.origin(folder)))?;
    Ok((version, archive::pack(&files)?))
}

/// Or the start of their names.
const RANDOM_FUNCTIONS: [&str; 11] = [
    "rand",
    "uuidv4",
    "now",
    "shuffle",
    "genCA",
    "genSelfSigned",
    "genSigned",
    "genPrivateKey",
    "htpasswd",
    "bcrypt",
    "encryptAES",
];

impl Needs {
    pub fn of(files: &[File], limits: &Limits) -> Result<Self> {
        let mut needs = Self::default();
        archive::each_file(files, limits, &mut |file| {
            if path::file_name(&file.name) == "values.schema.json" {
                // A schema that cannot be read cannot be vouched for.
                let schema = serde_json::from_slice(&file.content);
                needs.remote_schema |= schema.map_or(!file.content.is_empty(), |schema| refers_elsewhere(&schema));
            } else if file.name.contains("templates/") {
                needs.random |=
                    RANDOM_FUNCTIONS.iter().any(|name| memmem::find(&file.content, name.as_bytes()).is_some());
                needs.lookup |=
                    [&b"lookup \""[..], b"lookup ("].iter().any(|call| memmem::find(&file.content, call).is_some());
                needs.revision |= memmem::find(&file.content, b".Release.Revision").is_some();
                needs.kube_version |= memmem::find(&file.content, b".Capabilities.KubeVersion").is_some();
                needs.api_versions |= memmem::find(&file.content, b".Capabilities.APIVersions").is_some();
            }
        })?;
        Ok(needs)
    }
}

fn refers_elsewhere(schema: &Value) -> bool {
    let is_built_in =
        |url: &str| url.trim_start_matches("https://").trim_start_matches("http://").starts_with("json-schema.org/");
    match schema {
        Value::Array(items) => items.iter().any(refers_elsewhere),
        Value::Object(fields) => fields.iter().any(|(key, value)| match (key.as_str(), value.as_str()) {
            ("$ref" | "$dynamicRef" | "$recursiveRef", Some(target)) => !target.starts_with('#'),
            ("$schema", Some(dialect)) => !is_built_in(dialect),
            _ => refers_elsewhere(value),
        }),
        _ => false,
    }
}
