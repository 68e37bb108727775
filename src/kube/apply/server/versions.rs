//! Pruning when the owners wrote in different API versions, each of which has its own names for the fields.

use serde_json::Value;

use super::owners::Owners;
use super::{claims, prune};
use crate::kube::apply::Request;
use crate::kube::apply::applied::Merged;
use crate::kube::apply::method::Method;
use crate::kube::normalize::convert;
use crate::kube::schema::Type;
use crate::object::Object;

pub struct Versions<'a, 'r, 'm> {
    pub request: &'a Request<'r>,
    pub method: &'a Method<'m>,
}

impl Versions<'_, '_, '_> {
    /// A field stays if an owner in another version, or a default of the conversion, brings it back on a round trip.
    pub fn prune(&self, merged: Value, owners: &Owners) -> Merged {
        // The server forgets what was owned in a version that is gone.
        let Some(root) = self.root(owners.previous_version) else { return merged.into() };
        let mut object = self.convert(merged.clone(), owners.previous_version);
        let mut trial = object.clone();
        prune(&mut trial, root, &owners.previous, &owners.owned);
        for (version, root) in owners.other_versions.iter().filter_map(|version| Some((version, self.root(version)?))) {
            let (left, whole) = (self.convert(trial, version), self.convert(merged.clone(), version));
            let mut kept = claims(&left, root);
            kept.absorb(owners.owned.clone());
            trial = whole.clone();
            prune(&mut trial, root, &claims(&whole, root), &kept);
        }
        let survivors = self.convert(trial, owners.previous_version);
        let pruned = prune(&mut object, root, &owners.previous, &claims(&survivors, root));
        Merged { pruned, ..self.convert(object, self.request.git.api_version()).into() }
    }

    fn root(&self, api_version: &str) -> Option<&Type> {
        match self.request.registry.nearest(api_version, self.request.git.kind()) {
            Some(schema) => Some(schema.root()),
            None => (!self.method.has_schema()).then_some(&self.method.root),
        }
    }

    fn convert(&self, object: Value, api_version: &str) -> Value {
        convert(object, api_version, self.request.registry).object
    }
}
