//! The two template styles, and the shape that each gives to parameters.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use crate::lang::template::{Budget, Engine, MissingKey, STRING_MAP, go_float, string_map};
use crate::object::{Error, Lookup, Result};

/// One Application's worth of what generators give.
pub type Parameters = Map<String, Value>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// `{{key}}`, with flat and dotted keys.
    Flat,
    Go(MissingKey),
}

impl Style {
    pub fn of(spec: &Value) -> Result<Self> {
        if spec["goTemplate"] != true {
            return Ok(Self::Flat);
        }
        let read = |_, option: &Value| match option.as_str() {
            Some("missingkey=error") => Ok(MissingKey::Error),
            Some("missingkey=zero") => Ok(MissingKey::Zero),
            Some("missingkey=default" | "missingkey=invalid") => Ok(MissingKey::Invalid),
            _ => Err(Error::new(format!("goTemplateOptions: {option} is not an option"))),
        };
        spec.items(&["goTemplateOptions"]).iter().try_fold(MissingKey::default(), read).map(Self::Go)
    }

    /// Nested values in the shape of this style.
    pub fn shape(self, nested: Parameters) -> Parameters {
        match self {
            Self::Go(_) => nested,
            Self::Flat => flatten(&nested).into_iter().map(|(key, text)| (key, text.into())).collect(),
        }
    }
}

/// Every scalar under its dotted path, as text.
pub fn flatten(nested: &Parameters) -> BTreeMap<String, String> {
    fn add(path: String, value: &Value, flat: &mut BTreeMap<String, String>) {
        match value {
            Value::Object(fields) => fields
                .iter()
                .filter(|(key, _)| *key != STRING_MAP)
                .for_each(|(key, field)| add(format!("{path}.{key}"), field, flat)),
            Value::Array(items) => {
                items.iter().enumerate().for_each(|(place, item)| add(format!("{path}.{place}"), item, flat))
            }
            Value::String(text) => drop(flat.insert(path, text.clone())),
            Value::Number(number) => drop(flat.insert(path, go_float(number.as_f64().unwrap_or_default()))),
            Value::Bool(flag) => drop(flat.insert(path, flag.to_string())),
            Value::Null => drop(flat.insert(path, "<nil>".to_owned())),
        }
    }
    let mut flat = BTreeMap::new();
    nested.iter().for_each(|(key, value)| add(key.clone(), value, &mut flat));
    flat
}

/// Fills templates with one set of parameters.
pub struct Filler<'a> {
    parameters: &'a Parameters,
    engine: Option<Engine<'a>>,
    budget: &'a Budget,
}

impl<'a> Filler<'a> {
    pub fn new(parameters: &'a Parameters, style: Style, budget: &'a Budget) -> Result<Self> {
        let whole = Value::Object(parameters.clone());
        budget.spend_on(&whole)?;
        let engine =
            if let Style::Go(missing_key) = style { Some(Engine::new(&whole, missing_key, budget)) } else { None };
        Ok(Self { parameters, engine, budget })
    }

    pub fn text(&self, text: &str) -> Result<String> {
        match &self.engine {
            _ if !text.contains("{{") => Ok(text.to_owned()),
            Some(engine) => engine.render(text),
            None => self.tags(text),
        }
    }

    /// An unknown tag stays as written.
    fn tags(&self, text: &str) -> Result<String> {
        let (mut filled, mut rest) = (String::new(), text);
        while let Some((before, (tag, after))) =
            rest.split_once("{{").and_then(|(before, open)| Some((before, open.split_once("}}")?)))
        {
            let value = self.parameters.get(tag.trim()).and_then(Value::as_str);
            self.budget.spend(value.map_or(0, str::len))?;
            filled.push_str(before);
            filled.push_str(&value.map_or_else(|| format!("{{{{{tag}}}}}"), str::to_owned));
            rest = after;
        }
        Ok(filled + rest)
    }

    /// `template` with every string and map key filled. A null in a map is dropped, even among Helm values.
    pub fn value(&self, template: &Value) -> Result<Value> {
        self.budget.spend_on(template)?;
        self.fill(template)
    }

    fn fill(&self, template: &Value) -> Result<Value> {
        Ok(match template {
            Value::String(text) => self.text(text)?.into(),
            Value::Array(items) => items.iter().map(|item| self.fill(item)).collect::<Result<_>>()?,
            Value::Object(fields) => {
                let entry = |(key, field): (&String, _)| {
                    Ok((self.text(key)?, self.fill(field).map_err(|error| error.within(key))?))
                };
                Value::Object(fields.iter().filter(|(_, field)| !field.is_null()).map(entry).collect::<Result<_>>()?)
            }
            other => other.clone(),
        })
    }
}

/// Adds a generator's `values`, which may use its parameters.
pub fn add_values(
    mut parameters: Parameters,
    values: Option<&Value>,
    style: Style,
    budget: &Budget,
) -> Result<Parameters> {
    let Some(values) = values.filter(|values| values.as_object().is_some_and(|values| !values.is_empty())) else {
        return Ok(parameters);
    };
    let filled = Filler::new(&parameters, style, budget)?.value(values).map_err(|error| error.within("values"))?;
    let filled = string_map(filled.as_object().cloned().unwrap_or_default());
    parameters.extend(style.shape(Map::from_iter([("values".to_owned(), filled)])));
    Ok(parameters)
}

/// Copies `other` into `target` at every depth. Where both have a value, `gives_way` says whether the target's does.
pub fn overlay(target: &mut Parameters, other: &Parameters, gives_way: &dyn Fn(&Value, &Value) -> bool) {
    for (key, new) in other {
        match (target.get_mut(key), new) {
            (Some(Value::Object(old)), Value::Object(new)) => overlay(old, new, gives_way),
            (Some(old), _) if !gives_way(old, new) => {}
            _ => drop(target.insert(key.clone(), new.clone())),
        }
    }
}
