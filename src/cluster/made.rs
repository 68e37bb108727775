//! The objects that a cluster makes by itself, which no manifest and no person stands behind.

use super::Dump;
use crate::lang::Parts;
use crate::object::secret::HELM_RECORD;
use crate::object::{Lookup, Object, ResourceId, split_api_version};
use crate::source::Document;

/// Kinds in which the cluster keeps its own records.
const RECORDS: [(&str, &str); 17] = [
    ("", "ComponentStatus"),
    ("", "Event"),
    ("", "Node"),
    ("apps", "ControllerRevision"),
    ("certificates.k8s.io", "CertificateSigningRequest"),
    ("cilium.io", "CiliumEndpoint"),
    ("cilium.io", "CiliumIdentity"),
    ("coordination.k8s.io", "Lease"),
    ("events.k8s.io", "Event"),
    ("metrics.k8s.io", "NodeMetrics"),
    ("metrics.k8s.io", "PodMetrics"),
    ("networking.k8s.io", "IPAddress"),
    ("resource.k8s.io", "ResourceSlice"),
    ("storage.k8s.io", "CSINode"),
    ("storage.k8s.io", "CSIStorageCapacity"),
    ("storage.k8s.io", "VolumeAttachment"),
    ("wgpolicyk8s.io", "PolicyReport"),
];

/// Labels and annotations that the control plane puts on what it makes.
const MARKS: [&str; 7] = [
    "apf.kubernetes.io/autoupdate-spec",
    "control-plane.alpha.kubernetes.io/leader",
    "endpoints.kubernetes.io/managed-by",
    "endpointslice.kubernetes.io/skip-mirror",
    "kube-aggregator.kubernetes.io/automanaged",
    "kubernetes.io/bootstrapping",
    "pv.kubernetes.io/provisioned-by",
];

const PUBLISHED_CONFIG_MAPS: [&str; 3] = ["istio-ca-root-cert", "kube-root-ca.crt", "openshift-service-ca.crt"];
pub const FIRST_NAMESPACES: [&str; 4] = ["default", "kube-node-lease", "kube-public", "kube-system"];

/// Whether the object is one of the cluster's records, or one of Helm's.
pub fn is_record(live: &Document) -> bool {
    RECORDS.contains(&(live.group(), live.kind())) || is_helm_release(live)
}

pub fn is_helm_release(live: &Document) -> bool {
    (live.is("", "Secret") || live.is("", "ConfigMap"))
        && (live.name().starts_with(HELM_RECORD) || live.label("owner") == Some("helm"))
}

impl Dump {
    /// Whether a fresh cluster, given the other objects, would make this one though nothing owns it.
    pub fn is_made_by_cluster(&self, live: &Document) -> bool {
        let (namespace, name) = (live.namespace(), live.name());
        let is_known = match (live.group(), live.kind()) {
            ("", "ConfigMap") => PUBLISHED_CONFIG_MAPS.contains(&name),
            ("", "Endpoints") => self.selects_pods(&ResourceId::new("", "Service", namespace, name)),
            ("", "Namespace") => FIRST_NAMESPACES.contains(&name),
            ("", "PersistentVolumeClaim") => self.is_from_claim_template(live),
            ("", "Secret") => is_generated_token(live),
            ("", "Service") | ("discovery.k8s.io", "EndpointSlice") => (namespace, name) == ("default", "kubernetes"),
            ("", "ServiceAccount") => {
                name == "default" || (namespace == "kube-system" && name.ends_with("-controller"))
            }
            ("networking.k8s.io", "ServiceCIDR") => name == "kubernetes",
            ("scheduling.k8s.io", "PriorityClass") => name.starts_with("system-"),
            _ => false,
        };
        is_known || is_record(live) || MARKS.iter().any(|key| live.label(key).or(live.annotation(key)).is_some())
    }

    /// The first owner of `live` that is in the dump.
    pub fn owner_of(&self, live: &Document) -> Option<&Document> {
        live.owners().iter().find_map(|owner| {
            let group = split_api_version(&owner.api_version).0;
            let find = |namespace| self.get(&ResourceId::new(group, &owner.kind, namespace, &owner.name));
            // A Deployment names its ReplicaSets after itself, so it stands in for one that was not dumped.
            let deployment = || {
                let name = owner.name.strip_suffix(live.label("pod-template-hash")?)?.strip_suffix('-')?;
                self.get(&ResourceId::new("apps", "Deployment", live.namespace(), name))
            };
            find(live.namespace()).or_else(|| find("")).or_else(deployment)
        })
    }

    fn selects_pods(&self, service: &ResourceId) -> bool {
        const SELECTOR: Parts = Parts::Only(&[("spec", Parts::Only(&[("selector", Parts::All)]))]);
        let service = self.get(service).and_then(|service| service.parse_parts(SELECTOR).ok());
        service.is_some_and(|service| service.at(&["spec", "selector"]).is_some())
    }

    /// A StatefulSet names its claims `TEMPLATE-SET-ORDINAL`, and by default does not own them.
    fn is_from_claim_template(&self, claim: &Document) -> bool {
        const TEMPLATES: Parts = Parts::Only(&[("spec", Parts::Only(&[("volumeClaimTemplates", Parts::All)]))]);
        let numbered = claim.name().rsplit_once('-').filter(|(_, ordinal)| ordinal.parse::<u32>().is_ok());
        let Some((stem, _)) = numbered else { return false };
        stem.match_indices('-').any(|(at, _)| {
            let set = self.get(&ResourceId::new("apps", "StatefulSet", claim.namespace(), &stem[at + 1..]));
            set.and_then(|set| set.parse_parts(TEMPLATES).ok()).is_some_and(|set| {
                set.items(&["spec", "volumeClaimTemplates"]).iter().any(|template| template.name() == &stem[..at])
            })
        })
    }
}

/// Until Kubernetes 1.24 every ServiceAccount got a Secret named `ACCOUNT-token-XXXXX`.
fn is_generated_token(secret: &Document) -> bool {
    let suffix = |account: &str| secret.name().strip_prefix(account)?.strip_prefix("-token-");
    secret.annotation("kubernetes.io/service-account.name").and_then(suffix).is_some_and(|suffix| suffix.len() == 5)
}
