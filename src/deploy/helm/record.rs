//! The Secret in which Helm records a release. It holds the values of other Secrets, so nothing here quotes it.

use std::io::Read;

use flate2::read::GzDecoder;
use serde::Deserialize;

use super::ReleaseId;
use crate::cluster::{Dump, is_helm_release};
use crate::lang::yaml;
use crate::object::{Limits, Lookup, Object, secret};
use crate::source::Document;

pub struct Record {
    /// Without hooks and the CRDs of `crds/`.
    pub manifests: Vec<Document>,
    /// Helm 4 goes on applying a release in the way in which it was installed.
    pub is_server_side: bool,
}

#[derive(Deserialize)]
struct Stored {
    #[serde(default)]
    manifest: String,
    #[serde(default)]
    apply_method: String,
}

impl Record {
    /// That of the revision which an upgrade starts from. `None` where the dump lacks it, or a snapshot left it out.
    pub fn of(release: &ReleaseId, dump: &Dump) -> Option<Self> {
        let is_own = |secret: &&Document| {
            secret.namespace() == release.namespace
                && secret.label("name") == Some(&release.name)
                && is_helm_release(secret)
        };
        let rank = |secret: &&Document| {
            (secret.label("status") == Some("deployed"), secret.label("version").and_then(|n| n.parse::<u64>().ok()))
        };
        Self::read(dump.of_kind("", "Secret").filter(is_own).max_by_key(rank)?)
    }

    fn read(document: &Document) -> Option<Self> {
        // The server takes no Secret of more than 1 MiB, so the default limits are ample.
        let limits = Limits::default();
        let packed = secret::decode(&secret::decode_text(document.parse().ok()?.text(&["data", "release"]))?)?;
        let mut json = Vec::new();
        GzDecoder::new(&packed[..]).take(limits.object_bytes).read_to_end(&mut json).ok()?;
        let stored: Stored = serde_json::from_slice(&json).ok()?;
        let manifests = yaml::parse_documents(&stored.manifest, document.origin(), &limits).ok()?;
        let manifests = manifests.into_iter().map(|(value, _)| Document::from_value(value, document.origin().clone()));
        Some(Self { manifests: manifests.collect(), is_server_side: stored.apply_method == "ssa" })
    }
}
