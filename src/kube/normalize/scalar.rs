//! The one spelling that the server gives a quantity, a time or a byte string.

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::{GeneralPurpose, GeneralPurposeConfig};
use jiff::Timestamp;
use serde_json::Value;

use crate::kube::schema::Scalar;
use crate::object::Quantity;

/// Go wants the padding, and does not mind stray bits in the last character.
const BASE64: GeneralPurpose =
    GeneralPurpose::new(&STANDARD, GeneralPurposeConfig::new().with_decode_allow_trailing_bits(true));

/// A value that is not a valid `kind` stays as it is.
pub fn canonicalize(value: &mut Value, kind: Scalar) {
    let canonical = match kind {
        Scalar::Quantity => Quantity::from_value(value).map(|quantity| quantity.to_string()),
        Scalar::Time => time(value, "%Y-%m-%dT%H:%M:%SZ"),
        Scalar::MicroTime => time(value, "%Y-%m-%dT%H:%M:%S%.6fZ"),
        Scalar::Bytes => value.as_str().and_then(decode_bytes).map(|bytes| encode_bytes(&bytes)),
        _ => None,
    };
    if let Some(text) = canonical {
        *value = text.into();
    }
}

/// A CRD's `maximum: 9223372036854775807` is stored as a float, and comes back as `9223372036854776000`.
pub fn round_to_float(value: &mut Value) {
    if let Some(number) = value.as_f64().and_then(|float| float.to_string().parse().ok()) {
        *value = Value::Number(number);
    }
}

/// When the server applies a patch, a number too large for its field wraps around.
pub fn wrap_to_int32(value: &mut Value) {
    if let Some(number) = value.as_i64() {
        *value = (number as i32).into();
    }
}

pub fn round_to_milli(value: &mut Value) {
    if let Some(quantity) = Quantity::from_value(value) {
        *value = quantity.rounded_to_milli().to_string().into();
    }
}

pub fn encode_bytes(bytes: &[u8]) -> String {
    BASE64.encode(bytes)
}

/// Base64 as the server reads it, which skips line breaks.
pub fn decode_bytes(text: &str) -> Option<Vec<u8>> {
    BASE64.decode(text).or_else(|_| BASE64.decode(text.replace(['\r', '\n'], ""))).ok()
}

fn time(value: &Value, format: &str) -> Option<String> {
    Some(value.as_str()?.parse::<Timestamp>().ok()?.strftime(format).to_string())
}
