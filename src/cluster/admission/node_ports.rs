//! A node port belongs to one Service in the whole cluster.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::request::Request;
use super::review::{Check, Refusal};
use super::timeline::View;
use crate::kube::apply::{Reason, RejectedBy, Rejection};
use crate::object::{FieldPath, Lookup, Object, ResourceId};

/// The Services that hold each port at some moment. They are read only if a write asks for a port by its number.
#[derive(Default)]
pub struct NodePorts(OnceLock<FxHashMap<i64, Vec<ResourceId>>>);

impl NodePorts {
    pub fn check(&self, view: View, request: &Request) -> Check {
        if !request.is("", "Service") {
            return Ok(());
        }
        let own: Vec<_> = ports(&request.old).map(|(port, _)| port).collect();
        for (port, path) in ports(&request.object).filter(|(port, _)| !own.contains(port)) {
            let others = self.holders(view).get(&port).into_iter().flatten().filter(|id| **id != request.id);
            let now = others.filter_map(|id| Some((id, view.get("", "Service", &id.namespace, &id.name)?)));
            for (id, holder) in now {
                if ports(view.value(holder)).any(|(held, _)| held == port) {
                    let complaint = format!("is {port}, which {id} ({}) already has", holder.origin);
                    let rejection = Rejection::new(Reason::Invalid, path, &complaint).by(RejectedBy::Server);
                    return Err(Refusal { rejection, causes: holder.change.into_iter().collect(), is_invalid: true });
                }
            }
        }
        Ok(())
    }

    fn holders(&self, view: View) -> &FxHashMap<i64, Vec<ResourceId>> {
        self.0.get_or_init(|| {
            let mut holders: FxHashMap<_, Vec<_>> = FxHashMap::default();
            for service in view.timeline.versions("", "Service", None).map(|service| view.timeline.parse(service)) {
                ports(&service).for_each(|(port, _)| holders.entry(port).or_default().push(service.id()));
            }
            holders
        })
    }
}

fn ports(service: &Value) -> impl Iterator<Item = (i64, FieldPath)> {
    let listed = service.items(&["spec", "ports"]).iter().enumerate().filter_map(|(index, port)| {
        Some((port["nodePort"].as_i64()?, FieldPath::of(&["spec", "ports"]).index(index).field("nodePort")))
    });
    let keys = ["spec", "healthCheckNodePort"];
    let health_check = service.at(&keys).and_then(Value::as_i64).map(|port| (port, FieldPath::of(&keys)));
    listed.chain(health_check).filter(|(port, _)| *port != 0)
}
