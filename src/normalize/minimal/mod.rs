//! A dumped object as the short manifest that one would commit.

use serde_json::Value;

use crate::schema::Registry;

pub fn minimal(_object: &mut Value, _registry: &Registry) {}
