//! A source's `helm` block.

use serde::Deserialize;
use serde_json::Value;

use super::Variables;
use crate::generate::helm::Release;
use crate::object::Result;
use crate::source::tree::File;

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct HelmOptions {
    release_name: String,
    namespace: String,
    kube_version: String,
    api_versions: Vec<String>,
    pub value_files: Vec<String>,
    pub ignore_missing_value_files: bool,
    values: String,
    #[serde(skip)]
    pub(super) values_object: Option<Value>,
    parameters: Vec<Parameter>,
    pub file_parameters: Vec<FileParameter>,
    skip_crds: bool,
    skip_tests: bool,
    skip_schema_validation: bool,
    // These two change no output, but make the source a Helm source.
    version: String,
    pass_credentials: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Parameter {
    name: String,
    value: String,
    force_string: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct FileParameter {
    pub name: String,
    pub path: String,
}

impl HelmOptions {
    /// The run of Helm that the options ask for, given the files that `valueFiles` and `fileParameters` name.
    pub fn release(&self, mut values: Vec<File>, set_file: Vec<File>, variables: &Variables) -> Result<Release> {
        let or = |own: &str, fallback: &str| if own.is_empty() { fallback } else { own }.to_owned();
        values.extend(self.inline_values());
        Ok(Release {
            name: or(&self.release_name, &variables.application.name),
            namespace: or(&self.namespace, &variables.application.destination.namespace),
            capabilities: variables.capabilities.overridden(&self.kube_version, &self.api_versions),
            values,
            set: self.settings(false, variables)?,
            set_string: self.settings(true, variables)?,
            set_file,
            skip_crds: self.skip_crds,
            skip_tests: self.skip_tests,
            skip_schema_validation: self.skip_schema_validation,
            is_upgrade: false,
        })
    }

    fn inline_values(&self) -> Option<File> {
        let (name, text) = match &self.values_object {
            Some(Value::String(text)) => ("helm.valuesObject", text.clone()),
            Some(object) => ("helm.valuesObject", object.to_string()),
            None => ("helm.values", self.values.clone()),
        };
        (!text.is_empty()).then(|| File { name: name.to_owned(), content: text.into_bytes() })
    }

    fn settings(&self, force_string: bool, variables: &Variables) -> Result<Vec<String>> {
        let setting = |parameter: &Parameter| {
            Ok(format!("{}={}", parameter.name, escape_commas(&variables.expand(&parameter.value)?)))
        };
        self.parameters.iter().filter(|parameter| parameter.force_string == force_string).map(setting).collect()
    }
}

/// For `--set`, where a comma starts another key. `{a,b}` is a list, and keeps its commas.
fn escape_commas(value: &str) -> String {
    if value.starts_with('{') && value.ends_with('}') {
        return value.to_owned();
    }
    value.replace(r"\,", ",").replace(',', r"\,")
}
