//! What an API server says about itself: its version, the kinds that it serves, and their schema.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::lang::versions::parse_version;
use crate::object::{Error, Lookup, Origin, Release, Result, split_api_version};

/// What decides whether a manifest can be decoded, and how it merges.
const KEYWORDS: [&str; 9] = [
    "enum",
    "format",
    "type",
    "x-kubernetes-group-version-kind",
    "x-kubernetes-list-map-keys",
    "x-kubernetes-list-type",
    "x-kubernetes-map-type",
    "x-kubernetes-patch-merge-key",
    "x-kubernetes-patch-strategy",
];

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Server {
    /// As `v1.31.4-eks-2d5f260`.
    pub version: String,
    /// The kinds of each API version. `None` for one whose server did not answer.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub apis: BTreeMap<String, Option<Vec<String>>>,
    /// The types of its OpenAPI documents by name, as JSON text, which is read only where it is needed.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub schema: String,
}

impl Server {
    /// Reads answers of `kubectl get --raw`, one after another: `/version`, lists of resources, and OpenAPI documents.
    pub fn read(file: &Path) -> Result<Self> {
        let at = |line| Origin::new(file.display().to_string(), line);
        let bytes = fs::read(file).map_err(|error| Error::at(&at(0), format!("cannot be read: {error}")))?;
        let (mut server, mut types) = (Self::default(), Map::new());
        for answer in serde_json::Deserializer::from_slice(&bytes).into_iter::<Value>() {
            let answer = answer.map_err(|error| Error::at(&at(error.line()), format!("is not JSON: {error}")))?;
            if let Some(version) = answer["gitVersion"].as_str() {
                version.clone_into(&mut server.version);
            } else if let Some(api_version) = answer["groupVersion"].as_str() {
                let resources = answer.items(&["resources"]).iter().filter(|it| !it.text(&["name"]).contains('/'));
                let kinds = resources.map(|resource| resource.text(&["kind"]).to_owned()).collect();
                server.apis.insert(api_version.to_owned(), answer.get("resources").map(|_| kinds));
            } else if answer.get("openapi").is_some() {
                let own = answer.entries(&["components", "schemas"]).filter(|(name, _)| name.starts_with("io.k8s."));
                types.extend(own.map(|(name, schema)| (name.clone(), compact_schema(schema))));
            } else {
                return Err(Error::at(&at(0), "holds something other than a version, a list of resources or OpenAPI"));
            }
        }
        let release =
            server.release().ok_or_else(|| Error::at(&at(0), "lacks the answer of kubectl get --raw /version"))?;
        if release != Release::KUBERNETES && !types.is_empty() {
            server.schema = Value::Object(types).to_string();
        }
        Ok(server)
    }

    pub fn release(&self) -> Option<Release> {
        let version = parse_version(self.version.split(['-', '+']).next()?)?;
        Some(Release(version.major.try_into().ok()?, version.minor.try_into().ok()?))
    }

    /// Whether it serves the kind in this version. `None` where it did not say.
    pub fn serves(&self, api_version: &str, kind: &str) -> Option<bool> {
        match self.apis.get(api_version) {
            Some(kinds) => Some(kinds.as_ref()?.iter().any(|served| served == kind)),
            None => (!self.apis.is_empty()).then_some(false),
        }
    }

    /// Whether it is known to serve the kind in no version.
    pub fn lacks(&self, group: &str, kind: &str) -> bool {
        let mut versions = self.apis.keys().filter(|api_version| split_api_version(api_version).0 == group);
        !self.apis.is_empty() && versions.all(|api_version| self.serves(api_version, kind) == Some(false))
    }
}

/// A schema without its documentation, which is nine tenths of it, and with each reference as a plain name.
fn compact_schema(schema: &Value) -> Value {
    let mut kept = Map::new();
    for (keyword, value) in schema.entries(&[]).chain(schema["allOf"][0].entries(&[])) {
        let value = match keyword.as_str() {
            "$ref" => value.text(&[]).rsplit('/').next().into(),
            "items" | "additionalProperties" => compact_schema(value),
            "properties" => value.entries(&[]).map(|(name, field)| (name.clone(), compact_schema(field))).collect(),
            keyword if KEYWORDS.contains(&keyword) => value.clone(),
            _ => continue,
        };
        kept.insert(keyword.clone(), value);
    }
    kept.into()
}
