//! Who is behind a field manager. The server records only a name, by default that of the program.

use crate::kube::fieldset::{Entry, Operation, Ownership};
use crate::object::LAST_APPLIED;

pub const ARGO_CD: &str = "argocd-controller";
pub const KUBECTL_CLIENT_SIDE: &str = "kubectl-client-side-apply";
pub const KUBECTL_SERVER_SIDE: &str = "kubectl";

const DEPLOY_TOOLS: &[&str] = &[
    ARGO_CD,
    "argocd-application-controller",
    "before-first-apply",
    "HashiCorp",
    "helm",
    "helm-controller",
    "kapp",
    "kustomize-controller",
    "Terraform",
];

/// kubectl's commands that send a whole manifest.
const KUBECTL_MANIFESTS: &[&str] = &[KUBECTL_CLIENT_SIDE, "kubectl-create", "kubectl-last-applied"];

/// Beside kubectl: terminals, dashboards and browsers.
const EDITORS: &[&str] =
    &["argocd-server", "curl", "dashboard", "GoogleCloudConsole", "headlamp", "k9s", "Mozilla", "node-fetch", "oc"];

/// Parts of the names that controllers go by, in lower case.
const CONTROLLER_WORDS: &[&str] = &[
    "admission",
    "agent",
    "autoscaler",
    "controller",
    "crossplane",
    "go-http-client",
    "injector",
    "istio",
    "k3s",
    "karpenter",
    "keda",
    "kube-",
    "kubelet",
    "kyverno",
    "manager",
    "operator",
    "pilot-discovery",
    "provider",
    "provisioner",
    "rancher",
    "reloader",
    "scheduler",
    "webhook",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Actor {
    /// A person changing single fields.
    Editor,
    /// A person or script sending a whole manifest with kubectl.
    Kubectl,
    DeployTool,
    Controller,
    Unknown,
}

impl Actor {
    pub fn of(entry: &Entry, ownership: &Ownership) -> Self {
        let name = entry.manager;
        if DEPLOY_TOOLS.contains(&name) {
            Self::DeployTool
        } else if KUBECTL_MANIFESTS.contains(&name) || (name == KUBECTL_SERVER_SIDE && entry.is(Operation::Apply)) {
            Self::Kubectl
        } else if name.starts_with("kubectl") || EDITORS.contains(&name) {
            Self::Editor
        } else if is_controller(name, ownership) {
            Self::Controller
        } else {
            Self::Unknown
        }
    }
}

/// By its name, or because it writes what only controllers write.
fn is_controller(name: &str, ownership: &Ownership) -> bool {
    let lower_case = name.to_lowercase();
    let reconciles = |entry: &Entry| entry.has(&["status"]) || entry.has(&["metadata", "ownerReferences"]);
    CONTROLLER_WORDS.iter().any(|word| lower_case.contains(word))
        || ownership.entries().iter().any(|entry| entry.manager == name && reconciles(entry))
}

/// Whether this is the entry of a client-side apply, under whatever name.
pub fn is_client_side_apply(entry: &Entry) -> bool {
    entry.is(Operation::Update) && entry.has(&["metadata", "annotations", LAST_APPLIED])
}
