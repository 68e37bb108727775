//! Every kind that a run knows: the built-in ones, and those of the CRDs that it was given.

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::published::Published;
use super::{KindSchema, crd, retired, table};
use crate::object::{Release, Result, split_api_version};

#[derive(Debug, Default)]
pub struct Registry {
    /// By group, in the order given.
    crds: FxHashMap<String, Vec<crd::Crd>>,
    /// The versions of each built-in kind whose schema is the server's own.
    published: Vec<Vec<KindSchema>>,
    /// `None` where the files do not say which release the cluster runs.
    pub server: Option<ServerRelease>,
}

#[derive(Debug)]
pub struct ServerRelease {
    pub release: Release,
    /// The user asks about this release, whichever one the dump is from.
    pub is_supposed: bool,
    /// Whether the server lists an API version and kind, for those that are in use.
    pub served: Vec<(String, String, bool)>,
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
            versions => self.published_versions(&versions[0]).unwrap_or(versions),
        }
    }

    /// The release of Kubernetes whose rules apply.
    pub fn release(&self) -> Release {
        self.server.as_ref().map_or(Release::KUBERNETES, |server| server.release)
    }

    /// Takes the fields of a built-in kind from the types that a server has published.
    pub fn take_published(&mut self, types: &Value, group: &str, kind: &str) {
        let own = table::versions(group, kind);
        let adapted: Vec<_> = own.iter().map(|version| Published::adapt(types, version)).collect();
        if adapted.iter().any(Option::is_some) {
            self.published
                .push(adapted.into_iter().zip(own).map(|(it, own)| it.unwrap_or_else(|| own.clone())).collect());
        }
    }

    /// Whether the cluster is newer than the schema that we have for a kind.
    pub fn may_have_more_fields(&self, group: &str, kind: &str) -> bool {
        let own = table::versions(group, kind).first().filter(|_| self.release() > Release::KUBERNETES);
        own.is_some_and(|own| self.published_versions(own).is_none())
    }

    fn published_versions(&self, first: &KindSchema) -> Option<&[KindSchema]> {
        let is_it = |all: &&Vec<KindSchema>| all[0].kind == first.kind && all[0].api_version == first.api_version;
        self.published.iter().find(is_it).map(Vec::as_slice)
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
