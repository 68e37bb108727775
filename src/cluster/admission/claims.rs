//! A claim can grow only if its StorageClass allows that.

use serde_json::Value;

use super::request::{Operation, Request};
use super::resources::amount;
use super::review::{Check, Refusal, Review};
use super::timeline::Found;
use crate::kube::apply::RejectedBy;
use crate::object::{FieldPath, Lookup, Object};

const SIZE: &[&str] = &["spec", "resources", "requests", "storage"];

pub fn class_of(claim: &Value) -> &str {
    claim.annotation("volume.beta.kubernetes.io/storage-class").unwrap_or(claim.text(&["spec", "storageClassName"]))
}

pub fn check_growth(review: &mut Review, request: &Request) -> Check {
    let size = |claim: &Value| claim.at(SIZE).and_then(amount);
    let is_update = request.is("", "PersistentVolumeClaim") && request.operation == Operation::Update;
    if !is_update || size(&request.object) <= size(&request.old) {
        return Ok(());
    }
    let refusal = |by, why: String| Refusal::new(by, format!("the claim cannot grow: {why}")).at(FieldPath::of(SIZE));
    let name = class_of(&request.old);
    match review.view.find("storage.k8s.io", "StorageClass", "", name) {
        _ if name.is_empty() => Err(refusal(RejectedBy::Server, "it has no StorageClass".to_owned())),
        Found::Present(class) if review.view.value(class)["allowVolumeExpansion"] == true => Ok(()),
        Found::Present(class) => {
            Err(refusal(RejectedBy::Server, format!("{class} lacks allowVolumeExpansion: true"))
                .caused_by(class.change))
        }
        Found::Absent(pruned) => {
            Err(refusal(RejectedBy::MissingObject, format!("its StorageClass {name} does not exist")).caused_by(pruned))
        }
        Found::NotCovered => {
            review
                .notes
                .unchecked
                .push(format!("whether the StorageClass {name} lets a claim grow: the dump lacks it"));
            Ok(())
        }
    }
}
