//! An Application's sources: where its manifests come from, and with which options.

mod helm;
mod kustomize;
mod plugin;
mod variables;

pub use helm::HelmOptions;
pub use kustomize::KustomizeOptions;
pub use plugin::PluginOptions;
use serde::Deserialize;
use serde_json::Value;
pub use variables::Variables;

use crate::generate::{Generator, jsonnet};
use crate::object::{Error, Lookup, Result, drop_nulls, typed};

/// What a `.argocd-source.yaml` cannot change.
const LOCATION_FIELDS: [&str; 4] = ["repoURL", "path", "chart", "targetRevision"];

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct AppSource {
    #[serde(rename = "repoURL")]
    pub repo_url: String,
    pub path: String,
    pub chart: String,
    pub target_revision: String,
    pub tag_prefix: String,
    /// The name by which other sources' value files refer to this one's repository.
    #[serde(rename = "ref")]
    pub reference: String,
    pub helm: HelmOptions,
    pub kustomize: KustomizeOptions,
    pub directory: DirectoryOptions,
    pub plugin: Option<PluginOptions>,
    #[serde(skip)]
    written: Value,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct DirectoryOptions {
    pub recurse: bool,
    pub include: String,
    pub exclude: String,
    pub jsonnet: JsonnetOptions,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct JsonnetOptions {
    pub ext_vars: Vec<jsonnet::Variable>,
    pub tlas: Vec<jsonnet::Variable>,
    /// From the root of the repository.
    pub libs: Vec<String>,
}

impl AppSource {
    /// The sources of an Application with this `spec`.
    pub fn all_of(spec: &Value) -> Result<Vec<Self>> {
        match spec.at(&["sources"]) {
            Some(Value::Array(sources)) if !sources.is_empty() => {
                let parse = |(place, source): (usize, &Value)| {
                    Self::parse(source.clone()).map_err(|error| error.within(format!("spec.sources[{place}]")))
                };
                sources.iter().enumerate().map(parse).collect()
            }
            Some(Value::Array(_)) | None => {
                let source = spec.at(&["sourceHydrator", "drySource"]).or(spec.at(&["source"]));
                let source = source.ok_or_else(|| Error::new("it has neither spec.source nor spec.sources"))?;
                Ok(vec![Self::parse(source.clone()).map_err(|error| error.within("spec.source"))?])
            }
            Some(_) => Err(Error::new("spec.sources must be a list")),
        }
    }

    fn parse(written: Value) -> Result<Self> {
        if !written.is_object() {
            return Err(Error::new("it must be a map"));
        }
        let mut tidy = written.clone();
        // A null among values removes a chart's default; elsewhere it is an absent field.
        let values_object = tidy.remove_at(&["helm", "valuesObject"]).filter(|values| !values.is_null());
        drop_nulls(&mut tidy);
        let mut source = Self { written, ..typed(&tidy)? };
        source.helm.values_object = values_object;
        if source.repo_url.is_empty() {
            return Err(Error::new("it has no repoURL"));
        }
        Ok(source)
    }

    /// The names of the files in the source's folder that override its options, weakest first.
    pub fn override_files(application: &str) -> [String; 2] {
        [".argocd-source.yaml".to_owned(), format!(".argocd-source-{application}.yaml")]
    }

    pub fn overridden_by(&self, mut patch: Value) -> Result<Self> {
        match &mut patch {
            Value::Object(fields) => fields.retain(|field, _| !LOCATION_FIELDS.contains(&field.as_str())),
            Value::Null => return Ok(self.clone()),
            _ => return Err(Error::new("it must hold a map")),
        }
        let mut written = self.written.clone();
        json_patch::merge(&mut written, &patch);
        Self::parse(written)
    }

    /// Whether it renders anything as one of several sources. If not, it can still lend its files to the others.
    pub fn names_manifests(&self) -> bool {
        !self.path.is_empty() || !self.chart.is_empty()
    }

    /// The type that its options set, if they set one.
    pub fn stated_type(&self) -> Result<Option<Generator>> {
        let blocks = [
            ("helm", Generator::Helm, self.helm != HelmOptions::default()),
            ("kustomize", Generator::Kustomize, self.kustomize != KustomizeOptions::default()),
            ("directory", Generator::Directory, self.directory != DirectoryOptions::default()),
            ("plugin", Generator::Plugin, self.plugin.is_some()),
        ];
        let mut stated = blocks.into_iter().filter(|(.., is_stated)| *is_stated);
        match (stated.next(), stated.next()) {
            (Some((one, ..)), Some((other, ..))) => {
                Err(Error::new(format!("a source has both {one} and {other} options")))
            }
            (only, _) => Ok(only.map(|(_, source_type, _)| source_type)),
        }
    }
}
