//! Which releases a dump shows, by the marks that Helm leaves on their objects.

use std::collections::BTreeMap;
use std::fmt;

use serde_json::Value;

use crate::cluster::Dump;
use crate::object::{Code, Object, Result, Warning, object_at, words};
use crate::source::Document;

const NAME: &str = "meta.helm.sh/release-name";
const NAMESPACE: &str = "meta.helm.sh/release-namespace";
const MANAGED_BY: &str = "app.kubernetes.io/managed-by";
/// By convention `NAME-VERSION`.
const CHART: &str = "helm.sh/chart";

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ReleaseId {
    pub namespace: String,
    pub name: String,
}

impl fmt::Display for ReleaseId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.namespace, self.name)
    }
}

impl ReleaseId {
    /// The release that `live` belongs to. A controller copies the annotations to what it owns, and that does not count.
    pub fn of(live: &Document) -> Option<Self> {
        let name = live.annotation(NAME).filter(|_| live.owners().is_empty())?;
        Some(Self {
            namespace: live.annotation(NAMESPACE).unwrap_or(live.namespace()).to_owned(),
            name: name.to_owned(),
        })
    }

    /// The first mark that Helm would miss on `live` before it takes it into this release.
    pub fn lacking_mark(&self, live: &Document) -> Option<(&'static str, &'static str, &str)> {
        self.marks().into_iter().find(|&(section, key, value)| {
            Some(value) != if section == "labels" { live.label(key) } else { live.annotation(key) }
        })
    }

    pub fn stamp(&self, manifest: &mut Value) {
        for (section, key, value) in self.marks() {
            object_at(manifest, &["metadata", section]).map(|map| map.insert(key.to_owned(), value.into()));
        }
    }

    fn marks(&self) -> [(&'static str, &'static str, &str); 3] {
        [("annotations", NAME, &self.name), ("annotations", NAMESPACE, &self.namespace), ("labels", MANAGED_BY, "Helm")]
    }

    /// Whether the user's `--release-name` and `-n` allow it.
    pub fn fits(&self, name: Option<&str>, namespace: Option<&str>) -> bool {
        name.is_none_or(|name| name == self.name) && namespace.is_none_or(|namespace| namespace == self.namespace)
    }
}

/// The objects of each release.
pub fn releases(dump: &Dump) -> BTreeMap<ReleaseId, Vec<&Document>> {
    let mut releases = BTreeMap::<_, Vec<_>>::new();
    for (release, live) in dump.documents().iter().filter_map(|live| Some((ReleaseId::of(live)?, live))) {
        releases.entry(release).or_default().push(live);
    }
    releases
}

#[derive(Clone)]
pub struct Installed {
    pub release: ReleaseId,
    /// A label or its name ties it to the chart. Otherwise it is only the one release that there is.
    pub is_certain: bool,
}

/// The release that the dump shows `chart` to be installed as. The error says that there are several.
pub fn release_of_chart(
    chart: &str,
    name: Option<&str>,
    namespace: Option<&str>,
    dump: &Dump,
) -> Result<Option<Installed>, Warning> {
    let mut all = releases(dump);
    all.retain(|release, _| release.fits(name, namespace));
    let is_this_chart = |label: &str| {
        let version = label.strip_prefix(chart).and_then(|rest| rest.strip_prefix('-'));
        version.is_some_and(|version| version.trim_start_matches('v').starts_with(|c: char| c.is_ascii_digit()))
    };
    // A chart need not label its objects, so a release that names no chart may be this one's.
    let likelihood = |(release, objects): (&ReleaseId, &Vec<&Document>)| {
        let mut labels = objects.iter().filter_map(|live| live.label(CHART)).peekable();
        let (is_unlabelled, is_named) = (labels.peek().is_none(), name.is_some() || release.name == chart);
        (labels.any(is_this_chart), is_named, is_unlabelled && all.len() == 1)
    };
    let best = all.iter().map(likelihood).max().filter(|best| *best != (false, false, false));
    let found: Vec<_> =
        all.iter().filter(|entry| Some(likelihood(*entry)) == best).map(|(release, _)| release).collect();
    let is_certain = best.is_some_and(|(is_labelled, is_named, _)| is_labelled || is_named);
    match found[..] {
        [] => Ok(None),
        [release] => Ok(Some(Installed { release: release.clone(), is_certain })),
        _ => Err(ambiguous(&found)),
    }
}

pub fn ambiguous(releases: &[&ReleaseId]) -> Warning {
    let names: Vec<_> = releases.iter().map(ToString::to_string).collect();
    Code::ReleaseAmbiguous.warn(format!(
        "the manifests fit the Helm releases {}, so `helm upgrade` is not predicted; pick one with --release-name and -n",
        words::some_of(&names)
    ))
}
