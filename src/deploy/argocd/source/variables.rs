//! The `$ARGOCD_APP_…` variables that some options may use.

use super::AppSource;
use crate::deploy::argocd::Application;
use crate::generate::Capabilities;
use crate::object::{Lookup, Result};

pub struct Variables<'a> {
    pub application: &'a Application,
    pub source: &'a AppSource,
    pub capabilities: &'a Capabilities,
    /// The commit or chart version. It is asked for only when a text uses it.
    pub revision: &'a dyn Fn() -> Result<String>,
}

impl Variables<'_> {
    /// Expands `$NAME` and `${NAME}`. An unknown name becomes empty, and `$$` is `$`.
    pub fn expand(&self, text: &str) -> Result<String> {
        let (mut expanded, mut rest) = (String::new(), text);
        while let Some((before, after)) = rest.split_once('$') {
            let (name, after) = split_name(after);
            expanded.push_str(before);
            expanded.push_str(&name.map_or_else(|| Ok("$".to_owned()), |name| self.get(name))?);
            rest = after;
        }
        Ok(expanded + rest)
    }

    fn get(&self, name: &str) -> Result<String> {
        let revision = |length: usize| Ok((self.revision)()?.chars().take(length).collect());
        let value = match name {
            "ARGOCD_APP_REVISION" => return (self.revision)(),
            "ARGOCD_APP_REVISION_SHORT" => return revision(7),
            "ARGOCD_APP_REVISION_SHORT_8" => return revision(8),
            "KUBE_API_VERSIONS" => return Ok(self.capabilities.api_versions.join(",")),
            "KUBE_VERSION" => self.capabilities.kube_version.as_deref().unwrap_or_default(),
            "ARGOCD_APP_NAME" => &self.application.name,
            "ARGOCD_APP_NAMESPACE" => &self.application.destination.namespace,
            "ARGOCD_APP_PROJECT_NAME" => self.application.object.text(&["spec", "project"]),
            "ARGOCD_APP_SOURCE_REPO_URL" => &self.source.repo_url,
            "ARGOCD_APP_SOURCE_PATH" => &self.source.path,
            "ARGOCD_APP_SOURCE_TARGET_REVISION" => &self.source.target_revision,
            "$" => "$",
            _ => "",
        };
        Ok(value.to_owned())
    }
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
