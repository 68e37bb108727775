//! OCI artifacts, from the cache: a chart as Helm pulls it, or anything in an OCI image layout.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use regex::Regex;
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::helm::{ChartAddress, archive};
use super::{RepoUrl, Tools};
use crate::lang::versions::{self, VersionRange};
use crate::object::words::shell_word;
use crate::object::{Error, Limits, Lookup, Result};
use crate::source::tree::{File, Tree};

const CHART_CONFIG: &str = "application/vnd.cncf.helm.config.v1+json";
const CHART_LAYER: &str = "application/vnd.cncf.helm.chart.content.v1.tar+gzip";

/// What to take of a repository, beyond the reference.
#[derive(Debug, Default)]
pub struct Choice {
    pub layer: Layer,
    /// The tags among which a range chooses.
    pub tags: Option<Regex>,
}

#[derive(Debug, Default)]
pub enum Layer {
    #[default]
    OnlyArchive,
    First,
    /// The first that has this media type.
    OfType(String),
}

pub struct Artifact {
    pub tree: Arc<Tree>,
    /// Its digest. Of a chart that Helm pulled, only the version is known.
    pub revision: String,
    /// Whether the reference will mean the same tomorrow.
    pub is_pinned: bool,
}

/// `repository` is `HOST/PATH`, and `reference` a digest, a tag or a range of versions.
pub fn open(repository: &str, reference: &str, tools: &Tools) -> Result<Artifact> {
    open_choice(repository, reference, &Choice::default(), tools)
}

pub fn open_choice(repository: &str, reference: &str, choice: &Choice, tools: &Tools) -> Result<Artifact> {
    let (cache, is_range) = (&tools.charts, reference.is_empty() || versions::is_range(reference));
    let is_digest = blob_name(reference).is_some();
    let is_tag = reference.starts_with(char::is_alphanumeric)
        && reference.chars().all(|c| c.is_alphanumeric() || "._-+".contains(c));
    if !repository.starts_with(char::is_alphanumeric) || !(is_range || is_digest || is_tag) {
        return Err(Error::new(format!("oci://{repository} {reference:?} is not an OCI reference")));
    }
    let is_pinned = is_digest || versions::is_exact(reference);
    let layouts = cache.place("oci").join(RepoUrl::new(repository).as_folder());
    let tag = if is_range {
        best_tag(&layouts, reference, choice)
    } else {
        Some(reference.replace(':', "-").replace('+', "_"))
    };
    let layout = tag.map(|tag| layouts.join(tag));
    if let Some(layout) = layout.as_ref().filter(|layout| cache.is_named() && is_filled(layout)) {
        let in_layout = |error: Error| error.within(layout.display());
        let revision = if is_digest { reference.to_owned() } else { only_manifest(layout).map_err(in_layout)? };
        let place =
            if let Layer::OfType(name) = &choice.layer { layout.join(name.replace('/', "_")) } else { layout.clone() };
        let tree = cache.tree(&place, || files(layout, &revision, &choice.layer, &tools.limits).map_err(in_layout))?;
        return Ok(Artifact { tree, revision, is_pinned });
    }

    // Nothing says whether it is a chart. Helm is tried first, since it is sure to be installed.
    let mut commands = Vec::new();
    let may_be_chart = choice.tags.is_none() && !matches!(&choice.layer, Layer::OfType(name) if name != CHART_LAYER);
    let is_version = is_range || versions::is_exact(reference);
    if let Some((repository, name)) = repository.rsplit_once('/').filter(|_| may_be_chart && is_version) {
        match cache.look_for(ChartAddress { repository, name, version: reference })? {
            Ok(chart) => return Ok(Artifact { tree: cache.unpack(&chart)?, revision: chart.version, is_pinned }),
            Err(command) => commands.push(command),
        }
    }
    let word = |path: &Path| shell_word(&path.to_string_lossy());
    commands.push(match layout.filter(|_| !is_range) {
        Some(layout) => {
            let from = format!("{repository}{}{}", if is_digest { '@' } else { ':' }, reference.replace('+', "_"));
            format!("oras cp --to-oci-layout {} {}:latest", shell_word(&from), word(&layout))
        }
        // The registry cannot be asked for the best version of a range, so every version is copied.
        None => format!(
            r#"{{ tags=$(oras repo tags {0} | grep -E '^v?[0-9]+[.][0-9]+[.]'); for tag in $tags; do oras cp --to-oci-layout {0}:"$tag" {1}/"$tag":latest; done; }}"#,
            shell_word(repository),
            word(&layouts)
        ),
    });
    Err(tools.downloads.need(&cache.lacks(&format!("oci://{repository} {reference}")), commands.join(" || ")))
}

/// A copy that fails leaves a layout with no manifest.
fn is_filled(layout: &Path) -> bool {
    read(layout, "index.json")
        .is_ok_and(|index| !json(&index).is_ok_and(|index| index.items(&["manifests"]).is_empty()))
}

fn best_tag(layouts: &Path, range: &str, choice: &Choice) -> Option<String> {
    let filled = fs::read_dir(layouts).ok()?.flatten().filter(|entry| is_filled(&entry.path()));
    let is_wanted = |tag: &str| choice.tags.as_ref().is_none_or(|wanted| wanted.is_match(tag));
    let filled = filled.filter(|entry| is_wanted(&entry.file_name().to_string_lossy()));
    // A tag cannot hold the `+` of a version, and has `_` for it.
    let versions: Vec<String> =
        filled.filter_map(|entry| Some(entry.file_name().to_str()?.replace('_', "+"))).collect();
    let range = VersionRange::parse(if range.is_empty() { "*" } else { range })?;
    range.best(versions.iter().map(|version| (version.as_str(), ()))).map(|(version, ())| version.replace('+', "_"))
}

fn blob_name(digest: &str) -> Option<&str> {
    digest.strip_prefix("sha256:").filter(|hex| hex.len() == 64 && hex.bytes().all(|byte| byte.is_ascii_hexdigit()))
}

fn read(layout: &Path, name: &str) -> Result<Vec<u8>> {
    fs::read(layout.join(name)).map_err(|error| Error::new(format!("{name}: {error}")))
}

fn json(bytes: &[u8]) -> Result<Value> {
    serde_json::from_slice(bytes).map_err(|error| Error::new(format!("it is not an OCI image layout: {error}")))
}

fn only_manifest(layout: &Path) -> Result<String> {
    match json(&read(layout, "index.json")?)?.items(&["manifests"]) {
        [only] => Ok(only.text(&["digest"]).to_owned()),
        _ => Err(Error::new("index.json must list exactly one manifest; delete the folder, and copy it again")),
    }
}

fn blob(layout: &Path, digest: &str) -> Result<Vec<u8>> {
    let name = blob_name(digest).ok_or_else(|| Error::new(format!("{digest:?} is not a SHA-256 digest")))?;
    let content = read(layout, &format!("blobs/sha256/{name}"))?;
    if hex::encode(Sha256::digest(&content)) != name {
        return Err(Error::new(format!("the blob {digest} does not match its digest")));
    }
    Ok(content)
}

fn files(layout: &Path, digest: &str, wanted: &Layer, limits: &Limits) -> Result<Vec<File>> {
    let manifest = json(&blob(layout, digest)?)?;
    let is_archive =
        |layer: &&Value| ["tar", "tar+gzip", "tar.gzip"].iter().any(|end| layer.text(&["mediaType"]).ends_with(end));
    let mut layers = manifest.items(&["layers"]).iter();
    let layer = match wanted {
        Layer::OnlyArchive => match layers.filter(is_archive).collect::<Vec<_>>()[..] {
            [only] => only,
            _ => return Err(Error::new("the artifact must have exactly one layer that is a tar archive")),
        },
        Layer::First => layers.next().ok_or_else(|| Error::new("the artifact has no layer"))?,
        Layer::OfType(name) => layers
            .find(|layer| layer["mediaType"] == *name)
            .ok_or_else(|| Error::new(format!("the artifact has no layer of the media type {name}")))?,
    };
    let packed = File { name: "its layer".to_owned(), content: blob(layout, layer.text(&["digest"]))? };
    let unpack =
        if manifest.text(&["config", "mediaType"]) == CHART_CONFIG { archive::unpack } else { archive::unpack_plain };
    unpack(&packed, limits)
}
