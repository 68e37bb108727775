//! Removes the values that the server would fill in by itself.
//!
//! It has no list of defaults. A value goes when normalizing the struct without it gives the same struct.

use serde_json::Value;

use crate::kube::normalize::defaults;
use crate::kube::normalize::defaults::Rule;
use crate::kube::normalize::edit::set;
use crate::kube::normalize::walk::Walk;
use crate::kube::schema::{Field, Shape, Type};
use crate::object::Lookup;

/// Defaults that say what the object is for, so that a reader would miss them.
const SPELLED_OUT: [(&str, &str); 3] = [
    ("autoscaling/v1/HorizontalPodAutoscalerSpec", "targetCPUUtilizationPercentage"),
    ("autoscaling/v2/HorizontalPodAutoscalerSpec", "metrics"),
    ("networking/v1/NetworkPolicySpec", "podSelector"),
];

/// Strips a normalized `value`, sparing its fields named in `spared`.
pub fn strip(value: &mut Value, ty: &Type, walk: Walk, spared: &[&str]) {
    if let Some(rule) = defaults::rule(ty.name) {
        return strip_by_trial(value, ty, walk, &rule, spared);
    }
    strip_children(value, ty, walk);
    for name in fixed_defaults(value, ty, walk) {
        value.remove_at(&[name]);
    }
}

fn strip_children(value: &mut Value, ty: &Type, walk: Walk) {
    match (value, &ty.shape) {
        (Value::Array(items), Shape::List(list)) => {
            items.iter_mut().for_each(|item| strip(item, &list.item, walk, &[]))
        }
        (Value::Object(map), Shape::Struct(_) | Shape::Map(_)) => {
            map.iter_mut().for_each(|(key, child)| strip(child, ty.child(key).unwrap_or(Type::any()), walk, &[]));
        }
        _ => {}
    }
}

/// Under a rule, one default can depend on another being absent, so each removal is tried, until none succeeds.
fn strip_by_trial(value: &mut Value, ty: &Type, walk: Walk, rule: &Rule, spared: &[&str]) {
    let whole = value.clone();
    let wanted = normalized(whole.clone(), ty, walk);
    strip_children(value, ty, walk);
    if normalized(value.clone(), ty, walk) != wanted {
        // The rule gives a child other defaults than the child's own type does.
        *value = whole;
    }
    loop {
        let fixed = fixed_defaults(value, ty, walk).into_iter().map(|name| vec![name]);
        let mut progressed = false;
        for keys in rule.fills().map(|keys| keys as Vec<&str>).chain(fixed).filter(|keys| !spared.contains(&keys[0])) {
            let Some(removed) = value.remove_at(&keys) else { continue };
            if normalized(value.clone(), ty, walk) == wanted {
                progressed = true;
            } else {
                set(value, &keys, removed);
            }
        }
        if !progressed {
            return;
        }
    }
}

/// The optional fields that hold what the server would put there.
fn fixed_defaults<'a>(value: &Value, ty: &'a Type, walk: Walk) -> Vec<&'a str> {
    let is_optional = |field: &&Field| !field.required && !SPELLED_OUT.contains(&(ty.name, &field.name));
    let holds_default = |field: &&Field| {
        let Some((own, default)) = value.get(&field.name).zip(Walk::filling(field)) else { return false };
        // A stripped value has no keys beyond those of the default that it stands for.
        let default = normalized(default, &field.ty, walk);
        own.entries(&[]).all(|(key, _)| default.get(key).is_some())
            && normalized(own.clone(), &field.ty, walk) == default
    };
    ty.fields().iter().filter(is_optional).filter(holds_default).map(|field| field.name.as_str()).collect()
}

fn normalized(mut value: Value, ty: &Type, walk: Walk) -> Value {
    walk.value(&mut value, ty);
    value
}
