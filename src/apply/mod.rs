//! The prediction: what the server would store if Git were applied to the live object.

mod request;
mod validate;

use serde::Serialize;

pub use request::{Ineffective, Migration, Mode, Prediction, Request, Unmanaged};
pub use validate::{Reason, Rejection};

use crate::normalize::{normalize, strip_server_fields};
use crate::object::{FieldPath, Lookup};

pub fn predict(request: &Request) -> Prediction {
    let stored = |mut object: serde_json::Value| {
        strip_server_fields(&mut object);
        object.remove_at(&["status"]);
        normalize(&mut object, request.registry);
        object
    };
    let live = request.live.cloned().map(stored);
    let mut merged = live.clone().unwrap_or_default();
    json_patch::merge(&mut merged, request.git);
    let (unmanaged, ineffective, warnings) = Default::default();
    Prediction {
        live,
        predicted: stored(merged),
        server_side: false,
        rejection: None,
        unmanaged,
        ineffective,
        warnings,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Cause {
    Git,
    Drift,
    Admission,
    Unknown,
}

pub struct Blame<'a>(&'a Prediction);

impl<'a> Blame<'a> {
    pub fn new(_request: &Request<'a>, prediction: &'a Prediction) -> Self {
        Self(prediction)
    }

    pub fn of(&self, _path: &FieldPath) -> (Cause, Option<String>) {
        (Cause::Unknown, None)
    }
}
