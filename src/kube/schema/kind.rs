//! One kind in one API version.

use super::{Type, TypeRef};

#[derive(Clone, Debug)]
pub struct KindSchema {
    pub api_version: String,
    pub kind: String,
    /// The resource's name in URLs, such as `deployments`.
    pub plural: String,
    pub namespaced: bool,
    /// `status` is a subresource, so applying a manifest never writes it.
    pub has_status: bool,
    /// False for a version that its CRD lists and does not serve.
    pub served: bool,
    /// A CRD defines it.
    pub custom: bool,
    /// Its CRD has a webhook convert between versions, so they may differ in more than `apiVersion`.
    pub converted_by_webhook: bool,
    pub(super) root: TypeRef,
}

impl KindSchema {
    pub fn root(&self) -> &Type {
        &self.root
    }
}
