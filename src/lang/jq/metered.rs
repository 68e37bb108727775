//! jaq's JSON value, counted against the budget as it is built, and as strict about types as gojq.

use std::fmt;
use std::ops::{Add, Div, Mul, Neg, Rem, Sub};

use jaq_core::box_iter::{BoxIter, box_once};
use jaq_core::path::Opt;
use jaq_core::val::Range;
use jaq_core::{Error, ValR, ValT, ValX};
use jaq_json::{Map, Num, Val};
use jaq_std::ValT as _;
use serde_json::Value;

use super::budget;
use super::place::position;

const NODE_BYTES: u64 = size_of::<Val>() as u64;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Metered(pub Val);

impl Metered {
    /// A copy of the input, which is not the expression's doing and costs it nothing.
    pub fn input(value: &Value) -> Self {
        Self(match value {
            Value::Null => Val::Null,
            Value::Bool(truth) => Val::Bool(*truth),
            Value::Number(number) => match number.as_i64().and_then(|whole| isize::try_from(whole).ok()) {
                Some(whole) => whole.into(),
                None => number.as_f64().map_or(Val::Null, Val::from),
            },
            Value::String(text) => text.clone().into(),
            Value::Array(items) => items.iter().map(|item| Self::input(item).0).collect(),
            Value::Object(map) => {
                Val::obj(map.iter().map(|(key, item)| (key.clone().into(), Self::input(item).0)).collect())
            }
        })
    }

    /// Counts a new value. Shared parts count each time, as they do when it is compared or printed.
    pub fn built(value: Val) -> Self {
        budget::spend(weigh(&value, 0));
        match &value {
            // Big integers multiply in quadratic time, which nothing could interrupt.
            Val::Num(Num::BigInt(_)) => Self(value.as_f64().map_or(Val::Null, Val::from)),
            _ => Self(value),
        }
    }

    fn computed(result: ValR<Val>) -> ValR<Self> {
        result.map(Self::built).map_err(|_| wrong_type())
    }

    /// The value with `key` set to `item`, or taken out.
    fn with(self, key: &Val, item: Option<Val>) -> ValR<Self> {
        let container = match self.0 {
            Val::Null if key.is_utf8_str() => Val::obj(Map::default()),
            other => other,
        };
        let updated = container.map_index(key, Opt::Essential, |_| item.clone().map(Ok).into_iter());
        updated.map(Self::built).map_err(|_| wrong_type())
    }
}

pub fn wrong_type() -> Error<Metered> {
    Error::str("a value has the wrong type")
}

fn weigh(value: &Val, depth: usize) -> u64 {
    let children = |children: &mut dyn Iterator<Item = &Val>| {
        children.fold(0, |bytes, child| {
            budget::allow_value(bytes, depth + 1);
            bytes + weigh(child, depth + 1)
        })
    };
    let bytes = NODE_BYTES
        + match value {
            Val::TStr(text) | Val::BStr(text) => text.len() as u64,
            Val::Arr(items) => children(&mut items.iter()),
            Val::Obj(map) => children(&mut map.iter().flat_map(|(key, item)| [key, item])),
            _ => 0,
        };
    budget::allow_value(bytes, depth);
    bytes
}

impl ValT for Metered {
    fn from_num(text: &str) -> ValR<Self> {
        text.parse::<f64>().map(Self::from).map_err(|_| wrong_type())
    }

    fn from_map<I: IntoIterator<Item = (Self, Self)>>(entries: I) -> ValR<Self> {
        let entries = entries.into_iter().map(|(key, item)| key.0.is_utf8_str().then_some((key.0, item.0)));
        entries.collect::<Option<Map>>().map(|map| Self::built(Val::obj(map))).ok_or_else(wrong_type)
    }

    fn key_values(self) -> BoxIter<'static, ValR<(Self, Self), Self>> {
        let entry = |key: Val, item: &Val| {
            budget::step();
            Ok((Self(key), Self(item.clone())))
        };
        match self.0 {
            Val::Arr(items) => Box::new((0..items.len()).map(move |index| entry(index.into(), &items[index]))),
            Val::Obj(map) => Box::new(
                (0..map.len())
                    .filter_map(move |index| map.get_index(index).map(|(key, item)| entry(key.clone(), item))),
            ),
            _ => box_once(Err(wrong_type())),
        }
    }

    fn values(self) -> Box<dyn Iterator<Item = ValR<Self>>> {
        Box::new(self.key_values().map(|entry| entry.map(|(_, item)| item)))
    }

    fn index(self, index: &Self) -> ValR<Self> {
        match (&self.0, &index.0) {
            (Val::Null, Val::TStr(_) | Val::Num(_) | Val::Obj(_)) => Ok(self),
            (Val::Obj(map), key @ Val::TStr(_)) => Ok(Self(map.get(key).cloned().unwrap_or_default())),
            (Val::Arr(items), Val::Num(_)) => {
                let found = index.as_f64().and_then(|index| position(index as isize, items.len()));
                Ok(Self(found.map(|position| items[position].clone()).unwrap_or_default()))
            }
            (Val::Arr(_), Val::Obj(_)) => Self::computed(self.0.index(&index.0)),
            _ => Err(wrong_type()),
        }
    }

    fn range(self, range: Range<&Self>) -> ValR<Self> {
        match self.0 {
            Val::Null => Ok(self),
            whole => Self::computed(whole.range(range.start.map(|start| &start.0)..range.end.map(|end| &end.0))),
        }
    }

    fn map_values<'a, I: Iterator<Item = ValX<'a, Self>>>(self, opt: Opt, f: impl Fn(Self) -> I) -> ValX<'a, Self> {
        let is_list = match &self.0 {
            Val::Arr(_) => true,
            Val::Obj(_) => false,
            _ => return opt.fail(self, |_| wrong_type().into()),
        };
        let mut entries = Vec::new();
        for (key, item) in self.key_values().flatten() {
            entries.extend(f(item).next().transpose()?.map(|item| (key, item)));
        }
        Ok(if is_list { entries.into_iter().map(|(_, item)| item).collect() } else { Self::from_map(entries)? })
    }

    fn map_index<'a, I: Iterator<Item = ValX<'a, Self>>>(
        self,
        index: &Self,
        opt: Opt,
        f: impl Fn(Self) -> I,
    ) -> ValX<'a, Self> {
        match self.clone().index(index) {
            Ok(item) => Ok(self.with(&index.0, f(item).next().transpose()?.map(|item| item.0))?),
            Err(error) => opt.fail(self, |_| error.into()),
        }
    }

    fn map_range<'a, I: Iterator<Item = ValX<'a, Self>>>(
        self,
        range: Range<&Self>,
        opt: Opt,
        f: impl Fn(Self) -> I,
    ) -> ValX<'a, Self> {
        self.map_index(&Self::from(range.start.cloned()..range.end.cloned()), opt, f)
    }

    fn as_bool(&self) -> bool {
        self.0.as_bool()
    }

    fn into_string(self) -> Self {
        Self::built(self.0.into_string())
    }
}

impl jaq_std::ValT for Metered {
    fn into_seq<S: FromIterator<Self>>(self) -> Result<S, Self> {
        match &self.0 {
            Val::Arr(items) => Ok(items.iter().cloned().map(Self).collect()),
            _ => Err(self),
        }
    }

    fn is_int(&self) -> bool {
        self.0.is_int()
    }

    fn as_isize(&self) -> Option<isize> {
        self.0.as_isize()
    }

    fn as_f64(&self) -> Option<f64> {
        self.0.as_f64()
    }

    fn is_utf8_str(&self) -> bool {
        self.0.is_utf8_str()
    }

    fn as_bytes(&self) -> Option<&[u8]> {
        self.0.as_bytes()
    }

    fn as_sub_str(&self, part: &[u8]) -> Self {
        Self::built(self.0.as_sub_str(part))
    }

    fn from_utf8_bytes(bytes: impl AsRef<[u8]> + Send + 'static) -> Self {
        Self::built(Val::from_utf8_bytes(bytes))
    }
}

impl FromIterator<Self> for Metered {
    fn from_iter<I: IntoIterator<Item = Self>>(items: I) -> Self {
        // Counted item by item, since the stream may never end.
        let mut bytes = NODE_BYTES;
        let counted = items.into_iter().map(|item| {
            let weight = weigh(&item.0, 1);
            bytes += weight;
            budget::spend(weight);
            budget::allow_value(bytes, 0);
            item.0
        });
        Self(counted.collect())
    }
}

impl From<Range<Self>> for Metered {
    fn from(range: Range<Self>) -> Self {
        Self::built(Val::from(range.start.map(|start| start.0)..range.end.map(|end| end.0)))
    }
}

macro_rules! from_scalars {
    ($($scalar:ty),*) => {$(
        impl From<$scalar> for Metered {
            fn from(scalar: $scalar) -> Self {
                Self::built(scalar.into())
            }
        }
    )*};
}
from_scalars!(bool, isize, usize, f64, String);

macro_rules! operators {
    ($($operator:ident::$method:ident),*) => {$(
        impl $operator for Metered {
            type Output = ValR<Self>;

            fn $method(self, other: Self) -> ValR<Self> {
                Self::computed(self.0.$method(other.0))
            }
        }
    )*};
}
operators!(Add::add, Sub::sub, Div::div, Rem::rem);

impl Mul for Metered {
    type Output = ValR<Self>;

    fn mul(self, other: Self) -> ValR<Self> {
        // A repeated string is allocated at once.
        if let Some((text, times)) = self.as_bytes().zip(other.as_f64()).or(other.as_bytes().zip(self.as_f64())) {
            budget::allow_value((text.len() as f64 * times) as u64, 0);
        }
        Self::computed(self.0 * other.0)
    }
}

impl Neg for Metered {
    type Output = ValR<Self>;

    fn neg(self) -> ValR<Self> {
        Self::computed(-self.0)
    }
}

impl fmt::Display for Metered {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
