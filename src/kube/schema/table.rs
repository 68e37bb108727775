//! The built-in kinds and types, from the generated tables. `docs/schema.md` describes their format.
//!
//! Starting up only finds where each type begins. A type is parsed when a walk first reaches it.

use std::fmt;
use std::sync::{LazyLock, OnceLock};

use memchr::memmem;
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::{Field, KindSchema, List, ListType, Scalar, Shape, Struct, Type, TypeRef, Zero};
use crate::object::split_api_version;

static KINDS: LazyLock<Vec<KindSchema>> = LazyLock::new(|| {
    let rows = include_str!("table/kinds.txt").lines().filter(|line| !line.starts_with('#'));
    rows.map(parse_kind).collect()
});

static TYPES: LazyLock<FxHashMap<&str, TableEntry>> = LazyLock::new(|| {
    let text = include_str!("table/types.txt");
    let starts: Vec<usize> = memmem::find_iter(text.as_bytes(), "\n\n").map(|blank| blank + 2).collect();
    let ends = starts.iter().skip(1).copied().chain([text.len()]);
    let entries = starts.iter().zip(ends).map(|(start, end)| TableEntry::new(text[*start..end].trim_end()));
    entries.map(|entry| (entry.name, entry)).collect()
});

pub(super) fn kinds() -> &'static [KindSchema] {
    &KINDS
}

pub(super) fn versions(group: &str, kind: &str) -> &'static [KindSchema] {
    fn key(schema: &KindSchema) -> (&str, &str) {
        (&schema.kind, split_api_version(&schema.api_version).0)
    }
    static VERSIONS: LazyLock<FxHashMap<(&str, &str), &[KindSchema]>> =
        LazyLock::new(|| KINDS.chunk_by(|a, b| key(a) == key(b)).map(|all| (key(&all[0]), all)).collect());
    VERSIONS.get(&(kind, group)).copied().unwrap_or_default()
}

/// The built-in struct with a name such as `core/v1/PodSpec`.
pub fn built_in_type(name: &str) -> Option<&'static Type> {
    TYPES.get(name).map(TableEntry::get)
}

pub(super) fn object_meta() -> TypeRef {
    parse_type("meta/v1/ObjectMeta")
}

/// One paragraph of `types.txt`.
pub(super) struct TableEntry {
    name: &'static str,
    text: &'static str,
    parsed: OnceLock<Type>,
}

impl TableEntry {
    fn new(text: &'static str) -> Self {
        Self { name: text.split([' ', '\n']).next().unwrap_or_default(), text, parsed: OnceLock::new() }
    }

    pub(super) fn get(&self) -> &Type {
        self.parsed.get_or_init(|| {
            let mut lines = self.text.lines();
            let atomic = lines.next().is_some_and(|heading| heading.ends_with(" atomic"));
            let shape = Shape::Struct(Struct { fields: lines.map(parse_field).collect(), ..Struct::default() });
            Type { name: self.name, shape, atomic, ..Type::default() }
        })
    }
}

/// Only the name, as types refer to one another in circles.
impl fmt::Debug for TableEntry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

fn parse_kind(line: &str) -> KindSchema {
    let words: Vec<&str> = line.split_ascii_whitespace().collect();
    let [kind, api_version, plural, root, flags @ ..] = words.as_slice() else { malformed(line) };
    KindSchema {
        api_version: (*api_version).to_owned(),
        kind: (*kind).to_owned(),
        plural: (*plural).to_owned(),
        namespaced: flags.contains(&"namespaced"),
        has_status: flags.contains(&"status"),
        served: true,
        custom: false,
        converted_by_webhook: false,
        root: parse_type(root),
    }
}

fn parse_field(line: &str) -> Field {
    // The values of an enum come last, as they may hold spaces.
    let (line, allowed) = line.split_once(" enum=").map_or((line, None), |(line, values)| (line, Some(values)));
    let mut words = line.split_ascii_whitespace();
    let (Some(name), Some(ty)) = (words.next(), words.next()) else { malformed(line) };
    let mut field = Field { zero: Zero::Dropped, ..Field::new(name, parse_type(ty)) };
    for word in words {
        let json = |text| serde_json::from_str::<Value>(text).unwrap_or_else(|_| malformed(line));
        match word.split_once('=').unwrap_or((word, "")) {
            ("required", _) => field.required = true,
            ("zero", "kept") => field.zero = Zero::Kept,
            ("zero", "written") => field.zero = Zero::Written,
            ("milli", _) => field.rounds_to_milli = true,
            ("merge", "") => field.patch.merge = true,
            ("merge", key) => (field.patch.merge, field.patch.merge_key) = (true, Some(key.to_owned())),
            ("retainKeys", _) => field.patch.retain_keys = true,
            ("replace", _) => field.patch.replace = true,
            ("declared", value) => field.declared_default = Some(json(value)),
            ("default", value) => field.ty.to_mut().default = Some(json(value)),
            ("atomic", _) => field.ty.to_mut().atomic = true,
            ("granular", _) => field.ty.to_mut().atomic = false,
            ("set", _) => set_list_type(&mut field, ListType::Set),
            ("keys", keys) => set_list_type(&mut field, ListType::Map(keys.split(',').map(str::to_owned).collect())),
            _ => malformed(line),
        }
    }
    if let Some(values) = allowed {
        set_allowed(field.ty.to_mut(), values.split('|').map(Value::from).collect());
    }
    field
}

fn set_allowed(ty: &mut Type, values: Vec<Value>) {
    match &mut ty.shape {
        Shape::List(list) => list.item.to_mut().allowed = values,
        _ => ty.allowed = values,
    }
}

fn set_list_type(field: &mut Field, list_type: ListType) {
    if let Shape::List(list) = &mut field.ty.to_mut().shape {
        list.list_type = list_type;
    }
}

fn parse_type(text: &str) -> TypeRef {
    if let Some(item) = text.strip_prefix("[]") {
        return Shape::List(List { item: parse_type(item), list_type: ListType::Atomic }).into();
    }
    if let Some(value) = text.strip_prefix("{}") {
        return Shape::Map(parse_type(value)).into();
    }
    let scalar = match text {
        "any" => return Shape::Any.into(),
        "string" => Scalar::String,
        "boolean" => Scalar::Boolean,
        "int32" => Scalar::Int32,
        "int64" => Scalar::Int64,
        "number" => Scalar::Number,
        "int-or-string" => Scalar::IntOrString,
        "quantity" => Scalar::Quantity,
        "time" => Scalar::Time,
        "micro-time" => Scalar::MicroTime,
        "bytes" => Scalar::Bytes,
        name => return TYPES.get(name).unwrap_or_else(|| malformed(name)).into(),
    };
    Shape::Scalar(scalar).into()
}

/// No input can lead here: the tables are part of the program, and a test reads all of them.
fn malformed(text: &str) -> ! {
    unreachable!("the built-in schema table is malformed at {text:?}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_parses_and_can_be_looked_up() {
        for entry in TYPES.values() {
            assert!(entry.get().fields().is_sorted_by_key(|field| &field.name), "{entry:?}");
        }
        for schema in kinds() {
            let found = versions(split_api_version(&schema.api_version).0, &schema.kind);
            assert!(found.iter().any(|version| std::ptr::eq(version, schema)), "{}", schema.kind);
        }
    }
}
