//! What charts are told of their cluster: the command line's word, else what its dump shows.

use std::collections::BTreeSet;

use super::DesiredRequest;
use crate::cluster::Dump;
use crate::generate::Capabilities;
use crate::kube::schema::Registry;
use crate::lang::{Parts, versions};
use crate::object::{CRD_GROUP, CRD_KIND, Lookup};
use crate::source::Document;

const VERSION_NAMES: Parts = Parts::AllBut(&[("schema", Parts::Nothing)]);
const CRD_NAMES: Parts = Parts::Only(&[("spec", Parts::AllBut(&[("versions", VERSION_NAMES)]))]);

pub fn of_cluster(dump: Option<&Dump>, request: &DesiredRequest) -> Capabilities {
    let crds = dump.into_iter().flat_map(|dump| dump.of_kind(CRD_GROUP, CRD_KIND));
    let custom: Vec<_> = crds.flat_map(served_kinds).collect();
    let knows_extensions = !custom.is_empty() || !request.api_versions.is_empty();

    let built_in = Registry::built_in_kinds().iter().map(|kind| (kind.api_version.clone(), kind.kind.clone()));
    let kinds = built_in.filter(|(api_version, _)| is_stable(api_version)).chain(custom);
    let spelt_both_ways = kinds.flat_map(|(api_version, kind)| [format!("{api_version}/{kind}"), api_version]);
    let api_versions: BTreeSet<_> = spelt_both_ways.chain(request.api_versions.iter().cloned()).collect();
    Capabilities {
        kube_version: request.kube_version.clone().or_else(|| node_version(dump?)),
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
