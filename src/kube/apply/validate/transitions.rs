//! Updates that are invalid as they stand, but that have a gentler way out than recreating the object.

use rustc_hash::FxHashSet;

use super::node::{Check, Node};
use super::{Reason, Rejection};

pub fn rejection(new: Node, old: Node) -> Option<Rejection> {
    let check = match new.ty.name {
        "apiextensions/v1/CustomResourceDefinition" => keeps_stored_versions(new, old),
        "core/v1/Service" => keeps_second_family(new.get("spec"), old.get("spec")),
        _ => Ok(()),
    };
    check.err().map(|violation| violation.reject(Reason::Invalid, new))
}

fn keeps_stored_versions(new: Node, old: Node) -> Check {
    let versions = new.get("spec.versions");
    let listed: FxHashSet<&str> = versions.items().map(|version| version.get("name").text()).collect();
    match old.get("status.storedVersions").items().find(|name| !listed.contains(name.text())) {
        Some(dropped) => Err(versions.violation(format!(
            "lacks {}, in which objects are stored; migrate them and remove it from status.storedVersions first",
            dropped.quoted()
        ))),
        None => Ok(()),
    }
}

fn keeps_second_family(new: Node, old: Node) -> Check {
    let shrinks = |list| old.get(list).count() == 2 && new.get(list).count() == 1;
    let policy = new.get("ipFamilyPolicy");
    let holds = policy.is("SingleStack") || !(shrinks("ipFamilies") || shrinks("clusterIPs"));
    policy.must_be(holds, "\"SingleStack\" to give up the second IP family")
}
