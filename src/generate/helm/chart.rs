//! A chart with its dependencies, gathered and looked over before Helm sees it.

use std::collections::BTreeSet;
use std::path::PathBuf;

use memchr::memmem;
use serde_json::Value;

use super::{ChartAddress, archive};
use crate::generate::Tools;
use crate::lang::{versions, yaml};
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
}

impl Chart {
    /// The chart in `folder`, with the dependencies that `helm dependency build` would add.
    pub fn gather(visit: &Visit, folder: &str, tools: &Tools) -> Result<Self> {
        if !visit.has_file(&path::child(folder, CHART_FILE))? {
            return Err(visit.error(folder, format!("it is no chart: it has no {CHART_FILE}")));
        }
        // Helm would offer the files in `.git` to templates.
        let in_place = visit.tree().on_disk().map(|root| root.join(folder)).filter(|path| !path.join(".git").exists());
        let mut chart =
            Self { name: visit.tree().name(folder), files: visit.read_folder(folder)?, in_place, floats: false };

        let declared = chart.dependencies(&[CHART_FILE, "requirements.yaml"], &tools.limits)?;
        if declared.is_empty() {
            return Ok(chart);
        }
        let locked = chart.dependencies(&["Chart.lock", "requirements.lock"], &tools.limits)?;
        let vendored = chart.vendored(&tools.limits)?;
        let lacking = declared.iter().filter(|dependency| !vendored.contains(dependency.text(&["name"])));
        // Every one is tried, so that all missing charts are known at once.
        let added: Vec<_> = lacking.map(|dependency| chart.add(dependency, &locked, visit, folder, tools)).collect();
        added.into_iter().collect::<Result<()>>().map_err(|error| error.or_at(&chart.origin(CHART_FILE)))?;
        Ok(chart)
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

    fn dependencies(&self, names: &[&str], limits: &Limits) -> Result<Vec<Value>> {
        let mut all = Vec::new();
        for file in self.files.iter().filter(|file| names.contains(&file.name.as_str())) {
            all.extend_from_slice(self.parse(file, limits)?.items(&["dependencies"]));
        }
        Ok(all)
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

    fn add(&mut self, dependency: &Value, locked: &[Value], visit: &Visit, folder: &str, tools: &Tools) -> Result<()> {
        let (name, repository) = (dependency.text(&["name"]), dependency.text(&["repository"]));
        let added = if repository.is_empty() {
            // It should be in `charts/`, and Helm says so.
            return Ok(());
        } else if let Some(relative) = repository.strip_prefix("file://") {
            let source = visit.folder(&path::join(folder, relative)?)?;
            let target = path::join("charts", path::file_name(name))?;
            let files = visit.read_folder(&source)?.into_iter();
            files.map(|file| File { name: path::child(&target, &file.name), ..file }).collect()
        } else {
            let version = wanted_version(dependency, locked);
            self.floats |= !versions::is_exact(&version);
            let cached = tools.charts.find(ChartAddress { repository, name, version: &version }, &tools.downloads)?;
            vec![File { name: format!("charts/{}-{}.tgz", path::file_name(name), cached.version), ..cached.read()? }]
        };
        self.files.extend(added);
        self.in_place = None;
        Ok(())
    }

    pub fn files(&self) -> &[File] {
        &self.files
    }
}

/// The version in the lock file that fits the dependency's range, or else that range.
fn wanted_version(dependency: &Value, locked: &[Value]) -> String {
    let version = |entry: &Value| match entry.at(&["version"]) {
        Some(Value::Number(number)) => number.to_string(),
        _ => entry.text(&["version"]).to_owned(),
    };
    let pinned: Vec<String> = locked.iter().filter(|entry| entry["name"] == dependency["name"]).map(version).collect();
    let range = version(dependency);
    let fitting = versions::VersionRange::parse(&range).and_then(|range| range.best(pinned.iter().map(|v| (&**v, ()))));
    fitting.map_or(range, |(pinned, ())| pinned.to_owned())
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
