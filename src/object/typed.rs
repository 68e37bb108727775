//! A typed view of settings, with an error that names the field.

use serde::Deserialize;
use serde_json::Value;

use super::{Error, Result};

/// Reads `value` as a `T`. The error may quote a value, so this is not for Secrets.
pub fn typed<'a, T: Deserialize<'a>>(value: &'a Value) -> Result<T> {
    serde_path_to_error::deserialize(value).map_err(|error| match error.path().to_string().as_str() {
        "." => Error::new(error.inner().to_string()),
        path => Error::new(format!("{path}: {}", error.inner())),
    })
}
