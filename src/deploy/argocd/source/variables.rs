//! The `$ARGOCD_APP_…` variables that some options may use.

use std::collections::BTreeMap;

use super::AppSource;
use crate::deploy::argocd::Application;
use crate::generate::Capabilities;
use crate::object::{Lookup, Result};

const PREFIX: &str = "ARGOCD_APP_";
const NAMES: [&str; 9] = [
    "NAME",
    "NAMESPACE",
    "PROJECT_NAME",
    "REVISION",
    "REVISION_SHORT",
    "REVISION_SHORT_8",
    "SOURCE_PATH",
    "SOURCE_REPO_URL",
    "SOURCE_TARGET_REVISION",
];

#[derive(Clone, Copy)]
pub struct Variables<'a> {
    pub application: &'a Application,
    /// `NAME`, or outside Argo CD's own namespace `NAMESPACE_NAME`.
    pub instance: &'a str,
    pub source: &'a AppSource,
    pub capabilities: &'a Capabilities,
    /// The commit or chart version. It is asked for only when a text uses it.
    pub revision: &'a dyn Fn() -> Result<String>,
}

impl Variables<'_> {
    pub fn expand(&self, text: &str) -> Result<String> {
        expand(text, |name| self.get(name))
    }

    /// A folder outside Git has no revision, and that is left out.
    pub(super) fn all(&self) -> BTreeMap<String, String> {
        let names = NAMES.iter().map(|name| format!("{PREFIX}{name}"));
        names.filter_map(|name| self.get(&name).ok().map(|value| (name, value))).collect()
    }

    fn get(&self, name: &str) -> Result<String> {
        let revision = |length: usize| Ok((self.revision)()?.chars().take(length).collect());
        let value = match name.strip_prefix(PREFIX).unwrap_or_default() {
            "REVISION" => return (self.revision)(),
            "REVISION_SHORT" => return revision(7),
            "REVISION_SHORT_8" => return revision(8),
            "NAME" => self.instance,
            "NAMESPACE" => &self.application.destination.namespace,
            "PROJECT_NAME" => self.application.object.text(&["spec", "project"]),
            "SOURCE_REPO_URL" => &self.source.repo_url,
            "SOURCE_PATH" => &self.source.path,
            "SOURCE_TARGET_REVISION" => &self.source.target_revision,
            _ => "",
        };
        Ok(value.to_owned())
    }
}

/// Expands `$NAME` and `${NAME}`. An unknown name becomes empty, and `$$` is `$`.
pub(super) fn expand(text: &str, get: impl Fn(&str) -> Result<String>) -> Result<String> {
    let (mut expanded, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once('$') {
        let (name, after) = split_name(after);
        expanded.push_str(before);
        expanded.push_str(&name.filter(|name| *name != "$").map_or_else(|| Ok("$".to_owned()), &get)?);
        rest = after;
    }
    Ok(expanded + rest)
}

/// The name at the start of what follows a `$`, as a shell reads it, and the rest.
fn split_name(text: &str) -> (Option<&str>, &str) {
    if let Some(braced) = text.strip_prefix('{') {
        let (name, rest) = braced.split_once('}').unwrap_or(("", braced));
        return (Some(name), rest);
    }
    let length = if text.starts_with(|c: char| c.is_ascii_digit() || "*#$@!?-".contains(c)) {
        1
    } else {
        text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(text.len())
    };
    ((length > 0).then(|| &text[..length]), &text[length..])
}
