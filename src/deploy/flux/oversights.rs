//! What a walk comes upon and does not judge, and the changes in Git that Flux would not act on.

use rustc_hash::FxHashSet;

use super::manifest::Manifest;
use super::walk::{Node, Walk};
use super::{SOURCE_GROUP, is_definition, is_resource_set};
use crate::deploy::unfollowed::warn_of;
use crate::object::{ARGO_GROUP, Code, Object, Warning};
use crate::source::Document;

/// The objects of `--app` that no unit deploys. The definitions of units are not among them.
pub fn undeployed(roots: &[Document], walk: &Walk) -> Vec<Document> {
    let deployed: FxHashSet<_> = walk.manifests().map(|it| (it.kind(), it.name())).collect();
    let is_left = |root: &&Document| {
        !is_definition(*root) && root.group() != ARGO_GROUP && !deployed.contains(&(root.kind(), root.name()))
    };
    roots.iter().filter(is_left).cloned().collect()
}

/// A source is left out, since the units that use it show what it does, and so is a ResourceSet, which has its own warning.
pub fn undeployed_warning(undeployed: &[Document]) -> Option<Warning> {
    let all = undeployed.iter().filter(|it| it.group() != SOURCE_GROUP && !is_resource_set(it));
    warn_of(all, Code::NotDeployed, |names| {
        format!("no Kustomization deploys {names} of --app, so that is not compared with the cluster")
    })
}

/// By default, Flux packages a chart from Git or a bucket again only when its version changes.
pub fn stale_chart_warning(old: &Node, new: &Node) -> Option<Warning> {
    let [before, after] = [old, new].map(|node| node.rendering.chart.as_ref().filter(|chart| chart.follows_version));
    let (version, Manifest { key, document, .. }) = (&after?.version, &new.manifest);
    (before?.version == *version && before?.digest != after?.digest).then(|| {
        let message = format!(
            "the chart of {} changes and keeps the version {version}, so Flux goes on using the old one; \
             raise the version, or set reconcileStrategy: Revision",
            key.id
        );
        Code::ChartVersionUnchanged.warn(message).at(document.origin())
    })
}
