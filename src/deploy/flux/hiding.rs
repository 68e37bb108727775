//! Keeps values that come from Secrets out of other manifests, and marks those that no file shows.
//!
//! A manifest holds a placeholder for each. Where the value is known, the real object goes with it for the comparison.

use std::sync::LazyLock;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use regex::Regex;
use serde_json::Value;

use crate::object::secret::{decode_text, is_secret};
use crate::object::{Error, Lookup, Object, Origin, Result, hidden};
use crate::source::Document;

/// What Kustomize appends to the name of a generated Secret.
static HASH_SUFFIX: LazyLock<Regex> = LazyLock::new(|| Regex::new("-[245-9bcdfghkmt]{10}$").expect("it is valid"));

/// `real` is null where `shown` hides nothing that is known.
pub fn document_of(mut shown: Value, real: Value, origin: &Origin) -> Document {
    if real.is_null() || shown == real {
        return Document::from_value(shown, origin.clone());
    }
    // Every output masks a Secret.
    if is_secret(&real.id()) {
        return Document::from_value(real, origin.clone());
    }
    align(&mut shown, &real);
    for field in ["name", "namespace"] {
        let sides = shown.at_mut(&["metadata", field]).zip(real.at(&["metadata", field]));
        sides.into_iter().for_each(|(shown, real)| shown.clone_from(real));
    }
    Document::with_hidden_values(shown, real, origin.clone())
}

/// Gives `shown` the keys of `real`. Keys are never masked, not even those of a Secret.
fn align(shown: &mut Value, real: &Value) {
    match (shown, real) {
        (Value::Object(shown), Value::Object(real)) => {
            shown.retain(|key, _| real.contains_key(key));
            for (key, real) in real {
                align(shown.entry(key).or_insert_with(|| hidden::placeholder("value").into()), real);
            }
        }
        (Value::Array(shown), Value::Array(real)) => shown.iter_mut().zip(real).for_each(|(it, real)| align(it, real)),
        _ => {}
    }
}

/// Calls `edit` on every string at or below `value`.
pub fn edit_texts(value: &mut Value, edit: &mut dyn FnMut(&mut String)) {
    match value {
        Value::String(text) => edit(text),
        Value::Array(items) => items.iter_mut().for_each(|item| edit_texts(item, edit)),
        Value::Object(fields) => fields.values_mut().for_each(|field| edit_texts(field, edit)),
        _ => {}
    }
}

/// Whether a placeholder stands where no live value can be put in its place: in the object's name, or in a key.
pub fn hides_structure(manifest: &Document) -> bool {
    fn in_keys(value: &Value) -> bool {
        match value {
            Value::Array(items) => items.iter().any(in_keys),
            Value::Object(fields) => fields.iter().any(|(key, field)| hidden::occurs_in(key) || in_keys(field)),
            _ => false,
        }
    }
    hides_identity(manifest) || manifest.parse().is_ok_and(|object| in_keys(&object))
}

pub fn hides_identity(manifest: &Document) -> bool {
    hidden::occurs_in(manifest.name()) || hidden::occurs_in(manifest.namespace())
}

/// A Secret may hold whole files that SOPS encrypted, which Flux decrypts before or after the build.
pub fn hide_encrypted_files(object: &mut Value) -> Result<()> {
    let (id, is_hashed) = (object.id(), HASH_SUFFIX.is_match(object.name()));
    let data = object.at_mut(&["data"]).and_then(Value::as_object_mut).filter(|_| is_secret(&id));
    let Some(data) = data else { return Ok(()) };
    let is_encrypted =
        |value: &Value| decode_text(value.text(&[])).is_some_and(|text| text.contains("ENC[AES256_GCM,"));
    if is_hashed && data.values().any(is_encrypted) {
        return Err(Error::new(format!(
            "the name of {id} depends on an encrypted file; disableNameSuffixHash makes it known"
        )));
    }
    if data.contains_key("sops_mac") {
        data.retain(|key, _| !key.starts_with("sops_"));
    }
    for (key, value) in data.iter_mut().filter(|(_, value)| is_encrypted(value)) {
        *value = STANDARD.encode(hidden::placeholder(key)).into();
    }
    Ok(())
}
