//! JSON as kubectl reads it.

use serde_json::Value;

use super::Parts;
use crate::object::Limits;

pub fn parse(_text: &str, _parts: Parts, _limits: &Limits) -> Option<Value> {
    None
}
