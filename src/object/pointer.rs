//! RFC 6901 JSON pointers, as users write them in ignore rules.

use std::fmt;
use std::str::FromStr;

use json_patch::jsonptr;
use serde_json::Value;

use super::Error;

/// A pointer to something inside an object, never to the whole of it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pointer(Vec<String>);

impl Pointer {
    /// Skips whatever stands before the first slash, and takes a `~` that escapes nothing for itself.
    /// `None` where there is no slash.
    pub fn lenient(text: &str) -> Option<Self> {
        Some(text.split_once('/')?.1.split('/').map(|token| token.replace("~1", "/").replace("~0", "~")).collect())
    }

    /// The same place in `object`, with every index counted from the start.
    pub fn resolved(&self, object: &Value) -> Option<Self> {
        let mut value = object;
        let resolve = |token: &String| {
            let index = value.as_array().map(|items| list_index(token, items));
            value = index.map_or_else(|| value.get(token), |index| value.get(index?))?;
            Some(index.flatten().map_or_else(|| token.clone(), |index| index.to_string()))
        };
        self.0.iter().map(resolve).collect()
    }

    /// The keys and indexes, unescaped.
    pub fn tokens(&self) -> &[String] {
        &self.0
    }

    pub fn find_mut<'a>(&self, object: &'a mut Value) -> Option<&'a mut Value> {
        descend(object, &self.0)
    }

    /// Removes what the pointer names. Later items of a list move up.
    pub fn remove(&self, object: &mut Value) -> Option<Value> {
        let (last, parents) = self.0.split_last()?;
        match descend(object, parents)? {
            Value::Object(map) => map.remove(last),
            Value::Array(items) => list_index(last, items).map(|i| items.remove(i)),
            _ => None,
        }
    }
}

fn descend<'a>(object: &'a mut Value, tokens: &[String]) -> Option<&'a mut Value> {
    tokens.iter().try_fold(object, |value, token| match value {
        Value::Array(items) => list_index(token, items).map(|index| &mut items[index]),
        other => other.get_mut(token),
    })
}

/// Takes `01` for 1, and `-1` for the last item. `jsonptr` rejects both, and so is not used to look values up.
fn list_index(token: &str, items: &[Value]) -> Option<usize> {
    let index: isize = token.parse().ok()?;
    usize::try_from(index).ok().or_else(|| items.len().checked_add_signed(index)).filter(|index| *index < items.len())
}

pub(super) fn escape(token: &str) -> String {
    jsonptr::Token::new(token).into_encoded().into_owned()
}

impl FromIterator<String> for Pointer {
    fn from_iter<I: IntoIterator<Item = String>>(tokens: I) -> Self {
        Self(tokens.into_iter().collect())
    }
}

impl FromStr for Pointer {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let refuse = |cause: &str| Error::new(format!("{text:?} is not a JSON pointer: {cause}"));
        match jsonptr::Pointer::parse(text) {
            Ok(pointer) if !pointer.is_root() => {
                Ok(pointer.tokens().map(|token| token.decoded().into_owned()).collect())
            }
            Err(error) if error.is_invalid_encoding() => Err(refuse("write ~0 for ~ and ~1 for /")),
            _ => Err(refuse("it must start with /, as in /spec/replicas")),
        }
    }
}

impl fmt::Display for Pointer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|token| write!(f, "/{}", escape(token)))
    }
}
