//! The OpenAPI schema of a value, which decides its CEL type, how its fields are spelt, and how its lists compare.

use std::borrow::Cow;

use serde_json::{Map, Value};

use super::functions::{parse_duration, parse_timestamp};
use super::lower::Node;
use super::{EvalResult, Stop, Val};
use crate::object::{Lookup, secret};

const ESCAPES: [(&str, &str); 4] = [("__underscores__", "__"), ("__dot__", "."), ("__dash__", "-"), ("__slash__", "/")];

#[derive(Clone, Copy)]
pub struct Schema<'a>(Option<&'a Value>);

impl<'a> Schema<'a> {
    /// A value with no schema is read as the JSON that it is.
    pub const NONE: Self = Self(None);

    pub fn new(schema: &'a Value) -> Self {
        Self(Some(schema))
    }

    fn keyword(self, name: &str) -> Option<&'a Value> {
        self.0?.get(name)
    }

    pub(super) fn is_double(self) -> bool {
        self.keyword("type").is_some_and(|ty| ty == "number")
    }

    pub fn item(self) -> Self {
        Self(self.keyword("items"))
    }

    /// The schema of the value under `key`, as the object spells it.
    pub fn entry(self, key: &str) -> Self {
        Self(self.keyword("properties").and_then(|all| all.get(key)).or_else(|| self.keyword("additionalProperties")))
    }

    /// Whether the order of this list's items means nothing.
    pub fn is_unordered(self) -> bool {
        self.keyword("x-kubernetes-list-type").is_some_and(|ty| ty == "set" || ty == "map")
    }

    /// The fields that tell this list's items apart, if it has such.
    pub fn item_keys(self) -> &'a [Value] {
        self.0.map_or(&[], |schema| schema.items(&["x-kubernetes-list-map-keys"]))
    }

    pub(super) fn select(self, map: &'a Map<String, Value>, name: &str) -> Option<(&'a Value, Self)> {
        if self.keyword("properties").is_none() {
            return map.get(name).map(|value| (value, self.entry(name)));
        }
        let name = unescape(name);
        map.get(&*name).filter(|value| !value.is_null()).map(|value| (value, self.entry(&name)))
    }

    pub(super) fn text(self, text: &'a str) -> EvalResult<'a> {
        let unread = || Stop::Unknown("a time, a duration or bytes in an unusual spelling".to_owned());
        match self.keyword("format").and_then(Value::as_str) {
            Some("duration") => parse_duration(text).map(Val::Duration).ok_or_else(unread),
            Some("date-time") => parse_timestamp(text).map(Val::Timestamp).ok_or_else(unread),
            Some("date") => parse_timestamp(&format!("{text}T00:00:00Z")).map(Val::Timestamp).ok_or_else(unread),
            Some("byte") => secret::decode(text).map(|bytes| Val::Bytes(bytes.into())).ok_or_else(unread),
            _ => Ok(text.into()),
        }
    }
}

/// A field's name from its spelling in CEL: `x__dash__y` is `x-y`, and `__namespace__` is `namespace`.
fn unescape(name: &str) -> Cow<'_, str> {
    if !name.contains("__") {
        return name.into();
    }
    let is_keyword = |word: &&str| word.bytes().all(|byte| byte.is_ascii_lowercase());
    let keyword = name.strip_prefix("__").and_then(|rest| rest.strip_suffix("__")).filter(is_keyword);
    if let Some(keyword) = keyword.filter(|_| ESCAPES.iter().all(|(escape, _)| *escape != name)) {
        return keyword.into();
    }
    let (mut plain, mut rest) = (String::new(), name);
    while let Some(next) = rest.chars().next() {
        let escape = ESCAPES.iter().find(|(escape, _)| rest.starts_with(escape));
        let (length, text) = escape.map_or((next.len_utf8(), &rest[..next.len_utf8()]), |(from, to)| (from.len(), to));
        plain.push_str(text);
        rest = &rest[length..];
    }
    plain.into()
}

pub(super) fn undefined_field<'n>(root: &'n Node, variable: &str, schema: Schema) -> Option<&'n str> {
    FieldCheck { variable, schema, locals: Vec::new() }.schema_of(root).err()
}

struct FieldCheck<'s> {
    variable: &'s str,
    schema: Schema<'s>,
    locals: Vec<Schema<'s>>,
}

impl<'s> FieldCheck<'s> {
    fn schema_of<'n>(&mut self, node: &'n Node) -> Result<Schema<'s>, &'n str> {
        match node {
            Node::Variable(name) if name == self.variable => Ok(self.schema),
            Node::Local(slot) => Ok(self.locals[*slot]),
            Node::Select(operand, name, _) => {
                let owner = self.schema_of(operand)?;
                // A resource has these whatever its schema says.
                if ["apiVersion", "kind", "metadata"].contains(&name.as_str()) {
                    return Ok(Schema::NONE);
                }
                match owner.keyword("properties").map(|all| all.get(&*unescape(name))) {
                    Some(None) if owner.keyword("additionalProperties").is_none() => Err(name),
                    Some(field) => Ok(Schema(field)),
                    None => Ok(owner.entry(name)),
                }
            }
            Node::Loop(each) => {
                let (range, outer) = (self.schema_of(&each.range)?, self.locals.len());
                self.locals.extend(each.binds_key.then_some(Schema::NONE));
                self.locals.push(if each.is_over_items() { range.item() } else { Schema::NONE });
                let inner = each.filter.iter().chain([&each.body]).try_for_each(|part| self.schema_of(part).map(drop));
                self.locals.truncate(outer);
                inner.map(|()| Schema::NONE)
            }
            _ => node.children().into_iter().try_for_each(|part| self.schema_of(part).map(drop)).map(|()| Schema::NONE),
        }
    }
}
