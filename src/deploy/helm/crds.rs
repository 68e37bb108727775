//! The CRDs of a chart's `crds/` folder, which Helm installs once, and which are no part of the release.

use super::ReleaseId;
use crate::cluster::{Cluster, Presence};
use crate::deploy::{Pair, Treatment};
use crate::kube::normalize::normalize;
use crate::object::{Code, GroupKind, Lookup, Object, Warning, words};
use crate::source::Document;

pub fn is_outside_release(git: &Document, live: Option<&Document>) -> bool {
    let is_in = |folder: &str| git.origin().file.split('/').rev().skip(1).any(|part| part == folder);
    // The output of `helm template` in a file no longer tells where a CRD came from.
    let is_unmarked = || live.is_some_and(|live| ReleaseId::of(live).is_none());
    git.kind() == "CustomResourceDefinition"
        && git.id().is_crd()
        && !is_in("templates")
        && (is_in("crds") || is_unmarked())
}

/// The kinds that only `crds/` defines, and that the dump shows the cluster to lack.
pub fn missing_kinds(manifests: &[Document], cluster: &Cluster) -> Vec<GroupKind> {
    let is_missing =
        |git: &&Document| is_outside_release(git, None) && matches!(cluster.lookup(&git.id()), Presence::Absent);
    let crds = manifests.iter().filter(is_missing).filter_map(|crd| crd.parse().ok());
    let kinds = crds.map(|crd| GroupKind::new(crd.text(&["spec", "group"]), crd.text(&["spec", "names", "kind"])));
    kinds.filter(|it| cluster.dump.is_some_and(|dump| dump.of_kind(&it.group, &it.kind).next().is_none())).collect()
}

pub fn not_upgraded(pairs: &[Pair], cluster: &Cluster) -> Option<Warning> {
    let schemas = |crd: &Document| {
        let mut crd = crd.parse().ok()?;
        normalize(&mut crd, &cluster.registry);
        Some(crd["spec"]["versions"].take())
    };
    let is_stale = |pair: &&Pair| {
        pair.policy.treatment == Treatment::Skipped
            && pair.id.is_crd()
            && (pair.live.is_some() || matches!(cluster.lookup(&pair.id), Presence::Absent))
            && pair.git.map(schemas) != pair.live.map(schemas)
    };
    let stale: Vec<_> = pairs.iter().filter(is_stale).map(|pair| &pair.id.name).collect();
    (!stale.is_empty()).then(|| {
        Code::CrdNotUpgraded.warn(format!(
            "an upgrade leaves the CRDs of crds/ alone, and the cluster lacks the chart's {}; apply that with kubectl",
            words::some_of(&stale)
        ))
    })
}
