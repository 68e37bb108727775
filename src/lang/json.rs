//! JSON as kubectl reads it: one object after another, and `1.0` as the integer 1.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use memchr::memchr_iter;
use serde::Deserialize;
use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;
use serde_json::{Deserializer, Map, Value};

use super::Parts;
use super::yaml::{count_leading_spaces, number_from_float};
use crate::object::Limits;

/// The selected parts of one value. `None` leaves it to the YAML reader, which explains repeated keys and deep nesting.
pub fn parse(text: &str, parts: Parts, limits: &Limits) -> Option<Value> {
    let text = without_indentation(text);
    let mut deserializer = Deserializer::from_str(&text);
    let value = Selection { parts, levels_left: limits.depth }.deserialize(&mut deserializer).ok()?;
    deserializer.end().ok().map(|()| value)
}

/// More than half of what kubectl prints is indentation, which the parser passes a byte at a time.
/// No string of valid JSON has a line end, so no value changes.
fn without_indentation(text: &str) -> String {
    let (mut compact, mut start) = (String::with_capacity(text.len()), 0);
    for end in memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1) {
        compact.push_str(&text[start..end]);
        start = end + count_leading_spaces(&text.as_bytes()[end..]);
    }
    compact + &text[start..]
}

/// Where a top-level object is, and where its `items` are.
pub struct Outline {
    pub range: Range<usize>,
    pub items: Vec<Range<usize>>,
}

/// Checks the syntax of a stream of objects, and outlines each without building any.
pub fn outlines(text: &str) -> impl Iterator<Item = serde_json::Result<Outline>> {
    #[derive(Deserialize)]
    struct Envelope<'a> {
        #[serde(borrow)]
        items: Option<Vec<&'a RawValue>>,
    }

    let range_of = |part: &str| {
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        start..start + part.len()
    };
    let mut stream = Deserializer::from_str(text).into_iter::<Envelope<'_>>();
    std::iter::from_fn(move || {
        let start = range_of(text[stream.byte_offset()..].trim_ascii_start()).start;
        Some(stream.next()?.map(|envelope| Outline {
            range: start..stream.byte_offset(),
            items: envelope.items.into_iter().flatten().map(|item| range_of(item.get())).collect(),
        }))
    })
}

#[derive(Clone, Copy)]
struct Selection {
    parts: Parts,
    levels_left: usize,
}

impl Selection {
    fn descend<E: de::Error>(self) -> Result<Self, E> {
        Ok(Self { levels_left: self.levels_left.checked_sub(1).ok_or_else(|| E::custom("too deep"))?, ..self })
    }
}

impl<'de> DeserializeSeed<'de> for Selection {
    type Value = Value;

    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}

/// A key, borrowed unless it has an escape.
#[derive(Deserialize)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'de> Visitor<'de> for Selection {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, truth: bool) -> Result<Value, E> {
        Ok(truth.into())
    }

    fn visit_i64<E>(self, integer: i64) -> Result<Value, E> {
        Ok(integer.into())
    }

    fn visit_u64<E>(self, integer: u64) -> Result<Value, E> {
        Ok(i64::try_from(integer).map_or((integer as f64).into(), Value::from))
    }

    fn visit_f64<E>(self, float: f64) -> Result<Value, E> {
        Ok(number_from_float(float).into())
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(text.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut sequence: A) -> Result<Value, A::Error> {
        let inside = self.descend()?;
        std::iter::from_fn(|| sequence.next_element_seed(inside).transpose()).collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let inside = self.descend()?;
        let mut map = Map::new();
        while let Some(Key(key)) = entries.next_key()? {
            let parts = self.parts.under(&key);
            if !parts.is_wanted() {
                entries.next_value::<IgnoredAny>()?;
            } else if map.insert(key.into_owned(), entries.next_value_seed(Self { parts, ..inside })?).is_some() {
                return Err(de::Error::custom("a repeated key"));
            }
        }
        Ok(map.into())
    }
}
