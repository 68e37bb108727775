//! A place in an object under validation, and what can be wrong there.
//!
//! Nearly every object is valid, so a node carries no path. A violation remembers the address of its value, and the
//! path is found afterwards by looking for that address.

use std::ptr;

use serde_json::Value;

use super::{Reason, Rejection};
use crate::kube::schema::{Field, Shape, Type};
use crate::object::{FieldPath, ItemKey, Quantity, Step};

pub type Check = Result<(), Violation>;

#[derive(Clone, Copy)]
pub struct Node<'a> {
    /// Null where the field is absent.
    pub value: &'a Value,
    pub ty: &'a Type,
    root: &'a Value,
    /// For an absent field: its nearest ancestor that exists, and the key that this lacks.
    absent: Option<(&'a Value, &'a str)>,
}

#[derive(Debug)]
pub struct Violation {
    address: *const Value,
    absent_key: Option<String>,
    /// The rest of a sentence whose subject is the field.
    pub complaint: String,
}

impl<'a> Node<'a> {
    pub fn root(object: &'a Value, ty: &'a Type) -> Self {
        Self { value: object, ty, root: object, absent: None }
    }

    /// The whole object that this node is in.
    pub fn object(self) -> &'a Value {
        self.root
    }

    /// Whether this is the object's `status`, which a prediction leaves out and a controller writes.
    pub fn is_status(self) -> bool {
        match self.absent {
            Some((owner, key)) => ptr::eq(owner, self.root) && key == "status",
            None => self.root.get("status").is_some_and(|status| ptr::eq(status, self.value)),
        }
    }

    /// The field at a dotted path such as `resources.limits`.
    pub fn get(self, path: &'a str) -> Self {
        path.split('.').fold(self, Self::entry)
    }

    /// The value under one key, which may contain dots.
    pub fn entry(self, key: &'a str) -> Self {
        let ty = self.ty.child(key).unwrap_or(Type::any());
        match self.value.get(key) {
            Some(value) => Self { value, ty, ..self },
            None => Self { value: &Value::Null, ty, absent: self.absent.or(Some((self.value, key))), ..self },
        }
    }

    pub fn entries(self) -> impl Iterator<Item = (&'a str, Self)> {
        self.value.as_object().into_iter().flatten().map(move |(key, value)| {
            (key.as_str(), Self { value, ty: self.ty.child(key).unwrap_or(Type::any()), ..self })
        })
    }

    pub fn items(self) -> impl Iterator<Item = Self> + Clone {
        let ty = self.ty.item().unwrap_or(Type::any());
        self.value.as_array().into_iter().flatten().map(move |value| Self { value, ty, ..self })
    }

    /// The items of a list, or else the node itself if it is present.
    pub fn each(self) -> impl Iterator<Item = Self> {
        self.items().chain((self.is_present() && !self.value.is_array()).then_some(self))
    }

    /// The number of items or entries.
    pub fn count(self) -> usize {
        match self.value {
            Value::Array(items) => items.len(),
            Value::Object(map) => map.len(),
            _ => 0,
        }
    }

    pub fn text(self) -> &'a str {
        self.value.as_str().unwrap_or_default()
    }

    pub fn int(self) -> Option<i64> {
        self.value.as_i64()
    }

    pub fn quantity(self) -> Option<Quantity> {
        Quantity::from_value(self.value)
    }

    /// Whether a string or a boolean is spelt `word`.
    pub fn is(self, word: &str) -> bool {
        match self.value {
            Value::Bool(flag) => word.parse() == Ok(*flag),
            _ => self.text() == word,
        }
    }

    pub fn contains(self, word: &str) -> bool {
        self.items().any(|item| item.is(word))
    }

    pub fn is_present(self) -> bool {
        !self.value.is_null()
    }

    /// Present, and neither false nor an empty string, list or map. An empty struct counts: `emptyDir: {}`.
    pub fn is_set(self) -> bool {
        match self.value {
            Value::Null => false,
            Value::Bool(flag) => *flag,
            Value::Number(_) => true,
            Value::String(text) => !text.is_empty(),
            Value::Array(items) => !items.is_empty(),
            Value::Object(map) => !map.is_empty() || !matches!(self.ty.shape, Shape::Map(_)),
        }
    }

    pub fn violation(self, complaint: impl Into<String>) -> Violation {
        let address = self.absent.map_or(self.value, |(ancestor, _)| ancestor);
        Violation { address, absent_key: self.absent.map(|(_, key)| key.to_owned()), complaint: complaint.into() }
    }

    pub fn ensure(self, holds: bool, complaint: &str) -> Check {
        if holds { Ok(()) } else { Err(self.violation(complaint)) }
    }

    /// As [`Self::ensure`], quoting the value: `is 70000, but must be at most 65535`. Not for what may be secret.
    pub fn must_be(self, holds: bool, expected: impl std::fmt::Display) -> Check {
        if holds { Ok(()) } else { Err(self.violation(format!("is {}, but must be {expected}", self.quoted()))) }
    }

    pub fn required(self) -> Check {
        self.ensure(self.is_set(), "is required")
    }

    pub fn forbidden(self) -> Check {
        self.ensure(!self.is_set(), "must not be set")
    }

    pub fn quoted(self) -> String {
        const LONGEST: usize = 72;
        match self.value {
            Value::Null => "absent".to_owned(),
            Value::String(text) if text.len() > LONGEST => format!("{} characters long", text.chars().count()),
            Value::Array(_) => "a list".to_owned(),
            Value::Object(_) => "a map".to_owned(),
            scalar => scalar.to_string(),
        }
    }

    /// The steps from this node down to the value at `address`, last step first.
    fn steps_to(self, address: *const Value, keys: &[String]) -> Option<Vec<Step>> {
        if ptr::eq(self.value, address) {
            return Some(Vec::new());
        }
        let in_entries = self.entries().find_map(|(name, child)| {
            let keys = self.ty.field(name).map(Field::item_keys).unwrap_or_default();
            Some((child.steps_to(address, keys)?, Step::Field(name.to_owned())))
        });
        let (mut steps, step) = in_entries.or_else(|| {
            self.items().enumerate().find_map(|(index, item)| {
                Some((item.steps_to(address, &[])?, Step::Item { index, key: ItemKey::of(item.value, keys) }))
            })
        })?;
        steps.push(step);
        Some(steps)
    }
}

impl Violation {
    /// Adds the circumstance in which the rule holds: `when type is "Recreate"`.
    pub fn when(mut self, circumstance: impl std::fmt::Display) -> Self {
        self.complaint = format!("{} {circumstance}", self.complaint);
        self
    }

    pub fn path(&self, root: Node) -> FieldPath {
        let steps = root.steps_to(self.address, &[]).unwrap_or_default();
        steps.into_iter().rev().chain(self.absent_key.clone().map(Step::Field)).collect()
    }

    pub fn reject(&self, reason: Reason, root: Node) -> Rejection {
        Rejection::new(reason, self.path(root), &self.complaint)
    }
}
