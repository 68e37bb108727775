//! Where a Secret keeps what must not be shown or stored.

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::{GeneralPurpose, GeneralPurposeConfig};
use base64::prelude::BASE64_STANDARD;
use serde_json::Value;

use super::{LAST_APPLIED, Lookup, Object, ResourceId, object_at};

/// All that a Secret may show. Anything else is private, so that a misspelt `stringdata` leaks nothing.
pub const PUBLIC_FIELDS: [&str; 5] = ["apiVersion", "kind", "metadata", "type", "immutable"];

/// Annotations in which tools keep a copy of the object or of its token.
pub const COPIES: [&str; 5] = [
    LAST_APPLIED,
    "kapp.k14s.io/original",
    "openshift.io/token-secret.value",
    "objectset.rio.cattle.io/applied",
    "banzaicloud.com/last-applied",
];

/// Whether an annotation has the keys of a manifest, as the copies do that tools keep under names of their own.
pub fn may_be_a_copy(text: &str) -> bool {
    let keys = text.match_indices("data").chain(text.match_indices("stringData"));
    // A tracking id such as `user-data:/Secret:shop/token` is one word.
    text.contains(['{', '\n'])
        && keys.map(|(at, key)| &text[at + key.len()..]).any(|rest| rest.starts_with([':', '"', '\\', '=']))
}

/// How the name of each of Helm's records starts. One holds all manifests and values of a release.
pub const HELM_RECORD: &str = "sh.helm.release.";

/// Groups of custom resources have a dot, so a mistyped `core/v1` still counts.
pub fn is_secret(id: &ResourceId) -> bool {
    id.kind.eq_ignore_ascii_case("Secret") && !id.group.contains('.')
}

/// Whether a Secret is labelled as the one that tells Argo CD of a cluster.
pub fn describes_a_cluster(secret: &impl Object) -> bool {
    secret.label("argocd.argoproj.io/secret-type") == Some("cluster")
}

/// A value of `data` as the server decodes it: line breaks and stray trailing bits do not count.
pub fn decode(base64: &str) -> Option<Vec<u8>> {
    const LENIENT: GeneralPurpose =
        GeneralPurpose::new(&STANDARD, GeneralPurposeConfig::new().with_decode_allow_trailing_bits(true));
    LENIENT.decode(base64.replace(['\n', '\r'], "")).ok()
}

/// As [`decode`], for a value that is text.
pub fn decode_text(base64: &str) -> Option<String> {
    String::from_utf8(decode(base64)?).ok()
}

/// Moves the `stringData` of a Secret into its `data`, as the server does.
pub fn fold_string_data(object: &mut Value) {
    if object.is("", "Secret")
        && let Some(Value::Object(plain)) = object.remove_at(&["stringData"])
        && let Some(data) = object_at(object, &["data"])
    {
        let encoded = |value: Value| value.as_str().map_or(value.clone(), |text| BASE64_STANDARD.encode(text).into());
        data.extend(plain.into_iter().map(|(key, value)| (key, encoded(value))));
    }
}
