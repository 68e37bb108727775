//! The place of a field in an object.
//!
//! A list item is known by its index, for JSON pointers, and by its key, for people and for
//! finding the same item in another version of the object:
//! `/spec/containers/0/image` is `spec.containers[name=web].image`.

use std::fmt;

use serde::{Serialize, Serializer};
use serde_json::Value;

use super::pointer::{Pointer, escape};

/// What tells a list item from its neighbours.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ItemKey {
    /// Only its place.
    Position,
    /// The values of its key fields.
    Fields(Vec<(String, Value)>),
    /// Its own value, in a set.
    Value(Value),
}

impl ItemKey {
    /// The key of `item` by those of the fields `names` that it has.
    pub fn of<S: AsRef<str>>(item: &Value, names: &[S]) -> Self {
        let field = |name: &S| Some((name.as_ref().to_owned(), item.get(name.as_ref())?.clone()));
        let fields: Vec<_> = names.iter().filter_map(field).collect();
        if fields.is_empty() { Self::Position } else { Self::Fields(fields) }
    }

    /// Where the item stands among `items`. It has seldom moved far, so the search spreads out from `expected`.
    pub fn position(&self, expected: usize, items: &[Value]) -> Option<usize> {
        if *self == Self::Position {
            return (expected < items.len()).then_some(expected);
        }
        let start = expected.min(items.len());
        (0..=items.len())
            .flat_map(|distance| [start + distance, start.wrapping_sub(distance + 1)])
            .find(|&place| items.get(place).is_some_and(|item| self.matches(item)))
    }

    pub fn matches(&self, item: &Value) -> bool {
        match self {
            Self::Position => true,
            Self::Fields(fields) => fields.iter().all(|(name, value)| item.get(name) == Some(value)),
            Self::Value(value) => item == value,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    Field(String),
    Item { index: usize, key: ItemKey },
}

impl Step {
    /// The child of `parent` that this step names. A keyed item is found wherever it now stands.
    pub fn find<'a>(&self, parent: &'a Value) -> Option<&'a Value> {
        match self {
            Self::Field(name) => parent.get(name),
            Self::Item { index, key } => parent.get(key.position(*index, parent.as_array()?)?),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct FieldPath(Vec<Step>);

impl FieldPath {
    pub fn of(fields: &[&str]) -> Self {
        Self(fields.iter().map(|name| Step::Field((*name).to_owned())).collect())
    }

    pub fn steps(&self) -> &[Step] {
        &self.0
    }

    pub fn push(&mut self, step: Step) {
        self.0.push(step);
    }

    pub fn pop(&mut self) {
        self.0.pop();
    }

    pub fn child(&self, step: Step) -> Self {
        Self(self.0.iter().cloned().chain([step]).collect())
    }

    pub fn field(&self, name: &str) -> Self {
        self.child(Step::Field(name.to_owned()))
    }

    pub fn index(&self, index: usize) -> Self {
        self.child(Step::Item { index, key: ItemKey::Position })
    }

    /// Whether the path begins with these map keys.
    pub fn starts_with(&self, fields: &[&str]) -> bool {
        self.0.len() >= fields.len()
            && self.0.iter().zip(fields).all(|(step, field)| matches!(step, Step::Field(name) if name == field))
    }

    /// The value at this path, in any version of the object.
    pub fn find<'a>(&self, object: &'a Value) -> Option<&'a Value> {
        self.0.iter().try_fold(object, |value, step| step.find(value))
    }

    /// The path down to the first list whose items have no key. Such a list is merged and owned as a whole.
    pub fn keyed_part(&self) -> Self {
        self.0.iter().take_while(|step| !matches!(step, Step::Item { key: ItemKey::Position, .. })).cloned().collect()
    }

    /// Where the value at this path stands in one version of the object.
    pub fn locate(&self, object: &Value) -> Option<Pointer> {
        let mut value = object;
        let token = |step: &Step| {
            let token = match step {
                Step::Field(name) => name.clone(),
                Step::Item { index, key } => key.position(*index, value.as_array()?)?.to_string(),
            };
            value = step.find(value)?;
            Some(token)
        };
        self.0.iter().map(token).collect()
    }

    /// The RFC 6901 form.
    pub fn pointer(&self) -> String {
        let token = |step: &Step| match step {
            Step::Field(name) => format!("/{}", escape(name)),
            Step::Item { index, .. } => format!("/{index}"),
        };
        self.0.iter().map(token).collect()
    }
}

impl FromIterator<Step> for FieldPath {
    fn from_iter<I: IntoIterator<Item = Step>>(steps: I) -> Self {
        Self(steps.into_iter().collect())
    }
}

/// Both spellings, to be flattened into what stands at the path.
impl Serialize for FieldPath {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map([("path", self.pointer()), ("field", self.to_string())])
    }
}

impl fmt::Display for FieldPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, step) in self.0.iter().enumerate() {
            match step {
                Step::Field(name) if !is_bare_word(name) => write!(f, "[{}]", Value::from(name.as_str()))?,
                Step::Field(name) if position == 0 => f.write_str(name)?,
                Step::Field(name) => write!(f, ".{name}")?,
                Step::Item { index, key: ItemKey::Position } => write!(f, "[{index}]")?,
                Step::Item { key: ItemKey::Value(value), .. } => write!(f, "[={}]", unquoted(value))?,
                Step::Item { key: ItemKey::Fields(fields), .. } => {
                    let pairs: Vec<_> = fields.iter().map(|(name, v)| format!("{name}={}", unquoted(v))).collect();
                    write!(f, "[{}]", pairs.join(","))?;
                }
            }
        }
        Ok(())
    }
}

fn is_bare_word(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '-'))
}

pub(super) fn unquoted(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
