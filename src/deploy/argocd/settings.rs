//! argocd-cm: Argo CD's settings, many of them YAML inside a string.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::lang::yaml;
use crate::object::{Code, Error, Limits, Lookup, Object, Origin, Result, Warning, typed, words};
use crate::source::Document;

const CUSTOMIZATIONS: &str = "resource.customizations";
const CUSTOMIZATION_TYPES: [&str; 6] =
    ["actions", "health", "ignoreDifferences", "ignoreResourceUpdates", "knownTypeFields", "useOpenLibs"];

/// The default holds no setting, as a fresh installation.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    data: BTreeMap<String, String>,
    namespace: String,
    origin: Option<Origin>,
    limits: Limits,
}

/// One setting of one kind, from either spelling.
#[derive(Clone, Debug)]
pub struct Customization {
    /// `GROUP/KIND`, or `KIND` in the core group. Both may be globs.
    pub target: String,
    /// Where argocd-cm has it, for messages.
    pub place: String,
    pub value: Value,
}

impl Settings {
    pub const CONFIG_MAP: &str = "argocd-cm";

    pub fn parse(config_map: &Value, origin: &Origin, limits: &Limits) -> Result<Self> {
        if config_map.at(&["data"]).is_some_and(|data| !data.is_object()) {
            return Err(Error::at(origin, "argocd-cm: data must be a map"));
        }
        let entry = |(key, value): (&String, &Value)| match value {
            Value::String(text) => Ok((key.clone(), text.clone())),
            Value::Null => Ok((key.clone(), String::new())),
            Value::Bool(_) | Value::Number(_) => Ok((key.clone(), value.to_string())),
            _ => Err(Error::at(origin, format!("argocd-cm: {key} must be a string; put | after its colon"))),
        };
        Ok(Self {
            data: config_map.entries(&["data"]).map(entry).collect::<Result<_>>()?,
            namespace: config_map.namespace().to_owned(),
            origin: Some(origin.clone()),
            limits: *limits,
        })
    }

    /// These, for an Argo CD that runs in `namespace` whatever the ConfigMap says.
    pub fn in_namespace(self, namespace: Option<&str>) -> Self {
        Self { namespace: namespace.map_or(self.namespace, str::to_owned), ..self }
    }

    /// A setting that is not empty.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.data.get(key).map(String::as_str).filter(|text| !text.is_empty())
    }

    pub fn origin(&self) -> Option<&Origin> {
        self.origin.as_ref()
    }

    /// The namespace that Argo CD runs in, if the user or the ConfigMap names it.
    pub fn namespace(&self) -> Option<&str> {
        Some(self.namespace.as_str()).filter(|namespace| !namespace.is_empty())
    }

    /// Gives `error` the place of a setting.
    pub fn blame(&self, place: &str, error: &Error) -> Error {
        let placed = Error::new(error.message()).within(format!("argocd-cm: {place}"));
        match &self.origin {
            Some(origin) => placed.or_at(origin),
            None => placed,
        }
    }

    /// The YAML under `key`.
    pub fn decode<T: DeserializeOwned + Default>(&self, key: &str) -> Result<T> {
        self.decode_value(key, &Value::from(self.get(key)))
    }

    /// `value`, or the YAML in it if it is a string.
    pub fn decode_value<T: DeserializeOwned + Default>(&self, place: &str, value: &Value) -> Result<T> {
        let decoded = match value {
            Value::String(text) => self.yaml(text).and_then(|value| typed::<Option<T>>(&value)),
            other => typed(other),
        };
        decoded.map(Option::unwrap_or_default).map_err(|error| self.blame(place, &error))
    }

    fn yaml(&self, text: &str) -> Result<Value> {
        yaml::parse_value(text, &Origin::file(Self::CONFIG_MAP), &self.limits).map_err(|error| {
            match error.origin().filter(|origin| origin.line > 0) {
                Some(origin) => Error::new(format!("line {} of its text: {}", origin.line, error.message())),
                None => error,
            }
        })
    }

    /// Argo CD reads these keys together, so one that it cannot read keeps it from comparing any Application.
    pub fn check_customizations(&self) -> Result<()> {
        for key in self.data.keys().filter(|key| key.starts_with(CUSTOMIZATIONS)) {
            let [_, _, name, target] = key.splitn(4, '.').collect::<Vec<_>>()[..] else { continue };
            let fault = if !CUSTOMIZATION_TYPES.contains(&name) {
                format!("unknown customization {name:?}{}", words::did_you_mean(name, CUSTOMIZATION_TYPES))
            } else if target.is_empty() || target.matches('_').count() > 1 {
                "the key must end in GROUP_KIND, KIND or all".to_owned()
            } else {
                continue;
            };
            return Err(self.blame(key, &Error::new(format!("Argo CD fails for every Application: {fault}"))));
        }
        Ok(())
    }

    /// What would break Argo CD once `manifest` is synced, if that is its argocd-cm.
    pub fn fault_in(&self, manifest: &Document) -> Option<Warning> {
        let object = (manifest.name() == Self::CONFIG_MAP && manifest.is("", "ConfigMap")).then(|| manifest.parse())?;
        let fault = Self::parse(&object.ok()?, manifest.origin(), &self.limits).ok()?.check_customizations().err()?;
        Some(Code::InvalidSetting.warn(fault.message()).at(manifest.origin()))
    }

    /// Every `resource.customizations.NAME.GROUP_KIND`, and every `older_name` under the single
    /// `resource.customizations` key. Where both name one kind, Argo CD uses the first alone.
    pub fn customizations(&self, name: &str, older_name: &str) -> Result<Vec<Customization>> {
        let mut found = BTreeMap::new();
        for (target, fields) in self.decode::<BTreeMap<String, Option<BTreeMap<String, Value>>>>(CUSTOMIZATIONS)? {
            if let Some((_, value)) =
                fields.into_iter().flatten().rfind(|(key, _)| key.eq_ignore_ascii_case(older_name))
            {
                found.insert(target.clone(), (format!("{CUSTOMIZATIONS}: {target}: {older_name}"), value));
            }
        }
        let prefix = format!("{CUSTOMIZATIONS}.{name}.");
        for (key, text) in &self.data {
            let target = match key.strip_prefix(&prefix) {
                None => continue,
                Some("all") => "*/*".to_owned(),
                Some(group_kind) if group_kind.matches('_').count() <= 1 => group_kind.replace('_', "/"),
                Some(_) => return Err(self.blame(key, &Error::new("the key must end in GROUP_KIND, KIND or all"))),
            };
            found.insert(target, (key.clone(), Value::from(text.as_str())));
        }
        Ok(found.into_iter().map(|(target, (place, value))| Customization { target, place, value }).collect())
    }
}

/// Respells the keys of a map, or of each map in a list, that are among `known` in another letter case. Go reads those.
pub fn respell_keys(value: &mut Value, known: &[&str]) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| respell_keys(item, known)),
        Value::Object(map) => {
            let respelt =
                |key: String| known.iter().find(|it| it.eq_ignore_ascii_case(&key)).map_or(key, |it| (*it).to_owned());
            *map = std::mem::take(map).into_iter().map(|(key, value)| (respelt(key), value)).collect();
        }
        _ => {}
    }
}
