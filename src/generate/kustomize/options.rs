//! The flags of `kustomize build` that argocd-cm asks for, which come with the repository and are not trusted.

use crate::object::{Error, Result};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Effect {
    Harmless,
    /// It lets a kustomization run a program.
    RunsPlugins,
}

/// Each flag, whether it takes a value, and its effect. `--output` is absent because it writes files.
const FLAGS: [(&str, bool, Effect); 16] = [
    ("--enable-helm", false, Effect::Harmless),
    ("--enable-managedby-label", false, Effect::Harmless),
    ("--helm-api-versions", true, Effect::Harmless),
    ("--helm-kube-version", true, Effect::Harmless),
    ("--load-restrictor", true, Effect::Harmless),
    ("--reorder", true, Effect::Harmless),
    ("--stack-trace", false, Effect::Harmless),
    ("--as-current-user", false, Effect::RunsPlugins),
    ("--enable-alpha-plugins", false, Effect::RunsPlugins),
    ("--enable-exec", false, Effect::RunsPlugins),
    ("--enable-star", false, Effect::RunsPlugins),
    ("--env", true, Effect::RunsPlugins),
    ("--helm-command", true, Effect::RunsPlugins),
    ("--mount", true, Effect::RunsPlugins),
    ("--network", false, Effect::RunsPlugins),
    ("--network-name", true, Effect::RunsPlugins),
];

#[derive(Clone, Debug, Default)]
pub struct BuildOptions {
    /// Each value is joined to its flag.
    pub(super) flags: Vec<String>,
}

impl BuildOptions {
    /// Flags that run plugins are left out unless they are allowed: most kustomizations build without them.
    pub fn parse(text: &str, allow_plugins: bool) -> Result<Self> {
        // Argo CD splits at white space too: quotes mean nothing here.
        let mut words = text.split_whitespace();
        let mut flags = Vec::new();
        while let Some(word) = words.next() {
            let (name, value) = word.split_once('=').map_or((word, None), |(name, value)| (name, Some(value)));
            let Some(&(name, takes_value, effect)) = FLAGS.iter().find(|(known, ..)| *known == name.replace('_', "-"))
            else {
                return Err(Error::new(format!("{name} is not an option that driftcheck passes to kustomize")));
            };
            let value = value.or_else(|| takes_value.then(|| words.next().unwrap_or_default()));
            if effect == Effect::Harmless || allow_plugins {
                flags.push(value.map_or_else(|| name.to_owned(), |value| format!("{name}={value}")));
            }
        }
        Ok(Self { flags })
    }

    pub fn and(mut self, more: Self) -> Self {
        self.flags.extend(more.flags);
        self
    }

    pub(super) fn has(&self, wanted: &str) -> bool {
        self.flags.iter().any(|flag| flag.split('=').next() == Some(wanted))
    }

    /// Whether a kustomization may read files outside its own folder.
    pub(super) fn lifts_load_restrictions(&self) -> bool {
        self.flags.iter().any(|flag| flag.starts_with("--load-restrictor=") && flag.to_lowercase().ends_with("none"))
    }
}
