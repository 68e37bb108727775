//! The Secrets or ConfigMaps in which Helm records the revisions of a release. They hold the values of other Secrets, so
//! nothing here quotes them.

use std::io::Read;

use flate2::read::GzDecoder;
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::Value;

use super::ReleaseId;
use crate::cluster::{Cluster, is_helm_release};
use crate::lang::yaml;
use crate::object::{Limits, Lookup, Object, ResourceId, secret};
use crate::source::Document;

pub type Manifests = FxHashMap<ResourceId, Document>;

/// What the records say about the next upgrade. Each part is `None` where the dump does not show it.
#[derive(Default)]
pub struct History {
    /// Those of the revision that an upgrade starts from, without hooks and the CRDs of `crds/`.
    pub manifests: Option<Manifests>,
    /// Helm 4 goes on applying a release in the way of its last revision.
    pub is_server_side: Option<bool>,
    /// Why Helm starts no upgrade.
    pub obstacle: Option<&'static str>,
    pub has_failed: bool,
}

impl History {
    pub fn of(release: &ReleaseId, cluster: &Cluster) -> Self {
        let is_own = |record: &&Document| {
            record.namespace() == release.namespace
                && record.label("name") == Some(&release.name)
                && is_helm_release(record)
        };
        let dumps = cluster.dump.into_iter();
        let stored = dumps.flat_map(|dump| dump.of_kind("", "Secret").chain(dump.of_kind("", "ConfigMap")));
        let mut records: Vec<_> = stored.filter(is_own).collect();
        records.sort_by_key(|record| record.label("version").and_then(|number| number.parse::<u64>().ok()));
        let Some(&last) = records.last() else { return Self::default() };
        let status = last.label("status").unwrap_or_default();
        if status == "uninstalled" {
            return Self { manifests: Some(Manifests::default()), ..Self::default() };
        }
        let latest = Revision::read(last);
        let is_server_side = latest.as_ref().map(|revision| revision.apply_method == "ssa");
        // What a failed upgrade wrote is not in the manifest that the next one starts from.
        let deployed = records.iter().rfind(|record| record.label("status") == Some("deployed"));
        let current = deployed.filter(|_| status != "deployed").map_or(latest, |record| Revision::read(record));
        let manifests = current.and_then(|revision| revision.manifests(last)).map(|manifests| {
            manifests.into_iter().map(|old| (cluster.identify(&old, &release.namespace), old)).collect()
        });
        Self { manifests, is_server_side, obstacle: obstacle(status), has_failed: status == "failed" }
    }
}

fn obstacle(status: &str) -> Option<&'static str> {
    match status {
        "pending-install" | "pending-upgrade" | "pending-rollback" => Some(
            "its last revision is pending, so Helm refuses to upgrade it; if that operation was cut off, \
             roll it back, or uninstall a first revision",
        ),
        "uninstalling" => Some("it is being uninstalled, so Helm refuses to upgrade it"),
        _ => None,
    }
}

#[derive(Deserialize)]
struct Revision {
    #[serde(default)]
    manifest: String,
    #[serde(default)]
    apply_method: String,
}

impl Revision {
    /// `None` where the record is damaged, or a snapshot left its content out.
    fn read(record: &Document) -> Option<Self> {
        let stored = record.parse().ok()?;
        let text = stored.text(&["data", "release"]);
        let text = if record.kind() == "Secret" { secret::decode_text(text)? } else { text.to_owned() };
        let packed = secret::decode(&text)?;
        let mut json = Vec::new();
        // The server takes no Secret of more than 1 MiB, so the default limits are ample.
        GzDecoder::new(&packed[..]).take(Limits::default().object_bytes).read_to_end(&mut json).ok()?;
        serde_json::from_slice(&json).ok()
    }

    fn manifests(&self, record: &Document) -> Option<Vec<Document>> {
        let documents = yaml::parse_documents(&self.manifest, record.origin(), &Limits::default()).ok()?;
        let objects = |(value, _): (Value, _)| match value["items"].as_array() {
            Some(items) if value.kind().ends_with("List") => items.clone(),
            _ => vec![value],
        };
        let objects = documents.into_iter().flat_map(objects).filter(Value::is_object);
        Some(objects.map(|object| Document::from_value(object, record.origin().clone())).collect())
    }
}
