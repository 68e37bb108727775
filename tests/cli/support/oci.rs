//! OCI artifacts, as `oras cp --to-oci-layout` leaves them.

use serde_json::json;
use sha2::{Digest, Sha256};

use super::Scratch;

impl Scratch {
    /// `config` and the first of each of `layers` are media types. Returns the digest of the manifest.
    pub fn oci_layout(&self, folder: &str, config: &str, layers: &[(&str, &[u8])]) -> String {
        let blob = |content: &[u8]| {
            let name = hex::encode(Sha256::digest(content));
            self.write(&format!("{folder}/blobs/sha256/{name}"), content);
            format!("sha256:{name}")
        };
        let layers: Vec<_> =
            layers.iter().map(|(kind, layer)| json!({"mediaType": kind, "digest": blob(layer)})).collect();
        let digest = blob(json!({"config": {"mediaType": config}, "layers": layers}).to_string().as_bytes());
        self.write(&format!("{folder}/index.json"), json!({"manifests": [{"digest": digest}]}).to_string());
        digest
    }
}
