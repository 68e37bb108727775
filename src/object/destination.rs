//! The cluster and the namespace that manifests are sent to.

use std::fmt;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Destination {
    pub server: String,
    pub name: String,
    pub namespace: String,
}

impl Destination {
    /// The name and the URL of the cluster that Argo CD itself runs in.
    pub const OWN_NAME: &str = "in-cluster";
    pub const OWN_SERVER: &str = "https://kubernetes.default.svc";

    /// The cluster as the Application names it.
    pub fn cluster(&self) -> &str {
        if self.name.is_empty() { &self.server } else { &self.name }
    }
}

impl fmt::Display for Destination {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.cluster())
    }
}
