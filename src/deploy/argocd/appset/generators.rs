//! The generators: each gives sets of parameters, one for each Application.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use super::style::{Filler, Parameters, Style, add_values, flatten, overlay};
use super::{Surroundings, check_count};
use crate::cluster::ClusterSecret;
use crate::lang::template::{Budget, MissingKey, normalize, string_map};
use crate::lang::yaml;
use crate::object::{Destination, Error, LabelSelector, Lookup, Origin, Release, Result, typed};

/// The ApplicationSet's schema allows a matrix or merge in another, and no deeper.
const MAX_NESTING: usize = 2;

const FIRST_TO_FILL_VALUES_TWICE: Release = Release(3, 5);

pub struct Generators<'a> {
    pub set: &'a Value,
    pub surroundings: &'a dyn Surroundings,
    pub style: Style,
    pub budget: &'a Budget,
}

/// The name of a generator's type, and its settings.
pub fn type_of(generator: &Value) -> Result<(&str, &Value)> {
    let mut types = generator.entries(&[]).filter(|(key, settings)| *key != "selector" && !settings.is_null());
    match (types.next(), types.next()) {
        (Some((name, settings)), None) if settings.is_object() => Ok((name, settings)),
        _ => Err(Error::new("a generator must have one type, with a map of settings")),
    }
}

impl Generators<'_> {
    pub fn run(&self, generator: &Value, nesting: usize) -> Result<Vec<Parameters>> {
        let (name, settings) = type_of(generator)?;
        let sets = match name {
            "list" => self.list(settings),
            "git" => self.git(settings),
            "clusters" => self.clusters(settings),
            "matrix" | "merge" if nesting == MAX_NESTING => Err(Error::new("it is nested too deep")),
            "matrix" => self.matrix(settings, nesting + 1),
            "merge" => self.merge(settings, nesting + 1),
            _ => Err(Error::new("there is no such generator")),
        };
        let mut sets = sets.map_err(|error| error.within(name))?;
        let selector = selector_of(generator)?;
        if !selector.is_empty() {
            sets.retain(|parameters| {
                let flat = flatten(parameters);
                selector.matches(|key| flat.get(key).map(String::as_str))
            });
        }
        check_count(sets.len(), &self.budget.limits)?;
        Ok(sets)
    }

    fn list(&self, settings: &Value) -> Result<Vec<Parameters>> {
        let element =
            |element: &Value| element.as_object().cloned().ok_or_else(|| Error::new("an element must be a map"));
        let mut sets = Vec::new();
        for parameters in typed::<Option<Vec<Value>>>(&settings["elements"])?.iter().flatten().map(element) {
            sets.push(if self.style == Style::Flat { flat_element(parameters?)? } else { parameters? });
        }
        let more =
            yaml::parse_value(settings.text(&["elementsYaml"]), &Origin::file("elementsYaml"), &self.budget.limits);
        let more = more.map_err(|error| Error::new(error.to_string()))?;
        self.budget.spend_on(&more)?;
        if !more.is_array() && !more.is_null() {
            return Err(Error::new("elementsYaml must hold a list"));
        }
        more.items(&[]).iter().try_for_each(|item| element(item).map(|parameters| sets.push(parameters)))?;
        Ok(sets)
    }

    fn clusters(&self, settings: &Value) -> Result<Vec<Parameters>> {
        let selector = selector_of(settings)?;
        let mut clusters = self.surroundings.clusters(self.set, !selector.is_empty())?;
        clusters.retain(|cluster| selector.matches(|key| cluster.labels.get(key)?.as_str()));
        let lacks_own = selector.is_empty() && clusters.iter().all(|cluster| cluster.server != Destination::OWN_SERVER);
        let describe = |(ClusterSecret { name, server, project, labels, annotations }, is_secret): (_, bool)| {
            let maps =
                [("labels", labels), ("annotations", annotations)].into_iter().filter(|(_, map)| !map.is_empty());
            let metadata =
                is_secret.then(|| ("metadata", maps.map(|(key, map)| (key, string_map(map))).collect::<Value>()));
            let fields = [
                ("nameNormalized", normalize(&name).into()),
                ("name", name.into()),
                ("server", server.into()),
                ("project", project.into()),
            ];
            let fields = fields.into_iter().chain(metadata).map(|(key, value)| (key.to_owned(), value));
            add_values(self.style.shape(fields.collect()), settings.get("values"), self.style, self.budget)
        };
        let all =
            clusters.into_iter().map(|cluster| (cluster, true)).chain(lacks_own.then(|| (ClusterSecret::own(), false)));
        let sets = all.map(describe).collect::<Result<Vec<_>>>()?;
        Ok(if settings["flatList"] == true {
            vec![Map::from_iter([("clusters".to_owned(), json!(sets))])]
        } else {
            sets
        })
    }

    fn matrix(&self, settings: &Value, nesting: usize) -> Result<Vec<Parameters>> {
        let [first, second] = settings.items(&["generators"]) else {
            return Err(Error::new("it must have exactly two generators"));
        };
        let (mut sets, mut last) = (Vec::new(), (Value::Null, Vec::new()));
        for outer in self.run(first, nesting)? {
            let filled = self.fill_generator(second, &outer)?;
            // Most often the second does not depend on the first.
            if filled != last.0 {
                last = (filled.clone(), self.run(&filled, nesting)?);
            }
            check_count(sets.len() + last.1.len(), &self.budget.limits)?;
            for inner in &last.1 {
                sets.push(self.combine(&outer, inner)?);
            }
        }
        Ok(sets)
    }

    fn fill_generator(&self, generator: &Value, parameters: &Parameters) -> Result<Value> {
        if parameters.is_empty() {
            return Ok(generator.clone());
        }
        // A generator's `values` wait for its own parameters.
        let mut generator = generator.clone();
        let values = ["git", "clusters"].map(|kind| (kind, generator.remove_at(&[kind, "values"])));
        let mut filled = Filler::new(parameters, self.style, self.budget)?.value(&generator)?;
        for (kind, values) in values {
            if let Some(values) = values {
                filled[kind]["values"] = self.fill_what_is_known(values, parameters)?;
            }
        }
        Ok(filled)
    }

    /// Newer releases fill each of the `values` that needs only the first generator's `parameters`.
    fn fill_what_is_known(&self, mut values: Value, parameters: &Parameters) -> Result<Value> {
        if self.surroundings.release() >= FIRST_TO_FILL_VALUES_TWICE {
            let style = if self.style == Style::Flat { Style::Flat } else { Style::Go(MissingKey::Error) };
            let filler = Filler::new(parameters, style, self.budget)?;
            for value in values.as_object_mut().into_iter().flat_map(Map::values_mut) {
                if let Ok(filled) = filler.value(value) {
                    *value = filled;
                }
            }
        }
        Ok(values)
    }

    fn combine(&self, first: &Parameters, second: &Parameters) -> Result<Parameters> {
        first.values().chain(second.values()).try_for_each(|value| self.budget.spend_on(value))?;
        let clash = first.iter().find(|(key, value)| second.get(*key).is_some_and(|other| other != *value));
        if let (Style::Flat, Some((key, _))) = (self.style, clash) {
            return Err(Error::new(format!(
                "its generators give {key} different values; pathParamPrefix may keep them apart"
            )));
        }
        let mut combined = second.clone();
        overlay(&mut combined, first, &|_, _| true);
        Ok(combined)
    }

    fn merge(&self, settings: &Value, nesting: usize) -> Result<Vec<Parameters>> {
        let keys: Vec<&str> = settings.items(&["mergeKeys"]).iter().filter_map(Value::as_str).collect();
        let ([base, later @ ..], [_, ..]) = (settings.items(&["generators"]), keys.as_slice()) else {
            return Err(Error::new("it needs generators and mergeKeys"));
        };
        if later.is_empty() {
            return Err(Error::new("it needs two or more generators"));
        }
        let mut merged = by_keys(self.run(base, nesting)?, &keys)?;
        for generator in later {
            for (key, overrides) in by_keys(self.run(generator, nesting)?, &keys)? {
                if let Some(parameters) = merged.get_mut(&key) {
                    overlay(parameters, &overrides, &|_, _| true);
                }
            }
        }
        Ok(merged.into_values().collect())
    }
}

fn selector_of(owner: &Value) -> Result<LabelSelector> {
    typed::<Option<_>>(&owner["selector"]).map(Option::unwrap_or_default).map_err(|error| error.within("selector"))
}

/// Without `goTemplate` an element holds strings, and a map of them under `values`.
fn flat_element(element: Parameters) -> Result<Parameters> {
    let is_flat = |(key, value): (&String, &Value)| match value {
        Value::Object(values) => key == "values" && values.values().all(Value::is_string),
        _ => value.is_string(),
    };
    match element.iter().find(|entry| !is_flat(*entry)) {
        Some((key, _)) => Err(Error::new(format!("{key} must be a string, unless goTemplate is set"))),
        None => Ok(Style::Flat.shape(element)),
    }
}

fn by_keys(sets: Vec<Parameters>, keys: &[&str]) -> Result<BTreeMap<String, Parameters>> {
    let mut keyed = BTreeMap::new();
    for parameters in sets {
        let key = keys
            .iter()
            .map(|key| (*key, parameters.get(*key).cloned().unwrap_or_default()))
            .collect::<Value>()
            .to_string();
        if keyed.insert(key.clone(), parameters).is_some() {
            return Err(Error::new(format!("one generator gives the merge key {key} twice")));
        }
    }
    Ok(keyed)
}
