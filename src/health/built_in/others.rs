//! The kinds whose health is one field: Services, Ingresses, volume claims, APIServices and Workflows.

use serde_json::Value;

use super::fields::LoadBalancerIngress;
use super::{Verdict, conditions, explanation, field};
use crate::health::Status::{Degraded, Healthy, Progressing, Unknown};
use crate::object::Result;

pub fn service(object: &Value) -> Result<Verdict> {
    let load_balancer = ingress(object)?;
    let needs_one = field::<String>(object, &["spec", "type"])? == "LoadBalancer";
    Ok(if needs_one { load_balancer } else { (Healthy, "it needs no load balancer".to_owned()) })
}

pub fn ingress(object: &Value) -> Result<Verdict> {
    let addresses: Vec<LoadBalancerIngress> = field(object, &["status", "loadBalancer", "ingress"])?;
    Ok(match addresses.first().map(|first| first.hostname.as_ref().or(first.ip.as_ref())) {
        None => (Progressing, "no load balancer has given it an address yet".to_owned()),
        Some(None) => (Healthy, "it has a load balancer".to_owned()),
        Some(Some(address)) => (Healthy, format!("its load balancer is at {address}")),
    })
}

pub fn volume_claim(object: &Value) -> Result<Verdict> {
    Ok(match field::<String>(object, &["status", "phase"])?.as_str() {
        "Bound" => (Healthy, "the claim is bound".to_owned()),
        "Pending" => (Progressing, "no volume is bound to the claim yet".to_owned()),
        "Lost" => (Degraded, "the claim has lost its volume".to_owned()),
        "" => (Unknown, "the claim has no phase".to_owned()),
        other => (Unknown, format!("the claim's phase is {other}")),
    })
}

pub fn api_service(object: &Value) -> Result<Verdict> {
    Ok(match conditions(object)?.iter().find(|condition| condition.type_ == "Available") {
        None => (Progressing, "its availability has not been checked yet".to_owned()),
        Some(found) => (
            if found.status == "True" { Healthy } else { Progressing },
            explanation(found.message.as_deref(), found.reason.as_deref(), &format!("Available is {}", found.status)),
        ),
    })
}

pub fn workflow(object: &Value) -> Result<Verdict> {
    let (phase, message): (String, String) =
        (field(object, &["status", "phase"])?, field(object, &["status", "message"])?);
    let status = match phase.as_str() {
        "" | "Pending" | "Running" => Progressing,
        "Succeeded" => Healthy,
        "Failed" | "Error" => Degraded,
        _ => Unknown,
    };
    Ok((status, explanation(Some(&message), Some(&phase), "the Workflow has not started")))
}
