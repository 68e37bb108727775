//! What each deployer calls its settings, for the messages that all deployers share.

use crate::kube::apply::FORCE_HINT;

/// A hint continues a sentence, and is empty where the deployer has no such setting.
pub struct Wording {
    /// What makes it delete an object and create it again.
    pub force: &'static str,
    /// What makes it replace an object.
    pub replace: &'static str,
    /// What makes it always delete an object and create it again.
    pub force_and_replace: &'static str,
    /// What makes it send live's values in the fields that are ignored.
    pub respect: &'static str,
    /// What is left of an object that was deleted for an update which is then refused.
    pub after_failed_force: &'static str,
    /// Why a sync ends although an object is not Healthy.
    pub not_awaited: &'static str,
    pub force_hint: &'static str,
    pub namespace_hint: &'static str,
    pub crd_hint: &'static str,
    /// Why it is no use that the deployer counts on a missing CRD.
    pub late_crd_hint: &'static str,
    pub respect_hint: &'static str,
}

/// Also for a folder, whose manifests may hold Argo CD's sync options.
const ARGO_CD: Wording = Wording {
    force: "Force=true",
    replace: "Replace=true",
    force_and_replace: "Replace=true and Force=true",
    respect: "RespectIgnoreDifferences=true",
    after_failed_force: "only its last-applied manifest is put back",
    not_awaited: "the last wave is not waited for",
    force_hint: FORCE_HINT,
    namespace_hint: ", or the sync option CreateNamespace=true",
    crd_hint: ", or the sync option SkipDryRunOnMissingResource=true",
    late_crd_hint: "; skipping the dry run does not help",
    respect_hint: " or add the sync option RespectIgnoreDifferences=true",
};

pub const HELM: Wording = Wording {
    force: "a reinstall",
    replace: "--force-replace",
    force_and_replace: "the release is installed anew",
    respect: "the ignore rule",
    after_failed_force: "it is then gone",
    not_awaited: "nothing waits for it",
    force_hint: "",
    namespace_hint: ", or install with --create-namespace",
    crd_hint: "",
    late_crd_hint: "",
    respect_hint: "",
};

pub const HELM_RELEASE: Wording =
    Wording { replace: "spec.upgrade.force", namespace_hint: ", or set spec.install.createNamespace", ..HELM };

pub const KUSTOMIZATION: Wording = Wording {
    force: "force",
    respect: "spec.ignore",
    force_hint: ", as the annotation kustomize.toolkit.fluxcd.io/force: enabled does",
    namespace_hint: "",
    ..HELM
};

impl Default for &Wording {
    fn default() -> Self {
        &ARGO_CD
    }
}
