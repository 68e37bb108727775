//! Which requests a policy, a binding or a webhook applies to.

use serde::Deserialize;
use serde_json::Value;

use super::scope::Inputs;
use crate::cluster::admission::request::Request;
use crate::object::{LabelSelector, Lookup, Object, typed};

const NAME_LABEL: &str = "kubernetes.io/metadata.name";

pub struct Matcher {
    /// Empty for every resource.
    rules: Vec<Rule>,
    excluded: Vec<Rule>,
    namespaces: LabelSelector,
    /// The selector asks only for the label that holds a Namespace's name.
    needs_only_name: bool,
    objects: LabelSelector,
    /// A rule for one version of a resource also takes its other versions.
    takes_equivalents: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Rule {
    operations: Vec<String>,
    api_groups: Vec<String>,
    api_versions: Vec<String>,
    resources: Vec<String>,
    resource_names: Vec<String>,
    scope: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Match<'m> {
    No,
    Yes {
        /// The version that the object is converted to, where that is not its own.
        version: Option<&'m str>,
        /// Why it may not match after all.
        uncertainty: Option<&'static str>,
    },
}

impl Match<'_> {
    pub fn and<'o>(self, other: impl FnOnce() -> Match<'o>) -> Self {
        let Self::Yes { version, uncertainty } = self else { return self };
        match other() {
            Match::No => Self::No,
            Match::Yes { uncertainty: other, .. } => Self::Yes { version, uncertainty: uncertainty.or(other) },
        }
    }
}

impl Matcher {
    /// From `matchConstraints`, `matchResources` or a webhook.
    pub fn of(holder: &Value) -> Self {
        let rules =
            |key| holder.items(&[key]).iter().map(|rule| typed(rule).unwrap_or_default()).collect::<Vec<Rule>>();
        let selector = |key| holder.at(&[key]).and_then(|selector| typed(selector).ok()).unwrap_or_default();
        let labels = holder.entries(&["namespaceSelector", "matchLabels"]).map(|(key, _)| key.as_str());
        let expressions = holder.items(&["namespaceSelector", "matchExpressions"]).iter().map(|it| it.text(&["key"]));
        Self {
            rules: ["resourceRules", "rules"].into_iter().flat_map(rules).collect(),
            excluded: rules("excludeResourceRules"),
            namespaces: selector("namespaceSelector"),
            needs_only_name: labels.chain(expressions).all(|key| key == NAME_LABEL),
            objects: selector("objectSelector"),
            takes_equivalents: holder["matchPolicy"] != "Exact",
        }
    }

    pub fn has_rules(&self) -> bool {
        !self.rules.is_empty()
    }

    pub fn names(&self, group: &str, plural: &str) -> bool {
        self.rules.iter().any(|rule| rule.names(group, plural))
    }

    pub fn matches(&self, inputs: &Inputs) -> Match<'_> {
        let request = inputs.request;
        let version = if self.has_rules() { self.version_in(&self.rules, inputs) } else { Some(None) };
        let Some(version) = version.filter(|_| self.version_in(&self.excluded, inputs).is_none()) else {
            return Match::No;
        };
        let is_selected = |object: &Value| !object.is_null() && self.objects.matches(|key| object.label(key));
        if !is_selected(&request.object) && !is_selected(&request.old) {
            return Match::No;
        }
        match self.selects_namespace(inputs) {
            Some(false) => Match::No,
            Some(true) => Match::Yes { version, uncertainty: None },
            None => Match::Yes {
                version,
                uncertainty: Some("it selects by the labels of the Namespace, which is not in the dump"),
            },
        }
    }

    /// `Some(None)` where a rule takes the request in its own version.
    fn version_in<'r>(&self, rules: &'r [Rule], inputs: &Inputs) -> Option<Option<&'r str>> {
        let mut fitting = rules.iter().filter(|rule| rule.takes(inputs.request));
        if fitting.clone().any(|rule| lists(&rule.api_versions, inputs.version)) {
            return Some(None);
        }
        let served = |rule: &'r Rule| rule.api_versions.iter().find(|version| inputs.is_served(version));
        fitting.find_map(served).filter(|_| self.takes_equivalents).map(|version| Some(version.as_str()))
    }

    fn selects_namespace(&self, inputs: &Inputs) -> Option<bool> {
        let request = inputs.request;
        let namespace = match inputs.namespace() {
            _ if self.namespaces.is_empty() => return Some(true),
            _ if request.is("", "Namespace") => request.subject(),
            _ if request.id.namespace.is_empty() => return Some(true),
            Some(namespace) => namespace,
            None => return self.needs_only_name.then(|| self.namespaces.matches(|_| Some(&request.id.namespace))),
        };
        Some(self.namespaces.matches(|key| namespace.label(key)))
    }
}

fn lists(listed: &[String], wanted: &str) -> bool {
    listed.iter().any(|each| each == wanted || each == "*")
}

impl Rule {
    fn names(&self, group: &str, plural: &str) -> bool {
        // `pods/*` is Pods and all their subresources.
        let is_named = |resource: &String| [plural, "*"].contains(&resource.strip_suffix("/*").unwrap_or(resource));
        lists(&self.api_groups, group) && self.resources.iter().any(is_named)
    }

    /// In any version.
    fn takes(&self, request: &Request) -> bool {
        let other_scope = if request.id.namespace.is_empty() { "Namespaced" } else { "Cluster" };
        self.names(&request.id.group, &request.plural)
            && lists(&self.operations, request.operation.name())
            && self.scope != other_scope
            && (self.resource_names.is_empty() || self.resource_names.contains(&request.id.name))
    }
}
