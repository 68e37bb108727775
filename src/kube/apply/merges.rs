//! The merges alone, with nothing that the server does after them. A deployer's own diff is made of these.

use serde_json::Value;

use super::method::Method;
use super::server::Previous;
use super::{Rejection, Request, client, server};
use crate::kube::schema::Type;

/// The three-way strategic merge of `git` into `live`. `None` where the lists cannot be merged.
pub fn strategic(live: Value, last: &Value, git: &Value, ty: &Type) -> Option<Value> {
    let mut merged = live.into();
    client::strategic::merge(&mut merged, Some(last), git, ty);
    merged.rejection.is_none().then_some(merged.object)
}

/// The three-way JSON merge patch that takes `live` to `git`.
pub fn json_patch(live: &Value, last: &Value, git: &Value) -> Value {
    client::json::patch(Some(live), Some(last), git).into()
}

/// `object` after a server-side merge, by the field managers of the request's live object.
pub fn server_side(object: Value, request: &Request) -> Result<Value, Rejection> {
    let method = Method::of(request);
    method.refusal(request).map_or_else(|| Ok(server::update(object, request, &method, Previous::Own).object), Err)
}
