//! The values of CEL. Those that come from an object are borrowed, and converted only when an expression reaches them.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::ops::Deref;
use std::rc::Rc;

use jiff::{SignedDuration, Timestamp};
use serde_json::Value;

use super::functions::{Amount, NamedFormat, Url};
use super::{Budget, EvalResult, Schema, Stop};

/// No manifest has a reason to hold a string that begins so.
const UNKNOWN: &str = "\0\u{fdd0}";
/// Dropping and comparing recurse, so values that expressions build may nest only so far.
const DEEPEST: usize = 256;

/// What stands in an object for a value that is not known. An expression that reads it stops, and names `what`.
pub fn unknown_value(what: &str) -> Value {
    format!("{UNKNOWN}{what}").into()
}

#[derive(Clone)]
pub enum Val<'a> {
    Null,
    Bool(bool),
    Int(i64),
    Uint(u64),
    Double(f64),
    Text(Text<'a>),
    Bytes(Rc<[u8]>),
    List(List<'a>),
    Map(Map<'a>),
    Optional(Option<Rc<Built<Val<'a>>>>),
    Duration(SignedDuration),
    Timestamp(Timestamp),
    Type(&'static str),
    Quantity(Rc<Amount>),
    Ip(IpAddr),
    Cidr(IpAddr, u8),
    Url(Rc<Url>),
    Semver(Rc<semver::Version>),
    Format(&'static NamedFormat),
}

#[derive(Clone)]
pub enum Text<'a> {
    Borrowed(&'a str),
    Built(Rc<str>),
}

#[derive(Clone)]
pub enum List<'a> {
    Json(&'a [Value], Schema<'a>),
    Built(Rc<Built<Vec<Val<'a>>>>),
}

#[derive(Clone)]
pub enum Map<'a> {
    Json(&'a serde_json::Map<String, Value>, Schema<'a>),
    Built(Rc<Built<Entries<'a>>>),
}

/// Each entry has its key as it was written, since `1` and `1u` are the same key.
pub type Entries<'a> = BTreeMap<Key, (Val<'a>, Val<'a>)>;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    Bool(bool),
    Number(i128),
    Text(String),
}

/// What an expression has put together.
pub struct Built<T> {
    pub inner: T,
    depth: usize,
}

impl<'a> Val<'a> {
    pub fn of(json: &'a Value, schema: Schema<'a>) -> EvalResult<'a> {
        Ok(match json {
            Value::Null => Self::Null,
            Value::Bool(flag) => Self::Bool(*flag),
            Value::Number(number) => {
                let float = number.as_f64().unwrap_or_default();
                // JSON on its way to the server writes 5.0 as 5.
                let whole = || (float.fract() == 0.0 && float.abs() < 9e18).then_some(float as i64);
                number.as_i64().or_else(whole).filter(|_| !schema.is_double()).map_or(Self::Double(float), Self::Int)
            }
            Value::String(text) => match text.strip_prefix(UNKNOWN) {
                Some(what) => return Err(Stop::Unknown(what.to_owned())),
                None => return schema.text(text),
            },
            Value::Array(items) => Self::List(List::Json(items, schema)),
            Value::Object(map) => Self::Map(Map::Json(map, schema)),
        })
    }

    pub fn optional(value: Option<Self>) -> EvalResult<'a> {
        let wrap = |value: Self| Ok(Rc::new(Built { depth: depth_above([&value])?, inner: value }));
        value.map(wrap).transpose().map(Self::Optional)
    }

    pub(super) fn text(text: &str, budget: &Budget) -> EvalResult<'a> {
        budget.allocate(text.len())?;
        Ok(Self::Text(Text::Built(text.into())))
    }

    pub(super) fn list(items: impl IntoIterator<Item = EvalResult<'a>>, budget: &Budget) -> EvalResult<'a> {
        let paid = items.into_iter().map(|item| budget.allocate(size_of::<Self>()).and(item));
        let inner = paid.collect::<Result<Vec<_>, _>>()?;
        Ok(Self::List(List::Built(Rc::new(Built { depth: depth_above(&inner)?, inner }))))
    }

    pub(super) fn map(entries: impl IntoIterator<Item = (Self, Self)>, budget: &Budget) -> EvalResult<'a> {
        let mut inner = Entries::new();
        for (key, value) in entries {
            budget.allocate(3 * size_of::<Self>() + key.bytes())?;
            let id = Key::of(&key).ok_or_else(|| Stop::error(format!("unsupported key type: {}", key.type_name())))?;
            inner.insert(id, (key, value));
        }
        let depth = depth_above(inner.values().map(|(_, value)| value))?;
        Ok(Self::Map(Map::Built(Rc::new(Built { inner, depth }))))
    }

    /// The length of a string or of bytes, by which work on it is paid for.
    pub(super) fn bytes(&self) -> usize {
        match self {
            Self::Text(text) => text.len(),
            Self::Bytes(bytes) => bytes.len(),
            Self::Url(url) => url.length(),
            Self::Semver(version) => version.pre.len(),
            _ => 0,
        }
    }

    pub(super) fn type_name(&self) -> &'static str {
        match self {
            Self::Null => "null_type",
            Self::Bool(_) => "bool",
            Self::Int(_) => "int",
            Self::Uint(_) => "uint",
            Self::Double(_) => "double",
            Self::Text(_) => "string",
            Self::Bytes(_) => "bytes",
            Self::List(_) => "list",
            Self::Map(_) => "map",
            Self::Optional(_) => "optional_type",
            Self::Duration(_) => "google.protobuf.Duration",
            Self::Timestamp(_) => "google.protobuf.Timestamp",
            Self::Type(_) => "type",
            Self::Quantity(_) => "kubernetes.Quantity",
            Self::Ip(_) => "net.IP",
            Self::Cidr(..) => "net.CIDR",
            Self::Url(_) => "kubernetes.URL",
            Self::Semver(_) => "kubernetes.Semver",
            Self::Format(_) => "kubernetes.NamedFormat",
        }
    }
}

fn depth_above<'v, 'a: 'v>(values: impl IntoIterator<Item = &'v Val<'a>>) -> Result<usize, Stop> {
    let depth = |value: &Val| match value {
        Val::List(List::Built(built)) => built.depth,
        Val::Map(Map::Built(built)) => built.depth,
        Val::Optional(Some(built)) => built.depth,
        _ => 0,
    };
    match values.into_iter().map(depth).max().unwrap_or(0) {
        DEEPEST.. => Err(Stop::Limit(format!("it builds a value that nests more than {DEEPEST} deep"))),
        deepest => Ok(deepest + 1),
    }
}

impl<'a> From<&'a str> for Val<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(Text::Borrowed(text))
    }
}

impl Deref for Text<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        match self {
            Self::Borrowed(text) => text,
            Self::Built(text) => text,
        }
    }
}

impl Key {
    pub fn of(value: &Val) -> Option<Self> {
        Some(match value {
            Val::Bool(flag) => Self::Bool(*flag),
            Val::Int(number) => Self::Number((*number).into()),
            Val::Uint(number) => Self::Number((*number).into()),
            Val::Double(number) if number.fract() == 0.0 => Self::Number(*number as i128),
            Val::Text(text) => Self::Text(text.to_string()),
            _ => return None,
        })
    }
}

impl<'a> List<'a> {
    pub fn len(&self) -> usize {
        match self {
            Self::Json(items, _) => items.len(),
            Self::Built(built) => built.inner.len(),
        }
    }

    /// `index` is below [`Self::len`].
    pub fn get(&self, index: usize) -> EvalResult<'a> {
        match self {
            Self::Json(items, schema) => Val::of(&items[index], schema.item()),
            Self::Built(built) => Ok(built.inner[index].clone()),
        }
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = EvalResult<'a>> {
        (0..self.len()).map(|index| self.get(index))
    }

    pub fn schema(&self) -> Schema<'a> {
        match self {
            Self::Json(_, schema) => *schema,
            Self::Built(_) => Schema::NONE,
        }
    }
}

impl<'a> Map<'a> {
    pub fn len(&self) -> usize {
        match self {
            Self::Json(map, _) => map.len(),
            Self::Built(built) => built.inner.len(),
        }
    }

    pub fn field(&self, name: &str) -> Option<EvalResult<'a>> {
        match self {
            Self::Json(map, schema) => schema.select(map, name).map(|(value, schema)| Val::of(value, schema)),
            Self::Built(built) => built.inner.get(&Key::Text(name.to_owned())).map(|(_, value)| Ok(value.clone())),
        }
    }

    pub fn get(&self, key: &Val) -> Option<EvalResult<'a>> {
        match (self, key) {
            (_, Val::Text(name)) => self.field(name),
            (Self::Json(..), _) => None,
            (Self::Built(built), _) => built.inner.get(&Key::of(key)?).map(|(_, value)| Ok(value.clone())),
        }
    }

    pub fn iter(&self) -> Box<dyn Iterator<Item = (Val<'a>, EvalResult<'a>)> + '_> {
        match self {
            Self::Json(map, schema) => {
                Box::new(map.iter().map(|(key, value)| (key.as_str().into(), Val::of(value, schema.entry(key)))))
            }
            Self::Built(built) => Box::new(built.inner.values().map(|(key, value)| (key.clone(), Ok(value.clone())))),
        }
    }
}
