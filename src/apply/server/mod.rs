//! Server-side apply: the server merges Git into the object, then removes what the manager alone owned and has dropped.
//!
//! Conflicts are forced, as Argo CD forces them.

mod claims;
mod inferred;
mod merge;
mod nulls;
mod owners;
mod prune;
mod topology;

use serde_json::Value;

pub use claims::claims;
pub use inferred::inferred_type;
pub use nulls::refused_null;
pub use owners::Previous;

use super::Request;
use super::method::Method;
use super::outcome::Merged;
use crate::normalize::convert;
use crate::object::Object;
use owners::Owners;

pub fn update(mut object: Value, request: &Request, method: &Method, previous: Previous) -> Merged {
    let Request { git, registry, .. } = *request;
    merge::merge(&mut object, git, &method.root);
    let Some(Owners { previous, previous_version, owned }) = Owners::of(request, method, previous) else {
        return object.into();
    };
    if previous_version == git.api_version() {
        let pruned = prune::prune(&mut object, &method.root, &previous, &owned);
        return Merged { pruned, ..object.into() };
    }
    // A set names fields as its own version does.
    let previous_root = match registry.nearest(previous_version, git.kind()) {
        Some(schema) => schema.root(),
        None if registry.versions(git.group(), git.kind()).is_empty() => &method.root,
        // The server forgets what was owned in a version that is gone.
        None => return object.into(),
    };
    let mut earlier = convert(object, previous_version, registry).object;
    // A field stays if Git, or a default of the conversion, brings it back on a round trip through Git's version.
    let mut trial = earlier.clone();
    prune::prune(&mut trial, previous_root, &previous, &owned);
    let mut trial = convert(trial, git.api_version(), registry).object;
    merge::merge(&mut trial, git, &method.root);
    let survivors = convert(trial, previous_version, registry).object;
    let pruned = prune::prune(&mut earlier, previous_root, &previous, &claims(&survivors, previous_root));
    Merged { pruned, ..convert(earlier, git.api_version(), registry).object.into() }
}
