//! Server-side apply: the server merges Git into the object, then removes what the manager alone owned and has dropped.
//!
//! The prediction forces conflicts, and `conflicts` finds what would stop an apply that does not.

mod claims;
mod conflicts;
mod inferred;
mod merge;
mod nulls;
mod owners;
mod prune;
mod topology;
mod versions;

pub use claims::claims;
pub use conflicts::conflicts;
pub use inferred::inferred_type;
pub use nulls::refused_null;
use owners::Owners;
pub use owners::Previous;
use prune::prune;
use serde_json::Value;
use versions::Versions;

use super::Request;
use super::applied::Merged;
use super::method::Method;

pub fn update(mut object: Value, request: &Request, method: &Method, previous: Previous) -> Merged {
    merge::merge(&mut object, request.git, &method.root);
    let Some(owners) = Owners::of(request, method, previous) else { return object.into() };
    if owners.other_versions.is_empty() {
        let pruned = prune(&mut object, &method.root, &owners.previous, &owners.owned);
        return Merged { pruned, ..object.into() };
    }
    Versions { request, method }.prune(object, &owners)
}
