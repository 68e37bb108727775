//! JSON, YAML, base64 and hashes.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::Value as Json;
use sha1::Sha1;
use sha2::{Digest, Sha256, Sha512};

use super::{Arguments, Entry};
use crate::lang::template::value::Value;
use crate::lang::yaml;
use crate::object::{Error, Origin, Result};

pub const FUNCTIONS: &[Entry] = &[
    ("toJson", 1..=1, |a| Ok(safe_for_html(&a.values[0].to_json().to_string()).into())),
    ("toPrettyJson", 1..=1, |a| Ok(safe_for_html(&format!("{:#}", a.values[0].to_json())).into())),
    ("toRawJson", 1..=1, |a| Ok(a.values[0].to_json().to_string().into())),
    ("fromJson", 1..=1, |a| Ok(Value::from_json(&serde_json::from_str(a.text(0)?).unwrap_or_default()))),
    ("toYaml", 1..=1, |a| Ok(to_yaml(&a.values[0]))),
    ("fromYaml", 1..=1, |a| from_yaml(a, Json::is_object, Value::map([]))),
    ("fromYamlArray", 1..=1, |a| from_yaml(a, Json::is_array, Value::list::<Value>([]))),
    ("b64enc", 1..=1, |a| Ok(STANDARD.encode(a.text(0)?).into())),
    ("b64dec", 1..=1, from_base64),
    ("sha1sum", 1..=1, |a| Ok(hex::encode(Sha1::digest(a.text(0)?)).into())),
    ("sha256sum", 1..=1, |a| Ok(hex::encode(Sha256::digest(a.text(0)?)).into())),
    ("sha512sum", 1..=1, |a| Ok(hex::encode(Sha512::digest(a.text(0)?)).into())),
    ("adler32sum", 1..=1, |a| Ok(adler32(a.text(0)?).to_string().into())),
];

/// Go's JSON escapes these.
pub fn safe_for_html(json: &str) -> String {
    json.replace('<', r"\u003c").replace('>', r"\u003e").replace('&', r"\u0026")
}

fn to_yaml(value: &Value) -> Value {
    let text = yaml::to_string(&value.to_json());
    text.strip_suffix('\n').unwrap_or(&text).into()
}

fn from_yaml(arguments: &Arguments, fits: fn(&Json) -> bool, empty: Value) -> Result<Value> {
    let parsed = yaml::parse_value(arguments.text(0)?, &Origin::file("its text"), &arguments.budget.limits);
    let parsed = parsed.map_err(|error| Error::new(error.to_string()))?;
    arguments.budget.spend_on(&parsed)?;
    match parsed {
        Json::Null => Ok(empty),
        parsed if fits(&parsed) => Ok(Value::from_json(&parsed)),
        _ => Err(Error::new(format!("the text holds no {}", empty.kind()))),
    }
}

fn from_base64(arguments: &Arguments) -> Result<Value> {
    let bytes = STANDARD.decode(arguments.text(0)?).map_err(|_| Error::new("the text is not base64"))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned().into())
}

fn adler32(text: &str) -> u32 {
    const MODULUS: u32 = 65521;
    let add = |(low, high): (u32, u32), byte: u8| {
        let low = (low + u32::from(byte)) % MODULUS;
        (low, (high + low) % MODULUS)
    };
    let (low, high) = text.bytes().fold((1, 0), add);
    high << 16 | low
}
