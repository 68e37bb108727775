//! The type of a value in an object.

use std::ops::Deref;
use std::sync::LazyLock;

use serde_json::{Map, Value};

use super::table::TableEntry;

#[derive(Clone, Debug, Default)]
pub struct Type {
    /// The name of a built-in struct, such as `core/v1/Container`. Empty for any other type.
    pub name: &'static str,
    pub shape: Shape,
    /// Server-side apply treats this struct or map as one value. Lists have [`ListType`] instead.
    pub atomic: bool,
    /// A CRD keeps a null here.
    pub nullable: bool,
    /// What the server puts in the place of an absent value, whatever its neighbours hold.
    pub default: Option<Value>,
    /// The only values allowed, or empty. Of a built-in type these are the documented ones: the server may take more.
    pub allowed: Vec<Value>,
    /// A CRD's other OpenAPI keywords, as written: `minimum`, `pattern`, `format`, `oneOf` and so on.
    pub constraints: Map<String, Value>,
}

#[derive(Clone, Debug, Default)]
pub enum Shape {
    /// Any JSON, kept as it is.
    #[default]
    Any,
    Scalar(Scalar),
    Struct(Struct),
    /// Any keys, with values of one type.
    Map(TypeRef),
    List(List),
}

/// A CRD has only the plain ones and `IntOrString`, as the server never rewrites a custom resource's values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalar {
    String,
    Boolean,
    Int32,
    Int64,
    Number,
    IntOrString,
    Quantity,
    /// RFC 3339, in whole seconds.
    Time,
    /// RFC 3339, in microseconds.
    MicroTime,
    /// Base64.
    Bytes,
}

#[derive(Clone, Debug, Default)]
pub struct Struct {
    /// Sorted by name.
    pub fields: Vec<Field>,
    /// Fields that are not listed are kept: `x-kubernetes-preserve-unknown-fields`.
    pub preserves_unknown: bool,
    /// A custom resource, or an object embedded in one. `apiVersion`, `kind` and `metadata` are among its `fields`.
    pub is_resource: bool,
}

#[derive(Clone, Debug)]
pub struct List {
    pub item: TypeRef,
    pub list_type: ListType,
}

/// How server-side apply merges a list. Client-side apply goes by [`Patch`] instead.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum ListType {
    #[default]
    Atomic,
    Set,
    /// Items are known by these fields. An absent one counts as its [`Field::declared_default`].
    Map(Vec<String>),
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: String,
    pub ty: TypeRef,
    /// Listed as required in OpenAPI. That binds a custom resource; for a built-in kind it is only documentation.
    pub required: bool,
    pub patch: Patch,
    pub zero: Zero,
    /// The quantities in this map are rounded up to thousandths.
    pub rounds_to_milli: bool,
    /// The default that the OpenAPI document states, which is all that server-side apply knows.
    pub declared_default: Option<Value>,
}

/// How a strategic merge patch treats a field. No field of a custom resource has a strategy.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Patch {
    /// The list is merged, not replaced: by `merge_key`, or as a set of scalars where there is none.
    pub merge: bool,
    pub merge_key: Option<String>,
    /// The struct, or each item of the list, keeps only the keys that the manifest has.
    pub retain_keys: bool,
    /// The struct or map is replaced whole.
    pub replace: bool,
}

/// What the server does with a field's zero value: `""`, `0`, `false`, `[]` or `{}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zero {
    /// It is the same as no value.
    Dropped,
    /// It is stored, and differs from no value.
    Kept,
    /// It is stored even where the manifest has no value.
    Written,
}

/// A type within another. A built-in struct is read from the table when it is first used.
#[derive(Clone, Debug)]
pub struct TypeRef(Link);

#[derive(Clone, Debug)]
enum Link {
    Inline(Box<Type>),
    Table(&'static TableEntry),
}

impl TypeRef {
    /// Whether there is a [`Type::default`], without reading a struct from the table to find that it has none.
    pub fn has_default(&self) -> bool {
        matches!(&self.0, Link::Inline(ty) if ty.default.is_some())
    }

    /// The type, to be changed for this one use of it.
    pub(super) fn to_mut(&mut self) -> &mut Type {
        if let Link::Table(entry) = self.0 {
            *self = entry.get().clone().into();
        }
        let Link::Inline(ty) = &mut self.0 else { unreachable!("it was just copied out of the table") };
        ty
    }
}

impl Deref for TypeRef {
    type Target = Type;

    fn deref(&self) -> &Type {
        match &self.0 {
            Link::Inline(ty) => ty,
            Link::Table(entry) => entry.get(),
        }
    }
}

impl From<Type> for TypeRef {
    fn from(ty: Type) -> Self {
        Self(Link::Inline(Box::new(ty)))
    }
}

impl From<Shape> for TypeRef {
    fn from(shape: Shape) -> Self {
        Type { shape, ..Type::default() }.into()
    }
}

impl From<&'static TableEntry> for TypeRef {
    fn from(entry: &'static TableEntry) -> Self {
        Self(Link::Table(entry))
    }
}

impl Type {
    /// The type of a value of which nothing is known.
    pub fn any() -> &'static Self {
        static ANY: LazyLock<Type> = LazyLock::new(Type::default);
        &ANY
    }

    /// The fields of a struct, or none.
    pub fn fields(&self) -> &[Field] {
        match &self.shape {
            Shape::Struct(members) => &members.fields,
            _ => &[],
        }
    }

    pub fn field(&self, name: &str) -> Option<&Field> {
        /// Most names differ in length, so among this many a scan compares less text than a binary search.
        const FEW: usize = 64;
        let fields = self.fields();
        if fields.len() <= FEW {
            return fields.iter().find(|field| field.name == name);
        }
        fields.binary_search_by(|field| field.name.as_str().cmp(name)).ok().map(|index| &fields[index])
    }

    /// The type of what is stored under `key`. `None` for a key that this type does not take.
    pub fn child(&self, key: &str) -> Option<&Self> {
        match &self.shape {
            Shape::Struct(members) => match self.field(key) {
                Some(field) => Some(&field.ty),
                None => members.preserves_unknown.then(Self::any),
            },
            Shape::Map(values) => Some(values),
            Shape::Any => Some(Self::any()),
            Shape::Scalar(_) | Shape::List(_) => None,
        }
    }

    pub fn list(&self) -> Option<&List> {
        match &self.shape {
            Shape::List(list) => Some(list),
            _ => None,
        }
    }

    /// The type of a list's items.
    pub fn item(&self) -> Option<&Self> {
        self.list().map(|list| &*list.item)
    }

    pub fn scalar(&self) -> Option<Scalar> {
        match self.shape {
            Shape::Scalar(scalar) => Some(scalar),
            _ => None,
        }
    }
}

impl Field {
    pub fn new(name: &str, ty: TypeRef) -> Self {
        Self {
            name: name.to_owned(),
            ty,
            required: false,
            patch: Patch::default(),
            zero: Zero::Kept,
            rounds_to_milli: false,
            declared_default: None,
        }
    }

    /// The fields that tell this list's items apart, for either way of applying. Empty where only their place does.
    pub fn item_keys(&self) -> &[String] {
        match self.ty.list().map(|list| &list.list_type) {
            Some(ListType::Map(keys)) => keys,
            _ => self.patch.merge_key.as_slice(),
        }
    }
}
