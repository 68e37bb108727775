//! Defaults of volumes and their claims.

use serde_json::Value;

use crate::kube::normalize::edit::{set, set_default};
use crate::object::Lookup;

/// These are a PersistentVolume's and not its spec's, which a VolumeAttachment also holds.
pub fn volume(volume: &mut Value) {
    let policy = ["spec", "persistentVolumeReclaimPolicy"];
    if volume.at(&policy).is_none_or(|policy| policy == "") {
        set(volume, &policy, "Retain");
    }
    set_default(volume, &["spec", "volumeMode"], "Filesystem");
}

/// A stored claim has its source in both `dataSource` and `dataSourceRef`, unless it is in another namespace.
pub fn claim(claim: &mut Value) {
    let Some(spec) = claim.get_mut("spec") else { return };
    match (spec.at(&["dataSource"]).cloned(), spec.at(&["dataSourceRef"]).cloned()) {
        (Some(source), None) if is_claim_or_snapshot(&source) => set(spec, &["dataSourceRef"], source),
        (Some(_), None) => drop(spec.remove_at(&["dataSource"])),
        (None, Some(mut source)) if source.text(&["namespace"]).is_empty() => {
            source.remove_at(&["namespace"]);
            set(spec, &["dataSource"], source);
        }
        _ => {}
    }
}

/// The older field takes only these two, and the server ignores anything else in it.
fn is_claim_or_snapshot(source: &Value) -> bool {
    let kind = (source.text(&["apiGroup"]), source.text(&["kind"]));
    matches!(kind, ("", "PersistentVolumeClaim") | ("snapshot.storage.k8s.io", "VolumeSnapshot"))
}

/// Even a StatefulSet's claim templates say what they are.
pub fn claim_type(claim: &mut Value) {
    set(claim, &["apiVersion"], "v1");
    set(claim, &["kind"], "PersistentVolumeClaim");
}
