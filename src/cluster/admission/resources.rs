//! What a container or a Pod requests and is limited to, in billionths.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::object::{Lookup, Quantity};

pub type Amounts = BTreeMap<String, i128>;

pub fn amount(value: &Value) -> Option<i128> {
    Quantity::from_value(value).map(|quantity| quantity.nanos().unwrap_or(i128::MAX))
}

pub fn amounts(owner: &Value, keys: &[&str]) -> Amounts {
    owner.entries(keys).filter_map(|(name, value)| Some((name.clone(), amount(value)?))).collect()
}

/// An amount of a resource, in binary units where it counts bytes and they fit.
pub fn shown(resource: &str, nanos: i128) -> Quantity {
    let counts_bytes = ["memory", "storage", "hugepages-"].iter().any(|word| resource.contains(word));
    Quantity::from_nanos(nanos, counts_bytes)
}

pub fn add(total: &mut Amounts, more: &Amounts) {
    for (name, amount) in more {
        let sum = total.entry(name.clone()).or_default();
        *sum = sum.saturating_add(*amount);
    }
}

/// Each with the list that it is in, and its place there.
pub fn containers(pod: &Value) -> impl Iterator<Item = (&'static str, usize, &Value)> {
    let of_list = |list| pod.items(&["spec", list]).iter().enumerate().map(move |(index, it)| (list, index, it));
    ["initContainers", "containers"].into_iter().flat_map(of_list)
}

/// The most that a Pod has of `requests` or `limits` at any time.
///
/// Init containers run one by one, each beside the sidecars that started before it. The Pod's own amounts come first.
pub fn of_pod(pod: &Value, section: &str) -> Amounts {
    let (mut running, mut peak) = (Amounts::new(), Amounts::new());
    let mut reach = |now: &Amounts| {
        for (name, amount) in now {
            let most = peak.entry(name.clone()).or_default();
            *most = (*most).max(*amount);
        }
    };
    for (list, _, container) in containers(pod) {
        let mut own = amounts(container, &["resources", section]);
        if list == "containers" || container["restartPolicy"] == "Always" {
            add(&mut running, &own);
        } else {
            add(&mut own, &running);
            reach(&own);
        }
    }
    reach(&running);
    peak.extend(amounts(pod, &["spec", "resources", section]));
    peak
}
