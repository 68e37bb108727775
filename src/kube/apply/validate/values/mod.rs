//! Invalid values: a walk over the object that holds each struct to the rules of its type.

mod admission;
mod autoscaling;
mod batch;
mod config;
mod containers;
mod definitions;
mod devices;
mod flow_control;
mod metadata;
mod network;
mod pods;
mod rbac;
mod resources;
mod scheduling;
mod services;
mod storage;
mod volumes;
mod workloads;

use std::sync::LazyLock;

pub use metadata::MAX_ANNOTATION_BYTES;
use rustc_hash::FxHashMap;
use serde_json::Value;
pub use storage::BESIDE_THE_SOURCE;

use super::node::{Check, Node, Violation};
use super::rule::{Rule, Rules, one_of};
use super::{Reason, Rejection, constraints};
use crate::kube::schema::{KindSchema, Shape};

/// Rules by the name of a built-in type.
type Table = &'static [(&'static str, Rules)];

const TABLES: &[Table] = &[
    admission::RULES,
    autoscaling::RULES,
    batch::RULES,
    config::RULES,
    containers::RULES,
    definitions::RULES,
    devices::RULES,
    flow_control::RULES,
    metadata::RULES,
    network::RULES,
    pods::RULES,
    rbac::RULES,
    resources::RULES,
    scheduling::RULES,
    services::RULES,
    storage::RULES,
    volumes::RULES,
    workloads::RULES,
];

static RULES: LazyLock<FxHashMap<&str, Rules>> = LazyLock::new(|| TABLES.iter().copied().flatten().copied().collect());

/// The first violation of `new` that `old` does not have too.
pub fn rejection(new: Node, old: Option<Node>, schema: Option<&KindSchema>) -> Option<Rejection> {
    let rejections = |root: Node| {
        let mut walk = Walk { updating: old.is_some(), violations: Vec::new() };
        walk.object(root, schema);
        walk.violations.iter().map(|violation| violation.reject(Reason::Invalid, root)).collect::<Vec<_>>()
    };
    let found = rejections(new);
    let tolerated = old.filter(|_| !found.is_empty()).map(rejections).unwrap_or_default();
    if tolerated.len() >= Walk::MAX_FAULTS {
        return None;
    }
    found.into_iter().find(|rejection| tolerated.iter().all(|known| known.message != rejection.message))
}

struct Walk {
    updating: bool,
    violations: Vec<Violation>,
}

impl Walk {
    /// Finding a violation's path costs a walk, so only so many are looked at.
    const MAX_FAULTS: usize = 32;

    fn note(&mut self, check: Check) {
        self.violations.extend(check.err().filter(|_| self.violations.len() < Self::MAX_FAULTS));
    }

    fn object(&mut self, root: Node, schema: Option<&KindSchema>) {
        self.note(metadata::name(root, schema));
        self.note(metadata::finalizers(root));
        for rule in metadata::OF_EVERY_OBJECT {
            self.note(rule.check(root.get("metadata")));
        }
        match schema {
            Some(schema) if schema.custom => self.custom(root),
            Some(_) => self.built_in(root),
            None => {}
        }
    }

    fn custom(&mut self, node: Node) {
        // The type of `metadata` is built in, and its schema only documents it.
        if !node.ty.name.is_empty() || matches!(node.ty.shape, Shape::Any) {
            return;
        }
        self.note(constraints::check(node));
        node.items().for_each(|item| self.custom(item));
        for (_, field) in node.entries().filter(|(_, field)| !field.is_status()) {
            self.custom(field);
        }
    }

    fn built_in(&mut self, node: Node) {
        match node.ty.shape {
            Shape::Scalar(_) => self.note(documented_value(node)),
            Shape::List(_) => node.items().for_each(|item| self.built_in(item)),
            Shape::Struct(_) if node.is_present() => self.structure(node),
            _ => {}
        }
    }

    fn structure(&mut self, node: Node) {
        let rules = RULES.get(node.ty.name).copied().unwrap_or_default();
        for (name, field) in node.entries() {
            if !(field.is_status() || rules.iter().any(|rule| self.excuses(rule, name))) {
                self.built_in(field);
            }
        }
        for rule in rules {
            self.note(rule.check(node));
        }
    }

    fn excuses(&self, rule: &Rule, name: &str) -> bool {
        match *rule {
            Rule::Unchecked(field) => field == name,
            Rule::UncheckedOnUpdate(field) => self.updating && field == name,
            _ => false,
        }
    }
}

/// Holds a string to the values that OpenAPI lists for it.
fn documented_value(node: Node) -> Check {
    if node.ty.allowed.is_empty() || !node.is_present() || node.ty.allowed.contains(node.value) {
        return Ok(());
    }
    one_of(node, &node.ty.allowed.iter().filter_map(Value::as_str).collect::<Vec<_>>())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kube::schema::{Type, built_in_type};

    fn field_type<'a>(ty: &'a Type, path: &str) -> &'a Type {
        let step = |ty: &'a Type, name| ty.child(name).unwrap_or_else(|| panic!("{} has no field {name}", ty.name));
        path.split('.').fold(ty, step)
    }

    fn assert_fields_exist(ty: &Type, rules: Rules) {
        use Rule::*;
        let item_type = |field| Some(field_type(ty, field)).map(|inner| inner.item().unwrap_or(inner)).unwrap();
        for rule in rules {
            let (owner, fields, nested): (&Type, &[&str], Rules) = match rule {
                Required(all) | Forbidden(all) | ExactlyOne(all) | AtMostOne(all) | AtLeastOne(all) => (ty, all, &[]),
                Filled(one) | Labels(one) | Unchecked(one) | UncheckedOnUpdate(one) => (ty, &[one], &[]),
                Text(one, _) | Needs(one, _) | Keys(one, _) | OneOf(one, _) => (ty, &[one], &[]),
                Between(one, ..) | AtLeast(one, _) | MaxItems(one, _) => (ty, &[one], &[]),
                Ordered(low, high) => (ty, &[low, high], &[]),
                Unique(list, keys) => (item_type(list), keys, &[]),
                In(field, rules) => (item_type(field), &[], rules),
                When(one, _, rules) | Unless(one, _, rules) | With(one, rules) | Without(one, rules) => {
                    (ty, &[one], rules)
                }
                All(rules) => (ty, &[], rules),
                Custom(_) => continue,
            };
            for field in fields {
                field_type(owner, field);
            }
            assert_fields_exist(owner, nested);
        }
    }

    /// A rule on a misspelt type or field would never fire, and no object could show it.
    #[test]
    fn rules_name_real_types_and_fields() {
        assert_eq!(RULES.len(), TABLES.iter().map(|table| table.len()).sum::<usize>(), "a type is listed twice");
        for (name, rules) in RULES.iter() {
            assert_fields_exist(built_in_type(name).unwrap_or_else(|| panic!("no type {name}")), rules);
        }
    }
}
