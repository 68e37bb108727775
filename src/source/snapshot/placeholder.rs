//! What stands in for a value that a snapshot does not hold.

use std::{env, fmt};

use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;

pub const KEY_VARIABLE: &str = "DRIFTCHECK_SNAPSHOT_KEY";

/// With or without a digest after it, this is valid base64, and so fits the fields that hold bytes.
const MARK: &str = "REDACTED";

const DIGEST_BYTES: usize = 16;

#[derive(Clone)]
pub struct Key {
    mac: Hmac<Sha256>,
    length: usize,
}

impl Key {
    pub const VARIABLE: &str = KEY_VARIABLE;

    /// White space around the key, such as the line end of a file that it came from, is no part of it.
    pub fn from_environment() -> Option<Self> {
        let variable = env::var_os(KEY_VARIABLE)?;
        let bytes = Some(variable.as_encoded_bytes().trim_ascii()).filter(|bytes| !bytes.is_empty())?;
        Some(Self { mac: Hmac::new_from_slice(bytes).ok()?, length: bytes.len() })
    }

    pub fn is_short(&self) -> bool {
        self.length < DIGEST_BYTES
    }

    pub fn fingerprint(&self) -> String {
        self.digest("", b"the key itself")
    }

    fn digest(&self, context: &str, value: &[u8]) -> String {
        let mac = self.mac.clone().chain_update((context.len() as u64).to_be_bytes()).chain_update(context);
        hex::encode(&mac.chain_update(value).finalize().into_bytes()[..DIGEST_BYTES])
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Key")
    }
}

#[derive(Clone, Debug)]
pub enum Placeholders {
    /// All values look alike, and so compare as equal.
    Constant,
    Digests(Key),
}

impl Placeholders {
    /// `field` enters the digest, so that one value under two keys does not show as the same.
    pub fn text(&self, field: &str, value: &[u8]) -> String {
        match self {
            Self::Constant => MARK.to_owned(),
            Self::Digests(key) => format!("{MARK}{}", key.digest(field, value)),
        }
    }

    /// A JSON object, since the server accepts nothing else for a registry's credentials.
    pub fn secret_value(&self, key: &str, value: &[u8]) -> String {
        format!(r#"{{"value":"{}"}}"#, self.text(key, value))
    }

    /// Never zero, which the server would leave out, and valid as a port.
    pub fn number(&self, field: &str, value: &str) -> u16 {
        let Self::Digests(key) = self else { return 1 };
        u16::from_str_radix(&key.digest(field, value.as_bytes())[..4], 16).unwrap_or_default().max(1)
    }
}

pub fn is_placeholder(value: &[u8]) -> bool {
    let text = value.strip_prefix(br#"{"value":""#).and_then(|rest| rest.strip_suffix(br#""}"#)).unwrap_or(value);
    text.strip_prefix(MARK.as_bytes()).is_some_and(|digest| {
        digest.is_empty() || digest.len() == 2 * DIGEST_BYTES && digest.iter().all(u8::is_ascii_hexdigit)
    })
}
