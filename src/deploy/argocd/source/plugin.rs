//! A source's `plugin` block, and the environment that Argo CD gives the plugin.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Variables;
use super::variables::expand;
use crate::object::Result;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct PluginOptions {
    /// Empty where Argo CD asks each plugin whether the source is its own.
    pub name: String,
    env: Vec<Entry>,
    parameters: Vec<Parameter>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
struct Entry {
    name: String,
    value: String,
}

/// Its fields are in the order in which Argo CD writes them.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default)]
struct Parameter {
    #[serde(skip_serializing_if = "Option::is_none")]
    array: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    map: Option<BTreeMap<String, String>>,
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    string: Option<String>,
}

impl PluginOptions {
    /// The entry of `by_name` for this plugin, or else the one for any.
    pub fn among<'a, T>(&self, by_name: &'a BTreeMap<String, T>) -> Option<&'a T> {
        by_name.get(&self.name).or(by_name.get("*"))
    }

    /// The names of the variables and parameters that it is given.
    pub fn inputs(&self) -> Vec<&str> {
        self.env
            .iter()
            .map(|entry| &*entry.name)
            .chain(self.parameters.iter().map(|parameter| &*parameter.name))
            .collect()
    }

    pub fn environment(&self, variables: &Variables) -> Result<Vec<(String, String)>> {
        let mut built_in = variables.all();
        built_in.insert("KUBE_VERSION".into(), variables.capabilities.kube_version.clone().unwrap_or_default());
        built_in.insert("KUBE_API_VERSIONS".into(), variables.capabilities.api_versions.join(","));
        let mut all: Vec<_> = built_in.clone().into_iter().collect();
        for Entry { name, value } in &self.env {
            let value = expand(value, |name| Ok(built_in.get(name).cloned().unwrap_or_default()))?;
            all.push((format!("ARGOCD_ENV_{name}"), value));
        }
        let listed = Some(&self.parameters).filter(|parameters| !parameters.is_empty());
        all.push(("ARGOCD_APP_PARAMETERS".into(), serde_json::to_string(&listed).unwrap_or_default()));
        for Parameter { name, string, map, array } in &self.parameters {
            let start = format!("PARAM_{}", as_variable(name));
            all.extend(string.clone().map(|value| (start.clone(), value)));
            all.extend(
                map.iter().flatten().map(|(key, value)| (format!("{start}_{}", as_variable(key)), value.clone())),
            );
            all.extend(
                array.iter().flatten().enumerate().map(|(place, value)| (format!("{start}_{place}"), value.clone())),
            );
        }
        Ok(all)
    }
}

fn as_variable(name: &str) -> String {
    name.to_uppercase().replace(|c: char| !c.is_ascii_alphanumeric(), "_")
}
