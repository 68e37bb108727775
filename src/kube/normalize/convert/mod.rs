//! An object in another version of its API.

mod annotation;
pub(super) mod autoscaler;

use serde_json::Value;

use super::edit::set;
use super::schema_of;
use crate::kube::schema::Registry;
use crate::object::{Lookup, Object};

pub struct Converted {
    pub object: Value,
    /// False where only `apiVersion` was changed, and the versions may differ in more.
    pub exact: bool,
}

/// `object` as the server would show it in `api_version`. Where fields have to move, `status` is left behind.
pub fn convert(mut object: Value, api_version: &str, registry: &Registry) -> Converted {
    if object.api_version() == api_version {
        return Converted { object, exact: true };
    }
    let exact = match (schema_of(&object, registry), registry.nearest(api_version, object.kind())) {
        (Some(from), Some(to)) if from.custom => !to.converted_by_webhook,
        (Some(from), Some(to)) => match (from.api_version.as_str(), to.api_version.as_str()) {
            (autoscaler::V1, autoscaler::V2) => reshape(&mut object, autoscaler::to_v2),
            (autoscaler::V2, autoscaler::V1) => reshape(&mut object, autoscaler::to_v1),
            (from, to) => from == to,
        },
        _ => false,
    };
    set(&mut object, &["apiVersion"], api_version);
    Converted { object, exact }
}

fn reshape(object: &mut Value, conversion: fn(&mut Value)) -> bool {
    object.remove_at(&["status"]);
    conversion(object);
    true
}
