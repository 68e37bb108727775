//! Puts placeholders in the place of private values: in a live object as it is stored, and in Git's as it is compared.

use std::collections::BTreeSet;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use rustc_hash::FxHashSet;
use serde_json::Value;

use super::placeholder::{KEY_VARIABLE, Placeholders, is_placeholder};
use super::{Key, Redaction};
use crate::object::secret::{
    COPIES, HELM_RECORD, PUBLIC_FIELDS, decode, describes_a_cluster, is_secret, may_be_a_copy,
};
use crate::object::{Error, FieldPath, LAST_APPLIED, Lookup, Object, ResourceId, Result, Step};

const ANNOTATIONS: [&str; 2] = ["metadata", "annotations"];

/// What Argo CD's cluster Secrets must keep, so that destinations resolve and generators run.
const CLUSTER_ADDRESS: [&str; 3] = ["name", "server", "project"];

/// A value this short may be in an annotation by chance.
const SHORTEST_COPY: usize = 8;

/// This much of a value's start is enough to know it by.
const LONGEST_COPY: usize = 64;

/// What a snapshot leaves out, and how.
#[derive(Debug)]
pub struct Concealment {
    /// `None` for digests whose key is not at hand.
    pub(super) placeholders: Option<Placeholders>,
    pub(super) redactions: Vec<Redaction>,
    /// Whether URLs and embedded Secrets are concealed. In older snapshots they are not.
    pub(super) has_embedded: bool,
}

impl Concealment {
    /// With a `key` values are stored as digests, and without one they are dropped.
    pub fn new(key: Option<Key>, redactions: Vec<Redaction>) -> Self {
        Self {
            placeholders: Some(key.map_or(Placeholders::Constant, Placeholders::Digests)),
            redactions,
            has_embedded: true,
        }
    }

    pub fn applies_to(&self, id: &ResourceId) -> bool {
        is_secret(id) || self.redactions.iter().any(|redaction| redaction.applies_to(id))
    }

    /// Makes a live object safe to store. Returns the redactions, by index, that found something.
    pub(super) fn conceal(&self, live: &mut Value) -> Result<Vec<usize>> {
        self.conceal_helm_record(live)?;
        let Some(plan) = self.plan_for(live)? else { return Ok(Vec::new()) };
        // A last-applied that is no JSON object cannot be searched, so it goes.
        let last_applied = live.remove_at(&["metadata", "annotations", LAST_APPLIED]);
        let last_applied =
            last_applied.and_then(|text| serde_json::from_str(text.as_str()?).ok()).filter(Value::is_object);
        let used = plan.conceal_stored(live);
        if let (Some(mut manifest), Some(Value::Object(annotations))) = (last_applied, live.at_mut(&ANNOTATIONS)) {
            manifest.remove_at(&["metadata", "annotations", LAST_APPLIED]);
            plan.conceal_stored(&mut manifest);
            annotations.insert(LAST_APPLIED.to_owned(), format!("{manifest}\n").into());
        }
        Ok(used)
    }

    /// With `HELM_DRIVER=configmap`, the values of a release's Secrets are in a ConfigMap.
    fn conceal_helm_record(&self, live: &mut Value) -> Result<()> {
        if live.is("", "ConfigMap")
            && live.name().starts_with(HELM_RECORD)
            && let Some(release) = live.at_mut(&["data", "release"])
        {
            *release = self.placeholders()?.text("release", &[]).into();
            for copy in COPIES {
                live.remove_at(&["metadata", "annotations", copy]);
            }
        }
        Ok(())
    }

    /// Does to Git's `manifest` what was done to `live`. Returns the fields whose values can no longer be compared.
    pub fn make_comparable(&self, manifest: &mut Value, live: &Value) -> Result<Vec<FieldPath>> {
        let mut concealed = self.conceal_like(manifest, live)?;
        if self.has_embedded {
            concealed.extend(self.embedded_in(manifest)?);
        }
        Ok(if matches!(self.placeholders, Some(Placeholders::Constant)) { concealed } else { Vec::new() })
    }

    fn conceal_like(&self, manifest: &mut Value, live: &Value) -> Result<Vec<FieldPath>> {
        let Some(plan) = self.plan_for(live)? else { return Ok(Vec::new()) };
        let mut concealed = Vec::new();
        if plan.is_secret {
            concealed = plan.conceal_secret_values(manifest, Malformed::Keep);
            let is_copy = |key: &str, _: &str| live.annotation(key).is_some_and(|text| is_placeholder(text.as_bytes()));
            concealed.extend(plan.conceal_annotations(manifest, is_copy));
        }
        for (_, redaction) in &plan.redactions {
            concealed.extend(redaction.apply(manifest, plan.placeholders).into_iter().map(|redacted| redacted.path));
        }
        Ok(concealed)
    }

    pub(super) fn placeholders(&self) -> Result<&Placeholders> {
        let no_key =
            || Error::new(format!("the snapshot holds digests of secret values; set {KEY_VARIABLE} to its key"));
        self.placeholders.as_ref().ok_or_else(no_key)
    }

    /// Conceals a Secret that stands inside another object. Returns the fields in it.
    pub(super) fn conceal_inner_secret(&self, secret: &mut Value) -> Result<Vec<FieldPath>> {
        let (placeholders, redactions, on_secret_data) = (self.placeholders()?, Vec::new(), Vec::new());
        let plan = Plan { placeholders, is_secret: true, keeps_address: false, redactions, on_secret_data };
        let copies = Copies::of(secret);
        let mut concealed =
            plan.conceal_annotations(secret, |key, text| COPIES.contains(&key) || copies.occur_in(text));
        let fields = ["data", "stringData"].into_iter().flat_map(|section| {
            secret
                .entries(&[section])
                .filter(|(_, value)| *value != "")
                .map(|(key, _)| path_of(&[section, key]))
                .collect::<Vec<_>>()
        });
        concealed.extend(fields);
        plan.conceal_secret_values(secret, Malformed::Conceal);
        Ok(concealed)
    }

    /// `None` where the object has nothing to conceal.
    fn plan_for(&self, live: &Value) -> Result<Option<Plan<'_>>> {
        let id = live.id();
        let is_secret = is_secret(&id);
        let (on_secret_data, redactions): (Vec<_>, Vec<_>) = (self.redactions.iter().enumerate())
            .filter(|(_, redaction)| redaction.applies_to(&id))
            .partition(|(_, redaction)| is_secret && redaction.is_about_data());
        if !is_secret && redactions.is_empty() {
            return Ok(None);
        }
        Ok(Some(Plan {
            placeholders: self.placeholders()?,
            is_secret,
            keeps_address: describes_a_cluster(live) && on_secret_data.is_empty(),
            redactions,
            on_secret_data: on_secret_data.into_iter().map(|(index, _)| index).collect(),
        }))
    }
}

/// What is to be concealed in one resource, on either side.
struct Plan<'a> {
    placeholders: &'a Placeholders,
    is_secret: bool,
    keeps_address: bool,
    redactions: Vec<(usize, &'a Redaction)>,
    /// Redactions of what a Secret loses anyway.
    on_secret_data: Vec<usize>,
}

/// What to do with a Secret's value that is no string or no base64.
#[derive(Clone, Copy, PartialEq)]
enum Malformed {
    Conceal,
    /// The prediction is to refuse it.
    Keep,
}

impl Plan<'_> {
    fn conceal_stored(&self, object: &mut Value) -> Vec<usize> {
        if self.is_secret {
            self.conceal_stored_secret(object);
        }
        let mut used = self.on_secret_data.clone();
        let mut values = FxHashSet::default();
        for (index, redaction) in &self.redactions {
            let found = redaction.apply(object, self.placeholders);
            used.extend((!found.is_empty()).then_some(*index));
            values.extend(found.into_iter().map(|redacted| redacted.value.to_string()));
        }
        if let Some(managed_fields) = object.at_mut(&["metadata", "managedFields"]).filter(|_| !values.is_empty()) {
            forget_items(managed_fields, &values);
        }
        used
    }

    fn conceal_stored_secret(&self, secret: &mut Value) {
        let copies = Copies::of(secret);
        self.conceal_annotations(secret, |key, text| COPIES.contains(&key) || copies.occur_in(text));
        self.conceal_secret_values(secret, Malformed::Conceal);
        if let Value::Object(fields) = secret {
            let holds_values = |field: &str, value: &Value| matches!(field, "data" | "stringData") && value.is_object();
            fields.retain(|field, value| PUBLIC_FIELDS.contains(&field.as_str()) || holds_values(field, value));
        }
    }

    fn conceal_annotations(&self, secret: &mut Value, is_copy: impl Fn(&str, &str) -> bool) -> Vec<FieldPath> {
        let annotations = secret.at_mut(&ANNOTATIONS).and_then(Value::as_object_mut).into_iter().flatten();
        let concealed = annotations.filter_map(|(key, value)| {
            let text = value.as_str().filter(|text| is_copy(key, text) && !is_placeholder(text.as_bytes()))?;
            *value = self.placeholders.text(key, text.as_bytes()).into();
            Some(path_of(&["metadata", "annotations", key]))
        });
        concealed.collect()
    }

    /// A value gets the same placeholder in `stringData` as in `data`. An empty one stays, as null may become one.
    fn conceal_secret_values(&self, secret: &mut Value, malformed: Malformed) -> Vec<FieldPath> {
        let mut concealed = Vec::new();
        for (section, is_encoded) in [("data", true), ("stringData", false)] {
            for (key, value) in secret.get_mut(section).and_then(Value::as_object_mut).into_iter().flatten() {
                let bytes = match bytes_of(value, is_encoded) {
                    Some(bytes) if bytes.is_empty() || self.keeps(key, &bytes) => continue,
                    // It is from another snapshot, or was taken from live since Git has only ciphertext.
                    Some(bytes) if is_placeholder(&bytes) => {
                        concealed.push(path_of(&["data", key]));
                        continue;
                    }
                    Some(bytes) => bytes,
                    None if malformed == Malformed::Keep => continue,
                    None => value.to_string().into_bytes(),
                };
                let placeholder = self.placeholders.secret_value(key, &bytes);
                *value = if is_encoded { BASE64_STANDARD.encode(placeholder) } else { placeholder }.into();
                concealed.push(path_of(&["data", key]));
            }
        }
        concealed
    }

    /// A URL with an `@` or a query may carry a password.
    fn keeps(&self, key: &str, value: &[u8]) -> bool {
        self.keeps_address
            && CLUSTER_ADDRESS.contains(&key)
            && !(key == "server" && value.iter().any(|byte| b"@?".contains(byte)))
    }
}

fn bytes_of(value: &Value, is_encoded: bool) -> Option<Vec<u8>> {
    match value {
        Value::Null => Some(Vec::new()),
        Value::String(text) if is_encoded => decode(text),
        Value::String(text) => Some(text.clone().into_bytes()),
        _ => None,
    }
}

fn path_of(fields: &[&str]) -> FieldPath {
    fields.iter().map(|field| Step::Field((*field).to_owned())).collect()
}

/// A Secret's values, plain and in base64, to find them where a tool has copied them.
struct Copies {
    spellings: FxHashSet<Vec<u8>>,
    lengths: BTreeSet<usize>,
}

impl Copies {
    fn of(secret: &Value) -> Self {
        let encoded = secret.entries(&["data"]).filter_map(|(_, value)| bytes_of(value, true));
        let values = encoded.chain(secret.entries(&["stringData"]).filter_map(|(_, value)| bytes_of(value, false)));
        let spellings: FxHashSet<_> = values
            .filter(|value| value.trim_ascii().len() >= SHORTEST_COPY)
            .flat_map(|value| [BASE64_STANDARD.encode(&value).into_bytes(), value.trim_ascii().to_vec()])
            .map(|spelling| spelling[..spelling.len().min(LONGEST_COPY)].to_vec())
            .collect();
        Self { lengths: spellings.iter().map(Vec::len).collect(), spellings }
    }

    fn occur_in(&self, text: &str) -> bool {
        may_be_a_copy(text)
            || self
                .lengths
                .iter()
                .any(|&length| text.as_bytes().windows(length).any(|part| self.spellings.contains(part)))
    }
}

/// `managedFields` names list items by their value or their keys. Those that spell one of `values`, in JSON, go.
fn forget_items(fields: &mut Value, values: &FxHashSet<String>) {
    let spells_a_value = |name: &str| match name.split_once(':').map(|(sort, rest)| (sort, serde_json::from_str(rest)))
    {
        Some(("k", Ok(Value::Object(keys)))) => {
            keys.iter().any(|(key, value)| key != "name" && values.contains(&value.to_string()))
        }
        Some(("v", Ok(value))) => values.contains(&value.to_string()),
        _ => false,
    };
    match fields {
        Value::Array(entries) => entries.iter_mut().for_each(|entry| forget_items(entry, values)),
        Value::Object(members) => {
            members.retain(|name, _| !spells_a_value(name));
            members.values_mut().for_each(|member| forget_items(member, values));
        }
        _ => {}
    }
}
