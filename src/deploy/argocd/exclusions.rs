//! Which kinds Argo CD sees: `resource.exclusions` and `resource.inclusions`.

use serde::Deserialize;
use serde_json::Value;

use super::Settings;
use super::settings::respell_keys;
use crate::object::{Pattern, ResourceId, Result};

#[derive(Debug, Default)]
pub struct Exclusions {
    excluded: Vec<Entry>,
    included: Vec<Entry>,
}

/// An empty list stands for any.
#[derive(Debug)]
struct Entry {
    groups: Vec<Pattern>,
    kinds: Vec<String>,
    clusters: Vec<Pattern>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Written {
    api_groups: Option<Vec<String>>,
    kinds: Option<Vec<String>>,
    clusters: Option<Vec<String>>,
}

impl Exclusions {
    pub fn new(settings: &Settings) -> Result<Self> {
        Ok(Self {
            excluded: entries(settings, "resource.exclusions")?,
            included: entries(settings, "resource.inclusions")?,
        })
    }

    /// Whether Argo CD is blind to this resource on the cluster with the URL `server`.
    pub fn hide(&self, id: &ResourceId, server: &str) -> bool {
        let on_cluster = |entry: &&Entry| any_matches(&entry.clusters, server);
        let mut included = self.included.iter().filter(on_cluster).peekable();
        is_always_hidden(id)
            || self.excluded.iter().filter(on_cluster).any(|entry| entry.lists(id))
            || (included.peek().is_some() && !included.any(|entry| entry.lists(id)))
    }
}

impl Entry {
    fn lists(&self, id: &ResourceId) -> bool {
        any_matches(&self.groups, &id.group)
            && (self.kinds.is_empty() || self.kinds.iter().any(|kind| kind == "*" || *kind == id.kind))
    }
}

fn any_matches(patterns: &[Pattern], text: &str) -> bool {
    patterns.is_empty() || patterns.iter().any(|pattern| pattern.matches(text))
}

fn is_always_hidden(id: &ResourceId) -> bool {
    matches!(
        (id.group.as_str(), id.kind.as_str()),
        ("events.k8s.io" | "metrics.k8s.io", _) | ("", "Event") | ("coordination.k8s.io", "Lease")
    )
}

fn entries(settings: &Settings, key: &str) -> Result<Vec<Entry>> {
    let patterns = |globs: Option<Vec<String>>| -> Result<Vec<Pattern>> {
        globs.iter().flatten().map(|glob| Pattern::new(glob).map_err(|error| settings.blame(key, &error))).collect()
    };
    let entry = |written: Written| {
        let (groups, clusters) = (patterns(written.api_groups)?, patterns(written.clusters)?);
        Ok(Entry { groups, clusters, kinds: written.kinds.unwrap_or_default() })
    };
    let mut written: Value = settings.decode(key)?;
    respell_keys(&mut written, &["apiGroups", "kinds", "clusters"]);
    settings.decode_value::<Vec<Written>>(key, &written)?.into_iter().map(entry).collect()
}
