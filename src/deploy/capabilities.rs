//! What charts are told of their cluster: the command line's word, else what its dump shows.

use std::collections::BTreeSet;

use super::DesiredRequest;
use crate::cluster::{Dump, asked_release};
use crate::generate::Capabilities;
use crate::kube::schema::{Registry, introduced, retired};
use crate::lang::{Parts, versions};
use crate::object::{CRD_GROUP, CRD_KIND, Lookup};
use crate::source::Document;

const VERSION_NAMES: Parts = Parts::AllBut(&[("schema", Parts::Nothing)]);
const CRD_NAMES: Parts = Parts::Only(&[("spec", Parts::AllBut(&[("versions", VERSION_NAMES)]))]);

pub fn of_cluster(dump: Option<&Dump>, request: &DesiredRequest) -> Capabilities {
    let crds = dump.into_iter().flat_map(|dump| dump.of_kind(CRD_GROUP, CRD_KIND));
    let custom: Vec<_> = crds.flat_map(served_kinds).collect();
    let server = dump.and_then(Dump::server);
    let knows_extensions = server.is_some() || !custom.is_empty() || !request.api_versions.is_empty();

    let built_in = Registry::built_in_kinds().iter().map(|kind| (kind.api_version.clone(), kind.kind.clone()));
    let asked = asked_release(request.kube_version.as_deref()).ok().flatten();
    let is_served = |(api_version, kind): &(String, String)| {
        let is_too_new = asked.zip(introduced(api_version, kind)).is_some_and(|(asked, since)| asked < since);
        is_stable(api_version)
            && !is_too_new
            && (asked.is_some() || server.and_then(|it| it.serves(api_version, kind)) != Some(false))
    };
    let listed = server
        .iter()
        .flat_map(|server| &server.apis)
        .flat_map(|(api_version, kinds)| kinds.iter().flatten().map(|kind| (api_version.clone(), kind.clone())));
    let listed = listed.filter(|(api_version, kind)| {
        asked.zip(retired(api_version, kind)).is_none_or(|(asked, old)| old.is_served_by(asked))
    });
    let kinds = built_in.filter(is_served).chain(custom).chain(listed);
    let spelt_both_ways = kinds.flat_map(|(api_version, kind)| [format!("{api_version}/{kind}"), api_version]);
    let api_versions: BTreeSet<_> = spelt_both_ways.chain(request.api_versions.iter().cloned()).collect();
    Capabilities {
        kube_version: request
            .kube_version
            .clone()
            .or_else(|| Some(server?.version.clone()))
            .or_else(|| node_version(dump?)),
        api_versions: api_versions.into_iter().collect(),
        knows_extensions,
    }
}

/// A server leaves its alpha and beta APIs off unless it is told otherwise.
fn is_stable(api_version: &str) -> bool {
    !api_version.contains("alpha") && !api_version.contains("beta")
}

/// The API version and kind of each version that a CRD serves. One that is malformed is reported by whoever judges by it.
fn served_kinds(crd: &Document) -> Vec<(String, String)> {
    let crd = crd.parse_parts(CRD_NAMES).unwrap_or_default();
    let (group, kind) = (crd.text(&["spec", "group"]), crd.text(&["spec", "names", "kind"]));
    let served = crd.items(&["spec", "versions"]).iter().filter(|version| version["served"] == true);
    served.map(|version| (format!("{group}/{}", version.text(&["name"])), kind.to_owned())).collect()
}

/// The newest kubelet's version, which is the server's but during an upgrade.
fn node_version(dump: &Dump) -> Option<String> {
    let kubelet =
        |node: &Document| versions::parse_version(node.parse().ok()?.text(&["status", "nodeInfo", "kubeletVersion"]));
    let newest = dump.of_kind("", "Node").filter_map(kubelet).max()?;
    Some(format!("{}.{}.{}", newest.major, newest.minor, newest.patch))
}
