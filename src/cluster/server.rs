//! Which release of Kubernetes a cluster runs, or is to be upgraded to, and what follows from that for its kinds.

use rustc_hash::FxHashSet;

use super::Dump;
use crate::kube::schema::{Registry, ServerRelease};
use crate::lang::{Parts, versions};
use crate::object::{Error, Lookup, Object, Release, Result};
use crate::source::Document;
use crate::source::snapshot::Server;

/// The Nodes of a cluster differ in version only during an upgrade, so a few tell enough.
const NODES_READ: usize = 8;

impl Dump {
    /// What the newest snapshot that says so has recorded of the API server.
    pub fn server(&self) -> Option<&Server> {
        let with_server = self.snapshots().iter().filter(|snapshot| snapshot.server.is_some());
        with_server.max_by_key(|snapshot| snapshot.captured_at)?.server.as_deref()
    }
}

/// The release that `--kube-version` names.
pub fn asked_release(version: Option<&str>) -> Result<Option<Release>> {
    let read = |text: &str| {
        let release = Server { version: text.to_owned(), ..Server::default() }.release();
        release.ok_or_else(|| Error::new(format!("--kube-version {text:?} is not a version such as 1.34 or v1.34.3")))
    };
    version.map(read).transpose()
}

/// Makes the built-in kinds that `manifests` use those of the cluster's own release, or of the one that is `asked` about.
pub(super) fn adapt(
    registry: &mut Registry,
    dump: Option<&Dump>,
    manifests: &[&Document],
    asked: Option<Release>,
) -> Result<()> {
    let server = dump.and_then(Dump::server);
    let running = server.and_then(Server::release);
    // A kubelet may be older than its server, but never newer.
    let of_nodes = || dump.and_then(newest_kubelet).filter(|release| *release > Release::KUBERNETES);
    let Some(release) = asked.or(running).or_else(of_nodes) else { return Ok(()) };
    let server = server.filter(|_| running == Some(release));
    let mut known = ServerRelease { release, is_supposed: asked.is_some() && server.is_none(), served: Vec::new() };
    if let Some(server) = server {
        let used: FxHashSet<_> = manifests.iter().map(|it| (it.api_version(), it.group(), it.kind())).collect();
        let used: Vec<_> = used.into_iter().filter(|(_, group, kind)| registry.is_built_in(group, kind)).collect();
        let answer = |&(version, _, kind): &(&str, &str, &str)| {
            Some((version.to_owned(), kind.to_owned(), server.serves(version, kind)?))
        };
        known.served = used.iter().filter_map(answer).collect();
        if !server.schema.is_empty() {
            let damaged = |error| Error::new(format!("the server's schema in the snapshot is damaged: {error}"));
            let types = serde_json::from_str(&server.schema).map_err(damaged)?;
            // Every workload leads to a Pod.
            used.iter().map(|(_, group, kind)| (*group, *kind)).chain([("", "Pod")]).for_each(|(group, kind)| {
                registry.take_published(&types, group, kind);
            });
        }
    }
    registry.server = Some(known);
    Ok(())
}

fn newest_kubelet(dump: &Dump) -> Option<Release> {
    const VERSION: Parts = Parts::Only(&[("status", Parts::Only(&[("nodeInfo", Parts::All)]))]);
    let release = |node: &Document| {
        let version =
            versions::parse_version(node.parse_parts(VERSION).ok()?.text(&["status", "nodeInfo", "kubeletVersion"]))?;
        Some(Release(version.major.try_into().ok()?, version.minor.try_into().ok()?))
    };
    dump.of_kind("", "Node").take(NODES_READ).filter_map(release).max()
}
