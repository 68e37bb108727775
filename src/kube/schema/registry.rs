//! Every kind that a run knows: the built-in ones, and those of the CRDs that it was given.

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::{KindSchema, crd, retired, table};
use crate::object::{Result, split_api_version};

#[derive(Debug, Default)]
pub struct Registry {
    /// By group, in the order given.
    crds: FxHashMap<String, Vec<crd::Crd>>,
}

impl Registry {
    /// Adds a CustomResourceDefinition, in the place of an earlier one for the same kind.
    pub fn add_crd(&mut self, object: &Value) -> Result<()> {
        let crd = crd::Crd::parse(object)?;
        self.crds.entry(crd.group.clone()).or_default().push(crd);
        Ok(())
    }

    /// The schema of `kind` in exactly this version.
    pub fn kind(&self, api_version: &str, kind: &str) -> Option<&KindSchema> {
        let (group, _) = split_api_version(api_version);
        self.versions(group, kind).iter().find(|schema| schema.api_version == api_version)
    }

    /// As [`Self::kind`], but a retired version has the schema of a successor with the same fields.
    pub fn nearest(&self, api_version: &str, kind: &str) -> Option<&KindSchema> {
        self.kind(api_version, kind).or_else(|| {
            let successor = retired::retired(api_version, kind).filter(|old| old.has_same_fields(kind))?.successor?;
            self.kind(successor, kind)
        })
    }

    /// As [`Self::nearest`], but any successor will do. It says how the fields that both have are merged and stored.
    pub fn alike(&self, api_version: &str, kind: &str) -> Option<&KindSchema> {
        self.kind(api_version, kind).or_else(|| self.kind(retired::retired(api_version, kind)?.successor?, kind))
    }

    /// The versions of a kind, the preferred one first. Empty for a kind that is not known.
    pub fn versions(&self, group: &str, kind: &str) -> &[KindSchema] {
        match table::versions(group, kind) {
            [] => self.custom_versions(group, kind).unwrap_or_default(),
            versions => versions,
        }
    }

    pub fn is_namespaced(&self, group: &str, kind: &str) -> Option<bool> {
        let known = self.versions(group, kind).first().map(|schema| schema.namespaced);
        known.or_else(|| retired::is_namespaced(group, kind))
    }

    /// Whether Kubernetes itself serves this kind, or once did.
    pub fn is_built_in(&self, group: &str, kind: &str) -> bool {
        !table::versions(group, kind).is_empty() || retired::is_namespaced(group, kind).is_some()
    }

    /// Every built-in kind in every served version, sorted by kind.
    pub fn built_in_kinds() -> &'static [KindSchema] {
        table::kinds()
    }

    /// The kinds that CRDs define in `group`.
    pub fn custom_kinds(&self, group: &str) -> impl Iterator<Item = &str> {
        self.crds.get(group).into_iter().flatten().map(|crd| crd.kind.as_str())
    }

    fn custom_versions(&self, group: &str, kind: &str) -> Option<&[KindSchema]> {
        self.crds.get(group)?.iter().rev().find(|crd| crd.kind == kind).map(|crd| crd.versions.as_slice())
    }
}
