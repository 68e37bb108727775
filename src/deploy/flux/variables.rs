//! `postBuild`: the variables of a Kustomization, and their substitution into what it built.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::catalog::{Catalog, Data, Entry};
use super::manifest::Manifest;
use crate::lang::envsubst;
use crate::object::words::some_of;
use crate::object::{Code, Error, Limits, Lookup, ResourceId, Result, Warning, hidden};

#[derive(Debug, Default)]
pub struct Variables {
    values: BTreeMap<String, Entry>,
    /// ConfigMaps and Secrets that are in no file, and so may define any other variable.
    unseen: Vec<ResourceId>,
    is_always: bool,
}

/// The variables that a build asked for in vain.
#[derive(Default)]
pub struct Lacks {
    unset: BTreeSet<String>,
    unknown: BTreeSet<String>,
}

impl Lacks {
    /// The end of a message about a failure, of which an unset variable is the likeliest cause.
    pub fn unset_note(&self) -> String {
        let names: Vec<_> = self.unset.iter().cloned().collect();
        if names.is_empty() { String::new() } else { format!("; nothing sets {}", some_of(&names)) }
    }
}

impl Variables {
    pub fn of(kustomization: &Manifest, catalog: &Catalog) -> Result<Self> {
        let settings = &kustomization.spec()["postBuild"];
        let mut variables = Self { is_always: settings["substituteStrategy"] == "Always", ..Self::default() };
        for reference in settings.items(&["substituteFrom"]) {
            match catalog.data(&kustomization.key, reference)? {
                (_, Data::Known(entries)) => variables.values.extend(entries),
                (key, Data::NotCovered) => variables.unseen.push(key.id),
                (_, Data::Absent) => {}
            }
        }
        for (name, value) in kustomization.revealed_spec().entries(&["postBuild", "substitute"]) {
            let Value::String(real) = value else {
                return Err(Error::new(format!("spec.postBuild.substitute.{name} must be a string; put it in quotes")));
            };
            let entry = Entry { shown: settings.text(&["substitute", name]).to_owned(), real: real.clone() };
            variables.values.insert(name.clone(), entry);
        }
        let is_name = |name: &str| {
            name.starts_with(|c: char| !c.is_ascii_digit())
                && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        };
        match variables.values.keys().find(|name| !is_name(name)) {
            Some(name) => Err(Error::new(format!("{name:?} is not the name of a variable, so Flux substitutes none"))),
            None => Ok(variables),
        }
    }

    /// With no variable at all, Flux leaves every `${…}` as it is.
    pub fn are_used(&self) -> bool {
        self.is_always || !self.values.is_empty() || !self.unseen.is_empty()
    }

    /// `text` with placeholders for what is secret, and with the values that are known.
    pub fn substitute(&self, text: &str, lacks: &mut Lacks, limits: &Limits) -> Result<[String; 2]> {
        let mut expand = |side: fn(&Entry) -> &String| {
            let mut value_of = |name: &str, has_default: bool| {
                let unseen = (!self.unseen.is_empty()).then(|| Entry::unknown(name));
                let Some(entry) = self.values.get(name).or(unseen.as_ref()) else {
                    lacks.unset.extend((!has_default).then(|| name.to_owned()));
                    return String::new();
                };
                lacks.unknown.extend(hidden::occurs_in(&entry.real).then(|| name.to_owned()));
                side(entry).replace('\n', "")
            };
            envsubst::expand(text, &mut value_of, usize::try_from(limits.input_bytes).unwrap_or(usize::MAX))
        };
        Ok([expand(|entry| &entry.shown)?, expand(|entry| &entry.real)?])
    }

    pub fn warnings(&self, lacks: &Lacks, user: &ResourceId) -> Vec<Warning> {
        let listed = |names: &BTreeSet<String>| names.first().map(|_| some_of(&names.iter().collect::<Vec<_>>()));
        let unset = listed(&lacks.unset).map(|names| {
            Code::VariableUnset.warn(format!(
                "{user} does not set {names}: Flux 2.8 puts in nothing, and later releases fail; write $${{ for a plain ${{"
            ))
        });
        let unknown = listed(&lacks.unknown).map(|names| {
            Code::ValueNotKnown.warn(format!("{user}: no file shows {names}, so what uses that is not compared"))
        });
        let unseen = self.unseen.iter().map(|id| {
            Code::ValueNotKnown
                .warn(format!("{id} is neither in Git nor in the dump, and may set or override variables"))
        });
        unset.into_iter().chain(unknown).chain(unseen).collect()
    }
}
