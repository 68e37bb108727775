//! The values of a HelmRelease: `valuesFrom` in order, then `values`.

use serde_json::{Value, json};

use super::catalog::{Catalog, Data, Entry};
use super::hiding::edit_texts;
use super::manifest::Manifest;
use super::secret_values::SecretValues;
use crate::deploy::Loader;
use crate::lang::yaml;
use crate::object::{Error, Lookup, Origin, Result, hidden, object_at};

/// Helm's own limit.
const MAX_INDEX: usize = 65_536;

#[derive(Debug)]
pub struct Values {
    /// With placeholders for those that no file shows.
    pub merged: Value,
    /// The same, with decoys for those that come from Secrets.
    pub decoyed: Value,
    pub secrets: SecretValues,
}

impl Values {
    pub fn of(release: &Manifest, catalog: &Catalog, loader: &Loader) -> Result<Self> {
        if release.spec()["upgrade"]["preserveValues"] == true {
            return Err(Error::new(
                "spec.upgrade.preserveValues adds the values of earlier revisions, which Git lacks",
            ));
        }
        let mut inline = release.revealed_spec().at(&["values"]).cloned().unwrap_or_else(|| json!({}));
        let mut values = Self { merged: json!({}), decoyed: json!({}), secrets: SecretValues::default() };
        let mut decoyed_inline = values.secrets.note(&release.spec()["values"], &inline);
        if release.object.at(&["sops"]).is_some() {
            [&mut inline, &mut decoyed_inline].into_iter().try_for_each(hide_encrypted)?;
        }
        for reference in release.spec().items(&["valuesFrom"]) {
            let name = Some(reference.text(&["valuesKey"])).filter(|it| !it.is_empty()).unwrap_or("values.yaml");
            let (key, data) = catalog.data(&release.key, reference)?;
            let entry = match data {
                Data::Known(mut entries) => entries.remove(name),
                Data::Absent => None,
                Data::NotCovered => Some(Entry::unknown(name)),
            };
            let (source, target) = (format!("{name} of {}", key.id), reference.text(&["targetPath"]));
            let Entry { shown, real } = match entry {
                Some(entry) => entry,
                None if reference["optional"] == true => continue,
                None => return Err(Error::new(format!("it needs {source}, which has no such key"))),
            };
            if !target.is_empty() {
                let value = typed(&real, reference["literal"] == true).map_err(|error| error.within(&source))?;
                let decoy = values.secrets.note(&if shown == real { value.clone() } else { Value::Null }, &value);
                // It overrides all before it, and the inline values too.
                [&mut values.merged, &mut inline].into_iter().try_for_each(|all| set(all, target, &value))?;
                [&mut values.decoyed, &mut decoyed_inline].into_iter().try_for_each(|all| set(all, target, &decoy))?;
                continue;
            }
            let parse = |text: &str| yaml::parse_value(text, &Origin::file(""), loader.reader.limits());
            match parse(&real) {
                Ok(Value::Null) => {}
                Ok(more @ Value::Object(_)) => {
                    merge(&mut values.decoyed, values.secrets.note(&parse(&shown).unwrap_or_default(), &more));
                    merge(&mut values.merged, more);
                }
                _ if hidden::occurs_in(&real) => {
                    let why = "is encrypted, concealed or in no file, and could change anything in the release";
                    return Err(Error::new(format!("{source} {why}")));
                }
                _ => return Err(Error::new(format!("{source} is not a YAML map"))),
            }
        }
        merge(&mut values.merged, inline);
        merge(&mut values.decoyed, decoyed_inline);
        Ok(values)
    }
}

/// A text can have a stand-in. A boolean or a number is there for the chart to act on.
fn hide_encrypted(values: &mut Value) -> Result<()> {
    let mut are_texts = true;
    edit_texts(values, &mut |text| {
        if text.starts_with("ENC[") {
            are_texts &= !["type:bool]", "type:int]", "type:float]"].iter().any(|end| text.ends_with(end));
            *text = hidden::placeholder("sops");
        }
    });
    let why = "spec.values has an encrypted boolean or number, which could change anything in the release";
    if are_texts { Ok(()) } else { Err(Error::new(why)) }
}

/// Maps are merged, and anything else is replaced. A null stays, so that it removes the chart's default.
pub fn merge(weak: &mut Value, strong: Value) {
    match (weak, strong) {
        (Value::Object(weak), Value::Object(strong)) => {
            strong.into_iter().for_each(|(key, value)| merge(weak.entry(key).or_insert(Value::Null), value));
        }
        (weak, strong) => *weak = strong,
    }
}

/// As `--set` reads it, or `--set-string` if it is in quotes.
fn typed(text: &str, is_literal: bool) -> Result<Value> {
    let is_quoted = ['\'', '"'].iter().any(|quote| text.starts_with(*quote) && text.ends_with(*quote));
    let bare = if is_quoted { text.trim_matches(['\'', '"']) } else { text };
    let scalar = |text: &str| match text.to_lowercase().as_str() {
        _ if is_quoted => text.into(),
        "true" => true.into(),
        "false" => false.into(),
        "null" => Value::Null,
        _ => {
            text.parse::<i64>().ok().filter(|_| text == "0" || !text.starts_with('0')).map_or(text.into(), Value::from)
        }
    };
    match bare.strip_prefix('{').and_then(|list| list.strip_suffix('}')) {
        _ if is_literal => Ok(text.into()),
        _ if bare.contains('\\') => Err(Error::new("a backslash in the value of a targetPath is not supported")),
        Some(list) => Ok(list.split(',').map(scalar).collect()),
        None if bare.contains(',') => Err(Error::new("Flux reads a comma in the value of a targetPath as its end")),
        None => Ok(scalar(bare)),
    }
}

/// `path` is as in `--set`: `a.b[0].c`, with `\.` for a dot in a key.
fn set(values: &mut Value, path: &str, value: &Value) -> Result<()> {
    let malformed = || Error::new(format!("the targetPath {path} is malformed, or leads through a plain value"));
    let (mut place, protected) = (values, path.replace(r"\.", "\0"));
    if path.matches(['.', '[']).count() > 30 {
        return Err(malformed());
    }
    for step in protected.split('.') {
        let mut parts = step.split('[');
        let key = parts.next().unwrap_or_default().replace('\0', ".");
        place = object_at(place, &[]).ok_or_else(malformed)?.entry(key).or_insert(Value::Null);
        for index in parts {
            let index = index.strip_suffix(']').and_then(|index| index.parse::<usize>().ok());
            let index = index.filter(|index| *index <= MAX_INDEX).ok_or_else(malformed)?;
            if place.is_null() {
                *place = json!([]);
            }
            let items = place.as_array_mut().ok_or_else(malformed)?;
            items.resize(items.len().max(index + 1), Value::Null);
            place = &mut items[index];
        }
    }
    place.clone_from(value);
    Ok(())
}
