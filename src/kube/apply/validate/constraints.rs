//! The OpenAPI constraints of a custom resource. CEL rules are not evaluated.

use std::cell::RefCell;
use std::net::Ipv6Addr;

use regex::bytes::{Regex, RegexBuilder};
use rustc_hash::FxHashMap;
use serde_json::{Map, Value};

use super::format::{Cidr, parse_ip};
use super::node::{Check, Node};
use super::rule::{Rule, max_items, one_of, unique};
use crate::kube::schema::{ListType, Scalar, Shape};
use crate::object::secret;
use crate::object::words::count;

type Schema = Map<String, Value>;

/// The constraints on this value itself. Those on what it contains are checked when the walk gets there.
pub fn check(node: Node) -> Check {
    if !node.is_present() {
        // Normalizing has dropped every other null that is not allowed, so this is an item of a list.
        return node.ensure(node.ty.nullable || node.ty.scalar() == Some(Scalar::IntOrString), "must not be null");
    }
    if matches!(&node.ty.shape, Shape::Struct(members) if members.is_resource) {
        Rule::Required(&["apiVersion", "kind"]).check(node)?;
    }
    allowed(node, &node.ty.allowed)?;
    keywords(node, &node.ty.constraints)?;
    match node.ty.list().map(|list| &list.list_type) {
        Some(ListType::Set) => unique(node.items(), &[]),
        Some(ListType::Map(keys)) => unique(node.items(), &keys.iter().map(String::as_str).collect::<Vec<_>>()),
        _ => Ok(()),
    }
}

fn keywords(node: Node, schema: &Schema) -> Check {
    schema.iter().try_for_each(|(keyword, argument)| match node.value {
        _ if matches!(keyword.as_str(), "allOf" | "anyOf" | "oneOf" | "not") => combined(node, keyword, argument),
        Value::Number(number) => on_number(node, number.as_f64().unwrap_or_default(), keyword, schema),
        Value::String(text) => on_text(node, text, keyword, argument),
        Value::Array(_) | Value::Object(_) => on_collection(node, keyword, argument),
        Value::Null | Value::Bool(_) => Ok(()),
    })
}

fn allowed(node: Node, values: &[Value]) -> Check {
    let is_same = |value: &Value| value == node.value || (value.is_number() && value.as_f64() == node.value.as_f64());
    if values.is_empty() || values.iter().any(is_same) {
        return Ok(());
    }
    match values.iter().map(Value::as_str).collect::<Option<Vec<_>>>() {
        Some(words) => one_of(node, &words),
        None => node.must_be(false, format_args!("one of {}", Value::from(values))),
    }
}

fn on_number(node: Node, number: f64, keyword: &str, schema: &Schema) -> Check {
    let Some(bound) = schema[keyword].as_f64() else { return Ok(()) };
    let excludes = |flag: &str| schema.get(flag).is_some_and(|flag| flag == true);
    let (holds, relation) = match keyword {
        "minimum" if excludes("exclusiveMinimum") => (number > bound, "above"),
        "minimum" => (number >= bound, "at least"),
        "maximum" if excludes("exclusiveMaximum") => (number < bound, "below"),
        "maximum" => (number <= bound, "at most"),
        "multipleOf" if bound > 0.0 => ((number / bound - (number / bound).round()).abs() < 1e-6, "a multiple of"),
        _ => return Ok(()),
    };
    node.must_be(holds, format_args!("{relation} {bound}"))
}

/// A custom resource may hold a credential, so its free text is never quoted.
fn on_text(node: Node, text: &str, keyword: &str, argument: &Value) -> Check {
    let length = || text.chars().count() as u64;
    let complaint = match (keyword, argument.as_u64(), argument.as_str()) {
        ("minLength", Some(least), _) if length() < least => format!("is shorter than {}", characters(least)),
        ("maxLength", Some(most), _) if length() > most => format!("is longer than {}", characters(most)),
        ("pattern", _, Some(pattern)) if matches(pattern, text) == Some(false) => format!("does not match {argument}"),
        ("format", _, Some(format)) if !has_format(text, format) => format!("is not in the format {argument}"),
        _ => return Ok(()),
    };
    Err(node.violation(complaint))
}

fn characters(number: u64) -> String {
    count(number as usize, "character")
}

fn on_collection(node: Node, keyword: &str, argument: &Value) -> Check {
    let bound = argument.as_u64().map(|bound| bound as usize);
    match (keyword, bound, node.value.is_array()) {
        ("maxItems", Some(most), true) | ("maxProperties", Some(most), false) => max_items(node, most),
        ("minItems", Some(least), true) | ("minProperties", Some(least), false) if node.count() < least => {
            Err(node.violation(format!("has {} entries, but needs at least {least}", node.count())))
        }
        ("required", _, false) => {
            let names = argument.as_array().into_iter().flatten().filter_map(Value::as_str);
            let missing = names.filter(|name| node.value.get(name).is_none()).map(|name| node.entry(name));
            missing.filter(|field| !field.is_status()).try_for_each(Node::required)
        }
        _ => Ok(()),
    }
}

fn combined(node: Node, keyword: &str, argument: &Value) -> Check {
    let branches = argument.as_array().map_or(std::slice::from_ref(argument), Vec::as_slice);
    if keyword == "allOf" {
        return branches.iter().try_for_each(|branch| subschema(node, branch));
    }
    let fitting: Vec<&Value> = branches.iter().filter(|branch| subschema(node, branch).is_ok()).collect();
    // A branch may seem to fit only because part of it cannot be checked here.
    let surely_fitting = fitting.iter().filter(|branch| is_decidable(branch)).count();
    match keyword {
        "not" => node.ensure(surely_fitting == 0, "has a form that the CRD forbids"),
        "oneOf" if surely_fitting > 1 => {
            Err(node.violation("matches several of the CRD's alternatives, but must match exactly one"))
        }
        _ => node.ensure(branches.is_empty() || !fitting.is_empty(), "matches none of the CRD's alternatives"),
    }
}

/// A schema inside `anyOf` and the like, which is not compiled into a type.
fn subschema(node: Node, schema: &Value) -> Check {
    let Some(members) = schema.as_object().filter(|_| node.is_present()) else { return Ok(()) };
    let fits_type = match schema["type"].as_str() {
        Some("integer") => node.value.is_number(),
        Some("string") => node.value.is_string(),
        _ => true,
    };
    node.ensure(fits_type, "has the wrong type")?;
    allowed(node, schema["enum"].as_array().map_or(&[], Vec::as_slice))?;
    keywords(node, members)?;
    node.items().try_for_each(|item| subschema(item, &schema["items"]))?;
    node.entries().try_for_each(|(name, field)| subschema(field, &schema["properties"][name]))
}

fn is_decidable(schema: &Value) -> bool {
    match schema {
        Value::Array(items) => items.iter().all(is_decidable),
        Value::Object(members) => members.iter().all(|(keyword, argument)| {
            !(argument.is_string() && matches!(keyword.as_str(), "format" | "pattern")) && is_decidable(argument)
        }),
        _ => true,
    }
}

/// Formats that are not listed pass.
fn has_format(text: &str, format: &str) -> bool {
    match format {
        "byte" => !text.is_empty() && secret::decode(text).is_some(),
        "date" => text.parse::<jiff::civil::Date>().is_ok(),
        "date-time" | "datetime" => text.parse::<jiff::Timestamp>().is_ok(),
        "ipv4" => parse_ip(text).is_some() && text.contains('.'),
        "ipv6" => text.parse::<Ipv6Addr>().is_ok(),
        "cidr" => Cidr::parse(text).is_some(),
        "uuid" => text.replace('-', "").len() == 32 && text.chars().all(|c| c == '-' || c.is_ascii_hexdigit()),
        _ => true,
    }
}

/// `None` where Go's regular expressions might answer otherwise.
fn matches(pattern: &str, text: &str) -> Option<bool> {
    thread_local! {
        static COMPILED: RefCell<FxHashMap<String, Option<Regex>>> = RefCell::default();
    }
    if !text.is_ascii() {
        return None;
    }
    COMPILED.with_borrow_mut(|compiled| {
        if !compiled.contains_key(pattern) {
            compiled.insert(pattern.to_owned(), compile(pattern));
        }
        Some(compiled[pattern].as_ref()?.is_match(text.as_bytes()))
    })
}

fn compile(pattern: &str) -> Option<Regex> {
    // Go reads each of these literally, where the regex crate sees a set operation, a boundary or a repetition.
    const READ_OTHERWISE: [&str; 7] = ["&&", "--", "~~", r"\<", r"\>", "{ ", ", "];
    if READ_OTHERWISE.iter().any(|piece| pattern.contains(piece)) || has_nested_class(pattern) {
        return None;
    }
    RegexBuilder::new(pattern).unicode(false).size_limit(1 << 20).build().ok()
}

/// Whether a bare `[` stands inside a character class. To Go that is only a bracket.
fn has_nested_class(pattern: &str) -> bool {
    let (mut in_class, mut characters) = (false, pattern.chars().peekable());
    while let Some(character) = characters.next() {
        match character {
            '\\' => drop(characters.next()),
            '[' if in_class && characters.peek() != Some(&':') => return true,
            '[' => in_class = true,
            ']' => in_class = false,
            _ => {}
        }
    }
    false
}
