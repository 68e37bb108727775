//! The header of a snapshot, as it is stored.

use std::sync::Arc;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::placeholder::{KEY_VARIABLE, Placeholders};
use super::{Concealment, Coverage, Key, Server, Snapshot};
use crate::object::{Error, Origin, Result, typed};

/// The key of the header in the `List`. It comes first in the file.
pub const HEADER_KEY: &str = "driftcheckSnapshot";

/// Format 2 adds `server`. A snapshot without it is still written as 1, which older releases read.
const VERSION: u64 = 2;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Header {
    version: u64,
    captured_at: Timestamp,
    objects: usize,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    kinds: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    namespaces: Vec<String>,
    secrets: Secrets,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    key_fingerprint: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    redacted: Vec<String>,
    /// Credentials in URLs, or Secrets inside other objects, were concealed too.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    embedded: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    server: Option<Arc<Server>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Secrets {
    Drop,
    Hmac,
}

pub fn header(
    captured_at: Timestamp,
    objects: usize,
    coverage: &Coverage,
    concealment: &Concealment,
    embedded: bool,
    server: Option<Arc<Server>>,
) -> Value {
    let (secrets, key_fingerprint) = match &concealment.placeholders {
        Some(Placeholders::Digests(key)) => (Secrets::Hmac, key.fingerprint()),
        _ => (Secrets::Drop, String::new()),
    };
    serde_json::json!(Header {
        version: if server.is_some() { VERSION } else { 1 },
        captured_at: Timestamp::from_second(captured_at.as_second()).unwrap_or(captured_at),
        objects,
        kinds: coverage.kinds.iter().map(ToString::to_string).collect(),
        namespaces: coverage.namespaces.clone(),
        secrets,
        key_fingerprint,
        redacted: concealment.redactions.iter().map(ToString::to_string).collect(),
        embedded,
        server,
    })
}

pub fn read_header(header: &Value, origin: &Origin) -> Result<Snapshot> {
    if let Some(version) = header["version"].as_u64().filter(|&version| version > VERSION) {
        return Err(Error::new(format!(
            "the snapshot has the newer format {version}, and this driftcheck reads format {VERSION}; upgrade driftcheck"
        )));
    }
    let damaged = |error: Error| error.within("the snapshot's header is damaged");
    let header: Header = typed(header).map_err(damaged)?;
    let placeholders = match header.secrets {
        Secrets::Drop => Some(Placeholders::Constant),
        Secrets::Hmac => key_with(&header.key_fingerprint)?.map(Placeholders::Digests),
    };
    let kinds = header.kinds.iter().map(|kind| kind.parse()).collect::<Result<_>>().map_err(damaged)?;
    let redactions = header.redacted.iter().map(|rule| rule.parse()).collect::<Result<_>>().map_err(damaged)?;
    Ok(Snapshot {
        origin: origin.clone(),
        captured_at: header.captured_at,
        coverage: Coverage { kinds, namespaces: header.namespaces },
        server: header.server,
        objects: header.objects,
        concealment: Arc::new(Concealment { placeholders, redactions, has_embedded: header.embedded }),
    })
}

/// Having no key is no error yet: health needs none.
fn key_with(fingerprint: &str) -> Result<Option<Key>> {
    match Key::from_environment() {
        Some(key) if key.fingerprint() != fingerprint => {
            Err(Error::new(format!("the snapshot was made with a different key than the one in {KEY_VARIABLE}")))
        }
        key => Ok(key),
    }
}

/// Refuses a snapshot that lacks its closing line, before a parser stumbles over whatever the cut left.
pub fn check_whole(text: &str) -> Result<()> {
    let is_snapshot = text.trim_start_matches(['{', '"']).starts_with(HEADER_KEY);
    if is_snapshot
        && !["\nkind: List", "\"List\""]
            .iter()
            .any(|end| memchr::memmem::rfind(text.as_bytes(), end.as_bytes()).is_some())
    {
        return Err(Error::new("the snapshot is cut off: it does not end with its kind, List"));
    }
    Ok(())
}
