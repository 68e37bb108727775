//! What the server cannot decode: unknown fields, wrong types, and list items that it cannot tell apart.
//!
//! No message here quotes a value, since any of them may be a Secret's.

use jiff::Timestamp;
use rustc_hash::FxHashSet;
use serde_json::Value;

use super::node::{Check, Node, Violation};
use super::values::MAX_ANNOTATION_BYTES;
use super::{Options, Reason, Rejection};
use crate::kube::schema::{KindSchema, ListType, Scalar, Shape, Type};
use crate::object::words::{byte_size, closest};
use crate::object::{FieldPath, LAST_APPLIED, Lookup, Object, secret};

pub fn rejection(git: &Value, schema: &KindSchema, options: Options) -> Option<Rejection> {
    let root = Node::root(git, schema.root());
    let checks_width = !schema.custom && !options.server_side && options.live.is_none();
    let mut decoder = Decoder { options, checks_width, violations: Vec::new() };
    decoder.visit(root, Type::any());
    let live = options.live.filter(|live| live.api_version() == git.api_version());
    decoder.violations.iter().map(|(reason, violation)| violation.reject(*reason, root)).find(|rejection| {
        // A cluster that is newer than the tables, or than the CRD at hand, shows it by what it has stored.
        let stored = live.and_then(|live| rejection.path.find(live));
        match rejection.reason {
            Reason::UnknownField => stored.is_none(),
            _ if options.server_side => true,
            _ if schema.custom && schema.has_status && rejection.path.starts_with(&["status"]) => false,
            _ => stored != rejection.path.find(git),
        }
    })
}

/// Client-side apply keeps a copy of the manifest in an annotation, and annotations have a size limit.
pub fn too_long(git: &Value, options: Options) -> Option<Rejection> {
    if options.server_side || options.replace {
        return None;
    }
    let annotations = git.entries(&["metadata", "annotations"]).filter(|(key, _)| *key != LAST_APPLIED);
    let others: usize = annotations.map(|(key, value)| key.len() + value.as_str().map_or(0, str::len)).sum();
    let copy =
        json_length(git).saturating_sub(git.at(&["metadata", "annotations", LAST_APPLIED]).map_or(0, json_length));
    (others + copy > MAX_ANNOTATION_BYTES).then(|| {
        let complaint = format!(
            "would exceed {}, since client-side apply keeps a copy of the manifest there; \
             use the sync option ServerSideApply=true",
            byte_size(MAX_ANNOTATION_BYTES as u64)
        );
        Rejection::new(Reason::Invalid, FieldPath::of(&["metadata", "annotations"]), &complaint)
    })
}

/// The length of the JSON that Go writes, which spells `<`, `>` and `&` as escapes.
fn json_length(value: &Value) -> usize {
    let width = |byte: u8| match byte {
        b'"' | b'\\' | b'\n' | b'\r' | b'\t' | 0x08 | 0x0c => 2,
        b'<' | b'>' | b'&' | ..b' ' => 6,
        _ => 1,
    };
    let quoted = |text: &str| 2 + text.bytes().map(width).sum::<usize>();
    match value {
        Value::String(text) => quoted(text),
        Value::Array(items) => 1 + items.iter().map(|item| json_length(item) + 1).sum::<usize>().max(1),
        Value::Object(map) => 1 + map.iter().map(|(key, v)| quoted(key) + json_length(v) + 2).sum::<usize>().max(1),
        scalar => scalar.to_string().len(),
    }
}

struct Decoder<'a> {
    options: Options<'a>,
    /// Only a built-in object that is sent whole has its 32-bit numbers checked. In a patch they wrap around.
    checks_width: bool,
    violations: Vec<(Reason, Violation)>,
}

impl Decoder<'_> {
    /// Finding a violation's path costs a walk, so only so many are looked at.
    const MAX_FAULTS: usize = 32;

    /// `outer` is the struct that holds the node.
    fn visit(&mut self, node: Node, outer: &Type) {
        if !node.is_present() || matches!(node.ty.shape, Shape::Any) || self.violations.len() >= Self::MAX_FAULTS {
            return;
        }
        if let Err(violation) = self.check(node) {
            return self.violations.push((Reason::Invalid, violation));
        }
        node.items().for_each(|item| self.visit(item, outer));
        for (name, child) in node.entries() {
            if node.ty.child(name).is_some() {
                self.visit(child, node.ty);
            } else if self.refuses_unknown(node.ty, name, child) && self.violations.len() < Self::MAX_FAULTS {
                let violation = child.violation(format!("is not a known field{}", hint(name, node.ty, outer)));
                self.violations.push((Reason::UnknownField, violation));
            }
        }
    }

    fn check(&self, node: Node) -> Check {
        check_type(node)?;
        if self.checks_width && node.ty.scalar() == Some(Scalar::Int32) {
            node.ensure(node.int().is_none_or(|number| i32::try_from(number).is_ok()), "does not fit in 32 bits")?;
        }
        check_scaling_policies(node)?;
        self.check_item_keys(node)
    }

    fn refuses_unknown(&self, owner: &Type, name: &str, field: Node) -> bool {
        // Server-side apply cannot merge such a field, whatever the options say, unless its struct declares none.
        if self.options.server_side {
            return !owner.fields().is_empty();
        }
        // kubectl's patch reads a null as a deletion, and a key such as `$patch` as an instruction.
        let is_directive = name.starts_with('$') && self.options.live.is_some();
        field.is_present() && !is_directive && !self.options.drop_unknown_fields
    }

    fn check_item_keys(&self, list: Node) -> Check {
        let keys: &[String] = match list.ty.list().map(|list| &list.list_type) {
            Some(ListType::Map(keys)) if self.options.server_side => keys,
            Some(ListType::Set) if self.options.server_side => &[],
            _ => return Ok(()),
        };
        let mut seen = FxHashSet::default();
        for item in list.items().filter(|item| keys.is_empty() || item.value.is_object()) {
            let identity = item_identity(item, keys);
            let what = || if keys.is_empty() { "value".to_owned() } else { keys.join(" and ") };
            if identity.iter().all(Option::is_none) {
                return Err(
                    item.violation(format!("has no {}, which server-side apply needs to identify the item", what()))
                );
            }
            if !seen.insert(identity) {
                let complaint = format!("has the same {} as an earlier item, which server-side apply refuses", what());
                return Err(item.violation(complaint));
            }
        }
        Ok(())
    }
}

fn item_identity<'a>(item: Node<'a>, keys: &[String]) -> Vec<Option<&'a Value>> {
    if keys.is_empty() {
        return vec![Some(item.value)];
    }
    keys.iter().map(|key| item.value.get(key).or_else(|| item.ty.field(key)?.declared_default.as_ref())).collect()
}

/// A field is either misspelt, or indented one level too far or too little.
fn hint(name: &str, ty: &Type, outer: &Type) -> String {
    let holds_it = |inner: &Type| inner.item().unwrap_or(inner).field(name).is_some();
    if let Some(near) = closest(name, ty.fields().iter().map(|field| field.name.as_str())) {
        format!("; did you mean {near:?}?")
    } else if outer.field(name).is_some() {
        "; did you mean to put it one level up?".to_owned()
    } else if let Some(field) = ty.fields().iter().find(|field| field.name != "status" && holds_it(&field.ty)) {
        format!("; did you mean to put it under {:?}?", field.name)
    } else {
        String::new()
    }
}

fn check_type(node: Node) -> Check {
    let value = node.value;
    let (fits, expected) = match node.ty.shape {
        Shape::Any => return Ok(()),
        Shape::Struct(_) | Shape::Map(_) => (value.is_object(), "a map"),
        Shape::List(_) => (value.is_array(), "a list"),
        Shape::Scalar(Scalar::Boolean) => (value.is_boolean(), "true or false"),
        Shape::Scalar(Scalar::Number) => (value.is_number(), "a number"),
        Shape::Scalar(Scalar::Int32 | Scalar::Int64) => (is_whole(value), "a whole number"),
        Shape::Scalar(Scalar::IntOrString) => (value.is_string() || is_whole(value), "a whole number or a string"),
        Shape::Scalar(Scalar::Quantity) => (value.is_string() || value.is_number(), "a quantity"),
        Shape::Scalar(Scalar::String | Scalar::Time | Scalar::MicroTime | Scalar::Bytes) => {
            (value.is_string(), "a string")
        }
    };
    if fits {
        return check_form(node);
    }
    let wants_quotes = node.ty.scalar() == Some(Scalar::String) && (value.is_number() || value.is_boolean());
    let advice = if wants_quotes { "; put it in quotes" } else { "" };
    Err(node.violation(format!("is {}, but must be {expected}{advice}", type_name(value))))
}

fn check_form(node: Node) -> Check {
    match node.ty.scalar() {
        Some(Scalar::Quantity) => node.ensure(node.quantity().is_some(), "is not a quantity such as 500m or 2Gi"),
        Some(Scalar::Time | Scalar::MicroTime) => {
            node.ensure(node.text().parse::<Timestamp>().is_ok(), "is not a time such as 2026-01-02T15:04:05Z")
        }
        Some(Scalar::Bytes) => node.ensure(secret::decode(node.text()).is_some(), "is not valid base64"),
        _ => Ok(()),
    }
}

/// Normalizing would give an empty list the default policies, and so hide that the server refuses it.
fn check_scaling_policies(node: Node) -> Check {
    let is_policies = node.ty.item().is_some_and(|item| item.name == "autoscaling/v2/HPAScalingPolicy");
    node.ensure(!is_policies || node.is_set(), "must not be empty")
}

fn is_whole(value: &Value) -> bool {
    value.as_f64().is_some_and(|number| number.fract() == 0.0)
}

fn type_name(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "a boolean",
        Value::Number(_) if is_whole(value) => "a number",
        Value::Number(_) => "a fraction",
        Value::String(_) => "a string",
        Value::Array(_) => "a list",
        Value::Object(_) => "a map",
    }
}
