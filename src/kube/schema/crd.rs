//! A CustomResourceDefinition as the kinds that it defines.

use serde_json::Value;

use super::{KindSchema, structural};
use crate::object::{Error, Lookup, Object, Result};

#[derive(Debug)]
pub struct Crd {
    pub group: String,
    pub kind: String,
    /// The storage version first.
    pub versions: Vec<KindSchema>,
}

impl Crd {
    pub fn parse(object: &Value) -> Result<Self> {
        let lacks = |field: &str| Error::new(format!("CustomResourceDefinition {} has no {field}", object.name()));
        let required = |keys: &[&str]| match object.text(keys) {
            "" => Err(lacks(&keys.join("."))),
            text => Ok(text.to_owned()),
        };
        let group = required(&["spec", "group"])?;
        let kind = required(&["spec", "names", "kind"])?;

        let mut versions: Vec<&Value> = object.items(&["spec", "versions"]).iter().collect();
        versions.sort_by_key(|version| version["storage"] != true);
        // apiextensions.k8s.io/v1beta1 could name its only version in the spec itself.
        versions.extend(object.at(&["spec"]).filter(|spec| versions.is_empty() && spec["version"].is_string()));
        if versions.is_empty() {
            return Err(lacks("spec.versions"));
        }
        let versions = versions.into_iter().map(|version| version_schema(object, version)).collect();
        Ok(Self { group, kind, versions })
    }
}

fn version_schema(crd: &Value, version: &Value) -> KindSchema {
    let spec = &crd["spec"];
    let name = version["name"].as_str().unwrap_or(version.text(&["version"]));
    let schema = version.at(&["schema", "openAPIV3Schema"]).or(spec.at(&["validation", "openAPIV3Schema"]));
    let prunes = spec["preserveUnknownFields"].as_bool().map_or(crd.version() != "v1beta1", |preserves| !preserves);
    KindSchema {
        api_version: format!("{}/{name}", spec.text(&["group"])),
        kind: spec.text(&["names", "kind"]).to_owned(),
        plural: spec.text(&["names", "plural"]).to_owned(),
        namespaced: spec["scope"] != "Cluster",
        has_status: [version, spec].iter().any(|owner| owner.at(&["subresources", "status"]).is_some()),
        served: version["served"] != false,
        custom: true,
        converted_by_webhook: spec["conversion"]["strategy"] == "Webhook",
        root: structural::resource(schema, prunes).into(),
    }
}
