//! The clusters that Argo CD knows, from its cluster Secrets.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use crate::object::secret::{decode_text, describes_a_cluster};
use crate::object::{Destination, Error, LAST_APPLIED, Lookup, Object, Result};
use crate::source::Document;

/// A cluster Secret, without its credentials.
#[derive(Clone, Debug, Default)]
pub struct ClusterSecret {
    pub name: String,
    pub server: String,
    pub project: String,
    pub labels: Map<String, Value>,
    pub annotations: Map<String, Value>,
}

impl ClusterSecret {
    /// The one that Argo CD runs in, where no Secret describes it.
    pub fn own() -> Self {
        Self { name: Destination::OWN_NAME.to_owned(), server: Destination::OWN_SERVER.to_owned(), ..Self::default() }
    }

    /// Those that `documents` define, in the order of their Secrets' names. Of two Secrets with one name, the last counts.
    pub fn all_among<'a>(documents: impl Iterator<Item = &'a Document>) -> Result<Vec<Self>> {
        let is_cluster = |document: &&Document| document.is("", "Secret") && describes_a_cluster(*document);
        let by_name: BTreeMap<_, _> = documents.filter(is_cluster).map(|secret| (secret.name(), secret)).collect();
        let with_server = |document: &Document| match Self::read(document)? {
            secret if secret.server.is_empty() => {
                Err(Error::at(document.origin(), format!("the cluster Secret {} shows no server", document.name())))
            }
            secret => Ok(secret),
        };
        by_name.into_values().map(with_server).collect()
    }

    /// A field that the Secret does not show is empty.
    pub fn read(document: &Document) -> Result<Self> {
        let secret = document.parse()?;
        let field = |key: &str| match secret.at(&["stringData", key]).and_then(Value::as_str) {
            Some(plain) => Some(plain.to_owned()),
            None => decode_text(secret.text(&["data", key])),
        };
        // The last applied manifest holds the credentials.
        let copied = |map: &str| {
            let mut entries = secret["metadata"][map].as_object().cloned().unwrap_or_default();
            entries.remove(LAST_APPLIED);
            entries
        };
        Ok(Self {
            server: field("server").unwrap_or_default(),
            name: field("name").unwrap_or_default(),
            project: field("project").unwrap_or_default(),
            labels: copied("labels"),
            annotations: copied("annotations"),
        })
    }
}
