//! An ApplicationSet into the Applications that its controller would create.

mod cluster;

use std::sync::Arc;

pub use cluster::Cluster;
use serde_json::Value;

use crate::object::{Error, Limits, Result};
use crate::source::tree::Tree;

/// What generators look at.
pub trait Surroundings {
    fn repository(&self, url: &str, revision: &str) -> Result<Arc<Tree>>;

    /// `is_selective` says that the generator has a selector, and so can make nothing of an empty list.
    fn clusters(&self, is_selective: bool) -> Result<Vec<Cluster>>;
}

/// An Application stands for about a hundred objects.
pub fn max_applications(limits: &Limits) -> usize {
    (limits.objects / 100).max(limits.objects.min(100))
}

pub fn generate(_set: &Value, _surroundings: &dyn Surroundings, _limits: &Limits) -> Result<Vec<Value>> {
    Err(Error::new("ApplicationSets are not expanded yet"))
}
